//! The grade of one move.

use gomoku_engine::{Engine, Limits, Line, Score, SearchRequest, Stop};
use gomoku_rules::{Colour, Illegal, Point, State};

use super::problem::QUIET_PLIES;
use super::{Contrast, Reason, Win, after};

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
    /// Unless the move was good enough.
    pub advice: Option<Advice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub better: Point,
    pub reason: Reason,
    /// How the move is punished. Of a missed win, that win, from the position before the move.
    pub sequel: Vec<Point>,
}

pub struct Judge {
    engine: Engine,
    request: SearchRequest,
    /// The position searched last, with its best line.
    last: Option<(State, Line)>,
}

impl Judge {
    /// The nodes a position that the app and `gomoku-cli review` spend.
    pub const NODES: u64 = 150_000;

    /// Tells this judge from those of other versions, whose stored reviews are made again. Raise the
    /// last number when grades or reasons change.
    pub fn signature() -> String {
        format!("search {}, {} nodes, reasons 2", gomoku_engine::SIGNATURE, Self::NODES)
    }

    pub fn new(nodes: u64) -> Self {
        let request = SearchRequest { thorough: true, ..SearchRequest::new(Limits::nodes(nodes)) };
        Self { engine: Engine::new(TABLE_BYTES), request, last: None }
    }

    /// Judges a move. A game is judged fastest, and best, from its end backwards: what refutes
    /// a move is then known when the position before it is searched. `None` if `stop` is raised.
    pub fn judge(&mut self, state: &State, played: Point, stop: &Stop) -> Option<Judgement> {
        // Opening stones aim at an even game, not the best, and any first stone is fine.
        let is_graded = state.has_stones() && state.duty().is_none();
        let (colour, state) = (state.to_move()?, &state.unbound());
        if let Err(Illegal::Forbidden(_, foul)) = state.check(played) {
            let Line { score: before, moves } = self.search(state, stop)?;
            let reason = Reason::Foul(foul.kind, foul.lines.concat());
            let advice = Some(Advice { better: moves[0], reason, sequel: Vec::new() });
            let (grade, after) = (Grade::Blunder, Score::LossIn(0));
            return Some(Judgement { colour, played, grade, before, after, advice });
        }
        let next = after(state, played);
        let reply = match self.last.take() {
            Some((last, line)) if last == next => Some(line),
            _ => self.search(&next, stop),
        };
        let after = match &reply {
            _ if next.five().is_some() => Score::WinIn(1),
            reply => reply.as_ref().map_or(Score::Value(0), |it| it.score.for_last_mover()),
        };
        let Line { score: before, moves } = self.search(state, stop)?;
        let mut judgement =
            Judgement { colour, played, grade: Grade::Best, before, after, advice: None };
        if played != moves[0] && is_graded {
            judgement.weigh();
        }
        if !judgement.grade.is_good_enough() {
            let sequel = reply.into_iter().flat_map(|it| it.moves).take(QUIET_PLIES).collect();
            judgement.advice = Some(judgement.advise(state, moves[0], sequel, stop));
        }
        (!stop.is_raised()).then_some(judgement)
    }

    fn search(&mut self, state: &State, stop: &Stop) -> Option<Line> {
        let best = self.engine.analyse(state, &self.request, stop, |_| {}).lines.into_iter().next();
        self.last = best.clone().map(|line| (state.clone(), line));
        best
    }
}

impl Advice {
    /// Whether the two moves overlooked the same thing.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.better == other.better
            || match (&self.reason, &other.reason) {
                (Reason::Unblocked(one), Reason::Unblocked(other)) => one.stones == other.stones,
                (Reason::Allows(one), Reason::Allows(other)) => one.line[0] == other.line[0],
                _ => false,
            }
    }
}

impl Judgement {
    fn weigh(&mut self) {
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
    }

    /// `sequel` is the engine's line after the move.
    fn advise(&self, state: &State, best: Point, sequel: Vec<Point>, stop: &Stop) -> Advice {
        let next = after(state, self.played);
        let win = |state, is_expected| {
            if is_expected { Win::find_hard(state, stop) } else { Win::find(state, stop) }
        };
        let had = win(state, matches!(self.before, Score::WinIn(_)));
        if let Some((reason, sequel)) = Reason::missed(&next, had, stop) {
            return Advice { better: sequel[0], reason, sequel };
        }
        let allowed = win(&next, matches!(self.after, Score::LossIn(_)));
        let (reason, sequel) = Reason::loss(state, &next, allowed).unwrap_or_else(|| {
            let contrast = Contrast::find(state, (self.played, best), &sequel, stop);
            (contrast.map_or(Reason::Preference, Reason::Differs), sequel)
        });
        Advice { better: best, reason, sequel }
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
