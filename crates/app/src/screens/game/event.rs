//! What the user can do on the game screen, other than on the board itself.

use gomoku_protocol::Offer;
use gomoku_rules::Action;

/// An event names exactly what its button said, such as which offer it accepts. It can therefore be
/// refused if the game has changed since the button was drawn.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Passes, or makes one of an opening's choices.
    Act(Action),
    /// Submits the set of fifth moves that the user has put on the board, for White to choose from.
    ConfirmFifthMoves,
    /// Asks whether the user really wants to resign.
    Resign,
    ConfirmResign,
    /// Asks whether the user really wants to call an online game off.
    Abort,
    ConfirmAbort,
    /// Makes the offer of a draw that the user has been asked to confirm.
    ConfirmDrawOffer,
    /// Leaves the rated game that the user has been asked about, for a new one.
    ConfirmNewGame,
    /// Answers no to whatever the user has been asked to confirm.
    KeepPlaying,
    /// Offers a draw, a takeback or a rematch. In a local game only a draw is offered, since undo
    /// and a rematch need no consent there. A program answers at once, so an offer to one is
    /// confirmed first.
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
    Withdraw(Offer),
    /// Takes the win from an online opponent who has been away for too long.
    ClaimWin,
    /// Has the coach review the game.
    Review,
    Local(LocalEvent),
}

/// What the user can do only in a game on this computer.
#[derive(Clone, Copy, Debug)]
pub enum LocalEvent {
    Undo,
    Redo,
    /// Asks for a hint, or for more of the one that is shown.
    Hint,
    TogglePause,
    /// Starts a new game, or first asks the user if that would break off a rated one.
    NewGame,
    Rematch,
    /// Adds a game that was played out from a position, as a variation, to the screen that the
    /// position came from.
    Adopt,
    /// Opens the game to step through it.
    Replay,
    /// Stands by the move that the coach warned of, or asks a failed engine again.
    PlayOn,
    /// Seats the built-in engine in the place of an outside one that has failed.
    TakeOver,
}
