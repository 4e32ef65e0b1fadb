// A button does what its label said when the tap began, and does it once.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newVisitor, startGame } from "./harness.js";
import { REACTION_MS, eventually } from "./visitor.js";

/** Returns the places of the buttons that stay on the screen throughout a game. */
function buttonPlaces(visitor) {
  const buttons = visitor.page.locator(".standing button:visible");
  return buttons.evaluateAll((all) =>
    all.map(({ offsetLeft, offsetTop, offsetWidth }) => ({ offsetLeft, offsetTop, offsetWidth })),
  );
}

test("a double tap on Create makes one game, and Cancel ends it", async () => {
  const ann = await newVisitor("Ann");
  await ann.open();
  await ann.doubleTap("Create a game");
  await ann.sees("Waiting for a friend");
  assert.equal(ann.countSent("create"), 1);
  assert.equal(ann.countSent("leave"), 0);
  const link = ann.hash;
  await ann.doubleTap("Cancel the game");
  await ann.sees("Play a friend");
  await ann.open(link);
  await ann.sees("There is no such game here.");
  assert.equal(ann.countSent("create"), 1);
});

test("a double tap on an offer, Decline or Resign is one tap", async () => {
  const [ann, bo] = await startGame({ rule: "renju" }, "h8 h9 i8 i9");
  await ann.sees("Your move");
  const before = await buttonPlaces(ann);
  await ann.doubleTap("Offer a draw");
  await ann.sees("You offer a draw.");
  assert.deepEqual(await buttonPlaces(ann), before);
  await ann.play("a1");
  await bo.sees("Ann offers a draw.");
  await bo.type("h8");
  await bo.sees("h8 is taken.");
  await ann.press("Withdraw");
  await bo.sees("The offer of a draw was withdrawn.");

  await bo.press("Take back");
  await ann.doubleTap("Decline");
  await bo.sees("The takeback was declined.");
  await bo.press("Offer a draw");
  await ann.sees("Bo offers a draw.");
  await ann.page.getByRole("application").pressSequentially("h8\n");
  await ann.sees("It is not your turn.");
  assert.ok(await ann.text("Bo offers a draw.").isVisible(), "a remark hides no offer");
  assert.deepEqual(await buttonPlaces(ann), before);
  await bo.play("a3");
  await ann.sees("Your move");
  assert.equal(await ann.button("Play h8").count(), 0, "a taken point is not left aimed at");
  await ann.press("Decline");

  await ann.doubleTap("Resign");
  await ann.sees("Resign this game?");
  await ann.checkLayout("resign");
  await ann.doubleTap("Play on");
  const expectedCounts = { offer: 1, withdraw: 1, decline: 2, move: 3, resign: 0 };
  for (const [type, count] of Object.entries(expectedCounts)) {
    assert.equal(ann.countSent(type), count, type);
  }

  // Below, a double tap closes a dialog, and its second click lands on the board. It must place no
  // stone.
  await ann.play("a5");
  await bo.tap("Resign");
  await bo.doubleTap("Play on");
  await bo.tap("Resign");
  await bo.doubleTap("Yes, resign");
  await ann.sees("White resigned.");
  assert.equal(bo.countSent("move"), 3);
  assert.equal(bo.countSent("offer"), 2);
});

test("a button whose meaning changes under a finger does nothing", async () => {
  const [ann, bo] = await startGame({}, "h8 h9 i8 i9");
  await ann.press("Take back");
  await bo.button("Accept").hover();
  await bo.page.waitForTimeout(REACTION_MS);
  await bo.page.mouse.down();
  await ann.press("Withdraw");
  await ann.press("Offer a draw");
  await bo.sees("Ann offers a draw.");
  await bo.page.waitForTimeout(REACTION_MS);
  await bo.page.mouse.up();
  await bo.press("Decline");
  await ann.sees("The draw was declined.");
  assert.equal(bo.countSent("offer"), 0);
});

test("a game is aborted only until it has begun, and with no result", async () => {
  const [ann, bo] = await startGame({}, "h8");
  await ann.press("Abort");
  await ann.sees("Abort this game?");
  await bo.play("h9");
  await eventually(() => ann.page.getByRole("dialog").count(), 0);
  await ann.button("Resign").waitFor();

  await ann.goHome();
  await ann.create();
  await bo.join(ann.hash);
  await bo.press("Abort");
  await bo.press("Yes, abort");
  await ann.sees("The game had not begun, and has no result.");
});
