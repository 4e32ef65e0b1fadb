//! The grade of one move.

use super::{Reason, after};
use crate::engine::{Engine, Limits, Request, Score, Stop};
use crate::game::{Colour, Illegal, Point, State};

const TABLE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// By how much of the expected result a move gives away.
    fn of(cost: f32) -> Self {
        match cost {
            ..0.01 => Self::Best,
            ..0.08 => Self::Good,
            ..0.16 => Self::Inaccuracy,
            ..0.30 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    pub fn is_good_enough(self) -> bool {
        self <= Self::Good
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub colour: Colour,
    pub played: Point,
    pub grade: Grade,
    /// For the mover, with the best move and with the one played.
    pub before: Score,
    pub after: Score,
    /// The better move and the reason, unless the move was good enough.
    pub advice: Option<(Point, Reason)>,
}

pub struct Judge {
    engine: Engine,
    request: Request,
    /// The position searched last, with its score.
    last: Option<(State, Score)>,
}

impl Judge {
    /// The nodes a position that the app and `gomoku-cli review` spend.
    pub const NODES: u64 = 150_000;

    /// Tells this judge from those of other versions, whose stored reviews are made again. Raise the
    /// last number when grades or reasons change.
    pub fn signature() -> String {
        format!("search {}, {} nodes, reasons 1", crate::engine::SIGNATURE, Self::NODES)
    }

    pub fn new(nodes: u64) -> Self {
        let request = Request { thorough: true, ..Request::new(Limits::nodes(nodes)) };
        Self { engine: Engine::new(TABLE_BYTES), request, last: None }
    }

    /// Judges a move. A game is judged fastest, and best, from its end backwards: what refutes
    /// a move is then known when the position before it is searched. `None` if `stop` is raised.
    pub fn judge(&mut self, state: &State, played: Point, stop: &Stop) -> Option<Judgement> {
        // Opening stones aim at an even game, not the best, and any first stone is fine.
        let is_graded = state.has_stones() && state.duty().is_none();
        let (colour, state) = (state.to_move()?, &state.unbound());
        if let Err(Illegal::Forbidden(_, foul)) = state.check(played) {
            let (best, before) = self.search(state, stop)?;
            let advice = Some((best, Reason::Foul(foul.kind, foul.lines.concat())));
            let (grade, after) = (Grade::Blunder, Score::LossIn(0));
            return Some(Judgement { colour, played, grade, before, after, advice });
        }
        let next = after(state, played);
        let after = match (next.outcome(), self.last.take()) {
            (Some(outcome), _) if outcome.winner().is_some() => Score::WinIn(1),
            (_, Some((last, score))) if last == next => score.for_last_mover(),
            _ => self.search(&next, stop).map_or(Score::Value(0), |best| best.1.for_last_mover()),
        };
        let (best, before) = self.search(state, stop)?;
        let mut judgement =
            Judgement { colour, played, grade: Grade::Best, before, after, advice: None };
        if played != best && is_graded {
            judgement.weigh(state, &next, best, stop);
        }
        (!stop.is_raised()).then_some(judgement)
    }

    fn search(&mut self, state: &State, stop: &Stop) -> Option<(Point, Score)> {
        let analysis = self.engine.analyse(state, &self.request, stop, |_| {});
        self.last = analysis.score().map(|score| (state.clone(), score));
        analysis.best().zip(analysis.score())
    }
}

impl Judgement {
    fn weigh(&mut self, state: &State, next: &State, best: Point, stop: &Stop) {
        // Missing a forced win or allowing a forced loss is a slip, however small its cost.
        let least = match (self.before, self.after) {
            (Score::WinIn(quick @ ..=3), Score::WinIn(slow)) if slow > quick + 2 => {
                Grade::Inaccuracy
            }
            (Score::WinIn(1), Score::WinIn(2..)) => Grade::Inaccuracy,
            (Score::WinIn(quick), Score::WinIn(slow)) if slow > quick => Grade::Good,
            (Score::WinIn(..=3), Score::Value(_)) => Grade::Mistake,
            (Score::WinIn(_), Score::Value(_)) => Grade::Inaccuracy,
            (Score::WinIn(_) | Score::Value(_), Score::LossIn(_)) => Grade::Mistake,
            (Score::LossIn(slow), Score::LossIn(quick @ ..=4)) if slow > quick + 2 => {
                Grade::Inaccuracy
            }
            (Score::LossIn(slow), Score::LossIn(quick)) if slow > quick => Grade::Good,
            _ => Grade::Best,
        };
        self.grade = Grade::of(self.cost()).max(least);
        if !self.grade.is_good_enough() {
            self.advice = Some(match Reason::against(state, next, stop) {
                Reason::Missed(win) => (win.line[0], Reason::Missed(win)),
                reason => (best, reason),
            });
        }
    }

    /// How much of the expected result the move gave away.
    pub fn cost(&self) -> f32 {
        self.before.expectation() - self.after.expectation()
    }

    /// Black's expected result after the move, from 0 to 1.
    pub fn for_black(&self) -> f32 {
        let own = self.after.chance();
        if self.colour == Colour::Black { own } else { 1.0 - own }
    }
}
