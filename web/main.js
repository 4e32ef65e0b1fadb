// Opens the lobby or the table that the address names, and passes on what the host says.

import { Calls } from "./calls.js";
import { restoreDraft } from "./chat.js";
import { Connection } from "./connection.js";
import { fill, part, write } from "./dom.js";
import { markTitle, showHeader } from "./header.js";
import { Lobby } from "./lobby.js";
import { closeDialogs, notify } from "./notice.js";
import { Outbox } from "./outbox.js";
import { Table } from "./table.js";
import { say } from "./words.js";

/** @import { Ask, Outcome, Page, Refusal, Tell } from "./protocol" */

/** @type {Page | undefined} */
let page;
const calls = new Calls();
const connection = new Connection(hear, showConnection);
const outbox = new Outbox(connection, () => page?.show());

/** Empty in the lobby. A link in a message often takes the punctuation after it along. */
const gameOnScreen = () => location.hash.match(/^#([a-z0-9]+)/i)?.[1] ?? "";

function showConnection() {
  write(part("trouble"), say(connection.trouble));
  if (connection.state === "open") {
    page?.follow();
    outbox.resend();
  }
  page?.show();
}

/** @param {Tell} tell */
function hear(tell) {
  const ask = outbox.hear(tell);
  if (tell.type === "welcome") calls.forgetAll();
  else if (tell.type === "call" && tell.id !== gameOnScreen()) calls.hear(tell);
  else if (ask && (tell.type === "done" || tell.type === "error")) settle(ask, tell);
  else if (tell.type === "error" && isNews(tell)) notify(reason(tell));
  // Acting on a game follows it, and the host sends no calls for a game that is followed.
  if (tell.type === "game" && tell.id !== gameOnScreen())
    connection.send({ type: "unfollow", game: tell.id });
  page?.hear(tell);
}

/**
 * Whether an error that ends no action is to be said. The table says that its game is gone.
 * @param {Refusal} refusal
 */
function isNews({ code, ref }) {
  if (code === "storage") return connection.state === "open";
  return !ref && code !== "no-such-game";
}

/** @param {Refusal} refusal */
function reason(refusal) {
  return say(`error-${refusal.code}`) || refusal.message;
}

/**
 * @param {Ask} ask
 * @param {Outcome} outcome
 */
function settle(ask, outcome) {
  if (outcome.type === "error") {
    if (ask.type === "chat") restoreDraft(ask);
    const isCancelledAlready = ask.type === "leave" && outcome.code === "no-such-game";
    if (!isCancelledAlready) notify(reason(outcome));
  } else if (ask.type === "take-seat" && outcome.game) {
    location.hash = outcome.game;
  }
  page?.settle(ask, outcome);
}

function route() {
  page?.close();
  closeDialogs();
  const id = gameOnScreen();
  calls.forget(id);
  markTitle("table", "");
  page = id ? new Table(id, connection, outbox) : new Lobby(connection, outbox);
  fill(part("main"), page.element);
  scrollTo(0, 0);
  page.show();
  page.follow();
}

showHeader(calls.element);
addEventListener("hashchange", route);
route();
