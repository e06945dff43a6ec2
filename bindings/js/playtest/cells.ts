// Draws the board of a crossword or a Sudoku from its view.

import type { Cell, GridView, Square } from "packgen";
import type { Highlights } from "./board.js";
import { box, type Child, classes, element } from "./dom.js";
import { figures } from "./figures.js";
import { words } from "./words.js";

const SIDES = [["top", -1, 0], ["right", 0, 1], ["bottom", 1, 0], ["left", 0, -1]] as const; // prettier-ignore
/** The least sizes of type in pixels: of a number, and of a pencil mark or the sum of a cage. */
const [LEAST_NUMBER, LEAST_MARK] = [12, 9];
/** These are shares of a cell's height, which is the unit of the board. */
const [NUMBER, SUM, RULER] = [0.56, 0.27, 0.5];

/** What the board shows besides the view. */
export interface Overlay extends Highlights {
  selected?: number;
  /** What stands in the selected cell while it is being typed. */
  typed: string;
  notes: Record<number, number[]>;
  writesNotes: boolean;
  conflicts: Cell[];
}

export const isSudoku = ({ cells }: GridView) => cells[0]?.area !== undefined;

/** A value as its text has it, with a fraction stacked. */
export function number(text: string): Child[] {
  const [, before, top, bottom, after] = /^(\D*)(\d+)\/(\d+)(\D*)$/.exec(text) ?? [];
  const part = (digits?: string) => element("span", {}, digits);
  return top ? [before, element("span", { className: "fraction" }, part(top), part(bottom)), after] : [text];
}

/** About how many digits wide a text is drawn. */
function widthOf(text: string): number {
  const stacked = text.replace(/(\d+)\/(\d+)/, (_, top: string, bottom: string) =>
    top.length > bottom.length ? top : bottom,
  );
  return stacked.length - 0.4 * stacked.replace(/[^.,()\s]/g, "").length + (stacked.includes("−") ? 0.35 : 0);
}

/** The widths of the columns and the heights of the rows. Those of signs alone are narrow, which leaves numbers room. */
function tracks(view: GridView): [widths: number[], heights: number[]] {
  const { cells, columns, rows, choices } = view;
  if (isSudoku(view)) return [Array<number>(columns).fill(1), Array<number>(rows).fill(1)];
  // All blanks are as wide as the longest tile, with its brackets, so that no width gives an answer away.
  const tiles = choices.map(({ text }) => (text.startsWith("−") ? `(${text})` : text));
  const longest = Math.max(...tiles.map(widthOf));
  const height = [...cells, ...choices].some(({ text }) => text.includes("/")) ? 1.4 : 1;
  const sizes = ({ kind, value, text }: Square): [number, number] => {
    const digits = kind === "number" ? longest : typeof value === "number" ? widthOf(text) : 0;
    const sign = { sign: 0.9, given: 0.58, block: 0, number: 0 }[kind];
    return digits ? [Math.max(1, digits * NUMBER * 0.66 + 0.24), height] : [sign, sign];
  };
  const [widths, heights] = [Array<number>(columns).fill(0), Array<number>(rows).fill(0)];
  cells.map(sizes).forEach(([across, down], at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    [widths[column], heights[row]] = [Math.max(widths[column]!, across), Math.max(heights[row]!, down)];
  });
  return [widths, heights];
}

export function drawGrid(view: GridView, overlay: Overlay): HTMLElement {
  const [widths, heights] = tracks(view);
  const ruler = isSudoku(view) ? RULER : 0;
  const length = (sizes: number[]) => sizes.reduce((a, b) => a + b) + ruler;
  const template = (sizes: number[]) => sizes.map((size) => `calc(${size} * var(--unit))`).join(" ");
  // Each pencil mark has its place in a small grid, which in a killer starts below the sum.
  const marksAcross = Math.ceil(Math.sqrt(view.columns));
  const marksTop = view.cages.length ? SUM : 0;
  const mark = Math.min(0.3, (0.96 - marksTop) / Math.ceil(view.columns / marksAcross));
  const hasMarks = overlay.writesNotes || Object.values(overlay.notes).some(({ length }) => length);
  const showsMarks = hasMarks || overlay.terms.eliminations?.length;
  const least = Math.max(
    LEAST_NUMBER / NUMBER,
    view.cages.length && LEAST_MARK / SUM,
    showsMarks ? LEAST_MARK / mark : 0,
  );
  const measures = { across: length(widths), down: length(heights), least: `${Math.ceil(least)}px`, ruler };
  const type = { number: NUMBER, sum: SUM, mark, "marks-across": marksAcross, "marks-top": marksTop };
  const style = Object.entries({ ...measures, ...type })
    .map(([name, value]) => `--${name}: ${value}`)
    .join(";");

  const first = view.cells.findIndex(({ kind }) => kind === "number" || kind === "sign");
  const cells = view.cells.map((_, at) => drawCell(view, at, overlay, at === (overlay.selected ?? first)));
  const grid = element(
    "div",
    { className: "grid", style: `grid-template: ${template(heights)} / ${template(widths)}` },
    ...cells,
  );
  if (!ruler) return element("div", { className: "board crossword", style }, grid);
  grid.append(...figures(view));
  const numbers = (name: string) => box(`ruler ${name}`, ...widths.map((_, at) => box("", String(at + 1))));
  return element("div", { className: "board sudoku", style }, grid, numbers("columns"), numbers("rows"));
}

function drawCell(view: GridView, at: number, overlay: Overlay, takesTab: boolean): HTMLElement {
  const { cells, rows, columns, cages } = view;
  const { kind, value, shaded, area } = cells[at]!;
  if (kind === "block") return box("");
  const [row, column, selected] = [Math.floor(at / columns), at % columns, at === overlay.selected];
  const isHere = (place: object) =>
    "row" in place && "column" in place && place.row === row && place.column === column;
  /** The sides of this cell beyond which no cell is of its group, as class names. */
  const edges = (inGroup: (other: number) => boolean) =>
    SIDES.filter(([, down, right]) => {
      const isInside = row + down >= 0 && row + down < rows && column + right >= 0 && column + right < columns;
      return !(isInside && inGroup(at + down * columns + right));
    }).map(([side]) => side).join(" "); // prettier-ignore
  const cage = cages.find((cage) => cage.cells.includes(at));
  const text = (selected && overlay.typed) || cells[at]!.text;
  const roles = overlay.marks.filter(isHere).map(({ role }) => role);
  const flags = {
    selected,
    shaded,
    operator: typeof value === "string",
    conflict: overlay.conflicts.some(isHere),
  };

  // The candidates of a step that rules some out stand among the player's own marks.
  const { candidates = [], eliminations = [] } = overlay.terms;
  const marks = new Map((overlay.notes[at] ?? []).map((digit) => [digit, ""]));
  for (const { value, role } of eliminations.length ? candidates.filter(isHere) : [])
    marks.set(value, `hinted ${role}`);
  for (const { value } of eliminations.filter(isHere)) marks.set(value, "struck");
  const slots = Array.from({ length: marks.size && columns }, (_, index) =>
    element("span", { className: marks.get(index + 1) ?? "" }, marks.has(index + 1) && String(index + 1)),
  );
  return element(
    "button",
    {
      id: `cell-${row}-${column}`,
      className: `cell ${kind} ${roles.join(" ")} ${classes(flags)}`,
      ariaLabel: `${words.place(row + 1, column + 1)}: ${text}`,
      tabIndex: takesTab ? 0 : -1,
    },
    area !== undefined && box(`area ${edges((other) => cells[other]!.area === area)}`),
    cage && box(`cage ${edges((other) => cage.cells.includes(other))}`),
    cage && at === Math.min(...cage.cells) && box("sum", String(cage.sum)),
    text ? box("value", ...number(text)) : box("notes", ...slots),
  );
}
