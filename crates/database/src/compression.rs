//! A game as the database holds it: in the app's own file format, compressed with zlib.
//!
//! A game with many variations is too slow to read just for a row in a list. It also gets an
//! *outline*, which is a copy with only its heading and its main line.

use std::cell::RefCell;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use gomoku_library::LibraryError;
use gomoku_record::{ReadError, ReadLimit, Record, ron};
use gomoku_rules::{Action, Game, GameBuilder};

/// Every compressed game begins with these bytes, by which a salvage finds it in a damaged file.
pub const ZLIB_HEADER: &[u8] = b"\x78\x01";
/// A game with more steps than this, in all its variations, gets an outline.
const MAX_STEPS_WITHOUT_OUTLINE: usize = 300;

pub struct CompressedGame {
    pub whole: Vec<u8>,
    pub outline: Option<Vec<u8>>,
}

impl CompressedGame {
    /// Fails if the game is too large to be read again.
    pub fn new(record: &Record) -> Result<Self, ReadError> {
        Ok(Self { whole: compress(record)?, outline: compress_outline(record) })
    }
}

thread_local! {
    /// Allocating an encoder's tables takes longer than compressing a game, so they are reused.
    static ENCODER: RefCell<ZlibEncoder<Vec<u8>>> =
        RefCell::new(ZlibEncoder::new(Vec::new(), Compression::fast()));
}

fn compress(record: &Record) -> Result<Vec<u8>, ReadError> {
    let text = ron::write_readable(record)?;
    let written = ENCODER.with_borrow_mut(|encoder| {
        encoder.write_all(text.as_bytes())?;
        // This ends the stream, returns its bytes, and leaves the encoder ready for the next game.
        encoder.reset(Vec::new())
    });
    Ok(written.expect("writing to memory cannot fail"))
}

/// Reads the game that `bytes` begin with. Whatever follows it is ignored.
pub fn decompress(bytes: &[u8]) -> Result<Record, LibraryError> {
    let damaged = |reason: &dyn std::fmt::Display| {
        LibraryError::Damaged(format!("a game cannot be read: {reason}"))
    };
    let limit = ReadLimit::File.get();
    let mut text = Vec::new();
    let mut decoder = ZlibDecoder::new(bytes).take(limit as u64 + 1);
    decoder.read_to_end(&mut text).map_err(|error| damaged(&error))?;
    if text.len() > limit {
        return Err(damaged(&ReadError::TooLarge));
    }
    let mut records = gomoku_record::read_own_format(&text).map_err(|error| damaged(&error))?;
    records.pop().ok_or_else(|| damaged(&"it is empty"))
}

/// Returns the outline of a game that is large enough to need one.
pub fn compress_outline(record: &Record) -> Option<Vec<u8>> {
    let is_large = record.game.tree().walk().nth(MAX_STEPS_WITHOUT_OUTLINE).is_some();
    if !is_large {
        return None;
    }
    let outline = record.with_game(main_line_alone(record)?);
    compress(&outline).ok()
}

fn main_line_alone(record: &Record) -> Option<Game> {
    let game = &record.game;
    let mut builder = GameBuilder::starting_as(game.start());
    let nodes = game.tree().path_to(record.end());
    for (node, step) in nodes.into_iter().zip(record.main_line()) {
        builder.push(step).ok()?;
        if let Action::SetUp(_) = step.action {
            for placement in game.set_up_at(node) {
                builder.arrange(placement.point, placement.stone).ok()?;
            }
        }
    }
    Some(builder.finish(game.start().rule()))
}
