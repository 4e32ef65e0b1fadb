//! Reads and writes the small RON files that begin with a `version` field, such as the settings.
//!
//! A file of a newer version is never replaced. A damaged one is set aside under another name, and
//! what can be read of it takes its place.

use std::path::Path;
use std::{fs, io};

use gomoku_record::{ContentError, Location, ReadError};
use ron::error::SpannedError;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{BadFile, FileError};
use crate::file;
use crate::salvage::salvage;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What came of loading a file.
pub enum Loaded<T> {
    Read(T),
    Missing,
    /// The file was damaged, and has been moved to the name in `file`.
    SetAside {
        file: BadFile,
        /// What could still be read of it.
        salvaged: Option<T>,
    },
    /// The file is newer, or cannot be read or moved, and must not be replaced.
    LeftAlone(BadFile),
}

/// Loads the file at `path`, whose version may be `newest_version` or older.
pub fn load<T: DeserializeOwned>(path: &Path, newest_version: u32) -> Loaded<T> {
    let bytes = match file::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Loaded::Missing,
        Err(error) => return Loaded::LeftAlone(BadFile::new(path, error)),
    };
    match parse(&bytes, newest_version) {
        Ok(value) => Loaded::Read(value),
        Err(damage @ (ReadError::Empty | ReadError::Damaged { .. })) => {
            set_aside(path, damage.into(), newest_version)
        }
        Err(error) => Loaded::LeftAlone(BadFile::new(path, error)),
    }
}

/// Moves the damaged file at `path` to another name, and puts what can be read of it in its place.
fn set_aside<T: DeserializeOwned>(
    path: &Path,
    damage: FileError,
    newest_version: u32,
) -> Loaded<T> {
    let kept = file::path_for_damaged(path, "ron");
    if fs::rename(path, &kept).is_err() {
        return Loaded::LeftAlone(BadFile::new(path, damage));
    }
    let damaged_bytes = file::read(&kept).unwrap_or_default();
    let sound_text = salvage::<T>(&damaged_bytes, newest_version);
    // If the disk refuses the sound part, nothing is lost: this window has that part in memory, and
    // the file that was set aside has it too.
    let _ = file::write(path, &sound_text);
    Loaded::SetAside {
        file: BadFile::new(&kept, damage),
        salvaged: parse(sound_text.as_bytes(), newest_version).ok(),
    }
}

/// Writes each field, and each entry of a list, on a line of its own. A salvage relies on that.
pub fn to_text(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(2).new_line("\n");
    let text = ron::ser::to_string_pretty(value, style).expect("a schema has only plain values");
    text + "\n"
}

/// Parses a file whose version may be `newest_version` or older.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest_version: u32) -> Result<T, ReadError> {
    let text = str::from_utf8(bytes).map_err(|error| ReadError::Damaged {
        location: Location::Byte(error.valid_up_to() + 1),
        cause: ContentError::Encoding("UTF-8"),
    })?;
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    if let Some(version) = version_of(text)
        && version > newest_version
    {
        return Err(ReadError::Newer(version));
    }
    ron::from_str(text).map_err(|error| syntax_error(text, &error))
}

/// Reads the version alone, which works even if the other fields are unknown.
fn version_of(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let without_struct_name = text.trim_start().trim_start_matches(char::is_alphabetic);
    let header: Header = ron::from_str(without_struct_name).ok()?;
    Some(header.version)
}

/// The parser's `error`, with a hint if it stopped at a character that only looks plain.
fn syntax_error(text: &str, error: &SpannedError) -> ReadError {
    let line = error.span.start.line;
    let column = error.span.start.col;
    let mut message = error.code.to_string();
    // A word processor's spaces, quotes and commas look just like the right ones.
    if let Some(sign) = first_visible_char(text, line, column)
        && !sign.is_ascii()
        && !sign.is_alphanumeric()
    {
        let code = u32::from(sign);
        message += &format!(
            "; “{sign}” (U+{code:04X}) is not a plain space, quote or comma, so type it again"
        );
    }
    ReadError::Damaged {
        location: Location::Text { line, column },
        cause: ContentError::Syntax(message),
    }
}

/// Returns the first character other than plain white space from a line and a column on, both of
/// which count from 1.
fn first_visible_char(text: &str, line: usize, column: usize) -> Option<char> {
    let lines = text.split_inclusive('\n').skip(line.saturating_sub(1));
    let mut chars = lines.flat_map(str::chars).skip(column.saturating_sub(1));
    chars.find(|char| !char.is_ascii_whitespace())
}

#[test]
fn a_sign_that_only_looks_right_is_named() {
    let message = |text: &str| parse::<Vec<String>>(text.as_bytes(), 1).unwrap_err().to_string();
    assert!(message("[\n\u{a0}\"a\"]").contains("U+00A0"));
    assert!(message("[“a”]").contains("U+201C"));
    assert!(message("[\"a\"，\"b\"]").contains("U+FF0C"));
    assert!(!message("[a]").contains("U+"));
}
