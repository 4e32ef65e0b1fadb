//! Which question the game screen puts to the user, where more than one is open.

use std::time::Instant;

use gomoku_coach::Reason;
use gomoku_piskvork::OutsideEngineError;
use gomoku_protocol::Offer;

use super::{Activity, GameScreen, Table};
use crate::player_request::GiveUp;

/// A question stands in the place of the game's status until it is answered.
pub enum Question<'a> {
    /// Does the user really want to give the game up?
    GiveUp(GiveUp),
    /// Does the user really want to offer the program a draw?
    OfferDraw,
    /// Does the user really want to leave a rated game for a new one?
    NewGame,
    /// Does the user accept what the other player offers?
    Offer(Offer),
    /// The user's last move loses, for this reason. Do they take it back?
    LosingMove(&'a Reason),
    /// An outside engine has failed. Is it to be asked again, or replaced?
    EngineFailed(&'a OutsideEngineError),
    /// An online opponent has been away for too long. Does the user claim the win?
    ClaimWin,
}

/// What the user has asked for, and has yet to confirm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confirmation {
    GiveUp(GiveUp),
    DrawOffer,
    NewGame,
}

impl Confirmation {
    /// Whether it can still be carried out, as the game stands.
    pub fn is_possible(self, table: Table) -> bool {
        match self {
            Self::GiveUp(way) => table.way_to_give_up() == Some(way),
            Self::DrawOffer => matches!(table, Table::Local(game) if game.can_offer_draw()),
            Self::NewGame => !table.is_over(),
        }
    }
}

impl GameScreen {
    /// The most pressing of the open questions.
    pub fn question<'a>(&self, table: Table<'a>, now: Instant) -> Option<Question<'a>> {
        if let Some(confirmation) = self.confirming {
            return Some(match confirmation {
                Confirmation::GiveUp(way) => Question::GiveUp(way),
                Confirmation::DrawOffer => Question::OfferDraw,
                Confirmation::NewGame => Question::NewGame,
            });
        }
        if let Some(offer) = table.offer_to_user() {
            return Some(Question::Offer(offer));
        }
        match table {
            Table::Local(game) => match &game.activity {
                Activity::Warning(reason) => Some(Question::LosingMove(reason)),
                Activity::EngineFailed(error) => Some(Question::EngineFailed(error)),
                _ => None,
            },
            Table::Online(table) => table.can_claim_win(now).then_some(Question::ClaimWin),
        }
    }
}
