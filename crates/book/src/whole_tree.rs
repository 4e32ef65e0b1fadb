//! Writes a book as one tree: the author's, with the user's edits worked in.
//!
//! The *author's tree* is the one that the book was made from. Its nodes keep their order and
//! orientation, and those of deleted positions are left out. A *note* is what is written on a node,
//! and an *entry* is what the book says of a position, however many nodes reach it.
//!
//! An *added* node is one that the author's tree lacks. A book stores only positions, so added
//! nodes are found by looking for book moves, which is slow, and so is done only where there may be
//! some.

use gomoku_engine::Stop;
use gomoku_record::ReadLimit;
use gomoku_record::renlib::verdict;

use crate::book::Book;
use crate::compact_tree::{CompactTree, Descend, NodeNote, ROOT, TreeBuilder};
use crate::entry::BookEntry;
use crate::key::{PositionKey, PositionSet, SymmetryKeys};
use crate::line::{BookLine, StoneOrPass, board_after};

/// The author may have one position at several nodes. The lines that were added to it are repeated
/// below each of those, until this many added nodes have been written.
const MAX_REPEATED_NODES: usize = 100_000;

impl Book {
    /// Every line that can be played through in the book, with its notes. If `stop` is raised, the
    /// tree is incomplete.
    pub(crate) fn whole_tree(&self, stop: &Stop) -> CompactTree {
        let mut writer = WholeTreeWriter::new(self);
        let root = PendingNode {
            depth: 0,
            step: None,
            keys: SymmetryKeys::empty_board(self.size),
            authors_node: if self.author_tree.tree.is_empty() { None } else { Some(ROOT) },
            has_authors_parent: false,
        };
        let mut stack = vec![root];
        while !stop.is_raised()
            && let Some(node) = stack.pop()
        {
            writer.write(&node);
            stack.extend(writer.children_of(&node).into_iter().rev());
        }
        writer.tree.finish()
    }
}

/// A node that is yet to be written.
struct PendingNode {
    depth: usize,
    step: StoneOrPass,
    keys: SymmetryKeys,
    /// Its index in the author's tree, or `None` for an added node.
    authors_node: Option<usize>,
    has_authors_parent: bool,
}

impl PendingNode {
    fn child(&self, step: StoneOrPass, authors_node: Option<usize>) -> Self {
        Self {
            depth: self.depth + 1,
            step,
            keys: self.keys.after_move(step),
            authors_node,
            has_authors_parent: self.authors_node.is_some(),
        }
    }
}

struct WholeTreeWriter<'a> {
    book: &'a Book,
    tree: TreeBuilder,
    /// The moves that lead to the node written last.
    line: BookLine,
    /// The positions at which an author's node may have added children.
    may_have_added_moves: PositionSet,
    /// The author's positions whose nodes all lie below deleted moves. If another order of moves
    /// still reaches such a position, it is written there as an added node.
    orphaned: PositionSet,
    /// The positions of the added nodes whose children have been written.
    expanded: PositionSet,
    added_node_count: usize,
}

impl<'a> WholeTreeWriter<'a> {
    fn new(book: &'a Book) -> Self {
        let mut may_have_added_moves = positions_above_added_ones(book);
        let mut orphaned = PositionSet::default();
        let has_deletions = book.edits().any(|(_, entry)| entry.is_none());
        if has_deletions {
            orphaned = positions_below_deleted_moves(book);
            may_have_added_moves.extend(&orphaned);
            remove_reachable_positions(book, &mut orphaned);
        }
        Self {
            book,
            tree: TreeBuilder::default(),
            line: BookLine::new(),
            may_have_added_moves,
            orphaned,
            expanded: PositionSet::default(),
            added_node_count: 0,
        }
    }

    fn write(&mut self, node: &PendingNode) {
        let &PendingNode { depth, step, keys, .. } = node;
        if depth > 0 {
            self.line.truncate(depth - 1);
            self.line.push(step);
        }
        let book = self.book;
        // Only the root can be missing from the book.
        let blank = BookEntry::default();
        let entry = book.get(keys.key()).unwrap_or(&blank);

        let Some(authors_node) = node.authors_node else {
            self.added_node_count += 1;
            self.tree.add(depth, step, &NodeNote::from_entry(entry, &keys, book.size));
            return;
        };
        let authors_note = book.author_tree.tree.note(authors_node);
        // For an unedited position, the book returns the author's own entry and not a copy. So
        // comparing addresses is enough to tell, and is quick.
        if let Some(authors_entry) = book.author_tree.get(keys.key())
            && !std::ptr::eq(authors_entry, entry)
        {
            let mut note = authors_note.clone();
            let edited_note = NodeNote::from_entry(entry, &keys, book.size);
            copy_edited_fields(&mut note, edited_note, authors_entry, entry);
            self.tree.add(depth, step, &note);
        } else {
            self.tree.add(depth, step, authors_note);
        }
    }

    /// The children of the node written last, in order.
    fn children_of(&mut self, parent: &PendingNode) -> Vec<PendingNode> {
        let mut children = self.authors_children(parent);
        let should_look_for_added = self.start_expanding(parent);
        if should_look_for_added {
            children.extend(self.added_children(parent));
        }
        if let Some(entry) = self.book.get(parent.keys.key())
            && !entry.order.is_empty()
        {
            children.sort_by_key(|child| {
                let in_users_order = entry.order.iter().position(|&key| key == child.keys.key());
                in_users_order.unwrap_or(usize::MAX)
            });
        }
        children
    }

    /// The children that the author gave a node, and that the user has not deleted.
    fn authors_children(&self, parent: &PendingNode) -> Vec<PendingNode> {
        let Some(authors_node) = parent.authors_node else { return Vec::new() };
        let tree = &self.book.author_tree.tree;
        let nodes = tree.children(authors_node);
        let children = nodes.map(|node| parent.child(tree.nodes[node].step, Some(node)));
        children.filter(|child| self.book.contains(child.keys.key())).collect()
    }

    /// Whether a node may have added children that are still to be written. For an added node, this
    /// also marks its position as `expanded`, so that it is not expanded twice.
    fn start_expanding(&mut self, parent: &PendingNode) -> bool {
        let key = parent.keys.key();
        if parent.authors_node.is_some() {
            return self.may_have_added_moves.contains(&key);
        }
        let starts_added_branch = parent.has_authors_parent;
        // Forgetting what has been expanded lets this branch repeat the lines of an earlier one.
        if starts_added_branch && self.added_node_count < MAX_REPEATED_NODES {
            self.expanded.clear();
        }
        // An added line that runs into one of the author's positions ends there.
        if parent.depth >= ReadLimit::Line.get() || self.is_written_by_author(key) {
            return false;
        }
        self.expanded.insert(key)
    }

    fn added_children(&self, parent: &PendingNode) -> Vec<PendingNode> {
        let board = board_after(&self.line, self.book.size);
        let mut moves = self.book.distinct_moves(&board, parent.keys);
        if parent.authors_node.is_some() {
            // Between two of the author's positions, only the author's own moves are written.
            moves.retain(|book_move| !self.is_written_by_author(book_move.keys.key()));
        } else {
            // A second pass would only lead back to where the first was made.
            moves.retain(|book_move| {
                book_move.point.is_some() || !self.expanded.contains(&book_move.keys.key())
            });
        }
        moves.iter().map(|book_move| parent.child(book_move.point, None)).collect()
    }

    /// Whether a position is written at a node of the author's.
    fn is_written_by_author(&self, key: PositionKey) -> bool {
        let author_tree = &self.book.author_tree;
        !author_tree.tree.is_empty() && author_tree.contains(key) && !self.orphaned.contains(&key)
    }
}

/// The positions along the lines to those that the author's tree lacks.
fn positions_above_added_ones(book: &Book) -> PositionSet {
    let mut positions = PositionSet::default();
    for (key, entry) in book.edits() {
        let Some(entry) = entry else { continue };
        if book.author_tree.contains(key) {
            continue;
        }
        let mut keys = SymmetryKeys::empty_board(book.size);
        for &step in &entry.line {
            positions.insert(keys.key());
            keys = keys.after_move(step);
        }
    }
    positions
}

/// The positions of the author's nodes that are deleted, or lie below a node that is.
fn positions_below_deleted_moves(book: &Book) -> PositionSet {
    let tree = &book.author_tree.tree;
    let mut positions = PositionSet::default();
    let mut end_of_deleted_branch = 0;
    tree.walk(book.size, |node| {
        if node.index >= end_of_deleted_branch && !book.contains(node.keys.key()) {
            end_of_deleted_branch = tree.end_of(node.index);
        }
        if node.index < end_of_deleted_branch {
            positions.insert(node.keys.key());
        }
        Descend::Yes
    });
    positions
}

/// Removes the positions of the author's nodes that have no deleted node above them.
fn remove_reachable_positions(book: &Book, positions: &mut PositionSet) {
    book.author_tree.tree.walk(book.size, |node| {
        positions.remove(&node.keys.key());
        if book.contains(node.keys.key()) { Descend::Yes } else { Descend::No }
    });
}

/// Overwrites the fields of an author's `note` in which the user has edited its position. The
/// others stay, since each of a position's nodes may have a note of its own.
fn copy_edited_fields(
    note: &mut NodeNote,
    edited_note: NodeNote,
    authors_entry: &BookEntry,
    edited_entry: &BookEntry,
) {
    if edited_entry.comment != authors_entry.comment {
        note.comment = edited_note.comment;
        note.original_bytes.clear();
    }
    if edited_entry.label != authors_entry.label {
        note.label = edited_note.label;
    }
    if edited_entry.labels != authors_entry.labels {
        note.labels = edited_note.labels;
    }
    if edited_entry.marks != authors_entry.marks {
        note.marks = edited_note.marks;
    }
    if edited_entry.own_verdict() != authors_entry.verdict {
        note.verdict = edited_note.verdict;
        note.properties.retain(|property| !verdict::is_property(property));
    }
}
