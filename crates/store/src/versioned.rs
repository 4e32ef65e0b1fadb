//! Small RON files that carry a version.

use std::path::Path;
use std::{fs, io};

use gomoku_record::{ContentError, Location, ReadError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::salvage::salvage;
use super::{BadFile, FileError, IoError, file};

pub enum Loaded<T> {
    Read(T),
    Missing,
    /// The file was damaged, and now has this name. What could be read of it has taken its place.
    SetAside(BadFile, Option<T>),
    /// The file is newer, or cannot be read or moved, and must not be replaced.
    LeftAlone(BadFile),
}

/// What every version of every file has.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub fn write(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().struct_names(true).depth_limit(2).new_line("\n");
    ron::ser::to_string_pretty(value, style).expect("the schemas have only plain values") + "\n"
}

pub fn read<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, ReadError> {
    let damaged = |location, cause| ReadError::Damaged { location, cause };
    let text = str::from_utf8(bytes)
        .map_err(|error| {
            damaged(Location::Byte(error.valid_up_to() + 1), ContentError::Encoding("UTF-8"))
        })?
        .trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let unnamed = text.trim_start().trim_start_matches(char::is_alphabetic);
    if let Ok(Header { version }) = ron::from_str(unnamed)
        && version > newest
    {
        return Err(ReadError::Newer(version));
    }
    ron::from_str(text).map_err(|error| {
        let (line, column) = (error.span.start.line, error.span.start.col);
        let rest = text.split_inclusive('\n').skip(line.saturating_sub(1)).flat_map(str::chars);
        // A word processor's spaces, quotes and commas look just like the right ones.
        let cause = match rest.skip(column.saturating_sub(1)).find(|it| !it.is_ascii_whitespace()) {
            Some(sign) if !sign.is_ascii() && !sign.is_alphanumeric() => format!(
                "{}; “{sign}” (U+{:04X}) is not a plain space, quote or comma, so type it again",
                error.code,
                u32::from(sign)
            ),
            _ => error.code.to_string(),
        };
        damaged(Location::Text { line, column }, ContentError::Syntax(cause))
    })
}

/// Reads `NAME.ron`. If it is damaged, it becomes `NAME-damaged-1.ron`, and the rest is salvaged.
pub fn load<T: DeserializeOwned>(path: &Path, newest: u32) -> Loaded<T> {
    let problem = match file::read(path).map(|bytes| read(&bytes, newest)) {
        Ok(Ok(value)) => return Loaded::Read(value),
        Ok(Err(error)) => FileError::from(error),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Loaded::Missing,
        Err(error) => IoError::from(error).into(),
    };
    let damaged =
        matches!(problem, FileError::Content(ReadError::Empty | ReadError::Damaged { .. }));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| path.with_file_name(format!("{name}-damaged-{number}.ron")));
    match names.find(|aside| !aside.exists()) {
        Some(aside) if damaged && fs::rename(path, &aside).is_ok() => {
            let rest = salvage::<T>(&file::read(&aside).unwrap_or_default(), newest);
            // If the disk refuses it, this window still has it, and so has the file set aside.
            let _ = file::write(path, &rest);
            Loaded::SetAside(BadFile::new(&aside, problem), read(rest.as_bytes(), newest).ok())
        }
        _ => Loaded::LeftAlone(BadFile::new(path, problem)),
    }
}

#[test]
fn a_sign_that_only_looks_right_is_named() {
    let said = |text: &str| read::<Vec<String>>(text.as_bytes(), 1).unwrap_err().to_string();
    assert!(said("[\n\u{a0}\"a\"]").contains("U+00A0"));
    assert!(said("[“a”]").contains("U+201C"));
    assert!(said("[\"a\"，\"b\"]").contains("U+FF0C"));
    assert!(!said("[a]").contains("U+"));
}
