//! What the user should know about a game that was read: what was guessed, and what was left out.

use std::fmt;

use crate::{ContentError, Location};

/// Something that was wrong or doubtful in a game, but did not keep it from being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The name of the file, if it is in an archive.
    pub member: Option<String>,
    /// Where in the file the trouble is.
    pub location: Location,
    /// What the trouble is.
    pub cause: ContentError,
    /// How much of the game it has cost.
    pub left_out: LeftOut,
}

/// How much of a game a [`Warning`] has cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    /// All was read.
    Nothing,
    /// What stands at the warning's location is missing, such as one label.
    Item,
    /// The move at the warning's location is missing, with all that follows from it.
    Branch,
}

impl Warning {
    pub(crate) fn new(location: Location, cause: ContentError, left_out: LeftOut) -> Self {
        Self { member: None, location, cause, left_out }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(member) = &self.member {
            write!(f, "{member}: ")?;
        }
        if self.location != Location::File {
            write!(f, "{}: ", self.location)?;
        }
        let consequence = match self.left_out {
            LeftOut::Nothing => "",
            LeftOut::Item => "; it is left out",
            LeftOut::Branch => "; the rest of this branch is left out",
        };
        write!(f, "{}{consequence}", self.cause)
    }
}

/// Collects the warnings about one game. Past the first hundred they are only counted.
#[derive(Default)]
pub struct Warnings {
    list: Vec<Warning>,
}

impl Warnings {
    /// How many warnings are listed before the rest are only counted.
    pub(crate) const MOST_LISTED: usize = 100;

    /// Adds a warning, or counts it if the list is full.
    pub fn add(&mut self, location: Location, cause: impl Into<ContentError>, left_out: LeftOut) {
        if let Some(Warning { cause: ContentError::More(count), .. }) = self.list.last_mut() {
            *count += 1;
        } else if self.list.len() < Self::MOST_LISTED {
            self.list.push(Warning::new(location, cause.into(), left_out));
        } else {
            self.list.push(Warning::new(location, ContentError::More(1), LeftOut::Nothing));
        }
    }

    /// Returns the warnings so far, and starts afresh.
    pub fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.list)
    }
}
