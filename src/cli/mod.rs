//! `gomoku-cli`: one file a command. Results go to standard output, the rest to standard error.

mod analyze;
mod bench;
mod book;
mod calibrate;
mod conditions;
mod contestant;
mod convert;
mod duel;
mod export;
mod files;
mod info;
mod lesson;
mod library;
mod manual;
mod pbrain;
mod position;
mod puzzles;
mod reasons;
mod records;
mod review;
mod selfplay;
mod solve;
mod sweep;
mod train;
#[cfg(feature = "tune")]
mod tune;
mod values;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gomoku_record::is_control_or_bidi;
pub use pbrain::run_pbrain;

/// Five in a row from the command line.
#[derive(Parser)]
#[command(name = "gomoku-cli", version)]
#[command(after_help = "Exit status: 0, 1 for a failure, 2 for wrong usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Info(info::Info),
    Convert(convert::Convert),
    Library(library::Library),
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    Review(review::ReviewGame),
    Bench(bench::Bench),
    Match(Box<duel::Match>),
    Sweep(Box<sweep::Sweep>),
    Selfplay(selfplay::SelfPlay),
    Train(train::Train),
    Calibrate(calibrate::Calibrate),
    Book(book::Book),
    Puzzles(puzzles::Puzzles),
    Lesson(lesson::CheckLessons),
    #[cfg(feature = "tune")]
    Tune(Box<tune::Tune>),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// Runs `gomoku-cli` with this process's arguments.
pub fn run_cli() -> ExitCode {
    gomoku_piskvork::init_watchdog();
    let out = &mut io::stdout();
    let done = match Cli::parse().command {
        Command::Info(command) => command.run(out),
        Command::Convert(command) => command.run(),
        Command::Library(command) => command.run(out),
        Command::Analyze(command) => command.run(out),
        Command::Solve(command) => command.run(out),
        Command::Review(command) => command.run(out),
        Command::Bench(command) => command.run(out),
        Command::Match(command) => command.run(out),
        Command::Sweep(command) => command.run(out),
        Command::Selfplay(command) => command.run(),
        Command::Train(command) => command.run(out),
        Command::Calibrate(command) => command.run(out),
        Command::Book(command) => command.run(),
        Command::Puzzles(command) => command.run(out),
        Command::Lesson(command) => command.run(out),
        #[cfg(feature = "tune")]
        Command::Tune(command) => command.run(out),
        Command::Completions(command) => command.run(out),
        Command::Man(command) => command.run(out),
    };
    match done.and_then(|()| Ok(out.flush()?)) {
        Err(error) if !is_closed_pipe(&error) => {
            tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has seen enough, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Spells out control characters, so that a file's text cannot command the terminal, or turn
/// a line round.
fn printable(text: &str) -> String {
    let spell =
        |c: char| if is_control_or_bidi(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// Writes `value` as one line of JSON.
fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", json(value)?)?)
}

fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    // JSON lets these control characters through, but some terminals obey them.
    let escape =
        |c| if is_control_or_bidi(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    let text = serde_json::to_string(value)?;
    Ok(if text.contains(is_control_or_bidi) { text.chars().map(escape).collect() } else { text })
}
