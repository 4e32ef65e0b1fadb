//! Tests of the formats through the crate's public interface, and the helpers that they share.

mod archives;
mod damage;
mod formats;
mod guesses;
mod html;
mod limits;
mod pictures;
mod problems;
mod real_files;
mod round_trip;
mod samples;
mod saved_again;
mod sgf;

use gomoku_rules::{Action, Colour, NodeId};
use samples::{CONTEST, MOVES, PLAYOK, PSQ, REC, RIF, SAV, SGF, library};

use crate::{
    ExportFormat, ExportedFile, Losses, ParsedRecord, ReadError, ReadHints, Record, Source,
};

/// Every game of a file, or the one error that the whole file has.
fn read_with(bytes: impl AsRef<[u8]>, hints: ReadHints) -> Vec<Result<ParsedRecord, ReadError>> {
    match Source::new(bytes.as_ref().into(), hints) {
        Ok(source) => source.games().collect(),
        Err(error) => vec![Err(error)],
    }
}

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<ParsedRecord, ReadError>> {
    read_with(bytes, ReadHints::default())
}

#[track_caller]
fn read_first(bytes: impl AsRef<[u8]>, hints: ReadHints) -> ParsedRecord {
    read_with(bytes, hints).remove(0).unwrap()
}

/// The only game, which must read without a warning.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = read_all(bytes).try_into().unwrap();
    let game = game.unwrap();
    assert_eq!(game.warnings, []);
    game.record
}

/// The only game, whatever is said about it.
#[track_caller]
fn read_despite_warnings(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = read_all(bytes).try_into().unwrap();
    game.unwrap().record
}

/// Whether a game was read with no error and no warning.
fn is_sound(game: &Result<ParsedRecord, ReadError>) -> bool {
    game.as_ref().is_ok_and(|game| game.warnings.is_empty())
}

/// A line for each game's [`tree`] or error, and a line after `!` for each warning.
fn report(bytes: impl AsRef<[u8]>) -> String {
    let mut lines = Vec::new();
    for game in read_all(bytes) {
        match game {
            Ok(game) => {
                lines.push(tree(&game.record));
                lines.extend(game.warnings.iter().map(|warning| format!("! {warning}")));
            }
            Err(error) => lines.push(format!("error: {error}")),
        }
    }
    lines.join("\n")
}

#[track_caller]
fn write(format: ExportFormat, record: &Record) -> ExportedFile {
    record.export(format).unwrap()
}

#[track_caller]
fn write_text(format: ExportFormat, record: &Record) -> String {
    String::from_utf8(write(format, record).bytes).unwrap()
}

/// The moves of the main line, as in `h8 i9`.
fn main_line(record: &Record) -> String {
    let moves: Vec<_> = record.main_line().filter_map(|step| step.action.notation()).collect();
    moves.join(" ")
}

/// Every step, depth first, with the move number where a variation begins: `h8 i9 2:h9`.
fn tree(record: &Record) -> String {
    let mut words = Vec::new();
    let mut last_depth = 0;
    for node in record.game.tree().walk() {
        let word = match node.step.action {
            Action::Resign(_) => "resign".into(),
            action => action.notation().unwrap_or(format!("{action:?}")),
        };
        let begins_variation = node.depth <= last_depth;
        words.push(if begins_variation { format!("{}:{word}", node.depth) } else { word });
        last_depth = node.depth;
    }
    words.join(" ")
}

/// The root and then every other node, depth first.
fn nodes(record: &Record) -> Vec<NodeId> {
    record.game.tree().walk_ids().collect()
}

/// Black's name and White's.
fn names(record: &Record) -> [String; 2] {
    Colour::BOTH.map(|colour| record.name(colour))
}
