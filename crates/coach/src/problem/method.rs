//! The way in which a problem has to be solved. A puzzle takes any move that works, but a step of a
//! lesson practises one idea, and its closing words speak of that.

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::{Goal, Idea, MissedGoal, PROOF_NODES, Problem};
use crate::lookahead::after_line;
use crate::row::{RowShape, rows_made};
use crate::search::prove_win;

/// What the first move must do, beyond meeting the problem's goal. With any method but
/// [`Any`](Self::Any), a win by fours must also be by fours to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Nothing.
    Any,
    /// It must be the problem's own solution.
    Exact,
    /// It must make the shapes that the solution makes, and block as much.
    LikeSolution,
    /// It must make a four or an open three.
    Forcing,
    /// It must make neither.
    Quiet,
}

impl Problem {
    /// How a stone at `point`, which meets the goal so far, fails to keep to the method. `state` is
    /// the position before it, and `reply` is the answer to it, unless it ends the problem.
    pub(super) fn breach_of_method(
        &self,
        state: &State,
        point: Point,
        reply: Option<Point>,
        stop: &Stop,
    ) -> Option<MissedGoal> {
        if self.method == Method::Any {
            return None;
        }
        if let Some(reply) = reply.filter(|_| self.goal == Goal::Win(WinBy::Fours)) {
            if strongest_shape(state, point) < Some(RowShape::Four) {
                return Some(MissedGoal::OtherWin);
            }
            let fours_go_on = |next| prove_win(&next, WinBy::Fours, PROOF_NODES, stop).is_some();
            if !after_line(state, &[point, reply]).is_ok_and(fours_go_on) {
                return Some(MissedGoal::FoursRunOut(reply));
            }
        }
        let is_wrong_start = *state == self.state && !self.is_right_start(point);
        is_wrong_start.then_some(match self.goal {
            Goal::WinIn(_) | Goal::Win(_) => MissedGoal::OtherWin,
            _ => MissedGoal::OtherGoodMove,
        })
    }

    fn is_right_start(&self, point: Point) -> bool {
        let state = &self.state;
        let is_forcing = strongest_shape(state, point).is_some_and(RowShape::is_forcing);
        match self.method {
            Method::Any => true,
            Method::Exact => self.solution == Some(point),
            Method::LikeSolution => {
                let idea = self.solution.and_then(|solution| Idea::of(&self.goal, state, solution));
                idea.is_none_or(|idea| idea.is_carried_out_by(state, point))
            }
            Method::Forcing => is_forcing,
            Method::Quiet => !is_forcing,
        }
    }
}

fn strongest_shape(state: &State, point: Point) -> Option<RowShape> {
    rows_made(state, point).first().map(|row| row.shape)
}
