//! The rules of five in a row: Gomoku, Renju and Caro, with their opening rules.
//!
//! This crate is written to be plainly right rather than fast, and does no I/O. Start with
//! [`State`], which is one position, or with [`Game`], which adds its history and variations.
//!
//! # Playing moves
//!
//! A [`Point`] is a column letter from the left and a row number from the bottom, so the centre of
//! the usual board is `h8`. All that a player can do is an [`Action`]. An illegal action is refused
//! with its reason, and changes nothing.
//!
//! ```
//! use gomoku_rules::{Action, ActionError, Colour, Ending, Outcome, Rule, Size, State, parse_moves};
//!
//! let mut state = State::new(Rule::Standard, Size::DEFAULT);
//! for point in parse_moves("h8 a1 i8 a2 j8 a3 k8 a4")? {
//!     state.apply(Action::Place(point))?;
//! }
//! assert_eq!(state.to_move(), Some(Colour::Black));
//!
//! let taken = "h8".parse()?;
//! assert_eq!(state.apply(Action::Place(taken)), Err(ActionError::Occupied(taken)));
//!
//! state.apply(Action::Place("l8".parse()?))?;
//! let row = parse_moves("h8 i8 j8 k8 l8")?;
//! assert_eq!(state.outcome(), Some(&Outcome::Win(Colour::Black, Ending::Five(row))));
//! assert_eq!(state.to_move(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A bot
//!
//! [`State::legal_actions`] lists the choices, so the same bot can play under every rule.
//!
//! ```
//! use gomoku_rules::{Action, OpeningRule, Outcome, Rule, Size, State};
//!
//! /// Wins at once if it can, and otherwise takes the first legal action.
//! fn choose(state: &State) -> Action {
//!     let wins = |&action: &Action| {
//!         let mut next = state.clone();
//!         next.apply(action).is_ok() && next.outcome().and_then(Outcome::winner).is_some()
//!     };
//!     let actions = state.legal_actions();
//!     actions.iter().copied().find(wins).unwrap_or(actions[0])
//! }
//!
//! let mut state = State::with_opening_rule(Rule::Standard, Size::new(9)?, OpeningRule::Swap2);
//! while state.outcome().is_none() {
//!     state.apply(choose(&state))?;
//! }
//! println!("{:?}", state.outcome());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Fouls
//!
//! Under Renju, Black may not make six in a row, two fours or two open threes with one stone.
//!
//! ```
//! use gomoku_rules::{Action, ActionError, FoulKind, Rule, Size, State, parse_moves};
//!
//! let mut state = State::new(Rule::Renju, Size::DEFAULT);
//! for point in parse_moves("f8 a1 g8 a3 h9 a5 h10 a7")? {
//!     state.apply(Action::Place(point))?;
//! }
//! let fork = "h8".parse()?;
//! assert_eq!(state.forbidden_points(), [fork]);
//!
//! let Err(ActionError::Forbidden(_, foul)) = state.check(fork) else { panic!() };
//! assert_eq!(foul.kind, FoulKind::DoubleThree);
//! assert_eq!(foul.lines, [parse_moves("f8 g8 h8")?, parse_moves("h8 h9 h10")?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Opening rules
//!
//! Black's first move is a great advantage, so an [`OpeningRule`] lets one player set out a start
//! and the other choose a colour. A player therefore has a [`Seat`] for the whole game, and a
//! [`Colour`] that may change. Until normal play begins, [`State::duty`] says what is to be done
//! next, and [`State::acting_seat`] says by whom.
//!
//! | Term | Meaning |
//! |---|---|
//! | [Duty](State::duty) | What the opening rule asks for next; none once the opening is over |
//! | [Turn](State::turn) | The colour of the next stone, whoever places it |
//! | [Actor](State::actor) | The colour of the player who must act next |
//! | [Offer](Action::Offer) | One of Black's candidates for the fifth stone, for White to pick |
//! | [Waive](Action::Waive) | To give up a choice of colour for the rule's alternative |
//!
//! ```
//! use gomoku_rules::{Action, Colour, Duty, OpeningRule, Rule, Seat, Size, State, parse_moves};
//!
//! let mut state = State::with_opening_rule(Rule::Standard, Size::DEFAULT, OpeningRule::Swap2);
//! for point in parse_moves("h8 h9 j10")? {
//!     assert_eq!(state.acting_seat(), Some(Seat::First));
//!     state.apply(Action::Place(point))?;
//! }
//! assert!(matches!(state.duty(), Some(Duty::Choose { .. })));
//! assert_eq!(state.acting_seat(), Some(Seat::Second));
//!
//! state.apply(Action::Choose(Colour::Black))?;
//! assert_eq!(state.duty(), None);
//! assert_eq!(state.colour(Seat::First), Colour::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Games and variations
//!
//! A [`Game`] is a [`Tree`] of [`Step`]s with a cursor. A step is an action with the time that it
//! took. A *move* is a step that passes the turn: a stone or a pass. The *main line* follows the
//! first child of each node, and every other branch is a *variation*.
//!
//! ```
//! use gomoku_rules::{Action, Game, Rule, Size, State};
//!
//! let mut game = Game::new(State::new(Rule::Freestyle, Size::DEFAULT));
//! game.play(Action::Place("h8".parse()?))?;
//! game.play(Action::Place("i9".parse()?))?;
//! game.undo();
//! game.explore(Action::Place("h9".parse()?))?;
//!
//! assert_eq!(game.tree().walk().count(), 3);
//! assert_eq!(game.state().last_stone(), Some("h9".parse()?));
//! assert_eq!(game.state_at(game.end()).last_stone(), Some("i9".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod action;
mod board;
mod by_point;
mod clock;
mod colour;
mod findings;
mod foul;
mod game;
mod named_opening;
mod note;
mod opening;
mod outcome;
mod player;
mod point;
mod rule;
mod seat;
mod serialization;
mod sign;
mod size;
mod state;
mod symmetry;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod tree;

pub use action::{Action, Step};
pub use board::{Board, Placement};
pub use by_point::ByPoint;
pub use clock::TimeControl;
pub use colour::{ByColour, Colour};
pub use findings::{Findings, Line, Score, SearchGoal};
pub use foul::{Foul, FoulKind};
pub use game::{Game, GameBuilder, PlayedStep, Reopened, Reopening, Undo};
pub use named_opening::Opening;
pub use note::{Mark, Note, Property, PropertyValue};
pub use opening::{Duty, OpeningError, OpeningRule, Procedure, Waiver, Zone, are_mirrored};
pub use outcome::{Ending, Outcome};
pub use player::{Computer, Level, LevelError, Player, Style};
pub use point::{Direction, Point, PointError, parse_moves};
pub use rule::Rule;
pub use seat::Seat;
pub use sign::Sign;
pub use size::{Size, SizeError};
pub use state::{ActionError, State};
pub use symmetry::Symmetry;
pub use tree::{NodeId, Tree, WalkedNode};
