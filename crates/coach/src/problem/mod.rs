//! A position with something to do in it, and the coach's answer to an attempt. Puzzles and the
//! exercises of lessons are both posed as problems.

mod one_move;
mod winning;

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{Action, Colour, Opening, Point, State, Symmetry};
pub(crate) use one_move::{favoured_side, missing_shape};
use serde::{Deserialize, Serialize};

use crate::lookahead::stone_count;
use crate::reason::Reason;
use crate::row::RowShape;
use crate::search::{best_line, best_move, prove_win};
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
    /// The attempt is right so far, and the opponent replies here.
    Reply(Point),
    /// The attempt is wrong.
    Refuted(Refutation),
}

/// Why an attempt is wrong, as far as the coach can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refutation {
    /// How the attempt fails to do what was asked.
    pub missed_goal: Option<MissedGoal>,
    /// What is wrong with it as a move, whatever was asked.
    pub reason: Option<Reason>,
    /// The moves that follow it.
    pub line: Vec<Point>,
}

/// How an attempt fails to do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissedGoal {
    /// It does not make this shape.
    ShapeMissing(RowShape),
    /// It makes this shape once, and two were asked for.
    OnlyOne(RowShape),
    /// It threatens no win that the solver or the search finds.
    NoThreat,
    /// It is answered here, and no win is found after that.
    RunsOut(Point),
    /// It makes a four, but does not win within the moves that are left.
    Slow,
    /// It is not forbidden.
    NotForbidden,
    /// It makes this other opening, or none of the 26.
    OtherOpening(Option<Opening>),
    /// This colour stands better.
    Favours(Colour),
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
            solution: self.solution.map(turn_point),
        }
    }

    /// Answers an attempt in `state`, which is the problem's own position or one that right moves
    /// and their replies have led to. A stone must be legal, unless the goal is [`Goal::Foul`].
    pub fn answer(&self, state: &State, attempt: Action, stop: &Stop) -> Answer {
        if let Goal::Choose(better_side) = self.goal {
            return one_move::answer_choice(better_side, state, attempt, stop);
        }
        let Action::Place(point) = attempt else {
            return Answer::Refuted(Refutation::default());
        };
        match self.goal {
            Goal::WinIn(moves) => {
                // Each move that the player has made was answered, and so has added two stones.
                let moves_made = (stone_count(state) - stone_count(&self.state)) / 2;
                winning::answer_win_in(moves.saturating_sub(moves_made), state, point, stop)
            }
            Goal::Win(by) => winning::answer_win(by, state, point, stop),
            _ => one_move::answer(self, state, point, stop),
        }
    }

    /// A right move in `state`, for a player who gives up.
    pub fn reveal(&self, state: &State, stop: &Stop) -> Option<Point> {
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

impl Refutation {
    /// A refutation that says only how the goal was missed.
    fn of_missed_goal(missed_goal: MissedGoal) -> Self {
        Self { missed_goal: Some(missed_goal), ..Self::default() }
    }

    /// Refutes the move from `before` to `after` by the opponent's forced win if there is one, or
    /// else by their best reply.
    fn by_best_play(
        missed_goal: Option<MissedGoal>,
        before: &State,
        after: &State,
        stop: &Stop,
    ) -> Self {
        let win = match ForcedWin::find_with_effort(after, stop) {
            Some(win) => Some(win.shorten(after, stop)),
            None => ForcedWin::find_by_search(after, stop),
        };
        match win {
            Some(win) => Self::by_win(missed_goal, before, after, win),
            None => Self { missed_goal, reason: None, line: best_reply_as_line(after, stop) },
        }
    }

    /// Refutes the move from `before` to `after` by this `win` of the opponent's.
    fn by_win(
        missed_goal: Option<MissedGoal>,
        before: &State,
        after: &State,
        win: ForcedWin,
    ) -> Self {
        Self { missed_goal, reason: Some(Reason::for_loss(before, after, &win)), line: win.line }
    }
}

/// A line of just the engine's move. It is empty if there is no move.
fn best_reply_as_line(state: &State, stop: &Stop) -> Vec<Point> {
    match best_move(state, stop) {
        Some(reply) => vec![reply],
        None => Vec::new(),
    }
}
