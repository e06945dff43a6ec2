// Mahjong solitaire, drawn from its view alone.

import { type Mark, PackgenError, type Tile, type TilesView, type View } from "packgen";
import { box, button, classes, element } from "./dom.js";
import type { Board, Table } from "./table.js";
import { words } from "./words.js";

/** A tile's height, and how far each layer is shifted, in tile widths. */
const [HEIGHT, SHIFT] = [1.3, 0.1];

export class TilesBoard implements Board {
  #selected?: number;
  /** Where the opening position lies, so that the heap stays in place as it shrinks. */
  readonly #frame: { left: number; top: number; across: number; down: number };

  constructor(
    readonly table: Table,
    opening: View,
  ) {
    const places = (opening as TilesView).tiles.map(place);
    const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [across, down] = [Math.max(...xs) - left + 1 + SHIFT, Math.max(...ys) - top + HEIGHT + SHIFT];
    this.#frame = { left, top, across, down };
  }

  draw(marks: Mark[]) {
    const { tiles, pairs } = this.table.game.view() as TilesView;
    const { left, top, across, down } = this.#frame;
    // Later tiles cover the thick sides of earlier ones.
    const sorted = tiles.toSorted((a, b) => a.z - b.z || a.x + a.y - (b.x + b.y));
    const drawn = sorted.map((each) => {
      const { tile, type, value, free } = each;
      const role = marks.findLast((mark) => "tile" in mark && mark.tile === tile)?.role ?? "";
      const [x, y] = place(each);
      // Any two flowers match, and so do any two seasons, so they all look alike.
      const isNumbered = type !== "flower" && type !== "season";
      const properties = {
        id: `tile-${tile}`,
        className: `tile ${type} ${role} ${classes({ selected: tile === this.#selected })}`,
        style: `--x: ${x - left}; --y: ${y - top}`,
        ariaLabel: `${type} ${value}`,
        tabIndex: -1,
        disabled: !free,
        onclick: () => this.#pick(tile, pairs),
      };
      return element("button", properties, isNumbered && String(value), element("i", {}));
    });
    const layers = [...new Set(sorted.map(({ z }) => z))].map((z) =>
      box("layer", ...drawn.filter((_, at) => sorted[at]!.z === z)),
    );
    const style = `--across: ${across}; --down: ${down}`;
    return {
      board: element("div", { className: "board tiles", style }, ...layers),
      controls: [box("row", button("reshuffle", words.reshuffle, this.#reshuffle))],
      remark: tiles.length && !pairs.length ? words.noPair : words.pairs,
    };
  }

  /** Enter and Space click the tile in focus by themselves. */
  press(): boolean {
    return false;
  }

  reset(): void {
    this.#selected = undefined;
  }

  #pick(tile: number, pairs: TilesView["pairs"]): void {
    const first = this.#selected;
    const tiles = pairs.find(([a, b]) => (a === first && b === tile) || (a === tile && b === first));
    this.#selected = tiles || tile === first ? undefined : tile;
    if (tiles) this.table.change((game) => game.play({ tiles }));
    else this.table.draw();
  }

  readonly #reshuffle = () => {
    this.reset();
    try {
      this.table.change((game) => game.reshuffle(String(Math.random())));
    } catch (error) {
      if (!(error instanceof PackgenError && error.cause === "refused_move")) throw error;
      this.table.draw(words.cannotReshuffle);
    }
  };
}

function place({ x, y, z }: Tile): [number, number] {
  return [x / 2 - z * SHIFT, (y / 2) * HEIGHT - z * SHIFT];
}
