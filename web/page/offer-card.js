// The card that names an offer of a draw, a takeback or a rematch, beside the answers to it.

import { Button } from "./button.js";
import { describeStep } from "./describe.js";
import { make, setText } from "./dom.js";
import { openOffer, parseStep, undoneSteps } from "./game.js";
import { shortName } from "./names.js";
import { tr } from "./words.js";

/** @import { GameSnapshot } from "../protocol" */
/** @import { ButtonState } from "./button.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Outgoing } from "./types" */

const ANSWER_TYPES = /** @type {const} */ (["offer", "decline", "withdraw"]);

/**
 * Lists what a takeback would undo. A set of fifth moves is named only once.
 * @param {GameSnapshot} game
 */
function describeUndoneSteps(game) {
  const texts = undoneSteps(game).map((step) =>
    parseStep(step).verb === "offer" ? tr("the-offers") : describeStep(game, step),
  );
  return [...new Set(texts)].join(", ");
}

export class OfferCard {
  #text = make("p", { role: "alert" });
  #accept = new Button("primary");
  #decline = new Button();
  #withdraw = new Button();
  #buttons = [this.#accept, this.#decline, this.#withdraw];
  element = make(
    "section",
    { className: "offer-card" },
    this.#text,
    ...this.#buttons.map((button) => button.element),
  );

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  /** @param {GameSnapshot} game */
  show(game) {
    const offer = openOffer(game);
    this.element.hidden = !offer;
    if (!offer) {
      setText(this.#text, "");
      for (const button of this.#buttons) button.show(false);
      return;
    }
    const { maker, what, isOwn, isForPlayer } = offer;
    const undone = describeUndoneSteps(game);
    const text = isOwn
      ? tr(`you-offer-${what}`, undone)
      : tr(`offers-${what}`, shortName(game, maker), undone);
    setText(this.#text, text);

    const typeBeingSent = ANSWER_TYPES.find((type) =>
      this.outbox.pending(type, game.id).some((answer) => answer.what === what),
    );
    /** @type {(textName: string, answer: Outgoing<typeof ANSWER_TYPES[number]>) => ButtonState} */
    const buttonFor = (textName, answer) => ({
      label: tr(textName),
      subject: `${text} ${game.turn}`,
      isEnabled: !typeBeingSent,
      isBusy: typeBeingSent === answer.type,
      onPress: () => this.outbox.post(answer),
    });
    const about = { game: game.id, what };
    const accept = buttonFor("accept", { type: "offer", ...about, accept: true, turn: game.turn });
    this.#accept.show(isForPlayer && accept);
    this.#decline.show(isForPlayer && buttonFor("decline", { type: "decline", ...about }));
    this.#withdraw.show(isOwn && buttonFor("withdraw", { type: "withdraw", ...about }));
  }
}
