//! The desk's fifth moves, from the first click to the confirmed set.

use gomoku_referee::SeatRequest;
use gomoku_rules::{Action, Point};

use super::LocalGame;
use crate::context::Context;
use crate::cursor::Rejection;
use crate::effect::Sound;

impl LocalGame {
    /// A stone is played at once, and an offer is held back.
    pub(super) fn press(&mut self, point: Point, cx: &mut Context) -> Result<(), Rejection> {
        match self.state().action_at(point) {
            Action::Offer(_) if self.user_to_move().is_some() => self
                .fifth_moves
                .toggle(point, self.referee.state())
                .map(|()| cx.sound(Sound::Stone)),
            action => self.act(action, cx),
        }
    }

    pub(super) fn confirm_offers(&mut self, cx: &mut Context) -> Option<()> {
        self.user_to_move().filter(|_| self.fifth_moves.is_complete(self.state()))?;
        let mut points = self.fifth_moves.points().to_vec();
        let (seat, last) = (self.desk_seat()?, points.pop()?);
        // Only the last is acted on, so that the set makes one sound and one save.
        for point in points {
            self.referee
                .apply(seat, SeatRequest::Act(Action::Offer(point)), cx.now.instant)
                .ok()?;
        }
        self.act(Action::Offer(last), cx).ok()
    }
}
