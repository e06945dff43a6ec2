// What the command made. scripts/check-bindings.sh fills the folder EXPECTED, and names PACKGEN.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const expected = (name: string) => join(process.env.EXPECTED!, name);
export const text = (name: string) => readFileSync(expected(name), "utf8");
export const packBytes = (name: string) => readFileSync(expected(`${name}.jsonl.zst`));
export const names = text("profiles").trim().split("\n");

export function lines<T>(name: string): T[] {
  return text(name)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as T);
}

export const scratch = mkdtempSync(join(tmpdir(), "packgen-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
