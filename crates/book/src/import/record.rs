//! Makes a book of a record that has been read already, such as an SGF file.

use gomoku_record::Record;
use gomoku_record::renlib::verdict;
use gomoku_rules::{Action, Colour, Game, NodeId, Point};

use crate::author_tree::AuthorTree;
use crate::book::Book;
use crate::compact_tree::{CompactTree, NodeNote, TreeBuilder};
use crate::entry::{BookVerdict, VerdictSource, merge_comment};
use crate::line::{from_action, last_mover};

impl Book {
    /// A book whose author's tree is the record's tree. What follows set-up stones is left out.
    pub fn from_record(record: &Record) -> Self {
        let start = record.game.start();
        let tree = AuthorTree::new(compact_tree(&record.plain().game), start.size());
        Self::from_author_tree(tree, start.rule(), start.size())
    }
}

/// A game's tree with only its stones and passes. A step that is no move, such as a choice of
/// colour, leaves its comment to the move before it.
fn compact_tree(game: &Game) -> CompactTree {
    // A *verdict* says who wins a position. Some authors state it by a label, such as `a` or `c`.
    let labels_are_verdicts = verdict::is_in_labels(game);
    let mut builder = TreeBuilder::default();
    builder.add(0, None, &note_of(game, NodeId::ROOT));
    // A book starts with Black, so a tree that starts with White gets a pass in front.
    if game.start().turn() == Colour::White {
        builder.ensure_path(&[None]);
    }

    // For each of the game's nodes from the root to the current one, the depth that it has in the
    // new tree, or `None` if it is left out.
    let mut depths = vec![Some(builder.depth())];
    for node in game.tree().walk() {
        let action = node.step.action;
        depths.truncate(node.depth);
        let parent_depth = depths[node.depth - 1];
        let depth = match action {
            Action::SetUp(_) => None,
            _ => parent_depth.map(|depth| depth + usize::from(action.is_move())),
        };
        depths.push(depth);
        let Some(depth) = depth else { continue };

        let mut note = note_of(game, node.id);
        if action.is_move() {
            note.label = game.label_of(node.id).unwrap_or_default().to_owned();
            if labels_are_verdicts && note.verdict.is_none() {
                note.verdict = BookVerdict::from_label(&note.label, last_mover(depth));
            }
            builder.add(depth, from_action(action), &note);
        } else {
            builder.edit_note(depth, |of_move| merge_comment(&mut of_move.comment, &note.comment));
        }
    }
    builder.finish()
}

/// A node's note, without the labels on the moves that follow. A game has each of those on the node
/// before the move, where a book has it on the move's own.
fn note_of(game: &Game, node: NodeId) -> NodeNote {
    let Some(note) = game.note(node) else { return NodeNote::default() };
    let labels = note.labels.iter().filter(|&(point, _)| !has_move_at(game, node, point));
    let winner = verdict::winner_in_note(note);
    NodeNote {
        comment: note.comment.clone(),
        labels: labels.map(|(point, text)| (point, text.clone())).collect(),
        marks: note.marks.iter().map(|(point, &mark)| (point, mark)).collect(),
        verdict: winner.map(|winner| BookVerdict { winner, source: VerdictSource::Hand }),
        properties: note.properties.clone(),
        ..NodeNote::default()
    }
}

/// Whether one of the moves that follow a node is a stone at `point`.
fn has_move_at(game: &Game, node: NodeId, point: Point) -> bool {
    let tree = game.tree();
    let mut steps = tree.children(node).filter_map(|child| tree.get(child));
    steps.any(|step| step.action == Action::Place(point))
}
