#!/usr/bin/env node
// packgen-playtest: puts levels, the page and the engine into one HTML file.

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { type Language, type Level, PackgenError, readPack } from "packgen";
import type { Setup } from "./record.js";

const MAX_LEVELS = 200;
const LANGUAGES: Language[] = ["de", "en", "fr", "es"];
const SIGNATURE = '<meta name="generator" content="packgen-playtest" />';
const USAGE = `Writes one HTML file that plays levels offline, and saves a plays file for \`packgen calibrate\`.

Usage: packgen-playtest PACK... --out FILE.html [OPTIONS]

  --levels LIST      Of each pack: numbers, ranges, ids or dates, such as 1-10,25 [default: the first 10]
  --out FILE.html    It replaces an earlier playtest, and no other file
  --force            Replace any file but one of the packs
  --language CODE    de, en, fr or es [default: en]
  --title TEXT       [default: the names of the packs]`;

const shipped = (name: string) => readFileSync(new URL(name, import.meta.url));

function* keysOf(list: string): Generator<string | number> {
  for (const item of list.split(",").map((item) => item.trim())) {
    const range = /^(\d+)\s*[-–]\s*(\d+)$/.exec(item);
    const [first, last] = [Number(range?.[1]), Number(range?.[2])];
    if (!range) yield item;
    else if (first > last) throw new PackgenError(`the range ${item} runs backwards`);
    else for (let number = first; number <= last; number++) yield number;
  }
}

/** A level that is named twice is played once. */
function chosenLevels(paths: string[], list: string | undefined): Pick<Setup, "levels" | "kinds"> {
  const levels = new Map<string, Level>();
  const kinds = new Map<string, string>();
  for (const path of paths) {
    try {
      if (statSync(path).isDirectory()) throw new PackgenError("this is a folder; name the packs in it");
      const pack = readPack(readFileSync(path));
      const { segments } = pack.header;
      const records = pack.records();
      for (const key of keysOf(list ?? `1-${Math.min(10, pack.count)}`)) {
        const level = pack.level(key);
        const segment =
          records[level.number - 1]!.segment ?? segments.findIndex(({ last }) => level.number <= last);
        levels.set(level.id, level);
        kinds.set(level.id, segments[segment]!.profile.displayName);
        if (levels.size > MAX_LEVELS) throw new PackgenError(`a playtest holds at most ${MAX_LEVELS} levels`);
      }
    } catch (error) {
      (error as Error).message = `${path}: ${(error as Error).message}`;
      throw error;
    }
  }
  return { levels: [...levels.values()], kinds: [...kinds.values()] };
}

function page(setup: Setup): string {
  const engine = `"data:application/wasm;base64,${shipped("../packgen.wasm").toString("base64")}"`;
  const script = String(shipped("page.js")).replace('"./packgen.wasm"', engine);
  // Without a `<`, no title or level can end the element that it stands in.
  const data = JSON.stringify(setup).replaceAll("<", "\\u003c");
  const parts = `<style>${String(shipped("page.css"))}</style>
    <script type="application/json" id="setup">${data}</script>
    <script type="module">${script}</script>`;
  return String(shipped("page.html")).replace("<!-- parts -->", () => parts);
}

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [statSync(one, { bigint: true }), statSync(other, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

function checkReplaceable(path: string, packs: string[], force: boolean): void {
  if (!statSync(path).isFile() || packs.some((pack) => isSameFile(pack, path))) {
    throw new PackgenError(`${path} exists, and is no playtest; name another file`, "would_lose");
  }
  if (!force && !readFileSync(path).subarray(0, 500).includes(SIGNATURE)) {
    throw new PackgenError(`${path} exists, and is no playtest; --force replaces it`, "would_lose");
  }
}

function write(path: string, html: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const partial = `${target}.${randomUUID()}.part`;
  try {
    writeFileSync(partial, html, { flag: "wx" });
    renameSync(partial, target);
  } catch (error) {
    rmSync(partial, { force: true });
    throw new PackgenError(`cannot write ${path}: ${(error as Error).message.split(",")[0]}`, "unwritable");
  }
}

function main(): void {
  const text = { type: "string" } as const;
  const { values, positionals: packs } = parseArgs({
    options: {
      levels: text,
      out: text,
      language: text,
      title: text,
      force: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
    allowPositionals: true,
  });
  const { out } = values;
  const language = LANGUAGES.find((code) => code === (values.language ?? "en"));
  if (values.help) return console.log(USAGE);
  if (!packs.length || !out) throw new PackgenError(`name a pack and --out\n\n${USAGE}`);
  if (!language) throw new PackgenError("--language is de, en, fr or es");
  const title = values.title ?? packs.map((path) => basename(path, ".jsonl.zst")).join(", ");
  const { levels, kinds } = chosenLevels(packs, values.levels);
  if (existsSync(out)) checkReplaceable(out, packs, values.force ?? false);
  write(out, page({ title, language, levels, kinds }));
  tell(`Wrote ${out} with ${levels.length} ${levels.length === 1 ? "level" : "levels"}`);
}

/** Escape codes in a file's name must not reach the terminal. */
function tell(message: string): void {
  console.error(message.replace(/(?!\n)\p{Cc}/gu, "\ufffd"));
}

try {
  main();
} catch (error) {
  const { message, cause, code } = error as NodeJS.ErrnoException;
  tell(`error: ${message}`);
  // As with packgen: 2 for wrong usage, and 1 for a pack that cannot be read or a write that fails.
  process.exitCode = cause === "invalid" || cause === "missing" || code?.startsWith("ERR_PARSE_ARGS") ? 2 : 1;
}
