"""Proven math crosswords, Sudoku and Mahjong solitaire: the levels and hints of the `packgen` command.

>>> game = Game(generate("klasse_2", seed="2027-01-04")[0])
>>> while not game.is_won:
...     game.play(game.hint()["move"])
"""

from __future__ import annotations

import csv
import datetime
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from . import _native, shapes

__all__ = [
    "Game",
    "Level",
    "Pack",
    "PackgenError",
    "generate",
    "level_from_seed",
    "profiles",
    "read_pack",
    "shapes",
    "write_pack",
]

# These columns are text even where they look like a number.
_TEXT_COLUMNS = {"id", "seed", "profile", "tags"}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class PackgenError(ValueError):
    """Whatever packgen refuses. `cause` is a name such as "damaged" or "refused_move"."""

    def __init__(self, message: str, cause: str = "invalid") -> None:
        super().__init__(message)
        self.cause = cause


class Level(dict[str, Any]):
    """A full level, as `packgen export` writes it. A notebook shows it as a picture."""

    # What `write_pack` needs to find its profile: a pack and its number there, or the request that makes it again.
    _origin: tuple[_native.Pack, int] | str | None = None

    def to_svg(self, *, solution: bool = False, language: shapes.Language = "en", catalogue: str | None = None) -> str:
        """The level as an SVG picture, with the signs of that language."""
        return _native.to_svg(_json(self), solution, catalogue or language)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __getstate__(self) -> dict[str, Any]:
        # A pack cannot be pickled along with each of its levels.
        return {"_origin": self._origin if isinstance(self._origin, str) else None}


def profiles() -> list[shapes.Profile]:
    """The built-in profiles."""
    return cast("list[shapes.Profile]", json.loads(_native.profiles()))


def generate(
    profile: str,
    *,
    seed: str,
    count: int = 1,
    min_score: float | None = None,
    max_score: float | None = None,
    min_effort: float | None = None,
    max_effort: float | None = None,
    set: Sequence[str] = (),
    where: Sequence[str] = (),
) -> list[Level]:
    """The levels that a pack of this profile, seed and band holds.

    `profile` is a built-in name or TOML text, and `set` overrides its keys, as in `["max_value=50"]`.
    `where` has conditions that every level meets, as in `["blanks <= 9"]`.
    """
    bounds = {"minScore": min_score, "maxScore": max_score, "minEffort": min_effort, "maxEffort": max_effort}
    band = {key: bound for key, bound in bounds.items() if bound is not None}
    request = {"profile": profile, "seed": seed, "count": count, "set": set, "where": where, **band}
    lines = _native.generate(_json(request))
    return [_generated(line, profile, set, where) for line in lines.split("\n")[:-1]]


def level_from_seed(profile: str, *, seed: str, set: Sequence[str] = (), where: Sequence[str] = ()) -> Level:
    """The very level that a level's `seed` came from, or one level from any other text."""
    request = {"profile": profile, "seed": seed, "set": set, "where": where}
    return _generated(_native.level_from_seed(_json(request)), profile, set, where)


def _generated(text: str, profile: str, set: Sequence[str], where: Sequence[str]) -> Level:
    level = Level(json.loads(text))
    level._origin = _json({"profile": profile, "seed": level["seed"], "set": set, "where": where})
    return level


def read_pack(source: bytes | bytearray | memoryview | str | os.PathLike[str]) -> Pack:
    """Opens a pack from its bytes or its path, unless it is damaged."""
    if not isinstance(source, (str, os.PathLike)):
        return Pack(bytes(memoryview(source)))
    try:
        return Pack(Path(source).read_bytes())
    except PackgenError as error:
        raise PackgenError(f"{os.fspath(source)}: {str(error).removeprefix('pack: ')}", error.cause) from None


def write_pack(path: str | os.PathLike[str], levels: Iterable[Level], *, force: bool = False) -> None:
    """Writes levels of one family as a pack, in this order. Each keeps its id, its seed and its profile.

    The levels come from `Pack.level`, `generate` or `level_from_seed`. Only `force` replaces another pack or file.
    """
    origins = []
    for number, level in enumerate(levels, 1):
        origin = getattr(level, "_origin", None)
        if origin is None:
            what = "a copy, which has lost its profile" if isinstance(level, dict) and "seed" in level else "no level"
            raise PackgenError(f"item {number} is {what}; pass a list of levels from `pack.level(id)`")
        original = json.loads(_native.original(origin))
        if any(level.get(key) != value for key, value in original.items() if key != "number"):
            raise PackgenError(f"level {number} was changed; `packgen import` proves and packs such levels")
        origins.append(origin)
    _native.write_pack(os.fspath(path), origins, force)


class Pack:
    """A pack that is known to be whole. Iterating gives its levels in order."""

    def __init__(self, data: bytes) -> None:
        self._pack = _native.Pack(data)
        self.family = self._pack.family
        self.content_sha256 = self._pack.content_sha256

    @property
    def header(self) -> dict[str, Any]:
        """The pack's first line, with its profiles and curves."""
        return cast("dict[str, Any]", json.loads(self._pack.header()))

    def level(self, key: int | str | datetime.date) -> Level:
        """The level with this number (from 1), id or date."""
        level = Level(json.loads(self._pack.level(str(key))))
        level._origin = (self._pack, level["number"])
        return level

    def records(self) -> list[dict[str, Any]]:
        """The light record of each level, with its `number`, `id`, `score` and any `date` and `tags`."""
        return [json.loads(self._pack.record(str(number))) for number in range(1, len(self) + 1)]

    def metrics(self) -> list[dict[str, Any]]:
        """A row for each level, with the columns of `packgen export --format csv`. It suits `pandas.DataFrame`."""
        rows = csv.DictReader(self._pack.csv().splitlines())
        return [{column: _cell(column, text) for column, text in row.items()} for row in rows]

    def verify(self) -> None:
        """Proves every level again, and raises at the first that breaks a rule."""
        self._pack.verify()

    def __len__(self) -> int:
        return self._pack.count

    def __iter__(self) -> Iterator[Level]:
        return map(self.level, range(1, len(self) + 1))

    def __repr__(self) -> str:
        return f"<packgen.Pack of {len(self)} {self.family} levels>"


class Game:
    """A level of any family, and what a player has done with it."""

    def __init__(self, level: Mapping[str, Any]) -> None:
        self._game = _native.Game(_json(level))

    @classmethod
    def restore(cls, saved: str) -> Game:
        """The game that `save` wrote, in this or an earlier release."""
        game = cls.__new__(cls)
        game.__setstate__(saved)
        return game

    def save(self) -> str:
        """The whole game as text, level and history included."""
        return self._game.save()

    def play(self, move: shapes.Move) -> None:
        """Makes a move. A wrong entry is a legal one; what the rules forbid raises, and changes nothing."""
        self._game.play(_json(move))

    def reshuffle(self, seed: str) -> None:
        """Lays the remaining Mahjong tiles anew, so that they can be cleared. It counts as a move."""
        self._game.reshuffle(seed)

    def undo(self) -> bool:
        """Takes the last move back, if there is one."""
        return self._game.undo()

    def redo(self) -> bool:
        """Makes the move again that was taken back last, if there is one."""
        return self._game.redo()

    def hint(self, *, language: shapes.Language = "en", catalogue: str | None = None) -> shapes.Hint:
        """A mistake if there is one, and otherwise the easiest step from this position.

        `catalogue` is the TOML text of a language of your own, which takes the place of `language`.
        """
        return cast("shapes.Hint", json.loads(self._game.hint(catalogue or language)))

    def view(self, *, language: shapes.Language = "en", catalogue: str | None = None) -> shapes.View:
        """What to draw: the grid with its entries and choices, or the tiles and the free pairs."""
        return cast("shapes.View", json.loads(self._game.view(catalogue or language)))

    def conflicts(self) -> list[shapes.Cell]:
        """The cells that break a rule which the player can see."""
        return cast("list[shapes.Cell]", json.loads(self._game.conflicts()))

    def moves(self) -> list[shapes.Move]:
        """The moves that stand, in order."""
        return cast("list[shapes.Move]", json.loads(self._game.moves()))

    def level(self) -> Level:
        """The level in play."""
        return Level(json.loads(self._game.level()))

    @property
    def can_undo(self) -> bool:
        return self._game.can_undo()

    @property
    def can_redo(self) -> bool:
        return self._game.can_redo()

    @property
    def is_won(self) -> bool:
        return self._game.is_won()

    def __getstate__(self) -> str:
        return self.save()

    def __setstate__(self, saved: str) -> None:
        self._game = _native.Game.restore(saved)


def _cell(column: str, text: str) -> int | float | str:
    if column in _TEXT_COLUMNS or not _NUMBER.fullmatch(text):
        return text
    return float(text) if "." in text else int(text)


def _json(value: object) -> str:
    try:
        return json.dumps(value, allow_nan=False, separators=(",", ":"), default=_plain)
    except (ValueError, RecursionError) as error:
        raise PackgenError(f"an argument cannot be written as JSON: {error}") from None


def _plain(value: object) -> object:
    """Takes any mapping, and NumPy's numbers and arrays."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"packgen takes no {type(value).__name__}")
