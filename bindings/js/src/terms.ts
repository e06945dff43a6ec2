// The numbers and places that a step rests on. The page of each family in docs/ explains them.

/**
 * A step has the terms of its family alone, so each is optional here. For the terms that every step of a family has,
 * assert its type, as in `step.terms as SudokuTerms`.
 */
export type Terms = Partial<
  Omit<CrosswordTerms, "value"> & Omit<SudokuTerms, "value"> & Omit<MahjongTerms, "value"> & LostTerms
> & { value?: number | string; [term: string]: unknown };

type Place = { row: number; column: number };

/** A number, or one of the signs `+ - x / =`. */
type Written = number | string;

export type CrosswordTerms = Place & {
  /** It is missing if the step only narrows the tiles for the cell down. */
  value?: Written;
  /** The equations as they stand before the step. An open cell is its place. */
  equations: (Written | Place)[][];
  /** `one_blank`: what a child works out. */
  calculation?: [number, string, number];
  /** `one_blank` in a longer equation: each calculation with its result. */
  working?: [number, string, number, number][];
  /** `only_pair`: the tiles, from the first blank to the last. */
  pair?: number[];
  /** `crossing`: the tiles that fit across, down, and both. */
  fitting?: [number[], number[], number[]];
};

export type Candidate = Place & { value: number };

export type House = { kind: "row" | "column" | "box" | "piece" | "diagonal"; index: number };

/** The index of a cage or of a constraint in the view. */
export type Clue = { cage?: number; constraint?: number };

export type Inference = Clue & { off: Candidate[]; on?: Candidate; house?: House; contradiction: boolean };

/** Those of a deduction in any Sudoku. A `mistake` has only its cell, its `value`, `houses` and perhaps a clue. */
export type SudokuTerms = Partial<Candidate> &
  Clue & {
    score?: number;
    houses: House[];
    cells: Place[];
    candidates: (Candidate & { role: "pattern" | "key" | "off" | "on" })[];
    links: { from: Candidate[]; to: Candidate[]; strong: boolean }[];
    eliminations: Candidate[];
    digits?: number[];
    subset?: { kind: "naked" | "hidden" | "locked"; cells: Place[]; digits: number[] };
    clash?: Place[];
    branches?: { supposed: Candidate[]; inferences: Inference[] }[];
    through?: Clue[];
    options?: number[][];
    sum?: number;
    total?: number;
    combinations?: number[][];
    absent?: number[];
    outside?: Place[];
  };

/** Those of a move in Mahjong. */
export type MahjongTerms = {
  tiles: [number, number];
  type: "dots" | "bamboo" | "characters" | "wind" | "dragon" | "flower" | "season";
  value: number;
  frees: number[];
  part: "left" | "right" | "upper" | "lower" | "whole";
};

/** Those of the steps `lost` and `stuck`. */
export type LostTerms = { undo: number; fewest: boolean };
