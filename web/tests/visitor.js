// Someone who uses the page in a browser, by keyboard, mouse or finger.
// With SCREENSHOTS set, each check of the layout saves a picture into that folder.

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** The page ignores a tap that comes too soon after a change. After this long, it takes one. */
export const REACTION_MS = 600;
const DOUBLE_TAP_GAP_MS = 150;
/** Only a test that fails waits this long. */
const TIMEOUT_MS = 20_000;
const POLL_MS = 50;
const ENABLED = ":not([aria-disabled=true])";

/** Waits until `read` gives what is expected. */
export async function eventually(read, expected, message) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      assert.deepEqual(await read(), expected, message);
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(POLL_MS);
    }
  }
}

export class Visitor {
  /** Every message that the page has sent. */
  sent = [];
  /** The last game that has reached the page. */
  game;
  /** The page's uncaught errors, and its requests to other sites. */
  problems = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {import("./proxy.js").FaultyProxy} proxy
   */
  constructor(page, proxy, { hasTouch }) {
    this.page = page;
    this.proxy = proxy;
    this.hasTouch = hasTouch;
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => this.problems.push(error.stack));
    page.on("request", (request) => {
      if (!request.url().includes(proxy.origin)) this.problems.push(request.url());
    });
    page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => this.sent.push(JSON.parse(payload)));
      socket.on("framereceived", ({ payload }) => {
        const message = JSON.parse(payload);
        if (message.type === "game") this.game = message;
      });
    });
  }

  get hash() {
    return new URL(this.page.url()).hash;
  }

  /** Counts the actions of this type that the page has sent, without their repeats. */
  countSent(type) {
    const messages = this.sent.filter((message) => message.type === type);
    return new Set(messages.map((message) => message.ref)).size;
  }

  open(path = "") {
    return this.page.goto(`${this.proxy.origin}/${path}`);
  }

  goHome() {
    return this.page.locator("h1 a").press("Enter");
  }

  text(text) {
    return this.page.getByText(text).filter({ visible: true }).first();
  }

  /** Waits until the text is visible. */
  sees(text) {
    return this.text(text).waitFor();
  }

  field(label) {
    return this.page.getByLabel(label).filter({ visible: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Presses a button by the keyboard, which needs no pause first. */
  async press(name) {
    await this.button(name).and(this.page.locator(ENABLED)).press("Enter");
  }

  /** Pauses, and then taps or clicks a locator, or the button of that name. */
  async tap(target) {
    await this.#tapAt(await this.#pixelOfTarget(target), { taps: 1 });
  }

  async doubleTap(target) {
    await this.#tapAt(await this.#pixelOfTarget(target), { taps: 2 });
  }

  async tapPoint(point) {
    await this.#tapAt(await this.#pixelOfPoint(point), { taps: 1 });
  }

  async doubleTapPoint(point) {
    await this.#tapAt(await this.#pixelOfPoint(point), { taps: 2 });
  }

  /** Waits for the player's turn, and types a point and Enter. */
  async type(point) {
    await this.page.locator(".near.acting").waitFor();
    // The tab's title begins with a dot while the player is needed.
    await eventually(async () => (await this.page.title()).at(0), "●");
    await this.page.getByRole("application").pressSequentially(`${point}\n`);
  }

  /** Types a point, and waits until the host has confirmed its stone. */
  async play(point) {
    await this.type(point);
    await this.page.locator(`.stones [data-at=${point}]`).waitFor({ state: "attached" });
  }

  /** Returns the points of the stones that have been played. */
  stones() {
    return this.#pointsOf(".board .stones > [data-at]");
  }

  /** Returns the points of the faint stones of one kind: "offer" or "sending". */
  markedStones(kind) {
    return this.#pointsOf(`.board .${kind}[data-at]`);
  }

  /** Fills in the form for a new game. A number goes into a field, and a text picks from a menu. */
  async fillForm(terms) {
    for (const [name, value] of Object.entries({ colour: "black", ...terms })) {
      const control = this.page.locator(`.new-game [name=${name}]`);
      if (typeof value === "number") await control.fill(String(value));
      else await control.selectOption(value);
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
  async checkLayout(sceneName, ...buttons) {
    const { width, height } = this.page.viewportSize();
    const contentWidth = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(contentWidth <= width, sceneName);
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${sceneName}.png`) });
    }
    const scrolled = await this.page.evaluate(() => scrollY);
    for (const name of buttons) {
      const box = await this.button(name).boundingBox();
      assert.ok(scrolled + box.y + box.height <= height, `${name} is off the screen`);
    }
  }

  #pointsOf(selector) {
    const stones = this.page.locator(selector);
    return stones.evaluateAll((all) => all.map((stone) => stone.dataset.at));
  }

  async #pixelOfTarget(target) {
    const locator = typeof target === "string" ? this.button(target) : target;
    await locator.and(this.page.locator(ENABLED)).scrollIntoViewIfNeeded();
    await sleep(REACTION_MS);
    const box = await locator.boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  #pixelOfPoint(point) {
    const place = { column: point.charCodeAt(0) - "a".charCodeAt(0), row: Number(point.slice(1)) };
    return this.page.locator(".board svg").evaluate((svg, { column, row }) => {
      svg.scrollIntoView({ block: "end" });
      // Each column and each row has one label.
      const size = svg.querySelectorAll("text").length / 2;
      const { x, y } = new DOMPoint(column, size - row).matrixTransform(svg.getScreenCTM());
      return { x, y };
    }, place);
  }

  /** The events carry their own times, so a busy machine does not stretch a double tap. */
  async #tapAt(pixel, { taps }) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    const start = Date.now();
    for (let tap = 0; tap < taps; tap++) {
      const due = start + DOUBLE_TAP_GAP_MS * tap;
      await sleep(Math.max(0, due - Date.now()));
      const timestamp = due / 1000;
      const touch = (type, touchPoints) =>
        this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      const click = { ...pixel, button: "left", clickCount: tap + 1, timestamp };
      const mouse = (type) => this.devTools.send("Input.dispatchMouseEvent", { ...click, type });
      if (this.hasTouch) await Promise.all([touch("touchStart", [pixel]), touch("touchEnd", [])]);
      else await Promise.all([mouse("mousePressed"), mouse("mouseReleased")]);
    }
  }
}
