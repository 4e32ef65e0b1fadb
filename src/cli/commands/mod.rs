//! The commands of `gomoku-cli`, one module each.

mod analyze;
mod bench;
mod book;
mod calibrate;
mod convert;
mod info;
mod lesson;
mod library;
mod manual;
mod play_match;
mod puzzles;
mod review;
mod selfplay;
mod solve;
mod sweep;
mod train;
#[cfg(feature = "tune")]
mod tune;

use std::io::Write;

use clap::{Parser, Subcommand};

/// Five in a row from the command line.
#[derive(Parser)]
#[command(name = "gomoku-cli", version)]
#[command(after_help = "Exit status: 0, 1 for a failure, 2 for wrong usage.")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Info(info::InfoArgs),
    Convert(convert::ConvertArgs),
    Library(library::LibraryArgs),
    Analyze(analyze::AnalyzeArgs),
    Solve(solve::SolveArgs),
    Review(review::ReviewArgs),
    Bench(bench::BenchArgs),
    Match(Box<play_match::MatchArgs>),
    Sweep(Box<sweep::SweepArgs>),
    Selfplay(selfplay::SelfplayArgs),
    Train(train::TrainArgs),
    Calibrate(calibrate::CalibrateArgs),
    Book(book::BookArgs),
    Puzzles(puzzles::PuzzlesArgs),
    Lesson(lesson::LessonArgs),
    #[cfg(feature = "tune")]
    Tune(Box<tune::TuneArgs>),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Cli {
    /// Runs the command that was given, and writes its results to `out`.
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self.command {
            Command::Info(args) => args.run(out),
            Command::Convert(args) => args.run(),
            Command::Library(args) => args.run(out),
            Command::Analyze(args) => args.run(out),
            Command::Solve(args) => args.run(out),
            Command::Review(args) => args.run(out),
            Command::Bench(args) => args.run(out),
            Command::Match(args) => args.run(out),
            Command::Sweep(args) => args.run(out),
            Command::Selfplay(args) => args.run(),
            Command::Train(args) => args.run(out),
            Command::Calibrate(args) => args.run(out),
            Command::Book(args) => args.run(),
            Command::Puzzles(args) => args.run(out),
            Command::Lesson(args) => args.run(out),
            #[cfg(feature = "tune")]
            Command::Tune(args) => args.run(out),
            Command::Completions(args) => args.run(out),
            Command::Man(args) => args.run(out),
        }
    }
}
