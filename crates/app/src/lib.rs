//! What the app does, with no window, thread, disk or clock: events come in, and effects go out.
//!
//! Start at [`App::update`]. A shell, such as the desktop's window, gives it each [`Event`] with
//! the time, carries out the [`Effect`]s that it returns, and draws what it then finds in the
//! [`App`].
//!
//! | Part | Job |
//! |---|---|
//! | [`screens`] | What the user looks at. A screen's state ends when the screen is closed |
//! | [`services`] | What goes on whichever screen is open, such as the library |
//! | [`online`] | The connection to a host, which outlives the screens too |
//! | [`task`] | The slow work that any of them can ask the shell for |
//! | [`pending`] | How a task's replies find their way back to whoever started it |
//! | [`job`] | The engine's and the coach's tasks, as data that can be sent to a worker |

mod app;
mod book_saves;
mod computer_game;
mod context;
pub mod cursor;
mod effect;
mod engine_process;
pub mod fifth_moves;
mod game_sounds;
pub mod job;
mod level_advice;
mod notice;
pub mod online;
pub mod pending;
mod player_request;
mod purpose;
mod recent;
pub mod scene;
pub mod screens;
pub mod services;
mod stack;
pub mod task;

pub use app::{App, Event};
pub use context::Context;
pub use effect::{Effect, Sound};
pub use gomoku_referee::Now;
pub use level_advice::LevelAdvice;
pub use notice::Notice;
pub use recent::RecentGames;
