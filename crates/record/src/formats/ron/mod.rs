//! Our own format, which keeps everything. It is written in RON, the Rusty Object Notation.
//!
//! ```text
//! Gomoku(
//!     version: 5,
//!     games: [
//!         (first: Person("Ann"), second: Person("Bo"), rule: Renju, size: 15, steps: [
//!             (action: Place("h8"), ms: 1500),
//!         ]),
//!     ],
//! )
//! ```
//!
//! [`Source`](crate::Source) reads it like any other, and
//! [`read_own_format`](crate::read_own_format) reads it strictly.

mod from_schema;
mod read;
mod schema;
mod split;
#[cfg(test)]
mod tests;
mod to_schema;

use ron::Options;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

pub(crate) use self::read::{read_file_start, read_next};
pub(crate) use self::split::{find_start, has_only_comments_above};
use crate::{ReadError, ReadLimit, Record};

/// The version that is written, and the newest that is read.
const VERSION: u32 = 5;

/// A game with more steps is written without spaces, which makes its file a third smaller.
const MOST_STEPS_LAID_OUT: usize = 100_000;

/// The dialect of RON in use, where a value that is present needs no `Some(…)` around it.
fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A file with all of `records`. Times are kept to the millisecond.
pub fn write(records: &[Record]) -> String {
    let mut file = file_start();
    for record in records {
        file += &write_game(record);
    }
    file + FILE_END
}

/// A file with one game, unless it would be too large to be read back.
pub fn write_readable(record: &Record) -> Result<String, ReadError> {
    let file = write(std::slice::from_ref(record));
    if file.len() <= ReadLimit::File.get() { Ok(file) } else { Err(ReadError::TooLarge) }
}

/// All that comes before the first game.
pub(crate) fn file_start() -> String {
    format!("Gomoku(\n    version: {VERSION},\n    games: [\n")
}

/// All that comes after the last game.
pub(crate) const FILE_END: &str = "    ],\n)\n";

/// One item of the list of games.
pub(crate) fn write_game(record: &Record) -> String {
    let game = to_schema::game(record);
    let text = if game.steps.len() <= MOST_STEPS_LAID_OUT {
        let one_step_a_line = PrettyConfig::new().depth_limit(2).new_line("\n        ");
        options().to_string_pretty(&game, one_step_a_line)
    } else {
        options().to_string(&game)
    };
    format!("        {},\n", text.expect("the schema is shallow and has only plain values"))
}
