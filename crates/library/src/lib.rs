//! What is asked of the library of games and opening books, and what it answers. `gomoku-database`
//! does the work.

mod book;
mod collection;
mod conduct;
mod error;
mod hits;
mod import;
mod locate;
mod names;
mod player_stats;
mod query;
mod repertoire;
mod results;

pub use book::{BookEdit, BookId, BookMetadata, BookNotice, BookSaved, Provenance, StoredBook};
pub use collection::{Collection, CollectionId, DeletedItem, ImportedId};
pub use error::LibraryError;
pub use hits::{
    GAMES_PER_PAGE, GameLocation, Hit, Hits, NextMove, PlayerSuggestion, PositionMatch,
};
pub use import::{ImportIssue, ImportIssueKind, ImportReport};
pub use locate::locate;
pub use names::{PlayerPattern, fold, id_code, with_id};
pub use player_stats::{
    FifthMoveOffers, OpeningResults, PlayedOpening, PlayerStats, SwapCount, YearResults,
};
pub use query::{Query, Scope, Selection, SortColumn, SortOrder};
pub use repertoire::Repertoire;
pub use results::{GameCounts, ResultKind};
