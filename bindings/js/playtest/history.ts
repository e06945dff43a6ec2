// Undo and redo for moves and pencil marks alike. The game itself knows only the moves.

import type { Game } from "packgen";
import type { Change, Play } from "./record.js";

export class History {
  readonly #done: Change[];
  readonly #undone: Change[];

  constructor(
    readonly game: Game,
    readonly play: Play,
  ) {
    this.#done = play.done ??= game.moves().map(() => "move");
    this.#undone = play.undone ??= [];
  }

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Notes a move that has been made, or makes a change of pencil marks. */
  add(change: Change): void {
    this.#done.push(change === "move" ? change : this.#swap(change));
    this.#undone.length = 0;
  }

  /** Returns what was taken back. */
  undo(): Change | undefined {
    return this.#step(this.#done, this.#undone, () => this.game.undo());
  }

  redo(): Change | undefined {
    return this.#step(this.#undone, this.#done, () => this.game.redo());
  }

  #step(from: Change[], to: Change[], inGame: () => void): Change | undefined {
    const change = from.pop();
    if (change === "move") inGame();
    if (change) to.push(change === "move" ? change : this.#swap(change));
    return change;
  }

  /** Writes a cell's pencil marks, and returns those that it had. */
  #swap({ cell, digits }: Exclude<Change, "move">): Change {
    const before = this.play.notes[cell] ?? [];
    this.play.notes[cell] = digits;
    return { cell, digits: before };
  }
}
