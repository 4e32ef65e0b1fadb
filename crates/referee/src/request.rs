//! What a player can ask of the referee, and how the referee answers.

use gomoku_rules::{Action, ActionError, Seat};

/// What a seat asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatRequest {
    /// Plays a stone, a pass, or one of an opening rule's choices.
    Act(Action),
    /// Gives up the game, which a seat may do out of turn.
    Resign,
    /// Offers the other seat a draw or a takeback. An offer of a fifth move is an
    /// [`Act`](Self::Act).
    Offer(Proposal),
    /// Accepts the other seat's offer.
    Accept,
    /// Declines the other seat's offer.
    Decline,
}

/// What needs the consent of both seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// To end the game as a draw.
    Draw,
    /// To go back to the last turn of the seat that asks.
    Takeback,
}

/// An offer that waits for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingOffer {
    /// The seat that made the offer.
    pub by: Seat,
    /// What is offered.
    pub proposal: Proposal,
}

/// What the referee has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// This action was added to the game. If the seat's time had run out, the action is that loss,
    /// and not what was asked for.
    Played(Action),
    /// This proposal waits for an answer.
    Offered(Proposal),
    /// This proposal was declined.
    Declined(Proposal),
    /// A takeback was accepted, and the game has gone back.
    TakenBack,
}

/// Why the referee refuses a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RefereeError {
    /// The other seat must act.
    #[error("it is the other player's turn")]
    NotYourTurn,
    /// The position does not allow the action.
    #[error(transparent)]
    Illegal(#[from] ActionError),
    /// The request is out of order, such as a draw offered on the first move.
    #[error("the rules do not allow that now")]
    NotAllowed,
    /// The other seat has made no offer.
    #[error("there is no offer to answer")]
    NoOffer,
}
