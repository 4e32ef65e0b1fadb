//! What can go wrong with the library's two databases: that of the games, and that of the books.

use gomoku_store::IoError;

/// Why a database could not be used. Each message is meant to follow the name of its file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LibraryError {
    /// The file has this version, which only a newer app can read.
    #[error("it comes from a newer Gomoku (version {0}) and is left as it is; update the app")]
    Newer(i32),
    /// The file is damaged, or is not one of ours. The text says how.
    #[error("it is damaged ({0}); a rebuild saves the games that can still be read")]
    Damaged(String),
    /// Only the search index is damaged, so a rebuild loses nothing.
    #[error("its index is damaged; rebuild it")]
    DamagedIndex,
    /// Another window has been writing for too long.
    #[error("another window is busy with it; try again later")]
    Busy,
    /// The game, collection or book that was asked for has been deleted.
    #[error("that is no longer in it")]
    Gone,
    /// The disk refused to read or to write.
    #[error(transparent)]
    Disk(#[from] IoError),
}
