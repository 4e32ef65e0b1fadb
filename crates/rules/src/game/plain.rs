//! Simpler copies of a game: one line of it, or all of it in the steps that other programs know.
//!
//! A *plain* game has no opening rule, and no steps but moves, set-ups and a resignation. A *move*
//! is a stone or a pass, and a *set-up* changes stones outside the order of play.

use super::notes::Notes;
use super::{Game, SetUps};
use crate::{Action, NodeId, OpeningRule, State, Tree, WalkedNode};

fn is_plain(action: Action) -> bool {
    action.is_move() || matches!(action, Action::Resign(_) | Action::SetUp(_))
}

impl Game {
    /// Whether the game has no opening rule, and no steps but moves, set-ups and a resignation.
    pub fn is_plain(&self) -> bool {
        self.start.procedure().rule() == OpeningRule::Free
            && self.tree.walk().all(|node| is_plain(node.step.action))
    }

    /// A [plain](Self::is_plain) copy of the whole game. Each step that is left out is put into
    /// words by `describe`, and those words are added to the comment on the position before the
    /// step.
    pub fn plain(&self, describe: impl Fn(NodeId, Action) -> String) -> Self {
        let mut tree = Tree::default();
        let mut set_ups = SetUps::new();
        let mut notes = Notes::default();
        if let Some(note) = self.note(NodeId::ROOT) {
            notes.set(NodeId::ROOT, note.clone().into());
        }
        let old_end = self.end();
        let mut new_end = NodeId::ROOT;
        let mut new_cursor = NodeId::ROOT;

        // The new id of each node of the line that is being walked, by depth. A node that is left
        // out shares the new id of its parent.
        let mut new_ids = vec![NodeId::ROOT];
        for WalkedNode { id, depth, step } in self.tree.walk() {
            new_ids.truncate(depth);
            let parent = new_ids[depth - 1];
            let new_id = if is_plain(step.action) {
                tree.add(parent, step)
            } else {
                notes.update(parent, |note| note.add_comment(&describe(id, step.action)));
                parent
            };
            new_ids.push(new_id);
            if let Some(placements) = self.set_ups.get(&id) {
                set_ups.insert(new_id, placements.clone());
            }
            if let Some(old_note) = self.note(id) {
                notes.update(new_id, |note| note.merge(old_note));
            }
            if id == old_end {
                new_end = new_id;
            }
            if id == self.cursor {
                new_cursor = new_id;
            }
        }

        let start = self.start.without_opening_rule();
        let mut game = Self::assemble(start, tree, notes, set_ups, Some(new_end));
        game.go_to(new_cursor);
        game
    }

    /// A game of only the stones and passes that lead to `id`, standing at its end. If that line
    /// has set-ups, the game starts from the position that the last of them makes.
    pub fn plain_line_to(&self, id: NodeId) -> Self {
        let path = self.tree.path_to(id);
        let (starting_node, later_nodes) =
            match path.iter().rposition(|node| self.set_ups.contains_key(node)) {
                Some(last_set_up) => (path[last_set_up], &path[last_set_up + 1..]),
                None => (NodeId::ROOT, path.as_slice()),
            };
        let state = self.state_at(starting_node);
        let start = State::set_up(state.rule(), state.board().clone(), state.turn());

        let mut tree = Tree::default();
        let mut last = NodeId::ROOT;
        for step in later_nodes.iter().filter_map(|&node| self.tree.get(node)) {
            if step.action.is_move() {
                last = tree.add(last, step);
            }
        }
        Self::assemble(start, tree, Notes::default(), SetUps::new(), None)
    }

    /// A game of all the steps that lead to `id`, standing at its end, with no variations or notes.
    pub fn single_line_to(&self, id: NodeId) -> Self {
        let mut tree = Tree::default();
        let mut set_ups = SetUps::new();
        let mut last = NodeId::ROOT;
        for (old_id, step) in self.tree.path_to(id).into_iter().zip(self.steps_to(id)) {
            last = tree.add(last, step);
            if let Some(placements) = self.set_ups.get(&old_id) {
                set_ups.insert(last, placements.clone());
            }
        }
        Self::assemble(self.start.clone(), tree, Notes::default(), set_ups, None)
    }
}
