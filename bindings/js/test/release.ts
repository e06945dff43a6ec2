// Makes every pack of a release again in WebAssembly, and compares: node release.js FOLDER
// The module has no ramps, so the levels are matched by their ids.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate, readPack } from "packgen";

interface Index {
  packs: { name: string; file: string; contentSha256: string }[];
}

interface Manifest {
  segments: { profile: { id: string }; seed: string; count: number }[];
}

const read = (name: string) => readFileSync(join(process.argv[2] ?? ".", name));

for (const { name, file, contentSha256 } of (JSON.parse(read("index.json").toString()) as Index).packs) {
  const pack = readPack(read(file));
  assert.equal(pack.contentSha256, contentSha256);
  const { segments } = JSON.parse(read(`${name}.manifest.json`).toString()) as Manifest;
  const levels = segments.flatMap(({ profile, seed, count }) =>
    generate({ profile: profile.id, seed, count }),
  );
  const made = new Map(levels.map((level) => [level.id, level]));
  assert.equal(made.size, pack.count);
  for (const level of pack) assert.deepEqual({ ...made.get(level.id), number: level.number }, level);
  console.log(`${name}: the same ${pack.count} levels`);
}
