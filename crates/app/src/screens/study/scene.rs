//! What the study board draws over a position: notes, variations and the engine's findings.
//!
//! A *ghost* is a stone of a line that is shown but not played. A *candidate* is a move that the
//! engine considers.

use gomoku_rules::{Action, Note, Point};

use super::{GameEditor, Study, Tool};
use crate::scene::{Branch, Marks, Scene};

pub(super) fn scene(study: &Study) -> Scene<'_> {
    let mut marks = Marks::aiming(&study.cursor, study.state());
    if !study.scoresheet.is_reopening() {
        draw_analysis_and_preview(study, &mut marks);
        draw_note(study.editor.note(), &mut marks);
        if marks.ghosts.is_empty() {
            draw_variations(&study.editor, &mut marks);
        }
    }
    study.scoresheet.fifth_moves.mark(&mut marks, study.state());
    let cursor = if study.is_replay { None } else { Some(&study.cursor) };
    Scene { game: study.on_board().game(), cursor, marks }
}

/// Draws what the engine has found, and the stone that a click would place.
fn draw_analysis_and_preview<'a>(study: &'a Study, marks: &mut Marks<'a>) {
    let state = study.state();
    let target = study.cursor.target(state.size());
    let click_plays = study.tool == Tool::Play && !study.analysis.is_leaving_out();
    study.analysis.draw_line(marks, target.filter(|_| click_plays));
    // While a line of future moves is shown, other marks would only clutter it.
    if !marks.ghosts.is_empty() {
        marks.preview = None;
        return;
    }

    if let Tool::Stone(colour) = study.tool {
        let free_target = target.filter(|&point| state.board().is_free(point));
        marks.preview = free_target.map(|point| (point, colour));
    } else if !click_plays {
        marks.preview = None;
    }
    if study.tool == Tool::Play {
        study.analysis.draw_moves(marks);
    }
}

/// Draws the labels and the shapes, where nothing more important is in their way.
fn draw_note<'a>(note: &'a Note, marks: &mut Marks<'a>) {
    for (point, text) in note.labels.iter() {
        if !marks.ghosts.contains(&point) {
            marks.labels.push((point, text));
        }
    }
    for (point, &shape) in note.marks.iter() {
        let is_covered = marks.ghosts.contains(&point)
            || is_candidate(marks, point)
            || note.labels.get(point).is_some();
        if !is_covered {
            marks.shapes.push((point, shape));
        }
    }
}

/// Draws the moves that the tree has in this position.
fn draw_variations(editor: &GameEditor, marks: &mut Marks) {
    let tree = editor.game().tree();
    let position = editor.game().cursor();
    let next_step = editor.line().get(editor.steps_shown()).copied();
    // The game's own next move would spoil a replay, so it shows only where there are others.
    if tree.children(position).all(|node| Some(node) == next_step) {
        return;
    }
    let note = editor.note();
    for node in tree.children(position) {
        let Some(Action::Place(point)) = tree.get(node).map(|step| step.action) else { continue };
        let is_next = Some(node) == next_step;
        let is_covered = note.labels.get(point).is_some()
            || note.marks.get(point).is_some()
            || is_candidate(marks, point);
        // An opening book labels every choice, and a ring around each would say nothing more.
        if is_next || !is_covered {
            marks.branches.push(Branch { point, is_next, is_covered });
        }
    }
}

fn is_candidate(marks: &Marks, point: Point) -> bool {
    marks.candidates.iter().any(|&(candidate, _)| candidate == point)
}
