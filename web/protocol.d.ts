// The host's messages, as docs/protocol.md describes them.

export type Colour = "black" | "white";
export type Offer = "draw" | "takeback" | "rematch";
export type Need = "start" | "move" | Offer;

export interface Terms {
  rule: string;
  size: number;
  opening: string;
  clock: { total: number; increment: number; each_move: boolean } | null;
}

export interface Player {
  name: string;
  colour: Colour;
  half_points: number;
  time_left: number | null;
  presence: "table" | "elsewhere" | "away";
  claim_in: number | null;
}

export interface Foul {
  point: string;
  kind: string;
  lines: string[][];
}

export interface Decision {
  step: number;
  seat: number;
  swapped: boolean;
}

export type Script = "latin" | "kanji" | "hanzi" | "hangul";

/** What a game and its row in a list both have. */
export interface Summary extends Terms {
  id: string;
  public: boolean;
  you: Colour | null;
  seat: number | null;
  actor: number | null;
  need: Need | null;
  result: Colour | "draw" | null;
  ending: string | null;
}

export interface Game extends Summary {
  type: "game";
  moves: string[];
  turn: number;
  steps: string[];
  players: (Player | null)[];
  decisions: Decision[];
  opening_name: Record<"number" | Script, string> | null;
  begun: boolean;
  running: boolean;
  low_time: number | null;
  offer: [number, Offer] | null;
  undoes: number;
  offer_ended: [number, Offer, "declined" | "withdrawn" | "lapsed"] | null;
  rematch: string | null;
  next: Colour;
  duty: string | null;
  points: string[] | null;
  fouls: Foul[];
  choices: string[];
  offers: string[];
  offers_wanted: number | null;
  five: string[];
  stars: string[];
  may_offer: Offer[];
}

export interface Listed extends Summary {
  names: string[];
  plies: number;
  date: number;
}

export interface Listing {
  type: "list";
  yours: Listed[];
  finished: Listed[];
  open: Listed[];
  live: Listed[];
}

export interface ChatLine {
  seat: number;
  text: string;
}

export interface Refusal {
  type: "error";
  code: string;
  message: string;
  game?: string;
  ref?: string;
}

/** How the host ends a message that has a `ref`. */
export type Outcome = Refusal | { type: "done"; ref: string; game?: string };

export type Tell =
  | Game
  | Listing
  | Outcome
  | ({ type: "call" } & Listed)
  | { type: "welcome"; token: string }
  | { type: "pong" }
  | { type: "pause"; paused: boolean }
  | { type: "chat"; game: string; lines: ChatLine[]; whole: boolean }
  | { type: "sgf"; game: string; text: string; name: string }
  | { type: "seat-code"; game: string; code: string };

/** Only the fields that the page reads back are named. */
export interface Ask {
  type: string;
  ref?: string;
  game?: string;
  turn?: number;
  point?: string;
  points?: string[];
  what?: Offer;
  accept?: boolean;
  text?: string;
  [field: string]: unknown;
}

/** The lobby or a table. */
export interface Page {
  element: HTMLElement;
  /** Asks the host for what it shows: at first, and again after a cut or a pause. */
  follow(): void;
  hear(tell: Tell): void;
  /** The host has carried out an action, or refused it. */
  settle(ask: Ask, outcome: Outcome): void;
  /** Catches up with the connection and the outbox. */
  show(): void;
  close(): void;
}
