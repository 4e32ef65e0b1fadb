//! Writes a whole book out: as a game, from which any format can be written, or as a RenLib
//! library.
//!
//! A *label* is a short text on a point or a move, and a *verdict* says who wins a position. RenLib
//! has no verdicts, but by custom some labels state one.

use encoding_rs::Encoding;
use gomoku_engine::Stop;
use gomoku_record::renlib::{NodeToWrite, Writer, verdict};
use gomoku_record::{Loss, Losses, WriteError};
use gomoku_rules::{Game, GameBuilder, Mark, NodeId, Note, Point, Size};

use crate::book::Book;
use crate::compact_tree::{CompactTree, Descend, NodeNote, ROOT, VisitedNode};
use crate::entry::VerdictSource;
use crate::line::{last_mover, to_action};

impl Book {
    /// A game with every line and note of the book, and with its cursor at the start.
    pub fn to_game(&self, stop: &Stop) -> Game {
        let mut builder = GameBuilder::new(self.size);
        self.whole_tree(stop).walk(self.size, |node| {
            if let Some((&step, earlier_moves)) = node.line.split_last() {
                builder.back_to(earlier_moves.len());
                // A game has a move's label on the node before the move.
                if let Some(point) = step
                    && !node.note.label.is_empty()
                {
                    builder.note_mut().labels.set(point, node.note.label.clone());
                }
                // A move that the game cannot hold is left out, with all that follows it.
                if builder.push(to_action(step).into()).is_err() {
                    return Descend::No;
                }
            }
            copy_note(node.note, builder.note_mut());
            Descend::Yes
        });
        let mut game = builder.finish(self.rule);
        game.go_to(NodeId::ROOT);
        game
    }

    /// The bytes of a RenLib library, and what that format could not hold.
    ///
    /// Its texts are in the `wanted_encoding`, or else in the `source_encoding` of the file that
    /// the book came from, or else in one that fits them.
    pub fn to_renlib(
        &self,
        source_encoding: Option<&'static Encoding>,
        wanted_encoding: Option<&'static Encoding>,
        stop: &Stop,
    ) -> Result<(Vec<u8>, Losses), WriteError> {
        if self.size != Size::DEFAULT {
            return Err(WriteError::Size(self.size));
        }
        let tree = self.whole_tree(stop);
        let encoding = wanted_encoding.or(source_encoding);
        let mut losses = Losses::new();
        let writer = Writer::new(encoding, tree.notes.iter().flat_map(texts_of), &mut losses);
        let mut library = LibraryWriter {
            writer,
            losses,
            has_source_encoding: encoding == source_encoding,
            writes_root: needs_root(&tree),
        };
        tree.walk(self.size, |node| {
            library.write(&node);
            Descend::Yes
        });
        Ok((library.writer.finish(), library.losses))
    }
}

/// Copies a tree's note to a game's, all but the label of its move.
fn copy_note(from: &NodeNote, to: &mut Note) {
    to.comment.clone_from(&from.comment);
    for (point, text) in &from.labels {
        to.labels.set(*point, text.clone());
    }
    for &(point, mark) in &from.marks {
        to.marks.set(point, mark);
    }
    to.properties.clone_from(&from.properties);
    // A verdict needs a property of its own, unless the label or the author's properties state it.
    if let Some(stated) = from.verdict
        && stated.source != VerdictSource::Label
        && verdict::winner_in_note(to).is_none()
    {
        to.properties.push(verdict::property(stated.winner, verdict::Basis::Stated));
    }
}

fn texts_of(note: &NodeNote) -> impl Iterator<Item = &str> {
    let other_labels = note.labels.iter().map(|(_, text)| text.as_str());
    [note.comment.as_str(), note.label.as_str()].into_iter().chain(other_labels)
}

/// Whether the root must be written. RenLib leaves the root out if it has no note and its only
/// child is a stone.
fn needs_root(tree: &CompactTree) -> bool {
    let first_moves: Vec<_> = tree.children(ROOT).map(|child| tree.nodes[child].step).collect();
    let has_one_first_stone = matches!(first_moves[..], [Some(_)]);
    !has_one_first_stone || *tree.note(ROOT) != NodeNote::default()
}

/// Writes a tree's nodes into a RenLib library.
struct LibraryWriter {
    writer: Writer,
    losses: Losses,
    /// Whether comments can be written with the very bytes that they were read from.
    has_source_encoding: bool,
    writes_root: bool,
}

impl LibraryWriter {
    fn write(&mut self, node: &VisitedNode) {
        let note = node.note;
        let depth = node.line.len();
        let point = node.line.last().copied().flatten();

        let comment = self.encode_comment(note);
        let label = match point {
            Some(_) => self.writer.label(&label_with_verdict(note, depth), &mut self.losses),
            None => Vec::new(),
        };
        if node.index != ROOT || self.writes_root {
            self.writer.add(NodeToWrite {
                depth,
                point,
                is_only_note: false,
                is_marked: note.marks.iter().any(|&(marked, _)| Some(marked) == point),
                is_start: note.is_start,
                comment: &comment,
                label: &label,
            });
        }
        // A label on a point where no move follows is written as a child that is no move.
        for (point, text) in &note.labels {
            let label = self.writer.label(text, &mut self.losses);
            self.writer.add(NodeToWrite {
                depth: depth + 1,
                point: Some(*point),
                is_only_note: true,
                label: &label,
                ..NodeToWrite::default()
            });
        }
        self.record_losses(note, point);
    }

    fn encode_comment(&mut self, note: &NodeNote) -> Vec<u8> {
        if self.has_source_encoding && !note.original_bytes.is_empty() {
            note.original_bytes.chars().map(|latin1| latin1 as u8).collect()
        } else if note.comment.is_empty() {
            Vec::new()
        } else {
            self.writer.comment(&note.comment, &mut self.losses)
        }
    }

    /// Records what RenLib cannot hold of the note on a node, whose stone is at `point`.
    fn record_losses(&mut self, note: &NodeNote, point: Option<Point>) {
        let is_renlibs_mark = |&(marked, mark)| Some(marked) == point && mark == Mark::Triangle;
        if !note.marks.iter().all(is_renlibs_mark) {
            self.losses.insert(Loss::Marks);
        }
        if !note.properties.iter().all(verdict::is_property) {
            self.losses.insert(Loss::Properties);
        }
        // A pass and the root have no point to carry a label, and a verdict is written as a label.
        if point.is_none() && note.verdict.is_some() {
            self.losses.insert(Loss::Result);
        }
        if point.is_none() && !note.label.is_empty() {
            self.losses.insert(Loss::Labels);
        }
    }
}

/// The label of the move at this `depth`, changed if need be to state the note's verdict.
fn label_with_verdict(note: &NodeNote, depth: usize) -> String {
    match note.verdict {
        Some(stated) => verdict::label_for(&note.label, last_mover(depth), Some(stated.winner)),
        None => note.label.clone(),
    }
}
