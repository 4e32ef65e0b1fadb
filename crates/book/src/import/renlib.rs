//! Makes a book straight from the bytes of a RenLib library (a `.lib` file). To read the file as a
//! game first would take several times as long.

use std::collections::HashMap;

use encoding_rs::Encoding;
use encoding_rs::mem::decode_latin1;
use gomoku_record::renlib::{self, ReadNode};
use gomoku_record::{ReadError, Warning, Warnings};
use gomoku_rules::{Mark, Rule, Size};

use super::MIN_BOOK_LINES;
use crate::author_tree::AuthorTree;
use crate::book::Book;
use crate::compact_tree::{NodeNote, NoteIndex, TreeBuilder};
use crate::entry::BookVerdict;
use crate::line::last_mover;

/// A book that was read from a RenLib library.
pub struct RenlibBook {
    /// The book, with no edits.
    pub book: Book,
    /// The encoding that the library's texts were read in, if they needed one.
    pub encoding: Option<&'static Encoding>,
    /// What the reader had to guess or pass over.
    pub warnings: Vec<Warning>,
}

/// Reads a RenLib library as a book under this `rule`. With no `encoding`, it guesses one. It gives
/// `None` for a library with so few lines that it is only a game.
pub fn read_renlib(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    rule: Rule,
) -> Result<Option<RenlibBook>, ReadError> {
    let mut reader = LibraryReader::new();
    let mut warnings = Warnings::default();
    let encoding_used = renlib::visit(bytes, encoding, &mut warnings, |node| {
        reader.add(node);
        Ok(())
    })?;
    if reader.line_count < MIN_BOOK_LINES {
        return Ok(None);
    }
    // RenLib knows only the 15x15 board.
    let tree = AuthorTree::new(reader.tree.finish(), Size::DEFAULT);
    let book = Book::from_author_tree(tree, rule, Size::DEFAULT);
    Ok(Some(RenlibBook { book, encoding: encoding_used, warnings: warnings.take() }))
}

/// Builds a tree of a library's nodes.
struct LibraryReader {
    tree: TreeBuilder,
    /// How many lines the tree has so far.
    line_count: usize,
    /// Nearly every move has a label and nothing else. This finds the note of such a move by its
    /// label, without making the note. Each colour has a map, as a label may say that its move
    /// wins or loses, and the winner then depends on the mover.
    notes_by_label: [HashMap<String, NoteIndex>; 2],
}

impl LibraryReader {
    fn new() -> Self {
        let mut tree = TreeBuilder::default();
        tree.add(0, None, &NodeNote::default());
        Self { tree, line_count: 1, notes_by_label: Default::default() }
    }

    fn add(&mut self, node: ReadNode) {
        let parent_depth = node.depth;
        // A node that is no move only carries more notes for the position that it stands in.
        if node.action.is_none() {
            self.tree.edit_note(parent_depth, |note| add_to_note(note, node));
            return;
        }
        let starts_new_line = parent_depth < self.tree.depth();
        if starts_new_line {
            self.line_count += 1;
        }
        let step = node.point;
        let note = self.intern_note_of_move(node);
        self.tree.add_interned(parent_depth + 1, step, note);
    }

    fn intern_note_of_move(&mut self, node: ReadNode) -> NoteIndex {
        // `spelling` is the comment's own bytes in the file, where those have to be kept.
        let has_comment = !node.comment.is_empty() || !node.spelling.is_empty();
        if has_comment || node.is_marked || node.is_start {
            return self.tree.intern(&note_of_move(node));
        }
        let notes_by_label = &mut self.notes_by_label[last_mover(node.depth + 1) as usize];
        if let Some(&index) = notes_by_label.get(&node.label) {
            return index;
        }
        let note = note_of_move(node);
        let index = self.tree.intern(&note);
        notes_by_label.insert(note.label, index);
        index
    }
}

fn note_of_move(node: ReadNode) -> NodeNote {
    // RenLib has only one kind of mark.
    let marks = match node.point {
        Some(point) if node.is_marked => vec![(point, Mark::Triangle)],
        _ => Vec::new(),
    };
    NodeNote {
        verdict: BookVerdict::from_label(&node.label, last_mover(node.depth + 1)),
        marks,
        is_start: node.is_start,
        original_bytes: decode_latin1(node.spelling).into_owned(),
        comment: node.comment,
        label: node.label,
        ..NodeNote::default()
    }
}

/// Adds the comment, the mark and the label of a node that is no move to its parent's `note`.
fn add_to_note(note: &mut NodeNote, node: ReadNode) {
    if !node.comment.is_empty() {
        if note.comment.is_empty() {
            note.original_bytes = decode_latin1(node.spelling).into_owned();
        } else {
            // The file has no bytes for the two comments as one.
            note.original_bytes.clear();
            note.comment.push('\n');
        }
        note.comment.push_str(&node.comment);
    }
    let Some(point) = node.point else { return };
    if node.is_marked {
        note.marks.push((point, Mark::Triangle));
    }
    if !node.label.is_empty() {
        note.labels.push((point, node.label));
    }
}
