//! The edits that can be made to a game under study. Each is saved, and is undone as a whole.
//!
//! - A *step* is any action in the game's tree, such as a stone or a swap.
//! - The *line* is the variation that the board follows, and the *cursor* is the position shown.
//! - A [`Reversal`] is what takes an edit back.

use gomoku_record::Heading;
use gomoku_rules::{
    Action, ActionError, Colour, Findings, Game, NodeId, Note, Point, Reopened, Reopening, Rule,
    Sign, State, Symmetry,
};

use super::history::{OngoingEdit, Reversal};
use super::{EditedGame, GameEditor, new_study};
use crate::context::Context;

impl GameEditor {
    /// Follows `steps` from the cursor as far as the tree has them, and adds the rest. It stops at
    /// an illegal one. `to_action` says what each step means in the position that it is taken in.
    pub(crate) fn play<Step: Copy>(
        &mut self,
        steps: &[Step],
        to_action: impl Fn(&State, Step) -> Action,
        cx: &mut Context,
    ) -> Result<(), ActionError> {
        let game = self.game_mut();
        // Only the first new step's undo is kept, since undoing it removes the later ones too.
        let mut first_undo = None;
        let mut result = Ok(());
        for &step in steps {
            match game.explore(to_action(game.state(), step)) {
                Ok(undo) => first_undo = first_undo.or(undo),
                Err(error) => {
                    result = Err(error);
                    break;
                }
            }
        }
        match first_undo {
            Some(undo) => self.finish_edit(Reversal::Tree(undo), cx),
            // The tree had all the steps, but the line that is followed may have to change to them.
            None => self.go_to(self.game().cursor()),
        }
        result
    }

    /// Adds as many of `moves` below the cursor as are legal, and shows the first of them.
    pub(crate) fn add_variation(&mut self, moves: &[Action], cx: &mut Context) {
        let steps_before = self.steps_shown();
        // The moves before an illegal one are worth keeping, so the error does not matter.
        let _ = self.play(moves, |_, action| action, cx);
        self.trace_line();
        self.go_to(self.node_after(steps_before + 1));
    }

    /// Plays a move that Renju forbids. Any other move is ignored.
    pub(crate) fn play_foul(&mut self, point: Point, cx: &mut Context) {
        if let Some(undo) = self.game_mut().commit_foul(point) {
            self.finish_edit(Reversal::Tree(undo), cx);
        }
    }

    /// Makes the line that is being followed the main line, if the position shown is not on that.
    pub(crate) fn promote_line(&mut self, cx: &mut Context) {
        if !self.is_on_main_line() {
            let end = self.end_of_line();
            let undo = self.game_mut().promote(end);
            self.finish_edit(Reversal::Tree(undo), cx);
        }
    }

    /// Deletes the step that leads to the position shown, with all that follows it.
    pub(crate) fn delete_last_step(&mut self, cx: &mut Context) {
        let last_step = self.game().cursor();
        if let Some(undo) = self.game_mut().delete(last_step) {
            self.finish_edit(Reversal::Tree(undo), cx);
        }
    }

    pub(crate) fn transform(&mut self, symmetry: Symmetry, cx: &mut Context) {
        let undo = self.game_mut().transform(symmetry);
        self.finish_edit(Reversal::Tree(undo), cx);
    }

    /// Sets the players, the event, the result and the like.
    pub(crate) fn set_heading(&mut self, heading: &Heading, cx: &mut Context) {
        if *heading != self.record().heading() {
            let mut record = self.record().clone();
            record.set_heading(heading);
            self.replace_with(self.edited.with_record(record), cx);
        }
    }

    /// Sets the game's rule. It then counts as stated and not as assumed, even if it is the same
    /// rule.
    pub(crate) fn set_rule(&mut self, rule: Rule, cx: &mut Context) {
        let record = &mut self.edited.record;
        let was_assumed = record.rule_is_assumed;
        if was_assumed || record.game.start().rule() != rule {
            let undo = record.game.change_rule(rule);
            record.rule_is_assumed = false;
            self.finish_edit(Reversal::Rule { undo, was_assumed }, cx);
        }
    }

    /// Replaces the note of the position shown.
    pub(crate) fn set_note(&mut self, note: Note, cx: &mut Context) {
        // A note changes no move, so the board keeps to the variation that it was following.
        let line = self.line.clone();
        let undo = self.game_mut().annotate(note);
        self.finish_edit(Reversal::Tree(undo), cx);
        self.line = line;
    }

    /// Sets the sign of the last step, such as `!?`, if that step is a move.
    pub(crate) fn set_sign(&mut self, sign: Option<Sign>, cx: &mut Context) {
        if self.can_set_sign() {
            let mut note = self.note().clone();
            note.set_sign(sign);
            self.set_note(note, cx);
        }
    }

    pub fn can_set_sign(&self) -> bool {
        self.game().state().last_action().is_some_and(Action::is_move)
    }

    pub(crate) fn set_comment(&mut self, comment: String, cx: &mut Context) {
        let note = Note { comment, ..self.note().clone() };
        self.continue_edit(OngoingEdit::Typing(self.game().cursor()), note, cx);
    }

    /// Keeps the findings of a deep search with the position shown.
    pub(crate) fn add_findings(&mut self, findings: Findings, cx: &mut Context) {
        let mut note = self.note().clone();
        note.add_findings(findings);
        self.continue_edit(OngoingEdit::DeepSearch(self.game().cursor()), note, cx);
    }

    /// Replaces the game with the position `start`. A game that has moves is left as it is, and a
    /// new study begins instead.
    pub(crate) fn set_up(&mut self, start: State, cx: &mut Context) {
        let mut game = Game::new(start);
        let has_moves = self.game().tree().children(NodeId::ROOT).next().is_some();
        let edited = if has_moves {
            EditedGame::copy(new_study(game, cx))
        } else {
            // What the engine has found does not hold for the new position.
            game.annotate(Note { findings: Box::default(), ..self.note().clone() });
            self.edited.with_record(self.record().with_game(game))
        };
        self.replace_with(edited, cx);
    }

    /// Adds a choice of colour. A scoresheet names the players by the colours that they end with,
    /// so the names stay with their colours.
    pub(crate) fn choose_colour(
        &mut self,
        colour: Colour,
        cx: &mut Context,
    ) -> Result<(), ActionError> {
        let mut game = self.game().clone();
        game.explore(Action::Choose(colour))?;
        let record = self.record().reopened(game);
        self.replace_with(self.edited.with_record(record), cx);
        Ok(())
    }

    /// Gives the game another opening. If some variations do not fit that, the game is left as it
    /// is, and a new study begins without them.
    pub(crate) fn reopen(&mut self, reopening: &Reopening, cx: &mut Context) {
        let Reopened { game, has_fitted } = reopening.finish(self.game());
        let record = self.record().reopened(game);
        let edited =
            if has_fitted { self.edited.with_record(record) } else { EditedGame::copy(record) };
        self.replace_with(edited, cx);
    }

    /// Makes an edit that replaces the whole game, and keeps the old one to undo it with.
    fn replace_with(&mut self, edited: EditedGame, cx: &mut Context) {
        let replaced = std::mem::replace(&mut self.edited, edited);
        self.finish_edit(Reversal::Whole(Box::new(replaced)), cx);
    }
}
