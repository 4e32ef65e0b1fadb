//! Other engines, run as child processes with us as their manager.
//!
//! From the bottom up: `watchdog` sees that no process outlives us, `process` exchanges lines with
//! one, `engine` speaks the protocol to it, and `supervisor` keeps it going through a person's
//! game.

mod engine;
mod error;
mod message;
mod message_log;
mod process;
mod supervisor;
mod trial;
mod watchdog;

pub use engine::{ActionRequest, OutsideEngine};
pub use error::{OutsideEngineError, ProcessError};
pub use message_log::SearchInfo;
pub use process::EngineCommand;
pub use supervisor::{MoveRequest, Resources, Supervisor};
pub use trial::{TrialReport, try_out};
pub use watchdog::init_watchdog;
