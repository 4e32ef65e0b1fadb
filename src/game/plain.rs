//! A game cut down to what other programs' files can hold: moves in turn, and a resignation.

use std::collections::BTreeMap;

use super::{Action, Game, NodeId, Note, OpeningRule, Tree};

fn is_plain(action: Action) -> bool {
    action.is_move() || matches!(action, Action::Resign(_))
}

impl Game {
    pub fn is_plain(&self) -> bool {
        self.start.procedure().rule() == OpeningRule::Free
            && self.tree.walk().all(|(_, _, step)| is_plain(step.action))
    }

    /// The moves up to the cursor alone, with no opening rule.
    pub fn stones_so_far(&self) -> Self {
        let mut tree = Tree::default();
        self.moves_to(self.cursor)
            .fold(NodeId::ROOT, |parent, action| tree.add(parent, action.into()));
        Self::assemble(self.start.unbound(), tree, BTreeMap::new(), None)
    }

    /// What `remark` says of each step that is left out goes into the comment before it.
    pub fn plain(&self, remark: impl Fn(NodeId, Action) -> String) -> Self {
        let (mut tree, mut notes) = (Tree::default(), BTreeMap::<_, Note>::new());
        notes.extend(self.note(NodeId::ROOT).map(|note| (NodeId::ROOT, note.clone())));
        let (old_end, mut end, mut cursor) = (self.end(), NodeId::ROOT, NodeId::ROOT);
        // What each position of the line being walked has become.
        let mut line = vec![NodeId::ROOT];
        for (id, depth, step) in self.tree.walk() {
            line.truncate(depth);
            let mut new = line[depth - 1];
            if is_plain(step.action) {
                new = tree.add(new, step.clone());
            } else {
                notes.entry(new).or_default().add_comment(&remark(id, step.action));
            }
            if let Some(note) = self.note(id) {
                notes.entry(new).or_default().merge(note);
            }
            line.push(new);
            end = if id == old_end { new } else { end };
            cursor = if id == self.cursor { new } else { cursor };
        }
        let mut game = Self::assemble(self.start.unbound(), tree, notes, Some(end));
        game.go_to(cursor);
        game
    }
}
