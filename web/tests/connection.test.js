// Every action reaches the host once, however the connection or the host fails.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGame, startServer, stopServer } from "./harness.js";
import { eventually } from "./visitor.js";

async function secondsLeft(visitor) {
  const [minutes, seconds] = (await visitor.page.locator(".near time").innerText()).split(":");
  return 60 * Number(minutes) + Number(seconds);
}

/** Stands between a page and the server, to bring about what a test cannot wait for. */
class Interceptor {
  /** Returns the code with which to refuse one of the page's messages, or nothing to let it by. */
  refuse = () => undefined;
  /** Changes a game on its way to the page. */
  alter = () => {};

  attach = (visitor) =>
    visitor.page.routeWebSocket("**/ws", (page) => {
      const server = page.connectToServer();
      this.sendToPage = (message) => page.send(JSON.stringify(message));
      page.onMessage((text) => {
        const message = JSON.parse(text);
        const code = this.refuse(message);
        if (code)
          this.sendToPage({
            type: "error",
            code,
            message: "",
            game: message.game,
            ref: message.ref,
          });
        else server.send(text);
      });
      server.onMessage((text) => {
        const message = JSON.parse(text);
        if (message.type === "game") this.alter(message);
        this.sendToPage(message);
      });
    });
}

test("a stone on a silent socket shows at once, and the socket is replaced in 3 s", async () => {
  const [ann, bo] = await startGame({}, "h8 h9");
  await ann.sees("Your move");
  // The times are taken inside the page, so that the test's own delays do not count.
  await ann.page.evaluate(() => {
    addEventListener("keydown", () => (window.played = performance.now()));
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        window.replaced ??= performance.now();
      }
    };
  });
  ann.proxy.dropAll();
  await ann.type("i8");
  assert.deepEqual(await ann.markedStones("sending"), ["i8"]);
  await ann.checkLayout("sending");
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
  assert.ok((await ann.page.evaluate(() => window.replaced - window.played)) < 3000);
});

test("what is done offline or unanswered is done once, through a reload", async () => {
  const [ann, bo] = await startGame({}, "h8 h9 i8 i9");
  await bo.press("Offer a draw");
  await ann.sees("Bo offers a draw.");
  ann.proxy.dropAnswers();
  await ann.field("Message").fill("one");
  await ann.press("Send");
  await bo.sees("Ann one");
  ann.proxy.isDown = true;
  ann.proxy.cut();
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
  ann.proxy.isDown = false;
  await bo.sees("The players agreed to it.");
  for (const { page } of [ann, bo])
    await eventually(() => page.locator(".chat p").allInnerTexts(), ["Ann one", "Ann two"]);
});

test("the clock stands through a restart, and says so", async () => {
  const [ann, bo] = await startGame({ clock: "game", minutes: 5 }, "h8 h9");
  await eventually(async () => (await secondsLeft(ann)) <= 297, true);
  await stopServer();
  await ann.sees("The clocks show their last known times.");
  const secondsAtStop = await secondsLeft(ann);
  await ann.checkLayout("offline");
  await ann.page.waitForTimeout(2000);
  assert.equal(await secondsLeft(ann), secondsAtStop);

  ann.proxy.isDown = true;
  await startServer();
  await bo.sees("The clock waits until Ann is back.");
  ann.proxy.isDown = false;
  await ann.text("The connection is lost.").waitFor({ state: "hidden" });
  await eventually(() => ann.game.running, true);
  assert.ok(Math.abs(ann.game.players[0].time_left / 1000 - secondsAtStop) < 2);

  await stopServer("SIGKILL");
  await ann.type("i8");
  await startServer();
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
});

test("a refusal loses nothing, and a pause only delays", async () => {
  const interceptor = new Interceptor();
  const [ann, bo] = await startGame({}, "h8 h9", interceptor.attach);
  interceptor.refuse = (message) => ({ chat: "too-fast", move: "stale" })[message.type];
  await ann.field("Message").fill("good luck");
  await ann.press("Send");
  await ann.sees("That was too fast.");
  assert.equal(await ann.field("Message").inputValue(), "good luck");
  await ann.type("a1");
  await ann.sees("The position changed first");
  assert.deepEqual(await ann.markedStones("sending"), []);

  interceptor.refuse = (message) => {
    if (message.type === "move") interceptor.sendToPage({ type: "pause", paused: true });
    return message.type === "ping" ? undefined : "storage";
  };
  await ann.type("i8");
  await ann.sees("The host cannot save games just now.");
  assert.deepEqual(await ann.markedStones("sending"), ["i8"]);
  interceptor.refuse = () => undefined;
  interceptor.sendToPage({ type: "pause", paused: false });
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
});

test("Claim comes when the wait is over, and a claimed game is not called resigned", async () => {
  const interceptor = new Interceptor();
  const [ann, bo] = await startGame({}, "h8 h9", interceptor.attach);
  interceptor.alter = (game) => {
    if (game.ending) game.ending = "abandoned";
    else Object.assign(game.players[1], { presence: "away", claim_in: 3000 });
  };
  await ann.play("i8");
  await ann.sees("You can claim the game in 0:0");
  await ann.button("Claim the win").waitFor();
  await ann.checkLayout("claim", "Claim the win");
  await ann.press("Claim the win");
  await ann.sees("That is not possible now.");
  await bo.press("Resign");
  await bo.press("Yes, resign");
  await ann.sees("White was away for two minutes");
  assert.equal(await ann.text(/resigned/i).count(), 0);
});

test("low time is shown by the host's rule, and sounded once", async () => {
  const interceptor = new Interceptor();
  const [ann, bo] = await startGame({ clock: "game", minutes: 5 }, "h8", interceptor.attach);
  await ann.page.evaluate(() => {
    window.pitches = [];
    window.OscillatorNode = class extends OscillatorNode {
      constructor(context, options) {
        super(context, options);
        window.pitches.push(options.frequency);
      }
    };
  });
  interceptor.alter = (game) => (game.low_time = 299_500);
  await bo.play("h9");
  await ann.page.locator(".near time.alarm").waitFor();
  await ann.play("i8");
  await bo.play("i9");
  await ann.play("j8");
  const pitches = await ann.page.evaluate(() => window.pitches);
  assert.equal(pitches.filter((pitch) => pitch === 988).length, 3, "one warning has three notes");
});
