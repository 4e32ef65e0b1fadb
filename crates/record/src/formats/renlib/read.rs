//! Reading a RenLib library: a node at a time, or into a record.

use std::borrow::Cow;

use encoding_rs::Encoding;
use gomoku_rules::{Action, ActionError, Board, Colour, Mark, Point, Rule, Size};

use super::layout::{
    self, HAS_SIBLING, IS_LEAF, IS_MARKED, IS_NO_MOVE, IS_START, RawNode, RawNodes,
};
use super::text;
use crate::reading::RecordBuilder;
use crate::{ContentError, LeftOut, Location, Losses, ReadError, ReadLimit, Record, Warnings};

/// A node of a library that fits the board: a move, or only notes on a position.
pub struct ReadNode<'a> {
    /// How many moves lead to the position in which the node stands.
    pub depth: usize,
    /// The stone or the pass, or `None` for a node that only has notes.
    pub action: Option<Action>,
    /// Where the node's stone, label and mark stand.
    pub point: Option<Point>,
    /// The label, which RenLib shows before the move is played.
    pub label: String,
    /// The comment on the position after the move.
    pub comment: String,
    /// Whether the move is marked.
    pub is_marked: bool,
    /// Whether RenLib opens the library at this node.
    pub is_start: bool,
    /// The comment's bytes in the file, for writing it back unchanged. They are left empty if a
    /// [`Writer`](super::Writer) would make the same bytes from `comment`.
    pub spelling: &'a [u8],
}

/// Whether `bytes` are a library of the oldest kind, which has no header. With no signature to go
/// by, only a file that reads without fault counts.
pub(crate) fn is_headerless(bytes: &[u8]) -> bool {
    let mut warnings = Warnings::default();
    let is_readable = visit(bytes, None, &mut warnings, |_| Ok(())).is_ok();
    is_readable && warnings.take().is_empty()
}

pub(crate) fn read(
    bytes: &[u8],
    given_encoding: Option<&'static Encoding>,
    warnings: &mut Warnings,
) -> Result<Record, ReadError> {
    let mut builder = RecordBuilder::new(Size::DEFAULT);
    let encoding = visit(bytes, given_encoding, warnings, |node| add_node(&mut builder, node))?;
    // A library names no rule, though nearly all are of Renju.
    Ok(Record { rule_is_assumed: true, encoding, ..builder.finish(Some(Rule::Renju)) })
}

fn add_node(builder: &mut RecordBuilder, node: ReadNode) -> Result<(), ContentError> {
    builder.game.back_to(node.depth);
    if let Some(point) = node.point {
        builder.add_label(point, node.label)?;
    }
    if let Some(action) = node.action {
        builder.push(action)?;
    }
    builder.add_comment(&node.comment);
    if let Some(point) = node.point
        && node.is_marked
    {
        builder.add_mark(point, Mark::Triangle)?;
    }
    Ok(())
}

/// Shows `visitor` each node of a library, before the nodes below it.
///
/// A node that is bad, or that the visitor refuses, is left out with its whole branch and a
/// warning. Returns the encoding of the library's text, or `None` if none was given and all the
/// text is ASCII.
pub fn visit(
    bytes: &[u8],
    given_encoding: Option<&'static Encoding>,
    warnings: &mut Warnings,
    visitor: impl FnMut(ReadNode) -> Result<(), ContentError>,
) -> Result<Option<&'static Encoding>, ReadError> {
    let mut nodes = RawNodes::new(bytes)?;
    let samples = sample_texts(nodes.clone());
    let choice = text::choose_encoding(&samples, given_encoding);
    if let Some(cause) = choice.guess_warning() {
        warnings.add(nodes.location(), cause, LeftOut::Nothing);
    }

    // A library with no nodes at all is whole too.
    let is_whole =
        nodes.rest.is_empty() || visit_tree(&mut nodes, choice.encoding, warnings, visitor)?;
    if !is_whole {
        warnings.add(Location::Byte(bytes.len()), ContentError::CutShort, LeftOut::Nothing);
    } else if nodes.rest.iter().any(|&byte| byte != 0) {
        // Zeros after the tree are only padding. Of anything else, the warning quotes the start.
        let start = nodes.rest[..nodes.rest.len().min(8)].escape_ascii().to_string();
        warnings.add(nodes.location(), ContentError::Stray(start), LeftOut::Item);
    }

    let has_encoding = given_encoding.is_some() || !samples.is_empty();
    Ok(has_encoding.then_some(choice.encoding))
}

/// The first comments and labels that are more than ASCII, from which the encoding is guessed.
fn sample_texts(nodes: RawNodes<'_>) -> Vec<Cow<'_, [u8]>> {
    let mut samples = Vec::new();
    for node in nodes.take(ReadLimit::Steps.get()) {
        if node.comment.is_empty() && node.label.is_empty() {
            continue;
        }
        samples
            .extend([node.comment, node.label.into()].into_iter().filter(|text| !text.is_ascii()));
        if samples.len() >= text::MOST_SAMPLES {
            break;
        }
    }
    samples.truncate(text::MOST_SAMPLES);
    samples
}

/// Visits nodes until the tree is complete. Returns `false` if the nodes run out before that.
fn visit_tree(
    nodes: &mut RawNodes,
    encoding: &'static Encoding,
    warnings: &mut Warnings,
    mut visitor: impl FnMut(ReadNode) -> Result<(), ContentError>,
) -> Result<bool, ReadError> {
    let mut line = CurrentLine::new(encoding);
    // The depth to go back to for each sibling that is still to come.
    let mut sibling_depths = Vec::new();
    // While a bad node's branch is being passed over, this is how many siblings were to come when
    // that node was met. The branch has ended once there are fewer.
    let mut skipping_from: Option<usize> = None;

    for (index, node) in nodes.enumerate() {
        if let Err(cause) = ReadLimit::Steps.check(index) {
            return Err(cause.at(node.location));
        }
        if node.has_flag(HAS_SIBLING) {
            sibling_depths.push(line.moves.len());
        }
        if skipping_from.is_none() {
            match line.extend(&node).and_then(&mut visitor) {
                Ok(()) => {}
                Err(cause @ ContentError::Limit(_)) => return Err(cause.at(node.location)),
                Err(cause) => {
                    warnings.add(node.location, cause, LeftOut::Branch);
                    skipping_from = Some(sibling_depths.len());
                }
            }
        }
        // After a leaf comes the latest sibling that was announced. With none, the tree is
        // complete.
        if node.has_flag(IS_LEAF) {
            let Some(depth) = sibling_depths.pop() else {
                return Ok(true);
            };
            line.back_to(depth);
            if skipping_from.is_some_and(|siblings| sibling_depths.len() < siblings) {
                skipping_from = None;
            }
        }
    }
    Ok(false)
}

/// The moves that lead to the node that is being read.
struct CurrentLine {
    moves: Vec<Action>,
    /// The points that those moves have taken. Their colours do not matter here.
    taken: Board,
    /// Whether no node has been read yet. A node with no point is a pass, except that the first may
    /// be just the root.
    is_at_root: bool,
    encoding: &'static Encoding,
}

impl CurrentLine {
    fn new(encoding: &'static Encoding) -> Self {
        Self { moves: Vec::new(), taken: Board::new(Size::DEFAULT), is_at_root: true, encoding }
    }

    /// Checks and decodes `node`, and adds its move to the line.
    fn extend<'a>(&mut self, node: &'a RawNode) -> Result<ReadNode<'a>, ContentError> {
        let is_root = std::mem::take(&mut self.is_at_root);
        let point = layout::decode_point(node.point_byte)?;
        let is_move = !node.has_flag(IS_NO_MOVE) && (point.is_some() || !is_root);
        let action = is_move.then_some(point.map_or(Action::Pass, Action::Place));
        let depth = self.moves.len();
        if let Some(action) = action {
            self.push(action)?;
        }

        let comment = text::decode_comment(&node.comment, self.encoding);
        let label =
            if point.is_some() { text::decode(node.label, self.encoding) } else { String::new() };
        let spelling =
            if self.is_spelt_as_usual(&node.comment, &comment) { &[] } else { &*node.comment };
        Ok(ReadNode {
            depth,
            action,
            point,
            label,
            comment,
            is_marked: node.has_flag(IS_MARKED),
            is_start: node.has_flag(IS_START),
            spelling,
        })
    }

    /// Whether writing `comment` again would give the same `bytes` that it was read from.
    fn is_spelt_as_usual(&self, bytes: &[u8], comment: &str) -> bool {
        if bytes.is_empty() {
            return true;
        }
        let spelt = text::spell_comment(comment, &mut Losses::new());
        *text::encode(&spelt, self.encoding) == *bytes
    }

    fn push(&mut self, action: Action) -> Result<(), ContentError> {
        if let Action::Place(point) = action {
            if !self.taken.is_free(point) {
                return Err(ActionError::Occupied(point).into());
            }
            self.taken.set(point, Some(Colour::Black));
        }
        self.moves.push(action);
        ReadLimit::Line.check(self.moves.len())
    }

    fn back_to(&mut self, depth: usize) {
        while self.moves.len() > depth {
            if let Some(Action::Place(point)) = self.moves.pop() {
                self.taken.set(point, None);
            }
        }
    }
}
