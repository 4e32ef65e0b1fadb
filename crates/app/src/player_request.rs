//! What the user asks for as a player in a game, whether this computer referees it or a host does.

use gomoku_protocol::Offer;
use gomoku_rules::{Action, Point};

#[derive(Clone, Debug)]
pub(crate) enum PlayerRequest {
    /// A stone, a pass, or one of an opening's choices.
    Act(Action),
    /// A whole set of fifth moves, under an opening rule that has Black offer several.
    FifthMoves(Vec<Point>),
    GiveUp(GiveUp),
    /// Offers a draw, a takeback or a rematch.
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
    Withdraw(Offer),
    /// Takes the win from an online opponent who has been away for too long.
    ClaimWin,
}

/// A way for one player to end a game without the other's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GiveUp {
    Resign,
    /// Calls an online game off, with no result, before both players have moved.
    Abort,
}
