//! What is drawn over the stones: a study's notes, the engine's findings and the coach's marks.

use gomoku_app::scene::{Fate, Marks};
use gomoku_coach::HintArea;
use gomoku_rules::{Colour, Mark, Point, State};
use slint::Model;

use super::spot;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;
use crate::gui::views::info::percent;
use crate::gui::views::sync;
use crate::gui::words::one_line;

mirror!(Mark, ui::Shape { Circle, Cross, Square, Triangle });
mirror!(Fate, ui::Fate { Holds, Unclear, Loses, LeftOut });

const NOWHERE: ui::Spot = ui::Spot { x: -100, y: -100 };

pub fn show(view: &ui::BoardView, marks: &Marks, state: &State, forbidden: &[Point]) {
    let at = |point| spot(state.size(), point);
    let ground = |point| match state.board().get(point) {
        Some(Colour::Black) => ui::Ground::Black,
        Some(Colour::White) => ui::Ground::White,
        None if state.procedure().offers().contains(&point) => ui::Ground::Black,
        None if marks.preview.is_some_and(|it| it.0 == point) => ui::Ground::Preview,
        None => ui::Ground::Wood,
    };
    // A candidate carries the label of its point.
    let is_candidate = |point| marks.candidates.iter().any(|it| it.0 == point);
    let labels = marks.labels.iter().filter(|it| !is_candidate(it.0)).map(|&(point, text)| {
        let length = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).take(9).sum();
        let ground = if forbidden.contains(&point) { ui::Ground::Foul } else { ground(point) };
        (ui::BoardLabel { text: one_line(text), length, ground }, at(point))
    });
    let (labels, places): (Vec<_>, Vec<_>) =
        keep_rows(view.get_labels().iter(), labels).into_iter().unzip();
    let places = places.into_iter().map(|it| it.unwrap_or(NOWHERE));
    let shape = |&(point, mark): &(Point, Mark)| ui::BoardShape {
        at: at(point),
        shape: mark.mirror(),
        ground: ground(point),
    };
    let branches = marks.branches.iter().map(|it| {
        let (next, covered) = (it.is_next, it.is_covered);
        ui::Branch { at: at(it.point), colour: state.turn().mirror(), next, covered }
    });
    let candidates = marks.candidates.iter().enumerate().map(|(rank, &(point, score))| {
        let label = marks.labels.iter().find(|it| it.0 == point).map(|it| one_line(it.1));
        let (percent, label) = (score.map_or(-1, percent), label.unwrap_or_default());
        ui::Candidate { at: at(point), percent, best: rank == 0, label }
    });
    let heat = marks.heat.iter().map(|&(point, strength)| ui::Heat { at: at(point), strength });
    let colours = [state.turn(), !state.turn()].into_iter().cycle();
    let ghosts = marks.ghosts.iter().zip(colours).zip(1..).map(|((&point, colour), number)| {
        let last = marks.rings_last_ghost && number as usize == marks.ghosts.len();
        ui::Stone { at: at(point), colour: colour.mirror(), number, last, winning: false }
    });
    let glow = |&(point, urgent): &(Point, bool)| ui::Glow { at: at(point), urgent };
    let top_left =
        marks.area.and_then(|area| area.bottom_left.offset(0, HintArea::SIDE as isize - 1));

    view.set_labels(sync(view.get_labels(), labels));
    view.set_label_places(sync(view.get_label_places(), places));
    view.set_shapes(sync(view.get_shapes(), marks.shapes.iter().map(shape)));
    view.set_branches(sync(view.get_branches(), branches));
    view.set_candidates(sync(view.get_candidates(), candidates));
    view.set_heat(sync(view.get_heat(), heat));
    let fates =
        marks.fates.iter().map(|&(point, fate)| ui::Fated { at: at(point), fate: fate.mirror() });
    view.set_fates(sync(view.get_fates(), fates));
    view.set_ghosts(sync(view.get_ghosts(), ghosts));
    view.set_lit(sync(view.get_lit(), marks.lit.iter().map(glow)));
    view.set_targets(sync(view.get_targets(), marks.targets.iter().map(glow)));
    view.set_rings(sync(view.get_rings(), marks.ring.map(at)));
    view.set_area(sync(view.get_area(), top_left.map(at)));
    view.set_area_side(HintArea::SIDE as i32);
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

#[test]
fn a_label_keeps_its_row_and_a_spare_row_is_used_before_a_new_one() {
    let rows = |wanted: &str| keep_rows("abc".chars(), wanted.chars().zip(1..));
    assert_eq!(rows("c"), [('a', None), ('b', None), ('c', Some(1))]);
    assert_eq!(rows("xbbx"), [('x', Some(1)), ('b', Some(2)), ('b', Some(3)), ('x', Some(4))]);
}
