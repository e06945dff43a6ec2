// Mahjong solitaire, drawn from its view alone.

import { PackgenError, type Tile, type TilesView, type View } from "packgen/external";
import type { Board, Drawn, Highlights, Host } from "./board.js";
import { ARROWS, box, button, classes, element, neighbour } from "./dom.js";
import { words } from "./words.js";

/** A tile's height, and how far each layer is shifted, in tile widths. */
const [HEIGHT, SHIFT] = [1.3, 0.1];

export class TilesBoard implements Board {
  #selected?: number;
  /** Where the opening position lies, so that the heap stays in place as it shrinks. */
  readonly #frame: { left: number; top: number; across: number; down: number };

  constructor(
    readonly table: Host,
    opening: View,
  ) {
    const places = (opening as TilesView).tiles.map(place);
    const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [across, down] = [Math.max(...xs) - left + 1 + SHIFT, Math.max(...ys) - top + HEIGHT + SHIFT];
    this.#frame = { left, top, across, down };
  }

  draw({ marks }: Highlights): Drawn {
    const { tiles, pairs } = this.table.game.view() as TilesView;
    const { left, top, across, down } = this.#frame;
    // Later tiles cover the thick sides of earlier ones.
    const sorted = tiles.toSorted((a, b) => a.z - b.z || a.x + a.y - (b.x + b.y));
    const takesTab = this.#selected ?? sorted.find(({ free }) => free)?.tile;
    const drawn = sorted.map((each) => {
      const { tile, type, value, free } = each;
      const role = marks.findLast((mark) => "tile" in mark && mark.tile === tile)?.role ?? "";
      const [x, y] = place(each);
      const properties = {
        id: `tile-${tile}`,
        className: `tile ${type} value-${value} ${role} ${classes({ selected: tile === this.#selected })}`,
        style: `--x: ${x - left}; --y: ${y - top}`,
        ariaLabel: `${type} ${value}`,
        tabIndex: tile === takesTab ? 0 : -1,
        disabled: !free,
        onclick: () => this.#pick(tile, pairs),
      };
      return element("button", properties, label(each), element("i", {}));
    });
    const layers = [...new Set(sorted.map(({ z }) => z))].map((z) =>
      box("layer", ...drawn.filter((_, at) => sorted[at]!.z === z)),
    );
    const style = `--across: ${across}; --down: ${down}; --least: 23px`;
    const isStuck = tiles.length > 0 && !pairs.length;
    return {
      board: element("div", { className: "board tiles", style }, ...layers),
      tools: [
        button("reshuffle", words.reshuffle, this.#reshuffle, { className: classes({ urgent: isStuck }) }),
      ],
      rules: words.pairs,
      alarm: isStuck ? words.noPair : undefined,
    };
  }

  /** Enter and Space click the tile in focus by themselves. */
  press(key: string): boolean {
    const arrow = ARROWS[key];
    if (arrow) neighbour(document.activeElement, arrow)?.focus();
    return arrow !== undefined;
  }

  select(): void {
    this.#selected = undefined;
  }

  finish(): void {
    this.#selected = undefined;
  }

  /** Any other move may have changed which pair wins. */
  awaits(): boolean {
    return false;
  }

  #pick(tile: number, pairs: TilesView["pairs"]): void {
    const first = this.#selected;
    const tiles = pairs.find(([a, b]) => (a === first && b === tile) || (a === tile && b === first));
    this.#selected = tiles || tile === first ? undefined : tile;
    if (tiles) this.table.move((game) => game.play({ tiles }));
    else this.table.draw();
  }

  readonly #reshuffle = () => {
    this.finish();
    try {
      this.table.move((game) => game.reshuffle(String(Math.random())));
    } catch (error) {
      if (!(error instanceof PackgenError && error.cause === "refused_move")) throw error;
      this.table.draw(words.cannotReshuffle);
    }
  };
}

/** What a hint calls the tile can be seen on it. A dragon has its colour, and all flowers match, as do all seasons. */
function label({ type, value }: Tile): string {
  if (type === "wind") return words.winds[value - 1]!;
  return type === "dots" || type === "bamboo" || type === "characters" ? String(value) : "";
}

function place({ x, y, z }: Tile): [number, number] {
  return [x / 2 - z * SHIFT, (y / 2) * HEIGHT - z * SHIFT];
}
