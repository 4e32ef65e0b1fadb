//! Keeps the player's settings, games and progress in files, and reads the files that they open.
//!
//! Start at [`Store`], which takes each [`StoreRequest`] from the app and answers with
//! [`StoreReply`]s. [`Folders`] says where everything is kept, and [`FileReader`] opens a file of
//! the user's own. `docs/storage.md` describes the files.
//!
//! Whatever touches the disk blocks, so the app itself uses only the plain types, and leaves the
//! calls to a worker thread. Several windows of the app may share the same folders.

#![warn(missing_docs)]

mod contents;
mod crash_log;
mod error;
mod file;
mod folders;
pub mod game_files;
mod games;
mod health;
pub mod lessons;
mod progress;
mod request;
mod reviews;
mod salvage;
mod saver;
mod settings;
pub mod sqlite_files;
mod store;
#[cfg(test)]
mod tests;
pub mod user_files;
mod versioned;

pub use contents::{
    FileContents, FileIssue, FileIssueKind, FileOrText, FileReader, GameSummary, ListedFile,
    LoadedGames,
};
pub use crash_log::CrashLog;
pub use error::{BadFile, FileError, IoError};
pub use folders::Folders;
pub use games::{GameId, RECENT_GAMES, SavedGame, SavedGameList};
pub use request::{FileKind, RefusedGames, StoreReply, StoreRequest};
pub use reviews::ReviewCache;
pub use settings::{
    Appearance, ColourChoice, EngineRole, KnownEngine, KnownEngines, Language, OnlineSeat,
    PlaybackSpeed, Preset, Settings, SettingsVersion, UnusableSettings, WindowSize,
};
pub use store::{OpenedStore, Store};
