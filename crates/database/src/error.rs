//! Turns SQLite's errors into the library's own.

use std::io;

use gomoku_library::LibraryError;
use gomoku_store::IoError;
use rusqlite::ErrorCode;

/// A [`LibraryError`] into which `?` can turn SQLite's errors. It needs this wrapper because
/// `gomoku-library` does not know of SQLite.
#[derive(Debug)]
pub struct DbError(pub LibraryError);

pub type DbResult<T> = Result<T, DbError>;

impl DbError {
    pub fn damaged(reason: impl ToString) -> Self {
        Self(LibraryError::Damaged(reason.to_string()))
    }

    /// Converts an error that was met in the search index, where a rebuild mends any damage.
    pub fn in_index(error: rusqlite::Error) -> Self {
        match Self::from(error) {
            Self(LibraryError::Damaged(_) | LibraryError::Gone) => Self(LibraryError::DamagedIndex),
            other => other,
        }
    }
}

impl From<rusqlite::Error> for DbError {
    fn from(error: rusqlite::Error) -> Self {
        if error == rusqlite::Error::QueryReturnedNoRows {
            return Self(LibraryError::Gone);
        }
        let disk = |kind| LibraryError::Disk(IoError { kind, detail: error.to_string() });
        Self(match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => LibraryError::Busy,
            Some(ErrorCode::DiskFull) => disk(io::ErrorKind::StorageFull),
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                disk(io::ErrorKind::PermissionDenied)
            }
            Some(
                ErrorCode::CannotOpen
                | ErrorCode::SystemIoFailure
                | ErrorCode::OutOfMemory
                | ErrorCode::FileLockingProtocolFailed,
            ) => disk(io::ErrorKind::Other),
            _ => LibraryError::Damaged(error.to_string()),
        })
    }
}

impl From<io::Error> for DbError {
    fn from(error: io::Error) -> Self {
        Self(LibraryError::Disk(error.into()))
    }
}

impl From<LibraryError> for DbError {
    fn from(error: LibraryError) -> Self {
        Self(error)
    }
}

impl From<DbError> for LibraryError {
    fn from(DbError(error): DbError) -> Self {
        error
    }
}
