import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { buildSync } from "esbuild";
import {
  Game,
  generate,
  type GridView,
  type Hint,
  type Level,
  type LevelRecord,
  levelFromSeed,
  PackgenError,
  profiles,
  readPack,
  toSvg,
} from "packgen";
import { lines, names, packBytes, text } from "./expected.js";

const seed = "bindings";

await test("the profiles are the command's", () => {
  assert.deepEqual(
    profiles().map(({ id }) => id),
    names,
  );
});

for (const profile of names) {
  await test(`${profile} has the command's levels and hints`, () => {
    const [levels, pack] = [lines<Level>(`${profile}.jsonl`), readPack(packBytes(profile))];
    const [first, second] = levels as [Level, Level];
    assert.deepEqual(generate({ profile, seed, count: levels.length }), levels);
    assert.deepEqual([...pack], levels);
    assert.deepEqual([pack.level(second.id), pack.level(1)], [second, first]);
    assert.deepEqual(levelFromSeed({ profile, seed: first.seed }), first);
    assert.ok(text(`${profile}.manifest.json`).includes(`"${pack.contentSha256}"`));
    assert.notEqual(toSvg(first), toSvg(first, { solution: true }));

    const game = new Game(first);
    assert.deepEqual([game.hint({ language: "de" })], lines(`${profile}.de.json`));
    for (const hint of lines<Hint>(`${profile}.hints.jsonl`)) {
      assert.deepEqual(game.hint(), hint);
      if (hint.move) game.play(hint.move);
    }
    assert.ok(game.isWon);
  });
}

await test("TOML text, overrides and a band give the command's levels", () => {
  const levels = lines("band.jsonl");
  const request = {
    profile: text("band.toml"),
    seed,
    count: levels.length,
    minScore: 2.8,
    set: ["minimal=true"],
  };
  assert.deepEqual(generate(request), levels);
});

await test("a condition keeps exactly the levels that meet it", () => {
  const request = { profile: "klasse_2", seed };
  const all = generate({ ...request, count: 20 });
  const most = all[0]!.score;
  const expected = all.filter(({ score }) => score <= most).map(({ id }) => id);
  const kept = generate({ ...request, count: expected.length, where: [`score <= ${most}`] });
  assert.deepEqual(
    kept.map(({ id }) => id),
    expected,
  );
  assert.throws(() => generate({ ...request, where: ["blnks < 3"] }), /did you mean `blanks`/);
});

await test("a band of effort holds", () => {
  const request = { profile: "sudoku_easy", seed, count: 9 };
  const median = generate(request)
    .map(({ effort }) => effort!)
    .sort((a, b) => a - b)[4]!;
  assert.ok(generate({ ...request, minEffort: median }).every(({ effort }) => effort! >= median));
  assert.ok(generate({ ...request, maxEffort: median }).every(({ effort }) => effort! <= median));
});

await test("the header and the records describe the levels", () => {
  const pack = readPack(packBytes("klasse_2"));
  const light = ({ id, number, score }: LevelRecord) => [id, number, score];
  assert.deepEqual(pack.records().map(light), [...pack].map(light));
  assert.equal(pack.header.segments[0]!.profile.id, "klasse_2");
});

await test("a saved game of any profile is small, and gives its level back", () => {
  for (const profile of names) {
    const game = new Game(lines<Level>(`${profile}.jsonl`)[0]!);
    for (let moves = 0; moves < 3; moves++) game.play(game.hint().move!);
    assert.ok(game.save().length < 1700, `${profile}: ${game.save().length}`);
    assert.deepEqual(Game.restore(game.save()).level(), game.level());
  }
});

await test("a game passes a catalogue of its own", () => {
  const game = new Game(lines<Level>("sudoku_4x4.jsonl")[0]!);
  const catalogue = "code = 'es'\nbase = 'es'\nsudoku.task.fill = 'Del 1 al {size}'";
  assert.deepEqual(game.hint({ catalogue }), game.hint({ language: "es" }));
  assert.deepEqual((game.view({ catalogue }) as GridView).rules, ["Del 1 al 4"]);
  assert.throws(() => game.hint({ catalogue: "code = 'it'" }), /is missing/);
  assert.throws(() => game.hint({ catalogue: "it.toml" }), /the text of a TOML file/);
  assert.throws(() => game.hint({ catalog: catalogue } as never), /no option `catalog`/);
  assert.throws(() => game.hint("es" as never), /must be an object/);
});

await test("require, a bundle and the external module give the same level", () => {
  const print = 'console.log(packgen.generate({ profile: "klasse_1", seed: "bindings" })[0].id);';
  const bytes = 'require("node:fs").readFileSync(require.resolve("packgen/packgen.wasm"))';
  const stdin = { contents: `import * as packgen from "packgen"; ${print}`, resolveDir: import.meta.dirname };
  const scripts = [
    `const packgen = require("packgen"); ${print}`,
    `const packgen = require("packgen/external"); packgen.init(${bytes}).then(() => { ${print} });`,
    buildSync({ stdin, bundle: true, write: false }).outputFiles[0]!.text,
  ];
  for (const input of scripts) {
    const output = execFileSync("node", ["--input-type=commonjs"], { input, cwd: import.meta.dirname });
    assert.equal(String(output).trim(), lines<Level>("klasse_1.jsonl")[0]!.id);
  }
});

await test("history survives saving", () => {
  const level = generate({ profile: "mahjong_easy", seed })[0]!;
  const game = new Game(level);
  const [opening, move] = [game.view(), game.hint().move!];
  game.play(move);
  assert.deepEqual([game.canUndo, game.undo(), game.undo()], [true, true, false]);
  const other = Game.restore(game.save());
  assert.deepEqual([other.view(), other.level(), other.canRedo], [opening, level, true]);
  assert.deepEqual([other.redo(), other.moves(), other.conflicts()], [true, [move], []]);
});

await test("a pack is read from any view of its bytes, and never misread", () => {
  const bytes = new Uint8Array(packBytes("klasse_1"));
  const whole = [...readPack(bytes.buffer)];
  assert.deepEqual([...readPack(new DataView(new Uint8Array([7, ...bytes]).buffer, 1))], whole);
  for (let at = 0; at < bytes.length; at += 3) {
    try {
      assert.deepEqual([...readPack(bytes.with(at, bytes[at]! ^ (1 << (at % 8))))], whole);
    } catch (error) {
      assert.ok(error instanceof PackgenError && /^(damaged|not_a_pack)$/.test(error.cause), error as Error);
    }
  }
});

await test("bad input throws its cause, and changes nothing", () => {
  const pack = readPack(packBytes("klasse_1"));
  const [game, freed] = [new Game(pack.level(1)), new Game(pack.level(1))];
  freed.free();
  freed.free();
  const profile = "klasse_1";
  const cases: [() => unknown, string, RegExp][] = [
    [() => readPack(new ArrayBuffer(0)), "not_a_pack", /not a pack/],
    [() => readPack("a.jsonl.zst" as never), "invalid", /Uint8Array/],
    [() => pack.level(1.5), "missing", /no level/],
    [() => pack.level("1\0"), "invalid", /NUL/],
    [() => generate(undefined as never), "invalid", /a request reads/],
    [() => generate({ profile: "klase_1", seed }), "missing", /did you mean/],
    [() => generate({ profile, seed: 5 as never }), "invalid", /`seed` must be a string/],
    [() => generate({ profile, seed, count: 1e9 }), "invalid", /from 1 to 100000/],
    [() => generate({ profile, seed, maxscore: 5 } as never), "invalid", /unknown key "maxscore"/],
    [() => generate({ profile: "sudoku_4x4", seed, minScore: 11 }), "exhausted", /11/],
    [() => new Game(7 as never), "invalid", /no full level/],
    [() => Game.restore(null as never), "invalid", /must be a string/],
    [() => Game.restore("[".repeat(1e6)), "invalid", /no saved game/],
    [() => game.play(undefined as never), "invalid", /is no move/],
    [() => game.play({ row: 0, column: 0, value: NaN }), "invalid", /`value` is NaN/],
    [() => game.play({ row: 99, column: 0, value: 1 }), "refused_move", /row 99/],
    [() => game.hint({ language: "xx" as never }), "invalid", /unknown language/],
    [() => freed.view(), "invalid", /freed/],
  ];
  for (const [call, cause, message] of cases) assert.throws(call, { name: "PackgenError", cause, message });
  assert.deepEqual(game.moves(), []);
});
