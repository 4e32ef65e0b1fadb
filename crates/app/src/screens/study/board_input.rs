//! What the pointer and the keys do on the study board.
//!
//! A *duty* is what the game's opening rule asks for next, such as a set of fifth moves to offer.
//! During a *reopening*, the user goes through the game again to give it another opening rule.

use gomoku_rules::{Action, ActionError, Duty, Point, State};

use super::scoresheet::RefusedFoul;
use super::{Study, Tool, tool};
use crate::context::Context;
use crate::cursor::Input;
use crate::effect::Sound;

impl Study {
    pub(super) fn on_board_input(&mut self, input: Input, cx: &mut Context) {
        if self.is_replay {
            return;
        }
        let state = self.state().clone();
        // Merely moving the pointer must not stop autoplay or clear a message.
        if matches!(input, Input::Hover(_)) {
            self.cursor.handle(input, &state);
            return;
        }
        self.act_keeping_scoresheet(cx, |study, cx| {
            if let Some(point) = study.cursor.handle(input, &state) {
                study.use_tool_at(point, cx);
            }
        });
    }

    fn use_tool_at(&mut self, point: Point, cx: &mut Context) {
        let size = self.state().size();
        if !size.contains(point) {
            self.cursor.rejection = Some(ActionError::OffBoard(point, size).into());
            return;
        }
        let editor = &mut self.editor;
        match self.tool {
            Tool::Play => self.play_at(point, cx),
            Tool::Mark(mark) => {
                editor.set_note(tool::toggle_mark(editor.note().clone(), point, mark), cx);
            }
            Tool::Label => {
                let text = self.label_text.trim();
                editor.set_note(tool::toggle_label(editor.note().clone(), point, text), cx);
            }
            Tool::Stone(colour) => {
                editor.set_up(tool::toggle_stone(editor.game().state(), point, colour), cx);
                cx.sound(Sound::Stone);
            }
        }
    }

    fn play_at(&mut self, point: Point, cx: &mut Context) {
        if self.analysis.is_leaving_out() {
            self.analysis.toggle_left_out(point, self.editor.analysed(), cx);
        } else if matches!(self.open_duty(), Some(Duty::Offer(_))) {
            self.toggle_fifth_move(point, cx);
        } else if self.scoresheet.is_reopening() {
            self.enter_actions(&[Action::Place(point)], cx);
        } else {
            self.play_move_or_foul(point, cx);
        }
    }

    /// Plays `point`. A move that Renju forbids is refused at first but taken at a second try,
    /// since a game that is copied from a scoresheet may really contain one.
    fn play_move_or_foul(&mut self, point: Point, cx: &mut Context) {
        let attempt = RefusedFoul { position: self.editor.game().cursor(), point };
        let is_second_try = self.scoresheet.refused_foul.take() == Some(attempt);
        if is_second_try {
            self.editor.play_foul(point, cx);
        }
        // Unless the foul has just been played, the move is tried in the usual way.
        let has_moved = self.editor.game().cursor() != attempt.position;
        if !has_moved {
            self.play_moves(&[point], cx);
        }
        if let Some(ActionError::Forbidden(..)) = self.cursor.illegal() {
            // This makes the next click on the same point the second try.
            self.scoresheet.refused_foul = Some(attempt);
        }
    }

    /// Plays these points one after another, following the game's tree as far as it has them.
    pub(super) fn play_moves(&mut self, points: &[Point], cx: &mut Context) {
        match self.editor.play(points, State::action_at, cx) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(error) => self.cursor.rejection = Some(error.into()),
        }
    }
}
