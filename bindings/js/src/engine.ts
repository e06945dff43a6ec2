// The WebAssembly module, and calls into it. Its functions are those of the C header, packgen.h.

import { PackgenError } from "./error.js";
import type { Wording } from "./shapes.js";

type Exported = (...values: number[]) => number;
type Exports = { memory: WebAssembly.Memory } & Record<`packgen_${string}`, Exported>;

/** A number or a handle goes as it is, a string as `const char *`, and bytes as a pointer. */
type Argument = number | string | Uint8Array;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let engine: Exports | undefined;
let compile: (() => WebAssembly.Module) | undefined;

/** Says how to get the module at the first call. Nothing is awaited, so an import needs no setting in any bundler. */
export function startLater(how: () => WebAssembly.Module): void {
  compile = how;
}

/** Packs and games live in the first instance, so a later one is ignored. */
export function start(instance: WebAssembly.Instance): Exports {
  if (!engine) {
    engine = instance.exports as Exports;
    run("keep_panics");
  }
  return engine;
}

function started(): Exports {
  if (engine) return engine;
  if (!compile) throw new PackgenError("packgen/external is not ready; first call `await init(source)`");
  return start(new WebAssembly.Instance(compile()));
}

function run(name: string, ...values: number[]): number {
  const engine = started();
  try {
    // Addresses past 2 GiB arrive negative.
    return engine[`packgen_${name}`]!(...values) >>> 0;
  } catch (trap) {
    const panic = engine.packgen_panic_message!() >>> 0;
    if (panic) throw new PackgenError(`packgen has a defect: ${textAt(panic)}`, "other");
    throw new PackgenError(`packgen ran out of memory, or has a defect: ${String(trap)}`, "other");
  }
}

function textAt(address: number): string {
  const rest = new Uint8Array(started().memory.buffer, address);
  return decoder.decode(rest.subarray(0, rest.indexOf(0)));
}

/** Calls `packgen_NAME`, and throws if it fails. */
export function call(name: string, ...values: Argument[]): number {
  const borrowed: [address: number, length: number][] = [];
  const place = (value: Argument): number => {
    if (typeof value === "number") return value;
    const bytes = typeof value === "string" ? encoder.encode(value) : value;
    const address = run("room", bytes.length + 1);
    if (!address) throw new PackgenError(`there is no memory for ${bytes.length} bytes`, "other");
    borrowed.push([address, bytes.length + 1]);
    new Uint8Array(started().memory.buffer).set(bytes, address);
    return address;
  };
  try {
    const result = run(name, ...values.map(place));
    const cause = run("error_cause");
    if (cause) throw new PackgenError(textAt(run("error_message")), textAt(cause));
    return result;
  } finally {
    for (const room of borrowed) run("room_free", ...room);
  }
}

export function callForText(name: string, ...values: Argument[]): string {
  const address = call(name, ...values);
  const text = textAt(address);
  run("text_free", address);
  return text;
}

export function callForJson<T>(name: string, ...values: Argument[]): T {
  return JSON.parse(callForText(name, ...values)) as T;
}

/** Refuses what the module would take for an address, or for the end of the text. */
export function asText(value: unknown, name: string): string {
  if (typeof value !== "string") {
    throw new PackgenError(`\`${name}\` must be a string, not ${value === null ? "null" : typeof value}`);
  }
  if (value.includes("\0")) throw new PackgenError(`\`${name}\` must be a string without NUL`);
  return value;
}

/** Refuses an unknown option, since a mistyped one would silently give English. */
export function asLanguage(options: Wording): string {
  if (typeof options !== "object" || options === null) {
    throw new PackgenError('the options must be an object, such as { language: "de" }');
  }
  const { language = "en", catalogue, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown)
    throw new PackgenError(`there is no option \`${unknown}\`; did you mean \`language\` or \`catalogue\`?`);
  if (catalogue === undefined) return asText(language, "language");
  if (asText(catalogue, "catalogue").includes("=")) return catalogue;
  throw new PackgenError("`catalogue` takes the text of a TOML file, and not its name");
}

/** Refuses NaN, which JSON would turn into `null`, and so into a move that clears a cell. */
export function asJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, (key, member: unknown) => {
      if (typeof member !== "number" || Number.isFinite(member)) return member;
      throw new Error(`\`${key}\` is ${member}`);
    });
  } catch (error) {
    throw new PackgenError(`an argument cannot be written as JSON: ${(error as Error).message}`);
  }
}

const unreachable = new FinalizationRegistry<() => void>((free) => free());

/** A pack or a game in the module's memory, which is freed at the latest when this is collected. */
export class Handle {
  #address: number;
  readonly #kind: string;

  constructor(kind: "pack" | "game", address: number) {
    this.#kind = kind;
    this.#address = address;
    unreachable.register(this, () => run(`${kind}_free`, address), this);
  }

  get address(): number {
    if (!this.#address) throw new PackgenError(`this ${this.#kind} was freed`);
    return this.#address;
  }

  free(): void {
    unreachable.unregister(this);
    run(`${this.#kind}_free`, this.#address);
    this.#address = 0;
  }
}
