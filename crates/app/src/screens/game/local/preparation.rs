//! The prepared moves that a program plays for as long as it has any, before it searches.
//!
//! A *program* is the built-in engine or an outside one. A *step* is a move or any other action,
//! such as a swap.

use std::sync::Arc;

use gomoku_book::Book;
use gomoku_library::{BookId, LibraryError, Repertoire};

use super::{Activity, Controller, LocalGame, UnratedReason};
use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{BookSource, BookTask, LoadedBook};

/// Where a program's prepared moves come from.
#[derive(Clone)]
pub enum Preparation {
    Book(Book),
    /// The moves that one player has made in the library's games.
    Repertoire(Arc<Repertoire>),
}

#[derive(Default)]
pub(super) struct PreparationState {
    source: Option<Preparation>,
    /// The book that the settings name, while it is being read.
    loading: Option<Pending<LoadedBook>>,
    /// How many steps had been taken when the preparation ran out.
    ended_at: Option<usize>,
}

impl PreparationState {
    pub fn new(source: Option<Preparation>) -> Self {
        Self { source, ..Self::default() }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }
}

impl LocalGame {
    /// What the programs follow in this game, if anything.
    pub fn preparation(&self) -> Option<&Preparation> {
        self.preparation.source.as_ref()
    }

    /// How many moves had been made when the preparation ran out, if that was at or before the
    /// position shown.
    pub fn preparation_ended_after(&self) -> Option<usize> {
        let ended_at = self.preparation.ended_at.filter(|&steps| steps <= self.referee.steps())?;
        let prepared_steps = self.record().game.past().take(ended_at);
        Some(prepared_steps.filter(|step| step.action.is_move()).count())
    }

    /// Starts to read the book that the settings name, if the built-in engine plays in this game.
    pub(super) fn load_users_book(&mut self, cx: &mut Context) {
        let is_built_in = |controller: &Controller| matches!(controller, Controller::BuiltIn(_));
        if let Some(id) = cx.settings.book
            && self.controllers.iter().any(is_built_in)
        {
            let source = BookSource::Stored(BookId(id));
            self.preparation.loading = Some(cx.start(|ticket| BookTask::Open { source, ticket }));
        }
    }

    pub(super) fn on_book_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(loaded) = reply.complete(&mut self.preparation.loading) else { return };
        match loaded {
            Ok(Ok(stored)) => self.preparation.source = Some(Preparation::Book(stored.book)),
            // Neither needs a notice here: the user has deleted the book themselves, and a panic
            // gets one anyway.
            Ok(Err(LibraryError::Gone)) | Err(Panicked) => {}
            Ok(Err(error)) => cx.notices.show(Notice::BookNotOpened(error)),
        }
        if matches!(self.activity, Activity::ReadingBook) {
            self.begin_turn(cx);
        }
    }

    /// Chooses a prepared step for the program whose turn it is. Returns `false` if there is none
    /// in this position, though a later position may have one again.
    pub(super) fn follow_preparation(&mut self, cx: &mut Context) -> bool {
        let prepared = match self.preparation() {
            Some(Preparation::Book(book)) => book.choose_move(self.state(), &mut cx.rng),
            Some(Preparation::Repertoire(repertoire)) => {
                repertoire.choose(self.state(), &mut cx.rng)
            }
            None => return false,
        };
        let Some(action) = prepared else {
            let steps = self.referee.steps();
            let earliest = self.preparation.ended_at.map_or(steps, |before| before.min(steps));
            self.preparation.ended_at = Some(earliest);
            return false;
        };
        self.preparation.ended_at = None;
        self.unrate(UnratedReason::Book, cx);
        self.stop_clock_for(Activity::Chosen(action), cx);
        true
    }
}
