// A game on the screen, with what all families share: hints, undo, redo and zoom.

import { Game, type Level } from "packgen/external";
import type { Board, Host } from "./board.js";
import { box, button, element, ignoreDoubleTap, redraw } from "./dom.js";
import { GridBoard } from "./grid.js";
import { Help } from "./help.js";
import { History } from "./history.js";
import { type Change, type Play, setup } from "./record.js";
import { TilesBoard } from "./tiles.js";
import { words } from "./words.js";

export class Table implements Host {
  readonly element = box("play");
  readonly game: Game;
  /** It is offered while the board is larger than the table, or has been shrunk to fit. */
  readonly zoom = button("zoom", words.overview, () => this.#toggleOverview(), { ariaPressed: "false" });
  readonly #board: Board;
  readonly #history: History;
  readonly #message = element("div", { className: "message", role: "status" });
  #help?: Help;

  constructor(
    level: Level,
    readonly play: Play,
    readonly changed: (won: boolean) => void,
  ) {
    this.game = play.game ? Game.restore(play.game) : new Game(level);
    this.#history = new History(this.game, play);
    const view = this.game.view();
    this.#board = view.kind === "grid" ? new GridBoard(this) : new TilesBoard(this, new Game(level).view());
    new ResizeObserver(() => this.#offerZoom()).observe(this.element);
    this.draw();
  }

  move(action: (game: Game) => void): void {
    action(this.game);
    this.#history.add("move");
    const hinted = this.#help?.hint.move;
    if (!hinted || !this.#board.awaits(hinted)) this.#help = undefined;
    this.#keep();
  }

  note(cell: number, digits: number[]): void {
    this.#history.add({ cell, digits });
    this.#keep();
  }

  /** Ends the game's life on the screen. */
  leave(): void {
    this.#board.select();
    this.game.free();
  }

  draw(complaint?: string): void {
    const help = this.#help;
    const { board, pad, tools, rules, alarm } = this.#board.draw(
      help?.highlights ?? { marks: [], terms: {} },
    );
    const said = complaint ?? help?.sentence ?? alarm;
    const position = !complaint && help?.position;
    this.#message.replaceChildren(
      element("p", {}, position && element("b", {}, `${position} `), said ?? rules),
    );
    this.#message.className = `message ${!said ? "" : said === help?.sentence ? "hinting" : "alarm"}`;
    const buttons = box(
      "row tools",
      button("undo", "↶", this.#undo, { disabled: !this.#history.canUndo, ariaLabel: words.undo }),
      button("redo", "↷", this.#redo, { disabled: !this.#history.canRedo, ariaLabel: words.redo }),
      ...tools,
      help && button("earlier", "‹", this.#earlier, { disabled: help.isAtStart, ariaLabel: words.earlier }),
      this.#hintButton(),
    );
    const side = box("side", this.#message, pad, buttons, box("keys", words.keys));
    redraw(this.element, box("table", board), side);
    this.#offerZoom();
  }

  press({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
    const letter = key.toLowerCase();
    const action =
      ctrlKey || metaKey
        ? { z: shiftKey ? this.#redo : this.#undo, y: this.#redo }[letter]
        : { h: this.#advance, u: this.#undo, r: this.#redo }[letter];
    if (altKey) return false;
    if (!action) return !ctrlKey && !metaKey && this.#board.press(key);
    action();
    return true;
  }

  #keep(): void {
    this.play.game = this.game.save();
    this.draw();
    this.changed(this.game.isWon);
  }

  #hintButton(): HTMLElement {
    const help = this.#help;
    const labelled = (label: string) => button("hint", label, this.#advance, { className: "primary" });
    if (help?.hint.kind === "lost") return ignoreDoubleTap(labelled(words.takeBack(help.hint.undo)));
    return labelled(!help?.hint.move ? words.hint : help.isAtEnd ? words.doIt : words.more);
  }

  #offerZoom(): void {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.element.querySelector(".table")!;
    const fits = scrollWidth <= clientWidth && scrollHeight <= clientHeight;
    this.zoom.hidden = fits && !this.element.classList.contains("overview");
  }

  #toggleOverview(): void {
    this.zoom.ariaPressed = String(this.element.classList.toggle("overview"));
    this.#offerZoom();
  }

  /** A hint stays while only pencil marks change. */
  #travel(step: () => Change | undefined): void {
    this.#board.finish();
    if (this.game.isWon) return;
    if (step() === "move") this.#help = undefined;
    this.#keep();
  }

  readonly #undo = () => this.#travel(() => this.#history.undo());
  readonly #redo = () => this.#travel(() => this.#history.redo());

  readonly #earlier = () => {
    this.#help?.turn(-1);
    this.draw();
  };

  /** Shows one part of a hint after another, and then follows it. */
  readonly #advance = () => {
    this.#board.finish();
    const help = this.#help;
    if (this.game.isWon) return;
    if (help?.hint.kind === "lost") {
      for (let moves = 0; moves < help.hint.undo; moves++) this.#undo();
    } else if (help?.isAtEnd && help.hint.move) {
      const { move } = help.hint;
      this.move((game) => game.play(move));
    } else {
      if (!help) this.#ask();
      else if (!help.isAtEnd) help.turn(1);
      // The next digit must not go into a cell that was picked before the hint.
      if (!help || help.isAtEnd) this.#board.select(help?.hint.move);
      this.draw();
      const shown =
        this.element.querySelector(".board :is(.move, .mistake)") ??
        this.element.querySelector(".board .reason");
      shown?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  };

  #ask(): void {
    this.#help = new Help(this.game.hint({ language: setup.language }));
    this.play.hints = (this.play.hints ?? 0) + 1;
    this.changed(false);
  }
}
