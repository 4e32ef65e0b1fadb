// Where the page starts. It shows the lobby or the game that the address names, and passes on what
// the host sends. The player's actions go through the outbox, which resends them if need be. A
// *call* is the host's message that one of the player's games needs them.

import { CallBanner } from "./calls.js";
import { restoreDraft } from "./chat.js";
import { Connection } from "./connection.js";
import { byId, setChildren, setText } from "./dom.js";
import { setTitleAlert, showHeader } from "./header.js";
import { Lobby } from "./lobby.js";
import { closeDialogs, showNotice } from "./notice.js";
import { Outbox } from "./outbox.js";
import { gameInAddress, goToGame } from "./route.js";
import { Table } from "./table.js";
import { tr } from "./words.js";

/** @import { Envelope, HostError, HostMessage } from "../protocol" */
/** @import { Result, Screen } from "./types" */

/** @type {Screen | undefined} */
let screen;
const calls = new CallBanner();
const connection = new Connection({ onMessage: receive, onStateChange: showConnection });
const outbox = new Outbox(connection, () => screen?.show());

function showConnection() {
  setText(byId("connection-problem"), tr(connection.problem));
  if (connection.state === "open") {
    screen?.requestData();
    outbox.resend();
  }
  screen?.show();
}

/** @param {HostMessage} message */
function receive(message) {
  const finishedAction = outbox.receive(message);
  switch (message.type) {
    case "welcome":
      // The host is about to repeat the calls that still hold.
      calls.forgetAll();
      break;
    case "call":
      if (message.id !== gameInAddress()) calls.receive(message);
      break;
    case "game":
      // Acting on a game makes the page follow it, which stops calls to it. So it is unfollowed.
      if (message.id !== gameInAddress()) connection.send({ type: "unfollow", game: message.id });
      break;
    case "done":
      if (finishedAction) handleResult(finishedAction, message);
      break;
    case "error":
      if (finishedAction) handleResult(finishedAction, message);
      else if (needsNotice(message)) showError(message);
      break;
  }
  screen?.receive(message);
}

/**
 * Whether to show an error that ends none of the player's actions. A pause and a game that is gone
 * are shown in other ways.
 * @param {HostError} error
 */
function needsNotice({ code, ref }) {
  if (code === "storage") return connection.state === "open";
  return !ref && code !== "no-such-game";
}

/** @param {HostError} error */
function showError(error) {
  showNotice(tr(`error-${error.code}`) || error.message);
}

/**
 * @param {Envelope} action
 * @param {Result} result
 */
function handleResult(action, result) {
  if (result.type === "error") {
    if (action.type === "chat") restoreDraft(action);
    const wasCancelledAlready = action.type === "leave" && result.code === "no-such-game";
    if (!wasCancelledAlready) showError(result);
  } else if (action.type === "take-seat" && result.game) {
    goToGame(result.game);
  }
  screen?.handleResult(action, result);
}

function openScreen() {
  screen?.close();
  closeDialogs();
  const id = gameInAddress();
  calls.forget(id);
  setTitleAlert("table", "");
  screen = id ? new Table(id, connection, outbox) : new Lobby(connection, outbox);
  setChildren(byId("main"), screen.element);
  scrollTo(0, 0);
  screen.show();
  screen.requestData();
}

showHeader(calls.element);
addEventListener("hashchange", openScreen);
openScreen();
