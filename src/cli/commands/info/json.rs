//! What `gomoku-cli info --json` prints. Scripts rely on the names of these fields.

use std::io::Write;

use gomoku_record::{GameResult, Record, WinReason};
use gomoku_rules::{Colour, State};
use serde::Serialize;

use crate::cli::game_file::GameFile;
use crate::cli::output::{stone_names, to_json};

#[derive(Serialize)]
struct GameJson {
    size: usize,
    rule: String,
    /// Whether the file names no rule, so that `rule` is only the one that the game is judged by.
    rule_is_assumed: bool,
    black: String,
    white: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    black_rank: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    white_rank: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    set_up: Option<SetUpJson>,
    /// The moves of the main line.
    moves: Vec<String>,
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    won_by: Option<&'static str>,
    opening: Option<String>,
}

/// The stones that a game starts with.
#[derive(Serialize)]
struct SetUpJson {
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
}

/// Prints `{"games":[…]}`, a game at a time.
pub fn print_games(file: &GameFile, out: &mut impl Write) -> anyhow::Result<()> {
    // The start of the JSON is printed only with the first game, so that a file with no game prints
    // nothing.
    let mut before_game = r#"{"games":["#;
    file.for_each_game(|_, record| {
        write!(out, "{before_game}{}", to_json(&GameJson::of(&record))?)?;
        before_game = ",";
        Ok(())
    })?;
    writeln!(out, "]}}")?;
    Ok(())
}

impl GameJson {
    fn of(record: &Record) -> Self {
        let start = record.game.start();
        Self {
            size: start.size().get(),
            rule: start.rule().to_string(),
            rule_is_assumed: record.rule_is_assumed,
            black: record.player(Colour::Black).to_string(),
            white: record.player(Colour::White).to_string(),
            black_rank: record.rank(Colour::Black).to_owned(),
            white_rank: record.rank(Colour::White).to_owned(),
            set_up: start.has_stones().then(|| SetUpJson::of(start)),
            moves: record.main_line().filter_map(|step| step.action.notation()).collect(),
            result: record.result().map(result_name),
            won_by: record.win_reason().map(win_reason_name),
            opening: record.opening().map(|opening| opening.to_string()),
        }
    }
}

impl SetUpJson {
    fn of(start: &State) -> Self {
        Self {
            black: stone_names(start.board(), Colour::Black),
            white: stone_names(start.board(), Colour::White),
            to_move: start.turn().to_string(),
        }
    }
}

fn result_name(result: GameResult) -> String {
    match result {
        GameResult::Win(winner) => winner.to_string(),
        GameResult::Draw => "draw".to_owned(),
    }
}

fn win_reason_name(reason: WinReason) -> &'static str {
    match reason {
        WinReason::Five => "five",
        WinReason::Foul => "foul",
        WinReason::Resignation => "resignation",
        WinReason::Time => "time",
        WinReason::Forfeit => "forfeit",
    }
}
