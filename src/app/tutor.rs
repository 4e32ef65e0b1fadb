//! Putting questions to the coach, off the UI thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use super::search::{JobId, Pending};
use super::{Context, Event};
use crate::coach::puzzle::{Answer, Puzzle};
use crate::coach::{self, Hint, Judge, Judgement, Reason};
use crate::engine::Stop;
use crate::game::{Game, Point, State};
use crate::store::Reviews;

pub enum Question {
    Review(Game),
    Hint(State),
    /// Whether this move loses by force.
    Danger(State, Point),
    /// Whether the computer takes the draw that the side to move offers.
    Draw(State),
    Attempt(Puzzle, State, Point),
    Reveal(Puzzle, State),
}

#[derive(Clone, Debug)]
pub enum Finding {
    /// One step of a review, of which more will follow.
    Judged(usize, Judgement),
    Reviewed(coach::Review),
    Hint(Hint),
    Danger(Option<Reason>),
    TakesDraw(bool),
    Answer(Answer),
    Revealed(Point),
    /// The coach panicked, or found no move.
    Failed,
}

pub struct Inquiry {
    id: JobId,
    question: Question,
    stop: Stop,
}

#[derive(Clone, Debug)]
pub struct Response {
    id: JobId,
    finding: Finding,
}

/// A question that is being worked on. Dropping it stops the work, and shuts out its responses.
pub struct Ticket(Pending);

impl Ticket {
    pub fn ask(question: Question, cx: &mut Context) -> Self {
        let pending = Pending::new();
        cx.ask_coach(Inquiry { id: pending.id(), question, stop: pending.stop() });
        Self(pending)
    }

    /// The finding, if the response is to this question.
    pub fn redeem(&self, response: &Response) -> Option<Finding> {
        (response.id == self.0.id()).then(|| response.finding.clone())
    }
}

impl Inquiry {
    pub fn response(&self, finding: Finding) -> Event {
        Event::Coach(Response { id: self.id, finding })
    }

    /// Answers on a thread of its own, so that no question waits behind a review.
    pub fn start(self, reviews: Reviews, post: impl Fn(Event) + Send + 'static) {
        thread::spawn(move || {
            let tell = |finding| post(self.response(finding));
            let last = catch_unwind(AssertUnwindSafe(|| self.answer(&reviews, tell)));
            tell(last.ok().flatten().unwrap_or(Finding::Failed));
        });
    }

    fn answer(&self, reviews: &Reviews, tell: impl Fn(Finding)) -> Option<Finding> {
        let stop = &self.stop;
        Some(match &self.question {
            Question::Review(game) => Finding::Reviewed(reviews.load(game).or_else(|| {
                let cores = thread::available_parallelism().map_or(1, usize::from);
                let review = coach::review(game, (Judge::NODES, cores), stop, |step, judgement| {
                    tell(Finding::Judged(step, judgement.clone()));
                });
                (!stop.is_raised()).then(|| reviews.save(game, &review)).map(|()| review)
            })?),
            Question::Hint(state) => Finding::Hint(Hint::find(state, stop)?),
            Question::Danger(state, point) => Finding::Danger(coach::danger(state, *point, stop)),
            Question::Draw(state) => Finding::TakesDraw(coach::takes_draw(state, stop)),
            Question::Attempt(puzzle, state, point) => {
                Finding::Answer(puzzle.answer(state, *point, stop))
            }
            Question::Reveal(puzzle, state) => Finding::Revealed(puzzle.reveal(state, stop)?),
        })
    }
}
