//! Which actions a position allows, and why it refuses the others.
//!
//! A *duty* is what the opening rule asks of a player next, and there is none in normal play. An
//! *offer* is one of Black's candidates for the fifth stone.

use super::State;
use crate::{Action, Board, Colour, Duty, Foul, OpeningError, Point, Size};

/// Why an action is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// A board of this size does not have the point.
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    /// The point has a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// Renju forbids the point to Black.
    #[error("{0} is forbidden to Black: {kind}", kind = .1.kind)]
    Forbidden(Point, Foul),
    /// The opening rule asks for something else.
    #[error(transparent)]
    Opening(#[from] OpeningError),
}

impl State {
    /// Checks that `action` is legal, without carrying it out.
    pub fn allows(&self, action: Action) -> Result<(), ActionError> {
        let colour = self.to_move().ok_or(ActionError::GameOver)?;
        if let Action::Place(point) | Action::Offer(point) = action {
            check_free(&self.board, point)?;
            if let Some(foul) = self.rule.foul(&self.board, point, colour) {
                return Err(ActionError::Forbidden(point, foul));
            }
        }
        self.procedure.check(&self.board, action)?;
        Ok(())
    }

    /// What choosing `point` means: an offer where the opening rule asks for one, or else a stone.
    pub fn action_at(&self, point: Point) -> Action {
        match self.duty() {
            Some(Duty::Offer(_)) => Action::Offer(point),
            _ => Action::Place(point),
        }
    }

    /// Checks that the [action at](Self::action_at) `point` is legal, and returns the stone's
    /// colour.
    pub fn check(&self, point: Point) -> Result<Colour, ActionError> {
        self.allows(self.action_at(point))?;
        Ok(self.turn)
    }

    /// Every legal action but those that end the game off the board, such as resigning.
    ///
    /// In normal play the list ends with a pass. A position accepts a pass under any rule, since
    /// recorded games have passes. [`Rule::allows_passing`](crate::Rule::allows_passing) says
    /// whether a player may choose it.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = self.candidate_actions();
        actions.retain(|&action| self.allows(action).is_ok());
        actions
    }

    /// The [legal actions](Self::legal_actions) and some illegal ones, for a caller that need not
    /// have them all checked.
    pub fn candidate_actions(&self) -> Vec<Action> {
        match self.duty() {
            Some(Duty::Choose { .. }) => {
                vec![Action::Choose(Colour::Black), Action::Choose(Colour::White), Action::Waive]
            }
            Some(Duty::Declare { most }) => (1..=most).map(Action::Declare).collect(),
            _ => {
                let free_points = self.size().points().filter(|&point| self.board.is_free(point));
                free_points.map(|point| self.action_at(point)).chain([Action::Pass]).collect()
            }
        }
    }

    /// The free points at which the side to move would make a foul.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let is_forbidden =
            |&point: &Point| matches!(self.check(point), Err(ActionError::Forbidden(..)));
        self.size().points().filter(is_forbidden).collect()
    }

    /// The foul that the last stone made, unless a five had decided the game before. Only a game
    /// from a record can hold a foul.
    pub fn last_foul(&self) -> Option<Foul> {
        // `turn` is the colour of the next stone, so the last one was of the other colour.
        let mover = !self.turn;
        if !self.rule.has_fouls(mover) || self.five().is_some() {
            return None;
        }
        let point = self.last_stone()?;
        let mut before = self.board.clone();
        before.set(point, None);
        self.rule.foul(&before, point, mover)
    }
}

/// Checks that `point` is on the board and empty, which every rule demands of a stone.
pub(crate) fn check_free(board: &Board, point: Point) -> Result<(), ActionError> {
    if !board.size().contains(point) {
        Err(ActionError::OffBoard(point, board.size()))
    } else if !board.is_free(point) {
        Err(ActionError::Occupied(point))
    } else {
        Ok(())
    }
}
