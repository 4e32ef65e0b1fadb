//! The engine's examination of a branch of a book: it looks for a forced win at the end of each
//! line.
//!
//! Each result goes into the book, and so does a mark on the branch. An examination can therefore
//! be resumed after the book has been closed.

use gomoku_book::{Book, BookEntry, BookLine, ExaminationUpdate};

use super::BookEditor;
use crate::context::Context;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::BookTask;

/// How far the examination of one branch has come.
pub struct Examination {
    /// The moves that lead to the branch.
    pub branch: BookLine,
    pub stage: ExaminationStage,
    /// How many positions have been searched since the book was opened.
    pub searched: usize,
    /// How many of the searched positions are proved to be won.
    pub proved: usize,
    /// How many positions are still to be searched. It is not known until the engine has run.
    pub remaining: Option<usize>,
}

pub enum ExaminationStage {
    Running(Pending<ExaminationUpdate>),
    Paused,
    Finished,
}

impl Examination {
    pub(super) fn paused(branch: BookLine) -> Self {
        Self { branch, stage: ExaminationStage::Paused, searched: 0, proved: 0, remaining: None }
    }

    pub(super) fn start(branch: BookLine, editor: &mut BookEditor, cx: &mut Context) -> Self {
        editor.edit_for_engine(&branch, |entry| BookEntry { is_being_examined: true, ..entry }, cx);
        let mut examination = Self::paused(branch);
        examination.resume(editor.book(), cx);
        examination
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, ExaminationStage::Running(_))
    }

    pub(super) fn is_finished(&self) -> bool {
        matches!(self.stage, ExaminationStage::Finished)
    }

    pub(super) fn pause(&mut self) {
        if self.is_running() {
            self.stage = ExaminationStage::Paused;
        }
    }

    pub(super) fn toggle(&mut self, book: &Book, cx: &mut Context) {
        match self.stage {
            ExaminationStage::Running(_) => self.pause(),
            ExaminationStage::Paused => self.resume(book, cx),
            ExaminationStage::Finished => {}
        }
    }

    /// Takes the mark off the branch, so that the examination is not offered again.
    pub(super) fn unmark_branch(&self, editor: &mut BookEditor, cx: &mut Context) {
        // A finished examination has taken its mark off already.
        if !self.is_finished() {
            let unmark = |entry| BookEntry { is_being_examined: false, ..entry };
            editor.edit_for_engine(&self.branch, unmark, cx);
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply, editor: &mut BookEditor, cx: &mut Context) {
        let ExaminationStage::Running(task) = &self.stage else { return };
        let Some(update) = task.accept(reply) else { return };
        match update {
            Ok(ExaminationUpdate::Remaining(remaining)) => self.remaining = Some(remaining),
            Ok(ExaminationUpdate::Position { line, winner }) => {
                self.searched += 1;
                if winner.is_some() {
                    self.proved += 1;
                }
                editor.edit_for_engine(&line, |entry| entry.with_engine_result(winner), cx);
            }
            Ok(ExaminationUpdate::Finished) => {
                self.unmark_branch(editor, cx);
                self.remaining = Some(0);
                self.stage = ExaminationStage::Finished;
            }
            Err(Panicked) => self.pause(),
        }
    }

    fn resume(&mut self, book: &Book, cx: &mut Context) {
        let book = book.clone();
        let branch = self.branch.clone();
        let task = cx.start(|ticket| BookTask::Examine { book, branch, ticket });
        self.stage = ExaminationStage::Running(task);
    }
}
