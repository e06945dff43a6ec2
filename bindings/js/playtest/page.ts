// The screens of a playtest: the list of levels, a level on the table, and the question after it.

import { init } from "packgen/external";
import { box, button, type Child, element, ignoreDoubleTap, redraw } from "./dom.js";
import {
  hasPlayed,
  isOutdated,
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
const elsewhere = element(
  "dialog",
  { oncancel: (event) => event.preventDefault() },
  box(
    "question",
    element("h2", {}, words.otherTab),
    button("here", words.goOnHere, () => location.reload()),
  ),
);
let table: Table | undefined;

function keep(): void {
  if (!isOutdated()) warning.hidden = store();
  else if (!elsewhere.open) elsewhere.showModal();
}

function ask(...children: Child[]): void {
  dialog.replaceChildren(ignoreDoubleTap(box("question", ...children)));
  dialog.showModal();
}

function leaveTable(): void {
  dialog.close();
  table?.leave();
  table = undefined;
  keep();
}

/** The address names the open level, so that Back leads to the list, and a reload stays in the level. */
function showAddress(): void {
  const index = Number(location.hash.slice(1)) - 1;
  if (setup.levels[index]) showLevel(index);
  else showLevels();
}

function openLevel(index: number): void {
  if (location.hash) history.replaceState(history.state, "", `#${index + 1}`);
  else history.pushState("from the list", "", `#${index + 1}`);
  showLevel(index);
}

function backToLevels(): void {
  showLevels();
  if (history.state) history.back();
  else if (location.hash) history.replaceState(null, "", location.pathname + location.search);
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
      { id: `level-${index + 1}`, className, onclick: () => openLevel(index) },
      element("strong", {}, words.level(index + 1)),
      element("span", { className: "kind" }, setup.kinds[index]),
      element("span", {}, status(play)),
      play?.verdict && element("span", {}, words[play.verdict]),
    );
  });
  return box("cards", ...all);
}

/** The buttons that save each player's file, and the one that hands the device on. */
function actions(): HTMLElement {
  const current = player();
  const handTo = (name: string) => {
    setName(name);
    showLevels();
  };
  const ended = playsRows(current).length;
  const own = box(
    "row",
    button("save", words.saveFile(ended), () => saveFile(current), {
      className: "primary",
      disabled: !ended,
    }),
    button("next-player", words.nextPlayer, () => handTo(""), { disabled: !hasPlayed(current) }),
  );
  const earlier = record.players.filter((each) => each !== current);
  const rowOf = (each: Player, index: number) => {
    const [name, { length }] = [labelOf(each), playsRows(each)];
    return box(
      "row",
      button(`save-${index + 1}`, words.saveFileOf(name, length), () => saveFile(each), {
        disabled: !length,
      }),
      button(`resume-${index + 1}`, words.goOnAs(name), () => handTo(name)),
    );
  };
  return box("actions", own, ...earlier.map(rowOf));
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
  leaveTable();
  const end = (solved: boolean) => {
    Object.assign(play, { solved, game: undefined, notes: {}, done: undefined, undone: undefined });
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
  table = new Table(level, play, (won) => (won ? end(true) : keep()));
  const header = element(
    "header",
    {},
    button("levels", "‹", backToLevels, { ariaLabel: words.levels }),
    element("h1", {}, words.level(index + 1), element("time", {}, minutes(play.seconds))),
    table.zoom,
    button("give-up", words.giveUp, confirmGivingUp),
  );
  redraw(main, header, table.element);
}

function askVerdict(index: number, play: Play): void {
  const answer = (verdict: Play["verdict"]) => {
    play.verdict = verdict;
    const next = setup.levels[index + 1];
    if (table && next && player().plays[next.id]?.solved === undefined) openLevel(index + 1);
    else backToLevels();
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
  if (!table || dialog.open || elsewhere.open || document.hidden || passed > 5) return;
  table.play.seconds += passed;
  main.querySelector("time")!.textContent = minutes(table.play.seconds);
  keep();
}, 500);

dialog.onclose = () => {
  if (!dialog.open && table?.play.solved !== undefined) backToLevels();
};
document.onkeydown = (event) => {
  if (!dialog.open && !elsewhere.open && table?.press(event)) event.preventDefault();
};
document.title = setup.title;
document.documentElement.lang = setup.language;
document.body.append(warning, dialog, elsewhere);
// The command puts the module itself in place of this address.
await init("./packgen.wasm");
window.onpopstate = showAddress;
showAddress();
