import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Game, type GridView, type Hint, type Level, type Move, profiles } from "packgen";
import type { Page } from "playwright-core";
import { browser, photograph, visit } from "./chromium.js";
import { expected, lines, packBytes, scratch } from "./expected.js";

const COMMAND = fileURLToPath(new URL("playtest/command.js", import.meta.resolve("packgen")));
const DESKTOP = { viewport: { width: 1200, height: 760 }, offline: true };
const PHONE = {
  viewport: { width: 390, height: 664 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  offline: true,
};

const pack = (profile: string) => expected(`${profile}.jsonl.zst`);
const levelOf = (profile: string) => lines<Level>(`${profile}.jsonl`)[0]!;
const movesOf = (profile: string) => lines<Hint>(`${profile}.hints.jsonl`).flatMap(({ move }) => move ?? []);
const command = (...words: string[]) =>
  spawnSync("node", [COMMAND, ...words], { cwd: scratch, encoding: "utf8" });

/** The address of a page with the first level of each profile. */
function playtest(names: string[], ...words: string[]): string {
  const { status, stderr } = command(...names.map(pack), "--levels", "1", "--out", "play.html", ...words);
  assert.equal(status, 0, stderr);
  return pathToFileURL(join(scratch, "play.html")).href;
}

/** The two things to press for a move. */
function targets(move: Move): string[] {
  if ("tiles" in move) return move.tiles.map((tile) => `#tile-${tile}`);
  assert.ok("row" in move);
  return [`#cell-${move.row}-${move.column}`, `[id="choice-${move.value}"]`];
}

async function typeMove(page: Page, move: Move): Promise<void> {
  for (const target of "tiles" in move ? targets(move) : targets(move).slice(0, 1)) {
    await page.focus(target);
    if ("tiles" in move) await page.keyboard.press("Enter");
  }
  if ("value" in move) await page.keyboard.type(`${move.value}\n`);
}

/** Presses the middle of a thing as a finger or a mouse does, so whatever covers it gets the press. */
async function press(page: Page, selector: string, by: "touchscreen" | "mouse"): Promise<void> {
  const [x, y] = await page.locator(selector).evaluate((target) => {
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2] as const;
  });
  await (by === "mouse" ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
}

async function savePlays(page: Page, button = "#save"): Promise<string[]> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  await download.saveAs(join(scratch, "plays.csv"));
  return readFileSync(join(scratch, "plays.csv"), "utf8").trim().split("\n");
}

const smallest = (family: string) =>
  profiles()
    .filter((profile) => profile.family === family && !levelOf(profile.id).denominator)
    .map(({ id }) => id)
    .reduce((a, b) => (movesOf(a).length <= movesOf(b).length ? a : b));
const oneOfEach = [...new Set(profiles().map(({ family }) => family))].map(smallest);

for (const by of ["touchscreen", "mouse", "keyboard"] as const) {
  await test(`a level of each family is won by ${by}`, async () => {
    await visit(playtest(oneOfEach), by === "touchscreen" ? PHONE : DESKTOP, async (page) => {
      await page.fill("#name", '=Jö, "x"');
      await page.click("#level-1");
      for (const profile of oneOfEach) {
        for (const move of movesOf(profile)) {
          if (by === "keyboard") await typeMove(page, move);
          else for (const target of targets(move)) await press(page, target, by);
        }
        await photograph(page, `${by}-won-${profile}`);
        await page.click("#too_hard");
      }
      await photograph(page, `${by}-levels`);
      const rows = oneOfEach.map((profile) => `${levelOf(profile).id},SECONDS,true,"'=Jö, ""x""",too_hard,0`);
      const saved = (await savePlays(page)).map((row) => row.replace(/,\d+\.\d,/, ",SECONDS,"));
      assert.deepEqual(saved, ["id,seconds,solved,player,verdict,hints", ...rows]);
    });
  });
}

/** Wins the first levels by following hints, and goes back to the list. */
async function winByHints(page: Page, levels: number): Promise<void> {
  await page.click("#level-1");
  await page.evaluate((levels) => {
    const click = (id: string) => document.getElementById(id)!.click();
    for (let level = 0; level < levels; level++) {
      while (!document.querySelector("dialog[open]")) click("hint");
      click("right");
    }
    document.getElementById("levels")?.click();
  }, levels);
}

await test("each player has a file, and calibrate leaves out what hints have won", async () => {
  assert.equal(command(pack("many"), "--levels", "1-30", "--out", "play.html").status, 0);
  await visit(pathToFileURL(join(scratch, "play.html")).href, DESKTOP, async (page) => {
    for (const levels of [30, 2]) {
      await winByHints(page, levels);
      await page.click("#next-player");
    }
    await photograph(page, "earlier-players");
    const files = [await savePlays(page, "#save-1"), await savePlays(page, "#save-2")];
    assert.deepEqual([files[0]!.length, files[1]!.length], [31, 3]);
    // No person is as quick as this test, so calibrate would doubt the unit of its times.
    writeFileSync(
      join(scratch, "plays.csv"),
      files
        .flat()
        .join("\n")
        .replaceAll(/,\d+\.\d,/g, ",42.0,"),
    );
  });
  const words = ["calibrate", pack("many"), "--plays", "plays.csv", "--out", "model.toml", "--json"];
  const calibrate = (...more: string[]) =>
    spawnSync(process.env.PACKGEN!, [...words, ...more], { cwd: scratch, encoding: "utf8" });
  assert.match(calibrate().stderr, /hints/);
  assert.notEqual(calibrate().status, 0);
  const { levels, plays } = JSON.parse(calibrate("--max-hints", "100").stdout) as Record<string, number>;
  assert.deepEqual([levels, plays], [30, 32]);
});

await test("a second name starts a second player, and the first name brings the first one back", async () => {
  await visit(playtest(["klasse_1"]), DESKTOP, async (page) => {
    const ending = (name: string) => `,true,"${name}",right,${movesOf("klasse_1").length}`;
    await page.fill("#name", "A");
    await winByHints(page, 1);
    await page.click("#name");
    await page.keyboard.press("End");
    await page.keyboard.type("BC");
    assert.ok(await page.isDisabled("#save"));
    await winByHints(page, 1);
    assert.ok((await savePlays(page))[1]!.endsWith(ending("ABC")));
    await page.fill("#name", "A");
    const rows = await savePlays(page);
    assert.ok(rows.length === 2 && rows[1]!.endsWith(ending("A")), rows.join("\n"));
  });
});

/** What is wrong with the screen: a number below 12 px or wider than its cell, or a button out of reach. */
function faultsOfScreen(): string[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const size = (each: Element) => parseFloat(getComputedStyle(each).fontSize);
  const isOutside = (each: Element) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return Math.min(left, top) < 0 || right > innerWidth || bottom > innerHeight;
  };
  const table = document.querySelector(".table")!;
  const scrolls = table.scrollWidth > table.clientWidth || table.scrollHeight > table.clientHeight;
  const faults = {
    "small numbers": all(".value, .tile, .pad button").some((each) => size(each) < 12),
    "small marks": all(".notes:has(span), .sum").some((each) => size(each) < 9),
    "a number wider than its cell": all(".value").some(
      (each) => each.clientWidth > each.parentElement!.clientWidth,
    ),
    "a button off the screen": all(".tools button, header button, .pad, .message").some(isOutside),
    "no zoom": scrolls && document.getElementById("zoom")!.hidden,
  };
  return Object.entries(faults).flatMap(([fault, isThere]) => (isThere ? [fault] : []));
}

await test("every profile is legible on every screen, and shows its hint piece by piece", async () => {
  const names = profiles().map(({ id }) => id);
  const [url, faults] = [playtest(names), [] as string[]];
  const phone = (width: number, height: number) => ({ ...PHONE, viewport: { width, height } });
  const devices = { phone: PHONE, small: phone(320, 568), landscape: phone(568, 320), desktop: DESKTOP };
  for (const [device, options] of Object.entries(devices)) {
    await visit(url, options, async (page) => {
      for (const [index, profile] of names.entries()) {
        await page.evaluate((number) => void (location.hash = `#${number}`), index + 1);
        await page.locator("header h1", { hasText: new RegExp(`^Level ${index + 1}\\d+:`) }).waitFor();
        const hint = lines<Hint>(`${profile}.hints.jsonl`)[0]!;
        const { nudge, method, reason } = hint.steps[0] ?? hint;
        for (const grade of [nudge!, `${nudge} ${method}`, reason]) {
          await page.keyboard.type("h");
          const position = hint.steps.length ? `1/${hint.steps.length + 1} ` : "";
          assert.equal(await page.textContent(".message"), position + grade);
        }
        await photograph(page, `${device}-${profile}`);
        faults.push(
          ...(await page.evaluate(faultsOfScreen)).map((fault) => `${profile}, ${device}: ${fault}`),
        );
      }
    });
  }
  assert.deepEqual(faults, []);
});

await test("a hint stays while notes are made, and ends by selecting its cell", async () => {
  await visit(playtest(["sudoku_killer"]), PHONE, async (page) => {
    const hint = lines<Hint>("sudoku_killer.hints.jsonl")[0]!;
    const [cell, choice] = targets(hint.move!) as [string, string];
    await page.tap("#level-1");
    await page.tap("#hint");
    const nudge = await page.textContent(".message");
    for (const target of ["#notes", ".cell:not(.given)", "#choice-1"]) await page.tap(target);
    assert.equal(await page.textContent(".message"), nudge);
    await page.keyboard.type("h".repeat(3 * hint.steps.length + 2));
    assert.equal(await page.locator(`${cell}.selected`).count(), 1);
    await page.tap(choice);
    assert.equal(await page.textContent("#hint"), "Hint");
  });
});

await test("keys write whole numbers, and only into a blank", async () => {
  await visit(playtest(["sudoku_16x16", "brueche", "geld", "negative_zahlen"]), DESKTOP, async (page) => {
    const blank = targets(movesOf("sudoku_16x16")[0]!)[0]!;
    await page.click("#level-1");
    await page.focus("#give-up");
    await page.keyboard.press("Tab");
    assert.equal(await page.locator(".cell.selected").count(), 1);
    await page.click(blank);
    for (const [keys, text] of [
      ["12", "12"],
      ["17", "12"],
      ["u", ""],
      ["n15n", "15"],
      ["u1\n", "1"],
    ]) {
      await page.keyboard.type(keys!);
      assert.equal(await page.textContent(blank), text, keys);
    }
    await page.click(".given");
    await page.keyboard.type("3\n");
    assert.equal(await page.textContent(blank), "1");
    for (const [index, profile] of ["brueche", "geld", "negative_zahlen"].entries()) {
      await page.goBack();
      await page.click(`#level-${index + 2}`);
      const { choices } = new Game(levelOf(profile)).view() as GridView;
      for (const move of movesOf(profile) as (Move & { value: number })[]) {
        const { text } = choices.find(({ value }) => value === move.value)!;
        await page.focus(targets(move)[0]!);
        await page.keyboard.type(`${text.replace("−", "-").replace("€", "")}\n`);
      }
      assert.ok(await page.isVisible("#right"), profile);
    }
  });
});

await test("a double tap answers nothing, and a second tab does not fight the first", async () => {
  await visit(playtest(["klasse_1"], "--language", "fr"), PHONE, async (page) => {
    await page.tap("#level-1");
    await page.tap("#give-up");
    await press(page, "#really", "touchscreen");
    await page.tap("#play-on");
    const second = await page.context().newPage();
    await second.goto(page.url());
    const tabs = [page, second];
    const stopped = await Promise.any(tabs.map((tab) => tab.waitForSelector("#here").then(() => tab)));
    const other = tabs.find((tab) => tab !== stopped)!;
    await stopped.tap("#here");
    await other.waitForSelector("#here");
    await stopped.tap("#levels");
    assert.match((await stopped.textContent("#level-1"))!, /Klasse 1.*Commencé/);
    await stopped.tap("#next-player");
    await stopped.tap("#resume-1");
    assert.match((await stopped.textContent("#level-1"))!, /Commencé/);
  });
});

await test("mistakes, notes, undo and the clock survive a reload", async () => {
  await visit(playtest(["sudoku_6x6"], "--language", "de"), DESKTOP, async (page) => {
    const [first, second] = movesOf("sudoku_6x6") as [Move & { value: number }, Move];
    const [cell, noted] = [targets(first)[0]!, targets(second)[0]!];
    await page.click("#level-1");
    await page.keyboard.press("ArrowRight");
    const start = await page.getAttribute(".selected", "id");
    await page.keyboard.press("ArrowDown");
    assert.notEqual(await page.getAttribute(".selected", "id"), start);
    await page.click(noted);
    await page.keyboard.type("n4122n");
    await page.click(cell);
    await page.keyboard.type(String((first.value % 6) + 1));
    await page.locator("time", { hasNotText: "0:00" }).waitFor();
    await page.reload();
    assert.notEqual(await page.textContent("time"), "0:00");
    assert.equal(await page.textContent(noted), "14");
    for (let grade = 0; grade < 3; grade++) await page.click("#hint");
    assert.equal(await page.locator(`${cell}.mistake`).count(), 1);
    await photograph(page, "mistake");
    await page.keyboard.press("Control+z");
    assert.equal(await page.textContent(cell), "");
    await page.click("#undo");
    assert.equal(await page.textContent(noted), "124");
    await page.click("#redo");
    await page.click("#redo");
    assert.notEqual(await page.textContent(cell), "");
    await page.click("#give-up");
    await photograph(page, "give-up");
    await page.click("#really");
    await page.reload();
    await page.click("#too_easy");
    assert.match((await savePlays(page))[1]!, /,false,"player-\w+",too_easy,1$/);
  });
});

await test("a lost deal is taken back, or shuffled", async () => {
  const game = new Game(levelOf("mahjong_hard"));
  for (let view; (view = game.view()).kind === "tiles" && view.pairs[0];) game.play({ tiles: view.pairs[0] });
  const hint = game.hint();
  assert.ok(hint.kind === "lost");
  await visit(playtest(["mahjong_hard"]), DESKTOP, async (page) => {
    await page.click("#level-1");
    for (const move of game.moves()) await typeMove(page, move);
    const left = await page.locator(".tile").count();
    await page.click("#reshuffle");
    for (let grade = 0; grade < 3; grade++) {
      assert.equal(await page.locator(".tile.move").count(), 0);
      await page.click("#hint");
    }
    assert.equal(await page.locator(".tile.move").count(), 2);
    await page.keyboard.type("uh");
    await photograph(page, "lost");
    await page.click("#hint");
    assert.equal(await page.locator(".tile").count(), left + 2 * hint.undo);
  });
});

await test("a title stays text, and a browser that stores nothing says so", async () => {
  const title = "</script><img src=x onerror=alert(1)> $& <!-- parts -->";
  await visit(playtest(["klasse_1"], "--title", title), PHONE, async (page) => {
    assert.deepEqual([await page.textContent("h1"), await page.locator("img").count()], [title, 0]);
    await page.evaluate(() => ((Storage.prototype.setItem = () => JSON.parse("") as void), 0));
    await page.tap("#level-1");
    assert.ok(await page.isVisible(".warning"));
    await photograph(page, "not-kept");
  });
});

await test("the command names what is wrong, and loses no file", () => {
  copyFileSync(pack("klasse_1"), join(scratch, "a.zst"));
  symlinkSync("a.zst", join(scratch, "link.html"));
  writeFileSync(join(scratch, "notes.html"), "mine");
  const cases: [string, number, RegExp][] = [
    ["a.zst --out link.html", 1, /link.html exists, and is no playtest/],
    ["a.zst --out link.html --force", 1, /link.html exists, and is no playtest/],
    ["a.zst --out notes.html", 1, /--force replaces it/],
    ["a.zst --out notes.html --force", 0, /Wrote notes.html/],
    ["a.zst --out none/b.html", 1, /cannot write none\/b.html/],
    ["play.html --out b.html", 1, /play.html: .*not a pack/],
    ["\x1b[2J --out b.html", 1, /^error: \ufffd\[2J/],
    ["a.zst --out b.html --levels 2-99999999999", 2, /a.zst: .*no level/],
    ["a.zst --out b.html --levels 3-1", 2, /backwards/],
    ["a.zst --out b.html --language it", 2, /de, en, fr or es/],
    ["a.zst --lvels 1", 2, /--lvels/],
    ["a.zst", 2, /Usage/],
  ];
  for (const [words, code, message] of cases) {
    const { status, stderr } = command(...words.split(" "));
    assert.match(stderr, message);
    assert.equal(status, code, words);
  }
  assert.deepEqual(readFileSync(join(scratch, "a.zst")), packBytes("klasse_1"));
});

await browser.close();
