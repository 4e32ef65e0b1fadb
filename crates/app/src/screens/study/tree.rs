//! A tree of any size, laid out as the line being followed with each move's alternatives beside it.

use std::ops::Range;

use gomoku_rules::{Action, NodeId};

use super::Document;

const COLUMNS: usize = 4;

/// The moves that answer one position of the line.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    /// Its steps' places on the line. There are several only in a set of offers.
    pub steps: Range<usize>,
    /// The column of the move before.
    pub from: usize,
    /// The column of the first of `moves`.
    pub first: usize,
    /// As many as fit, around the one on the line.
    pub moves: Vec<NodeId>,
    /// The column of the move on the line. There is none where the game ends and variations go on.
    pub chosen: Option<usize>,
    /// How many come before `moves`, and how many are not shown in all.
    pub skipped: usize,
    pub hidden: usize,
}

pub fn rows(document: &Document) -> Vec<Row> {
    let (tree, line, mut column) = (document.game().tree(), &document.line, 0);
    let row = |depth| {
        let all: Vec<_> = tree.children(document.node(depth)).collect();
        let index = all.iter().position(|id| Some(id) == line.get(depth));
        let hidden = all.len().saturating_sub(COLUMNS);
        let skipped = index.unwrap_or(0).saturating_sub(COLUMNS / 2).min(hidden);
        let moves = all[skipped..][..all.len() - hidden].to_vec();
        let (from, first) = (column, column.min(COLUMNS - moves.len()));
        let chosen = index.map(|index| first + index - skipped);
        column = chosen.unwrap_or(0);
        (!moves.is_empty()).then_some(Row {
            steps: depth..depth + 1,
            from,
            first,
            moves,
            chosen,
            skipped,
            hidden,
        })
    };
    let is_lone_offer = |row: &Row| {
        let is_offer = |id| matches!(tree.get(id).map(|it| it.action), Some(Action::Offer(_)));
        row.chosen.is_some() && matches!(row.moves[..], [id] if is_offer(id))
    };
    let mut rows: Vec<_> = (0..=line.len()).map_while(row).collect();
    rows.dedup_by(|next, row| {
        let joins = is_lone_offer(row) && is_lone_offer(next);
        if joins {
            row.steps.end = next.steps.end;
        }
        joins
    });
    rows
}
