// A real server, and visitors who use its page in Chromium. GOMOKU_SERVER names the program.
// With SCREENSHOTS set, pictures go into that folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { Line } from "./line.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1200, height: 820 } };
/** Longer than the page takes a tap to be hasty. */
const CALM = 600;
const PATIENCE = 20_000;

const data = mkdtempSync(join(tmpdir(), "gomoku-"));
/** @type {Visitor[]} */
const visitors = [];
/** @type {string[]} */
const problems = [];
let browser;
let server;
let port = 0;

export async function startServer() {
  server = spawn(process.env.GOMOKU_SERVER, ["--listen", `127.0.0.1:${port}`, "--data", data]);
  const [greeting] = await once(server.stdout, "data");
  port = Number(String(greeting).match(/127\.0\.0\.1:(\d+)/)[1]);
}

export async function stopServer(signal = "SIGTERM") {
  if (server.kill(signal)) await once(server, "exit");
}

before(async () => {
  await startServer();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
});

afterEach(async () => {
  for (const visitor of visitors.splice(0)) {
    await visitor.page.context().close();
    visitor.line.close();
  }
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  await browser?.close();
  await stopServer();
  rmSync(data, { recursive: true });
});

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected, message) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected, message);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

class Visitor {
  /** Every message that the page has sent, and the last game that reached it. */
  sent = [];
  game;

  /**
   * @param {import("playwright-core").Page} page
   * @param {Line} line
   */
  constructor(page, line, hasTouch) {
    Object.assign(this, { page, line, hasTouch });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on("request", (it) => it.url().includes(line.origin) || problems.push(it.url()));
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => this.sent.push(JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => {
        const tell = JSON.parse(payload);
        if (tell.type === "game") this.game = tell;
      });
    });
  }

  get hash() {
    return new URL(this.page.url()).hash;
  }

  /** How many different actions of this type the page has sent. */
  count(type) {
    return new Set(this.sent.filter((it) => it.type === type).map((it) => it.ref)).size;
  }

  open(path = "") {
    return this.page.goto(`${this.line.origin}/${path}`);
  }

  home() {
    return this.page.locator("h1 a").press("Enter");
  }

  text(text) {
    return this.page.getByText(text).filter({ visible: true }).first();
  }

  sees(text) {
    return this.text(text).waitFor();
  }

  field(label) {
    return this.page.getByLabel(label).filter({ visible: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** By the keyboard, which needs no pause. */
  async press(name) {
    await this.button(name).and(this.page.locator(":not([aria-disabled=true])")).press("Enter");
  }

  /** By finger or mouse, after a pause. Further taps follow at 150 ms on the same spot. */
  async tap(target, times = 1) {
    const locator = typeof target === "string" ? this.button(target) : target;
    await locator.and(this.page.locator(":not([aria-disabled=true])")).scrollIntoViewIfNeeded();
    await sleep(CALM);
    const box = await locator.boundingBox();
    await this.tapAt({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, times);
  }

  async tapPoint(point, times = 1) {
    const spot = await this.page.locator(".board svg").evaluate(
      (svg, [column, row]) => {
        svg.scrollIntoView({ block: "end" });
        const size = svg.querySelectorAll("text").length / 2;
        const { x, y } = new DOMPoint(column, size - row).matrixTransform(svg.getScreenCTM());
        return { x, y };
      },
      [point.charCodeAt(0) - 97, Number(point.slice(1))],
    );
    await this.tapAt(spot, times);
  }

  /** The events carry their own times, so a busy machine does not stretch a double tap. */
  async tapAt(spot, times) {
    this.input ??= await this.page.context().newCDPSession(this.page);
    const start = Date.now();
    for (let tap = 0; tap < times; tap++) {
      const timestamp = (start + 150 * tap) / 1000;
      await sleep(Math.max(0, start + 150 * tap - Date.now()));
      const touch = (type, touchPoints) =>
        this.input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      const click = { ...spot, button: "left", clickCount: tap + 1, timestamp };
      const mouse = (type) => this.input.send("Input.dispatchMouseEvent", { ...click, type });
      if (this.hasTouch) await Promise.all([touch("touchStart", [spot]), touch("touchEnd", [])]);
      else await Promise.all([mouse("mousePressed"), mouse("mouseReleased")]);
    }
  }

  /** Waits for the player's turn, and types a point. */
  async type(point) {
    await this.page.locator(".near.acting").waitFor();
    await eventually(async () => (await this.page.title()).at(0), "●");
    await this.page.getByRole("application").pressSequentially(`${point}\n`);
  }

  async play(point) {
    await this.type(point);
    await this.page.locator(`.stones [data-at=${point}]`).waitFor({ state: "attached" });
  }

  /** The points of the stones on the board, or of those of another class. */
  stones(kind = "stones > ") {
    const all = this.page.locator(`.board .${kind}[data-at]`);
    return all.evaluateAll((stones) => stones.map((stone) => stone.dataset.at));
  }

  async fillForm(terms) {
    for (const [name, value] of Object.entries({ colour: "black", ...terms })) {
      const control = this.page.locator(`.new-game [name=${name}]`);
      await (typeof value === "number" ? control.fill(`${value}`) : control.selectOption(value));
    }
  }

  async create(terms = {}) {
    await this.fillForm(terms);
    await this.page.locator(".new-game .primary").press("Enter");
    await this.page.locator(".invitation").waitFor();
  }

  async join(hash) {
    await this.open(hash);
    await this.page.locator(".invitation form button:visible").press("Enter");
    await this.page.locator(".standing").waitFor();
  }

  /** Checks that nothing sticks out sideways, and that the named buttons need no scrolling. */
  async look(name, ...buttons) {
    const { width, height } = this.page.viewportSize();
    assert.ok(
      (await this.page.evaluate(() => document.documentElement.scrollWidth)) <= width,
      name,
    );
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    const scrolled = await this.page.evaluate(() => scrollY);
    for (const label of buttons) {
      const box = await this.button(label).boundingBox();
      assert.ok(scrolled + box.y + box.height <= height, `${label} is off the screen`);
    }
  }
}

/** Someone with a browser and a line of their own, who has yet to open the page. */
export async function arrive(name, options = PHONE) {
  const line = new Line();
  await line.open(port);
  const localStorage = name ? [{ name: "gomoku-name", value: name }] : [];
  const storageState = { cookies: [], origins: [{ origin: line.origin, localStorage }] };
  const context = await browser.newContext({ locale: "en-GB", storageState, ...options });
  const visitor = new Visitor(await context.newPage(), line, options.hasTouch);
  visitors.push(visitor);
  return visitor;
}

/** Plays points in turn, the first player first. */
export async function playOut(players, points) {
  for (const [ply, point] of points.split(" ").entries()) await players[ply % 2].play(point);
}

/** Ann on a phone, who opens, and Bo at a desk. `prepare` gets Ann before she opens the page. */
export async function pair(terms = {}, points = "", prepare = undefined) {
  const ann = await arrive("Ann");
  const bo = await arrive("Bo", DESKTOP);
  await prepare?.(ann);
  await ann.open();
  await ann.create(terms);
  await bo.join(ann.hash);
  await ann.page.locator(".standing").waitFor();
  if (points) await playOut([ann, bo], points);
  return [ann, bo];
}
