// A table with a free seat: the link for its maker, and the way to the seat for anyone else.

import { Button, button } from "./button.js";
import { make, write } from "./dom.js";
import { NameField, sendName } from "./name.js";
import { describeTerms, say, shorten } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Game } from "./protocol" */

/** @param {string} id */
function linkRow(id) {
  const value = new URL(`#${id}`, location.href).href;
  const link = make("input", { readOnly: true, value, ariaLabel: say("link") });
  link.onfocus = () => link.select();
  const copyLink = () => {
    link.select();
    // The newer way needs https, which a host on a home network does not have.
    if (document.execCommand("copy")) write(copy, say("copied"));
  };
  const copy = button(say("copy"), copyLink, "primary");
  return make("div", { className: "row" }, link, copy);
}

/**
 * What the one who takes the free seat would play.
 * @param {Game} game
 */
function guestRole(game) {
  const opens = game.players[0] === null;
  const keepsColours = ["free", "pro", "long-pro"].includes(game.opening);
  return say(`${keepsColours ? "you-play" : "you-start"}-${opens ? "black" : "white"}`);
}

export class Invitation {
  #headline = make("h2");
  #terms = make("p", { className: "muted" });
  #text = make("p");
  #join = new Button("primary");
  #cancel = new Button();

  /**
   * @param {string} id
   * @param {Outbox} outbox
   */
  constructor(id, outbox) {
    this.outbox = outbox;
    this.link = linkRow(id);
    this.name = new NameField(outbox);
    this.guest = make("form", {}, this.name.element, this.#join.element);
    const heading = make("header", { role: "status" }, this.#headline, this.#terms);
    const parts = [heading, this.#text, this.link, this.guest, this.#cancel.element];
    this.element = make("section", { className: "card invitation" }, ...parts);
  }

  /**
   * @param {Game} game
   * @param {string} seatLoss Why this player is no longer seated, if they were.
   */
  show(game, seatLoss) {
    const isWaiting = game.actor === null && !game.ending;
    const isMaker = isWaiting && game.seat !== null;
    const isGuest = isWaiting && !isMaker;
    const maker = shorten(game.players.find((it) => it)?.name || say("someone"));
    this.element.hidden = !isWaiting;
    this.link.hidden = !isMaker;
    this.guest.hidden = !isGuest;
    const audience = game.public ? "-public" : "";
    write(this.#headline, isMaker ? say(`waiting${audience}`) : say("invites", maker));
    write(this.#terms, describeTerms(game));
    write(this.#text, isMaker ? say(`invite${audience}`) : `${seatLoss} ${guestRole(game)}`.trim());
    this.name.show();

    /** @type {(label: string, type: string) => import("./button.js").Face} */
    const face = (label, type) => ({
      label: say(label),
      isBusy: this.outbox.has(type, game.id),
      act: () => {
        sendName(this.outbox);
        this.outbox.post({ type, game: game.id });
      },
    });
    this.#join.show(isGuest && face("take-seat", "join"));
    this.#cancel.show(isMaker && face("cancel", "leave"));
  }
}
