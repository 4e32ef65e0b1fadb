//! Asks an outside engine for its turn under the opening rule Swap2, with the command `SWAP2BOARD`.
//!
//! | Stones so far | The engine answers | Which means |
//! |---|---|---|
//! | 0 | Three points | It opens |
//! | 3 | Two points | It adds them, and hands the choice of colour back |
//! | 3 or 5 | One point | It takes White, and plays there |
//! | 3 or 5 | `SWAP` | It takes Black |

use gomoku_rules::{Action, Colour, Duty, Game, OpeningRule, Point};

use super::moves::ListedMove;
use super::{ActionRequest, OutsideEngine};
use crate::client::error::ProcessError;
use crate::wire::split_first_word;

/// How an engine wants the stones of `SWAP2BOARD`. Each form is tried in turn, until one is not
/// refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Swap2Form {
    PointsOnly,
    /// Each point has its owner, as Rapfi expects.
    WithOwners,
}

fn actions_of(game: &Game) -> Vec<Action> {
    game.past().map(|step| step.action).collect()
}

impl OutsideEngine {
    /// The next action of the engine's last answer, if the game has followed that answer so far.
    pub(super) fn next_planned_action(&self, game: &Game) -> Option<Action> {
        let still_to_come = self.planned_actions.strip_prefix(&actions_of(game)[..])?;
        still_to_come.first().copied()
    }

    /// Asks for the engine's whole turn, keeps its actions as the plan, and returns the first.
    /// Returns `None` unless a turn of Swap2 starts here and the engine knows that rule.
    pub(super) fn choose_under_swap2(
        &mut self,
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Option<Action>, ProcessError> {
        let state = request.game.state();
        let moves = ListedMove::all_of(request.game);
        let starts_a_turn = moves.is_empty() || matches!(state.duty(), Some(Duty::Choose { .. }));
        if state.procedure().rule() != OpeningRule::Swap2 || !starts_a_turn {
            return Ok(None);
        }
        let Some(reply) = self.ask_swap2_board(&moves, request, on_message)? else {
            return Ok(None);
        };
        let actions = self.parse_swap2_reply(&reply, moves.len())?;
        self.planned_actions = actions_of(request.game);
        self.planned_actions.extend(&actions);
        Ok(actions.first().copied())
    }

    /// Returns `None` if the engine refuses every form of the command.
    fn ask_swap2_board(
        &mut self,
        moves: &[ListedMove],
        request: &ActionRequest,
        on_message: &mut dyn FnMut(&str),
    ) -> Result<Option<String>, ProcessError> {
        while let Some(form) = self.swap2_form {
            self.clear_board(request.stop)?;
            // Nobody has a colour yet, so the engine is listed as the owner of the white stones.
            let engines_colour = (form == Swap2Form::WithOwners).then_some(Colour::White);
            let lines = self.list_command("SWAP2BOARD", moves, engines_colour);
            let reply = self.ask(&lines, request, on_message)?;
            self.swap2_form = match (first_word(&reply).as_str(), form) {
                ("ERROR", Swap2Form::PointsOnly) => Some(Swap2Form::WithOwners),
                ("ERROR" | "UNKNOWN", _) => None,
                _ => return Ok(Some(reply)),
            };
            // The engine may still complain of each further line of the list, so it is started
            // afresh.
            self.relaunch(request.stop)?;
        }
        Ok(None)
    }

    fn parse_swap2_reply(&self, reply: &str, stones: usize) -> Result<Vec<Action>, ProcessError> {
        use Action::{Choose, Place, Waive};
        let points: Option<Vec<Point>> =
            reply.split_whitespace().map(|word| self.parse_point(word)).collect();
        match (stones, points.as_deref()) {
            (0, Some(&[first, second, third])) => {
                Ok(vec![Place(first), Place(second), Place(third)])
            }
            // To waive is to hand the choice of colour back.
            (3, Some(&[fourth, fifth])) => Ok(vec![Waive, Place(fourth), Place(fifth)]),
            (3 | 5, Some(&[point])) => Ok(vec![Choose(Colour::White), Place(point)]),
            (3 | 5, _) if first_word(reply) == "SWAP" => Ok(vec![Choose(Colour::Black)]),
            _ => Err(ProcessError::bad_reply(reply)),
        }
    }
}

/// A reply's first word, in capitals.
fn first_word(reply: &str) -> String {
    let (word, _) = split_first_word(reply);
    word.to_ascii_uppercase()
}
