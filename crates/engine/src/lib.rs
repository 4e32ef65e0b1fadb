//! A five-in-a-row engine: an alpha-beta search with a small neural network, a solver that proves
//! forced wins, and ten levels of play. It plays every rule and board size of [`gomoku_rules`], and
//! it neither opens a file nor prints.
//!
//! Start with [`Engine`]. It is given a position as a [`State`](gomoku_rules::State), and a
//! [`SearchRequest`] that says how long to think.
//!
//! # Get a move under a time limit
//!
//! ```
//! use std::time::Duration;
//!
//! use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
//! use gomoku_rules::{Action, Rule, Size, State, parse_moves};
//!
//! let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
//! for point in parse_moves("h8 i9 h9")? {
//!     state.apply(Action::Place(point))?;
//! }
//!
//! // Keep one engine for a whole game, since each search builds on the last.
//! let mut engine = Engine::new(16 << 20);
//! let request = SearchRequest::new(Limits::move_time(Duration::from_millis(50)));
//! let result = engine.analyse(&state, &request, &Stop::default(), |_| {});
//!
//! let best = result.best_move().expect("the game is not over");
//! state.apply(Action::Place(best))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Play as a level
//!
//! [`Engine::choose_action`] does whatever the game asks for next. That may be a stone, or one of
//! the choices of an opening rule such as Swap2. This is a whole game between two players of level
//! 3:
//!
//! ```
//! use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
//! use gomoku_rules::{Computer, Level, OpeningRule, Rule, Size, State, Style};
//!
//! let computer = Computer { level: Level::new(3)?, style: Style::Attacking };
//! // The same seed gives the same game on every machine.
//! let seed = 7;
//! let request = SearchRequest::for_move(computer, Limits::nodes(2_000), seed);
//!
//! let mut engine = Engine::new(1 << 20);
//! let mut state = State::with_opening_rule(Rule::Standard, Size::DEFAULT, OpeningRule::Swap2);
//! while state.outcome().is_none() {
//!     let action = engine.choose_action(&state, Some(computer.level), request, &Stop::default());
//!     state.apply(action)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Analyse with several lines
//!
//! ```
//! use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
//! # use gomoku_rules::{Action, Rule, Size, State, parse_moves};
//! # let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
//! # for point in parse_moves("h8 i9 h9")? {
//! #     state.apply(Action::Place(point))?;
//! # }
//!
//! let request = SearchRequest { lines: 3, ..SearchRequest::new(Limits::nodes(5_000)) };
//! let result = Engine::new(1 << 20).analyse(&state, &request, &Stop::default(), |so_far| {
//!     println!("depth {}: {}", so_far.depth, so_far.lines[0]);
//! });
//!
//! assert_eq!(result.lines.len(), 3);
//! for line in &result.lines {
//!     // A score is for the side to move. This prints, for example, "-210 (34%): h10 g9 i7".
//!     println!("{} ({:.0}%): {line}", line.score, 100.0 * line.score.chance());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Stop a search
//!
//! With no limits, a search runs until its [`Stop`] is raised. It still answers with its best move.
//!
//! ```
//! use std::thread;
//! use std::time::Duration;
//!
//! use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
//! # use gomoku_rules::{Action, Rule, Size, State, parse_moves};
//! # let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
//! # for point in parse_moves("h8 i9 h9")? {
//! #     state.apply(Action::Place(point))?;
//! # }
//!
//! let stop = Stop::default();
//! let search = thread::spawn({
//!     let stop = stop.clone();
//!     let request = SearchRequest::new(Limits::default());
//!     move || Engine::new(1 << 20).analyse(&state, &request, &stop, |_| {})
//! });
//!
//! thread::sleep(Duration::from_millis(20));
//! stop.raise();
//! let result = search.join().expect("the search does not panic");
//! assert!(result.best_move().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve a win by fours (VCF)
//!
//! ```
//! use gomoku_engine::{Limits, SolverResult, Stop, WinBy, solve};
//! use gomoku_rules::{Action, Rule, Size, State, parse_moves};
//!
//! // Black has e8 f8 g8, which White has closed at d8, and h9 h10.
//! let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
//! for point in parse_moves("e8 d8 f8 a1 g8 o1 h9 a15 h10 o15")? {
//!     state.apply(Action::Place(point))?;
//! }
//!
//! let result = solve(&state, WinBy::Fours, &Limits::nodes(10_000), &Stop::default());
//! let SolverResult::Win(line) = result else { panic!("Black wins by a four-three") };
//! assert_eq!(line[..2], parse_moves("h8 i8")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs, unreachable_pub)]

mod attention;
mod board;
mod budget;
mod engine;
pub mod internals;
mod intuition;
mod levels;
mod limits;
mod lost;
mod memory;
mod net;
mod opening;
mod parameters;
mod personality;
mod random;
mod request;
mod result;
mod search;
mod simd;
mod solver;
mod stop;
#[cfg(test)]
mod tests;
mod tuning;

pub use engine::Engine;
pub use gomoku_rules::{Line, Score, SearchGoal};
pub use limits::{ClockReading, Limits};
pub use lost::natural_points;
pub use personality::Personality;
pub use random::splitmix64;
pub use request::{PointSet, SearchRequest};
pub use result::{Odds, SearchResult};
pub use solver::{SolverResult, WinBy, forbidden_points, solve, solve_and_shorten, solve_defence};
pub use stop::Stop;

/// The nodes that `gomoku-cli bench --depth 5` counts. Any change to the search or the weights
/// changes this number, so it tells stored results of this engine from those of another version.
pub const SIGNATURE: u64 = 5700;
