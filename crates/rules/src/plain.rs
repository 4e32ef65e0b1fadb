//! A game cut down to what other programs can take: moves in turn, set-ups, and a resignation.

use super::history::SetUps;
use super::notes::Notes;
use super::{Action, Game, NodeId, OpeningRule, State, Tree};
use crate::WalkedNode;

fn is_plain(action: Action) -> bool {
    action.is_move() || matches!(action, Action::Resign(_) | Action::SetUp(_))
}

impl Game {
    pub fn is_plain(&self) -> bool {
        self.start.procedure().rule() == OpeningRule::Free
            && self.tree.walk().all(|WalkedNode { step, .. }| is_plain(step.action))
    }

    /// One line with no opening rule, from the last set-up before `id` to `id`.
    pub fn plain_line_to(&self, id: NodeId) -> Self {
        let path = self.tree.path_to(id);
        let last_set_up = path.iter().rposition(|id| self.set_ups.contains_key(id));
        let start = self.state_at(last_set_up.map_or(NodeId::ROOT, |at| path[at]));
        let start = State::set_up(start.rule(), start.board().clone(), start.turn());
        let steps = self.steps_to(id).skip(last_set_up.map_or(0, |at| at + 1));
        let mut tree = Tree::default();
        steps
            .filter(|step| step.action.is_move())
            .fold(NodeId::ROOT, |id, step| tree.add(id, step));
        Self::assemble(start, tree, Notes::default(), SetUps::new(), None)
    }

    /// The one line that leads to `id`, with no notes, standing at its end.
    pub fn single_line_to(&self, id: NodeId) -> Self {
        let mut tree = Tree::default();
        let mut set_ups = SetUps::new();
        let mut last = NodeId::ROOT;
        for (old, step) in self.tree.path_to(id).into_iter().zip(self.steps_to(id)) {
            last = tree.add(last, step);
            set_ups.extend(self.set_ups.get(&old).map(|stones| (last, stones.clone())));
        }
        Self::assemble(self.start.clone(), tree, Notes::default(), set_ups, None)
    }

    /// What `remark` says of each step that is left out goes into the comment before it.
    pub fn plain(&self, remark: impl Fn(NodeId, Action) -> String) -> Self {
        let (mut tree, mut notes, mut set_ups) = (Tree::default(), Notes::default(), SetUps::new());
        notes.set(NodeId::ROOT, self.note(NodeId::ROOT).cloned().unwrap_or_default().into());
        let (old_end, mut end, mut cursor) = (self.end(), NodeId::ROOT, NodeId::ROOT);
        // What each position of the line being walked has become.
        let mut line = vec![NodeId::ROOT];
        for WalkedNode { id, depth, step } in self.tree.walk() {
            line.truncate(depth);
            let mut new = line[depth - 1];
            if is_plain(step.action) {
                new = tree.add(new, step);
                set_ups.extend(self.set_ups.get(&id).map(|stones| (new, stones.clone())));
            } else {
                notes.change(new, |it| it.add_comment(&remark(id, step.action)));
            }
            if let Some(note) = self.note(id) {
                notes.change(new, |it| it.merge(note));
            }
            line.push(new);
            end = if id == old_end { new } else { end };
            cursor = if id == self.cursor { new } else { cursor };
        }
        let mut game =
            Self::assemble(self.start.without_opening_rule(), tree, notes, set_ups, Some(end));
        game.go_to(cursor);
        game
    }
}
