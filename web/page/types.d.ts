// The types that the page's scripts share, beyond those of the messages themselves.

import type { Envelope, HostMessage } from "../protocol";

/** A client's message of one type, such as `Outgoing<"move">`. */
export type Outgoing<Type extends Envelope["type"]> = Extract<Envelope, { type: Type }>;

/** The host's last word on a message that has a `ref`. */
export type Result = Extract<HostMessage, { type: "done" | "error" }>;

/** What fills the page: the lobby, or one game. */
export interface Screen {
  element: HTMLElement;
  /** Asks the host for what the screen shows: at first, and again after an outage or a pause. */
  requestData(): void;
  /** Takes any message from the host. */
  receive(message: HostMessage): void;
  /** Takes the news that the host has carried out one of the player's actions, or refused it. */
  handleResult(action: Envelope, result: Result): void;
  /** Draws the screen again, because the connection or the outbox has changed. */
  show(): void;
  close(): void;
}
