//! Entering what a scoresheet has of a game besides its stones: the opening rule, swaps and the
//! fifth moves that Black has offered.
//!
//! In a game that has an opening rule, the board asks for each of these when its turn comes. A game
//! that already has moves can be given an opening rule afterwards. That is a *reopening*: the moves
//! are gone through again, and the user is asked for whatever the new rule adds to them.

use gomoku_record::Record;
use gomoku_rules::{Action, ActionError, Duty, NodeId, OpeningRule, Point, Reopening};

use super::{GameEditor, Message, ScoresheetEntry, Study, Tool};
use crate::context::Context;
use crate::effect::Sound;
use crate::fifth_moves::FifthMoves;

/// What the user has entered of an opening, but is not yet part of the game.
#[derive(Default)]
pub struct Scoresheet {
    pub fifth_moves: FifthMoves,
    pub(super) refused_foul: Option<RefusedFoul>,
    /// The reopening that still has questions for the user, if there is one.
    unfinished: Option<UnfinishedReopening>,
}

/// A move that was last refused because Renju forbids it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RefusedFoul {
    pub position: NodeId,
    pub point: Point,
}

struct UnfinishedReopening {
    reopening: Reopening,
    /// The game as far as the reopening has come, for the board to show. It is never saved.
    preview: GameEditor,
}

impl Scoresheet {
    pub fn is_reopening(&self) -> bool {
        self.unfinished.is_some()
    }

    /// The game that the board shows during a reopening.
    pub(super) fn preview(&self) -> Option<&GameEditor> {
        self.unfinished.as_ref().map(|unfinished| &unfinished.preview)
    }

    /// Withdraws the last of the unconfirmed fifth moves. Returns `false` if there is none.
    pub(super) fn withdraw_last_fifth_move(&mut self) -> bool {
        self.fifth_moves.withdraw_last()
    }

    /// Drops an unfinished reopening, and fifth moves that are not confirmed.
    pub(super) fn abandon_opening(&mut self) {
        self.fifth_moves.clear();
        self.unfinished = None;
    }
}

impl Study {
    /// What the opening rule asks for next, if the game lacks it and it is no plain stone: a swap,
    /// the number of fifth moves, the fifth moves themselves, or the pick of one.
    pub fn open_duty(&self) -> Option<Duty> {
        if self.is_replay || self.tool != Tool::Play || self.on_board().has_next_step() {
            return None;
        }
        self.state().duty().filter(|duty| !matches!(duty, Duty::Place(_)))
    }

    pub(super) fn enter_on_scoresheet(&mut self, entry: ScoresheetEntry, cx: &mut Context) {
        match entry {
            ScoresheetEntry::Act(action) => self.enter_actions(&[action], cx),
            ScoresheetEntry::ConfirmFifthMoves => self.confirm_fifth_moves(cx),
            ScoresheetEntry::SetOpeningRule(rule) => self.set_opening_rule(rule, cx),
            ScoresheetEntry::KeepOpeningRule => self.scoresheet.abandon_opening(),
        }
    }

    /// Adds these actions to the reopening if there is one, and otherwise to the game.
    pub(super) fn enter_actions(&mut self, actions: &[Action], cx: &mut Context) {
        let result = if let Some(unfinished) = self.scoresheet.unfinished.take() {
            self.add_to_reopening(unfinished.reopening, actions, cx)
        } else if let &[Action::Choose(colour)] = actions {
            // A choice of colour has an edit of its own, which keeps each name with its colour.
            self.editor.choose_colour(colour, cx)
        } else {
            self.editor.play(actions, |_, action| action, cx)
        };
        self.cursor.rejection = result.err().map(Into::into);
    }

    /// Offers `point` as a fifth move, or withdraws it.
    pub(super) fn toggle_fifth_move(&mut self, point: Point, cx: &mut Context) {
        let state = self.state().clone();
        match self.scoresheet.fifth_moves.toggle(point, &state) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(rejection) => self.cursor.rejection = Some(rejection),
        }
    }

    fn confirm_fifth_moves(&mut self, cx: &mut Context) {
        if !self.scoresheet.fifth_moves.is_complete(self.state()) {
            return;
        }
        let fifth_moves = std::mem::take(&mut self.scoresheet.fifth_moves);
        let offers: Vec<_> = fifth_moves.points().iter().copied().map(Action::Offer).collect();
        self.enter_actions(&offers, cx);
    }

    fn set_opening_rule(&mut self, rule: OpeningRule, cx: &mut Context) {
        self.scoresheet.abandon_opening();
        let game = self.editor.game();
        // Choosing the same rule again lets the user correct a swap or a fifth move. Under a rule
        // with no such choices, there is nothing to correct.
        let changes_nothing = rule == game.start().procedure().rule() && !rule.has_choice();
        if changes_nothing || !game.takes_opening_rule() {
            return;
        }
        self.tool = Tool::Play;
        match Reopening::start(game, rule) {
            Ok(reopening) => self.finish_or_keep(reopening, cx),
            Err(_) => self.message = Some(Message::BreaksOpeningRule(rule)),
        }
    }

    fn add_to_reopening(
        &mut self,
        mut reopening: Reopening,
        actions: &[Action],
        cx: &mut Context,
    ) -> Result<(), ActionError> {
        let result = actions.iter().try_for_each(|&action| reopening.act(action));
        self.finish_or_keep(reopening, cx);
        result
    }

    /// Applies the reopening to the game if it is complete, and otherwise keeps it for more
    /// entries.
    fn finish_or_keep(&mut self, reopening: Reopening, cx: &mut Context) {
        if reopening.is_complete() {
            self.editor.reopen(&reopening, cx);
        } else {
            let preview = GameEditor::copy(Record::study(reopening.game.clone()));
            self.scoresheet.unfinished = Some(UnfinishedReopening { reopening, preview });
        }
    }
}
