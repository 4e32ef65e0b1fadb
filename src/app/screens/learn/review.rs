//! Going through a game with the coach.

use super::{Event, Exercise};
use crate::app::aim::Input;
use crate::app::context::{Context, moment};
use crate::app::pending::{Pending, Reply};
use crate::app::scene::{Marks, Scene};
use crate::app::screens::{Behaviour, Nav};
use crate::app::task::{Reviewed, Task};
use crate::coach::puzzle::Puzzle;
use crate::coach::{Judgement, Review};
use crate::game::{Colour, Game};
use crate::record::{Record, Verdict};
use crate::store::{Progress, Settings};

pub enum Work {
    Running(Pending<Reviewed>),
    /// Cancelled, or failed.
    Stopped,
    Done,
}

pub struct Reviewing {
    /// Its cursor is the position shown.
    pub record: Record,
    /// The game at its end.
    whole: Game,
    winner: Option<Colour>,
    pub review: Review,
    pub work: Work,
    /// Until the player looks around, the screen may move to what matters most.
    untouched: bool,
    pub retry: Option<Exercise>,
}

impl Reviewing {
    pub(in super::super) fn start(mut record: Record, cx: &mut Context) -> Self {
        let winner =
            if let Some(Verdict::Win(colour)) = record.verdict() { Some(colour) } else { None };
        record.game.go_to(record.end());
        let whole = record.game.clone();
        let review = Review(vec![None; whole.past().count()]);
        let work = Work::Running(cx.start(|to| Task::Review(whole.clone(), to)));
        Self { record, whole, winner, review, work, untouched: true, retry: None }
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
        self.record.lone_person().map(|seat| self.whole.state().colour(seat))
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
        (self.retry, self.untouched) = (None, false);
    }

    fn puzzle(&self, number: usize, judgement: &Judgement) -> Option<Puzzle> {
        let mut game = self.whole.clone();
        game.seek(number - 1);
        Puzzle::of_mistake(game.state().unbound(), judgement)
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        let shown = self.shown();
        let next = self.mistakes().map(|it| it.0).find(|&number| number > shown);
        let previous = self.mistakes().map(|it| it.0).filter(|&number| number < shown).last();
        match (event, &mut self.retry, &self.work) {
            (Event::Seek(moves), ..) => self.seek(moves),
            (Event::Next, ..) => self.seek(next.unwrap_or(shown)),
            (Event::Previous, ..) => self.seek(previous?),
            (Event::ToggleWork, _, Work::Running(_)) => self.work = Work::Stopped,
            (Event::ToggleWork, _, Work::Stopped) => {
                self.work = Work::Running(cx.start(|to| Task::Review(self.whole.clone(), to)));
            }
            (Event::TryAgain | Event::Reveal, Some(retry), _) => {
                retry.try_again(matches!(event, Event::Reveal), cx)
            }
            (Event::TryAgain, None, _) => {
                self.retry = self.puzzle(shown, self.judgement()?).map(Exercise::new);
                self.untouched = false;
            }
            (Event::ToggleWork | Event::Reveal, ..) => {}
        }
        None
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

impl Behaviour for Reviewing {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let mut marks = Marks::default();
        if let Some((better, reason)) = self.judgement().and_then(|it| it.advice.as_ref()) {
            marks.add_reason(reason);
            marks.ring = Some(*better);
        }
        let reviewed = Scene { game: &self.record.game, aim: None, marks };
        Some(self.retry.as_ref().map_or(reviewed, Exercise::scene))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        self.retry.as_mut()?.input(input, cx).and_then(|event| self.update(event, cx))
    }

    fn back(&mut self) -> bool {
        self.retry.take().is_some()
    }

    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        self.retry.as_mut().and_then(|retry| retry.hear(reply, cx));
        let Work::Running(pending) = &self.work else { return None };
        match pending.accept(reply)? {
            Ok(Reviewed::Step(index, judgement)) => self.review.0[index] = Some(judgement),
            Ok(Reviewed::Whole(review)) => {
                (self.review, self.work) = (review, Work::Done);
                self.keep_mistakes(cx);
                self.seek(self.losing_move().filter(|_| self.untouched)?);
            }
            Err(_) => self.work = Work::Stopped,
        }
        None
    }
}
