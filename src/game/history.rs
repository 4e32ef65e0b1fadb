//! A game: a tree of actions with a cursor, which serves undo, redo and replay.

use std::time::Duration;

use super::{Action, Illegal, NodeId, State, Tree};

/// An action as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// How long the player thought, where that is known.
    pub took: Option<Duration>,
}

impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { action, took: None }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    start: State,
    tree: Tree<Step>,
    cursor: NodeId,
    /// The state at the cursor.
    state: State,
}

impl Game {
    pub fn new(start: State) -> Self {
        Self { state: start.clone(), start, tree: Tree::default(), cursor: NodeId::ROOT }
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The steps that lead to the cursor.
    pub fn past(&self) -> impl Iterator<Item = &Step> {
        let path = self.tree.path_to(self.cursor);
        path.into_iter().filter_map(|id| self.tree.get(id))
    }

    /// The steps that `redo` would play.
    pub fn future(&self) -> impl Iterator<Item = &Step> {
        self.tree.line_after(self.cursor).filter_map(|id| self.tree.get(id))
    }

    /// Plays at the cursor, in place of whatever was undone.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), Illegal> {
        let step = step.into();
        self.state.apply(step.action)?;
        self.tree.prune(self.cursor);
        self.cursor = self.tree.add(self.cursor, step);
        Ok(())
    }

    /// Steps back, and says whether there was a step to take back.
    pub fn undo(&mut self) -> bool {
        let parent = self.tree.parent(self.cursor);
        parent.map(|id| self.go_to(id)).is_some()
    }

    /// Steps forward, and says whether there was a step to play again.
    pub fn redo(&mut self) -> bool {
        let child = self.tree.children(self.cursor).next();
        child.map(|id| self.go_to(id)).is_some()
    }

    /// Moves the cursor to `steps` from the start of its line, or to the line's end.
    pub fn seek(&mut self, steps: usize) {
        let line = self.tree.path_to(self.cursor).into_iter();
        let target = line.chain(self.tree.line_after(self.cursor)).take(steps).last();
        self.go_to(target.unwrap_or(NodeId::ROOT));
    }

    fn go_to(&mut self, id: NodeId) {
        self.cursor = id;
        let mut state = self.start.clone();
        for step in self.past() {
            state.apply(step.action).expect("the tree holds only legal actions");
        }
        self.state = state;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{any_game, game, point, seeded};

    #[test]
    fn a_new_move_replaces_what_was_undone() {
        let mut game = game(Rule::Freestyle, "h8 i9 j10");
        game.seek(1);
        assert_eq!(game.future().count(), 2);
        game.play(Action::Place(point("a1"))).unwrap();
        assert!(!game.redo());
        assert_eq!(game.past().count(), 2);
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn undo_and_redo_pass_through_the_states_that_were_played(mut game in any_game()) {
            let mut states = vec![game.start().clone()];
            for step in game.past() {
                let mut next = states[states.len() - 1].clone();
                next.apply(step.action).unwrap();
                states.push(next);
            }
            for state in states.iter().rev().skip(1) {
                prop_assert!(game.undo());
                prop_assert_eq!(game.state(), state);
            }
            prop_assert!(!game.undo());
            for state in &states[1..] {
                prop_assert!(game.redo());
                prop_assert_eq!(game.state(), state);
            }
            prop_assert!(!game.redo());
        }
    }
}
