//! The text that a reader works through, and the warnings that it gathers on the way.
//!
//! A reader says where something is by passing the slice of the text in which it stands. That is
//! only a byte offset, and costs nothing. The few places that are reported become lines and columns
//! later.

use crate::error::excerpt;
use crate::{ContentError, LeftOut, Location, ReadError, Warnings, scan};

/// A text file that is being read.
pub struct Input<'a> {
    whole: &'a str,
    /// What is still to be read. It must stay a slice of the whole text.
    pub rest: &'a str,
    /// The warnings about the game that is being read.
    pub warnings: Warnings,
    /// What [`warn_once`](Self::warn_once) has said so far.
    said_once: Vec<ContentError>,
}

impl<'a> Input<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self { whole, rest: whole, warnings: Warnings::default(), said_once: Vec::new() }
    }

    /// Goes past the next `bytes`, and returns them.
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    pub fn take_all(&mut self) -> &'a str {
        self.take(self.rest.len())
    }

    /// Takes all up to the offset that `find_start` gives, or all that is left if it gives none.
    pub fn take_until(&mut self, find_start: impl Fn(&str) -> Option<usize>) -> &'a str {
        self.take(find_start(self.rest).unwrap_or(self.rest.len()))
    }

    /// Takes the game that begins here: all up to where `find_game` sees the next one begin.
    pub fn take_game(&mut self, find_game: fn(&str) -> Option<usize>) -> &'a str {
        // The search starts one character in, or it would find this very game.
        let skipped = self.rest.chars().next().map_or(0, char::len_utf8);
        self.take_until(|rest| Some(skipped + find_game(&rest[skipped..])?))
    }

    /// Where `part`, a slice of the text, begins.
    pub fn location(&self, part: &str) -> Location {
        Location::Byte(scan::offset(self.whole, part) + 1)
    }

    /// The error for a fault in `part` that costs the whole game.
    pub fn error_at(&self, part: &str, cause: impl Into<ContentError>) -> ReadError {
        cause.into().at(self.location(part))
    }

    /// The error for a `part` that should have had the form of `example`.
    pub fn expected_like(&self, example: &'static str, part: &str) -> ReadError {
        self.error_at(part, ContentError::expected_like(example, part))
    }

    /// Adds a warning about `part`, a slice of the text.
    pub fn warn(&mut self, part: &str, cause: impl Into<ContentError>, left_out: LeftOut) {
        self.warnings.add(self.location(part), cause, left_out);
    }

    /// Warns only the first time in a file. This is for a habit that each of its games may have.
    pub fn warn_once(&mut self, part: &str, cause: ContentError, left_out: LeftOut) {
        if self.said_once.contains(&cause) {
            return;
        }
        // The list is bounded, since a file may have any number of distinct faults.
        if self.said_once.len() < Warnings::MOST_LISTED {
            self.said_once.push(cause.clone());
        }
        self.warn(part, cause, left_out);
    }

    /// Warns that `part` is no part of a game, and is left out.
    pub fn warn_stray(&mut self, part: &str) {
        let part = scan::trim(part);
        self.warn(part, ContentError::Stray(excerpt(part)), LeftOut::Item);
    }

    /// Warns that the game in `part` lacks its end.
    pub fn warn_cut_short(&mut self, part: &str) {
        let end = &part[part.trim_end().len()..];
        self.warn(end, ContentError::CutShort, LeftOut::Nothing);
    }
}
