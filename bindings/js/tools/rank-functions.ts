// Renames a module's functions so that sorting them by name puts like code side by side. gzip looks
// back only 32 kB, and finds more repeats that way: node rank-functions.js < module.wasm > ranked.wasm

import { readFileSync } from "node:fs";

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HEADER_BYTES = 8;
/** Functions are compared by their runs of so many bytes. */
const RUN_BYTES = 6;
/** How far back a run counts as a repeat. Near ones are cheaper than those at the end of gzip's window. */
const WINDOW_BYTES = 8_000;
/** A run that more functions have says nothing about any. */
const MAX_HOLDERS = 200;

/** A number in LEB128, and what follows it. */
function readNumber(bytes: Buffer): [number, Buffer] {
  const length = bytes.findIndex((byte) => byte < 128) + 1;
  const digits = bytes.subarray(0, length);
  return [digits.reduceRight((number, digit) => 128 * number + (digit % 128), 0), bytes.subarray(length)];
}

/** Bytes that start with their length, and what follows them. */
function readSized(bytes: Buffer): [Buffer, Buffer] {
  const [length, rest] = readNumber(bytes);
  return [rest.subarray(0, length), rest.subarray(length)];
}

const number = (n: number): number[] => (n < 128 ? [n] : [128 + (n % 128), ...number(n >>> 7)]);
const sized = (bytes: Iterable<number>, all = [...bytes]): number[] => [...number(all.length), ...all];

function* sections(module: Buffer): Generator<[id: number, content: Buffer]> {
  for (let rest = module.subarray(HEADER_BYTES); rest.length > 0;) {
    const [content, after] = readSized(rest.subarray(1));
    yield [rest[0]!, content];
    rest = after;
  }
}

function* bodies(code: Buffer): Generator<Buffer> {
  for (let [, rest] = readNumber(code); rest.length > 0;) {
    const [body, after] = readSized(rest);
    yield body;
    rest = after;
  }
}

/** Each function in turn is the one with the largest share of its runs in the window. */
function alikeInTurn(functions: Buffer[]): number[] {
  const runs = functions.map(
    (body) => new Set(Array.from(body, (_, at) => body.toString("latin1", at, at + RUN_BYTES))),
  );
  const holders = new Map<string, { functions: number[]; inWindow: number }>();
  runs.forEach((own, index) => {
    for (const run of own) {
      if (!holders.has(run)) holders.set(run, { functions: [], inWindow: 0 });
      holders.get(run)!.functions.push(index);
    }
  });
  const repeats = functions.map(() => 0);
  const moveWindow = (index: number, change: 1 | -1) => {
    for (const run of runs[index]!) {
      const held = holders.get(run)!;
      const flips = held.inWindow === 0 || held.inWindow + change === 0;
      held.inWindow += change;
      if (flips && held.functions.length <= MAX_HOLDERS)
        for (const other of held.functions) repeats[other]! += change;
    }
  };
  const share = (index: number) => repeats[index]! / runs[index]!.size;
  const [left, order] = [new Set(functions.keys()), [] as number[]];
  for (let [oldest, bytes] = [0, 0]; left.size > 0;) {
    const next = [...left].reduce((best, index) => (share(index) > share(best) ? index : best));
    for (; bytes > WINDOW_BYTES; bytes -= functions[order[oldest++]!]!.length) moveWindow(order[oldest]!, -1);
    left.delete(next);
    order.push(next);
    moveWindow(next, 1);
    bytes += functions[next]!.length;
  }
  return order;
}

const module = readFileSync(0);
const nameOfNames = Buffer.from(sized(Buffer.from("name")));
const kept = [...sections(module)].filter(
  ([id, content]) => id !== CUSTOM_SECTION || content.indexOf(nameOfNames) !== 0,
);
// The module imports nothing, so a body's place is its function's index.
const order = alikeInTurn([...bodies(kept.find(([id]) => id === CODE_SECTION)![1])]);
const rankOf = (index: number) => Buffer.from(String(order.indexOf(index)).padStart(6, "0"));
const names = [
  ...number(order.length),
  ...order.flatMap((_, index) => [...number(index), ...sized(rankOf(index))]),
];
kept.push([CUSTOM_SECTION, Buffer.from([...nameOfNames, FUNCTION_NAMES, ...sized(names)])]);
process.stdout.write(
  Buffer.concat([
    module.subarray(0, HEADER_BYTES),
    ...kept.map(([id, content]) => Buffer.from([id, ...sized(content)])),
  ]),
);
