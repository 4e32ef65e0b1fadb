//! What can go wrong with a host's database.

use std::path::PathBuf;

use rusqlite::ErrorCode;

/// Why a host's database cannot be read or written. Each message is meant to follow the file's
/// name.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    /// The database has a version that this program does not know.
    #[error("it comes from a newer Gomoku (version {0}) and is left as it is")]
    Newer(u32),
    /// Another host holds the database's lock.
    #[error("another host is using it")]
    InUse,
    /// The file, or a game in it, is corrupt.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The system has refused an operation on a file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// SQLite has failed for another reason, such as a full disk.
    #[error(transparent)]
    Sql(rusqlite::Error),
}

impl From<rusqlite::Error> for StorageError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Sql(error),
        }
    }
}

/// Something that whoever runs a host should know, though the host goes on.
#[derive(Debug, thiserror::Error)]
pub enum StorageWarning {
    /// Saving has begun to fail, and the host is paused until it works again.
    #[error("cannot save, so the clocks are stopped: {0}")]
    NotSaved(StorageError),
    /// The database may hold more games than its limit.
    #[error("cannot remove the oldest games: {0}")]
    NotTrimmed(StorageError),
    /// The game with this id cannot be read.
    #[error("the game {0} is damaged, and is left as it is")]
    DamagedGame(String),
    /// The database has been rebuilt from what could be read of it.
    #[error(
        "the file was damaged ({damage}); {saved_games} games were saved, and {}; \
        the old file is kept as {}",
        if *.is_complete { "none was lost" } else { "some could not be read" },
        .old_file.display(),
    )]
    DamagedFile {
        /// What SQLite found wrong.
        damage: String,
        /// How many games the new file has.
        saved_games: u32,
        /// Whether every row of the damaged file could be read.
        is_complete: bool,
        /// Where the damaged file has been moved.
        old_file: PathBuf,
    },
}
