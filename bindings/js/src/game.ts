import { asJson, asLanguage, asText, call, callForJson, callForText, Handle } from "./engine.js";
import type { Cell, Hint, Level, Move, View, Wording } from "./shapes.js";

/** A level of any family, and what a player has done with it. */
export class Game {
  readonly #handle: Handle;

  /** Starts a game from a full level. */
  constructor(level: Level);
  /** @internal */
  constructor(restored: Handle);
  constructor(from: Level | Handle) {
    this.#handle = from instanceof Handle ? from : new Handle("game", call("game_new", asJson(from)));
  }

  /** The game that `save` wrote, in this or an earlier release. */
  static restore(saved: string): Game {
    return new Game(new Handle("game", call("game_restore", asText(saved, "saved"))));
  }

  /** The whole game as text, level and history included. */
  save(): string {
    return callForText("game_save", this.#handle.address);
  }

  /** Makes a move. A wrong entry is a legal one; what the rules forbid throws, and changes nothing. */
  play(move: Move): void {
    call("game_play", this.#handle.address, asJson(move));
  }

  /** Lays the remaining Mahjong tiles anew, so that they can be cleared. It counts as a move. */
  reshuffle(seed: string): void {
    call("game_reshuffle", this.#handle.address, asText(seed, "seed"));
  }

  /** Takes the last move back, if there is one. */
  undo(): boolean {
    return call("game_undo", this.#handle.address) !== 0;
  }

  /** Makes the move again that was taken back last, if there is one. */
  redo(): boolean {
    return call("game_redo", this.#handle.address) !== 0;
  }

  /** A mistake if there is one, and otherwise the easiest step from this position. */
  hint(options: Wording = {}): Hint {
    return callForJson("game_hint", this.#handle.address, asLanguage(options));
  }

  /** What to draw: the grid with its entries and choices, or the tiles and the free pairs. */
  view(options: Wording = {}): View {
    return callForJson("game_view_in", this.#handle.address, asLanguage(options));
  }

  /** The cells that break a rule which the player can see. */
  conflicts(): Cell[] {
    return callForJson("game_conflicts", this.#handle.address);
  }

  /** The moves that stand, in order. */
  moves(): Move[] {
    return callForJson("game_moves", this.#handle.address);
  }

  /** The level in play. */
  level(): Level {
    return callForJson("game_level", this.#handle.address);
  }

  get canUndo(): boolean {
    return call("game_can_undo", this.#handle.address) !== 0;
  }

  get canRedo(): boolean {
    return call("game_can_redo", this.#handle.address) !== 0;
  }

  get isWon(): boolean {
    return call("game_is_won", this.#handle.address) !== 0;
  }

  /** Gives its memory back now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }
}
