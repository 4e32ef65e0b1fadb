//! What the user can do on the study board.
//!
//! The *line* is the variation that the board follows. A *step* is a move on it, or another action
//! such as a swap.

use gomoku_record::Heading;
use gomoku_rules::{Action, Colour, OpeningRule, Rule, Sign, Symmetry};

use super::Tool;

/// An event of the study board itself. The analysis panel and the export sheet have their own event
/// types.
#[derive(Debug)]
pub enum Event {
    /// Shows the position after this many steps of the line, or its last position.
    Seek(usize),
    /// Goes this many steps forward along the line, or back if the number is negative.
    Step(isize),
    /// Shows the reply with this `index` to the position after `depth` steps of the line.
    ChooseVariation {
        depth: usize,
        index: usize,
    },
    /// Goes this many places along the alternatives to the last move.
    SwitchVariation(isize),
    ToggleAutoplay,

    /// Shows the game with this index, in a file that has several.
    ShowGame(usize),
    /// Turns a plain replay into the whole study board.
    LeaveReplay,
    UseTool(Tool),
    /// Sets the text of the labels that are put down next. If it is empty, they are lettered.
    SetLabelText(String),
    Edit(GameEdit),
    Annotate(Annotation),
    Scoresheet(ScoresheetEntry),

    Copy(Copyable),
    /// The file of this name has been written.
    Exported(String),

    /// Has the coach review the game.
    Review,
    /// Drills the variations below the position shown, with the user playing this colour.
    Drill(Colour),
    /// Searches the library for the position shown.
    FindPosition,
}

impl Event {
    /// Whether the event only shows another position of the game.
    pub fn is_navigation(&self) -> bool {
        matches!(
            self,
            Self::Seek(_) | Self::Step(_) | Self::ChooseVariation { .. } | Self::SwitchVariation(_)
        )
    }
}

/// A change to the game as a whole, or to its tree of variations.
#[derive(Debug)]
pub enum GameEdit {
    /// Makes the line that is being followed the main line.
    Promote,
    /// Deletes the last move on the board, with all that follows it.
    Delete,
    /// Rotates or mirrors the whole game.
    Transform(Symmetry),
    /// Starts from the stones on the board, with this colour to move.
    SetTurn(Colour),
    /// Starts from an empty board.
    ClearBoard,
    SetRule(Rule),
    /// Sets the players, the event, the result and the like.
    SetHeading(Box<Heading>),
    Undo,
    Redo,
}

/// What the user does with the comment on the position shown, or with the sign on its last move.
#[derive(Debug)]
pub enum Annotation {
    /// Replaces the page of the comment that is shown.
    Comment(String),
    NextCommentPage,
    PreviousCommentPage,
    /// Gives the last move this sign, such as `!?`, or takes the sign away if the move has it.
    ToggleSign(Sign),
    /// Adds `!` or `?` to the last move's sign.
    TypeSign(char),
}

/// What a scoresheet records besides the stones.
#[derive(Debug)]
pub enum ScoresheetEntry {
    /// A pass, or a step of the opening that places no stone, such as a swap.
    Act(Action),
    /// Enters the points that the user has chosen as the fifth moves that Black offered.
    ConfirmFifthMoves,
    SetOpeningRule(OpeningRule),
    /// Gives up a change of the opening rule that is still asking for swaps or fifth moves.
    KeepOpeningRule,
}

/// What can be copied to the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copyable {
    /// The whole game with its variations, as SGF.
    Game,
    /// The list of moves that leads to the position shown.
    Position,
}
