// What the players have done. It lives in localStorage, and leaves as a plays file.

import type { Language, Level } from "packgen";

/** What the command puts into the page. */
export interface Setup {
  title: string;
  language: Language;
  levels: Level[];
}

export const VERDICTS = ["too_easy", "right", "too_hard"] as const;

export interface Play {
  seconds: number;
  /** While it lasts: `Game.save`, and the pencil marks by cell. */
  game?: string;
  notes: Record<number, number[]>;
  /** Once it is won or given up. */
  solved?: boolean;
  verdict?: (typeof VERDICTS)[number];
}

interface Player {
  name: string;
  /** Stands in for a missing name, so that the files of two devices do not mix. */
  tag: string;
  /** By level id. */
  plays: Record<string, Play>;
}

export const setup = JSON.parse(document.getElementById("setup")!.textContent) as Setup;

// Pages from files may all share one storage.
const KEY = `packgen-playtest ${setup.title} ${setup.levels.map(({ id }) => id).join()}`;

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function newPlayer(): Player {
  return { name: "", tag: `player-${Math.random().toString(36).slice(2, 8)}`, plays: {} };
}

let lastStored = stored();

/** The last player is the one at the table, and `open` the index of the level on it. */
export const record: { players: Player[]; open?: number } = lastStored
  ? (JSON.parse(lastStored) as { players: Player[] })
  : { players: [newPlayer()] };

export const player = () => record.players.at(-1)!;

/** Returns false if the browser keeps nothing, or has no room. */
export function store(): boolean {
  if (stored() !== lastStored) {
    // Another tab has played on, and its plays must not be overwritten.
    location.reload();
    return true;
  }
  try {
    localStorage.setItem(KEY, JSON.stringify(record));
    lastStored = stored();
    return true;
  } catch {
    return false;
  }
}

/** A row for each play that has ended. */
export function playsRows(): string[] {
  return record.players.flatMap(({ name, tag, plays }) =>
    Object.entries(plays)
      .filter(([, { solved }]) => solved !== undefined)
      .map(([id, { seconds, solved, verdict }]) =>
        [id, Math.max(seconds, 0.1).toFixed(1), solved, csvText(name.trim() || tag), verdict].join(),
      ),
  );
}

export function playsFile(): Blob {
  // Spreadsheets take the byte order mark to mean UTF-8.
  const lines = ["\ufeffid,seconds,solved,player,verdict", ...playsRows(), ""];
  return new Blob([lines.join("\n")], { type: "text/csv" });
}

/** An apostrophe keeps a spreadsheet from taking a name for a formula. */
function csvText(text: string): string {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}
