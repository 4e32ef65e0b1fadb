//! Putting the moves of a finished game under an opening rule.
//!
//! A score sheet often gives the stones, but not the swaps and offers between them. A [`Reopening`]
//! plays the stones again under the rule, and stops wherever someone must supply such a choice.
//!
//! A *choice* here is any step of an opening that is no move: taking a colour or waiving that,
//! declaring a number of fifth moves, or offering one. A *duty* is what the rule asks for next, and
//! there is none once the opening is over.

use super::{Game, PlayedStep};
use crate::{Action, ActionError, Duty, NodeId, OpeningRule, State, Step, WalkedNode};

/// The opening of a game, while it is being played again under an opening rule.
pub struct Reopening {
    /// The opening as far as it has come. Its state says which choice is needed next.
    pub game: Game,
    /// The moves of the old game's main line that are still to come, the last first.
    moves_to_come: Vec<Action>,
}

/// A game under its new opening rule.
pub struct Reopened {
    /// The old game's moves, variations and notes, with the new swaps and offers among them.
    pub game: Game,
    /// Whether every variation fitted. One that breaks the opening rule is left out.
    pub has_fitted: bool,
}

/// What a node of the old game has become in the new one.
#[derive(Clone, Copy)]
struct Counterpart {
    id: NodeId,
    /// How many stones and passes lead to the node.
    moves: usize,
}

impl Reopening {
    /// Plays `old` up to the first choice. Fails with the first stone that `rule` does not allow.
    pub fn start(old: &Game, rule: OpeningRule) -> Result<Self, ActionError> {
        let start = State::with_opening_rule(old.start.rule(), old.start.size(), rule);
        let mut moves_to_come: Vec<_> = old.moves_to(old.end()).collect();
        moves_to_come.reverse();
        let mut reopening = Self { game: Game::new(start), moves_to_come };
        reopening.play_to_next_choice()?;
        Ok(reopening)
    }

    /// Makes a choice, and plays on to the next. If any of that is illegal, nothing changes.
    pub fn act(&mut self, action: Action) -> Result<(), ActionError> {
        let mut next = Self { game: self.game.clone(), moves_to_come: self.moves_to_come.clone() };
        next.game.play(action)?;
        next.play_to_next_choice()?;
        *self = next;
        Ok(())
    }

    /// Plays the old game's moves until a choice is needed, or the opening or the moves run out.
    fn play_to_next_choice(&mut self) -> Result<(), ActionError> {
        while let Some(duty) = self.game.state().duty()
            && let Some(&next_move) = self.moves_to_come.last()
        {
            let has_offers = !self.game.state().procedure().offers().is_empty();
            match (duty, next_move) {
                // The fifth move that was played must have been among the offers, so it is offered
                // first without asking anyone.
                (Duty::Offer(_), Action::Place(fifth)) if !has_offers => {
                    self.game.play(Action::Offer(fifth))?;
                }
                (Duty::Place(_) | Duty::Pick, _) => {
                    self.game.play(next_move)?;
                    self.moves_to_come.pop();
                }
                // Any other duty is a choice, which the caller must supply.
                _ => break,
            }
        }
        Ok(())
    }

    /// Whether no choice is left to make before the last of the old game's moves.
    pub fn is_complete(&self) -> bool {
        self.moves_to_come.is_empty() || self.game.state().duty().is_none()
    }

    /// Copies all of `old`, with this opening's choices in place of its own. A note on one of the
    /// old choices goes to the move before it.
    pub fn finish(&self, old: &Game) -> Reopened {
        let opening = self.game.played();
        let old_end = old.end();
        let mut new = Game::new(self.game.start.clone());
        new.annotate(old.note(NodeId::ROOT).cloned().unwrap_or_default());
        let mut new_end = None;
        let mut has_fitted = true;

        // The counterparts of the line that is being walked, by depth.
        let mut line = vec![Counterpart { id: NodeId::ROOT, moves: 0 }];
        for WalkedNode { id, depth, step } in old.tree.walk() {
            line.truncate(depth);
            let Some(&parent) = line.get(depth - 1) else {
                // A step above this one was left out.
                continue;
            };
            let steps = steps_replacing(step, parent.moves, &opening);
            let Some(new_id) = new.graft(parent.id, &steps) else {
                has_fitted = false;
                continue;
            };
            if let Some(note) = old.note(id) {
                new.notes.update(new_id, |new_note| new_note.merge(note));
            }
            if id == old_end {
                new_end = Some(new_id);
            }
            let moves = parent.moves + usize::from(step.action.is_move());
            line.push(Counterpart { id: new_id, moves });
        }
        let game = Game::assemble(new.start, new.tree, new.notes, new.set_ups, new_end);
        Reopened { game, has_fitted }
    }
}

/// The steps that stand for an old game's `step`: a move gets the choices that `opening` makes just
/// before it, an ending stays as it is, and an old choice is dropped.
fn steps_replacing(step: Step, moves_before: usize, opening: &[PlayedStep]) -> Vec<Step> {
    if step.action.is_move() {
        let choices = opening
            .iter()
            .filter(|played| played.number == moves_before && !played.action.is_move());
        choices.map(|choice| Step::from(choice.action)).chain([step]).collect()
    } else if step.action.is_ending() {
        vec![step]
    } else {
        Vec::new()
    }
}

impl Game {
    /// Whether this game can be [reopened](Reopening): it starts from an empty board with Black to
    /// move, and has no set-ups.
    pub fn takes_opening_rule(&self) -> bool {
        let empty = State::new(self.start.rule(), self.start.size());
        self.start.without_opening_rule() == empty && self.set_ups().next().is_none()
    }

    /// Adds a line of `steps` below `parent`, following any that are there already, and returns its
    /// last node. Returns `None` if the line begins in the opening and has an illegal step.
    fn graft(&mut self, parent: NodeId, steps: &[Step]) -> Option<NodeId> {
        let is_in_opening = self.procedure_at(parent).duty().is_some();
        if is_in_opening {
            let mut state = self.state_at(parent).into_owned();
            for step in steps {
                state.apply(step.action).ok()?;
            }
        }
        let mut last = parent;
        for &step in steps {
            last = match self.tree.child_by(last, step.action) {
                Some(known) => known,
                None => self.tree.add(last, step),
            };
        }
        Some(last)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_opening, seeded};

    /// The stones of `game` with no choices between them, and one more stone after the opening.
    fn score_sheet(game: &Game) -> Game {
        let mut sheet = game.plain_line_to(game.end());
        let state = sheet.state();
        let legal_point = state.size().points().find(|&point| state.check(point).is_ok());
        sheet.play(Action::Place(legal_point.unwrap())).unwrap();
        sheet
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn any_opening_is_put_together_again_from_its_stones_and_choices(game in any_opening()) {
            let sheet = score_sheet(&game);
            let mut reopening = Reopening::start(&sheet, game.start().procedure().rule()).unwrap();
            for step in game.past().filter(|step| !step.action.is_move()) {
                // The offer that was picked, and so has a stone on it, is made by the reopening
                // itself.
                if let Action::Offer(point) = step.action && !game.state().board().is_free(point) {
                    continue;
                }
                prop_assert!(!reopening.is_complete());
                reopening.act(step.action).unwrap();
            }
            prop_assert!(reopening.is_complete());

            let reopened = reopening.finish(&sheet);
            prop_assert!(reopened.has_fitted);
            prop_assert_eq!(reopened.game.past().count(), game.past().count() + 1);
            prop_assert_eq!(reopened.game.state().board(), sheet.state().board());
            prop_assert_eq!(reopened.game.state().procedure(), game.state().procedure());
        }
    }
}
