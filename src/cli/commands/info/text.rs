//! What `gomoku-cli info` prints for people: for each game a table of facts, and its last position.

use std::io::{self, Write};

use gomoku_record::{GameResult, Record, WinReason, diagram};
use gomoku_rules::{Colour, NodeId};

use crate::cli::game_file::GameFile;
use crate::cli::output::{colour_with_letter, printable};

pub fn print_games(file: &GameFile, out: &mut impl Write) -> anyhow::Result<()> {
    let mut is_first = true;
    file.for_each_game(|number, record| {
        if is_first {
            print_row("Format", &file.source.format().to_string(), out)?;
        } else {
            writeln!(out)?;
        }
        is_first = false;
        print_game(number, &record, out)?;
        Ok(())
    })
}

/// Prints one row of the table, unless its value is empty.
fn print_row(name: &str, value: &str, out: &mut impl Write) -> io::Result<()> {
    if value.is_empty() {
        return Ok(());
    }
    writeln!(out, "{name:<10} {}", printable(value))
}

fn print_game(number: usize, record: &Record, out: &mut impl Write) -> io::Result<()> {
    // A *plain* copy has only stones and passes. If the game has swaps or offered fifth moves, that
    // copy names the opening rule in `details.rules`.
    let details = record.plain().details.clone();
    let start = record.game.start();
    let moves: Vec<_> = record.main_line().filter_map(|step| step.action.notation()).collect();

    print_row("Game", &number.to_string(), out)?;
    print_row("Title", &record.title, out)?;
    print_row("Event", &details.event, out)?;
    print_row("Round", &details.round, out)?;
    print_row("Site", &details.site, out)?;
    print_row("Date", &date(record), out)?;
    for colour in Colour::BOTH {
        print_row(colour_with_letter(colour), &player(record, colour), out)?;
    }
    print_row("Rule", &rule_and_size(record), out)?;
    print_row("Variant", &details.rules, out)?;
    if let Some(opening) = record.opening() {
        print_row("Opening", &format!("{opening}, {} ({})", opening.name(), opening.kanji()), out)?;
    }
    if start.has_stones() {
        print_row("To move", &start.turn().to_string(), out)?;
    }
    if let Some(note) = record.game.note(NodeId::ROOT) {
        print_row("Comment", &note.comment.replace('\n', " / "), out)?;
    }
    print_row("Result", &result(record), out)?;
    print_row("Moves", &moves.join(" "), out)?;
    print_row("Remarks", &steps_other_than_moves(record), out)?;
    let moves_in_variations = record.game.tree().walk().count() - record.main_line().count();
    if moves_in_variations > 0 {
        print_row("Variations", &format!("{moves_in_variations} more moves"), out)?;
    }

    let end = record.game.state_at(record.end());
    write!(out, "\n{}", diagram::text(end.board(), |_| None))
}

/// The date as the file gives it, or else the time at which the game began.
fn date(record: &Record) -> String {
    let started = record.started.and_then(|time| jiff::Timestamp::try_from(time).ok());
    match started {
        Some(time) if record.details.date.is_empty() => {
            time.strftime("%Y-%m-%d %H:%M UTC").to_string()
        }
        _ => record.date(),
    }
}

/// A player's name, with their name in their own script and their rank in brackets.
fn player(record: &Record, colour: Colour) -> String {
    let name = record.player(colour).to_string();
    let mut extras = vec![record.profile(colour).native_name.as_str(), record.rank(colour)];
    extras.retain(|extra| !extra.is_empty() && *extra != name);
    if extras.is_empty() { name } else { format!("{name} ({})", extras.join(", ")) }
}

fn rule_and_size(record: &Record) -> String {
    let start = record.game.start();
    let caveat = if record.rule_is_assumed { " (assumed; the file names none)" } else { "" };
    format!("{}{caveat}, {}", start.rule(), start.size())
}

fn result(record: &Record) -> String {
    let winner = match record.result() {
        Some(GameResult::Win(winner)) => winner,
        Some(GameResult::Draw) => return "draw".to_owned(),
        None => return "none".to_owned(),
    };
    let how = match record.win_reason() {
        Some(WinReason::Five) | None => "",
        Some(WinReason::Foul) => " by Black's foul",
        Some(WinReason::Resignation) => " by resignation",
        Some(WinReason::Time) => " on time",
        Some(WinReason::Forfeit) => " by forfeit",
    };
    format!("{winner} wins{how}")
}

/// The main line's steps that are not moves, such as swaps and offers of fifth moves, in words.
fn steps_other_than_moves(record: &Record) -> String {
    let nodes = record.game.tree().path_to(record.end());
    let mut descriptions = Vec::new();
    for (node, step) in nodes.into_iter().zip(record.main_line()) {
        if !step.action.is_move() {
            descriptions.push(record.describe_step(node, step.action));
        }
    }
    descriptions.join(" ").trim().to_owned()
}
