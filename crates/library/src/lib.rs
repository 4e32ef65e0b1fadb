//! What is asked of the library of games and opening books, and what it answers.
//!
//! The *library* is every game that the player can search: their own saved games, and the
//! *collections* that they have imported. This crate has only its plain types, and the work that
//! needs no disk, so that the app can be built for a browser. `gomoku-database` does the rest.
//!
//! Start at [`Query`], whose answer is [`Hits`]. An import ends in an [`ImportReport`].
//! [`PlayerStats`] sums up one player's games, and [`BookMetadata`] describes a stored opening
//! book.

#![warn(missing_docs)]

mod attribution;
mod book;
mod collection;
mod error;
mod hits;
mod import;
mod locate;
mod names;
mod player_stats;
mod query;
mod renjunet;
mod repertoire;
mod results;
#[cfg(test)]
mod tests;

pub use book::{BookEdit, BookId, BookMetadata, BookNotice, BookOrigin, BookSaved, StoredBook};
pub use collection::{Collection, CollectionId, DeletedItem, ImportedId};
pub use error::LibraryError;
pub use hits::{
    GAMES_PER_PAGE, GameLocation, Hit, Hits, NextMove, PlayerSuggestion, PositionMatch,
};
pub use import::{ImportIssue, ImportIssueKind, ImportReport};
pub use locate::locate;
pub use names::{PlayerPattern, fold, player_id_hash};
pub use player_stats::{
    FifthMoveOffers, OpeningResults, PlayedOpening, PlayerStats, SwapCount, YearResults,
};
pub use query::{Query, Scope, Selection, SortColumn, SortOrder};
pub use repertoire::Repertoire;
pub use results::{GameCounts, ResultKind};
