//! What a book draws over a position: its moves, labels and shapes, and the engine's findings.

use gomoku_book::BookMove;

use super::BookScreen;
use crate::scene::{Branch, Fate, Marks};

pub(super) fn marks(open: &BookScreen) -> Marks<'_> {
    let state = open.game().state();
    let mut marks = Marks::aiming(&open.cursor, state);
    let target = open.cursor.target(state.size());
    let is_leaving_out = open.analysis.is_leaving_out();
    open.analysis.draw_line(&mut marks, target.filter(|_| !is_leaving_out));
    // While a line of future moves is shown, other marks would only clutter it.
    let is_clear = marks.ghosts.is_empty();
    marks.preview = marks.preview.filter(|_| is_clear && !is_leaving_out);
    if !is_clear {
        return marks;
    }
    open.analysis.draw_moves(&mut marks);
    for BookMove { point: step, entry, .. } in open.ledger.book.moves(state.board(), open.keys()) {
        let Some(point) = step else { continue };
        let is_next = open.line.get(open.depth) == Some(&step);
        let wins = entry.verdict.map(|it| it.winner == state.turn());
        let is_analysed = marks.candidates.iter().any(|it| it.0 == point)
            || marks.fates.iter().any(|it| it.0 == point);
        let is_covered = !entry.label.is_empty() || wins.is_some() || is_analysed;
        if !entry.label.is_empty() {
            marks.labels.push((point, &entry.label));
        } else if let Some(wins) = wins.filter(|_| !is_analysed) {
            marks.fates.push((point, if wins { Fate::Holds } else { Fate::Loses }));
        }
        if is_next || !is_covered {
            marks.branches.push(Branch { point, is_next, is_covered });
        }
    }
    let is_bare = |point| marks.labels.iter().all(|it| it.0 != point);
    let labels: Vec<_> = open.note.labels.iter().filter(|it| is_bare(it.0)).collect();
    marks.labels.extend(labels.into_iter().map(|(point, text)| (point, text.as_str())));
    marks.shapes = open.note.marks.iter().map(|(point, &shape)| (point, shape)).collect();
    marks
}
