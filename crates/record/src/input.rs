//! Where a reader is in its text, and what it has to tell.

use super::error::{LeftOut, Warning, excerpt};
use super::{ContentError, Location, ReadError};

/// The warnings about one game. Past the first hundred they are only counted.
#[derive(Default)]
pub struct Warnings {
    list: Vec<Warning>,
}

impl Warnings {
    const LISTED: usize = 100;

    pub fn add(&mut self, location: Location, cause: impl Into<ContentError>, left_out: LeftOut) {
        if let Some(Warning { cause: ContentError::More(count), .. }) = self.list.last_mut() {
            *count += 1;
        } else if self.list.len() < Self::LISTED {
            self.list.push(Warning::new(location, cause.into(), left_out));
        } else {
            self.list.push(Warning::new(location, ContentError::More(1), LeftOut::Nothing));
        }
    }

    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.list)
    }
}

/// A reader names a place by a slice of the text. That costs nothing until [`Locator`] turns the
/// few places that are reported into lines and columns.
pub struct Input<'a> {
    whole: &'a str,
    pub rest: &'a str,
    pub warnings: Warnings,
    /// What is said only once in a file, and has been.
    told: Vec<ContentError>,
}

impl<'a> Input<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self { whole, rest: whole, warnings: Warnings::default(), told: Vec::new() }
    }

    pub fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    /// The game that begins here: all up to where `find` sees the next one.
    pub fn take_game(&mut self, find: fn(&str) -> Option<usize>) -> &'a str {
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        self.take(find(&self.rest[first..]).map_or(self.rest.len(), |next| first + next))
    }

    pub fn take_all(&mut self) -> &'a str {
        self.take(self.rest.len())
    }

    pub fn location(&self, part: &str) -> Location {
        Location::Byte(super::scan::offset(self.whole, part) + 1)
    }

    pub fn fail(&self, part: &str, cause: impl Into<ContentError>) -> ReadError {
        self.location(part).damaged(cause)
    }

    pub fn warn(&mut self, part: &str, cause: impl Into<ContentError>, left_out: LeftOut) {
        self.warnings.add(self.location(part), cause, left_out);
    }

    /// For a habit of the file, which would otherwise be named at each of its games.
    pub fn warn_once(&mut self, part: &str, cause: ContentError, left_out: LeftOut) {
        if self.told.contains(&cause) {
            return;
        }
        if self.told.len() < Warnings::LISTED {
            self.told.push(cause.clone());
        }
        self.warn(part, cause, left_out);
    }

    /// Names `text` as not read.
    pub fn skip(&mut self, text: &str) {
        let text = super::scan::trim(text);
        self.warn(text, ContentError::Stray(excerpt(text)), LeftOut::Item);
    }

    /// Warns that the game in `text` lacks its end.
    pub fn cut_short(&mut self, text: &str) {
        self.warn(&text[text.trim_end().len()..], ContentError::CutShort, LeftOut::Nothing);
    }
}

/// Counts lines and columns onwards from a known place, so that a file full of faults is still
/// read in linear time.
#[derive(Clone, Copy)]
pub struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    pub fn locate(&mut self, location: Location) -> Location {
        let Location::Byte(number) = location else { return location };
        let offset = self.text.floor_char_boundary(number - 1);
        if offset < self.offset {
            *self = Self::new(self.text);
        }
        let mut passed = &self.text[self.offset..offset];
        if let Some((lines, last)) = passed.rsplit_once('\n') {
            self.line += 1 + lines.bytes().filter(|&byte| byte == b'\n').count();
            (self.column, passed) = (1, last);
        }
        self.column += passed.chars().count();
        self.offset = offset;
        Location::Text { line: self.line, column: self.column }
    }
}
