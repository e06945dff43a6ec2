// What the table asks of each kind of board, and what it offers them.

import type { Game, Mark, Move, Terms } from "packgen";
import type { Play } from "./record.js";

/** What a hint highlights just now. */
export interface Highlights {
  marks: Mark[];
  terms: Terms;
}

export interface Drawn {
  board: HTMLElement;
  /** What stands between the message and the buttons. */
  pad?: HTMLElement;
  /** Further buttons, beside undo and redo. */
  tools: HTMLElement[];
  /** The sentences to show when there is no hint. */
  rules: string;
  /** What the player must not miss. */
  alarm?: string;
}

/** One kind of view, drawn and played. */
export interface Board {
  draw(highlights: Highlights): Drawn;
  /** Returns whether the key means something here. */
  press(key: string): boolean;
  /** Selects what the move is about. Without one, it selects nothing. */
  select(move?: Move): void;
  /** Completes a move that is half made, or forgets it. */
  finish(): void;
  /** Whether a hint's move is still to be made, after the player has made another one. */
  awaits(move: Move): boolean;
}

export interface Host {
  readonly game: Game;
  readonly play: Play;
  draw(complaint?: string): void;
  /** Makes one move in the game. */
  move(action: (game: Game) => void): void;
  /** Gives a cell other pencil marks. */
  note(cell: number, digits: number[]): void;
}
