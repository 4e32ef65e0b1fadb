//! A tree of moves with its notes, in a few bytes a move.
//!
//! Unlike a book's positions, a tree has each line in the order and the orientation in which it was
//! written, and may reach one position at several nodes. The nodes are stored depth first, so a
//! node's descendants are the nodes that follow it, up to its `end`. Equal notes are stored once.

mod builder;
mod chunk;
mod note;

pub use builder::TreeBuilder;
pub use chunk::{ChunkError, read_chunk};
use gomoku_rules::Size;
pub use note::NodeNote;

use crate::key::SymmetryKeys;
use crate::line::{BookLine, StoneOrPass};

/// The index of a tree's root, which stands for the empty board.
pub const ROOT: usize = 0;

/// A note's place in a tree's list of notes.
pub type NoteIndex = u32;

/// A move in a tree.
#[derive(Clone, Copy, Debug)]
pub struct CompactNode {
    /// How many moves lead to it, its own included.
    pub depth: u16,
    /// Its move. The root has `None`, as a pass has.
    pub step: StoneOrPass,
    pub note: NoteIndex,
    /// The index of the first later node that is not its descendant.
    pub end: u32,
}

/// A tree of moves. It may be empty, without even a root.
#[derive(Clone, Debug, Default)]
pub struct CompactTree {
    pub nodes: Vec<CompactNode>,
    pub notes: Vec<NodeNote>,
}

/// A node, as [`CompactTree::walk`] comes to it.
pub struct VisitedNode<'a> {
    pub index: usize,
    /// The moves that lead to it, its own included.
    pub line: &'a [StoneOrPass],
    /// The keys of its position.
    pub keys: SymmetryKeys,
    /// The keys of its parent's position. The root has its own here.
    pub parent_keys: SymmetryKeys,
    pub note: &'a NodeNote,
}

/// Where a walk goes after a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descend {
    /// On to the node's children.
    Yes,
    /// Past all of the node's descendants.
    No,
}

impl CompactTree {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn note(&self, node: usize) -> &NodeNote {
        &self.notes[self.nodes[node].note as usize]
    }

    /// The index of the first node after `node` that is not its descendant.
    pub fn end_of(&self, node: usize) -> usize {
        self.nodes[node].end as usize
    }

    /// The indices of a node's children, in order.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let end = self.end_of(parent);
        let if_descendant = move |node: usize| (node < end).then_some(node);
        let first_child = if_descendant(parent + 1);
        std::iter::successors(first_child, move |&child| if_descendant(self.end_of(child)))
    }

    /// The moves that lead to a node, its own included.
    pub fn line_to(&self, target: usize) -> BookLine {
        let mut line = BookLine::new();
        let mut node = ROOT;
        while node != target
            && let Some(child) = self.children(node).find(|&child| target < self.end_of(child))
        {
            line.push(self.nodes[child].step);
            node = child;
        }
        line
    }

    /// Visits the nodes depth first.
    pub fn walk(&self, size: Size, mut visit: impl FnMut(VisitedNode) -> Descend) {
        let mut line = BookLine::new();
        // The keys of the empty board, and of the position after each move of `line`.
        let mut keys_along_line = vec![SymmetryKeys::empty_board(size)];
        let mut index = ROOT;
        while let Some(node) = self.nodes.get(index) {
            let parent_depth = usize::from(node.depth).saturating_sub(1);
            let parent_keys = keys_along_line[parent_depth];
            let mut keys = parent_keys;
            if index != ROOT {
                keys = parent_keys.after_move(node.step);
                line.truncate(parent_depth);
                line.push(node.step);
                keys_along_line.truncate(parent_depth + 1);
                keys_along_line.push(keys);
            }
            let note = self.note(index);
            index = match visit(VisitedNode { index, line: &line, keys, parent_keys, note }) {
                Descend::Yes => index + 1,
                Descend::No => self.end_of(index),
            };
        }
    }
}
