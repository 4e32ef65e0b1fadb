//! The shape that a stone would make between any two half-lines, worked out from the rules.
//!
//! A shape is defined by what one more stone can make of it: a four can become five, an open three
//! an open four, and so on. The table is therefore filled from the fullest lines to the emptiest.
//!
//! A [`HalfLine`] is the cells on one side of the stone, as far as the opponent's first stone or
//! the edge. Under Caro, a five that the opponent's stones *cap* at both ends does not win.

use std::sync::LazyLock;

use gomoku_rules::{Colour, Rule};

use super::half_line::HalfLine;
use super::shape::Shape;

/// A set of offsets along a line, from -4 to 4, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct OffsetSet(u16);

impl FromIterator<isize> for OffsetSet {
    fn from_iter<I: IntoIterator<Item = isize>>(offsets: I) -> Self {
        Self(offsets.into_iter().map(|offset| 1 << (offset + 4)).sum())
    }
}

impl Iterator for OffsetSet {
    type Item = isize;

    #[inline]
    fn next(&mut self) -> Option<isize> {
        if self.0 == 0 {
            return None;
        }
        let offset = self.0.trailing_zeros() as isize - 4;
        self.0 &= self.0 - 1;
        Some(offset)
    }
}

/// What six or more in a row counts as.
#[derive(Clone, Copy, PartialEq)]
enum Overline {
    Wins,
    DoesNothing,
    IsAFoul,
}

/// What one more own stone on a line would make of the shape at its centre.
struct Continuation {
    offset: isize,
    shape: Shape,
}

/// The shapes of one colour under one rule, by the half-lines behind a point and ahead of it.
pub(crate) struct ShapeTable {
    overline: Overline,
    /// The bits of a half-line that matter under the rule.
    mask: u8,
    shapes: [[Shape; HalfLine::COUNT]; HalfLine::COUNT],
    follow_ups: [[OffsetSet; HalfLine::COUNT]; HalfLine::COUNT],
}

impl ShapeTable {
    pub(crate) fn of(rule: Rule, colour: Colour) -> &'static Self {
        type Lazy = LazyLock<ShapeTable>;
        static FREESTYLE: Lazy = Lazy::new(|| ShapeTable::new(Rule::Freestyle, Overline::Wins));
        static STANDARD: Lazy =
            Lazy::new(|| ShapeTable::new(Rule::Standard, Overline::DoesNothing));
        static RENJU_BLACK: Lazy = Lazy::new(|| ShapeTable::new(Rule::Renju, Overline::IsAFoul));
        static CARO: Lazy = Lazy::new(|| ShapeTable::new(Rule::Caro, Overline::Wins));
        static CARO_EXACT: Lazy =
            Lazy::new(|| ShapeTable::new(Rule::CaroExact, Overline::DoesNothing));
        match (rule, colour) {
            (Rule::Freestyle, _) | (Rule::Renju, Colour::White) => &FREESTYLE,
            (Rule::Standard, _) => &STANDARD,
            (Rule::Renju, Colour::Black) => &RENJU_BLACK,
            (Rule::Caro, _) => &CARO,
            (Rule::CaroExact, _) => &CARO_EXACT,
        }
    }

    #[inline]
    fn index(&self, half_line: HalfLine) -> usize {
        half_line.masked(self.mask).index()
    }

    #[inline]
    pub(crate) fn shape(&self, behind: HalfLine, ahead: HalfLine) -> Shape {
        self.shapes[self.index(behind)][self.index(ahead)]
    }

    /// Where a four becomes five, or an open three an open four. Other shapes have no follow-ups.
    #[inline]
    pub(crate) fn follow_ups(&self, behind: HalfLine, ahead: HalfLine) -> OffsetSet {
        self.follow_ups[self.index(behind)][self.index(ahead)]
    }

    /// What the half-line behind a point adds to a key for [`ShapeTable::shape_by_key`].
    pub(crate) fn key_behind(&self, behind: HalfLine) -> u16 {
        (self.index(behind) * HalfLine::COUNT) as u16
    }

    /// What the half-line ahead of a point adds to a key for [`ShapeTable::shape_by_key`].
    pub(crate) fn key_ahead(&self, ahead: HalfLine) -> u16 {
        self.index(ahead) as u16
    }

    #[inline(always)]
    pub(crate) fn shape_by_key(&self, key: u16) -> Shape {
        let shapes = self.shapes.as_flattened();
        shapes[usize::from(key) % shapes.len()]
    }

    fn new(rule: Rule, overline: Overline) -> Self {
        let mask = HalfLine::mask(rule.five_can_be_capped());
        let mut table = Self {
            overline,
            mask,
            shapes: [[Shape::Dead; _]; _],
            follow_ups: [[OffsetSet::default(); _]; _],
        };
        for behind in HalfLine::all_fullest_first(mask) {
            for ahead in HalfLine::all_fullest_first(mask) {
                let (shape, follow_ups) = table.work_out(behind, ahead);
                table.shapes[behind.index()][ahead.index()] = shape;
                table.follow_ups[behind.index()][ahead.index()] = follow_ups;
            }
        }
        table
    }

    /// A line's shape and its follow-ups. The table must already hold every fuller line.
    fn work_out(&self, behind: HalfLine, ahead: HalfLine) -> (Shape, OffsetSet) {
        if let Some(shape) = self.five_or_overline(behind, ahead) {
            return (shape, OffsetSet::default());
        }
        let continuations = self.continuations(behind, ahead);

        // The strongest thing that one more stone can make decides, so each case falls to the next.
        let fives = offsets_making(&continuations, |shape| shape == Shape::Five);
        match fives.count() {
            0 => {}
            1 => return (Shape::Four, fives),
            _ => return (self.four_with_two_ways(behind, ahead), fives),
        }

        // The one table in which an overline is a foul is that of Renju's Black, for whom two fours
        // are a foul too.
        let two_fours_win = self.overline != Overline::IsAFoul;
        let open_fours = offsets_making(&continuations, |shape| {
            shape == Shape::OpenFour || (shape == Shape::TwoFours && two_fours_win)
        });
        match open_fours.count() {
            0 => (shape_below_open_three(&continuations), OffsetSet::default()),
            1 => (Shape::SplitThree, open_fours),
            _ => (Shape::OpenThree, open_fours),
        }
    }

    fn continuations(&self, behind: HalfLine, ahead: HalfLine) -> Vec<Continuation> {
        let backwards = behind.empty_distances().map(|distance| Continuation {
            offset: -(distance as isize),
            shape: self.shape(behind.with_stone(distance), ahead),
        });
        let forwards = ahead.empty_distances().map(|distance| Continuation {
            offset: distance as isize,
            shape: self.shape(behind, ahead.with_stone(distance)),
        });
        backwards.chain(forwards).collect()
    }

    /// The shape of an unbroken row of five or more, or `None` if the row is shorter.
    fn five_or_overline(&self, behind: HalfLine, ahead: HalfLine) -> Option<Shape> {
        let is_capped = |half_line: HalfLine| half_line.masked(self.mask).is_run_capped();
        match behind.run() + 1 + ahead.run() {
            ..5 => None,
            5 if is_capped(behind) && is_capped(ahead) => Some(Shape::Dead),
            5 => Some(Shape::Five),
            6.. => Some(match self.overline {
                Overline::Wins => Shape::Five,
                Overline::DoesNothing => Shape::Dead,
                Overline::IsAFoul => Shape::Overline,
            }),
        }
    }

    /// The shape of a line on which two or more cells would make five.
    fn four_with_two_ways(&self, behind: HalfLine, ahead: HalfLine) -> Shape {
        // Under Caro one stone can stop both ways, as at the right end of `o.xxx*.`.
        let one_block_is_enough =
            behind.after_each_block().any(|blocked| !self.has_way_to_five(blocked, ahead))
                || ahead.after_each_block().any(|blocked| !self.has_way_to_five(behind, blocked));
        if one_block_is_enough {
            Shape::Four
        } else if behind.run() + 1 + ahead.run() == 4 {
            Shape::OpenFour
        } else {
            Shape::TwoFours
        }
    }

    fn has_way_to_five(&self, behind: HalfLine, ahead: HalfLine) -> bool {
        let is_five = |behind, ahead| self.five_or_overline(behind, ahead) == Some(Shape::Five);
        behind.empty_distances().any(|distance| is_five(behind.with_stone(distance), ahead))
            || ahead.empty_distances().any(|distance| is_five(behind, ahead.with_stone(distance)))
    }
}

fn offsets_making(continuations: &[Continuation], is_wanted: impl Fn(Shape) -> bool) -> OffsetSet {
    continuations.iter().filter(|next| is_wanted(next.shape)).map(|next| next.offset).collect()
}

/// The shape of a line on which no cell makes five or an open four.
fn shape_below_open_three(continuations: &[Continuation]) -> Shape {
    let ways_to = |is_wanted: fn(Shape) -> bool| offsets_making(continuations, is_wanted).count();
    match ways_to(|shape| shape == Shape::Four) {
        3.. => return Shape::WideThree,
        1 | 2 => return Shape::Three,
        0 => {}
    }
    match ways_to(Shape::is_open_three) {
        4.. => return Shape::OpenTwo,
        3 => return Shape::SplitTwo,
        1 | 2 => return Shape::NarrowTwo,
        0 => {}
    }
    if ways_to(|shape| shape >= Shape::Three) > 0 {
        Shape::Two
    } else if ways_to(Shape::is_open_two) > 0 {
        Shape::OpenOne
    } else if ways_to(|shape| shape == Shape::Two) > 0 {
        Shape::One
    } else {
        Shape::Dead
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::square::packed;

    /// Black's shape at the `*` of a diagram, in which `x` is black, `o` white and `.` empty.
    /// White's stones lie beyond both its ends.
    fn shape(rule: Rule, diagram: &str) -> Shape {
        let half_line = |nearest_first: &str| HalfLine::read(packed(&format!("{nearest_first}o")));
        let (behind, ahead) = diagram.split_once('*').unwrap();
        let behind: String = behind.chars().rev().collect();
        ShapeTable::of(rule, Colour::Black).shape(half_line(&behind), half_line(ahead))
    }

    #[test]
    fn each_shapes_diagram_shows_that_shape() {
        let diagrams = "o.*x.o xx*xxx o*.... ...*... ox*... .x..*. ..x.*.. ...x*... oxx*.. x..*x..x \
                        .xx.*. ..xx*.. xx.x* x.x*x.x .xxx*. xx*xx";
        let shapes: Vec<_> = diagrams.split(' ').map(|text| shape(Rule::Renju, text)).collect();
        assert_eq!(shapes, Shape::ALL);
    }

    #[test]
    fn under_caro_the_opponents_stone_matters_from_one_step_away() {
        assert_eq!(shape(Rule::Caro, "oxxxx*o"), Shape::Dead);
        assert_eq!(shape(Rule::Caro, "oxxx*.o"), Shape::Dead);
        assert_eq!(shape(Rule::Caro, "o.xxx*.."), Shape::Four);
        assert_eq!(shape(Rule::Caro, "..xxx*.."), Shape::OpenFour);
    }

    #[test]
    fn a_way_to_six_counts_only_where_six_wins() {
        assert_eq!(shape(Rule::Freestyle, "x.xxx*."), Shape::OpenFour);
        assert_eq!(shape(Rule::Standard, "x.xxx*."), Shape::Four);
        assert_eq!(shape(Rule::Freestyle, "xxx*xx"), Shape::Five);
        assert_eq!(shape(Rule::Standard, "xxx*xx"), Shape::Dead);
    }
}
