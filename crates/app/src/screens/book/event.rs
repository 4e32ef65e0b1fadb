//! What the user can do in an opening book.

use encoding_rs::Encoding;
use gomoku_rules::{Colour, Point, Rule};

use crate::task::MergeSource;

/// An event of the book screen itself. The analysis panel and the export sheet have their own event
/// types.
pub enum Event {
    /// Goes this many moves forward, or back if the number is negative. Forward follows the line
    /// that was last shown, and from its end each position's first move.
    Step(isize),
    /// Lists the comments that have these words.
    SearchComments(String),
    /// Goes to the position of the comment with this index in that list.
    ShowMatch(usize),

    Change(Change),
    /// Adds the lines of a file, of another book or of some games.
    Merge(MergeSource),
    Rename(String),
    /// Switches whether the computer plays from this book.
    ToggleUse,
    /// Makes a RenLib file of the book in this encoding, or else in the one that the book came in.
    ExportInEncoding(Option<&'static Encoding>),

    /// Deletes the whole book, and leaves the screen.
    Remove,
    /// Opens the lines below the position shown on the study board.
    StudyBranch,
    /// Searches the library for the position shown.
    FindPosition,
}

/// A change to the book's positions. It is ignored during a merge, whose result would overwrite it.
pub enum Change {
    /// Plays a stone, or with `None` a pass. A move that the book lacks is added.
    Play(Option<Point>),
    /// Takes the last move out of the book.
    DeleteMove,
    /// Swaps the move with this index in the list with the one above it.
    RaiseMove(usize),
    Comment(String),
    /// Sets the label of the last move.
    Label(String),
    /// Says who wins in the position shown, in the user's judgement.
    MarkWinner(Option<Colour>),
    SetRule(Rule),
    Undo,
    Redo,

    /// Has the engine look for forced wins at the ends of the lines below the position shown.
    Examine,
    /// Pauses the engine's examination, or resumes it.
    ToggleExamination,
    EndExamination,
}
