//! Opens a book that was stored in version 1 of the format, as a list of changes to its positions.
//!
//! The first change held the positions of the author's file, but not its tree. So a tree is worked
//! out from those positions, and the later changes become the user's edits of it.

use std::cmp::Reverse;
use std::sync::Arc;

use gomoku_engine::Stop;
use gomoku_rules::{Rule, Size};

use crate::author_tree::AuthorTree;
use crate::book::Book;
use crate::change::BookChange;
use crate::compact_tree::{CompactTree, NodeNote, ROOT, TreeBuilder};
use crate::entry::{BookEntry, BookVerdict};
use crate::entry_table::EntryTable;
use crate::key::PositionMap;
use crate::line::last_mover;

/// A book that was stored in version 1.
pub struct UpgradedBook {
    /// The book, with an author's tree that has been worked out for it.
    pub book: Book,
    /// The [digest](Book::author_digest) of the positions of its first change, by which the file
    /// that it was made from is recognised.
    pub digest: i64,
}

impl BookChange {
    /// A change as version 1 stored it: a list of entries, and for each position the index of its
    /// entry. It is `None` if an index is out of range.
    pub fn from_version_1(
        entries: Vec<Option<BookEntry>>,
        positions: PositionMap<u32>,
    ) -> Option<Self> {
        if positions.values().any(|&index| index as usize >= entries.len()) {
            return None;
        }
        Some(Self { entries: EntryTable::from_entries(entries), positions, ..Self::default() })
    }
}

impl Book {
    /// Makes a book of the changes that version 1 stored for it.
    pub fn from_version_1(
        rule: Rule,
        size: Size,
        first_change: BookChange,
        later_changes: impl Iterator<Item = BookChange>,
    ) -> UpgradedBook {
        // The first change is walked from the empty board, which gives a tree of its positions.
        let positions = AuthorTree::without_tree(first_change.entries, first_change.positions);
        let mut without_tree = Self::from_author_tree(positions, rule, size);

        let tree = sorted_with_verdicts(&without_tree.whole_tree(&Stop::default()));
        let with_tree = Self::from_author_tree(AuthorTree::new(tree, size), rule, size);

        for change in later_changes {
            without_tree.apply(Arc::new(change));
        }
        UpgradedBook {
            book: without_tree.rebased_onto(&with_tree),
            digest: without_tree.author_digest(),
        }
    }
}

/// Where a move stands among its siblings. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SiblingRank<'a> {
    loses: bool,
    is_unlabelled: bool,
    /// With the shorter label first, `9` comes before `10`.
    label_length: usize,
    label: &'a str,
    /// The move that has been studied most thoroughly comes first.
    nodes_in_branch: Reverse<usize>,
}

impl<'a> SiblingRank<'a> {
    fn of(tree: &'a CompactTree, node: usize) -> Self {
        let label = &tree.note(node).label;
        let mover = last_mover(tree.nodes[node].depth.into());
        let verdict = BookVerdict::from_label(label, mover);
        Self {
            loses: verdict.is_some_and(|verdict| verdict.winner != mover),
            is_unlabelled: label.is_empty(),
            label_length: label.len(),
            label,
            nodes_in_branch: Reverse(tree.end_of(node) - node),
        }
    }
}

/// A copy of a tree, with its moves in the order that an author would likely have given them, and
/// with the *verdicts*, or winners, that its labels state. Version 1 kept neither.
fn sorted_with_verdicts(tree: &CompactTree) -> CompactTree {
    let mut sorted = TreeBuilder::default();
    let mut stack = vec![ROOT];
    while let Some(index) = stack.pop() {
        let node = tree.nodes[index];
        let depth = usize::from(node.depth);
        let note = tree.note(index);
        let verdict = note.verdict.or(BookVerdict::from_label(&note.label, last_mover(depth)));
        sorted.add(depth, node.step, &NodeNote { verdict, ..note.clone() });

        let mut children: Vec<_> = tree.children(index).collect();
        children.sort_by_key(|&child| SiblingRank::of(tree, child));
        stack.extend(children.into_iter().rev());
    }
    sorted.finish()
}
