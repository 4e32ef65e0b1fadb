//! Putting the moves of a game under another opening rule.

use super::{Action, ActionError, Duty, Game, NodeId, OpeningRule, State, Step};
use crate::WalkedNode;

/// The opening of a game, played again under a rule. The game gives the stones, and someone else
/// must give the swaps and offers.
pub struct Reopening {
    pub game: Game,
    /// The moves of the main line that are still to come, the last first.
    moves: Vec<Action>,
}

/// A game under its new opening rule.
pub struct Reopened {
    pub game: Game,
    /// Whether every variation fitted the rule.
    pub has_fitted: bool,
}

impl Game {
    /// An opening rule starts from an empty board, and knows no set-ups.
    pub fn takes_opening_rule(&self) -> bool {
        let empty = State::new(self.start.rule(), self.start.size());
        self.start.without_opening_rule() == empty && self.set_ups().next().is_none()
    }

    /// Adds `choices` and then `step` below `parent`, unless the opening rule is against one of them.
    /// Those that are there already are followed.
    fn graft(
        &mut self,
        parent: NodeId,
        choices: impl IntoIterator<Item = Action>,
        step: Step,
    ) -> Option<NodeId> {
        let steps: Vec<_> = choices.into_iter().map(Step::from).chain([step]).collect();
        if self.procedure_at(parent).duty().is_some() {
            let mut state = self.state_at(parent).into_owned();
            steps.iter().try_for_each(|step| state.apply(step.action)).ok()?;
        }
        Some(steps.into_iter().fold(parent, |parent, step| {
            let is_same =
                |&id: &NodeId| self.tree.get(id).is_some_and(|it| it.action == step.action);
            let known = self.tree.children(parent).find(is_same);
            known.unwrap_or_else(|| self.tree.add(parent, step))
        }))
    }
}

impl Reopening {
    /// Fails with the first stone that the rule does not allow.
    pub fn start(old: &Game, rule: OpeningRule) -> Result<Self, ActionError> {
        let game = Game::new(State::with_opening_rule(old.start.rule(), old.start.size(), rule));
        let mut moves: Vec<_> = old.moves_to(old.end()).collect();
        moves.reverse();
        let mut reopening = Self { game, moves };
        reopening.play_known()?;
        Ok(reopening)
    }

    /// Takes a step, and then all that the game gives. If one of them is illegal, nothing changes.
    pub fn act(&mut self, action: Action) -> Result<(), ActionError> {
        let mut next = Self { game: self.game.clone(), moves: self.moves.clone() };
        next.game.play(action)?;
        next.play_known()?;
        *self = next;
        Ok(())
    }

    fn play_known(&mut self) -> Result<(), ActionError> {
        while let (Some(duty), Some(&known)) = (self.game.state().duty(), self.moves.last()) {
            let has_offers = !self.game.state().procedure().offers().is_empty();
            match (duty, known) {
                (Duty::Offer(_), Action::Place(fifth)) if !has_offers => {
                    self.game.play(Action::Offer(fifth))?
                }
                (Duty::Place(_) | Duty::Pick, _) => {
                    self.game.play(known)?;
                    self.moves.pop();
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Whether nothing is left to ask before the last of the game's moves.
    pub fn is_complete(&self) -> bool {
        self.moves.is_empty() || self.game.state().duty().is_none()
    }

    /// All of `old` with this opening, and whether all of it fitted: a variation may break the rule.
    /// A note on one of the old swaps or offers goes to the move before it.
    pub fn finish(&self, old: &Game) -> Reopened {
        let opening = self.game.played();
        let mut new = Game::new(self.game.start.clone());
        new.annotate(old.note(NodeId::ROOT).cloned().unwrap_or_default());
        // What each node of the line being walked has become, with the number of moves up to it.
        let mut line = vec![(NodeId::ROOT, 0)];
        let old_end = old.end();
        let mut has_fitted = true;
        for WalkedNode { id, depth, step } in old.tree.walk() {
            line.truncate(depth);
            let Some(&(parent, moves)) = line.get(depth - 1) else { continue };
            let choices = opening.iter().filter(|it| it.number == moves && !it.action.is_move());
            let grown = match step.action {
                action if action.is_move() => new.graft(parent, choices.map(|it| it.action), step),
                action if action.is_ending() => new.graft(parent, [], step),
                _ => Some(parent),
            };
            let Some(grown) = grown else {
                has_fitted = false;
                continue;
            };
            if let Some(note) = old.note(id) {
                new.notes.change(grown, |it| it.merge(note));
            }
            if id == old_end {
                new.stop = Some(grown);
            }
            line.push((grown, moves + usize::from(step.action.is_move())));
        }
        let game = Game::assemble(new.start, new.tree, new.notes, new.set_ups, new.stop);
        Reopened { game, has_fitted }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_opening, seeded};

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn any_opening_is_put_together_again_from_its_stones_and_the_answers(game in any_opening()) {
            let mut bare = game.plain_line_to(game.end());
            let last = bare.state().size().points().find(|&at| bare.state().check(at).is_ok());
            bare.play(Action::Place(last.unwrap())).unwrap();
            let mut reopening = Reopening::start(&bare, game.start().procedure().rule()).unwrap();
            for step in game.past().filter(|step| !step.action.is_move()) {
                let is_taken =
                    matches!(step.action, Action::Offer(at) if game.state().board().get(at).is_some());
                if !is_taken {
                    prop_assert!(!reopening.is_complete());
                    reopening.act(step.action).unwrap();
                }
            }
            prop_assert!(reopening.is_complete());
            let Reopened { game: whole, has_fitted } = reopening.finish(&bare);
            prop_assert!(has_fitted && whole.past().count() == game.past().count() + 1);
            prop_assert_eq!(whole.state().board(), bare.state().board());
            prop_assert_eq!(whole.state().procedure(), game.state().procedure());
        }
    }
}
