//! What the user can do in the library. A *hit* is a game that its search has found.

use gomoku_library::{GameLocation, SortColumn};
use gomoku_record::Heading;
use gomoku_rules::{Action, Size};

use super::Filters;
use crate::task::{BookSource, ImportJob};

pub enum Event {
    /// Replaces the filters with these.
    Filter(Filters),
    /// Sorts by this column. If the list is sorted by it already, the order is reversed.
    Sort(SortColumn),
    /// Shows the page of hits with this index.
    ShowPage(usize),
    /// Opens the board on which a position to search for is laid out, or closes it.
    ToggleExplorer,
    Explore(ExplorerEdit),

    /// Does something with the game that is stored at this location.
    Act(GameLocation, RowAction),
    /// Opens the hit that is this many rows from the one that is open on the study board.
    StepThroughHits(isize),
    /// Ticks a game's box, or unticks it.
    ToggleTick(GameLocation),
    UntickAll,

    OpenBook(BookSource),
    /// Opens a book, and merges the [selection](super::Library::selection) into it.
    AddToBook(BookSource),

    /// Removes the collection that is being searched.
    RemoveCollection,
    StartImport(ImportJob),
    CancelImport,
    /// Puts away the report of the last import, and the last error.
    DismissReport,
}

/// A change to the position that is being searched for.
pub enum ExplorerEdit {
    Play(Action),
    /// Takes back the last move. If there is none, it clears the stones that were set up.
    TakeBack,
    Clear,
    /// Starts again on an empty board of this size.
    Resize(Size),
}

/// What can be done with one game in the list.
#[derive(Clone, Debug)]
pub enum RowAction {
    Open,
    /// Plays on in an unfinished game.
    Resume,
    /// Sets the players, the event, the result and the like.
    SetHeading(Box<Heading>),
    Delete,
}
