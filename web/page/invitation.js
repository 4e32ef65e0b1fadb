// The card over a game with a free seat. Its maker gets the link, and a guest the way to the seat.

import { Button, plainButton } from "./button.js";
import { describeTerms } from "./describe.js";
import { make, setText } from "./dom.js";
import { isWaitingForPlayer } from "./game.js";
import { NameField, sendNameIfChanged } from "./name-field.js";
import { shorten } from "./names.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */
/** @import { ButtonState } from "./button.js" */
/** @import { Outbox } from "./outbox.js" */

/** @param {string} gameId */
function linkRow(gameId) {
  const value = new URL(`#${gameId}`, location.href).href;
  const link = make("input", { readOnly: true, value, ariaLabel: tr("link") });
  link.onfocus = () => link.select();
  const copyLink = () => {
    link.select();
    // `navigator.clipboard` needs https, which a host on a home network does not have.
    if (document.execCommand("copy")) setText(copyButton, tr("copied"));
  };
  const copyButton = plainButton(tr("copy"), copyLink, "primary");
  return make("div", { className: "row" }, link, copyButton);
}

export class Invitation {
  #headline = make("h2");
  #terms = make("p", { className: "muted" });
  #text = make("p");
  #join = new Button("primary");
  #cancel = new Button();

  /**
   * @param {string} gameId
   * @param {Outbox} outbox
   */
  constructor(gameId, outbox) {
    this.gameId = gameId;
    this.outbox = outbox;
    this.link = linkRow(gameId);
    this.nameField = new NameField(outbox);
    this.guestForm = make("form", {}, this.nameField.element, this.#join.element);
    const heading = make("header", { role: "status" }, this.#headline, this.#terms);
    const parts = [heading, this.#text, this.link, this.guestForm, this.#cancel.element];
    this.element = make("section", { className: "card invitation" }, ...parts);
  }

  /**
   * @param {GameSnapshot} game
   * @param {string} lostSeat Why this player is no longer seated, or "".
   */
  show(game, lostSeat) {
    const isMaker = isWaitingForPlayer(game) && game.seat !== null;
    const isGuest = isWaitingForPlayer(game) && game.seat === null;
    this.element.hidden = !isWaitingForPlayer(game);
    this.link.hidden = !isMaker;
    this.guestForm.hidden = !isGuest;
    setText(this.#terms, describeTerms(game));
    if (isMaker) {
      setText(this.#headline, tr(game.public ? "waiting-public" : "waiting"));
      setText(this.#text, tr(game.public ? "invite-public" : "invite"));
    } else {
      const maker = game.players.find((player) => player !== null);
      const freeColour = maker?.colour === "white" ? "black" : "white";
      const role = tr(`${game.has_swaps ? "you-start" : "you-play"}-${freeColour}`);
      setText(this.#headline, tr("invites", shorten(maker?.name || tr("someone"))));
      setText(this.#text, `${lostSeat} ${role}`.trim());
    }
    this.nameField.show();
    this.#join.show(isGuest && this.#buttonState("take-seat", "join"));
    this.#cancel.show(isMaker && this.#buttonState("cancel", "leave"));
  }

  /**
   * @param {string} textName
   * @param {"join" | "leave"} type
   * @returns {ButtonState}
   */
  #buttonState(textName, type) {
    const onPress = () => {
      sendNameIfChanged(this.outbox);
      this.outbox.post({ type, game: this.gameId });
    };
    return { label: tr(textName), isBusy: this.outbox.has(type, this.gameId), onPress };
  }
}
