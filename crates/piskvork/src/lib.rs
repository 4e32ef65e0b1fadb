//! The Piskvork (Gomocup) protocol: our engine served, and other engines driven.

mod client;
mod command;
mod listener;
mod message;
mod process;
mod server;
mod session;
mod settings;
mod supervisor;
mod watchdog;

use std::io::{BufRead, Read};

pub use client::{OutsideEngine, Turn};
pub use listener::SearchInfo;
pub use process::{EngineCommand, ProcessError};
pub use server::serve;
pub use supervisor::{
    MoveRequest, OutsideEngineError, Resources, Supervisor, TrialReport, try_out,
};
pub use watchdog::init_watchdog;

/// Far longer than any line that means something.
const LONGEST_LINE: usize = 8192;

/// The non-empty lines of a stream, however they end and whatever bytes they hold. The tail of an
/// overlong line is dropped, so that no peer can fill our memory.
fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = Read::bytes(input).map_while(Result::ok);
    let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let line = move || {
        let mut line = vec![bytes.find(|byte| !is_end(byte))?];
        for byte in bytes.by_ref().take_while(|byte| !is_end(byte)) {
            if line.len() < LONGEST_LINE {
                line.push(byte);
            }
        }
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    };
    std::iter::from_fn(line).filter(|line| !line.is_empty())
}
