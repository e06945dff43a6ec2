// What the players have done. It lives in localStorage, and leaves as a plays file.

import type { Language, Level } from "packgen";

/** What the command puts into the page. */
export interface Setup {
  title: string;
  language: Language;
  levels: Level[];
  /** The name of each level's profile. */
  kinds: string[];
}

export const VERDICTS = ["too_easy", "right", "too_hard"] as const;

/** A move in the game, or the pencil marks that a cell gets when this is undone or redone. */
export type Change = "move" | { cell: number; digits: number[] };

export interface Play {
  seconds: number;
  /** How many hints were shown. */
  hints?: number;
  /** While it lasts: `Game.save`, and the pencil marks by cell. */
  game?: string;
  notes: Record<number, number[]>;
  done?: Change[];
  undone?: Change[];
  /** Once it is won or given up. */
  solved?: boolean;
  verdict?: (typeof VERDICTS)[number];
}

export interface Player {
  name: string;
  /** Stands in for a missing name, so that the files of two devices do not mix. */
  tag: string;
  /** By level id. */
  plays: Record<string, Play>;
}

export const setup = JSON.parse(document.getElementById("setup")!.textContent) as Setup;

// Pages from files may all share one storage.
const KEY = `packgen-playtest ${setup.title} ${setup.levels.map(({ id }) => id).join()}`;

// Only the tab that was opened last may write. It says so before it reads, so that no write can come in between.
const OWNER_KEY = `${KEY} tab`;
const TAB = String(Math.random());
try {
  localStorage.setItem(OWNER_KEY, TAB);
} catch {
  // `store` will fail too, and the page then says so.
}

function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function newPlayer(): Player {
  return { name: "", tag: `player-${Math.random().toString(36).slice(2, 8)}`, plays: {} };
}

const lastStored = stored(KEY);

/** The last player is the one at the table. */
export const record: { players: Player[] } = lastStored
  ? (JSON.parse(lastStored) as { players: Player[] })
  : { players: [newPlayer()] };

export const player = () => record.players.at(-1)!;

export const labelOf = ({ name, tag }: Player) => name.trim() || tag;

export const hasPlayed = ({ plays }: Player) => Object.keys(plays).length > 0;

/**
 * Says who is at the table. Plays stay with the name under which they were made, so another name
 * means another player, and the name of an earlier player brings that one back.
 */
export function setName(name: string): void {
  const players = record.players.filter(hasPlayed);
  const earlier = players.find((each) => labelOf(each) === name.trim());
  const others = players.filter((each) => each !== earlier);
  record.players = [...others, earlier ?? { ...newPlayer(), name }];
}

/** Whether another tab has taken over. Its plays must not be overwritten. */
export const isOutdated = () => (stored(OWNER_KEY) ?? TAB) !== TAB;

/** Returns false if the browser keeps nothing, or has no room. */
export function store(): boolean {
  try {
    localStorage.setItem(KEY, JSON.stringify(record));
    return true;
  } catch {
    return false;
  }
}

/** A row for each of a player's plays that has ended. */
export function playsRows(of: Player): string[] {
  const ended = Object.entries(of.plays).filter(([, { solved }]) => solved !== undefined);
  return ended.map(([id, { seconds, solved, verdict, hints }]) =>
    [id, Math.max(seconds, 0.1).toFixed(1), solved, csvText(labelOf(of)), verdict, hints].join(),
  );
}

/** A file holds one player, so that the files of all players can be joined. */
export function playsFile(of: Player): Blob {
  // Spreadsheets take the byte order mark to mean UTF-8.
  const lines = ["\ufeffid,seconds,solved,player,verdict,hints", ...playsRows(of), ""];
  return new Blob([lines.join("\n")], { type: "text/csv" });
}

/** An apostrophe keeps a spreadsheet from taking a name for a formula. */
function csvText(text: string): string {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
