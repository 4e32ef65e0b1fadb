//! Going through a game with the coach.

use super::{Event, Exercise};
use crate::app::Context;
use crate::app::context::moment;
use crate::app::play::Mode;
use crate::app::study::Origin;
use crate::app::tutor::{Finding, Question, Response, Ticket};
use crate::coach::puzzle::Puzzle;
use crate::coach::{Judgement, Review};
use crate::game::{Colour, Game};
use crate::record::{Record, Verdict};
use crate::store::Progress;

pub enum Work {
    Running(Ticket),
    /// Cancelled, or failed.
    Stopped,
    Done,
}

pub struct Reviewing {
    /// Its cursor is the position shown.
    record: Record,
    /// The game at its end.
    whole: Game,
    winner: Option<Colour>,
    review: Review,
    work: Work,
    origin: Origin,
    /// Until the player looks around, the screen may move to what matters most.
    untouched: bool,
    pub(super) retry: Option<Exercise>,
}

impl Reviewing {
    pub(super) fn start(mut record: Record, origin: Origin, cx: &mut Context) -> Self {
        let winner =
            if let Some(Verdict::Win(colour)) = record.verdict() { Some(colour) } else { None };
        record.game.go_to(record.end());
        let whole = record.game.clone();
        let review = Review(vec![None; whole.past().count()]);
        let work = Work::Running(Ticket::ask(Question::Review(whole.clone()), cx));
        Self { record, whole, winner, review, work, origin, untouched: true, retry: None }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn shown(&self) -> usize {
        self.record.game.past().count()
    }

    /// Of the last move on the board.
    pub fn judgement(&self) -> Option<&Judgement> {
        self.review.0.get(self.shown().checked_sub(1)?)?.as_ref()
    }

    /// Counted from 1, and known once every move is judged.
    pub fn losing_move(&self) -> Option<usize> {
        let index = self.review.losing_move(self.winner);
        index.filter(|_| matches!(self.work, Work::Done)).map(|index| index + 1)
    }

    /// The person who played this game against the computer.
    fn owner(&self) -> Option<Colour> {
        let is_person =
            |&colour: &Colour| self.record.seated(self.whole.state().seat(colour)).is_person();
        Colour::BOTH
            .into_iter()
            .find(is_person)
            .filter(|_| Mode::of(&self.record) == Mode::Computer)
    }

    /// The moves that were not good enough, counted from 1. Against the computer, only the person's.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        let (owner, judged) = (self.owner(), (1..).zip(&self.review.0));
        let judged = judged.filter_map(|(number, judged)| Some((number, judged.as_ref()?)));
        judged.filter(move |(_, it)| {
            it.advice.is_some() && owner.is_none_or(|owner| owner == it.colour)
        })
    }

    fn seek(&mut self, moves: usize) {
        self.record.game.seek(moves.min(self.review.0.len()));
        self.retry = None;
    }

    fn puzzle(&self, number: usize, judgement: &Judgement) -> Option<Puzzle> {
        let mut game = self.whole.clone();
        game.seek(number - 1);
        Puzzle::of_mistake(game.state().unbound(), judgement)
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) {
        let (shown, numbers) = (self.shown(), || self.mistakes().map(|(number, _)| number));
        let target = match event {
            Event::Seek(moves) => Some(moves),
            Event::Next => Some(numbers().filter(|&number| number > shown).min().unwrap_or(shown)),
            Event::Previous => numbers().filter(|&number| number < shown).max(),
            _ => None,
        };
        match (event, &self.work) {
            (Event::ToggleWork, Work::Running(_)) => self.work = Work::Stopped,
            (Event::ToggleWork, Work::Stopped) => {
                self.work = Work::Running(Ticket::ask(Question::Review(self.whole.clone()), cx));
            }
            (Event::TryAgain, _) => {
                self.retry =
                    self.judgement().and_then(|it| self.puzzle(shown, it)).map(Exercise::new);
                self.untouched = false;
            }
            _ => {}
        }
        if let Some(moves) = target {
            self.seek(moves);
            self.untouched = false;
        }
    }

    pub(super) fn hear(&mut self, response: &Response, cx: &mut Context) {
        let Work::Running(ticket) = &self.work else { return };
        match ticket.redeem(response) {
            Some(Finding::Judged(index, judgement)) => self.review.0[index] = Some(judgement),
            Some(Finding::Reviewed(review)) => {
                (self.review, self.work) = (review, Work::Done);
                self.keep_mistakes(cx);
                if let Some(number) = self.losing_move().filter(|_| self.untouched) {
                    self.seek(number);
                }
            }
            Some(_) => self.work = Work::Stopped,
            None => {}
        }
    }

    /// Each of the person's own moves that the review calls a mistake becomes a puzzle.
    fn keep_mistakes(&self, cx: &mut Context) {
        let made = moment(self.record.started.unwrap_or(std::time::UNIX_EPOCH));
        let mistakes = self.mistakes().filter(|_| self.owner().is_some());
        let puzzles = mistakes.filter_map(|(number, judgement)| self.puzzle(number, judgement));
        let mistakes = puzzles.map(|puzzle| (puzzle.id(), (made, puzzle))).collect();
        cx.achieve(Progress { mistakes, ..Progress::default() });
    }
}
