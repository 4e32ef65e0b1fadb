// Every action is seen through, whatever the line and the host do.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, pair, startServer, stopServer } from "./club.js";

async function secondsLeft(visitor) {
  const [minutes, seconds] = (await visitor.page.locator(".near time").innerText()).split(":");
  return 60 * Number(minutes) + Number(seconds);
}

/** Stands between a page and the server, to bring about what a test cannot wait for. */
class Meddler {
  /** Given a message of the page, the code to refuse it with, if any. */
  refuse = () => undefined;
  /** Changes a game on its way to the page. */
  alter = () => {};

  attach = (visitor) =>
    visitor.page.routeWebSocket("**/ws", (page) => {
      const server = page.connectToServer();
      this.tell = (tell) => page.send(JSON.stringify(tell));
      page.onMessage((text) => {
        const ask = JSON.parse(text);
        const code = this.refuse(ask);
        if (code) this.tell({ type: "error", code, message: "", game: ask.game, ref: ask.ref });
        else server.send(text);
      });
      server.onMessage((text) => {
        const tell = JSON.parse(text);
        if (tell.type === "game") this.alter(tell);
        this.tell(tell);
      });
    });
}

test("a stone on a silent socket shows at once, and the socket is replaced in 3 s", async () => {
  const [ann, bo] = await pair({}, "h8 h9");
  await ann.sees("Your move");
  // The page's own clock is free of the delays in driving it.
  await ann.page.evaluate(() => {
    addEventListener("keydown", () => (window.played = performance.now()));
    window.WebSocket = class extends WebSocket {
      made = (window.replaced ??= performance.now());
    };
  });
  ann.line.silence();
  await ann.type("i8");
  assert.deepEqual(await ann.stones("sending"), ["i8"]);
  await ann.look("sending");
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
  assert.ok((await ann.page.evaluate(() => window.replaced - window.played)) < 3000);
});

test("what is done offline or unanswered is done once, through a reload", async () => {
  const [ann, bo] = await pair({}, "h8 h9 i8 i9");
  await bo.press("Offer a draw");
  await ann.sees("Bo offers a draw.");
  ann.line.deafen();
  await ann.field("Message").fill("one");
  await ann.press("Send");
  await bo.sees("Ann one");
  ann.line.isDown = true;
  ann.line.cut();
  await ann.sees("The connection is lost.");
  await bo.sees("away");
  await ann.field("Message").fill("two");
  await ann.press("Send");
  assert.deepEqual(await ann.page.locator(".chat .sending").allInnerTexts(), [
    "Ann one",
    "Ann two",
  ]);
  await ann.press("Accept");
  assert.equal(await ann.button("Accept").getAttribute("aria-busy"), "true");
  await ann.page.reload();
  ann.line.isDown = false;
  await bo.sees("The players agreed to it.");
  for (const { page } of [ann, bo])
    await eventually(() => page.locator(".chat p").allInnerTexts(), ["Ann one", "Ann two"]);
});

test("the clock stands through a restart, and says so", async () => {
  const [ann, bo] = await pair({ clock: "game", minutes: 5 }, "h8 h9");
  await eventually(async () => (await secondsLeft(ann)) <= 297, true);
  await stopServer();
  await ann.sees("The clocks show their last known times.");
  const stood = await secondsLeft(ann);
  await ann.look("offline");
  await ann.page.waitForTimeout(2000);
  assert.equal(await secondsLeft(ann), stood);

  ann.line.isDown = true;
  await startServer();
  await bo.sees("The clock waits until Ann is back.");
  ann.line.isDown = false;
  await ann.text("The connection is lost.").waitFor({ state: "hidden" });
  const resumed = await eventually(() => ann.game.running, true).then(() => ann.game);
  assert.ok(Math.abs(resumed.players[0].time_left / 1000 - stood) < 2);

  await stopServer("SIGKILL");
  await ann.type("i8");
  await startServer();
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
});

test("a refusal loses nothing, and a pause only delays", async () => {
  const meddler = new Meddler();
  const [ann, bo] = await pair({}, "h8 h9", meddler.attach);
  meddler.refuse = (ask) => ({ chat: "too-fast", move: "stale" })[ask.type];
  await ann.field("Message").fill("good luck");
  await ann.press("Send");
  await ann.sees("That was too fast.");
  assert.equal(await ann.field("Message").inputValue(), "good luck");
  await ann.type("a1");
  await ann.sees("The position changed first");
  assert.deepEqual(await ann.stones("sending"), []);

  meddler.refuse = (ask) => {
    if (ask.type === "move") meddler.tell({ type: "pause", paused: true });
    return ask.type === "ping" ? undefined : "storage";
  };
  await ann.type("i8");
  await ann.sees("The host cannot save games just now.");
  assert.deepEqual(await ann.stones("sending"), ["i8"]);
  meddler.refuse = () => undefined;
  meddler.tell({ type: "pause", paused: false });
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
});

test("Claim comes when the wait is over, and a claimed game is not called resigned", async () => {
  const meddler = new Meddler();
  const [ann, bo] = await pair({}, "h8 h9", meddler.attach);
  meddler.alter = (game) => {
    if (game.ending) game.ending = "abandoned";
    else Object.assign(game.players[1], { presence: "away", claim_in: 3000 });
  };
  await ann.play("i8");
  await ann.sees("You can claim the game in 0:0");
  await ann.button("Claim the win").waitFor();
  await ann.look("claim", "Claim the win");
  await ann.press("Claim the win");
  await ann.sees("That is not possible now.");
  await bo.press("Resign");
  await bo.press("Yes, resign");
  await ann.sees("White was away for two minutes");
  assert.equal(await ann.text(/resigned/i).count(), 0);
});

test("low time is shown by the host's rule, and sounded once", async () => {
  const meddler = new Meddler();
  const [ann, bo] = await pair({ clock: "game", minutes: 5 }, "h8", meddler.attach);
  await ann.page.evaluate(() => {
    window.pitches = [];
    window.OscillatorNode = class extends OscillatorNode {
      noted = window.pitches.push(this.frequency.value);
    };
  });
  meddler.alter = (game) => (game.low_time = 299_500);
  await bo.play("h9");
  await ann.page.locator(".near time.alarm").waitFor();
  await ann.play("i8");
  await bo.play("i9");
  await ann.play("j8");
  const pitches = await ann.page.evaluate(() => window.pitches);
  assert.equal(pitches.filter((it) => it === 988).length, 3, "one warning has three notes");
});
