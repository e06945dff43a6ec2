import { asJson, asLanguage, asText, call, callForJson, callForText, Handle } from "./engine.js";
import { PackgenError } from "./error.js";
import type {
  GenerateRequest,
  Header,
  Level,
  LevelRecord,
  LevelRequest,
  Profile,
  Wording,
} from "./shapes.js";

/** The built-in profiles. */
export function profiles(): Profile[] {
  return callForJson("profiles");
}

/** The levels that a pack of this profile, seed and band holds. */
export function generate(request: GenerateRequest): Level[] {
  const lines = callForText("generate", asJson(request)).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as Level);
}

/** The very level that a level's `seed` came from, or one level from any other text. */
export function levelFromSeed(request: LevelRequest): Level {
  return callForJson("level_from_seed", asJson(request));
}

/** A level as an SVG picture, with the signs of that language. */
export function toSvg(level: Level, options: Wording & { solution?: boolean } = {}): string {
  const { solution, ...wording } = options;
  return callForText("to_svg", asJson(level), solution ? 1 : 0, asLanguage(wording));
}

/** Opens the bytes of a `.jsonl.zst` file, unless they are damaged. */
export function readPack(bytes: ArrayBuffer | ArrayBufferView): Pack {
  return new Pack(bytes);
}

/** A pack that is known to be whole. Iterating gives its levels in order. */
export class Pack implements Iterable<Level> {
  readonly family: string;
  readonly count: number;
  /** The pack's identity, as in its manifest. */
  readonly contentSha256: string;
  /** Its first line, with its profiles and curves. */
  readonly header: Header;
  readonly #handle: Handle;

  constructor(bytes: ArrayBuffer | ArrayBufferView) {
    const plain = plainBytes(bytes);
    this.#handle = new Handle("pack", call("pack_read", plain, plain.length));
    this.family = callForText("pack_family", this.#handle.address);
    this.count = call("pack_count", this.#handle.address);
    this.contentSha256 = callForText("pack_content_sha256", this.#handle.address);
    this.header = callForJson("pack_header", this.#handle.address);
  }

  /** The light record of each level. That is enough for a map of levels, and far smaller than a full level. */
  records(): LevelRecord[] {
    const record = (number: number) =>
      callForJson<LevelRecord>("pack_record", this.#handle.address, String(number));
    return Array.from({ length: this.count }, (_, at) => record(at + 1));
  }

  /** The level with this number (from 1), id or date. Any level is found at once. */
  level(key: number | string): Level {
    return callForJson("pack_level", this.#handle.address, asText(String(key), "key"));
  }

  *[Symbol.iterator](): Iterator<Level> {
    for (let number = 1; number <= this.count; number++) yield this.level(number);
  }

  /** Gives its memory back now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }
}

function plainBytes(bytes: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Not `instanceof`, which fails for a buffer from another frame or from a test runner's sandbox.
  if (bytes?.[Symbol.toStringTag] === "ArrayBuffer") return new Uint8Array(bytes);
  throw new PackgenError("a pack is read from its bytes: a Uint8Array or an ArrayBuffer");
}
