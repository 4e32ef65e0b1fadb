//! What the study board draws over a position: notes, variations and the engine's findings.

use gomoku_rules::Action;

use super::{Study, Tool};
use crate::scene::{Branch, Marks};

pub fn marks(Study { document, analysis, cursor, tool, .. }: &Study) -> Marks<'_> {
    let (game, state, note) = (document.game(), document.game().state(), document.note());
    let (target, plays) = (cursor.target(state.size()), *tool == Tool::Play);
    let moves = plays && !analysis.is_leaving_out();
    let mut marks = Marks::aiming(cursor, state);
    analysis.draw_line(&mut marks, target.filter(|_| moves));
    // While a line of future moves is shown, other marks would only clutter it.
    let is_clear = marks.ghosts.is_empty();
    marks.preview = match *tool {
        Tool::Play if is_clear && moves => marks.preview,
        Tool::Stone(colour) if is_clear => {
            target.filter(|&at| state.board().is_free(at)).zip(Some(colour))
        }
        _ => None,
    };
    if is_clear && plays {
        analysis.draw_moves(&mut marks);
    }

    let is_candidate = |point| marks.candidates.iter().any(|it| it.0 == point);
    let is_seen = |point| !marks.ghosts.contains(&point) && !is_candidate(point);
    let labels = note.labels.iter().filter(|it| !marks.ghosts.contains(&it.0));
    marks.labels = labels.map(|(point, text)| (point, text.as_str())).collect();
    let shapes = note.marks.iter().filter(|it| is_seen(it.0) && note.labels.get(it.0).is_none());
    marks.shapes = shapes.map(|(point, &mark)| (point, mark)).collect();

    // The game's own next move would spoil a replay, so it shows only at a fork.
    let (tree, next) = (game.tree(), document.line.get(document.shown()).copied());
    let is_fork = tree.children(game.cursor()).any(|id| Some(id) != next);
    let branches = tree.children(game.cursor()).filter(|_| is_fork && is_clear).filter_map(|id| {
        let Action::Place(point) = tree.get(id)?.action else { return None };
        let is_written_on = note.labels.get(point).is_some() || note.marks.get(point).is_some();
        let (is_covered, is_next) = (is_written_on || is_candidate(point), Some(id) == next);
        // A library labels every choice, and a ring around each would say nothing more.
        (is_next || !is_covered).then_some(Branch { point, is_next, is_covered })
    });
    marks.branches = branches.collect();
    marks
}
