//! What changes the positions of the open book: the user's edits, the engine's examination and
//! merges.
//!
//! In a book's line of moves, `None` is a pass. An *examination* is the engine's search for forced
//! wins at the ends of a branch's lines.

use gomoku_book::BookEntry;
use gomoku_rules::{Action, Point};

use super::{BookScreen, Change, Examination, Message};
use crate::context::Context;
use crate::effect::Sound;
use crate::notice::Notice;
use crate::task::{BookTask, MergeSource, Merged};

impl BookScreen {
    pub(super) fn change(&mut self, change: Change, cx: &mut Context) {
        // A merge works on a copy of the book, and its result would overwrite the change.
        if self.merging.is_some() {
            return;
        }
        let last_mover = !self.board.game().state().turn();
        match change {
            Change::Play(point) => self.play(point, cx),
            Change::DeleteMove => self.delete_move(cx),
            Change::RaiseMove(index) => self.raise_move(index, cx),
            Change::Comment(comment) => self.type_text(|entry| BookEntry { comment, ..entry }, cx),
            Change::Label(label) => self.type_text(|entry| entry.with_label(label, last_mover), cx),
            Change::MarkWinner(winner) => {
                let mark = |entry: BookEntry| entry.with_hand_verdict(winner, last_mover);
                self.editor.edit(self.board.shown_line(), mark, cx);
            }
            Change::SetRule(rule) => {
                self.end_examination(cx);
                self.editor.set_rule(rule, cx);
            }
            Change::Undo => {
                if let Some(changed_line) = self.editor.undo(cx) {
                    self.board.go_to(changed_line);
                }
            }
            Change::Redo => {
                if let Some(changed_line) = self.editor.redo(cx) {
                    self.board.go_to(changed_line);
                }
            }
            Change::Examine => self.start_examination(cx),
            Change::ToggleExamination => {
                if let Some(examination) = &mut self.examination {
                    examination.toggle(self.editor.book(), cx);
                }
            }
            Change::EndExamination => self.end_examination(cx),
        }
    }

    /// Adds the stones and passes among `actions` to the book, as the way on from the position
    /// shown.
    pub(super) fn add_line(&mut self, actions: &[Action], cx: &mut Context) {
        let moves = actions.iter().filter_map(|action| match *action {
            Action::Place(point) => Some(Some(point)),
            Action::Pass => Some(None),
            _ => None,
        });
        self.board.set_continuation(moves);
        self.editor.add(self.board.whole_line(), cx);
    }

    /// Adds a forced win from the position shown, and goes to its end.
    pub(super) fn add_forced_win(&mut self, moves: &[Point], cx: &mut Context) {
        // As with any other change, a merge's result would overwrite it.
        if self.merging.is_none() {
            let actions: Vec<_> = moves.iter().copied().map(Action::Place).collect();
            self.add_line(&actions, cx);
            self.board.go_to(self.board.whole_line().to_vec());
        }
    }

    pub(super) fn start_merge(&mut self, source: MergeSource, cx: &mut Context) {
        if self.merging.is_some() {
            return;
        }
        if let Some(examination) = &mut self.examination {
            examination.pause();
        }
        let book = self.editor.book().clone();
        self.merging = Some(cx.start(|ticket| BookTask::Merge { book, source, ticket }));
    }

    pub(super) fn finish_merge(&mut self, result: Result<Merged, Notice>, cx: &mut Context) {
        match result {
            Ok(Merged { revision, skipped, contents }) => {
                self.contents = contents.into();
                self.message = Some(Message::Merged { growth: revision.growth, skipped });
                self.editor.revise(self.board.shown_line(), revision, cx);
                self.comment_search.restart(self.editor.book(), cx);
                self.board.refresh(self.editor.book());
            }
            Err(notice) => cx.notices.show(notice),
        }
    }

    /// Plays a stone, or with `None` a pass, and adds it to the book if it is not there yet.
    fn play(&mut self, point: Option<Point>, cx: &mut Context) {
        let state = self.board.game().state();
        let action = gomoku_book::to_action(point);
        let key_after_move = self.board.keys().after(action).key();
        let is_in_book = self.editor.book().get(key_after_move).is_some();
        let is_free = point.is_none_or(|point| state.board().is_free(point));
        // A book may hold moves that its rule forbids, and those can still be followed.
        if let Err(error) = state.allows(action)
            && !(is_in_book && is_free)
        {
            self.cursor.rejection = Some(error.into());
            return;
        }
        cx.sound(Sound::Stone);
        self.board.advance(point);
        if !is_in_book {
            self.editor.add(self.board.shown_line(), cx);
        }
    }

    fn delete_move(&mut self, cx: &mut Context) {
        let Some((_, line_before)) = self.board.shown_line().split_last() else { return };
        let line_before = line_before.to_vec();
        if !self.moves().is_empty() {
            self.message = Some(Message::LinesDeleted);
        }
        self.editor.delete(self.board.shown_line(), cx);
        self.board.go_to(line_before);
    }

    /// Swaps the book's move with this index and the one above it.
    fn raise_move(&mut self, index: usize, cx: &mut Context) {
        let mut order: Vec<_> = self.moves().iter().map(|next| next.keys.key()).collect();
        if index == 0 || index >= order.len() {
            return;
        }
        order.swap(index - 1, index);
        self.editor.edit(self.board.shown_line(), |entry| BookEntry { order, ..entry }, cx);
        // The rest of the line is dropped, so that stepping forward follows the new order.
        self.board.set_continuation([]);
    }

    /// Changes the comment or the label of the position shown.
    fn type_text(&mut self, edit: impl FnOnce(BookEntry) -> BookEntry, cx: &mut Context) {
        self.editor.edit_text(self.board.shown_line(), edit, cx);
        self.comment_search.restart(self.editor.book(), cx);
    }

    /// Starts to examine the branch below the position shown, unless another examination is
    /// unfinished.
    fn start_examination(&mut self, cx: &mut Context) {
        if self.examination.as_ref().is_none_or(Examination::is_finished) {
            let branch = self.board.shown_line().to_vec();
            self.examination = Some(Examination::start(branch, &mut self.editor, cx));
        }
    }

    fn end_examination(&mut self, cx: &mut Context) {
        if let Some(examination) = self.examination.take() {
            examination.unmark_branch(&mut self.editor, cx);
        }
    }
}
