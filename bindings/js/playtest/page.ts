// The screens of a playtest: the list of levels, a level on the table, and the question after it.

import { box, button, type Child, element, redraw } from "./dom.js";
import {
  hasPlayed,
  labelOf,
  type Play,
  type Player,
  player,
  playsFile,
  playsRows,
  record,
  setName,
  setup,
  store,
  VERDICTS,
} from "./record.js";
import { Table } from "./table.js";
import { minutes, words } from "./words.js";

const main = document.querySelector("main")!;
const warning = element("p", { className: "warning", role: "alert", hidden: true }, words.notKept);
const dialog = element("dialog", {});
let table: Table | undefined;

function keep(): void {
  warning.hidden = store();
}

function ask(...children: Child[]): void {
  dialog.replaceChildren(box("question", ...children));
  dialog.showModal();
}

function leaveTable(open?: number): void {
  dialog.close();
  table?.game.free();
  table = undefined;
  record.open = open;
  keep();
}

function status(play: Play | undefined): string {
  if (play?.solved === undefined) return play ? words.begun : words.fresh;
  return `${play.solved ? words.solved : words.givenUp} · ${minutes(play.seconds)}`;
}

function cards(): HTMLElement {
  const all = setup.levels.map(({ id }, index) => {
    const play = player().plays[id];
    const className = `card ${play?.solved === undefined ? "" : play.solved ? "solved" : "given-up"}`;
    return element(
      "button",
      { id: `level-${index + 1}`, className, onclick: () => showLevel(index) },
      element("strong", {}, words.level(index + 1)),
      element("span", {}, status(play)),
      play?.verdict && element("span", {}, words[play.verdict]),
    );
  });
  return box("cards", ...all);
}

/** The buttons that save each player's file, and the one that hands the device on. */
function actions(): HTMLElement {
  const current = player();
  const handOver = () => {
    setName("");
    showLevels();
  };
  const ended = playsRows(current).length;
  const own = box(
    "row",
    button("save", words.saveFile(ended), () => saveFile(current), {
      className: "primary",
      disabled: !ended,
    }),
    button("next-player", words.nextPlayer, handOver, { disabled: !hasPlayed(current) }),
  );
  const earlier = record.players.filter((each) => each !== current && playsRows(each).length);
  const saveEarlier = (each: Player, index: number) =>
    button(`save-${index + 1}`, words.saveFileOf(labelOf(each), playsRows(each).length), () =>
      saveFile(each),
    );
  return box("actions", own, ...earlier.map(saveEarlier));
}

function showLevels(): void {
  leaveTable();
  const input = element("input", { id: "name", value: player().name, maxLength: 60, autocomplete: "off" });
  input.oninput = () => {
    setName(input.value);
    keep();
    // The field itself stays, since drawing it anew would move the caret.
    main.querySelector(".cards")!.replaceWith(cards());
    main.querySelector(".actions")!.replaceWith(actions());
  };
  const heading = [element("h1", {}, setup.title), element("p", {}, words.welcome)];
  redraw(main, box("home", ...heading, element("label", {}, words.name, input), cards(), actions()));
}

function showLevel(index: number): void {
  const level = setup.levels[index]!;
  const play = (player().plays[level.id] ??= { seconds: 0, hints: 0, notes: {} });
  if (play.solved !== undefined) {
    showLevels();
    return askVerdict(index, play);
  }
  leaveTable(index);
  const end = (solved: boolean) => {
    Object.assign(play, { solved, game: undefined, notes: {} });
    keep();
    askVerdict(index, play);
  };
  const confirmGivingUp = () =>
    ask(
      element("h2", {}, words.reallyGiveUp),
      box(
        "row",
        button("play-on", words.playOn, () => dialog.close()),
        button("really", words.giveUp, () => end(false)),
      ),
    );
  const header = element(
    "header",
    {},
    button("levels", `‹ ${words.levels}`, showLevels),
    element("h1", {}, words.level(index + 1), element("time", {}, minutes(play.seconds))),
    button("give-up", words.giveUp, confirmGivingUp),
  );
  table = new Table(level, play, (won) => (won ? end(true) : keep()));
  redraw(main, header, table.element);
}

function askVerdict(index: number, play: Play): void {
  const answer = (verdict: Play["verdict"]) => {
    play.verdict = verdict;
    const next = setup.levels[index + 1];
    if (table && next && player().plays[next.id]?.solved === undefined) showLevel(index + 1);
    else showLevels();
  };
  ask(
    // It takes the focus, so that the key which won the level does not answer too.
    element("p", { tabIndex: -1, autofocus: true }, status(play)),
    element("h2", {}, words.question),
    box("row", ...VERDICTS.map((verdict) => button(verdict, words[verdict], () => answer(verdict)))),
  );
}

function saveFile(of: Player): void {
  const href = URL.createObjectURL(playsFile(of));
  element("a", { href, download: `plays-${labelOf(of)}.csv` }).click();
}

// The clock runs only while a level is in sight.
let lastTick = performance.now();
setInterval(() => {
  const now = performance.now();
  const passed = (now - lastTick) / 1000;
  lastTick = now;
  // A long gap means that the device slept.
  if (!table || dialog.open || document.hidden || passed > 5) return;
  table.play.seconds += passed;
  main.querySelector("time")!.textContent = minutes(table.play.seconds);
  keep();
}, 500);

dialog.onclose = () => {
  if (!dialog.open && table?.play.solved !== undefined) showLevels();
};
document.onkeydown = (event) => {
  if (!dialog.open && table?.press(event)) event.preventDefault();
};
document.title = setup.title;
document.documentElement.lang = setup.language;
document.body.append(warning, dialog);
if (record.open === undefined) showLevels();
else showLevel(record.open);
