//! What is drawn over the stones: a study's notes, the engine's findings and the coach's marks.
//!
//! A *ghost* is a stone of a line that is shown but not played. A point's *fate* is what a search
//! has made of a move there: it holds, loses, is unclear, or is left out.

use gomoku_app::scene::{Fate, Highlight, Marks};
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

/// Where a label waits while it is not in use.
const FAR_OFF_THE_BOARD: ui::Spot = ui::Spot { x: -100, y: -100 };
/// A label's font shrinks with its width, but no further than for this many characters.
const WIDEST_LABEL: usize = 9;

pub fn show(view: &ui::BoardView, marks: &Marks, state: &State, forbidden: &[Point]) {
    let overlay = Overlay { view, marks, state };
    overlay.show_labels(forbidden);
    overlay.show_shapes_and_branches();
    overlay.show_analysis();
    overlay.show_coaching();
}

struct Overlay<'a> {
    view: &'a ui::BoardView<'a>,
    marks: &'a Marks<'a>,
    state: &'a State,
}

impl Overlay<'_> {
    fn spot(&self, point: Point) -> ui::Spot {
        spot(self.state.size(), point)
    }

    /// What a note on `point` is written on. A fifth move that is on offer is a black stone.
    fn surface(&self, point: Point) -> ui::Surface {
        let is_previewed = self.marks.preview.is_some_and(|(previewed, _)| previewed == point);
        match self.state.board().get(point) {
            Some(Colour::Black) => ui::Surface::Black,
            Some(Colour::White) => ui::Surface::White,
            None if self.state.procedure().offers().contains(&point) => ui::Surface::Black,
            None if is_previewed => ui::Surface::Preview,
            None => ui::Surface::Wood,
        }
    }

    fn show_labels(&self, forbidden: &[Point]) {
        let mut wanted = Vec::new();
        for &(point, text) in &self.marks.labels {
            // The mark of a candidate move includes the point's label, so no second one is drawn.
            if self.marks.candidates.iter().any(|&(candidate, _)| candidate == point) {
                continue;
            }
            let surface =
                if forbidden.contains(&point) { ui::Surface::Foul } else { self.surface(point) };
            let label = ui::BoardLabel { text: one_line(text), length: width_of(text), surface };
            wanted.push((label, self.spot(point)));
        }

        let rows = reuse_rows(self.view.get_labels().iter(), wanted);
        let labels = rows.iter().map(|row| row.label.clone());
        let places = rows.iter().map(|row| row.place.clone().unwrap_or(FAR_OFF_THE_BOARD));
        self.view.set_labels(sync(self.view.get_labels(), labels));
        self.view.set_label_places(sync(self.view.get_label_places(), places));
    }

    fn show_shapes_and_branches(&self) {
        let Self { view, marks, state } = self;
        let shapes = marks.shapes.iter().map(|&(point, mark)| ui::BoardShape {
            at: self.spot(point),
            shape: mark.mirror(),
            surface: self.surface(point),
        });
        let branches = marks.branches.iter().map(|branch| ui::Branch {
            at: self.spot(branch.point),
            colour: state.turn().mirror(),
            next: branch.is_next,
            covered: branch.is_covered,
        });
        view.set_shapes(sync(view.get_shapes(), shapes));
        view.set_branches(sync(view.get_branches(), branches));
    }

    fn show_analysis(&self) {
        let Self { view, marks, .. } = self;
        let candidates = marks.candidates.iter().enumerate().map(|(rank, &(point, score))| {
            let label = marks.labels.iter().find(|&&(labelled, _)| labelled == point);
            ui::Candidate {
                at: self.spot(point),
                // The markup takes -1 for a move with no score.
                percent: score.map_or(-1, percent),
                best: rank == 0,
                label: label.map(|(_, text)| one_line(text)).unwrap_or_default(),
            }
        });
        let heat =
            marks.heat.iter().map(|&(point, strength)| ui::Heat { at: self.spot(point), strength });
        let fates = marks
            .fates
            .iter()
            .map(|&(point, fate)| ui::PointFate { at: self.spot(point), fate: fate.mirror() });
        view.set_candidates(sync(view.get_candidates(), candidates));
        view.set_heat(sync(view.get_heat(), heat));
        view.set_fates(sync(view.get_fates(), fates));
    }

    /// Shows the ghosts, the stones and points of a threat, and a hint: a ring or a square area.
    fn show_coaching(&self) {
        let Self { view, marks, state } = self;
        let ghosts = marks.ghosts.iter().enumerate().map(|(index, &point)| {
            let colour = if index % 2 == 0 { state.turn() } else { !state.turn() };
            let number = index + 1;
            ui::Stone {
                at: self.spot(point),
                colour: colour.mirror(),
                number: number as i32,
                last: marks.rings_last_ghost && number == marks.ghosts.len(),
                winning: false,
            }
        });
        let highlight = |highlight: &Highlight| ui::Highlight {
            at: self.spot(highlight.point),
            urgent: highlight.is_urgent,
        };
        let ring = marks.ring.map(|point| self.spot(point));
        let to_top_row = HintArea::SIDE as isize - 1;
        let area_corner = marks.area.and_then(|area| area.bottom_left.offset(0, to_top_row));

        view.set_ghosts(sync(view.get_ghosts(), ghosts));
        view.set_lit(sync(view.get_lit(), marks.lit.iter().map(highlight)));
        view.set_targets(sync(view.get_targets(), marks.targets.iter().map(highlight)));
        view.set_rings(sync(view.get_rings(), ring));
        view.set_area(sync(view.get_area(), area_corner.map(|point| self.spot(point))));
        view.set_area_side(HintArea::SIDE as i32);
    }
}

/// The width of a label, in narrow characters. Any but an ASCII one counts as two.
fn width_of(text: &str) -> i32 {
    text.chars().take(WIDEST_LABEL).map(|character| if character.is_ascii() { 1 } else { 2 }).sum()
}

/// One row of the model of labels. A row with no place is spare.
struct Row<Label, Place> {
    label: Label,
    place: Option<Place>,
}

/// Arranges the `wanted` labels so that as few of the `old` rows as possible get a new text, since
/// shaping a text is slow. Each label takes an old row with the same label, or else a spare row, or
/// else a new one.
fn reuse_rows<Label: PartialEq, Place>(
    old: impl Iterator<Item = Label>,
    wanted: impl IntoIterator<Item = (Label, Place)>,
) -> Vec<Row<Label, Place>> {
    let mut rows: Vec<_> = old.map(|label| Row { label, place: None }).collect();
    let mut unmatched = Vec::new();
    for (label, place) in wanted {
        match rows.iter_mut().find(|row| row.place.is_none() && row.label == label) {
            Some(row) => row.place = Some(place),
            None => unmatched.push(Row { label, place: Some(place) }),
        }
    }

    let mut unmatched = unmatched.into_iter();
    let spare_rows = rows.iter_mut().filter(|row| row.place.is_none());
    for (spare, new) in spare_rows.zip(&mut unmatched) {
        *spare = new;
    }
    rows.extend(unmatched);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows after a change from the labels a, b and c to those `wanted`, which are a letter
    /// each. A wanted label's place is its position in `wanted`, from 1.
    fn rows_after_abc(wanted: &str) -> Vec<(char, Option<i32>)> {
        let rows = reuse_rows("abc".chars(), wanted.chars().zip(1..));
        rows.into_iter().map(|row| (row.label, row.place)).collect()
    }

    #[test]
    fn a_label_keeps_its_row_and_a_spare_row_is_used_before_a_new_one() {
        assert_eq!(rows_after_abc("c"), [('a', None), ('b', None), ('c', Some(1))]);
        assert_eq!(
            rows_after_abc("xbbx"),
            [('x', Some(1)), ('b', Some(2)), ('b', Some(3)), ('x', Some(4))]
        );
    }
}
