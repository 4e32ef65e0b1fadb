// The front page, seats, and calls, which lead a player to a game that needs them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, newVisitor, startGame } from "./harness.js";
import { REACTION_MS, eventually } from "./visitor.js";

/** Returns each row of one of the lobby's lists, as "names: status". */
function rows(visitor, kind) {
  const links = visitor.page.locator(`.list.${kind} a`);
  return links.evaluateAll((all) =>
    all.map(({ children: [names, status] }) => `${names.innerText}: ${status.innerText}`),
  );
}

test("a challenge outlasts a reload, and its maker is called from anywhere", async () => {
  const ann = await newVisitor("Ann");
  await ann.open();
  await ann.create({ who: "public", rule: "caro" });
  const table = ann.hash;
  await ann.page.goBack();
  await ann.page.reload();
  await eventually(() => rows(ann, "yours"), ["Free seat: Invitation"]);
  await ann.create({ who: "private", size: "22" });
  const board = await ann.page.locator(".board").boundingBox();

  const bo = await newVisitor("Bo", DESKTOP);
  await bo.open();
  await bo.tap(bo.page.getByRole("link", { name: "Caro" }));
  await bo.sees("Ann is thinking");
  await bo.sees("elsewhere");
  await ann.sees("Bo is ready to play");
  assert.match(await ann.page.title(), /^● Bo/);
  assert.deepEqual(await ann.page.locator(".board").boundingBox(), board);
  const banner = await ann.page.locator(".call").boundingBox();
  assert.ok(banner.y + banner.height <= board.y);
  await ann.checkLayout("call");
  await ann.tap(ann.text("Bo is ready to play"));
  await ann.play("h8");
  assert.equal(ann.hash, table);
  assert.ok(await ann.page.locator(".call").isHidden());

  await ann.goHome();
  await eventually(async () => (await rows(ann, "yours")).includes("Bo: Their move"), true);
  await bo.play("h9");
  await ann.sees("Bo is waiting for your move");
  await eventually(() => rows(ann, "yours"), ["Bo: Your move", "Free seat: Invitation"]);
  await bo.press("Resign");
  await bo.press("Yes, resign");
  await ann.page.locator(".call").waitFor({ state: "hidden" });
  await eventually(() => rows(ann, "finished"), ["Bo: You won"]);
  assert.match(await ann.page.locator(".finished time").innerText(), /\d/);
  await ann.checkLayout("lobby");
  await bo.goHome();
  await eventually(() => rows(bo, "finished"), ["Ann: You lost"]);
});

test("a row is not swapped under a finger", async () => {
  const ann = await newVisitor("Ann");
  const bo = await newVisitor("Bo", DESKTOP);
  await ann.open();
  await ann.create({ who: "public", rule: "standard" });
  await bo.open();
  await bo.page.getByRole("link", { name: "Standard" }).hover();
  await bo.page.waitForTimeout(REACTION_MS);
  await bo.page.mouse.down();
  await ann.press("Cancel the game");
  await ann.create({ who: "public", rule: "renju" });
  await bo.page.getByRole("link", { name: "Renju" }).waitFor();
  await bo.page.waitForTimeout(REACTION_MS);
  await bo.page.mouse.up();
  await ann.press("Cancel the game");
  await eventually(() => rows(bo, "open"), []);
  assert.equal(bo.hash, "");
  assert.equal(bo.countSent("join"), 0);
});

test("a seat moves by its code, once, and the old device is told", async () => {
  const [ann, bo] = await startGame({}, "h8 h9");
  await ann.press("Move to another device");
  const code = await ann.page.locator(".code").innerText();
  assert.match(code, /^\w{4}-\w{4}$/);
  await ann.checkLayout("seat-code");

  const laptop = await newVisitor("", DESKTOP);
  await laptop.open();
  await laptop.text("I have a seat code").click();
  await laptop.field("Seat code").fill(code.toLowerCase());
  await laptop.press("Take the seat");
  await laptop.play("i8");
  await eventually(() => bo.stones(), ["h8", "h9", "i8"]);
  await ann.sees("Your seat has moved to another device.");

  await ann.text("I have a seat code").click();
  await ann.field("Seat code").fill(code);
  await ann.press("Take the seat");
  await ann.sees("That code is wrong, used or too old.");
  assert.equal(await ann.field("Seat code").inputValue(), code);
});

test("the form outlasts a change of language, and a wrong path leads home", async () => {
  const ann = await newVisitor("Ann");
  const answer = await ann.open("no/such/page");
  assert.equal(answer.status(), 404);
  await ann.page.getByRole("link", { name: "See all games" }).click();
  await ann.fillForm({ rule: "renju", clock: "move", seconds: 45 });
  await ann.field("Language").selectOption("ru");
  assert.equal(await ann.field("Правила").inputValue(), "renju");
  assert.equal(await ann.field("Секунд на ход").inputValue(), "45");
  assert.equal(await ann.field("Ваше имя").inputValue(), "Ann");
});
