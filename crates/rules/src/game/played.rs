//! A line of a game as a score sheet has it: what was done, by whom, and as which move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::{Action, Colour, NodeId, Procedure, Seat, Step};

/// A step, with what only the steps before it can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedStep {
    /// What was done.
    pub action: Action,
    /// The colour of the next stone before the action, which is the colour of any stone that it places.
    pub turn: Colour,
    /// The seat that had to act. A resignation may come from the other seat.
    pub seat: Seat,
    /// How many stones and passes there are, up to and including this action.
    pub number: usize,
    /// How long the player thought, where that is known.
    pub took: Option<Duration>,
    /// Whether the other seat acts next. In an opening, one turn can take several steps.
    pub ends_turn: bool,
}

impl Game {
    /// The steps up to the cursor.
    pub fn played(&self) -> Vec<PlayedStep> {
        self.line_to(self.cursor)
    }

    /// The whole line through the cursor: the steps up to it, and then those that redo would play.
    pub fn line(&self) -> Vec<PlayedStep> {
        let last = self.tree.line_after(self.cursor).last().unwrap_or(self.cursor);
        self.line_to(last)
    }

    /// The steps that lead to `id`.
    pub fn line_to(&self, id: NodeId) -> Vec<PlayedStep> {
        let mut procedure = self.start.procedure().clone();
        let mut turn = self.start.turn();
        let mut number = 0;
        let mut line = Vec::new();
        for Step { action, took } in self.steps_to(id) {
            if action.is_move() {
                number += 1;
            }
            let seat = procedure.seat(procedure.actor(turn));
            procedure.advance(action);
            let next_turn = turn.after(action);
            let next_seat = procedure.seat(procedure.actor(next_turn));
            line.push(PlayedStep {
                action,
                turn,
                seat,
                number,
                took,
                ends_turn: next_seat != seat,
            });
            turn = next_turn;
        }
        line
    }

    /// The stones and passes that lead to `id`.
    pub fn moves_to(&self, id: NodeId) -> impl Iterator<Item = Action> {
        self.steps_to(id).map(|step| step.action).filter(|action| action.is_move())
    }

    /// How far the opening rule has come at `id`. This is cheaper than [`state_at`](Self::state_at).
    pub fn procedure_at(&self, id: NodeId) -> Procedure {
        let mut procedure = self.start.procedure().clone();
        if procedure.duty().is_some() {
            for step in self.steps_to(id) {
                procedure.advance(step.action);
            }
        }
        procedure
    }
}
