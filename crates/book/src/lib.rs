//! Opening books for five in a row, held in memory. A book may have millions of positions.
//!
//! A [`Book`] is looked up by position, so any order of moves, and any turn or mirror image of the
//! board, find the same [`BookEntry`]. A *book move* is any move that leads to a position in the
//! book.
//!
//! ```
//! use gomoku_book::{Book, BookEntry, SymmetryKeys};
//! use gomoku_rules::{Rule, Size};
//!
//! let mut book = Book::new(Rule::Renju, Size::DEFAULT);
//! let line = [Some("h8".parse()?), Some("h9".parse()?)];
//! let comment = "Direct".into();
//! let change = book.change_that_edits(&line, |entry| Some(BookEntry { comment, ..entry }));
//! book.apply(change.into());
//!
//! // White's stone beside the centre gives the same position, turned by a quarter.
//! let turned = book.game(&[Some("h8".parse()?), Some("i8".parse()?)]);
//! let entry = book.get(SymmetryKeys::of(turned.state()).key());
//! assert_eq!(entry.map(|entry| entry.comment.as_str()), Some("Direct"));
//! # Ok::<(), gomoku_rules::PointError>(())
//! ```
//!
//! A book has two parts. The *author's tree* is the tree of moves that it was made from, in its own
//! order. It never changes, so it can be written out again as it came, or be replaced by a newer
//! edition. The user's *edits* lie over it.
//!
//! Only [`Book::apply`] alters those edits. The methods that edit or merge return a [`BookChange`]
//! instead, so that the work can be done on another thread, and be saved and undone as a
//! [`Revision`].
//!
//! | To | Start at |
//! |---|---|
//! | Make a book of a file | [`read_renlib`], [`Book::from_record`] |
//! | Read it | [`Book::get`], [`Book::moves`], [`Book::search_comments`] |
//! | Change it | [`Book::change_that_edits`], [`Book::merge_record`], [`Book::examine`] |
//! | Write it as a file | [`Book::to_game`], [`Book::to_renlib`] |
//! | Keep it in a database | [`Book::author_chunks`], [`Book::patch_updates`], [`TreeLoader`] |

#![warn(missing_docs)]

mod author_tree;
mod book;
mod branch;
mod change;
mod compact_tree;
mod edit;
mod entry;
mod entry_table;
mod examine;
mod export;
mod import;
mod json;
mod key;
mod line;
mod load;
mod merge;
mod moves;
mod patch;
mod rebase;
mod revision;
mod search;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod version_1;
mod whole_tree;

pub use book::Book;
pub use change::{BookChange, GameFingerprint};
pub use compact_tree::ChunkError;
pub use entry::{BookEntry, BookVerdict, VerdictSource};
pub use examine::ExaminationUpdate;
pub use import::{RenlibBook, is_book, read_renlib};
pub use key::{PositionKey, PositionMap, SymmetryKeys};
pub use line::{BookLine, StoneOrPass, to_action};
pub use load::{BookLoader, TreeLoader};
pub use merge::{MergeAs, SkipReason};
pub use moves::BookMove;
pub use patch::{Patch, PatchUpdate};
pub use revision::Revision;
pub use search::CommentMatch;
pub use version_1::UpgradedBook;

/// The version of the form in which books are stored: their keys, chunks and patches, and the
/// tables that hold those.
pub const VERSION: u32 = 2;
