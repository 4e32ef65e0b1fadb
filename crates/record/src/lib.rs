//! Games of five in a row as they are kept in files.
//!
//! A [`Record`] is a game with what is known about it. [`Source`] reads records from any
//! [`Format`], which it tells by the content. [`Record::export`] and [`Exporter`] write any
//! [`ExportFormat`], and say what it cannot hold. Nothing here prints, or opens a file other than a
//! font.
//!
//! # Reading any file
//!
//! A file may hold many games, and they are read one at a time. A damaged game costs only itself,
//! and whatever had to be guessed or left out is told as a [`Warning`].
//!
//! ```
//! use gomoku_record::{Format, GameResult, ReadHints, Source};
//! use gomoku_rules::Colour;
//!
//! // For a real file, pass `std::fs::read(path)?` and `ReadHints::for_path(path)`.
//! let file = "(;RU[Renju]PB[Ann]PW[Bo]RE[W+R];B[hh];W[ig]) (;SZ[99])";
//! let source = Source::new(file.into(), ReadHints::default())?;
//! assert_eq!(source.format(), Format::Sgf);
//!
//! let mut games = source.games();
//! let first = games.next().unwrap()?;
//! assert_eq!(first.warnings, []);
//! assert_eq!(first.record.player(Colour::Black).to_string(), "Ann");
//! assert_eq!(first.record.result(), Some(GameResult::Win(Colour::White)));
//!
//! let error = games.next().unwrap().unwrap_err();
//! assert_eq!(error.to_string(), "line 1, column 51: a board has 9 to 22 lines, not 99");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Walking the moves
//!
//! [`Record::main_line`] is the game as it was played. The variations and comments are in the
//! [`Game`](gomoku_rules::Game)'s tree.
//!
//! ```
//! use gomoku_record::{ReadHints, Source};
//!
//! let file = "(;B[hh](;W[ig];B[jf])(;W[hg]C[Also good]))";
//! let record = Source::new(file.into(), ReadHints::default())?.games().next().unwrap()?.record;
//!
//! let mut state = record.game.start().clone();
//! for step in record.main_line() {
//!     state.apply(step.action)?;
//! }
//! assert_eq!(state.last_stone(), Some("j10".parse()?));
//!
//! let variation = record.game.tree().walk().last().unwrap();
//! assert_eq!(variation.depth, 2);
//! assert_eq!(variation.step.action.notation().unwrap(), "h9");
//! assert_eq!(record.game.note(variation.id).unwrap().comment, "Also good");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Writing SGF
//!
//! ```
//! use gomoku_record::{ExportFormat, Loss, Record};
//! use gomoku_rules::{Action, Game, Player, Rule, Size, State, parse_moves};
//!
//! let mut game = Game::new(State::new(Rule::Renju, Size::DEFAULT));
//! for point in parse_moves("h8 i9")? {
//!     game.play(Action::Place(point))?;
//! }
//! let record = Record::new(Player::Person("Ann".into()), Player::Engine("My bot".into()), game);
//!
//! let sgf = record.export(ExportFormat::Sgf)?;
//! assert!(sgf.bytes.ends_with(b"RU[Renju]PB[Ann]PW[My bot]\n;B[hh];W[ig])\n"));
//! assert!(sgf.losses.is_empty());
//!
//! let list = record.export(ExportFormat::Moves)?;
//! assert_eq!(list.bytes, b"h8 i9\n");
//! assert_eq!(list.losses, [Loss::Players, Loss::Rule].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Inside the crate
//!
//! | Module | What it does |
//! |---|---|
//! | `record` | The [`Record`] itself |
//! | `import`, `export` | Pick the format for a file, and hand it each game |
//! | `formats` | One reader and one writer for each format |
//! | `reading`, `writing` | What the readers share, and what the writers share |
//! | `scan` | Picks numbers, points and words out of text as people type it |

#![warn(missing_docs)]

mod error;
mod export;
mod format;
mod formats;
mod hints;
mod import;
mod limit;
mod loss;
mod period;
mod reading;
mod record;
mod result;
mod scan;
#[cfg(any(test, feature = "testing"))]
pub mod schema_check;
#[cfg(test)]
mod tests;
mod warning;
mod writing;

pub use error::{ContentError, Expected, Location, ReadError};
pub use export::{ExportFormat, ExportedFile, Exporter, export_all};
pub use format::Format;
pub use formats::{diagram, renlib, ron};
pub use hints::ReadHints;
pub use import::{Games, ParsedRecord, Source, read_own_format};
pub use limit::ReadLimit;
pub use loss::{Loss, Losses};
pub use period::{Period, PeriodError};
pub use record::{Details, Heading, ONLINE_SITE, PlayedAt, PlayerProfile, Record};
pub use result::{GameResult, WinReason};
pub use scan::is_control_or_bidi;
pub use warning::{LeftOut, Warning, Warnings};
pub use writing::{WriteError, moves_leading_to};
