import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});

/** Visits a page in a browser that has stored nothing. An error in the page fails the visit. */
export async function visit(url: string, options: BrowserContextOptions, use: (page: Page) => Promise<void>) {
  const context = await browser.newContext(options);
  const errors: string[] = [];
  context.on("weberror", (thrown) => errors.push(String(thrown.error())));
  try {
    const page = await context.newPage();
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(errors, []);
  }
}

/** With SCREENSHOTS set to a folder, the tests leave a picture of every screen there. */
export async function photograph(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
