//! Writing a record as a RenLib library.
//!
//! A library has only moves, which are Black's and White's by their depth. So set-up stones become
//! moves, and a resignation is left out. A label belongs to the move that is played on its point,
//! and not to the position in which it is shown.

use gomoku_rules::{Action, Colour, Game, Mark, NodeId, Note, Point};

use super::verdict;
use super::writer::{NodeToWrite, Writer};
use crate::writing::text::losses_without;
use crate::writing::{flatten, require_15x15};
use crate::{Loss, Losses, Record, WriteError};

/// The bytes of a library with all of `record`, which must be [plain](Record::plain).
pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    require_15x15(record)?;
    if main_line_runs_on(record) {
        losses.insert(Loss::End);
    }
    // All texts must be known before the first is written, as they decide the encoding.
    let nodes = plan_nodes(&record.game, losses);
    let texts = nodes.iter().flat_map(|node| [&*node.comment, &*node.label]);
    let mut writer = Writer::new(record.encoding, texts, losses);
    for node in &nodes {
        let comment = writer.comment(&node.comment, losses);
        let label = writer.label(&node.label, losses);
        writer.add(NodeToWrite {
            depth: node.depth,
            point: node.point,
            is_only_note: node.is_only_note,
            is_marked: node.is_marked,
            is_start: false,
            comment: &comment,
            label: &label,
        });
    }
    Ok(writer.finish())
}

/// Whether other lines go on from where the game stops. A library cannot say that it stops there.
fn main_line_runs_on(record: &Record) -> bool {
    let tree = record.game.tree();
    let end = record.end();
    // An ending that is no move is left out, and so a sibling of it would continue the game.
    let ends_with_move = tree.action(end).is_some_and(Action::is_move);
    let has_sibling =
        tree.parent(end).is_some_and(|parent| tree.children(parent).any(|id| id != end));
    tree.has_children(end) || (!ends_with_move && has_sibling)
}

/// A node of the library, whose text is not yet encoded.
#[derive(Default)]
struct PlannedNode {
    depth: usize,
    point: Option<Point>,
    /// Whether the node only puts its label on the point, and plays no stone.
    is_only_note: bool,
    is_marked: bool,
    comment: Box<str>,
    label: Box<str>,
}

/// The library's root and its other nodes, depth first.
fn plan_nodes(game: &Game, losses: &mut Losses) -> Vec<PlannedNode> {
    // The first node is the library's root.
    let mut plan = Plan { game, nodes: vec![PlannedNode::default()], losses };
    // The library's depth at each node of the line that is being walked, or `None` where that is
    // left out.
    let mut library_depths = vec![plan.add_step(NodeId::ROOT, 0)];
    for node in game.tree().walk() {
        library_depths.truncate(node.depth);
        let parent_depth = library_depths[node.depth - 1];
        let depth = parent_depth.and_then(|parent_depth| plan.add_step(node.id, parent_depth));
        library_depths.push(depth);
    }
    plan.nodes
}

/// The nodes of a library, while they are being listed from a `game`.
struct Plan<'a> {
    game: &'a Game,
    nodes: Vec<PlannedNode>,
    losses: &'a mut Losses,
}

impl Plan<'_> {
    /// Adds the nodes for the step to `id` and for its note, below `parent_depth`. Returns the
    /// depth that they reach, or `None` if a library cannot hold the step.
    fn add_step(&mut self, id: NodeId, parent_depth: usize) -> Option<usize> {
        let Some(moves) = moves_for(self.game, id) else {
            self.losses.insert(Loss::Removals);
            return None;
        };
        let label = self.game.label_of(id).unwrap_or_default();
        let mut depth = parent_depth;
        for action in &moves {
            depth += 1;
            let point = action.stone();
            self.nodes.push(PlannedNode {
                depth,
                point,
                label: label.into(),
                ..PlannedNode::default()
            });
        }

        if let Some(note) = self.game.note(id) {
            if !note.properties.iter().all(verdict::is_property) {
                self.losses.insert(Loss::Properties);
            }
            // A step such as a resignation makes no node, and so its note has nowhere to go.
            let has_own_node = id == NodeId::ROOT || !moves.is_empty();
            if has_own_node && let Some(node) = self.nodes.last_mut() {
                node.annotate(note, self.losses);
                self.add_unplayed_labels(id, note, depth + 1);
            } else {
                self.losses.extend(losses_without(note));
            }
        }
        Some(depth)
    }

    /// Adds a label-only node for each label of `note` whose point is not played next. The other
    /// labels go on the nodes of their moves.
    fn add_unplayed_labels(&mut self, id: NodeId, note: &Note, depth: usize) {
        for (point, label) in note.labels.iter() {
            if self.game.tree().child_by(id, Action::Place(point)).is_none() {
                self.nodes.push(PlannedNode {
                    depth,
                    point: Some(point),
                    label: label.as_str().into(),
                    is_only_note: true,
                    ..PlannedNode::default()
                });
            }
        }
    }
}

impl PlannedNode {
    /// Takes over the comment, the verdict and the mark of the position that this node leads to.
    fn annotate(&mut self, note: &Note, losses: &mut Losses) {
        self.comment = note.comment.as_str().into();
        if let Some(winner) = verdict::winner_in_note(note) {
            // A verdict becomes a label, which needs a point to stand on.
            if self.point.is_some() {
                let mover = if self.depth % 2 == 1 { Colour::Black } else { Colour::White };
                self.label = verdict::label_for(&self.label, mover, Some(winner)).into();
            } else {
                losses.insert(Loss::Properties);
            }
        }
        // RenLib has one kind of mark, which is read as a triangle, and only for the move's own
        // stone.
        for (point, &mark) in note.marks.iter() {
            let is_on_own_stone = Some(point) == self.point;
            if is_on_own_stone {
                self.is_marked = true;
            }
            if !is_on_own_stone || mark != Mark::Triangle {
                losses.insert(Loss::Marks);
            }
        }
    }
}

/// The moves that stand for the step to `id`, or for the starting position. Returns `None` for a
/// set-up that takes stones away or replaces them.
fn moves_for(game: &Game, id: NodeId) -> Option<Vec<Action>> {
    match game.tree().action(id) {
        None => Some(flatten::moves_leading_to(game.start())),
        Some(Action::SetUp(next_turn)) => {
            let before = game.state_at(game.tree().parent(id)?);
            let mut stones = Vec::new();
            for placement in game.set_up_at(id) {
                if !before.board().is_free(placement.point) {
                    return None;
                }
                stones.push((placement.point, placement.stone?));
            }
            Some(flatten::moves_placing(&stones, before.turn(), next_turn))
        }
        Some(action) if action.is_move() => Some(vec![action]),
        // What is left of a plain game is a resignation, which needs no move.
        Some(_) => Some(Vec::new()),
    }
}
