// A real server, and visitors who use its page in Chromium. GOMOKU_SERVER names the program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";

import { chromium } from "playwright-core";

import { FaultyProxy } from "./proxy.js";
import { Visitor } from "./visitor.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1200, height: 820 } };

const dataFolder = mkdtempSync(join(tmpdir(), "gomoku-"));
/** @type {Visitor[]} */
const visitors = [];
let browser;
let server;
/** The first server picks a free port, and each later one takes the same. */
let port = 0;

export async function startServer() {
  const options = ["--listen", `127.0.0.1:${port}`, "--data", dataFolder];
  server = spawn(process.env.GOMOKU_SERVER, options);
  const [firstLine] = await once(server.stdout, "data");
  port = Number(String(firstLine).match(/127\.0\.0\.1:(\d+)/)[1]);
}

export async function stopServer(signal = "SIGTERM") {
  const wasRunning = server.kill(signal);
  if (wasRunning) await once(server, "exit");
}

before(async () => {
  await startServer();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
  });
});

afterEach(async () => {
  const problems = [];
  for (const visitor of visitors.splice(0)) {
    await visitor.page.context().close();
    visitor.proxy.close();
    problems.push(...visitor.problems);
  }
  assert.deepEqual(problems, []);
});

after(async () => {
  await browser?.close();
  await stopServer();
  rmSync(dataFolder, { recursive: true });
});

/** Returns someone with a browser and a proxy of their own, who has yet to open the page. */
export async function newVisitor(name, device = PHONE) {
  const proxy = new FaultyProxy();
  await proxy.listen(port);
  const localStorage = name ? [{ name: "gomoku-name", value: name }] : [];
  const storageState = { cookies: [], origins: [{ origin: proxy.origin, localStorage }] };
  const context = await browser.newContext({ locale: "en-GB", storageState, ...device });
  const visitor = new Visitor(await context.newPage(), proxy, device);
  visitors.push(visitor);
  return visitor;
}

/** Has two players play these points in turn, the first player first. */
export async function playOut(players, points) {
  for (const [ply, point] of points.split(" ").entries()) await players[ply % 2].play(point);
}

/**
 * Seats Ann, who is on a phone and opens the game, and Bo, who is at a desktop. They then play
 * `points` in turn. `prepare` is given Ann before she opens the page.
 */
export async function startGame(terms = {}, points = "", prepare = undefined) {
  const ann = await newVisitor("Ann");
  const bo = await newVisitor("Bo", DESKTOP);
  await prepare?.(ann);
  await ann.open();
  await ann.create(terms);
  await bo.join(ann.hash);
  await ann.page.locator(".standing").waitFor();
  if (points) await playOut([ann, bo], points);
  return [ann, bo];
}
