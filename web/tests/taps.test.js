// A button does what it said, once.

import assert from "node:assert/strict";
import { test } from "node:test";

import { arrive, eventually, pair } from "./club.js";

const places = (visitor) =>
  visitor.page
    .locator(".standing button:visible")
    .evaluateAll((all) => all.map((it) => [it.offsetLeft, it.offsetTop, it.offsetWidth]));

test("a double tap on Create makes one game, and Cancel ends it", async () => {
  const ann = await arrive("Ann");
  await ann.open();
  await ann.tap("Create a game", 2);
  await ann.sees("Waiting for a friend");
  assert.deepEqual([ann.count("create"), ann.count("leave")], [1, 0]);
  const link = ann.hash;
  await ann.tap("Cancel the game", 2);
  await ann.sees("Play a friend");
  await ann.open(link);
  await ann.sees("There is no such game here.");
  assert.equal(ann.count("create"), 1);
});

test("a double tap on an offer, Decline or Resign is one tap", async () => {
  const [ann, bo] = await pair({ rule: "renju" }, "h8 h9 i8 i9");
  await ann.sees("Your move");
  const before = await places(ann);
  await ann.tap("Offer a draw", 2);
  await ann.sees("You offer a draw.");
  assert.deepEqual(await places(ann), before);
  await ann.play("a1");
  await bo.sees("Ann offers a draw.");
  await bo.type("h8");
  await bo.sees("h8 is taken.");
  await ann.press("Withdraw");
  await bo.sees("The offer of a draw was withdrawn.");

  await bo.press("Take back");
  await ann.tap("Decline", 2);
  await bo.sees("The takeback was declined.");
  await bo.press("Offer a draw");
  await ann.sees("Bo offers a draw.");
  await ann.page.getByRole("application").pressSequentially("h8\n");
  await ann.sees("It is not your turn.");
  assert.ok(await ann.text("Bo offers a draw.").isVisible(), "a remark hides no offer");
  assert.deepEqual(await places(ann), before);
  await bo.play("a3");
  await ann.sees("Your move");
  assert.equal(await ann.button("Play h8").count(), 0, "a taken point is not left aimed at");
  await ann.press("Decline");

  await ann.tap("Resign", 2);
  await ann.sees("Resign this game?");
  await ann.look("resign");
  await ann.tap("Play on", 2);
  const counts = ["offer", "withdraw", "decline", "move", "resign"].map((it) => ann.count(it));
  assert.deepEqual(counts, [1, 1, 2, 3, 0]);

  // The second click lands on the board, which the dialog was over.
  await ann.play("a5");
  await bo.tap("Resign");
  await bo.tap("Play on", 2);
  await bo.tap("Resign");
  await bo.tap("Yes, resign", 2);
  await ann.sees("White resigned.");
  assert.deepEqual([bo.count("move"), bo.count("offer")], [3, 2]);
});

test("a button whose meaning changes under a finger does nothing", async () => {
  const [ann, bo] = await pair({}, "h8 h9 i8 i9");
  await ann.press("Take back");
  await bo.button("Accept").hover();
  await bo.page.waitForTimeout(600);
  await bo.page.mouse.down();
  await ann.press("Withdraw");
  await ann.press("Offer a draw");
  await bo.sees("Ann offers a draw.");
  await bo.page.waitForTimeout(600);
  await bo.page.mouse.up();
  await bo.press("Decline");
  await ann.sees("The draw was declined.");
  assert.equal(bo.count("offer"), 0);
});

test("a game is aborted only until it has begun, and with no result", async () => {
  const [ann, bo] = await pair({}, "h8");
  await ann.press("Abort");
  await ann.sees("Abort this game?");
  await bo.play("h9");
  await eventually(() => ann.page.getByRole("dialog").count(), 0);
  await ann.button("Resign").waitFor();

  await ann.home();
  await ann.create();
  await bo.join(ann.hash);
  await bo.press("Abort");
  await bo.press("Yes, abort");
  await ann.sees("The game had not begun, and has no result.");
});
