//! Moving through a review: from step to step, from mistake to mistake, and through the *cards* in
//! which the game's story is told. A *step* is a move or a choice in the opening, numbered from 1.

use super::{Card, ReviewList, ReviewScreen};
use crate::context::Context;

impl ReviewScreen {
    /// The cards of the story, as far as it is known.
    pub fn cards(&self) -> Vec<Card<'_>> {
        let story = &self.review.story;
        let moments = story.moments_for(self.user_colour()).into_iter().map(Card::Moment);
        story.ending.iter().map(Card::Ending).chain(moments).collect()
    }

    /// The index of the card that the screen speaks of, if it speaks of one.
    pub fn card_index(&self) -> Option<usize> {
        self.is_on_card.then_some(self.card_index)
    }

    /// The card that the screen speaks of, if it speaks of one.
    pub fn card(&self) -> Option<Card<'_>> {
        self.cards().get(self.card_index()?).copied()
    }

    /// The numbers of the steps that are listed as mistakes. In the user's own game, only the
    /// user's mistakes are listed.
    pub fn mistake_steps(&self) -> Vec<usize> {
        let mistakes = self.review.oversights(self.user_colour());
        mistakes.iter().map(|mistake| mistake.main_step + 1).collect()
    }

    pub(super) fn seek(&mut self, steps: usize) {
        self.record.game.seek(steps.min(self.review.judgements.len()));
        self.side_line = None;
        self.is_on_card = false;
        self.has_looked_around = true;
    }

    /// Shows the first card once it is known, unless the user is already looking at something else.
    pub(super) fn begin_story(&mut self, cx: &Context) {
        if !self.has_looked_around {
            self.show_card(0, cx);
        }
    }

    /// Goes to the card with this `index`, if there is one.
    pub(super) fn show_card(&mut self, index: usize, cx: &Context) {
        let Some(&card) = self.cards().get(index) else { return };
        let is_ending = matches!(card, Card::Ending(_));
        let steps = match card {
            // A resignation or an agreed draw is left off the board, so that the user can play on.
            Card::Ending(_) => {
                self.record_at_end.game.past().filter(|step| !step.action.is_ending()).count()
            }
            Card::Moment(moment) => moment.step + 1,
        };
        self.seek(steps);
        self.card_index = index;
        self.is_on_card = true;
        if is_ending {
            self.watch_continuation(cx);
        }
    }

    /// Goes to the next card or mistake. If there is none it stays, but still ends a retry.
    pub(super) fn go_to_next(&mut self, cx: &Context) {
        self.side_line = None;
        match self.list {
            // A user who has stepped away from the last card comes back to it.
            ReviewList::Story => {
                let last = self.cards().len().saturating_sub(1);
                self.show_card(last.min(self.card_index + 1), cx);
            }
            ReviewList::Mistakes => {
                let shown = self.steps_shown();
                let next = self.mistake_steps().into_iter().find(|&step| step > shown);
                self.seek(next.unwrap_or(shown));
            }
        }
    }

    pub(super) fn go_to_previous(&mut self, cx: &Context) {
        match self.list {
            ReviewList::Story if self.is_on_card => {
                self.show_card(self.card_index.saturating_sub(1), cx)
            }
            ReviewList::Story => self.show_card(self.card_index, cx),
            ReviewList::Mistakes => {
                let shown = self.steps_shown();
                if let Some(previous) = self.mistake_steps().into_iter().rfind(|&step| step < shown)
                {
                    self.seek(previous);
                }
            }
        }
    }
}
