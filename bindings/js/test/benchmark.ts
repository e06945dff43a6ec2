// The package's speed beside the command's, in CPU time: node benchmark.js PACKGEN [SECONDS_PER_PROFILE]

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Game, generate, type Level, type Move, profiles, type View } from "packgen";

const [packgen = "packgen", seconds = "0.5"] = process.argv.slice(2);
const GAMES = 10;

function cpuMilliseconds(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Leaves the levels as text, as the command does. */
function withoutParsing<T>(work: () => T): T {
  const parse = JSON.parse;
  JSON.parse = (text) => text;
  const result = work();
  JSON.parse = parse;
  return result;
}

const bestOfThree = (time: () => number) => Math.min(time(), time(), time());

/** The command's way to the same full levels. */
function nativeMilliseconds(profile: string, count: number): number {
  const folder = mkdtempSync(join(tmpdir(), "packgen-"));
  const script = `TIMEFORMAT='%U %S'; time {
    "$0" --profile $1 --count $2 --seed bench --jobs 1 --out "$3" && "$0" export "$3" --format jsonl --jobs 1
  } >/dev/null 2>&1`;
  const words = ["-c", script, packgen, profile, String(count), join(folder, "a.jsonl.zst")];
  const { status, stderr } = spawnSync("bash", words, {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  });
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(`${packgen} failed on ${profile}`);
  return stderr.split(" ").reduce((sum, part) => sum + 1000 * Number(part), 0);
}

let state = 1;
const random = (below: number) => (state = (state * 48271) % 0x7fffffff) % below;

/** In Mahjong, a player who strays from the hints is the one who makes the solver work. */
function strayMove(view: View): Move | undefined {
  const tiles = view.kind === "tiles" && random(2) ? view.pairs[random(view.pairs.length)] : undefined;
  return tiles && { tiles };
}

/** The time of each hint in a game that is played until it is won or lost. */
function hintMilliseconds(level: Level): number[] {
  const [game, times] = [new Game(level), [] as number[]];
  for (let move: Move | undefined; ; game.play(strayMove(game.view()) ?? move)) {
    // Both clocks overstate: one counts other programs, and the other Node's helper threads.
    let wall = performance.now();
    const cpu = cpuMilliseconds(() => {
      move = game.hint().move;
      wall = performance.now() - wall;
    });
    times.push(Math.min(cpu, wall));
    if (!move) return times;
  }
}

const quantile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1]!.toFixed(2);

console.log(
  "| Profile | Levels/s | × native | As text | Hints | Median ms | 99% ms | Slowest ms |\n" +
    "|---".repeat(8),
);
const allHints: number[] = [];
for (const { id: profile } of profiles()) {
  const time = (count: number) => cpuMilliseconds(() => generate({ profile, seed: "bench", count }));
  // The short runs find a count that takes long enough, and warm the module up.
  let count = 4;
  while (count < 8192 && time(count) < Number(seconds) * 400) count *= 2;
  const own = bestOfThree(() => time(count));
  const asText = withoutParsing(() => bestOfThree(() => time(count)));
  const native = bestOfThree(() => nativeMilliseconds(profile, count));
  const hints = generate({ profile, seed: "bench", count: GAMES }).flatMap(hintMilliseconds);
  allHints.push(...hints);
  const speed = [
    Math.round((1000 * count) / own),
    ...[own, asText].map((time) => (time / native).toFixed(1)),
  ];
  const row = [profile, ...speed, hints.length, ...[0.5, 0.99, 1].map((share) => quantile(hints, share))];
  console.log(`| ${row.join(" | ")} |`);
}
console.log(`\n99% of all ${allHints.length} hints took at most ${quantile(allHints, 0.99)} ms.`);
