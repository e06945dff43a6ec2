// Plays crosswords and every kind of Sudoku, from their view alone.

import type { Entry, GridView, Move } from "packgen";
import type { Board, Drawn, Highlights, Host } from "./board.js";
import { drawGrid, isSudoku, number } from "./cells.js";
import { ARROWS, box, button, element } from "./dom.js";
import { setup } from "./record.js";
import { Typing } from "./typing.js";
import { words } from "./words.js";

const TYPED_SIGNS: Record<string, string> = { "+": "+", "-": "-", x: "x", "*": "x", "/": "/", ":": "/" };

export class GridBoard implements Board {
  #view!: GridView;
  #selected?: number;
  #writesNotes = false;
  readonly #typing = new Typing(
    () => this.#view.choices.filter(({ value }) => typeof value === "number"),
    (value) => (value === undefined ? this.table.draw(words.noSuchChoice) : this.#write(value)),
  );

  constructor(readonly table: Host) {}

  draw({ marks, terms }: Highlights): Drawn {
    const { game, play } = this.table;
    const view = (this.#view = game.view({ language: setup.language }) as GridView);
    const [selected, typed, writesNotes] = [this.#selected, this.#typing.text, this.#writesNotes];
    const board = drawGrid(view, {
      marks,
      terms,
      selected,
      typed,
      writesNotes,
      notes: play.notes,
      conflicts: game.conflicts(),
    });
    for (const cell of board.querySelectorAll<HTMLElement>(".cell")) {
      const [row, column] = cell.id.split("-").slice(1).map(Number) as [number, number];
      // Safari gives a button no focus when it is clicked.
      cell.onclick = cell.onfocus = () => this.#pick(row * view.columns + column);
    }
    const tools = [
      button("erase", "⌫", () => this.press("Delete"), { disabled: !this.#kind, ariaLabel: words.erase }),
    ];
    const ariaPressed = String(writesNotes);
    if (isSudoku(view))
      tools.push(button("notes", "✎", () => this.press("n"), { ariaPressed, ariaLabel: words.notes }));
    const isFull = view.cells.every(({ kind, value }) => kind === "block" || value !== null);
    const alarm = isFull && !game.isWon ? words.fullButWrong : undefined;
    return { board, pad: this.#pad(), tools, rules: view.rules.join(" "), alarm };
  }

  press(key: string): boolean {
    const arrow = ARROWS[key];
    if (this.#kind === "number" && /^[\d.,/-]$/.test(key)) {
      const keys = this.#typing;
      keys.add(key);
      if (keys.text) this.table.draw();
    } else if (this.#kind === "sign" && key in TYPED_SIGNS) this.#write(TYPED_SIGNS[key]!);
    else if (key === "Enter" && this.#typing.text) this.finish();
    else if (key === "Backspace" || key === "Delete") this.#erase();
    else if (arrow) this.#go(arrow);
    else if (key.toLowerCase() === "n" && isSudoku(this.#view)) {
      this.finish();
      this.#writesNotes = !this.#writesNotes;
      this.table.draw();
    } else return false;
    return true;
  }

  select(move?: Move): void {
    this.#typing.forget();
    this.#selected = move && "row" in move ? move.row * this.#view.columns + move.column : undefined;
    if (move) this.#writesNotes = false;
    // The cell that has the focus would select itself again when it is drawn.
    document.querySelector<HTMLElement>(".cell:focus")?.blur();
  }

  finish(): void {
    this.#typing.finish();
  }

  awaits(move: Move): boolean {
    if (!("row" in move)) return false;
    const { cells, columns, choices } = this.table.game.view() as GridView;
    const at = move.row * columns + move.column;
    const isSpent = choices.some(({ value, left }) => value === move.value && left === 0);
    return cells[at]!.value === this.#view.cells[at]!.value && !isSpent;
  }

  /** What the selected cell takes. A given takes nothing. */
  get #kind(): "number" | "sign" | undefined {
    const kind = this.#view.cells[this.#selected ?? -1]?.kind;
    return kind === "number" || kind === "sign" ? kind : undefined;
  }

  #fits(value: Entry): boolean {
    return this.#kind === (typeof value === "string" ? "sign" : "number");
  }

  /** A button for each tile, so a number that is in the pool twice is shown twice. */
  #pad(): HTMLElement {
    const buttons = this.#view.choices.flatMap(({ value, text, left }) => {
      const laid = this.#view.cells.filter((cell) => cell.kind === "number" && cell.value === value).length;
      return Array.from({ length: left === null ? 1 : left + laid }, (_, copy) => {
        const isSpent = left !== null && copy >= left;
        const onclick = () => {
          this.#typing.forget();
          this.#write(value);
        };
        const id = copy ? `choice-${value}-${copy}` : `choice-${value}`;
        const disabled = isSpent || !this.#fits(value);
        return element(
          "button",
          { id, onclick, disabled, className: isSpent ? "spent" : "" },
          ...number(text),
        );
      });
    });
    return box("pad", ...buttons);
  }

  #pick(at: number): void {
    if (at === this.#selected) return;
    this.finish();
    this.#selected = at;
    this.table.draw();
  }

  /** Goes to the next cell of the same row or column. */
  #go([right, down]: [number, number]): void {
    const { rows, columns, cells } = this.#view;
    const from = this.#selected;
    if (from === undefined) return document.querySelector<HTMLElement>('.cell[tabindex="0"]')?.focus();
    let [row, column] = [Math.floor(from / columns) + down, (from % columns) + right];
    for (; row >= 0 && row < rows && column >= 0 && column < columns; row += down, column += right) {
      if (cells[row * columns + column]!.kind === "block") continue;
      const id = `cell-${row}-${column}`;
      document.getElementById(id)!.focus();
      return document.getElementById(id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  #erase(): void {
    const at = this.#selected;
    if (this.#typing.text) {
      this.#typing.forget();
      this.table.draw();
    } else if (at !== undefined && this.#kind) {
      if (this.#view.cells[at]!.value !== null) this.#play(at, null);
      else if (this.table.play.notes[at]?.length) this.table.note(at, []);
    }
  }

  #write(value: Entry): void {
    const at = this.#selected;
    if (at === undefined || !this.#fits(value)) return;
    const own = this.#view.cells[at]!.value;
    if (this.#writesNotes && typeof value === "number" && own === null) {
      const notes = this.table.play.notes[at] ?? [];
      this.table.note(at, notes.includes(value) ? notes.filter((note) => note !== value) : [...notes, value]);
    } else if (this.#writesNotes || value === own) this.table.draw();
    else if (this.#view.choices.some((choice) => choice.value === value && choice.left !== 0))
      this.#play(at, value);
    else this.table.draw(words.noSuchChoice);
  }

  #play(at: number, value: Entry | null): void {
    const { columns } = this.#view;
    this.table.move((game) => game.play({ row: Math.floor(at / columns), column: at % columns, value }));
  }
}
