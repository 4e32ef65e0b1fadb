//! Entering a game's opening rule, swaps and offers, as a scoresheet has them.

use gomoku_record::Record;
use gomoku_rules::{Action, Duty, OpeningRule, Point, Reopening};

use super::{Document, Event, Message, Study, Tool};
use crate::context::Context;
use crate::effect::Sound;

impl Study {
    /// Whether the opening rule waits for a swap, a number, offers or a pick that the game lacks.
    pub fn asks(&self) -> bool {
        let is_at_end = self.game().tree().children(self.game().cursor()).next().is_none();
        let has_duty = self.state().duty().is_some_and(|duty| !matches!(duty, Duty::Place(_)));
        is_at_end && has_duty && self.tool == Tool::Play && !self.is_replay
    }

    /// Drops an unfinished opening or set of offers, unless `event` goes on with it. Says whether the
    /// event has then done its work, as an undo has.
    pub(super) fn settle_opening(&mut self, event: &Event) -> bool {
        match event {
            Event::Act(_) | Event::ConfirmFifthMoves => return false,
            Event::Undo if self.fifth_moves.withdraw_last() => return true,
            _ => self.fifth_moves.clear(),
        }
        self.reopening.take().is_some() && matches!(event, Event::Undo | Event::Delete)
    }

    pub(super) fn set_opening_rule(&mut self, rule: OpeningRule, cx: &mut Context) {
        let game = self.document.game();
        let is_same = rule == game.start().procedure().rule();
        // To choose the same rule again is the way to correct a swap or an offer.
        if !game.takes_opening_rule() || is_same && !rule.has_choice() {
            return;
        }
        self.tool = Tool::Play;
        match Reopening::start(game, rule) {
            Ok(reopening) => self.go_on_reopening(reopening, cx),
            Err(_) => self.message = Some(Message::Misfit(rule)),
        }
    }

    fn go_on_reopening(&mut self, reopening: Reopening, cx: &mut Context) {
        if reopening.is_complete() {
            self.document.reopen(&reopening, cx);
        } else {
            let preview = Document::copy(Record::study(reopening.game.clone()));
            self.reopening = Some((reopening, preview));
        }
    }

    pub(super) fn take_steps(&mut self, actions: &[Action], cx: &mut Context) {
        let taken = match self.reopening.take() {
            Some((mut reopening, _)) => {
                let taken = actions.iter().try_for_each(|&action| reopening.act(action));
                self.go_on_reopening(reopening, cx);
                taken
            }
            None if let &[Action::Choose(colour)] = actions => self.document.choose(colour, cx),
            None => self.document.explore(actions, |_, action| action, cx),
        };
        self.cursor.rejection = taken.err().map(Into::into);
    }

    /// Offers `point`, or withdraws it.
    pub(super) fn offer(&mut self, point: Point, cx: &mut Context) {
        let state = self.state().clone();
        match self.fifth_moves.toggle(point, &state) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(rejection) => self.cursor.rejection = Some(rejection),
        }
    }

    pub(super) fn confirm_offers(&mut self, cx: &mut Context) {
        if self.fifth_moves.is_complete(self.state()) {
            let offers: Vec<_> =
                self.fifth_moves.points().iter().copied().map(Action::Offer).collect();
            self.fifth_moves.clear();
            self.take_steps(&offers, cx);
        }
    }
}
