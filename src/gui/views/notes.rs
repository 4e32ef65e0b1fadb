//! What the study board draws over a position: notes, variations and the engine's findings.

use slint::{ComponentHandle, Model};

use super::board::{self, Pointing, spot};
use super::info::one_line;
use super::{analysis, sync};
use crate::app::study::analysis::Proof;
use crate::app::study::{Message, Study, Tool};
use crate::game::{Action, Colour, Mark, Point};
use crate::gui::ui;
use crate::store::mirror;

mirror!(Mark, ui::Shape { Circle, Cross, Square, Triangle });

const NOWHERE: ui::Spot = ui::Spot { x: -100, y: -100 };

pub fn show(window: &ui::AppWindow, study: &Study) {
    let (document, state, analysis) = (study.document(), study.state(), study.analysis());
    let (game, size, target) = (document.game(), state.size(), study.aim().target(state.size()));
    let plays = study.tool() == Tool::Play;
    let ahead: &[Point] = match analysis.proof() {
        Some(Proof::Found { moves, shown }) => &moves[..*shown],
        _ => analysis.preview(target.filter(|_| plays)).map_or(&[], |line| &line.moves),
    };
    let preview = target.filter(|_| ahead.is_empty()).and_then(|point| match study.tool() {
        Tool::Play => Some((point, state.check(point).ok()?)),
        Tool::Stone(colour) => state.board().is_free(point).then_some((point, colour)),
        Tool::Mark(_) | Tool::Label => None,
    });
    let refusal = match study.message() {
        Some(Message::Refused(refusal)) => Some(refusal),
        _ => None,
    };
    let pointing =
        Pointing { cursor: study.aim().keyed(size), preview, refusal, traps: Vec::new() };
    board::show_with(window, game, pointing);

    // While a line of future moves is shown, other marks would only clutter it.
    let is_clear = ahead.is_empty();
    let lines = analysis.lines().iter().filter(|_| is_clear && plays);
    let outside = analysis.opinion().and(analysis.suggestion(0)).filter(|_| is_clear && plays);
    let best = lines.map(|line| (line.moves[0], analysis::percent(line.score)));
    let best = best.chain(outside.map(|point| (point, -1)));
    let is_candidate = |point| best.clone().any(|(at, _)| at == point);
    let candidates = best.clone().enumerate().map(|(rank, (point, percent))| ui::Candidate {
        at: spot(size, point),
        percent,
        best: rank == 0,
    });
    let heat = analysis.heat().iter().filter(|_| is_clear && plays);
    let heat = heat.map(|&(point, strength)| ui::Heat { at: spot(size, point), strength });
    let colours = [state.turn(), !state.turn()].into_iter().cycle();
    let ghosts = ahead.iter().zip(colours).zip(1..).map(|((&point, colour), number)| ui::Stone {
        at: spot(size, point),
        colour: colour.into(),
        number,
        last: analysis.proof().is_some() && number as usize == ahead.len(),
        winning: false,
    });

    let note = document.note();
    let is_seen = |point| !ahead.contains(&point) && !is_candidate(point);
    let ground = |point| match state.board().get(point) {
        Some(Colour::Black) => ui::Ground::Black,
        Some(Colour::White) => ui::Ground::White,
        None => ui::Ground::Wood,
    };
    let labels = note.labels.iter().filter(|it| is_seen(it.0)).map(|(point, text)| {
        let length = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).take(9).sum();
        (ui::BoardLabel { text: one_line(text), length, ground: ground(point) }, spot(size, point))
    });
    let shapes = note.marks.iter().filter(|it| is_seen(it.0) && note.labels.get(it.0).is_none());
    let shapes = shapes.map(|(point, &mark)| ui::BoardShape {
        at: spot(size, point),
        shape: mark.into(),
        ground: ground(point),
    });

    // The game's own next move would spoil a replay, so it shows only at a fork.
    let (tree, next) = (game.tree(), document.line().get(document.shown()).copied());
    let is_fork = tree.children(game.cursor()).any(|id| Some(id) != next);
    let branches = tree.children(game.cursor()).filter(|_| is_fork && is_clear).filter_map(|id| {
        let Action::Place(point) = tree.get(id)?.action else { return None };
        let is_written_on = note.labels.get(point).is_some() || note.marks.get(point).is_some();
        let (covered, next) = (is_written_on || is_candidate(point), Some(id) == next);
        let (at, colour) = (spot(size, point), state.turn().into());
        // A library labels every choice, and a ring around each would say nothing more.
        (next || !covered).then_some(ui::Branch { at, colour, next, covered })
    });

    let view = window.global::<ui::NotesView>();
    view.set_heat(sync(view.get_heat(), heat));
    view.set_branches(sync(view.get_branches(), branches));
    let (labels, places): (Vec<_>, Vec<_>) =
        keep_rows(view.get_labels().iter(), labels).into_iter().unzip();
    view.set_labels(sync(view.get_labels(), labels));
    view.set_label_places(sync(
        view.get_label_places(),
        places.into_iter().map(|it| it.unwrap_or(NOWHERE)),
    ));
    view.set_shapes(sync(view.get_shapes(), shapes));
    view.set_candidates(sync(view.get_candidates(), candidates));
    view.set_ghosts(sync(view.get_ghosts(), ghosts));
}

/// Gives each wanted label an old row that has the same, or else a spare row, or else a new one.
fn keep_rows<T: PartialEq, P>(
    old: impl Iterator<Item = T>,
    wanted: impl Iterator<Item = (T, P)>,
) -> Vec<(T, Option<P>)> {
    let (mut rows, mut others): (Vec<(T, Option<P>)>, Vec<_>) =
        (old.map(|it| (it, None)).collect(), Vec::new());
    for (label, place) in wanted {
        match rows.iter_mut().find(|row| row.1.is_none() && row.0 == label) {
            Some(row) => row.1 = Some(place),
            None => others.push((label, Some(place))),
        }
    }
    let mut others = others.into_iter();
    rows.iter_mut()
        .filter(|row| row.1.is_none())
        .zip(&mut others)
        .for_each(|(row, new)| *row = new);
    rows.extend(others);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_its_row_and_a_spare_row_is_used_before_a_new_one() {
        let rows = |wanted: &str| keep_rows("abc".chars(), wanted.chars().zip(1..));
        assert_eq!(rows("c"), [('a', None), ('b', None), ('c', Some(1))]);
        assert_eq!(rows("xbbx"), [('x', Some(1)), ('b', Some(2)), ('b', Some(3)), ('x', Some(4))]);
    }
}
