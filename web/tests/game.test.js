// Two friends and a spectator play through the page in Chromium, against a real server.
// GOMOKU_SERVER names the program. With SCREENSHOTS set, pictures go into that folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
const data = mkdtempSync(join(tmpdir(), "gomoku-"));
/** @type {string[]} */
const problems = [];
/** @type {Browser} */
let browser;
/** @type {import("node:child_process").ChildProcess} */
let server;
let address = "127.0.0.1:0";

async function startServer() {
  server = spawn(process.env.GOMOKU_SERVER, ["--listen", address, "--data", data]);
  address = String(await once(server.stdout, "data")).match(/http:\/\/(\S+)/)[1];
}

/**
 * @param {string} link
 * @param {BrowserContextOptions} options
 */
async function visit(link, options) {
  const page = await (await browser.newContext({ locale: "en-GB", ...options })).newPage();
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().includes(address) || problems.push(request.url()));
  await page.goto(link);
  return page;
}

/** @type {(page: Page, text: string) => Promise<void>} */
const sees = (page, text) => page.getByText(text).first().waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page) => Promise<number>} */
const stones = (page) => page.locator("svg > g:nth-of-type(2) .stone").count();

/** @type {(page: Page, name: string) => Promise<void>} */
async function look(page, name) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** @type {(page: Page, point: string) => Promise<void>} */
async function tap(page, point) {
  const board = page.locator(".board svg");
  const cell = (await board.boundingBox()).width / 16;
  await board.tap({
    position: { x: (point.charCodeAt(0) - 96) * cell, y: (16 - Number(point.slice(1))) * cell },
  });
}

/** @type {(page: Page, point: string) => Promise<void>} */
async function type(page, point) {
  await page.waitForFunction(() => document.title.startsWith("●"));
  const steps = await page.locator(".steps li").count();
  await page.getByRole("application").pressSequentially(`${point}\n`);
  await page.locator(".steps li").nth(steps).waitFor();
}

before(async () => {
  await startServer();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args,
  });
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(data, { recursive: true });
  assert.deepEqual(problems, []);
});

test("a game of Renju outlasts a reload and a crash, and leads to a rematch", async () => {
  const ann = await visit(`http://${address}/`, PHONE);
  await ann.getByLabel("Your name").fill("<b>Ann</b>");
  await ann.getByLabel("Rule").selectOption("renju");
  await ann.getByLabel("Your colour").selectOption("black");
  await ann.getByLabel("Clock").selectOption("game");
  await look(ann, "lobby");
  await press(ann, "Create a game");
  await sees(ann, "Waiting for a friend");
  await look(ann, "invitation");
  const link = await ann.getByLabel("Link to the game").inputValue();
  const bo = await visit(link, { viewport: { width: 1200, height: 820 }, colorScheme: "dark" });
  await sees(bo, "<b>Ann</b> is thinking");

  await sees(ann, "Your move");
  for (const point of ["c3", "f8"]) await tap(ann, point);
  assert.equal(await stones(ann), 0, "one tap only aims");
  await look(ann, "aiming");
  await tap(ann, "f8");
  for (const [page, point] of [
    [bo, "a1"],
    [ann, "g8"],
    [bo, "a3"],
    [ann, "h9"],
    [bo, "a5"],
    [ann, "h10"],
    [bo, "o1"],
  ]) {
    await type(page, point);
  }
  await sees(ann, "Your move");
  await tap(ann, "h8");
  await sees(ann, "h8 is forbidden: a double three.");
  await look(ann, "foul");

  await press(bo, "Take back");
  await press(ann, "Accept");
  await sees(bo, "Your move");
  await bo.getByLabel("Message").fill("<img src=x> 你好");
  await press(bo, "Send");
  await ann.reload();
  await sees(ann, "<img src=x> 你好");
  await press(ann, "Mute");
  assert.ok(await ann.getByText("你好").isHidden());

  server.kill("SIGKILL");
  await sees(bo, "The connection is lost");
  await bo.getByRole("application").pressSequentially("a7\n");
  await startServer();
  await type(ann, "e8");
  const watcher = await visit(link, { ...PHONE, locale: "zh-CN", colorScheme: "dark" });
  await sees(watcher, "正在思考");
  assert.equal(await watcher.locator(".buttons button").count(), 0);
  await look(bo, "wide");
  for (const [page, point] of [
    [bo, "a9"],
    [ann, "d8"],
    [bo, "a11"],
    [ann, "c8"],
  ])
    await type(page, point);
  await sees(ann, "You won");
  await sees(watcher, "五子连珠");
  await look(watcher, "watching");

  await press(ann, "Back");
  assert.equal(await stones(ann), 12);
  const [download] = await Promise.all([ann.waitForEvent("download"), press(ann, "Download SGF")]);
  assert.match(readFileSync(await download.path(), "utf8"), /PB\[<b>Ann<\/b>\].*B\[ch\]/s);
  await press(bo, "Rematch");
  await press(ann, "Accept");
  await sees(bo, "Your move");
  assert.deepEqual(await bo.locator(".score").allTextContents(), ["0", "1"]);
});

test("an open challenge is joined from the list, and Swap2 is played", async () => {
  const ann = await visit(`http://${address}/`, {});
  await ann.getByLabel("Opening").selectOption("swap2");
  await ann.getByLabel("Your colour").selectOption("black");
  await ann.getByLabel("Who can join").selectOption("public");
  await press(ann, "Create a game");
  await sees(ann, "Waiting for a friend");
  const bo = await visit(`http://${address}/`, PHONE);
  await bo.getByRole("link", { name: "Swap2" }).click();
  for (const point of ["h8", "h9", "h10"]) await type(ann, point);
  await sees(bo, "Choose your colour");
  await look(bo, "swap2");
  await press(bo, "Take Black");
  await type(ann, "i9");
  await press(bo, "Resign");
  await press(bo, "Yes, resign");
  await sees(ann, "Black resigned.");
});

test("a fifth move can be withdrawn until the set is confirmed", async () => {
  const ann = await visit(`http://${address}/`, PHONE);
  await ann.getByLabel("Rule").selectOption("renju");
  await ann.getByLabel("Opening").selectOption("rif");
  await ann.getByLabel("Your colour").selectOption("black");
  await press(ann, "Create a game");
  await sees(ann, "Waiting for a friend");
  const bo = await visit(await ann.getByLabel("Link to the game").inputValue(), {});
  for (const point of ["h8", "h9", "h10"]) await type(ann, point);
  await press(bo, "Take White");
  await type(bo, "h7");
  await sees(ann, "Offer a fifth move");
  const board = ann.getByRole("application");
  await board.pressSequentially("g8\ni8\n");
  await sees(ann, "i8 mirrors g8");
  await board.pressSequentially("g9\ng8\ni8\n");
  await look(ann, "offers");
  assert.equal(await bo.locator(".board .offer").count(), 0);
  await press(ann, "Confirm the offers");
  await sees(bo, "Offer i8");
  const steps = await bo.locator(".steps li").allTextContents();
  assert.deepEqual(steps.slice(-2), ["Offer g9", "Offer i8"]);
});
