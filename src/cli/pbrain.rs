//! `pbrain-gomoku`: the engine as a program that tournament managers and other boards can run.

use std::io::{self, BufReader};
use std::process::ExitCode;

use clap::Parser;
use gomoku_engine::Personality;
use gomoku_rules::{Level, Style};

use crate::cli::values;

/// A five-in-a-row engine that speaks the Piskvork (Gomocup) protocol on standard input and output.
#[derive(Parser)]
#[command(name = "pbrain-gomoku", version)]
pub struct PbrainArgs {
    /// Play as this level of the app, from 1 to 10 [default: full strength]
    #[arg(long, value_parser = values::level)]
    level: Option<Level>,
    /// How it likes to play
    #[arg(long, default_value_t, ignore_case = true, value_parser = values::style())]
    style: Style,
    /// The random seed. The same one repeats a level's choices and the Swap2 openings [default:
    /// random]
    #[arg(long)]
    seed: Option<u64>,
}

/// Runs `pbrain-gomoku` with this process's arguments.
pub fn run_pbrain() -> ExitCode {
    let PbrainArgs { level, style, seed } = PbrainArgs::parse();
    let seed = seed.unwrap_or_else(rand::random);
    let personality = Personality { seed, ..style.into() };
    gomoku_piskvork::serve(BufReader::new(io::stdin()), io::stdout(), level, personality);
    ExitCode::SUCCESS
}
