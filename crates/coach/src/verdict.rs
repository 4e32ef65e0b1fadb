//! The grade of one move.

use gomoku_engine::{Engine, Limits, Line, Score, SearchRequest, Stop};
use gomoku_rules::{ActionError, Colour, Point, State};
use serde::{Deserialize, Serialize};

use super::problem::QUIET_PLIES;
use super::{ForcedWin, MoveComparison, Reason, after};

const TABLE_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub better: Point,
    pub reason: Reason,
    /// How the move is punished. Of a missed win, that win, from the position before the move.
    pub continuation: Vec<Point>,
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
        let (colour, state) = (state.to_move()?, &state.without_opening_rule());
        if let Err(ActionError::Forbidden(_, foul)) = state.check(played) {
            let Line { score: before, moves } = self.search(state, stop)?;
            let reason = Reason::Foul { kind: foul.kind, stones: foul.lines.concat() };
            let advice = Some(Advice { better: moves[0], reason, continuation: Vec::new() });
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
            let continuation =
                reply.into_iter().flat_map(|it| it.moves).take(QUIET_PLIES).collect();
            judgement.advice = Some(judgement.advise(state, moves[0], continuation, stop));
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
    fn advise(&self, state: &State, best: Point, continuation: Vec<Point>, stop: &Stop) -> Advice {
        let next = after(state, self.played);
        let win = |state, is_expected| {
            if is_expected {
                ForcedWin::find_hard(state, stop)
            } else {
                ForcedWin::find(state, stop)
            }
        };
        let had = win(state, matches!(self.before, Score::WinIn(_)));
        if let Some((reason, continuation)) = Reason::missed(&next, had, stop) {
            return Advice { better: continuation[0], reason, continuation };
        }
        let allowed = win(&next, matches!(self.after, Score::LossIn(_)));
        let (reason, continuation) = Reason::loss(state, &next, allowed).unwrap_or_else(|| {
            let contrast = MoveComparison::find(state, (self.played, best), &continuation, stop);
            (contrast.map_or(Reason::Preference, Reason::Differs), continuation)
        });
        Advice { better: best, reason, continuation }
    }

    /// How much of the expected result the move gave away.
    pub fn cost(&self) -> f32 {
        self.before.expectation() - self.after.expectation()
    }

    /// Black's expected result after the move, from 0 to 1.
    pub fn black_chance(&self) -> f32 {
        let own = self.after.chance();
        if self.colour == Colour::Black { own } else { 1.0 - own }
    }
}

impl Judgement {
    /// Whether its scores can be negated, its points are on the board, and no line or row is empty.
    pub(crate) fn is_sound(&self, size: gomoku_rules::Size) -> bool {
        if [self.before, self.after].contains(&Score::Value(i32::MIN)) {
            return false;
        }
        let Some(advice) = &self.advice else { return true };
        let on_board = |points: &[Point]| points.iter().all(|&point| size.contains(point));
        let is_line = |points: &[Point]| !points.is_empty() && on_board(points);
        let is_reason_sound = match &advice.reason {
            Reason::Missed(win) | Reason::Allows(win) => is_line(&win.line),
            Reason::Unblocked(threat) => is_line(&threat.stones) && is_line(&threat.points),
            Reason::Differs(comparison) => {
                let drawback_rows = comparison.drawback.iter().flat_map(|it| it.rows());
                let benefit_rows = comparison.benefit.iter().flat_map(|it| it.rows());
                drawback_rows.chain(benefit_rows).all(|row| is_line(&row.stones))
            }
            Reason::Foul { .. } | Reason::Preference => true,
        };
        is_reason_sound
            && size.contains(advice.better)
            && on_board(&advice.continuation)
            && on_board(&advice.reason.stones())
    }
}
