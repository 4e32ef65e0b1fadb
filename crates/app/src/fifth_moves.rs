//! The fifth moves that the user has put on the board, but may still withdraw.
//!
//! Some opening rules have Black offer several fifth moves, of which White keeps one. The game
//! learns of them only once the user has confirmed the whole set.

use gomoku_rules::{Action, Point, State};

use crate::cursor::Rejection;
use crate::scene::Marks;

/// A set of fifth moves that is not confirmed yet. Each method's `state` is the position without
/// them.
#[derive(Default)]
pub struct FifthMoves {
    points: Vec<Point>,
}

impl FifthMoves {
    /// The points, in the order in which they were chosen.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Whether the set has as many moves as the opening rule asks for.
    pub fn is_complete(&self, state: &State) -> bool {
        let procedure = state.procedure();
        let offered = procedure.offers().len() + self.points.len();
        !self.points.is_empty() && procedure.offers_wanted() == Some(offered)
    }

    /// Adds `point` to the set, or withdraws it if it is there already.
    pub(crate) fn toggle(&mut self, point: Point, state: &State) -> Result<(), Rejection> {
        if self.points.contains(&point) {
            self.points.retain(|&held| held != point);
        } else {
            self.check(point, state)?;
            self.points.push(point);
        }
        Ok(())
    }

    /// Withdraws the move that was added last. Returns `false` if the set is empty.
    pub(crate) fn withdraw_last(&mut self) -> bool {
        self.points.pop().is_some()
    }

    pub(crate) fn clear(&mut self) {
        self.points.clear();
    }

    /// Shows the set on the board, and hides the *preview*, the stone that a click would place, if
    /// that could not join the set.
    pub(crate) fn mark(&self, marks: &mut Marks, state: &State) {
        marks.offers = self.points.clone();
        if !self.points.is_empty() {
            // The preview was checked against `state` alone, which knows nothing of this set.
            marks.preview.take_if(|&mut (point, _)| self.check(point, state).is_err());
        }
    }

    /// Checks that `point` may be added to the set.
    fn check(&self, point: Point, state: &State) -> Result<(), Rejection> {
        if self.is_complete(state) {
            return Err(Rejection::EnoughOffers);
        }
        let mut trial = state.clone();
        for &offered in self.points.iter().chain([&point]) {
            trial.apply(Action::Offer(offered))?;
        }
        Ok(())
    }
}
