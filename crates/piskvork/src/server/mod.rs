//! Our own engine as it answers a *manager*, the program that runs it, on a pair of streams.
//!
//! One thread reads the input, so that `STOP` and `END` are seen during a search. The other carries
//! out the commands in order, in a [`Session`].

mod command;
mod error;
mod report;
mod session;
mod settings;
mod stones;

use std::io::{BufRead, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use command::Command;
use gomoku_engine::{Personality, Stop};
use gomoku_rules::Level;
use session::Session;

use crate::lines::lines;

/// This many lines may wait while the engine thinks, before the manager is made to wait too.
const QUEUE_LENGTH: usize = 1024;

struct QueuedLine {
    text: String,
    /// The flag that the next `STOP` raises. A stop thus ends the searches that were asked for
    /// before it, started or not, and none that are asked for after it.
    stop_search: Stop,
    /// The flag that the next line of any kind raises, to end the engine's thinking on the
    /// opponent's time.
    stop_pondering: Stop,
}

/// Answers the commands on `input` until it says `END` or closes. With no `level`, the engine plays
/// its best.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    level: Option<Level>,
    personality: Personality,
) {
    let (sender, queue) = mpsc::sync_channel(QUEUE_LENGTH);
    let ended = Stop::default();
    thread::spawn({
        let ended = ended.clone();
        move || read_lines(input, &sender, &ended)
    });

    let mut session = Session::new(&mut output, level, personality, ended);
    for line in queue {
        session.handle_line(&line.text, &line.stop_search);
        session.ponder(&line.stop_pondering);
    }
}

/// Queues each line, but acts on `STOP` and `END` at once. `END` raises `ended`.
fn read_lines(input: impl BufRead, queue: &SyncSender<QueuedLine>, ended: &Stop) {
    let mut stop_search = Stop::default();
    let mut stop_pondering = Stop::default();
    for text in lines(input) {
        stop_pondering.raise();
        stop_pondering = Stop::default();
        match Command::parse(&text) {
            Ok(Command::End) => {
                ended.raise();
                break;
            }
            Ok(Command::Stop) => {
                stop_search.raise();
                stop_search = Stop::default();
            }
            _ => {
                let line = QueuedLine {
                    text,
                    stop_search: stop_search.clone(),
                    stop_pondering: stop_pondering.clone(),
                };
                if queue.send(line).is_err() {
                    break;
                }
            }
        }
    }
    stop_search.raise();
    stop_pondering.raise();
}
