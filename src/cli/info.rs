//! `gomoku-cli info`

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::{load, print_json, printable};
use crate::game::{Action, Colour, Computer, Player};
use crate::record::{Record, diagram};

/// Show the games in a file: players, rule, moves and result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli info game.ron
  gomoku-cli info game.ron --json")]
pub struct Info {
    /// A saved game
    file: PathBuf,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    games: Vec<Summary>,
}

#[derive(Serialize)]
struct Summary {
    size: usize,
    rule: String,
    black: String,
    white: String,
    moves: Vec<String>,
    result: Option<String>,
}

impl Info {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let records = load(&self.file)?;
        if self.json {
            return print_json(out, &Report { games: records.iter().map(summarise).collect() });
        }
        for (record, number) in records.iter().zip(1..) {
            if records.len() > 1 {
                writeln!(out, "{}Game {number}", if number > 1 { "\n" } else { "" })?;
            }
            describe(record, out)?;
        }
        Ok(())
    }
}

fn summarise(record: &Record) -> Summary {
    let state = record.game.state();
    let name = |colour| match record.player(colour) {
        Player::Person(name) => name.clone(),
        Player::Computer(Computer { level, style }) => {
            format!("Computer (level {}, {style})", level.get())
        }
    };
    let moves = record.game.past().filter_map(|step| match step.action {
        Action::Place(point) => Some(point.to_string()),
        Action::Pass => Some("pass".to_owned()),
        Action::Resign(_) => None,
    });
    let result = state.outcome().map(|outcome| match outcome.winner() {
        Some(winner) => winner.to_string(),
        None => "draw".to_owned(),
    });
    Summary {
        size: state.size().get(),
        rule: state.rule().to_string(),
        black: name(Colour::Black),
        white: name(Colour::White),
        moves: moves.collect(),
        result,
    }
}

fn describe(record: &Record, out: &mut impl Write) -> io::Result<()> {
    let Summary { rule, black, white, moves, result, .. } = summarise(record);
    let state = record.game.state();
    let started = record.started.and_then(|time| jiff::Timestamp::try_from(time).ok());
    let date = started.map(|time| time.strftime("%Y-%m-%d %H:%M UTC").to_string());
    let result = match result.as_deref() {
        None => "none".to_owned(),
        Some("draw") => "draw".to_owned(),
        Some(winner) => format!("{winner} wins"),
    };
    for (name, value) in [
        ("Title", record.title.clone()),
        ("Date", date.unwrap_or_default()),
        ("Black (X)", black),
        ("White (O)", white),
        ("Rule", format!("{rule}, {}", state.size())),
        ("Result", result),
        ("Moves", moves.join(" ")),
    ] {
        if !value.is_empty() {
            writeln!(out, "{name:<10} {}", printable(&value))?;
        }
    }
    write!(out, "\n{}", diagram::text(state.board(), |_| None))
}
