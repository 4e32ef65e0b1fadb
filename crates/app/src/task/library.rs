//! Tasks for the library, which holds the user's own games and the imported ones.
//!
//! Each `unsaved` field holds this window's recent games, which the disk may not have yet. [`Hits`]
//! are the games that a search has found.

use std::collections::BTreeSet;
use std::path::PathBuf;

use gomoku_coach::insight::{GameKey, OwnNames, ReviewedGame};
use gomoku_library::{
    BookMetadata, Collection, DeletedItem, Hits, ImportReport, ImportedId, LibraryError,
    PlayerStats, Query, Selection,
};
use gomoku_record::{Heading, Record};
use gomoku_rules::Rule;
use gomoku_store::{IoError, SavedGame};

use crate::pending::Ticket;

pub enum LibraryTask {
    /// Finds one page of games.
    Search {
        request: LibrarySearch,
        ticket: Ticket<Hits>,
    },
    /// Sums up the games of the player whom `query` names.
    CountPlayerStats {
        query: Query,
        unsaved: Vec<SavedGame>,
        ticket: Ticket<Result<PlayerStats, LibraryError>>,
    },
    LoadImported {
        id: ImportedId,
        ticket: Ticket<Result<Record, LibraryError>>,
    },
    /// If the edit removes something, the reply has what is needed to restore it.
    Edit {
        edit: LibraryEdit,
        ticket: Ticket<Result<Option<DeletedItem>, LibraryError>>,
    },
    /// `usual_rule` is assumed for games that name no rule.
    Import {
        job: ImportJob,
        usual_rule: Rule,
        ticket: Ticket<ImportProgress>,
    },
    /// Writes the selected games into one file, whose extension picks the format.
    Export {
        path: PathBuf,
        selection: Selection,
        unsaved: Vec<SavedGame>,
        ticket: Ticket<Result<(), IoError>>,
    },
    /// Reviews the player's latest games that have no review yet.
    ReviewBacklog {
        backlog: Backlog,
        ticket: Ticket<BacklogProgress>,
    },
    /// Drops all that is cached of the database, after it has been rebuilt.
    ClearCache,
}

/// What to search for, and the index of the page that is wanted.
pub struct LibrarySearch {
    pub query: Query,
    pub page: usize,
    pub unsaved: Vec<SavedGame>,
    /// Whether the folder of games may have changed, and is to be read again first.
    pub refresh: bool,
}

/// A change to the library's database.
pub enum LibraryEdit {
    /// Sets an imported game's players, event, result and the like.
    SetHeading(ImportedId, Box<Heading>),
    DeleteGame(ImportedId),
    RemoveCollection(Collection),
    RemoveBook(BookMetadata),
    Restore(DeletedItem),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportJob {
    /// Adds the games in these files and folders.
    Import(Vec<PathBuf>),
    /// Makes the database afresh, from what can be read of it.
    Rebuild,
}

pub enum ImportProgress {
    Running(ImportReport),
    Finished(ImportReport),
}

/// Says which games are the player's own, and which of those need no review.
pub struct Backlog {
    /// The names under which the player appears in games.
    pub names: OwnNames,
    pub unsaved: Vec<SavedGame>,
    /// The games that have a review already.
    pub reviewed: BTreeSet<GameKey>,
}

/// What the review of the backlog reports.
pub enum BacklogProgress {
    GamesLeft(usize),
    Reviewed(GameKey, ReviewedGame),
    Finished,
}
