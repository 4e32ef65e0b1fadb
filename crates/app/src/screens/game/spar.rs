//! Playing out a position from another screen, which waits behind this one.

use std::sync::Arc;

use gomoku_book::Book;
use gomoku_library::Repertoire;
use gomoku_record::Record;
use gomoku_rules::TimeControl;
use gomoku_rules::{Action, Colour, Game, State, Step};
use gomoku_store::GameId;

use super::seating::{self, Seated};
use super::{Controller, LocalGame};
use crate::context::Context;

/// What a screen has to be played out: the position at the record's cursor, and anything that the
/// opponent is to follow.
#[derive(Clone)]
pub struct SparringStart {
    pub record: Record,
    pub preparation: Option<Preparation>,
}

/// What a program follows for as long as it can.
#[derive(Clone)]
pub enum Preparation {
    Book(Book),
    Repertoire(Arc<Repertoire>),
}

impl Preparation {
    pub(super) fn choose(&self, state: &State, cx: &mut Context) -> Option<Action> {
        match self {
            Self::Book(book) => book.choose_move(state, &mut cx.rng),
            Self::Repertoire(repertoire) => repertoire.choose(state, &mut cx.rng),
        }
    }
}

#[derive(Clone)]
pub struct SparringOptions {
    pub colour: Colour,
    pub opponent: Controller,
    pub clock: Option<TimeControl>,
}

#[derive(Clone)]
pub struct Sparring {
    pub start: SparringStart,
    pub options: SparringOptions,
}

impl Sparring {
    /// Against whoever had the other colour in `record`, or the computer if that was a person.
    pub fn against_same_opponent(record: Record, colour: Colour, cx: &Context) -> Self {
        let opponent = match Controller::succeeding(record.player(!colour), cx) {
            Controller::User => Controller::BuiltIn(cx.settings.computer()),
            program => program,
        };
        let options = SparringOptions { colour, opponent, clock: None };
        Self { start: SparringStart { record, preparation: None }, options }
    }

    /// `None` if the game is over there.
    fn seat(&self, cx: &Context) -> Option<Seated> {
        let (old, SparringOptions { colour, opponent, clock }) =
            (&self.start.record.game, self.options.clone());
        let (state, mut game) = (old.state(), Game::new(old.start().clone()));
        state.actor()?;
        // The old players' times must not be charged to the new ones. A record may also hold a foul,
        // or go on after a five, and then only its position can be played on.
        if old.past().any(|step| game.play(Step { took: None, ..step }).is_err()) {
            game = Game::new(State::set_up(state.rule(), state.board().clone(), state.to_move()?));
        }
        let mut controllers = [opponent.clone(), opponent];
        controllers[game.state().seat(colour) as usize] = Controller::User;
        let (record, controllers) = seating::seat(controllers, cx);
        Some((Record { game, clock, aided: true, ..record }, controllers))
    }
}

impl LocalGame {
    pub(in super::super) fn spar(sparring: Sparring, cx: &mut Context) -> Option<Self> {
        let mut play = Self::seated(GameId::fresh(), sparring.seat(cx)?, cx);
        (play.inherited, play.is_untouched_branch) = (play.referee.steps(), true);
        play.guide = sparring.start.preparation.clone();
        play.sparring = Some(sparring.into());
        play.begin_turn(cx);
        Some(play)
    }

    /// How many moves had been made when the guide ran out, if it has.
    pub fn preparation_ended_after(&self) -> Option<usize> {
        let steps = self.unguided_since.filter(|&steps| steps <= self.referee.steps())?;
        Some(self.record().game.past().take(steps).filter(|step| step.action.is_move()).count())
    }

    /// The guide's step for the program to act. A later position may be in the guide again.
    pub(super) fn consult_guide(&mut self, cx: &mut Context) -> Option<Action> {
        let action = self.guide.as_ref()?.choose(self.state(), cx);
        let steps = self.referee.steps();
        let since = self.unguided_since.map_or(steps, |since| since.min(steps));
        self.unguided_since = action.is_none().then_some(since);
        action
    }

    /// What has been played since the position that was taken up.
    pub fn variation(&self) -> Vec<Action> {
        let steps = self.record().game.past().skip(self.inherited).map(|step| step.action);
        let is_played =
            |it: &Action| !matches!(it, Action::Resign(_) | Action::TimeOut(_) | Action::Agree);
        steps.filter(is_played).collect()
    }
}
