//! A game cut down to what other programs can take: moves in turn, set-ups, and a resignation.

use std::sync::Arc;

use super::history::{Notes, SetUps};
use super::{Action, Game, NodeId, Note, OpeningRule, State, Tree};

fn is_plain(action: Action) -> bool {
    action.is_move() || matches!(action, Action::Resign(_) | Action::SetUp(_))
}

impl Game {
    pub fn is_plain(&self) -> bool {
        self.start.procedure().rule() == OpeningRule::Free
            && self.tree.walk().all(|(_, _, step)| is_plain(step.action))
    }

    /// One line with no opening rule, from the last set-up before `id` to `id`.
    pub fn bare_line_to(&self, id: NodeId) -> Self {
        let path = self.tree.path_to(id);
        let last_set_up = path.iter().rposition(|id| self.set_ups.contains_key(id));
        let start = self.state_at(last_set_up.map_or(NodeId::ROOT, |at| path[at]));
        let start = State::set_up(start.rule(), start.board().clone(), start.turn());
        let steps = self.steps_to(id).skip(last_set_up.map_or(0, |at| at + 1));
        let mut tree = Tree::default();
        steps
            .filter(|step| step.action.is_move())
            .fold(NodeId::ROOT, |id, step| tree.add(id, step));
        Self::assemble(start, tree, Notes::new(), SetUps::new(), None)
    }

    /// What `remark` says of each step that is left out goes into the comment before it.
    pub fn plain(&self, remark: impl Fn(NodeId, Action) -> String) -> Self {
        let (mut tree, mut notes, mut set_ups) = (Tree::default(), Notes::new(), SetUps::new());
        notes.extend(self.notes.get(&NodeId::ROOT).map(|note| (NodeId::ROOT, note.clone())));
        let (old_end, mut end, mut cursor) = (self.end(), NodeId::ROOT, NodeId::ROOT);
        // What each position of the line being walked has become.
        let mut line = vec![NodeId::ROOT];
        for (id, depth, step) in self.tree.walk() {
            line.truncate(depth);
            let mut new = line[depth - 1];
            if is_plain(step.action) {
                new = tree.add(new, step);
                set_ups.extend(self.set_ups.get(&id).map(|stones| (new, stones.clone())));
            } else {
                Arc::make_mut(notes.entry(new).or_default()).add_comment(&remark(id, step.action));
            }
            if let Some(note) = self.note(id) {
                Arc::make_mut(notes.entry(new).or_default()).merge(note);
            }
            line.push(new);
            end = if id == old_end { new } else { end };
            cursor = if id == self.cursor { new } else { cursor };
        }
        notes.retain(|_, note| **note != Note::default());
        let mut game = Self::assemble(self.start.unbound(), tree, notes, set_ups, Some(end));
        game.go_to(cursor);
        game
    }
}
