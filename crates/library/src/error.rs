//! What can be wrong with the library.

use gomoku_store::IoError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LibraryError {
    #[error("it comes from a newer Gomoku (version {0}) and is left as it is; update the app")]
    Newer(i32),
    #[error("it is damaged ({0}); a rebuild saves the games that can still be read")]
    Damaged(String),
    #[error("its index is damaged; rebuild it")]
    DamagedIndex,
    #[error("another window is busy with it; try again later")]
    Busy,
    #[error("that is no longer in it")]
    Gone,
    #[error(transparent)]
    Disk(#[from] IoError),
}

#[cfg(feature = "sqlite")]
impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> Self {
        use std::io;

        use rusqlite::ErrorCode;
        let detail = error.to_string();
        let kind = match error.sqlite_error_code() {
            _ if matches!(error, rusqlite::Error::QueryReturnedNoRows) => return Self::Gone,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => return Self::Busy,
            Some(ErrorCode::DiskFull) => io::ErrorKind::StorageFull,
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
                io::ErrorKind::PermissionDenied
            }
            Some(
                ErrorCode::CannotOpen
                | ErrorCode::SystemIoFailure
                | ErrorCode::OutOfMemory
                | ErrorCode::FileLockingProtocolFailed,
            ) => io::ErrorKind::Other,
            _ => return Self::Damaged(detail),
        };
        Self::Disk(IoError { kind, detail })
    }
}
