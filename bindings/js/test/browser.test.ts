import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Level } from "packgen";
import { build, createServer, preview } from "vite";
import { browser, visit } from "./chromium.js";
import { lines, packBytes, scratch } from "./expected.js";

/** A game's project, with the package installed. */
function project(name: string, from: string) {
  const root = join(scratch, name);
  cpSync(new URL("..", import.meta.resolve("packgen")), join(root, "node_modules/packgen"), {
    recursive: true,
  });
  mkdirSync(join(root, "public"));
  for (const folder of [".", "public"])
    writeFileSync(join(root, folder, "a.jsonl.zst"), packBytes("klasse_2"));
  const script = `import { Game, generate, readPack } from "${from}";
    const game = new Game(readPack(await (await fetch("a.jsonl.zst")).arrayBuffer()).level(1));
    while (!game.isWon) game.play(game.hint().move);
    document.body.append(Object.assign(document.createElement("output"), {
      value: generate({ profile: "klasse_2", seed: "bindings" })[0].id }));`;
  writeFileSync(
    join(root, "index.html"),
    `<!doctype html><body><script type="module">${script}</script></body>`,
  );
  const server = { host: "127.0.0.1", port: 0 };
  return { root, logLevel: "error", server, preview: server } as const;
}

async function plays(server: { resolvedUrls: { local: string[] } | null; close(): Promise<void> }) {
  await visit(server.resolvedUrls!.local[0]!, {}, async (page) => {
    assert.equal(await page.textContent("output"), lines<Level>("klasse_2.jsonl")[0]!.id);
  }).finally(() => server.close());
}

await test("a browser imports the files as they are", async () => {
  await plays(
    await preview({ ...project("plain", "./node_modules/packgen/dist/index.js"), build: { outDir: "." } }),
  );
});

await test("Vite builds it without any setting", async () => {
  const config = project("built", "packgen");
  await build(config);
  await plays(await preview(config));
});

await test("Vite serves it without any setting", async () => {
  await plays(await (await createServer(project("served", "packgen"))).listen());
});

await test("a Vite worker answers its first message", async () => {
  const config = project("worker", "packgen");
  const worker = `import { generate } from "packgen";
    onmessage = ({ data }) => postMessage(generate({ profile: "klasse_2", seed: data })[0].id);`;
  const script = `const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.postMessage("bindings");
    worker.onmessage = ({ data }) => document.body.append(Object.assign(document.createElement("output"), { value: data }));`;
  writeFileSync(join(config.root, "worker.js"), worker);
  writeFileSync(
    join(config.root, "index.html"),
    `<!doctype html><body><script type="module">${script}</script></body>`,
  );
  for (const format of ["iife", "es"] as const) {
    await build({ ...config, worker: { format } });
    await plays(await preview(config));
  }
});

await browser.close();
