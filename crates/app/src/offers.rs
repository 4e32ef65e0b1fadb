//! Fifth moves that the desk has put on the board, but may still withdraw. No referee hears of them
//! until the whole set is confirmed.

use gomoku_rules::{Action, Point, State};

use super::cursor::Rejection;
use super::scene::Marks;

#[derive(Default)]
pub struct Offers(pub Vec<Point>);

impl Offers {
    /// Offers `point`, or withdraws it.
    pub(super) fn toggle(&mut self, point: Point, state: &State) -> Result<(), Rejection> {
        if self.0.contains(&point) {
            self.0.retain(|&held| held != point);
            return Ok(());
        }
        self.check(point, state).map(|()| self.0.push(point))
    }

    pub fn are_complete(&self, state: &State) -> bool {
        let procedure = state.procedure();
        !self.0.is_empty()
            && procedure.offers_wanted() == Some(procedure.offers().len() + self.0.len())
    }

    fn check(&self, point: Point, state: &State) -> Result<(), Rejection> {
        if self.are_complete(state) {
            return Err(Rejection::EnoughOffers);
        }
        let (mut state, mut all) = (state.clone(), self.0.iter().chain([&point]));
        Ok(all.try_for_each(|&point| state.apply(Action::Offer(point)))?)
    }

    pub(super) fn mark(&self, marks: &mut Marks, state: &State) {
        marks.offers = self.0.clone();
        marks.preview.take_if(|it| !self.0.is_empty() && self.check(it.0, state).is_err());
    }
}
