// The card that names an offer of a draw, a takeback or a rematch, beside the answers to it.

import { Button } from "./button.js";
import { make, write } from "./dom.js";
import { stepWords, undoneSteps } from "./story.js";
import { nameOf, say } from "./words.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Ask, Game } from "./protocol" */

/** @param {Game} game */
function undoneWords(game) {
  const words = undoneSteps(game).map((step) =>
    step.startsWith("offer-") ? say("the-offers") : stepWords(game, step),
  );
  return [...new Set(words)].join(", ");
}

export class OfferCard {
  #text = make("p", { role: "alert" });
  #accept = new Button("primary");
  #decline = new Button();
  #withdraw = new Button();
  element = make(
    "section",
    { className: "offer-card" },
    this.#text,
    this.#accept.element,
    this.#decline.element,
    this.#withdraw.element,
  );

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  /** @param {Game} game */
  show(game) {
    const [by, what] = game.offer ?? [];
    const isOwn = by === game.seat;
    const isAsked = by !== undefined && game.seat === 1 - by;
    const undone = undoneWords(game);
    const maker = by === undefined ? "" : nameOf(game, by);
    const text = isOwn ? say(`you-offer-${what}`, undone) : say(`offers-${what}`, maker, undone);
    this.element.hidden = !what;
    write(this.#text, text);

    const answers = ["offer", "decline", "withdraw"];
    const sending = answers.find((type) =>
      this.outbox.pending(type, game.id).some((ask) => ask.what === what),
    );
    /** @type {(label: string, ask: Ask) => import("./button.js").Face} */
    const face = (label, ask) => ({
      label: say(label),
      about: `${text} ${game.turn}`,
      isEnabled: !sending,
      isBusy: sending === ask.type,
      act: () => this.outbox.post({ ...ask, game: game.id, what }),
    });
    this.#accept.show(isAsked && face("accept", { type: "offer", accept: true, turn: game.turn }));
    this.#decline.show(isAsked && face("decline", { type: "decline" }));
    this.#withdraw.show(isOwn && face("withdraw", { type: "withdraw" }));
  }
}
