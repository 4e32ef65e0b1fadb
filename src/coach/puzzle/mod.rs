//! Positions with a proved solution, and what to say to an attempt.

mod bank;
mod mine;

pub use bank::{bank, write_bank};
pub use mine::Miner;

use super::{Judge, Judgement, Win, after, best_move, think};
use crate::engine::{Limits, Score, Stop, Verdict, WinBy, solve, solve_defence};
use crate::game::{Point, State};

/// For each question about an attempt. Puzzles are mined with a small part of this.
const NODES: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    Fours,
    Threats,
    OnlyDefence,
    /// White wins by fours, the last of which Black may not block.
    Trap,
    /// Where the player once went wrong. Any move that is good enough solves it.
    OwnMistake,
}

impl Theme {
    /// The themes of the built-in puzzles.
    pub const MINED: [Self; 4] = [Self::Fours, Self::Threats, Self::OnlyDefence, Self::Trap];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub theme: Theme,
    /// From 1 to 5, by how far one must read; 0 where it is not known.
    pub difficulty: u8,
    pub state: State,
    /// The first move of a solution.
    pub solution: Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved,
    /// Right so far, and the opponent replies here.
    Reply(Point),
    /// The opponent's best answer, and what follows: a forced win if `loses`.
    Refuted {
        line: Vec<Point>,
        loses: bool,
    },
}

impl Puzzle {
    /// The position before a move that was not good enough.
    pub fn of_mistake(state: State, judgement: &Judgement) -> Option<Self> {
        let &(solution, _) = judgement.advice.as_ref()?;
        Some(Self { theme: Theme::OwnMistake, difficulty: 0, state, solution })
    }

    /// The same for a position in all its symmetries, and in every release.
    pub fn id(&self) -> u64 {
        mine::canonical(&self.state)
    }

    /// Answers a legal move in `state`, which is the puzzle's position or one that a right move and
    /// its reply led to. In an attack, any move that is proved to win is right, however slowly.
    pub fn answer(&self, state: &State, point: Point, stop: &Stop) -> Answer {
        let next = after(state, point);
        if matches!(self.theme, Theme::OnlyDefence | Theme::OwnMistake) && point == self.solution {
            return Answer::Solved;
        }
        if let Some(outcome) = next.outcome() {
            let drawn = Answer::Refuted { line: Vec::new(), loses: false };
            return outcome.winner().map_or(drawn, |_| Answer::Solved);
        }
        let judge = || Judge::new(Judge::NODES).judge(state, point, stop);
        if self.theme == Theme::OwnMistake && judge().is_some_and(|it| it.grade.is_good_enough()) {
            return Answer::Solved;
        }
        if let Some(Win { line, .. }) = Win::find(&next, stop) {
            return Answer::Refuted { line, loses: true };
        }
        if self.theme == Theme::OwnMistake {
            let reply = best_move(&next, stop);
            return Answer::Refuted { line: reply.into_iter().collect(), loses: false };
        }
        if let Verdict::Win(line) = solve_defence(&next, &Limits::nodes(NODES / 4), stop) {
            return line.first().map_or(Answer::Solved, |&reply| Answer::Reply(reply));
        }
        // The search also finds the wins that need a quiet move.
        match think(&next, NODES, stop) {
            Some(line) if matches!(line.score, Score::LossIn(_)) => Answer::Reply(line.moves[0]),
            Some(line) => {
                let loses = matches!(line.score, Score::WinIn(_));
                Answer::Refuted { line: line.moves, loses }
            }
            None => Answer::Refuted { line: Vec::new(), loses: false },
        }
    }

    /// A right move in `state`, for a player who gives up.
    pub fn reveal(&self, state: &State, stop: &Stop) -> Option<Point> {
        if *state == self.state {
            return Some(self.solution);
        }
        let by_solver = |by| match solve(state, by, &Limits::nodes(NODES / 4), stop) {
            Verdict::Win(line) => line.first().copied(),
            Verdict::None | Verdict::Unknown => None,
        };
        [WinBy::Fours, WinBy::Threats]
            .into_iter()
            .find_map(by_solver)
            .or_else(|| Some(think(state, NODES, stop)?.moves[0]))
    }
}
