// The objects that packgen takes and gives. docs/playing.md explains them.

import type { Terms } from "./terms.js";

/** A full level, as `packgen export` writes it. schemas/level.schema.json has each family's members. */
export interface Level {
  /** Save progress under this. It never changes. */
  id: string;
  number: number;
  seed: string;
  family: string;
  /** Higher is harder, within a family. */
  score: number;
  /** A typical player's seconds, where the family knows them. */
  effort?: number;
  /** Its day in a calendar, such as `2027-01-04`. */
  date?: string;
  /** What its recipe calls it, such as `boss` or `tutorial`. */
  tags?: string[];
  /** The id of the retired level whose place it took. */
  replaces?: string;
  /** In a crossword, every value counts units of 1 / `denominator`. With 12, the value 9 is three quarters. */
  denominator?: number;
  /** How a crossword's numbers are written, unless they are plain whole numbers. */
  notation?: "decimal" | "fraction" | "money";
  /** A crossword's order of operations, if its equations depend on one. */
  evaluation?: "precedence" | "left_to_right";
  [member: string]: unknown;
}

/** A level as its pack stores it. docs/pack-format.md has each family's members. */
export interface LevelRecord extends Pick<
  Level,
  "id" | "number" | "seed" | "score" | "effort" | "date" | "tags" | "replaces"
> {
  /** The index of its segment in the header, if the segments take turns. */
  segment?: number;
  [member: string]: unknown;
}

/** The first line of a pack. */
export interface Header {
  version: number;
  family: string;
  count: number;
  /** Each holds the levels of one profile, whose numbers lie from `first` to `last`. */
  segments: { first: number; last: number; profile: Profile & { params: Record<string, unknown> } }[];
  /** The day of level 1. */
  startDate?: string;
  [member: string]: unknown;
}

export interface Profile {
  id: string;
  displayName: string;
  family: string;
}

export interface LevelRequest {
  /** A built-in name, or TOML text. */
  profile: string;
  /** Any text. */
  seed: string;
  /** Overrides of the profile's keys, such as `["max_value=50"]`. */
  set?: readonly string[];
  /** Conditions that every level meets, such as `["blanks <= 9"]`. */
  where?: readonly string[];
}

export interface GenerateRequest extends LevelRequest {
  /** 1 by default. */
  count?: number;
  minScore?: number;
  maxScore?: number;
  /** In seconds, for the families whose levels have an `effort`. */
  minEffort?: number;
  maxEffort?: number;
}

/** French and Spanish are model-translated. */
export type Language = "de" | "en" | "fr" | "es";

export interface Wording {
  /** English by default. */
  language?: Language;
  /** The TOML text of a language of your own, which takes the place of `language`. */
  catalogue?: string;
}

/** A number in units of 1 / `denominator`, or one of the signs `+ - x / =`. */
export type Entry = number | string;

/** Rows and columns count from 0. */
export interface Cell {
  row: number;
  column: number;
}

/** A cell, or an index into the level's tiles. */
export type Target = Cell | { tile: number };

/** `null` clears a cell. A shuffle comes from `Game.reshuffle`. */
export type Move = (Cell & { value: Entry | null }) | { tiles: [number, number] } | { shuffle: number[] };

export type Mark = Target & { role: "move" | "reason" | "eliminated" | "mistake" };

/**
 * One piece of reasoning, in three grades that a game offers one after the other: `nudge`, `method` and `reason`.
 * A hint that is `lost`, `unknown` or `won` has the reason alone.
 */
export interface Step {
  /** Its name, such as `hidden_single`. With `terms` it makes a reason in any language. */
  step: string;
  /** Where to look. */
  nudge?: string;
  /** What to do there, without the answer. */
  method?: string;
  /** The answer, and why it holds. */
  reason: string;
  terms: Terms;
  /** What to highlight with the nudge and the method. It gives no answer away. */
  focus?: Target[];
  /** What to highlight with the reason. */
  marks: Mark[];
  move?: Move;
}

export type Hint = Step & {
  /** The eliminations that lead up to the move, in order. */
  steps: Step[];
} & (
    | { kind: "move" | "mistake"; move: Move; nudge: string; method: string }
    | { kind: "lost"; /** The fewest moves to take back. */ undo: number }
    | { kind: "unknown" | "won" }
  );

export type View = GridView | TilesView;

/** A crossword or any Sudoku. */
export interface GridView {
  kind: "grid";
  rows: number;
  columns: number;
  /** Row by row. */
  cells: Square[];
  cages: { cells: number[]; sum: number }[];
  /** The dots, lines and other rules of a Sudoku. */
  constraints: Constraint[];
  /** What a player can write. `left` is `null` if it never runs out. */
  choices: { value: Entry; text: string; left: number | null }[];
  /** The rules of this level for the player, sentence by sentence. */
  rules: string[];
}

export interface Constraint {
  kind: "white_dot" | "black_dot" | "thermo" | "arrow" | "whisper" | "renban" | "anti_knight";
  /** Indices of cells. A line starts with its bulb or circle. */
  cells: number[];
}

export interface Square {
  /** No part of the puzzle, fixed, or a blank for a number or a sign. */
  kind: "block" | "given" | "number" | "sign";
  value: Entry | null;
  /** The value as schools write it, such as `(−3)`, `2,50 €` or `3/4`. It is empty if there is none. */
  text: string;
  /** Its box or jigsaw piece. */
  area?: number;
  /** It lies on a diagonal that holds each digit once. */
  shaded?: boolean;
}

/** Mahjong solitaire. */
export interface TilesView {
  kind: "tiles";
  /** Those that are left. */
  tiles: Tile[];
  /** Every free pair that matches. */
  pairs: [number, number][];
}

export interface Tile {
  /** The index by which moves name it. */
  tile: number;
  /** In half tiles, like `y`. */
  x: number;
  y: number;
  /** Its layer, from the bottom. */
  z: number;
  type: "dots" | "bamboo" | "characters" | "wind" | "dragon" | "flower" | "season";
  value: number;
  free: boolean;
}
