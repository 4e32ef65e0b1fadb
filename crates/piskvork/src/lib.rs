//! Both ends of the Piskvork protocol, which Gomocup's engines speak. A *manager* sends an engine
//! lines such as `TURN 7,7` on its standard input, and the engine answers with its move.
//!
//! - [`serve`] makes our own engine answer a manager. It also knows the extensions of Yixin-Board,
//!   a popular window for analysis.
//! - [`OutsideEngine`] runs another engine as a child process, with us as its manager.
//! - [`Supervisor`] does that for a person's game: it restarts the engine as needed, checks its
//!   moves, and reads its messages. [`try_out`] tests an engine before it is trusted.
//!
//! A program that runs other engines must call [`init_watchdog`] first.

#![warn(missing_docs, unreachable_pub)]

mod client;
mod lines;
mod server;
mod wire;

pub use client::{
    ActionRequest, EngineCommand, MoveRequest, OutsideEngine, OutsideEngineError, ProcessError,
    Resources, SearchInfo, Supervisor, TrialReport, init_watchdog, try_out,
};
pub use server::serve;
