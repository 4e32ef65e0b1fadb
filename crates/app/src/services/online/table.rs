//! What the user can do at an online table.

use gomoku_protocol::{ClientMessage, Offer};
use gomoku_referee::RefereeError;
use gomoku_rules::{Action, Point};

use super::{Online, RemoteGame};
use crate::context::Context;
use crate::effect::Sound;

/// Each says in full what its button said, so that it is refused if the game has changed since.
#[derive(Clone, Debug)]
pub enum TableEvent {
    Act(Action),
    /// Offers this fifth move, or withdraws it. The host hears nothing until the set is confirmed.
    ToggleOffer(Point),
    ConfirmFifthMoves,
    /// Asks whether the user means it.
    Consider(Exit),
    Confirm(Exit),
    PlayOn,
    Offer(Offer),
    Accept(Offer),
    Decline(Offer),
    Withdraw(Offer),
    Claim,
    Say(String),
    GetSeatCode,
}

/// A way for one player to end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Resign,
    /// Before the game has begun, with no result.
    Abort,
}

impl RemoteGame {
    pub fn exit(&self) -> Option<Exit> {
        self.is_playing().then_some(if self.snapshot.begun { Exit::Resign } else { Exit::Abort })
    }
}

impl Online {
    pub(super) fn act_at_table(&mut self, event: TableEvent, cx: &mut Context) {
        let Some(session) = &mut self.session else { return };
        let is_our_turn = session.is_our_turn();
        let is_sending = session.is_sending();
        let Some(table) = session.game.as_mut().filter(|game| game.seat().is_some()) else {
            return;
        };
        let game = table.snapshot.id.clone();
        let turn = Some(table.snapshot.turn);
        let message = match event {
            TableEvent::Act(_) | TableEvent::ToggleOffer(_) | TableEvent::ConfirmFifthMoves
                if !is_our_turn =>
            {
                self.cursor.rejection = Some(RefereeError::NotYourTurn.into());
                return;
            }
            TableEvent::Act(action) => match table.step(action, cx.now.instant) {
                Ok(message) => message,
                Err(refusal) => return self.cursor.rejection = Some(refusal.into()),
            },
            TableEvent::ToggleOffer(point) => {
                let toggled = table.fifth_moves.toggle(point, table.referee.state());
                self.cursor.rejection = toggled.map(|()| cx.sound(Sound::Stone)).err();
                return;
            }
            TableEvent::ConfirmFifthMoves => match table.fifth_moves(cx.now.instant) {
                Some(message) => message,
                None => return,
            },
            TableEvent::Consider(exit) => return self.considering = Some(exit),
            TableEvent::PlayOn => return self.considering = None,
            TableEvent::Say(text) => return session.say(text, cx),
            // The buttons for all that follows are disabled meanwhile.
            _ if is_sending => return,
            TableEvent::Confirm(exit) if self.considering != Some(exit) => return,
            TableEvent::Confirm(Exit::Resign) => ClientMessage::Resign { game },
            TableEvent::Confirm(Exit::Abort) => ClientMessage::Abort { game },
            // Two offers of a draw that cross are a deal. Two takebacks are not the same one.
            TableEvent::Offer(what) => ClientMessage::Offer {
                game,
                what,
                turn,
                accept: (what == Offer::Takeback).then_some(false),
            },
            TableEvent::Accept(what) => {
                ClientMessage::Offer { game, what, turn, accept: Some(true) }
            }
            TableEvent::Decline(what) => ClientMessage::Decline { game, what },
            TableEvent::Withdraw(what) => ClientMessage::Withdraw { game, what },
            TableEvent::Claim => ClientMessage::Claim { game },
            TableEvent::GetSeatCode => ClientMessage::SeatCode { game },
        };
        self.considering = None;
        session.wants_rematch |=
            matches!(message, ClientMessage::Offer { what: Offer::Rematch, .. });
        session.submit(message, cx);
    }
}
