//! What a teacher of five in a row would say: why a move was a mistake, what to play instead, and
//! what to practise next.
//!
//! ```
//! use gomoku_coach::{Judge, Reason};
//! use gomoku_engine::Stop;
//!
//! // Black has an open three from f6 to h8, and White plays far away from it.
//! let state = gomoku_coach::position::read("freestyle 15 white f6g7h8 g6h7")?;
//! let judgement = Judge::new(2000).judge(&state, "a1".parse()?, &Stop::default());
//!
//! let advice = judgement.and_then(|judgement| judgement.advice).expect("a1 is a mistake");
//! assert!(matches!(advice.reason, Reason::Unblocked(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Grade one move, or a whole game | [`Judge`], [`review()`], [`story`] |
//! | Help during a game | [`Hint`], [`why_move_loses`], [`direct_threats`] |
//! | Set an exercise, and answer an attempt | [`problem`], [`puzzle`], [`course`] |
//! | Follow a player over time | [`progress`], [`insight`], [`rating`] |
//! | Serve the study board and its drills | [`analysis`], [`position_graph`] |
//!
//! The coach asks two kinds of question. The engine's *search* estimates a position, and picks the
//! moves that are worth comparing. The *solver* proves forced wins. What the coach claims of a
//! position comes from the rules, or from a win that either has found, and never from an estimate.
//!
//! Outside [`analysis`], all work is bounded by a number of nodes and not by time, so the coach
//! says the same on every machine. Nothing here reads a file. `docs/coach-design.md` explains the
//! methods.

#![warn(missing_docs)]

mod accuracy;
mod adjudication;
pub mod analysis;
mod comparison;
pub mod course;
mod draw;
mod game_move;
mod grade;
mod habit;
mod hint;
pub mod insight;
mod judge;
mod judgement;
mod lookahead;
pub mod position;
pub mod position_graph;
pub mod problem;
pub mod progress;
pub mod puzzle;
pub mod rating;
mod reason;
mod review;
mod row;
mod search;
pub mod story;
#[cfg(test)]
mod tests;
mod threat;
mod time;
mod win;

pub use adjudication::stands_lost;
pub use comparison::{Benefit, Drawback, MoveComparison};
pub use draw::{LONG_GAME_STONES, accepts_draw};
pub use grade::Grade;
pub use habit::{Habit, Remedy};
pub use hint::{Hint, HintArea, HintIdea};
pub use judge::Judge;
pub use judgement::{Advice, Judgement};
pub use reason::{Reason, why_move_loses};
pub use review::{Oversight, Review, ReviewEffort, ReviewUpdate, review};
pub use row::{RowShape, StoneRow};
pub use threat::{DirectThreat, ThreatKind, direct_threats};
pub use win::{ForcedWin, WinKind};
