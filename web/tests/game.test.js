// Whole games and openings, as two friends and a spectator see them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, newVisitor, startGame, playOut } from "./harness.js";
import { REACTION_MS, eventually } from "./visitor.js";

test("a game of Renju is played, watched, stepped through and played again", async () => {
  const ann = await newVisitor("");
  await ann.open();
  await ann.field("Your name").fill("<b>Ann</b>");
  await ann.create({ rule: "renju", clock: "game" });
  await ann.checkLayout("invitation", "Copy", "Cancel the game");
  const first = ann.hash;

  const bo = await newVisitor("", { ...DESKTOP, colorScheme: "dark" });
  // A link is often copied with the punctuation after it.
  await bo.open(`${first}).`);
  await bo.sees("<b>Ann</b> invites you");
  await bo.sees("You would play White.");
  assert.equal(bo.game.seat, null, "a link takes no seat");
  await bo.tap("Take the seat");
  await ann.sees("A clock starts after its player's first move.");

  await bo.field("Your name").pressSequentially("B");
  await ann.page.waitForTimeout(REACTION_MS);
  for (const point of ["c3", "f8"]) await ann.tapPoint(point);
  await ann.checkLayout("aiming", "Play f8", "Abort");
  assert.deepEqual(await ann.stones(), [], "one tap only aims");
  await ann.tapPoint("f8");
  await bo.sees("Your move");
  await bo.page.keyboard.type("o");
  await ann.sees("Bo is thinking");

  await playOut([bo, ann], "a1 g8 a3 h9 a5 h10 o1");
  await ann.type("h8");
  await ann.sees("h8 is forbidden: a double three.");
  await ann.page.keyboard.press("Escape");
  await ann.play("m13");
  await bo.press("Take back");
  await ann.sees("Bo asks to take back o1, m13.");
  await bo.sees("You ask to take back o1, m13.");
  assert.equal(await ann.page.locator(".undone").count(), 2);
  await ann.checkLayout("takeback", "Accept", "Decline", "Resign");
  await ann.tap("Accept");

  await bo.field("Message").fill("<img src=x> 你好");
  await bo.press("Send");
  await ann.button("Bo: <img src=x> 你好").waitFor();
  await ann.checkLayout("chat-sign", "Bo: <img src=x> 你好");
  await ann.press("Mute");
  await ann.page.reload();
  await ann.button("Show").waitFor();
  assert.equal(await ann.text("你好").count(), 0);

  const watcher = await newVisitor("", { ...PHONE, locale: "zh-CN", colorScheme: "dark" });
  await watcher.open(`${first}。`);
  await watcher.sees("你正在观战");
  assert.equal(await watcher.page.locator(".prompt button:visible:not(.bubble)").count(), 0);
  await bo.checkLayout("wide");
  await playOut([bo, ann], "a7 e8 a9 d8 a11 c8");
  await ann.sees("You won");
  await watcher.sees("连成五子");

  await ann.press("Back");
  await ann.sees("Move 12 of 13.");
  await ann.tap("3 g8");
  assert.deepEqual(await ann.stones(), ["f8", "a1", "g8"]);
  const downloading = ann.page.waitForEvent("download");
  await ann.press("Download SGF");
  const download = await downloading;
  assert.match(download.suggestedFilename(), /Ann.*Bo.*\.sgf$/);
  assert.match(readFileSync(await download.path(), "utf8"), /PB\[<b>Ann<\/b>\].*B\[ch\]/s);

  await bo.press("Rematch");
  await ann.press("Decline");
  await bo.sees("The rematch was declined.");
  await bo.press("Rematch");
  await ann.press("Accept");
  await bo.sees("Your move");
  assert.deepEqual(await bo.page.locator(".score").allTextContents(), ["1", "0"]);
  await eventually(() => ann.hash, bo.hash);
  await ann.page.goBack();
  assert.equal(ann.hash, "", "Back does not lead to the finished game");
});

test("both players can follow Swap2", async () => {
  const [ann, bo] = await startGame({ opening: "swap2" });
  await bo.sees("Ann is placing a black stone");
  for (const point of ["h8", "h9", "h10"]) await ann.play(point);
  await ann.sees("Bo is choosing a colour");
  await bo.press("Add two stones");
  await ann.sees("Bo chose to add two stones.");
  for (const point of ["i9", "j9"]) await bo.play(point);
  await ann.doubleTap("Take White");
  await bo.sees("Ann swapped to White.");
  assert.deepEqual(bo.game.steps.slice(-2), ["j9", "take-white"]);
  assert.equal(ann.countSent("offer") + ann.countSent("resign"), 0);
});

test("a number is declared, and the fifth moves arrive as one set through a cut", async () => {
  const [ann, bo] = await startGame({ rule: "renju", opening: "yamaguchi" });
  for (const point of ["h8", "h9", "h10"]) await ann.play(point);
  await ann.checkLayout("declare", "Declare 2", "Abort");
  assert.equal(await ann.page.locator(".choice:visible").count(), ann.game.choices.length);
  await ann.press("Declare 2");
  await bo.sees("Choose your colour");
  await bo.sees("Ann declared 2.");
  await bo.sees(/D1\sKansei/);
  await bo.press("Take White");
  await bo.play("h7");
  await ann.sees("Bo stayed White.");

  for (const point of ["g8", "i8"]) await ann.type(point);
  await ann.sees("i8 mirrors g8");
  // Typing g8 again unmarks it, so that its mirror image i8 can be marked.
  for (const point of ["g9", "g8", "i8"]) await ann.type(point);
  await ann.checkLayout("offers", "Confirm the offers");
  assert.deepEqual(await bo.markedStones("offer"), []);
  ann.proxy.dropAll();
  await ann.press("Confirm the offers");
  assert.deepEqual(await ann.markedStones("sending"), ["g9", "i8"]);
  await ann.page.reload();
  await eventually(() => bo.markedStones("offer"), ["g9", "i8"]);

  await bo.play("g9");
  await bo.play("a1");
  await ann.press("Pass");
  await bo.sees("Ann passed.");
});
