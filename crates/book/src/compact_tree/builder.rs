//! Builds a [`CompactTree`] from nodes that come depth first.

use std::collections::HashMap;

use super::{CompactNode, CompactTree, NodeNote, NoteIndex};
use crate::line::StoneOrPass;

/// A tree that is growing. The root must come first, and no later node may be more than one move
/// deeper than the node before it.
#[derive(Default)]
pub struct TreeBuilder {
    tree: CompactTree,
    /// The nodes from the root to the last one added. Only these can still get descendants.
    path: Vec<usize>,
    note_indices: HashMap<NodeNote, NoteIndex>,
}

impl TreeBuilder {
    /// The depth of the last node that was added.
    pub fn depth(&self) -> usize {
        self.path.len().saturating_sub(1)
    }

    /// The index of a note, which is added to the tree's notes unless it is among them.
    pub fn intern(&mut self, note: &NodeNote) -> NoteIndex {
        if let Some(&index) = self.note_indices.get(note) {
            return index;
        }
        let index = self.tree.notes.len() as NoteIndex;
        self.tree.notes.push(note.clone());
        self.note_indices.insert(note.clone(), index);
        index
    }

    /// Adds a node at this `depth`, as a child of the last node that is less deep.
    pub fn add(&mut self, depth: usize, step: StoneOrPass, note: &NodeNote) {
        let note = self.intern(note);
        self.add_interned(depth, step, note);
    }

    /// Adds a node as [`add`](Self::add) does, with a note that is [interned](Self::intern)
    /// already.
    pub fn add_interned(&mut self, depth: usize, step: StoneOrPass, note: NoteIndex) {
        self.close_path_from(depth);
        self.path.push(self.tree.nodes.len());
        // The node's end is filled in when it leaves the path.
        self.tree.nodes.push(CompactNode { depth: depth as u16, step, note, end: 0 });
    }

    /// Makes the path start with the root and the moves of `line`, by adding blank nodes for those
    /// that it lacks.
    pub fn ensure_path(&mut self, line: &[StoneOrPass]) {
        let blank = NodeNote::default();
        if self.path.is_empty() {
            self.add(0, None, &blank);
        }
        let steps_on_path = self.path[1..].iter().map(|&node| self.tree.nodes[node].step);
        let shared = steps_on_path.zip(line).take_while(|(step, wanted)| step == *wanted).count();
        for (depth, &step) in (1..).zip(line).skip(shared) {
            self.add(depth, step, &blank);
        }
    }

    /// Changes the note of the node that the path has at this `depth`.
    pub fn edit_note(&mut self, depth: usize, edit: impl FnOnce(&mut NodeNote)) {
        let node = self.path[depth];
        let mut note = self.tree.note(node).clone();
        edit(&mut note);
        self.tree.nodes[node].note = self.intern(&note);
    }

    pub fn finish(mut self) -> CompactTree {
        self.close_path_from(0);
        self.tree.nodes.shrink_to_fit();
        self.tree
    }

    /// Takes the nodes of this `depth` and deeper off the path, as they have all their descendants.
    fn close_path_from(&mut self, depth: usize) {
        let end = self.tree.nodes.len() as u32;
        for node in self.path.drain(depth..) {
            self.tree.nodes[node].end = end;
        }
    }
}
