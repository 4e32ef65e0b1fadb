//! The study board's edits and annotations, other than those that are made by clicking a point.
//!
//! - A position's *note* has its comment, and the *sign* on its last move, such as `!?`.
//! - A *reopening* gives a game another opening rule. The board goes through the game again, and
//!   asks the user for what that rule adds, such as a swap.
//! - *Fifth moves* are the points that some opening rules have Black offer, for White to pick one.
//! - The *scoresheet* holds the opening input that is not yet part of the game: an unfinished
//!   reopening, and fifth moves that are not confirmed.

use std::ops::Range;

use gomoku_rules::{Board, Sign, State};

use super::comment_page::{CommentBookmark, CommentPage};
use super::{Annotation, GameEdit, Study};
use crate::context::Context;

impl Study {
    /// The bytes of the position's comment that are shown. A very long comment comes a page at a
    /// time.
    pub fn comment_range(&self) -> Range<usize> {
        if self.scoresheet.is_reopening() {
            // The board shows the reopening's own copy of the game, and no comment.
            return 0..0;
        }
        self.comment_page().range(&self.editor.note().comment)
    }

    pub(super) fn edit(&mut self, edit: GameEdit, cx: &mut Context) {
        // Undo first withdraws a fifth move that is not confirmed yet.
        if matches!(edit, GameEdit::Undo) {
            let has_withdrawn = self.scoresheet.withdraw_last_fifth_move();
            if has_withdrawn {
                return;
            }
        }

        // Any other edit drops all unfinished opening input. During a reopening, Undo and Delete do
        // no more than that, and leave the game as it is.
        let was_reopening = self.scoresheet.is_reopening();
        self.scoresheet.abandon_opening();
        if was_reopening && matches!(edit, GameEdit::Undo | GameEdit::Delete) {
            return;
        }

        let state = self.editor.game().state();
        match edit {
            GameEdit::Promote => self.editor.promote_line(cx),
            GameEdit::Delete => self.editor.delete_last_step(cx),
            GameEdit::Transform(symmetry) => self.editor.transform(symmetry, cx),
            GameEdit::SetTurn(turn) => {
                if turn != state.turn() {
                    let start = State::set_up(state.rule(), state.board().clone(), turn);
                    self.editor.set_up(start, cx);
                }
            }
            GameEdit::ClearBoard => {
                if state.has_stones() {
                    let start = State::set_up(state.rule(), Board::new(state.size()), state.turn());
                    self.editor.set_up(start, cx);
                }
            }
            GameEdit::SetRule(rule) => self.editor.set_rule(rule, cx),
            GameEdit::SetHeading(heading) => self.editor.set_heading(&heading, cx),
            GameEdit::Undo => {
                self.prepare_for_undo_or_redo();
                self.editor.undo(cx);
            }
            GameEdit::Redo => {
                self.prepare_for_undo_or_redo();
                self.editor.redo(cx);
            }
        }
    }

    pub(super) fn annotate(&mut self, annotation: Annotation, cx: &mut Context) {
        let note = self.editor.note();
        let mut page = self.comment_page();
        match annotation {
            Annotation::Comment(text) => {
                // This also stretches or shrinks `page` to span the new text.
                let comment = page.replace_text(&note.comment, &text);
                self.editor.set_comment(comment, cx);
                self.keep_comment_page(page);
            }
            Annotation::NextCommentPage => self.keep_comment_page(page.next(&note.comment)),
            Annotation::PreviousCommentPage => self.keep_comment_page(page.previous(&note.comment)),
            Annotation::ToggleSign(sign) => {
                let new_sign = if note.sign() == Some(sign) { None } else { Some(sign) };
                self.editor.set_sign(new_sign, cx);
            }
            Annotation::TypeSign(key) => {
                self.editor.set_sign(Sign::after_key(note.sign(), key), cx)
            }
        }
    }

    /// Undo and redo may replace the position's note, so this drops what was taken from it. That is
    /// the page of its comment, and the analysis's deep search, whose findings are kept in the
    /// note.
    fn prepare_for_undo_or_redo(&mut self) {
        self.comment_bookmark = None;
        self.analysis.forget_deep_search();
    }

    fn comment_page(&self) -> CommentPage {
        match self.comment_bookmark {
            Some(CommentBookmark { node, page }) if node == self.editor.game().cursor() => page,
            _ => CommentPage::FIRST,
        }
    }

    fn keep_comment_page(&mut self, page: CommentPage) {
        self.comment_bookmark = Some(CommentBookmark { node: self.editor.game().cursor(), page });
    }
}
