// An exported game is stepped through in Chromium, and read with no script.
// gomoku-cli lies beside the program that GOMOKU_SERVER names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const COMMENT = `</script><b>"Solid"</b>`;
const GAME = `(;RU[Renju];B[hh](;W[ig]C[${COMMENT}]LB[aa:A];B[jj])(;W[hg];AE[hh]AB[aa]))`;

test("an exported page steps through its game, and reads without a script", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gomoku-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "game.sgf"), GAME);
  const cli = join(dirname(process.env.GOMOKU_SERVER), "gomoku-cli");
  execFileSync(cli, ["convert", "game.sgf", "game.html"], { cwd: folder });
  const link = pathToFileURL(join(folder, "game.html")).href;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
  t.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url() === link || problems.push(request.url()));
  await page.goto(link);
  const stones = () =>
    page
      .locator("#live [data-at]:has(circle)")
      .evaluateAll((all) => all.map((stone) => stone.dataset.at).join(" "));
  await page.getByRole("button", { name: "End" }).click();
  assert.equal(await stones(), "h8 i9 j6");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await page.locator("#live .overlay text").allTextContents(), ["A"]);
  await page.keyboard.press("ArrowDown");
  assert.equal(await stones(), "h8 h9");
  await page.getByText("set-up").click();
  assert.equal(await stones(), "h9 a15");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(problems, []);

  await page.emulateMedia({ media: "print" });
  const still = await browser.newPage({ javaScriptEnabled: false });
  await still.goto(link);
  for (const article of [page, still]) {
    const captions = await article.locator("figcaption:visible").allTextContents();
    assert.deepEqual(captions, ["Moves 1–3", "Moves 1–2"]);
    assert.equal(await article.locator("#moves p").innerText(), COMMENT);
    assert.equal(await article.getByRole("button").count(), 0);
  }
});
