// The messages of online play. This file is generated from crates/protocol, by:
//     UPDATE_TYPESCRIPT=1 cargo test -p gomoku-protocol

export type Colour = "black" | "white";

export type FoulKind = "overline" | "double-four" | "double-three";

export type GameResult = "black" | "white" | "draw";

export type OpeningRule = "free" | "pro" | "long-pro" | "swap" | "swap1" | "swap2" | "rif" | "yamaguchi" | "soosyrv8" | "taraguchi10";

export type Rule = "freestyle" | "standard" | "renju" | "caro" | "caro-exact";

export type Waiver = "stones" | "offers";

/**
 * A step as text, such as `h8`, `pass` or `take-white`.
 */
export type Action = string;

/**
 * What a game needs of a player, and so why the host calls them to it.
 */
export type CallReason = "start" | "move" | "draw" | "takeback" | "rematch";

/**
 * One thing that a player has said.
 */
export type ChatLine = {
/**
 * The speaker's seat.
 */
seat: number,
/**
 * The speaker's words.
 */
text: string, };

/**
 * What a client can ask of a host. The field `game` is always a game's id.
 */
export type ClientMessage = { "type": "hello", version: number, name: string,
/**
 * The token from an earlier `welcome`, if the player has been here before.
 */
token?: string,
/**
 * Whether the host is to call the client to its games that it does not follow.
 */
calls: boolean, } | { "type": "ping" } | { "type": "name", name: string, } | { "type": "list" } | { "type": "create", colour: ColourPreference,
/**
 * Whether everyone sees the game in their lists. Otherwise only its link leads to it.
 */
public: boolean,
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The number of lines each way.
 */
size: number,
/**
 * How the first stones are placed, and who gets which colour.
 */
opening: OpeningRule,
/**
 * The players' time, if it is limited.
 */
clock: Clock | null, } | { "type": "take-seat", code: string, } | { "type": "join", game: string, } | { "type": "follow", game: string, } | { "type": "unfollow", game: string, } | { "type": "leave", game: string, } | { "type": "move", game: string,
/**
 * How many stones and passes came before this step.
 */
ply: number, point: Action,
/**
 * The snapshot's `turn`. Unlike `ply`, it tells apart the steps of an opening, and a
 * position before and after a takeback.
 */
turn?: number,
/**
 * How many milliseconds the player thought, so that the host can forgive the lag.
 */
took?: number, } | { "type": "fifth-moves", game: string,
/**
 * An action that places a stone counts as offering its point.
 */
points: Array<Action>, turn: number, took?: number, } | { "type": "resign", game: string, } | { "type": "abort", game: string, } | { "type": "offer", game: string, what: Offer,
/**
 * If this is given and the game has moved on from it, the message is refused.
 */
turn?: number,
/**
 * If this is true the message only accepts, and if it is false it only offers.
 */
accept?: boolean, } | { "type": "decline", game: string, what: Offer, } | { "type": "withdraw", game: string, what: Offer, } | { "type": "claim", game: string, } | { "type": "chat", game: string, text: string, } | { "type": "sgf", game: string, } | { "type": "seat-code", game: string, };

/**
 * A time control as it is sent.
 */
export type Clock = {
/**
 * The seconds that a player has for the whole game, or for each move.
 */
total: number,
/**
 * The seconds that each turn adds. It does not count if the time is for each move.
 */
increment: number,
/**
 * Whether the time is for each move.
 */
each_move: boolean, };

/**
 * Which colour the maker of a game wants to start with. An opening rule may swap it later.
 */
export type ColourPreference = "black" | "white" | "random";

/**
 * What an opening rule asks a player to do, without the details that a [`Duty`] has.
 */
export type DutyKind = "place" | "choose" | "choose-or-place" | "choose-or-offer" | "declare" | "offer" | "pick";

/**
 * Why an online game is over.
 */
export type EndReason = "five" | "resignation" | "time" | "abandoned" | "agreed" | "exhausted" | "aborted";

/**
 * An offer that was not accepted. It is written as an array, such as `[0, "draw", "declined"]`.
 */
export type EndedOffer = [number, Offer, OfferEnd];

/**
 * A client's message as it travels.
 */
export type Envelope = {
/**
 * A text that the client uses for no other message. The host carries out a message with a
 * reference only once, however often it is sent, and answers it with `done` or an error.
 */
ref?: string, } & ({ "type": "hello", version: number, name: string,
/**
 * The token from an earlier `welcome`, if the player has been here before.
 */
token?: string,
/**
 * Whether the host is to call the client to its games that it does not follow.
 */
calls: boolean, } | { "type": "ping" } | { "type": "name", name: string, } | { "type": "list" } | { "type": "create", colour: ColourPreference,
/**
 * Whether everyone sees the game in their lists. Otherwise only its link leads to it.
 */
public: boolean,
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The number of lines each way.
 */
size: number,
/**
 * How the first stones are placed, and who gets which colour.
 */
opening: OpeningRule,
/**
 * The players' time, if it is limited.
 */
clock: Clock | null, } | { "type": "take-seat", code: string, } | { "type": "join", game: string, } | { "type": "follow", game: string, } | { "type": "unfollow", game: string, } | { "type": "leave", game: string, } | { "type": "move", game: string,
/**
 * How many stones and passes came before this step.
 */
ply: number, point: Action,
/**
 * The snapshot's `turn`. Unlike `ply`, it tells apart the steps of an opening, and a
 * position before and after a takeback.
 */
turn?: number,
/**
 * How many milliseconds the player thought, so that the host can forgive the lag.
 */
took?: number, } | { "type": "fifth-moves", game: string,
/**
 * An action that places a stone counts as offering its point.
 */
points: Array<Action>, turn: number, took?: number, } | { "type": "resign", game: string, } | { "type": "abort", game: string, } | { "type": "offer", game: string, what: Offer,
/**
 * If this is given and the game has moved on from it, the message is refused.
 */
turn?: number,
/**
 * If this is true the message only accepts, and if it is false it only offers.
 */
accept?: boolean, } | { "type": "decline", game: string, what: Offer, } | { "type": "withdraw", game: string, what: Offer, } | { "type": "claim", game: string, } | { "type": "chat", game: string, text: string, } | { "type": "sgf", game: string, } | { "type": "seat-code", game: string, });

/**
 * The kinds of reason for which a host refuses a message.
 */
export type ErrorCode = "malformed" | "version" | "no-such-game" | "no-such-code" | "not-seated" | "not-started" | "not-your-turn" | "stale" | "illegal" | "not-allowed" | "too-fast" | "full" | "storage" | "damaged" | "other";

/**
 * A point that Renju forbids to Black, and why.
 */
export type FoulPoint = {
/**
 * The forbidden point.
 */
point: string,
/**
 * What a stone there would make.
 */
kind: FoulKind,
/**
 * The stones of each line that takes part in the foul.
 */
lines: Array<Array<string>>, };

/**
 * The games at a host that one player can see.
 */
export type GameLists = {
/**
 * The player's unfinished games and invitations. Those that need the player come first.
 */
yours: Array<GameSummary>,
/**
 * The player's finished games, the newest first.
 */
finished: Array<GameSummary>,
/**
 * Other players' public games that have a free seat.
 */
open: Array<GameSummary>,
/**
 * Other players' public games that are being played.
 */
live: Array<GameSummary>, };

/**
 * A game as it stands. It replaces any earlier snapshot. Times are in milliseconds.
 */
export type GameSnapshot = {
/**
 * The game's id.
 */
id: string,
/**
 * The client's colour. A spectator has none.
 */
you: Colour | null,
/**
 * The client's seat. A spectator has none.
 */
seat: number | null,
/**
 * The stones and passes. Their colours alternate, Black's first.
 */
moves: Array<Action>,
/**
 * Who has won. A game that goes on has no result, and nor has an aborted one.
 */
result: GameResult | null,
/**
 * Why the game is over, if it is.
 */
ending: EndReason | null,
/**
 * Whether everyone sees the game in their lists.
 */
public: boolean,
/**
 * When the game was made, in seconds since 1970.
 */
created: number,
/**
 * A number that grows whenever the position changes.
 */
turn: number,
/**
 * Every step, in order.
 */
steps: Array<Action>,
/**
 * How long each of the steps took.
 */
times: Array<number>,
/**
 * The steps of the opening that are no stones.
 */
decisions: Array<OpeningDecision>,
/**
 * Which of Renju's 26 openings the first three stones make, if any.
 */
opening_name: OpeningName | null,
/**
 * The player in each seat that is taken.
 */
players: [SeatedPlayer | null, SeatedPlayer | null],
/**
 * The seat that must act. There is none while a seat is free, or after the end.
 */
actor: number | null,
/**
 * Whether both players have taken a step.
 */
begun: boolean,
/**
 * The time that the actor has taken over this step so far.
 */
spent: number,
/**
 * Whether the actor's clock is running.
 */
running: boolean,
/**
 * A player with no more time left than this is to be warned.
 */
low_time: number | null,
/**
 * What the game needs of the client's player.
 */
need: CallReason | null,
/**
 * The offer that waits for an answer.
 */
offer: OpenOffer | null,
/**
 * While a takeback is asked for, how many of the last steps it would undo. Otherwise 0.
 */
undoes: number,
/**
 * The last offer, if it has just ended without being accepted.
 */
offer_ended: EndedOffer | null,
/**
 * The id of the next game between these players, once they have agreed to one.
 */
rematch: string | null,
/**
 * What the client may offer now.
 */
may_offer: Array<Offer>,
/**
 * Whether the client may call the game off, with no result.
 */
may_abort: boolean,
/**
 * The seat that would be freed if its player went away now. It was taken by answering a public
 * challenge, and no step has been played.
 */
provisional_seat: number | null,
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The number of lines each way.
 */
size: number,
/**
 * How the first stones are placed, and who gets which colour.
 */
opening: OpeningRule,
/**
 * The players' time, if it is limited.
 */
clock: Clock | null,
/**
 * The colour of the next stone.
 */
next: Colour,
/**
 * What the opening rule asks for, until play is normal.
 */
duty: DutyKind | null,
/**
 * The legal points. If there is no list, every free point is legal but the fouls.
 */
points: Array<string> | null,
/**
 * The points that are forbidden to the next stone.
 */
fouls: Array<FoulPoint>,
/**
 * The legal steps that are not points, such as `pass` or `take-black`.
 */
choices: Array<Action>,
/**
 * The fifth moves that are on offer.
 */
offers: Array<string>,
/**
 * How many fifth moves have to be offered in all, once that is settled.
 */
offers_wanted: number | null,
/**
 * The row that has won the game, from end to end.
 */
five: Array<string>,
/**
 * The board's star points.
 */
stars: Array<string>,
/**
 * While fifth moves are to be offered, the groups of points that mirror each other. Only one
 * point of a group may be offered.
 */
mirrors: Array<Array<string>>,
/**
 * What the step `waive` stands for in this game, once it has come to a choice that allows it.
 */
waiver: Waiver | null,
/**
 * Whether the opening rule can swap the players' colours.
 */
has_swaps: boolean,
/**
 * Whether the rule lets a player pass by choice. One with no legal move can pass in any game.
 */
has_passes: boolean, };

/**
 * A game in brief, as one player sees it.
 */
export type GameSummary = {
/**
 * The game's id.
 */
id: string,
/**
 * The names of those who are seated, in the order of their seats.
 */
names: Array<string>,
/**
 * Whether everyone sees the game in their lists.
 */
public: boolean,
/**
 * The player's colour, if they have a seat.
 */
you: Colour | null,
/**
 * The player's seat, if they have one.
 */
seat: number | null,
/**
 * The seat that must act. There is none while a seat is free, or after the end.
 */
actor: number | null,
/**
 * What the game needs of the player.
 */
need: CallReason | null,
/**
 * Who has won. A game that goes on has no result, and nor has an aborted one.
 */
result: GameResult | null,
/**
 * Why the game is over, if it is.
 */
ending: EndReason | null,
/**
 * How many stones and passes have been played.
 */
plies: number,
/**
 * When the last step was taken, or else the game was made, in seconds since 1970.
 */
date: number,
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The number of lines each way.
 */
size: number,
/**
 * How the first stones are placed, and who gets which colour.
 */
opening: OpeningRule,
/**
 * The players' time, if it is limited.
 */
clock: Clock | null, };

/**
 * A host's answer to a message that it refuses.
 */
export type HostError = {
/**
 * The kind of error, for a client that has words of its own.
 */
code: ErrorCode,
/**
 * The reason, in English.
 */
message: string,
/**
 * The id of the game that the refused message named.
 */
game?: string,
/**
 * The client's own id for the refused message, if it gave one.
 */
ref?: string, };

/**
 * An answer to a client's message, or news of a game.
 */
export type HostMessage = { "type": "welcome",
/**
 * The secret by which the host knows this player again.
 */
token: string, } | { "type": "pong" } | { "type": "list" } & GameLists | { "type": "game" } & GameSnapshot | { "type": "call" } & GameSummary | { "type": "chat",
/**
 * The game's id.
 */
game: string,
/**
 * The lines, the oldest first.
 */
lines: Array<ChatLine>,
/**
 * Whether these lines replace all earlier ones. Otherwise they follow them.
 */
whole: boolean, } | { "type": "sgf",
/**
 * The game's id.
 */
game: string,
/**
 * A name for the file.
 */
name: string,
/**
 * The file's contents.
 */
text: string, } | { "type": "seat-code",
/**
 * The game's id.
 */
game: string,
/**
 * What the player has to type on the other device.
 */
code: string, } | { "type": "pause",
/**
 * While this is true, the clocks stand still and the host refuses all actions.
 */
paused: boolean, } | { "type": "done",
/**
 * That message's reference.
 */
ref: string,
/**
 * After `create` or `take-seat`, the id of the game in which the player has a seat.
 */
game?: string, } | { "type": "error" } & HostError;

/**
 * The games that a host offers, and its limits. The host serves this as `/options.json`.
 */
export type HostOptions = {
/**
 * Every rule that a game can have.
 */
rules: Array<Rule>,
/**
 * Every opening rule that a game can have.
 */
openings: Array<OpeningRule>,
/**
 * Every size that a board can have.
 */
sizes: Array<number>,
/**
 * The size of a board for which none is given.
 */
default_size: number,
/**
 * The longest name.
 */
name_characters: number,
/**
 * The longest line of chat.
 */
chat_characters: number,
/**
 * How many messages with a `ref` may be unanswered at once.
 */
remembered_refs: number, };

/**
 * What a player can offer the other.
 */
export type Offer = "draw" | "takeback" | "rematch";

/**
 * How an offer can end without being accepted.
 */
export type OfferEnd = "declined" | "withdrawn" | "lapsed";

/**
 * An offer that waits for its answer. It is written as an array, such as `[0, "draw"]`.
 */
export type OpenOffer = [number, Offer];

/**
 * A step of the opening that is no stone, such as a choice of colour.
 */
export type OpeningDecision = {
/**
 * The index of the step.
 */
step: number,
/**
 * The seat that took the step.
 */
seat: number,
/**
 * Whether the step swapped the players' colours.
 */
swapped: boolean, };

/**
 * The name of one of Renju's 26 openings, in each script that a client may want.
 */
export type OpeningName = {
/**
 * The opening's number, such as `D4`.
 */
number: string,
/**
 * The Japanese name in Latin letters.
 */
latin: string,
/**
 * The name in Japanese and in traditional Chinese.
 */
kanji: string,
/**
 * The name in simplified Chinese.
 */
hanzi: string,
/**
 * The name in Korean.
 */
hangul: string, };

/**
 * Where a player is, as far as one game is concerned.
 */
export type Presence = "table" | "elsewhere" | "away";

/**
 * A player in a game. Times are in milliseconds.
 */
export type SeatedPlayer = {
/**
 * The name that the player gave, which may be empty.
 */
name: string,
/**
 * The colour that the player has at present.
 */
colour: Colour,
/**
 * The score in this series of rematches, before this game. A win counts 2, and a draw 1.
 */
half_points: number,
/**
 * The time on the player's clock, if the game has clocks.
 */
time_left: number | null,
/**
 * Whether the player is there.
 */
presence: Presence,
/**
 * How long it is until the game can be claimed from this player, while that wait runs.
 */
claim_in: number | null,
/**
 * The score in this series of rematches, with this game once it is over.
 */
total_half_points: number, };

/**
 * What the maker of a game settles before anyone joins it.
 */
export type Terms = {
/**
 * What wins, and what is forbidden.
 */
rule: Rule,
/**
 * The number of lines each way.
 */
size: number,
/**
 * How the first stones are placed, and who gets which colour.
 */
opening: OpeningRule,
/**
 * The players' time, if it is limited.
 */
clock: Clock | null, };
