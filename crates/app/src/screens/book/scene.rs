//! What a book draws over a position: its moves, labels and shapes, and the engine's findings.
//!
//! A *ghost* is a stone of a line that is shown but not played. A move's *verdict* says who wins
//! after it.

use gomoku_book::BookMove;
use gomoku_rules::{Note, Point};

use super::BookScreen;
use crate::scene::{Branch, Fate, Marks, Scene};

pub(super) fn scene(screen: &BookScreen) -> Scene<'_> {
    let game = screen.board.game();
    let mut marks = Marks::aiming(&screen.cursor, game.state());
    let click_plays = !screen.analysis.is_leaving_out();
    let target = screen.cursor.target(game.state().size());
    screen.analysis.draw_line(&mut marks, target.filter(|_| click_plays));

    // While a line of future moves is shown, other marks would only clutter it.
    let shows_line = !marks.ghosts.is_empty();
    if shows_line || !click_plays {
        marks.preview = None;
    }
    if !shows_line {
        screen.analysis.draw_moves(&mut marks);
        draw_book_moves(screen, &mut marks);
        draw_note(screen.board.note(), &mut marks);
    }
    Scene { game, cursor: Some(&screen.cursor), marks }
}

/// Draws each of the book's moves as its label, or else as its verdict, or else as a plain branch.
fn draw_book_moves<'a>(screen: &'a BookScreen, marks: &mut Marks<'a>) {
    let state = screen.board.game().state();
    let moves = screen.editor.book().moves(state.board(), screen.board.keys());
    for BookMove { point, entry, .. } in moves {
        let Some(point) = point else { continue };
        let has_label = !entry.label.is_empty();
        let is_analysed = has_analysis_mark(marks, point);
        if has_label {
            marks.labels.push((point, &entry.label));
        } else if !is_analysed && let Some(verdict) = entry.verdict {
            let fate = if verdict.winner == state.turn() { Fate::Holds } else { Fate::Loses };
            marks.fates.push((point, fate));
        }

        // The move that stepping forward plays is always drawn, if need be around another mark.
        let is_covered = has_label || is_analysed || entry.verdict.is_some();
        let is_next = screen.board.is_next(Some(point));
        if is_next || !is_covered {
            marks.branches.push(Branch { point, is_next, is_covered });
        }
    }
}

/// Draws the position's own labels and shapes. A label is left out where a move's label is drawn
/// already.
fn draw_note<'a>(note: &'a Note, marks: &mut Marks<'a>) {
    for (point, text) in note.labels.iter() {
        if marks.labels.iter().all(|&(labelled, _)| labelled != point) {
            marks.labels.push((point, text));
        }
    }
    marks.shapes = note.marks.iter().map(|(point, &shape)| (point, shape)).collect();
}

/// Whether the analysis has drawn something on `point`.
fn has_analysis_mark(marks: &Marks, point: Point) -> bool {
    marks.candidates.iter().any(|&(candidate, _)| candidate == point)
        || marks.fates.iter().any(|&(judged, _)| judged == point)
}
