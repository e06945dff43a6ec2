// A game on the screen, with what all families share: hints, undo and redo.

import { Game, type Hint, type Level, type Mark } from "packgen";
import { ARROWS, box, button, element, neighbour, redraw } from "./dom.js";
import { GridBoard } from "./grid.js";
import { type Play, setup } from "./record.js";
import { TilesBoard } from "./tiles.js";
import { words } from "./words.js";

type Grade = "nudge" | "method" | "reason";

/** One kind of view, drawn and played. */
export interface Board {
  /** The board, what stands beside it, and a sentence to show when there is no hint. */
  draw(marks: Mark[]): { board: HTMLElement; controls: HTMLElement[]; remark: string };
  /** Returns whether the key means something here. */
  press(key: string): boolean;
  /** Forgets a half-made move. */
  reset(): void;
}

export class Table {
  readonly element = box("play");
  readonly game: Game;
  readonly #board: Board;
  readonly #message = element("div", { className: "message", role: "status" });
  #hint?: Hint;
  /** The grade of the hint that is shown. */
  #grade: Grade = "nudge";

  constructor(
    level: Level,
    readonly play: Play,
    readonly changed: (won: boolean) => void,
  ) {
    this.game = play.game ? Game.restore(play.game) : new Game(level);
    const view = this.game.view();
    this.#board = view.kind === "grid" ? new GridBoard(this) : new TilesBoard(this, new Game(level).view());
    this.draw();
  }

  /** Every change of the game goes through here. */
  change(action: (game: Game) => unknown): void {
    action(this.game);
    this.#hint = undefined;
    this.play.game = this.game.save();
    this.draw();
    this.changed(this.game.isWon);
  }

  draw(complaint?: string): void {
    const hint = this.#hint;
    const steps = hint ? [...hint.steps, hint] : [];
    const isEarly = hint !== undefined && this.#grade !== "reason";
    // The early grades are those of the first deduction, since the later ones build on it.
    const { nudge = "", method = "", focus = [] } = steps[0] ?? {};
    const marks = isEarly
      ? focus.map((target): Mark => ({ ...target, role: "reason" }))
      : steps.flatMap(({ marks }) => marks);
    const grades = {
      nudge: [nudge],
      method: [`${nudge} ${method}`],
      reason: steps.map(({ reason }) => reason),
    };
    const { board, controls, remark } = this.#board.draw(marks);
    const said = complaint ? [complaint] : hint ? grades[this.#grade] : [remark];
    this.#message.replaceChildren(...said.map((sentence) => element("p", {}, sentence)));
    this.#message.classList.toggle("loud", Boolean(complaint ?? hint));
    const followLabel = isEarly ? words.more : words.doIt;
    const hintLabel =
      hint?.kind === "lost" ? words.takeBack(hint.undo) : hint?.move ? followLabel : words.hint;
    const tools = box(
      "row",
      button("undo", words.undo, this.#undo, { disabled: !this.game.canUndo }),
      button("redo", words.redo, this.#redo, { disabled: !this.game.canRedo }),
      button("hint", hintLabel, this.#help, { className: "primary" }),
    );
    const side = box("side", this.#message, ...controls, tools, box("keys", words.keys));
    redraw(this.element, box("table", board), side);
  }

  press({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    const action =
      ctrlKey || metaKey
        ? { z: shiftKey ? this.#redo : this.#undo, y: this.#redo }[letter]
        : { h: this.#help, u: this.#undo, r: this.#redo }[letter];
    const arrow = ARROWS[key];
    if (altKey) return false;
    else if (action) action();
    else if (ctrlKey || metaKey) return false;
    else if (arrow) neighbour(document.activeElement, arrow)?.focus();
    else return this.#board.press(key);
    return true;
  }

  #take(action: (game: Game) => unknown): void {
    this.#board.reset();
    this.change(action);
  }

  readonly #undo = () => this.#take((game) => game.undo());
  readonly #redo = () => this.#take((game) => game.redo());

  /** Shows one grade of a hint after another, and then follows it. */
  readonly #help = () => {
    const hint = this.#hint;
    if (hint?.kind === "lost") {
      this.#take((game) => Array.from({ length: hint.undo }, () => game.undo()));
    } else if (hint && this.#grade !== "reason") {
      this.#grade = this.#grade === "nudge" ? "method" : "reason";
      this.draw();
    } else if (hint?.move) {
      this.#take((game) => game.play(hint.move!));
    } else {
      this.#hint = this.game.hint({ language: setup.language });
      this.#grade = this.#hint.nudge ? "nudge" : "reason";
      // Asking again in the same position shows nothing new.
      if (!hint) this.play.hints = (this.play.hints ?? 0) + 1;
      this.draw();
      this.changed(false);
    }
  };
}
