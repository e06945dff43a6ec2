// Crosswords and every kind of Sudoku, drawn from their view alone.

import type { Entry, GridView, Mark, Square } from "packgen";
import { box, button, classes, element } from "./dom.js";
import type { Board, Table } from "./table.js";
import { words } from "./words.js";

const TYPED_SIGNS: Record<string, string> = { "+": "+", "-": "-", x: "x", "*": "x", "/": "/", ":": "/" };
const SIDES = [["top", -1, 0], ["right", 0, 1], ["bottom", 1, 0], ["left", 0, -1]] as const; // prettier-ignore

const label = (value: Entry | null) => words.signs[value ?? ""] ?? String(value ?? "");
const holdsNumber = ({ kind, value }: Square) => kind === "number" || typeof value === "number";

export class GridBoard implements Board {
  #view!: GridView;
  #selected?: number;
  /** The digits typed so far, which may begin a longer number. */
  #typed = "";
  #writesNotes = false;

  constructor(readonly table: Table) {}

  get #isSudoku(): boolean {
    return this.#view.cells[0]?.area !== undefined;
  }

  draw(marks: Mark[]) {
    const { cells, columns, cages, choices } = (this.#view = this.table.game.view() as GridView);
    const roles = new Map<number, string>();
    for (const mark of [
      ...this.table.game.conflicts().map((cell) => ({ ...cell, role: "conflict" })),
      ...marks,
    ]) {
      if ("row" in mark) roles.set(mark.row * columns + mark.column, mark.role);
    }
    const [widths, heights] = [
      this.#tracks((at) => at % columns),
      this.#tracks((at) => Math.floor(at / columns)),
    ];
    const sum = (tracks: number[]) => tracks.reduce((a, b) => a + b);
    const template = (tracks: number[]) => tracks.map((size) => `calc(${size} * var(--unit))`).join(" ");
    const style = `--across: ${sum(widths)}; --down: ${sum(heights)}; grid-template: ${template(heights)} / ${template(widths)}`;
    const className = `board grid ${this.#isSudoku ? "sudoku" : "crossword"}`;
    const board = element(
      "div",
      { className, style },
      ...cells.map((_, at) => this.#cell(at, roles.get(at))),
    );

    const pad = choices.map(({ value, left }) => {
      const disabled = left === 0 || !this.#fits(value);
      const choice = button(`choice-${value}`, label(value), () => this.#write(value), { disabled });
      if (left !== null && left > 1) choice.append(element("small", {}, String(left)));
      choice.classList.toggle("spent", left === 0);
      return choice;
    });
    const ariaPressed = String(this.#writesNotes);
    const pens = box(
      "row",
      button("erase", words.erase, () => this.#write(null), { disabled: this.#selected === undefined }),
      this.#isSudoku && button("notes", words.notes, () => this.press("n"), { ariaPressed }),
    );
    const rules = this.#isSudoku
      ? [words.digits, cells.some(({ shaded }) => shaded) && words.diagonals, cages.length && words.cages]
      : [words.equations];
    const isFull = cells.every(({ kind, value }) => kind === "block" || value !== null);
    const remark = isFull && !this.table.game.isWon ? words.fullButWrong : rules.filter(Boolean).join(" ");
    return { board, controls: [box("pad", ...pad), pens], remark };
  }

  press(key: string): boolean {
    if (key.toLowerCase() === "n" && this.#isSudoku) {
      this.#writesNotes = !this.#writesNotes;
      this.table.draw();
    } else if (key === "Backspace" || key === "Delete") this.#write(null);
    else if (key in TYPED_SIGNS) this.#write(TYPED_SIGNS[key]!);
    else if (/^\d$/.test(key)) this.#type(key);
    else return false;
    return true;
  }

  reset(): void {
    this.#typed = "";
  }

  /** The sizes of the rows or columns. Those of signs alone are narrow, which leaves numbers room on a phone. */
  #tracks(trackOf: (at: number) => number): number[] {
    const sizes: number[] = [];
    this.#view.cells.forEach((cell, at) => {
      const size = holdsNumber(cell) ? 1 : cell.kind === "sign" ? 0.8 : cell.kind === "given" ? 0.5 : 0;
      sizes[trackOf(at)] = Math.max(sizes[trackOf(at)] ?? 0, size);
    });
    return sizes;
  }

  #cell(at: number, role: string | undefined): HTMLElement {
    const { cells, rows, columns, cages } = this.#view;
    const { kind, value, shaded } = cells[at]!;
    if (kind === "block") return box("");
    const [row, column, selected] = [Math.floor(at / columns), at % columns, at === this.#selected];
    /** The sides of this cell beyond which no cell is of its group, as class names. */
    const edges = (inGroup: (other: number) => boolean) =>
      SIDES.filter(([, down, right]) => {
        const isInside = row + down >= 0 && row + down < rows && column + right >= 0 && column + right < columns;
        return !(isInside && inGroup(at + down * columns + right));
      }).map(([side]) => side).join(" "); // prettier-ignore
    const cage = cages.find((cage) => cage.cells.includes(at));
    const text = (selected && !this.#writesNotes && this.#typed) || label(value);
    const notes = text ? [] : (this.table.play.notes[at] ?? []);
    const cell = element(
      kind === "given" ? "div" : "button",
      {
        id: `cell-${row}-${column}`,
        className: `cell ${kind} ${role ?? ""} ${classes({ selected, shaded, operator: typeof value === "string" })}`,
        style: `--length: ${text.length}`,
      },
      this.#isSudoku && box(`area ${edges((other) => cells[other]!.area === cells[at]!.area)}`),
      cage && box(`cage ${edges((other) => cage.cells.includes(other))}`),
      cage && at === Math.min(...cage.cells) && box("sum", String(cage.sum)),
      notes.length ? box("notes", notes.join(" ")) : text,
    );
    if (kind !== "given") {
      cell.ariaLabel = `${words.place(row + 1, column + 1)}: ${text}`;
      cell.tabIndex = selected ? 0 : -1;
      // Safari gives a button no focus when it is clicked.
      cell.onclick = () => cell.focus();
      cell.onfocus = () => this.#select(at);
    }
    return cell;
  }

  #select(at: number): void {
    if (at === this.#selected) return;
    this.#selected = at;
    this.reset();
    this.table.draw();
  }

  #fits(value: Entry): boolean {
    return (
      this.#selected !== undefined &&
      (this.#view.cells[this.#selected]!.kind === "sign") === (typeof value === "string")
    );
  }

  #available(): Entry[] {
    const own = this.#view.cells[this.#selected ?? -1]?.value;
    const usable = this.#view.choices.filter(({ value, left }) => left !== 0 || value === own);
    return usable.map(({ value }) => value).filter((value) => this.#fits(value));
  }

  /** A number is written as soon as its digits are typed, and further digits may lengthen it. */
  #type(digit: string): void {
    const begins = (digits: string) => this.#available().some((value) => String(value).startsWith(digits));
    const isUnfinished = this.#typed && !this.#available().includes(Number(this.#typed));
    const typed =
      isUnfinished || (!this.#writesNotes && begins(this.#typed + digit)) ? this.#typed + digit : digit;
    if (begins(typed) && !this.#available().includes(Number(typed))) {
      this.#typed = typed;
      this.table.draw();
    } else this.#write(Number(typed), typed);
  }

  #write(value: Entry | null, typed = ""): void {
    const [at, { columns, cells }, { notes }] = [this.#selected, this.#view, this.table.play];
    this.reset();
    if (at === undefined) return;
    if (value !== null && !this.#available().includes(value)) return this.table.draw(words.noSuchChoice);
    this.#typed = typed;
    this.table.change((game) => {
      if (this.#writesNotes && typeof value === "number") {
        const others = (notes[at] ?? []).filter((note) => note !== value);
        notes[at] = notes[at]?.includes(value) ? others : [...others, value].sort((a, b) => a - b);
      } else if (value !== cells[at]!.value) {
        game.play({ row: Math.floor(at / columns), column: at % columns, value });
      } else if (value === null) delete notes[at];
    });
  }
}
