//! Lays out a tree of variations of any size in a narrow list.
//!
//! Each step of the line that is being followed has a row, with its alternatives in the columns
//! beside it. A row's steps start under the step that they reply to, or as far to the left of it as
//! they need.

use std::ops::Range;

use gomoku_rules::{Action, NodeId};

use super::GameEditor;

/// A row has room for this many steps.
pub const COLUMNS: usize = 4;

/// The replies to one position of the line.
#[derive(Debug, PartialEq, Eq)]
pub struct VariationRow {
    /// The indexes on the line of the steps that the row stands for. Only a set of fifth moves,
    /// which some opening rules have Black offer, has several.
    pub steps: Range<usize>,
    /// The column of the step that these reply to.
    pub parent_column: usize,
    /// The column of the first of `replies`.
    pub first_column: usize,
    /// As many of the replies as fit, around the one that is on the line.
    pub replies: Vec<NodeId>,
    /// The column of the reply that is on the line. It is `None` where the game has ended and only
    /// variations go on.
    pub line_column: Option<usize>,
    /// How many replies come before the first of `replies`.
    pub skipped: usize,
    /// How many replies do not fit, before `replies` and after them.
    pub hidden: usize,
}

/// The rows for the line that `editor` follows, from the start of the game.
pub fn rows(editor: &GameEditor) -> Vec<VariationRow> {
    let mut rows: Vec<VariationRow> = Vec::new();
    let mut parent_column = 0;
    for depth in 0..=editor.line().len() {
        let Some(row) = row_at(editor, depth, parent_column) else { break };
        parent_column = row.line_column.unwrap_or(0);
        match rows.last_mut() {
            // The fifth moves of a set share one row, unless they have alternatives.
            Some(last) if is_lone_fifth_move(editor, last) && is_lone_fifth_move(editor, &row) => {
                last.steps.end = row.steps.end;
            }
            _ => rows.push(row),
        }
    }
    rows
}

/// The row of the replies to the position after `depth` steps of the line, if it has any.
fn row_at(editor: &GameEditor, depth: usize, parent_column: usize) -> Option<VariationRow> {
    let all_replies: Vec<_> = editor.game().tree().children(editor.node_after(depth)).collect();
    if all_replies.is_empty() {
        return None;
    }
    let index_on_line = all_replies.iter().position(|node| Some(node) == editor.line().get(depth));
    let shown = all_replies.len().min(COLUMNS);
    let hidden = all_replies.len() - shown;
    // The reply on the line is kept near the middle of the row, as far as the replies allow.
    let skipped = index_on_line.unwrap_or(0).saturating_sub(COLUMNS / 2).min(hidden);
    let first_column = parent_column.min(COLUMNS - shown);
    Some(VariationRow {
        steps: depth..depth + 1,
        parent_column,
        first_column,
        replies: all_replies[skipped..skipped + shown].to_vec(),
        line_column: index_on_line.map(|index| first_column + index - skipped),
        skipped,
        hidden,
    })
}

/// Whether the row has one reply, which is an offered fifth move and is on the line.
fn is_lone_fifth_move(editor: &GameEditor, row: &VariationRow) -> bool {
    let [node] = row.replies[..] else { return false };
    let action = editor.game().tree().get(node).map(|step| step.action);
    row.line_column.is_some() && matches!(action, Some(Action::Offer(_)))
}
