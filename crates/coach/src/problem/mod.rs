//! A position with something to do in it, and the coach's answer to an attempt. Puzzles and the
//! exercises of lessons are both posed as problems.

mod idea;
mod method;
mod one_move;
mod purpose;
mod refutation;
mod winning;

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{Action, Colour, Opening, Point, State, Symmetry};
pub use idea::{Idea, KeyMove, MadeRow};
pub use method::Method;
pub(crate) use one_move::{favoured_side, missing_shape};
pub use purpose::{Defence, Purpose, Sequel};
pub use refutation::{Adjustment, Advantage, MissedGoal, Refutation};
use serde::{Deserialize, Serialize};

use crate::hint::HintArea;
use crate::lookahead::{after_line, stone_count};
use crate::row::{RowShape, rows_blocked};
use crate::search::{best_line, prove_win};
use crate::win::ForcedWin;

/// How many nodes the engine searches to answer an attempt. That is many times more than puzzles
/// are mined with, so that a second solution is recognised.
const SEARCH_NODES: u64 = 1_000_000;
/// How many nodes the solver gets to prove that an attempt wins.
const PROOF_NODES: u64 = 250_000;

/// A position, and what the side to move is to do in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The position at the start. Its last stone, if it has one, is marked on the board.
    pub state: State,
    /// What is asked for.
    pub goal: Goal,
    /// How that has to be done.
    pub method: Method,
    /// The first move of one solution. It is `None` if the answer is a choice of colour.
    pub solution: Option<Point>,
}

/// What a problem asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Play on to five, with at most this many moves.
    WinIn(usize),
    /// Play on to five. Any move that is proved to win is right, however slowly it does.
    Win(WinBy),
    /// Defend with one of these moves. All others lose.
    Hold(Vec<Point>),
    /// Play a move that a review would call good enough.
    Improve,
    /// Make all these shapes with one stone.
    Make(Vec<RowShape>),
    /// Point at a forbidden move.
    Foul,
    /// Place the third stone of this opening.
    Open(Opening),
    /// Play a move that leaves neither side better off.
    Even,
    /// Take the colour that stands better, which is this one.
    Choose(Colour),
}

/// What the coach says to an attempt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// The attempt is right, and ends the problem.
    Solved,
    /// The attempt is right and ends the problem, and this is what it is for.
    Explained(Purpose),
    /// The attempt is right so far, and the opponent replies here.
    Reply(Point),
    /// The attempt is wrong.
    Refuted(Refutation),
}

/// A right move, with two lesser clues to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RightMove {
    /// What it does, if the rules show that.
    pub idea: Option<Idea>,
    /// Roughly where it is.
    pub area: HintArea,
    /// The move.
    pub point: Point,
}

impl Problem {
    /// The same problem on a board that is turned or mirrored.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let turn_point = |point| symmetry.apply(point, self.state.size());
        let board = self.state.board().transformed(symmetry);
        let goal = match &self.goal {
            Goal::Hold(points) => Goal::Hold(points.iter().copied().map(turn_point).collect()),
            goal => goal.clone(),
        };
        let state = State::set_up(self.state.rule(), board, self.state.turn());
        Self {
            state: state.with_last_stones([self.state.last_stone().map(turn_point), None]),
            goal,
            method: self.method,
            solution: self.solution.map(turn_point),
        }
    }

    /// Answers an attempt in `state`, which is the problem's own position or one that right moves
    /// and their replies have led to. A stone must be legal, unless the goal is [`Goal::Foul`].
    pub fn answer(&self, state: &State, attempt: Action, stop: &Stop) -> Answer {
        if let Goal::Choose(better_side) = self.goal {
            return one_move::answer_choice(better_side, state, attempt);
        }
        let Action::Place(point) = attempt else {
            return Answer::Refuted(Refutation::default());
        };
        let reply = match self.answer_stone(state, point, stop) {
            Answer::Refuted(refutation) => return self.refute(refutation, state, point, stop),
            Answer::Reply(reply) => Some(reply),
            Answer::Solved | Answer::Explained(_) => None,
        };
        if let Some(missed_goal) = self.breach_of_method(state, point, reply, stop) {
            return self.refute(Refutation::of_missed_goal(missed_goal), state, point, stop);
        }
        match reply {
            Some(reply) => Answer::Reply(reply),
            None => Purpose::of_solution(&self.goal, state, point, stop)
                .map_or(Answer::Solved, Answer::Explained),
        }
    }

    /// Completes the `refutation` of a stone at `point` with what a right move does instead.
    fn refute(
        &self,
        mut refutation: Refutation,
        state: &State,
        point: Point,
        stop: &Stop,
    ) -> Answer {
        let (Some(right), Ok(next)) = (self.right_move(state, stop), after_line(state, &[point]))
        else {
            return Answer::Refuted(refutation);
        };
        refutation.describe_attack(&next);
        let is_right_legal = state.check(right.point).is_ok();
        if is_right_legal
            && right.point != point
            && let Some(foul) = state.rule().foul(next.board(), right.point, state.turn())
        {
            refutation.missed_goals.push(MissedGoal::Forbids(right.point, foul.kind));
        }
        if let Some(clue) = right.idea {
            refutation.add_clue(clue, point, Idea::of(&self.goal, state, point));
        }
        if is_right_legal {
            let allowed = refutation.attack.as_deref().map(|attack| (&next, attack));
            let purpose = Purpose::against_attempt(&self.goal, state, right.point, allowed, stop);
            refutation.add_purpose(purpose, point);
        }
        Answer::Refuted(refutation)
    }

    fn answer_stone(&self, state: &State, point: Point, stop: &Stop) -> Answer {
        match self.goal {
            Goal::WinIn(moves) => {
                // Each move that the player has made was answered, and so has added two stones.
                let moves_made = (stone_count(state) - stone_count(&self.state)) / 2;
                winning::answer_win_in(moves.saturating_sub(moves_made), state, point, stop)
            }
            Goal::Win(by) => {
                let missed_goal = winning::lack_of_force(self, by, state, point);
                winning::answer_win(missed_goal, state, point, stop)
            }
            _ => one_move::answer(self, state, point, stop),
        }
    }

    /// The moves that explain a solution, whose `line` has the player's moves with the replies.
    pub fn key_moves(&self, line: &[Point]) -> Vec<KeyMove> {
        KeyMove::of_solution(&self.goal, &self.state, line)
    }

    /// A right move in `state`, with the clues to it, for a player who asks for help.
    pub fn right_move(&self, state: &State, stop: &Stop) -> Option<RightMove> {
        let point = self.reveal(state, stop)?;
        let idea = Idea::of(&self.goal, state, point);
        Some(RightMove { idea, area: HintArea::around(point, state.size()), point })
    }

    /// The point of a right move in `state`.
    pub(crate) fn reveal(&self, state: &State, stop: &Stop) -> Option<Point> {
        if let Goal::Hold(defences) = &self.goal {
            // Of several defences, the one that blocks most is the easiest to understand.
            let shapes_blocked = |point: &Point| -> Vec<_> {
                rows_blocked(state, *point).iter().map(|row| row.shape).collect()
            };
            return defences.iter().copied().rev().max_by_key(shapes_blocked);
        }
        if *state == self.state {
            return self.solution;
        }
        // A problem may ask for a win by fours, even where threats are quicker.
        let win = prove_win(state, WinBy::Fours, PROOF_NODES, stop)
            .or_else(|| Some(ForcedWin::find_short(state, stop)?.line))
            .or_else(|| prove_win(state, WinBy::Threats, PROOF_NODES, stop));
        if let Some(line) = win {
            return line.first().copied();
        }
        let best = best_line(state, SEARCH_NODES, stop)?;
        Some(best.moves[0])
    }
}
