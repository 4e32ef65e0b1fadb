//! A game as the list of what was done, and by whom.

use std::time::Duration;

use super::{Action, Colour, Game, NodeId, Procedure, Seat, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PlayedStep {
    pub action: Action,
    /// The colour of the next stone, before the action.
    pub turn: Colour,
    /// Who had to act. A resignation may come from the other seat.
    pub seat: Seat,
    /// How many stones and passes there are, up to and with this action.
    pub number: usize,
    pub took: Option<Duration>,
    /// Whether it is then for the other seat to act. In an opening, a turn can take several steps.
    pub ends_turn: bool,
}

impl Game {
    /// The steps up to the cursor, then those that redo would play.
    pub fn line(&self) -> Vec<PlayedStep> {
        self.line_to(self.tree.line_after(self.cursor).last().unwrap_or(self.cursor))
    }

    /// The steps that lead to `id`.
    pub fn line_to(&self, id: NodeId) -> Vec<PlayedStep> {
        let (mut procedure, mut turn) = (self.start.procedure().clone(), self.start.turn());
        let mut number = 0;
        let describe = |Step { action, took }| {
            number += usize::from(action.is_move());
            let seat = procedure.seat(procedure.actor(turn));
            let before = turn;
            turn = turn.after(action);
            procedure.advance(action);
            let ends_turn = procedure.seat(procedure.actor(turn)) != seat;
            PlayedStep { action, turn: before, seat, number, took, ends_turn }
        };
        self.steps_to(id).map(describe).collect()
    }

    /// The steps up to the cursor.
    pub fn played(&self) -> Vec<PlayedStep> {
        self.line_to(self.cursor)
    }

    /// The stones and passes that lead to `id`.
    pub fn moves_to(&self, id: NodeId) -> impl Iterator<Item = Action> {
        self.steps_to(id).map(|step| step.action).filter(|action| action.is_move())
    }

    /// Where the opening rule stands at `id`.
    pub fn procedure_at(&self, id: NodeId) -> Procedure {
        let mut procedure = self.start.procedure().clone();
        if procedure.duty().is_some() {
            self.steps_to(id).for_each(|step| procedure.advance(step.action));
        }
        procedure
    }
}
