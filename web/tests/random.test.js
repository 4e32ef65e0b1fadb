// Two real pages play through mishaps in a seeded order. SEED names another run.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, pair } from "./club.js";

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = 2;
/** No two are in a row, so no game ends and no point is a foul. */
const POINTS = [..."bdfhjln"].flatMap((column) => [2, 5, 8, 11, 14].map((row) => column + row));

let state = SEED;
function random(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(random(left.length), 1)[0]);
}

/** Each gets the player to move, the opponent, and what makes the move. */
const MISHAPS = {
  async "a cut before the move"(mover, other, move) {
    mover.line.cut();
    await move();
  },
  async "a silent socket"(mover, other, move) {
    mover.line.silence();
    await move();
  },
  async "a lost answer and a reload"(mover, other, move) {
    mover.line.deafen();
    await move();
    await mover.page.reload();
  },
  async "a move offline and a reload"(mover, other, move) {
    mover.line.isDown = true;
    mover.line.cut();
    await move();
    await mover.page.reload();
    mover.line.isDown = false;
  },
  async "a cut of the opponent"(mover, other, move) {
    other.line.deafen();
    await move();
    other.line.cut();
  },
  async "a double tap on Resign"(mover, other, move) {
    const player = [mover, other][random(2)];
    await player.tap("Resign", 2);
    await player.tap("Play on", 2);
    await move();
  },
  async "a double tap on an offer, and on Decline"(mover, other, move) {
    const [maker, asked] = shuffled([mover, other]);
    await maker.tap(["Offer a draw", "Take back"][random(2)], 2);
    await asked.button("Decline").waitFor();
    if (random(2)) maker.line.cut();
    await asked.tap("Decline", 2);
    for (const player of [maker, asked]) await player.sees("was declined.");
    await move();
  },
};

test(`mishaps change no game, with seed ${SEED}`, async () => {
  const points = shuffled(POINTS);
  const played = points.splice(0, 4);
  const players = await pair({ rule: "renju" }, played.join(" "));
  const rounds = Array.from({ length: ROUNDS }, () => shuffled(Object.keys(MISHAPS)));
  for (const name of rounds.flat()) {
    const mover = players[played.length % 2];
    const other = players[1 - (played.length % 2)];
    const point = points.pop();
    await mover.sees("Your move");
    await MISHAPS[name](mover, other, async () => {
      await mover.page.waitForTimeout(600);
      await mover.tapPoint(point, 2);
      const stone = mover.page.locator(`:is(.sending, .stones > *)[data-at=${point}]`);
      await stone.waitFor({ state: "attached" });
    });
    played.push(point);
    for (const player of players) await eventually(() => player.stones(), played, name);
  }
  for (const player of players) {
    assert.deepEqual([player.game.steps, player.game.ending], [played, null]);
    const isAccident = (ask) => ask.type === "resign" || ask.point === "pass" || ask.accept;
    assert.deepEqual(player.sent.filter(isAccident), []);
  }
});
