//! Our engine on a pair of streams.

use std::io::{BufRead, Write};
use std::sync::mpsc;
use std::thread;

use gomoku_engine::{Personality, Stop};
use gomoku_rules::Level;

use super::command::Command;
use super::lines;
use super::session::Session;

/// Commands that may wait while the engine thinks, before the manager is made to wait too.
const QUEUE: usize = 1024;

/// Answers `input` until it says `END` or closes. With no `level`, the engine plays its best.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    level: Option<Level>,
    personality: Personality,
) {
    let ((sender, commands), ended) = (mpsc::sync_channel(QUEUE), Stop::default());
    let end = ended.clone();
    // Each command carries the flag that the next stop will raise. A stop thus ends the searches
    // asked for before it, started or not, and none that are asked for after. It also carries a
    // flag that the next line of any kind will raise, which ends the pondering that follows it.
    thread::spawn(move || {
        let (mut stop, mut next) = (Stop::default(), Stop::default());
        for line in lines(input) {
            std::mem::take(&mut next).raise();
            match Command::parse(&line) {
                Ok(Command::End) => {
                    end.raise();
                    break;
                }
                Ok(Command::Stop) => std::mem::take(&mut stop).raise(),
                _ if sender.send((line, stop.clone(), next.clone())).is_err() => break,
                _ => {}
            }
        }
        stop.raise();
        next.raise();
    });

    let mut session = Session::new(level, personality, ended, |line: &str| {
        // A manager that has stopped listening closes our input too.
        let _ = writeln!(output, "{line}").and_then(|()| output.flush());
    });
    for (line, stop, next) in commands {
        session.hear(&line, &stop);
        session.ponder(&next);
    }
}
