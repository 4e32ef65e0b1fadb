// Two real pages play through mishaps in a seeded order. Set SEED for another order. A "cut" closes
// a player's WebSocket.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startGame } from "./harness.js";
import { REACTION_MS, eventually } from "./visitor.js";

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = 2;
/** No two of these are in a row, so no game ends and no point is a foul. */
const POINTS = [..."bdfhjln"].flatMap((column) => [2, 5, 8, 11, 14].map((row) => column + row));

let state = SEED;

/** Returns a whole number below `bound`. This is the generator of Park and Miller. */
function random(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(random(left.length), 1)[0]);
}

/** A mishap is given the player to move, the opponent, and a function that makes the move. */
const MISHAPS = {
  async "a cut before the move"(mover, other, move) {
    mover.proxy.cut();
    await move();
  },
  async "a silent socket"(mover, other, move) {
    mover.proxy.dropAll();
    await move();
  },
  async "a lost answer and a reload"(mover, other, move) {
    mover.proxy.dropAnswers();
    await move();
    await mover.page.reload();
  },
  async "a move offline and a reload"(mover, other, move) {
    mover.proxy.isDown = true;
    mover.proxy.cut();
    await move();
    await mover.page.reload();
    mover.proxy.isDown = false;
  },
  async "a cut of the opponent"(mover, other, move) {
    other.proxy.dropAnswers();
    await move();
    other.proxy.cut();
  },
  async "a double tap on Resign"(mover, other, move) {
    const player = [mover, other][random(2)];
    await player.doubleTap("Resign");
    await player.doubleTap("Play on");
    await move();
  },
  async "a double tap on an offer, and on Decline"(mover, other, move) {
    const [maker, asked] = shuffled([mover, other]);
    await maker.doubleTap(["Offer a draw", "Take back"][random(2)]);
    await asked.button("Decline").waitFor();
    if (random(2)) maker.proxy.cut();
    await asked.doubleTap("Decline");
    for (const player of [maker, asked]) await player.sees("was declined.");
    await move();
  },
};

test(`mishaps change no game, with seed ${SEED}`, async () => {
  const points = shuffled(POINTS);
  const played = points.splice(0, 4);
  const players = await startGame({ rule: "renju" }, played.join(" "));
  const rounds = Array.from({ length: ROUNDS }, () => shuffled(Object.keys(MISHAPS)));
  for (const name of rounds.flat()) {
    const mover = players[played.length % 2];
    const other = players[1 - (played.length % 2)];
    const point = points.pop();
    await mover.sees("Your move");
    await MISHAPS[name](mover, other, async () => {
      await mover.page.waitForTimeout(REACTION_MS);
      await mover.doubleTapPoint(point);
      const stone = mover.page.locator(`:is(.sending, .stones > *)[data-at=${point}]`);
      await stone.waitFor({ state: "attached" });
    });
    played.push(point);
    for (const player of players) await eventually(() => player.stones(), played, name);
  }
  for (const player of players) {
    assert.deepEqual(player.game.steps, played);
    assert.equal(player.game.ending, null);
    const isAccident = (message) =>
      message.type === "resign" || message.point === "pass" || message.accept;
    assert.deepEqual(player.sent.filter(isAccident), []);
  }
});
