// The screens of a playtest: the list of levels, a level on the table, and the question after it.

import { box, button, type Child, element, redraw } from "./dom.js";
import {
  newPlayer,
  type Play,
  player,
  playsFile,
  playsRows,
  record,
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

function showLevels(): void {
  leaveTable();
  const { plays, name } = player();
  const cards = setup.levels.map(({ id }, index) => {
    const play = plays[id];
    const className = `card ${play?.solved === undefined ? "" : play.solved ? "solved" : "given-up"}`;
    return element(
      "button",
      { id: `level-${index + 1}`, className, onclick: () => showLevel(index) },
      element("strong", {}, words.level(index + 1)),
      element("span", {}, status(play)),
      play?.verdict && element("span", {}, words[play.verdict]),
    );
  });
  const input = element("input", { id: "name", value: name, maxLength: 60, autocomplete: "off" });
  input.oninput = () => {
    player().name = input.value;
    keep();
  };
  const handOver = () => {
    record.players.push(newPlayer());
    showLevels();
  };
  const ended = playsRows().length;
  const actions = box(
    "row",
    button("save", words.saveFile(ended), saveFile, { className: "primary", disabled: !ended }),
    button("next-player", words.nextPlayer, handOver, { disabled: !Object.keys(plays).length }),
  );
  const heading = [element("h1", {}, setup.title), element("p", {}, words.welcome)];
  redraw(
    main,
    box("home", ...heading, element("label", {}, words.name, input), box("cards", ...cards), actions),
  );
}

function showLevel(index: number): void {
  const level = setup.levels[index]!;
  const play = (player().plays[level.id] ??= { seconds: 0, notes: {} });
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

function saveFile(): void {
  const href = URL.createObjectURL(playsFile());
  element("a", { href, download: `plays-${player().name.trim() || player().tag}.csv` }).click();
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
