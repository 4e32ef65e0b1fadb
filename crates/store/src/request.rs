//! What the app asks of the [`Store`](crate::Store), and what the store replies.

use std::ffi::OsString;
use std::sync::Arc;

use gomoku_coach::progress::Progress;
use gomoku_record::Record;

use crate::error::{BadFile, IoError};
use crate::games::{GameId, SavedGame, SavedGameList};
use crate::settings::Settings;

/// Something for the store to save, read or remove.
#[derive(Clone, Debug)]
pub enum StoreRequest {
    /// Saves a game in its own file, which is made the first time.
    SaveGame(GameId, Arc<Record>),
    /// Saves an online game, unless its file has the finished game already.
    SaveOnlineGame {
        /// The id by which this window knows the game.
        id: GameId,
        /// The name of the game's file, which is the same in every window.
        file: OsString,
        /// The game as its host has it.
        record: Arc<Record>,
    },
    /// Saves a game that the user is leaving, but only if its file has vanished.
    SaveGameIfMissing(GameId, Arc<Record>),
    /// Writes all that is unsaved, before the app quits. The reply is [`StoreReply::Flushed`].
    Flush,
    /// Removes the file of a game that has no move left.
    DiscardGame(GameId),
    /// Moves a game's file to the trash folder.
    TrashGame(GameId),
    /// Reads the games that were changed last. The reply is [`StoreReply::GamesListed`].
    ListGames {
        /// Any number. It comes back with the list, so that the app can tell an outdated one.
        revision: u64,
    },
    /// Reads a game by its file's name. The reply is [`StoreReply::GameLoaded`].
    LoadGame(OsString),
    /// Saves the settings that this window has changed.
    SaveSettings(Settings),
    /// Adds to the progress on the disk. The reply is [`StoreReply::Progress`].
    SaveProgress(Progress),
}

/// The answer to a request, or news of the disk.
#[derive(Debug)]
pub enum StoreReply {
    /// The games that were changed last.
    GamesListed {
        /// The number that the request had.
        revision: u64,
        /// The games, and the files among them that could not be read.
        list: SavedGameList,
    },
    /// The game that was asked for by its file's name.
    GameLoaded(Result<SavedGame, BadFile>),
    /// The last unfinished game, which is older than all that were listed.
    UnfinishedGameFound(SavedGame),
    /// The store has tried to write all that was unsaved. An error has the games that would be lost
    /// by quitting.
    Flushed(Result<(), RefusedGames>),
    /// Saving this kind of file has begun to fail, or works again.
    SaveStatus(FileKind, Result<(), IoError>),
    /// A game could not be moved to the trash folder.
    NotTrashed(IoError),
    /// All the progress, with what other windows have added.
    Progress(Progress),
    /// The file of progress was damaged, and has been moved to this name.
    ProgressSetAside(BadFile),
    /// The file of progress cannot be read, and stays as it is.
    ProgressUnread(BadFile),
}

/// The kinds of file that the store saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// The files in `games/`.
    Games,
    /// `settings.ron`.
    Settings,
    /// `progress.ron`.
    Progress,
}

/// The games that the disk refuses to save.
#[derive(Debug)]
pub struct RefusedGames {
    /// The games, each in its latest state.
    pub games: Vec<Arc<Record>>,
    /// Why the last of them was refused.
    pub error: IoError,
}
