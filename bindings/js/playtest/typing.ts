// Collects the keys of one number, so that "25" is one move and "16" is never taken for a 6.

import type { Entry, GridView } from "packgen";
import { setup } from "./record.js";

/** The milliseconds after which a number that could still go on counts as complete. */
const PAUSE = 700;

type Choice = GridView["choices"][number];

/** The keys that write a choice, such as "-2.50" for "(−2,50 €)". */
function keysOf(text: string): string {
  const plain = setup.language === "en" ? text.replaceAll(",", "") : text.replace(",", ".");
  return plain.replace("−", "-").replace(/\.(?!\d)|[^\d./-]/g, "");
}

const withoutLastZeros = (keys: string) => (keys.includes(".") ? keys.replace(/\.?0*$/, "") : keys);

export class Typing {
  /** The keys so far. */
  text = "";
  #timer?: number;

  constructor(
    /** The numbers of the level, used or not. */
    readonly choices: () => Choice[],
    /** Gets the number, or nothing if there is no such choice. */
    readonly done: (value: Entry | undefined) => void,
  ) {}

  add(key: string): void {
    clearTimeout(this.#timer);
    this.text += key.replace(",", ".");
    const all = this.choices().map(({ text }) => keysOf(text));
    const isBeginning = !this.#match() && all.some((keys) => keys.startsWith(this.text));
    // A child may take long to find the next digit, so the beginning of a choice waits for it.
    if (all.every((keys) => keys.length <= this.text.length)) this.finish();
    else if (!isBeginning) this.#timer = window.setTimeout(() => this.finish(), PAUSE);
  }

  finish(): void {
    if (!this.text) return;
    const value = this.#match()?.value;
    this.forget();
    this.done(value);
  }

  forget(): void {
    clearTimeout(this.#timer);
    this.text = "";
  }

  #match(): Choice | undefined {
    return this.choices().find(({ text }) => withoutLastZeros(keysOf(text)) === withoutLastZeros(this.text));
  }
}
