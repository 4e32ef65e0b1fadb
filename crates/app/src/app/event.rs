//! The events that the app handles. Most wrap the `Event` type of one screen or service.

use gomoku_store::{FileOrText, Settings, StoreReply};

use crate::cursor::Input;
use crate::notice::Notice;
use crate::online;
use crate::pending::Reply;
use crate::screens::game::{LocalEvent, SparringOptions};
use crate::screens::{self, Nav};
use crate::services::picker::{self, Purpose};
use crate::services::{engines, library, quit};

/// Anything that happens to the app: what the user does, a task's reply, or the passing of time.
pub enum Event {
    /// Goes to another screen.
    Go(Nav),
    /// Closes what is open within the screen, or else goes back.
    Escape,
    /// The pointer or the keys on whichever board is shown.
    Board(Input),
    Game(screens::game::Event),
    /// An event of any screen other than the game, the library and the lobby.
    Screen(screens::Event),
    Library(library::Event),
    Online(online::Event),
    Picker(picker::Event),
    Engines(engines::Event),
    /// The user's answer to the question about what quitting would lose.
    QuitAnswer(quit::Event),
    /// Opens an empty study board.
    NewStudy,
    /// Starts a *sparring* game, which plays out the position that is on the board.
    Spar(SparringOptions),
    /// Opens a game or a book, from a file or from text.
    Open(FileOrText),
    /// Opens whatever is on the clipboard.
    Paste,
    /// Asks the user for a file or a folder.
    Pick(Purpose),
    /// Replaces the settings with these.
    Configure(Settings),
    Quit,
    /// Shows a notice that comes from outside the app, such as that of a panic.
    Notify(Notice),
    /// Closes the first notice.
    Dismiss,
    /// Undoes the deletion that the first notice tells of.
    Restore,
    /// A task has sent a value to the screen or the service that started it.
    Reply(Reply),
    /// A report from the thread that keeps the games, the settings and the progress.
    Disk(StoreReply),
    /// The time that [`App::deadline`](crate::App::deadline) named has come.
    Tick,
}

impl From<screens::game::Event> for Event {
    fn from(event: screens::game::Event) -> Self {
        Self::Game(event)
    }
}

impl From<LocalEvent> for Event {
    fn from(event: LocalEvent) -> Self {
        Self::Game(screens::game::Event::Local(event))
    }
}

impl From<library::Event> for Event {
    fn from(event: library::Event) -> Self {
        Self::Library(event)
    }
}

impl From<online::Event> for Event {
    fn from(event: online::Event) -> Self {
        Self::Online(event)
    }
}

impl<T: Into<screens::Event>> From<T> for Event {
    fn from(event: T) -> Self {
        Self::Screen(event.into())
    }
}
