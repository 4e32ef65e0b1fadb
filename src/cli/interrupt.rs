//! Lets Ctrl-C end a command's work early, so that it can still show or save what it has.

use anyhow::Context;
use gomoku_engine::Stop;

/// A flag that Ctrl-C raises, in place of ending the process. A process can call this only once.
pub fn stop_on_ctrl_c() -> anyhow::Result<Stop> {
    let stop = Stop::default();
    let handlers_stop = stop.clone();
    ctrlc::set_handler(move || handlers_stop.raise()).context("cannot listen for Ctrl-C")?;
    Ok(stop)
}
