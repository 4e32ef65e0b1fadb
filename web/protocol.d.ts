// The host's messages, as docs/protocol.md describes them.

export type Colour = "black" | "white";
export type Offer = "draw" | "takeback" | "rematch";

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
  claim_in: number | null;
}

export interface Foul {
  point: string;
  kind: string;
  lines: string[][];
}

export interface Game extends Terms {
  type: "game";
  id: string;
  you: Colour | null;
  seat: number | null;
  moves: string[];
  result: Colour | "draw" | null;
  ending: string | null;
  public: boolean;
  turn: number;
  steps: string[];
  players: (Player | null)[];
  actor: number | null;
  running: boolean;
  offer: [number, Offer] | null;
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

export interface Listed extends Terms {
  id: string;
  names: string[];
}

export interface Listing {
  type: "list";
  yours: Listed[];
  open: Listed[];
  live: Listed[];
}

export interface ChatLine {
  seat: number;
  text: string;
}

export type Tell =
  | Game
  | Listing
  | { type: "welcome"; token: string }
  | { type: "pong" }
  | { type: "chat"; game: string; lines: ChatLine[]; whole: boolean }
  | { type: "sgf"; game: string; text: string }
  | { type: "error"; code: string; message: string };

export type Ask = { type: string } & Record<string, unknown>;

/** The lobby or a table. */
export interface Page {
  element: HTMLElement;
  /** The connection is open, for the first time or again. */
  greeted(): void;
  hear(tell: Tell): void;
  close(): void;
}
