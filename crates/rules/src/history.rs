//! A game: a tree of actions with a cursor, which serves undo, redo and replay.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::notes::Notes;
use super::state::check_room;
use super::{Action, ActionError, NodeId, Note, Placement, State, Step, Tree};

pub(super) type SetUps = BTreeMap<NodeId, Vec<Placement>>;

#[derive(Clone, Debug)]
pub struct Game {
    pub(super) start: State,
    pub(super) tree: Tree,
    pub(super) notes: Notes,
    /// The stones that each [`Action::SetUp`] changes.
    pub(super) set_ups: SetUps,
    /// Where the main line ends although steps follow, which are then all variations.
    pub(super) stop: Option<NodeId>,
    pub(super) cursor: NodeId,
    /// The state at the cursor.
    pub(super) state: State,
}

impl Game {
    pub fn new(start: State) -> Self {
        Self::assemble(start, Tree::default(), Notes::default(), SetUps::new(), None)
    }

    /// A game that stands at the end of its main line. Every stone must fit the board.
    pub(super) fn assemble(
        start: State,
        tree: Tree,
        notes: Notes,
        set_ups: SetUps,
        stop: Option<NodeId>,
    ) -> Self {
        let stop = stop.filter(|&id| tree.children(id).next().is_some());
        let mut game =
            Self { state: start.clone(), start, tree, notes, set_ups, stop, cursor: NodeId::ROOT };
        game.go_to(game.end());
        game
    }

    /// Every step, with the variations.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// What is written on the position that `id` leads to.
    pub fn note(&self, id: NodeId) -> Option<&Note> {
        self.notes.get(id)
    }

    /// What the position before has written on the stone that the step `id` places.
    pub fn label_of(&self, id: NodeId) -> Option<&str> {
        let Action::Place(point) = self.tree.get(id)?.action else { return None };
        self.note(self.tree.parent(id)?)?.labels.get(point).map(String::as_str)
    }

    /// The points that the step `id` changes, if it is a set-up.
    pub fn set_up_at(&self, id: NodeId) -> &[Placement] {
        self.set_ups.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The steps that set up stones.
    pub fn set_ups(&self) -> impl Iterator<Item = NodeId> {
        let is_attached = |&id: &NodeId| {
            let is_child = |id| {
                self.tree.parent(id).is_some_and(|up| self.tree.children(up).any(|it| it == id))
            };
            self.tree.path_to(id).into_iter().all(is_child)
        };
        self.set_ups.keys().copied().filter(is_attached)
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn state_at(&self, id: NodeId) -> Cow<'_, State> {
        if id == self.cursor { Cow::Borrowed(&self.state) } else { Cow::Owned(self.replay(id)) }
    }

    /// The last position of the main line.
    pub fn end(&self) -> NodeId {
        let mut line = self.tree.main_line();
        line.find(|&id| Some(id) == self.stop || self.tree.children(id).next().is_none())
            .unwrap_or(NodeId::ROOT)
    }

    pub fn steps_to(&self, id: NodeId) -> impl Iterator<Item = Step> {
        self.tree.path_to(id).into_iter().filter_map(|id| self.tree.get(id))
    }

    /// The steps that lead to the cursor.
    pub fn past(&self) -> impl Iterator<Item = Step> {
        self.steps_to(self.cursor)
    }

    /// The steps that `redo` would play.
    pub fn future(&self) -> impl Iterator<Item = Step> {
        self.tree.line_after(self.cursor).filter_map(|id| self.tree.get(id))
    }

    /// Plays at the cursor, in place of whatever was undone.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), ActionError> {
        let step = step.into();
        self.state.apply(step.action)?;
        self.add_last(step);
        Ok(())
    }

    /// The same for a step of a record, which may be a foul or follow a five.
    pub fn play_recorded(&mut self, action: Action) -> Result<(), ActionError> {
        if let Action::Place(point) | Action::Offer(point) = action {
            check_room(self.state.board(), point)?;
        }
        self.state.procedure().check(self.state.board(), action)?;
        self.state.replay(action);
        self.add_last(action.into());
        Ok(())
    }

    fn add_last(&mut self, step: Step) {
        self.tree.prune(self.cursor);
        self.stop = None;
        self.cursor = self.tree.add(self.cursor, step);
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

    pub fn go_to(&mut self, id: NodeId) {
        (self.state, self.cursor) = (self.replay(id), id);
    }

    fn replay(&self, id: NodeId) -> State {
        let mut state = self.start.clone();
        for id in self.tree.path_to(id) {
            let Some(Step { action, .. }) = self.tree.get(id) else { continue };
            state.replay(action);
            if let Action::SetUp(_) = action {
                state.rearrange(self.set_up_at(id));
            }
        }
        state
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Rule;
    use crate::testing::{any_game, game, point, seeded};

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
