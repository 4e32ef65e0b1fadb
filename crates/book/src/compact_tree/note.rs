//! What is written on one node of a tree, and how that converts to and from a position's entry.
//!
//! A note's points are as they lie on the board at its node. An entry's are those of the position's
//! canonical image, which is one fixed choice among the eight ways to turn and mirror it, since an
//! entry serves all eight.

use gomoku_rules::{Mark, Point, Property, Size};
use serde::{Deserialize, Serialize};

use crate::entry::{BookEntry, BookVerdict};
use crate::key::SymmetryKeys;

/// What is written on one node. The serialised names are stored, so a change to them needs a new
/// [`VERSION`](crate::VERSION).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Remark", default, deny_unknown_fields)]
pub struct NodeNote {
    pub comment: String,
    /// The label of the node's own move.
    pub label: String,
    /// The labels on points where no move follows.
    pub labels: Vec<(Point, String)>,
    #[serde(rename = "shapes")]
    pub marks: Vec<(Point, Mark)>,
    pub verdict: Option<BookVerdict>,
    /// The SGF properties that a book only keeps, to write them out again.
    pub properties: Vec<Property>,
    /// Whether RenLib opens the library at this node.
    pub is_start: bool,
    /// The comment's bytes in the RenLib library that it came from, as Latin-1 characters. It is
    /// empty if writing the comment gives those same bytes.
    #[serde(rename = "spelling")]
    pub original_bytes: String,
}

impl NodeNote {
    /// What this note says of its position, which has these `keys`.
    pub fn to_entry(&self, keys: &SymmetryKeys, size: Size) -> BookEntry {
        let canonical = |point| keys.canonical_symmetry().apply(point, size);
        let labels = self.labels.iter().map(|(point, text)| (canonical(*point), text.clone()));
        let marks = self.marks.iter().map(|&(point, mark)| (canonical(point), mark));
        BookEntry {
            comment: self.comment.clone(),
            label: self.label.clone(),
            labels: labels.collect(),
            marks: marks.collect(),
            verdict: self.verdict,
            ..BookEntry::default()
        }
    }

    /// The note for a node whose position has this `entry` and these `keys`.
    pub fn from_entry(entry: &BookEntry, keys: &SymmetryKeys, size: Size) -> Self {
        let turned = entry.note_on_board(keys, size);
        Self {
            label: entry.label.clone(),
            labels: turned.labels.iter().map(|(point, text)| (point, text.clone())).collect(),
            marks: turned.marks.iter().map(|(point, &mark)| (point, mark)).collect(),
            verdict: entry.own_verdict(),
            comment: turned.comment,
            ..Self::default()
        }
    }
}
