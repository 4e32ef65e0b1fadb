//! The engine's way through a branch of a book. What it finds is in the book, so it can go on later.

use gomoku_book::{BookEntry, BookLine, ExaminationUpdate};

use super::Ledger;
use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::BookTask;

pub struct Work {
    pub start: BookLine,
    /// Positions searched since the book was opened, and those among them that are proved.
    pub done: usize,
    pub proved: usize,
    /// Not known until it has run.
    pub left: Option<usize>,
    running: Option<Pending<ExaminationUpdate>>,
}

impl Work {
    pub(super) fn paused(start: BookLine) -> Self {
        Self { start, done: 0, proved: 0, left: None, running: None }
    }

    pub(super) fn begin(start: BookLine, ledger: &mut Ledger, cx: &mut Context) -> Self {
        ledger.record(&start, |it| BookEntry { is_being_examined: true, ..it }, cx);
        let mut work = Self::paused(start);
        work.toggle(ledger, cx);
        work
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn pause(&mut self) {
        self.running = None;
    }

    pub(super) fn toggle(&mut self, ledger: &Ledger, cx: &mut Context) {
        let task = |ticket| BookTask::Examine {
            book: ledger.book.clone(),
            branch: self.start.clone(),
            ticket,
        };
        let is_wanted = self.running.is_none() && self.left != Some(0);
        self.running = is_wanted.then(|| cx.start(task));
    }

    pub(super) fn end(&self, ledger: &mut Ledger, cx: &mut Context) {
        if self.left != Some(0) {
            ledger.record(&self.start, |it| BookEntry { is_being_examined: false, ..it }, cx);
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply, ledger: &mut Ledger, cx: &mut Context) {
        match self.running.as_ref().and_then(|it| it.accept(reply)) {
            Some(Ok(ExaminationUpdate::Remaining(left))) => self.left = Some(left),
            Some(Ok(ExaminationUpdate::Position { line, winner })) => {
                (self.done, self.proved) =
                    (self.done + 1, self.proved + usize::from(winner.is_some()));
                ledger.record(&line, |it| it.with_engine_result(winner), cx);
            }
            Some(Ok(ExaminationUpdate::Finished)) => {
                self.end(ledger, cx);
                (self.left, self.running) = (Some(0), None);
            }
            Some(Err(_)) => self.pause(),
            None => {}
        }
    }
}
