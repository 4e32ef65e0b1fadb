//! Quitting. The app ends only when every game and book is on a disk, or when the user agrees to
//! lose what is not.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_record::{ExportFormat, Record};
use gomoku_store::{IoError, StoreRequest};

use crate::context::Context;
use crate::effect::Effect;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{ClipboardError, FileTask, SystemTask};

/// The user's answer, when they are told that the disk has refused something.
pub enum Event {
    /// Copies the unsaved games to the clipboard.
    Copy,
    /// Quits, and loses what is unsaved.
    QuitAnyway,
    Stay,
}

/// What holds up quitting. The books are saved first, and then the games.
pub enum Quitting {
    /// The user has not asked to quit, or the disk has yet to say whether it has every game.
    No,
    /// Edits of books are being saved, or the disk has refused them.
    WaitingForBooks,
    GamesRefused(UnsavedGames),
}

/// The games that the disk refused when the user asked to quit.
pub struct UnsavedGames {
    pub games: Vec<Arc<Record>>,
    /// Why the disk has refused them.
    pub error: IoError,
    pub rescue: Rescue,
    writing: Option<Pending<Result<(), IoError>>>,
    copying: Option<Pending<Result<(), ClipboardError>>>,
}

/// How the last try to keep the unsaved games in another way went.
pub enum Rescue {
    Untried,
    /// The games are on the clipboard. The app stays open, since on some systems the clipboard is
    /// emptied when it ends.
    Copied,
    NoClipboard,
    NotWritten(IoError),
}

impl Quitting {
    pub fn unsaved_games(&self) -> Option<&UnsavedGames> {
        match self {
            Self::GamesRefused(unsaved) => Some(unsaved),
            Self::No | Self::WaitingForBooks => None,
        }
    }

    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) {
        match (event, &mut *self) {
            (Event::Stay, _) => *self = Self::No,
            (Event::QuitAnyway, Self::WaitingForBooks) => self.go_on_to_games(cx),
            (Event::QuitAnyway, Self::GamesRefused(_)) => cx.effects.push(Effect::Quit),
            (Event::Copy, Self::GamesRefused(unsaved)) => unsaved.copy(cx),
            // A book cannot be copied, and with no question open there is nothing to answer.
            (Event::Copy, Self::WaitingForBooks) | (_, Self::No) => {}
        }
    }

    /// Goes on to the games, if the books were being waited for and are saved.
    pub(crate) fn advance(&mut self, cx: &mut Context) {
        if matches!(self, Self::WaitingForBooks) && cx.book_saves.is_empty() {
            self.go_on_to_games(cx);
        }
    }

    /// Asks the disk whether it has every game. Its report ends the app, or names those that it
    /// lacks.
    fn go_on_to_games(&mut self, cx: &mut Context) {
        *self = Self::No;
        cx.ask_disk(StoreRequest::Flush);
    }

    /// Writes the unsaved games to `path`, and quits if that works.
    pub(crate) fn rescue_games(&mut self, path: PathBuf, cx: &mut Context) {
        if let Self::GamesRefused(unsaved) = self {
            let games = unsaved.games.clone();
            unsaved.writing = Some(cx.start(|ticket| FileTask::WriteGames { path, games, ticket }));
        }
    }

    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Self::GamesRefused(unsaved) = self else { return };
        match reply.complete(&mut unsaved.copying) {
            Some(Ok(Ok(()))) => unsaved.rescue = Rescue::Copied,
            Some(Ok(Err(ClipboardError)) | Err(Panicked)) => unsaved.rescue = Rescue::NoClipboard,
            None => {}
        }
        match reply.complete(&mut unsaved.writing) {
            Some(Ok(Ok(()))) => cx.effects.push(Effect::Quit),
            Some(Ok(Err(error))) => unsaved.rescue = Rescue::NotWritten(error),
            Some(Err(Panicked)) | None => {}
        }
    }
}

impl UnsavedGames {
    pub(crate) fn new(games: Vec<Arc<Record>>, error: IoError) -> Self {
        Self { games, error, rescue: Rescue::Untried, writing: None, copying: None }
    }

    fn copy(&mut self, cx: &mut Context) {
        let games = self.games.clone();
        let task =
            cx.start(|ticket| SystemTask::CopyGames { games, target: ExportFormat::Sgf, ticket });
        self.copying = Some(task);
    }
}
