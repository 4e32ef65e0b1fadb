//! A game: a tree of steps with a cursor, which serves undo, redo, replay and study.
//!
//! A *step* is any one action, such as a stone, a pass or a choice of colour. The *main line*
//! follows the first child of each node. The *cursor* is the position that is being looked at, and
//! may stand anywhere in the tree. A *set-up* is a step of a record that puts stones down or takes
//! them away, outside the order of play.

mod builder;
mod edit;
mod notes;
mod plain;
mod played;
mod reopen;
mod serialization;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use builder::GameBuilder;
pub use edit::Undo;
use notes::Notes;
pub use played::PlayedStep;
pub use reopen::{Reopened, Reopening};

use crate::state::check_free;
use crate::{Action, ActionError, NodeId, Note, Placement, State, Step, Tree};

/// What each [`Action::SetUp`] does to the board, by the node that it leads to.
type SetUps = BTreeMap<NodeId, Vec<Placement>>;

/// A starting position, the steps that follow it with their variations and notes, and a cursor.
#[derive(Clone, Debug)]
pub struct Game {
    start: State,
    tree: Tree,
    notes: Notes,
    set_ups: SetUps,
    /// The node at which the main line ends although steps follow it, which are then all
    /// variations.
    early_end: Option<NodeId>,
    cursor: NodeId,
    /// The position at the cursor.
    state: State,
}

impl Game {
    /// A game with no steps yet.
    pub fn new(start: State) -> Self {
        Self::assemble(start, Tree::default(), Notes::default(), SetUps::new(), None)
    }

    /// A game that stands at the end of its main line. Every stone in `tree` must fit the board.
    fn assemble(
        start: State,
        tree: Tree,
        notes: Notes,
        set_ups: SetUps,
        end: Option<NodeId>,
    ) -> Self {
        let early_end = end.filter(|&id| tree.has_children(id));
        let state = start.clone();
        let mut game = Self { start, tree, notes, set_ups, early_end, cursor: NodeId::ROOT, state };
        game.go_to(game.end());
        game
    }

    /// The position before any step.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Every step, with the variations.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The node at which the game stands.
    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The position at the cursor.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The position at `id`. Unless the cursor is there, this replays the whole line that leads to
    /// it.
    pub fn state_at(&self, id: NodeId) -> Cow<'_, State> {
        if id == self.cursor { Cow::Borrowed(&self.state) } else { Cow::Owned(self.replay(id)) }
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        let is_end = |&id: &NodeId| Some(id) == self.early_end || !self.tree.has_children(id);
        self.tree.main_line().find(is_end).unwrap_or(NodeId::ROOT)
    }

    /// What is written on the position at `id`.
    pub fn note(&self, id: NodeId) -> Option<&Note> {
        self.notes.get(id)
    }

    /// The label of the move that leads to `id`, which stands on its point in the position before.
    pub fn label_of(&self, id: NodeId) -> Option<&str> {
        let point = self.tree.action(id)?.stone()?;
        let note_before = self.note(self.tree.parent(id)?)?;
        note_before.labels.get(point).map(String::as_str)
    }

    /// The points that the step to `id` changes if it is a set-up, and otherwise none.
    pub fn set_up_at(&self, id: NodeId) -> &[Placement] {
        self.set_ups.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The nodes whose steps are set-ups.
    pub fn set_ups(&self) -> impl Iterator<Item = NodeId> {
        self.set_ups.keys().copied().filter(|&id| self.tree.is_attached(id))
    }

    /// The steps that lead to `id`.
    pub fn steps_to(&self, id: NodeId) -> impl Iterator<Item = Step> {
        self.tree.path_to(id).into_iter().filter_map(|id| self.tree.get(id))
    }

    /// The steps that lead to the cursor.
    pub fn past(&self) -> impl Iterator<Item = Step> {
        self.steps_to(self.cursor)
    }

    /// The steps that [`redo`](Self::redo) would play, one after another.
    pub fn future(&self) -> impl Iterator<Item = Step> {
        self.tree.line_after(self.cursor).filter_map(|id| self.tree.get(id))
    }

    /// Plays at the cursor, and discards the steps that followed it. Use [`explore`](Self::explore)
    /// to keep them.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), ActionError> {
        let step = step.into();
        self.state.apply(step.action)?;
        self.replace_future(step);
        Ok(())
    }

    /// Plays like [`play`](Self::play), but accepts a foul or a move after a five, as records have
    /// them.
    pub fn play_recorded(&mut self, action: Action) -> Result<(), ActionError> {
        if let Action::Place(point) | Action::Offer(point) = action {
            check_free(self.state.board(), point)?;
        }
        self.state.procedure().check(self.state.board(), action)?;
        self.state.apply_unchecked(action);
        self.replace_future(action.into());
        Ok(())
    }

    /// Makes `step` the only one after the cursor, and moves the cursor past it.
    fn replace_future(&mut self, step: Step) {
        self.tree.set_children(self.cursor, &[]);
        self.early_end = None;
        self.cursor = self.tree.add(self.cursor, step);
    }

    /// Moves the cursor one step back. Returns `false` if it was at the start.
    pub fn undo(&mut self) -> bool {
        let Some(parent) = self.tree.parent(self.cursor) else {
            return false;
        };
        self.go_to(parent);
        true
    }

    /// Moves the cursor one step forward. Returns `false` if no step follows.
    pub fn redo(&mut self) -> bool {
        let Some(child) = self.tree.children(self.cursor).next() else {
            return false;
        };
        self.go_to(child);
        true
    }

    /// Moves the cursor along its line to `steps` from the start, or to the end of a shorter line.
    pub fn seek(&mut self, steps: usize) {
        let past = self.tree.path_to(self.cursor);
        let line = past.into_iter().chain(self.tree.line_after(self.cursor));
        let target = line.take(steps).last().unwrap_or(NodeId::ROOT);
        self.go_to(target);
    }

    /// Moves the cursor to `id`.
    pub fn go_to(&mut self, id: NodeId) {
        self.state = self.replay(id);
        self.cursor = id;
    }

    /// Works out the position at `id` by playing its line from the start.
    fn replay(&self, id: NodeId) -> State {
        let mut state = self.start.clone();
        for node in self.tree.path_to(id) {
            let Some(action) = self.tree.action(node) else {
                continue;
            };
            state.apply_unchecked(action);
            if let Action::SetUp(_) = action {
                state.rearrange(self.set_up_at(node));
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
                let mut next = states.last().unwrap().clone();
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
