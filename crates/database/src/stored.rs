//! A game as the database holds it: our own file format, compressed.

use gomoku_record::{ReadError, ReadLimit, Record, ron};
use gomoku_rules::{Action, GameBuilder, Placement};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::LibraryError;

/// A game with more steps than this, variations included, is too slow to read just for a list.
const LARGE: usize = 300;

pub fn pack(record: &Record) -> Result<Vec<u8>, ReadError> {
    Ok(compress_to_vec_zlib(ron::write_readable(record)?.as_bytes(), 1))
}

pub fn unpack(bytes: &[u8]) -> Result<Record, LibraryError> {
    let damaged = |why: String| LibraryError::Damaged(format!("a game cannot be read: {why}"));
    let text = decompress_to_vec_zlib_with_limit(bytes, ReadLimit::File.get())
        .map_err(|error| damaged(error.to_string()))?;
    let mut records =
        gomoku_record::read_own_format(&text).map_err(|error| damaged(error.to_string()))?;
    records.pop().ok_or_else(|| damaged("it is empty".into()))
}

/// Of a large game, what a list shows: its heading and its main line, packed.
pub fn outline(record: &Record) -> Option<Vec<u8>> {
    record.game.tree().walk().nth(LARGE)?;
    let start = record.game.start();
    let (game, mut builder) = (&record.game, GameBuilder::starting_as(start));
    for (id, step) in game.tree().path_to(record.end()).into_iter().zip(record.main_line()) {
        builder.push(step).ok()?;
        if let Action::SetUp(_) = step.action {
            game.set_up_at(id)
                .iter()
                .try_for_each(|&Placement { point, stone }| builder.arrange(point, stone))
                .ok()?;
        }
    }
    pack(&record.with_game(builder.finish(start.rule()))).ok()
}
