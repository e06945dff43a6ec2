"""Tests of the installed wheel. EXPECTED names the folder that scripts/check-bindings.sh fills with the command."""

import copy
import doctest
import json
import os
import pickle
import tempfile
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import packgen

EXPECTED = Path(os.environ["EXPECTED"])
NAMES = (EXPECTED / "profiles").read_text().split()


def lines(name: str) -> list[Any]:
    return [json.loads(line) for line in (EXPECTED / name).read_bytes().splitlines()]


class SameAsTheCommand(unittest.TestCase):
    def test_profiles(self) -> None:
        self.assertEqual([profile["id"] for profile in packgen.profiles()], NAMES)

    def test_levels(self) -> None:
        for name in NAMES:
            with self.subTest(name):
                levels, pack = lines(f"{name}.jsonl"), packgen.read_pack(EXPECTED / f"{name}.jsonl.zst")
                self.assertEqual(packgen.generate(name, seed="bindings", count=len(levels)), levels)
                self.assertEqual(list(pack), levels)
                self.assertEqual(pack.level(levels[1]["id"]), levels[1])
                self.assertEqual(packgen.level_from_seed(name, seed=levels[0]["seed"]), levels[0])
                manifest = json.loads((EXPECTED / f"{name}.manifest.json").read_bytes())
                self.assertEqual((pack.family, pack.content_sha256), (manifest["family"], manifest["contentSha256"]))

    def test_toml_overrides_and_band(self) -> None:
        toml, levels = (EXPECTED / "band.toml").read_text(), lines("band.jsonl")
        made = packgen.generate(toml, seed="bindings", count=len(levels), min_score=2.8, set=["minimal=true"])
        self.assertEqual(made, levels)

    def test_conditions(self) -> None:
        levels = packgen.generate("klasse_2", seed="bindings", count=20, where=["blanks = 9"])
        self.assertEqual({len(level["solution"]) for level in levels}, {9})
        with self.assertRaisesRegex(packgen.PackgenError, "did you mean `blanks`"):
            packgen.level_from_seed("klasse_2", seed="bindings", where=["blnks < 3"])

    def test_hints(self) -> None:
        for name in NAMES:
            with self.subTest(name):
                game = packgen.Game(lines(f"{name}.jsonl")[0])
                self.assertEqual([game.hint(language="de")], lines(f"{name}.de.json"))
                for hint in lines(f"{name}.hints.jsonl"):
                    self.assertEqual(game.hint(), hint)
                    if "move" in hint:
                        game.play(hint["move"])
                self.assertTrue(game.is_won)


class InPython(unittest.TestCase):
    def test_the_example(self) -> None:
        self.assertEqual(tuple(doctest.testmod(packgen)), (0, 2))

    def test_a_level_is_a_dict_that_draws_itself(self) -> None:
        for name in NAMES:
            with self.subTest(name):
                level = pickle.loads(pickle.dumps(packgen.read_pack(EXPECTED / f"{name}.jsonl.zst").level(1)))
                self.assertIsInstance(level, dict)
                self.assertEqual(ElementTree.fromstring(level._repr_svg_()).tag, "{http://www.w3.org/2000/svg}svg")
                self.assertNotEqual(level.to_svg(solution=True), level.to_svg())

    def test_history_survives_saving_and_copying(self) -> None:
        level = packgen.generate("sudoku_6x6", seed="a")[0]
        game = packgen.Game(level)
        opening, move = game.view(), game.hint()["move"]
        game.play(move)
        self.assertEqual((game.can_undo, game.undo(), game.undo()), (True, True, False))
        for other in (packgen.Game.restore(game.save()), copy.copy(game)):
            self.assertEqual((other.view(), other.level(), other.can_redo), (opening, level, True))
            self.assertEqual((other.redo(), other.moves(), other.conflicts()), (True, [move], []))
        self.assertEqual(game.moves(), [])

    def test_an_analyst_picks_levels_by_their_metrics(self) -> None:
        pack = packgen.read_pack(EXPECTED / "many.jsonl.zst")
        rows = sorted(pack.metrics(), key=lambda row: -row["score"])[:5]
        self.assertEqual([type(rows[0][column]) for column in ("id", "blanks", "crossings")], [str, int, float])
        self.assertEqual([record["id"] for record in pack.records()], [level["id"] for level in pack])
        levels = [pack.level(row["id"]) for row in rows]
        levels[2:2] = packgen.generate("klasse_3", seed="other", count=2, set=["max_value=500"])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "picked.jsonl.zst")
            packgen.write_pack(path, levels)
            picked = packgen.read_pack(path)
            picked.verify()
            self.assertEqual(list(picked), [{**level, "number": at} for at, level in enumerate(levels, 1)])
            self.assertEqual(len(picked.header["segments"]), 2)
            changed = pack.level(1)
            changed["rows"] += 1
            refused: list[tuple[list[Any], str]] = [
                (levels[:1], "not the same pack; pass force=True"),
                (levels * 2, "repeats"),
                ([dict(levels[0])], "a copy"),
                ([changed], "was changed"),
                ([], "at least one"),
            ]
            for others, words in refused:
                with self.subTest(words), self.assertRaisesRegex(packgen.PackgenError, words):
                    packgen.write_pack(path, others)
            self.assertEqual(packgen.read_pack(path).content_sha256, picked.content_sha256)

    def test_a_catalogue_of_the_game(self) -> None:
        game = packgen.Game(packgen.generate("sudoku_4x4", seed="a")[0])
        catalogue = "code = 'fr'\nbase = 'fr'\nsudoku.task.fill = 'De 1 à {size}'"
        self.assertEqual(game.hint(catalogue=catalogue), game.hint(language="fr"))
        self.assertIn("De 1 à 4", json.dumps(game.view(catalogue=catalogue), ensure_ascii=False))

    def test_threads_share_a_pack(self) -> None:
        pack = packgen.read_pack(bytearray((EXPECTED / "klasse_1.jsonl.zst").read_bytes()))
        numbers = [3, 1, 2] * 20
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual([level["number"] for level in pool.map(pack.level, numbers)], numbers)

    def test_bad_input_raises_its_cause(self) -> None:
        data = (EXPECTED / "klasse_1.jsonl.zst").read_bytes()
        game = packgen.Game(packgen.read_pack(data).level(1))
        cases: list[tuple[Callable[[], object], str, str]] = [
            (lambda: packgen.read_pack(data[:-9]), "damaged", "damaged"),
            (lambda: packgen.read_pack(EXPECTED / "profiles"), "not_a_pack", "profiles: "),
            (lambda: packgen.read_pack(data).level(0), "missing", "no level"),
            (lambda: packgen.generate("klase_1", seed="a"), "missing", "did you mean"),
            (lambda: packgen.generate("klasse_1", seed="a", count=10**9), "invalid", "from 1 to 100000"),
            (lambda: packgen.generate("klasse_1", seed="a", set="max_value=50"), "invalid", "`set` must be a list"),
            (lambda: packgen.generate("klasse_1", seed="a", min_score=float("nan")), "invalid", "JSON"),
            (lambda: packgen.Game({}), "invalid", "no full level"),
            (lambda: packgen.Game.restore(" " * (17 << 20)), "invalid", "16 MiB"),
            (lambda: game.play({"row": 99, "column": 0, "value": 1}), "refused_move", "row 99"),
            (lambda: game.reshuffle("a"), "refused_move", "tiles"),
        ]
        for call, cause, words in cases:
            with self.subTest(words), self.assertRaisesRegex(packgen.PackgenError, words) as caught:
                call()
            self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).cause, cause)
        self.assertEqual(game.moves(), [])
        self.assertRaises(FileNotFoundError, packgen.read_pack, EXPECTED / "none")
