//! A line of a game as a score sheet has it: what was done, by whom, and as which move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::{Action, Colour, NodeId, Procedure, Seat, Step};

/// One action of a game, with the facts that depend on the actions before it: whose it was, and its
/// move number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedStep {
    /// What was done.
    pub action: Action,
    /// The colour of the next stone before the action, which is the colour of any stone that it
    /// places.
    pub turn: Colour,
    /// The seat that was due to act, even if the action is the other seat's resignation.
    pub seat: Seat,
    /// How many stones and passes there are, up to and including this action.
    pub number: usize,
    /// How long the player thought, where that is known.
    pub took: Option<Duration>,
    /// Whether the other seat acts next. In an opening, one seat can take several steps in a row.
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
        let mut stone_colour = self.start.turn();
        let mut number = 0;
        let mut line = Vec::new();
        for Step { action, took } in self.steps_to(id) {
            if action.is_move() {
                number += 1;
            }
            // In an opening, the player who acts need not have the colour of the next stone.
            let seat = procedure.seat(procedure.actor(stone_colour));
            procedure.advance(action);
            let next_stone_colour = stone_colour.after(action);
            let next_seat = procedure.seat(procedure.actor(next_stone_colour));
            line.push(PlayedStep {
                action,
                turn: stone_colour,
                seat,
                number,
                took,
                ends_turn: next_seat != seat,
            });
            stone_colour = next_stone_colour;
        }
        line
    }

    /// The stones and passes that lead to `id`.
    pub fn moves_to(&self, id: NodeId) -> impl Iterator<Item = Action> {
        self.steps_to(id).map(|step| step.action).filter(|action| action.is_move())
    }

    /// How far the opening rule has come at `id`. This is cheaper than
    /// [`state_at`](Self::state_at).
    pub fn procedure_at(&self, id: NodeId) -> Procedure {
        let mut procedure = self.start.procedure().clone();
        let has_opening_rule = procedure.duty().is_some();
        if has_opening_rule {
            for step in self.steps_to(id) {
                procedure.advance(step.action);
            }
        }
        procedure
    }
}
