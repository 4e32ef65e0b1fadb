//! What a stone would make along one line, worked out from the rules for every neighbourhood.

use std::sync::LazyLock;

use gomoku_rules::{Colour, Rule};

/// In the diagrams, `*` is the new stone, `x` a friend and `o` a foe or the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// `o.*x.o`: no room for five.
    Dead,
    /// `xx*xxx`, where that is a foul.
    Overline,
    /// `o*....`
    One,
    /// `...*...`
    OpenOne,
    /// `ox*...`
    Two,
    /// `.x..*.`: two ways to an open three.
    NarrowTwo,
    /// `..x.*..`: three ways.
    SplitTwo,
    /// `...x*...`: four ways.
    OpenTwo,
    /// `oxx*..`: two ways to a four.
    Three,
    /// `x..*x..x`: more ways to a four, but none to an open one.
    WideThree,
    /// `.xx.*.`: one way to an open four.
    SplitThree,
    /// `..xx*..`: two ways.
    OpenThree,
    /// `oxxx*.` or `xx.x*`: one way to five.
    Four,
    /// `x.x*x.x`: two fours on one line.
    TwoFours,
    /// `.xxx*.`
    OpenFour,
    Five,
}

impl Shape {
    pub const ALL: [Self; 16] = {
        use Shape::*;
        [
            Dead, Overline, One, OpenOne, Two, NarrowTwo, SplitTwo, OpenTwo, Three, WideThree,
            SplitThree, OpenThree, Four, TwoFours, OpenFour, Five,
        ]
    };

    pub fn is_open_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::SplitTwo | Self::OpenTwo)
    }

    pub fn is_open_three(self) -> bool {
        matches!(self, Self::SplitThree | Self::OpenThree)
    }
}

/// The up to five cells on one side of a point, as far as the first foe or the edge: a bit for each
/// friend, nearest first, under a leading one that marks the length. Above that, a bit says
/// whether a foe ends it.
#[derive(Clone, Copy)]
pub struct Arm(u8);

impl Arm {
    const COUNT: usize = 128;
    const CAPPED: u8 = 64;

    /// Reads five cells of two bits each, of which `friend` and 0, for empty, do not block.
    pub const fn read(cells: usize, friend: usize, nearest_is_highest: bool) -> Self {
        let (mut friends, mut length, mut cap) = (0, 0, 0);
        while length < 5 {
            let cell = cells >> (2 * if nearest_is_highest { 4 - length } else { length }) & 3;
            if cell == friend {
                friends |= 1 << length;
            } else if cell != 0 {
                cap = if cell == 3 { 0 } else { Self::CAPPED };
                break;
            }
            length += 1;
        }
        Self(friends | 1 << length | cap)
    }

    fn length(self) -> u32 {
        (self.0 & !Self::CAPPED).ilog2()
    }

    /// Whether a foe touches the end of the [run](Self::run).
    fn is_run_capped(self) -> bool {
        self.0 & Self::CAPPED != 0 && self.run() == self.length()
    }

    /// The arm with a foe on each of its empty cells in turn.
    fn cappings(self) -> impl Iterator<Item = Self> {
        let empty = (0..self.length()).filter(move |bit| self.0 >> bit & 1 == 0);
        empty.map(move |bit| Self(self.0 & ((1 << bit) - 1) | 1 << bit | Self::CAPPED))
    }

    /// The friends that touch the point in an unbroken row.
    fn run(self) -> u32 {
        self.0.trailing_ones().min(self.length())
    }

    /// Each empty cell that could share a five with the point: its distance, and the arm once filled.
    fn fillings(self) -> impl Iterator<Item = (isize, Self)> {
        (0..self.length().min(4))
            .filter(move |bit| self.0 >> bit & 1 == 0)
            .map(move |bit| (bit as isize + 1, Self(self.0 | 1 << bit)))
    }
}

/// Steps along a line, from -4 to 4.
#[derive(Clone, Copy, Default)]
pub struct Steps(u16);

impl FromIterator<isize> for Steps {
    fn from_iter<I: IntoIterator<Item = isize>>(steps: I) -> Self {
        Self(steps.into_iter().map(|step| 1 << (step + 4)).sum())
    }
}

impl Iterator for Steps {
    type Item = isize;

    #[inline]
    fn next(&mut self) -> Option<isize> {
        let step = (self.0 != 0).then(|| self.0.trailing_zeros() as isize - 4)?;
        self.0 &= self.0 - 1;
        Some(step)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SixInARow {
    Wins,
    DoesNothing,
    IsAFoul,
}

pub struct ShapeTable {
    six: SixInARow,
    /// The bits of an arm that the rule cares about, which keeps the entries in use few.
    mask: u8,
    shapes: [[Shape; Arm::COUNT]; Arm::COUNT],
    follow_ups: [[Steps; Arm::COUNT]; Arm::COUNT],
}

impl ShapeTable {
    pub fn of(rule: Rule, colour: Colour) -> &'static Self {
        use SixInARow::*;
        static WINS: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(Wins, false));
        static EXACT: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(DoesNothing, false));
        static FOUL: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(IsAFoul, false));
        static CARO: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(Wins, true));
        static CARO_EXACT: LazyLock<ShapeTable> =
            LazyLock::new(|| ShapeTable::new(DoesNothing, true));
        match rule {
            Rule::Caro => &CARO,
            Rule::CaroExact => &CARO_EXACT,
            _ if rule.overline_wins(colour) => &WINS,
            _ if rule.has_fouls(colour) => &FOUL,
            _ => &EXACT,
        }
    }

    #[inline]
    fn index(&self, arm: Arm) -> usize {
        usize::from(arm.0 & self.mask) % Arm::COUNT
    }

    #[inline]
    pub fn shape(&self, behind: Arm, ahead: Arm) -> Shape {
        self.shapes[self.index(behind)][self.index(ahead)]
    }

    /// What an arm adds to a place in the table: one that lies behind the point, and one ahead.
    pub fn places(&self, arm: Arm) -> [u16; 2] {
        [(self.index(arm) * Arm::COUNT) as u16, self.index(arm) as u16]
    }

    /// The shape at the sum of two arms' [places](Self::places).
    #[inline(always)]
    pub fn shape_at(&self, place: u16) -> Shape {
        self.shapes.as_flattened()[usize::from(place) % (Arm::COUNT * Arm::COUNT)]
    }

    /// Where a four becomes five, or an open three an open four.
    #[inline]
    pub fn follow_ups(&self, behind: Arm, ahead: Arm) -> Steps {
        self.follow_ups[self.index(behind)][self.index(ahead)]
    }

    fn new(six: SixInARow, five_can_be_capped: bool) -> Self {
        let mask = if five_can_be_capped { 2 * Arm::CAPPED - 1 } else { Arm::CAPPED - 1 };
        let mut table = Self {
            six,
            mask,
            shapes: [[Shape::Dead; _]; _],
            follow_ups: [[Steps::default(); _]; _],
        };
        // A shape is defined by what one more stone makes of it, and that has a higher index.
        let arms = (1..=mask).rev().filter(|&bits| bits != Arm::CAPPED);
        for behind in arms.clone() {
            for ahead in arms.clone() {
                let (shape, follow_ups) = table.derive(Arm(behind), Arm(ahead));
                table.shapes[usize::from(behind)][usize::from(ahead)] = shape;
                table.follow_ups[usize::from(behind)][usize::from(ahead)] = follow_ups;
            }
        }
        table
    }

    /// What a row of five or more is.
    fn long_row(&self, behind: Arm, ahead: Arm) -> Option<Shape> {
        let is_capped = |arm: Arm| Arm(arm.0 & self.mask).is_run_capped();
        Some(match (behind.run() + 1 + ahead.run(), self.six) {
            (..5, _) => return None,
            (5, _) if is_capped(behind) && is_capped(ahead) => Shape::Dead,
            (5, _) | (_, SixInARow::Wins) => Shape::Five,
            (_, SixInARow::DoesNothing) => Shape::Dead,
            (_, SixInARow::IsAFoul) => Shape::Overline,
        })
    }

    /// Whether one foe can stop every way to five. Under Caro it can stop two: `o.xxx*.`.
    fn can_be_stopped(&self, behind: Arm, ahead: Arm) -> bool {
        let is_five = |behind, ahead| self.long_row(behind, ahead) == Some(Shape::Five);
        let is_four = |(behind, ahead): (Arm, Arm)| {
            behind.fillings().any(|(_, arm)| is_five(arm, ahead))
                || ahead.fillings().any(|(_, arm)| is_five(behind, arm))
        };
        let back = behind.cappings().map(|arm| (arm, ahead));
        !back.chain(ahead.cappings().map(|arm| (behind, arm))).all(is_four)
    }

    fn derive(&self, behind: Arm, ahead: Arm) -> (Shape, Steps) {
        use Shape::*;
        let (plain, six) = (|shape| (shape, Steps::default()), self.six);
        if let Some(shape) = self.long_row(behind, ahead) {
            return plain(shape);
        }

        let back = behind.fillings().map(|(steps, arm)| (-steps, self.shape(arm, ahead)));
        let forth = ahead.fillings().map(|(steps, arm)| (steps, self.shape(behind, arm)));
        let next: Vec<_> = back.chain(forth).collect();
        let ways = |to: &dyn Fn(Shape) -> bool| -> Steps {
            next.iter().filter(|&&(_, shape)| to(shape)).map(|&(step, _)| step).collect()
        };

        let fives = ways(&|shape| shape == Five);
        let open_fours =
            ways(&|shape| shape == OpenFour || shape == TwoFours && six != SixInARow::IsAFoul);
        match (fives.count(), open_fours.count()) {
            (2.., _) if self.can_be_stopped(behind, ahead) => return (Four, fives),
            (2.., _) if behind.run() + ahead.run() == 3 => return (OpenFour, fives),
            (2.., _) => return (TwoFours, fives),
            (1, _) => return (Four, fives),
            (0, 2..) => return (OpenThree, open_fours),
            (0, 1) => return (SplitThree, open_fours),
            (0, 0) => {}
        }

        let count = |to: fn(Shape) -> bool| ways(&to).count();
        plain(match (count(|shape| shape == Four), count(Shape::is_open_three)) {
            (3.., _) => WideThree,
            (1.., _) => Three,
            (0, 4..) => OpenTwo,
            (0, 3) => SplitTwo,
            (0, 1..) => NarrowTwo,
            _ if count(|shape| shape >= Three) > 0 => Two,
            _ if count(Shape::is_open_two) > 0 => OpenOne,
            _ if count(|shape| shape == Two) > 0 => One,
            _ => Dead,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::*;
    use super::*;

    fn shape(rule: Rule, diagram: &str) -> Shape {
        let arm = |cells: &mut dyn Iterator<Item = char>| {
            let cells = cells.chain("ooooo".chars()).take(5).enumerate();
            Arm::read(cells.map(|(i, c)| ".xo".find(c).unwrap() << (2 * i)).sum(), 1, false)
        };
        let (behind, ahead) = diagram.split_once('*').unwrap();
        ShapeTable::of(rule, Colour::Black)
            .shape(arm(&mut behind.chars().rev()), arm(&mut ahead.chars()))
    }

    #[test]
    fn the_diagrams_hold() {
        let diagrams = "o.*x.o xx*xxx o*.... ...*... ox*... .x..*. ..x.*.. ...x*... oxx*.. x..*x..x \
                        .xx.*. ..xx*.. xx.x* x.x*x.x .xxx*. xx*xx";
        let shapes: Vec<_> = diagrams.split(' ').map(|text| shape(Rule::Renju, text)).collect();
        assert_eq!(shapes, Shape::ALL);
    }

    #[test]
    fn under_caro_a_foe_one_step_off_already_tells() {
        for (diagram, caro) in
            [("oxxxx*o", Dead), ("oxxx*.o", Dead), ("o.xxx*..", Four), ("..xxx*..", OpenFour)]
        {
            assert_eq!(shape(Rule::Caro, diagram), caro, "{diagram}");
        }
    }

    #[test]
    fn a_way_to_six_counts_only_where_six_wins() {
        for (diagram, free, exact) in [("x.xxx*.", OpenFour, Four), ("xxx*xx", Five, Dead)] {
            assert_eq!(shape(Rule::Freestyle, diagram), free);
            assert_eq!(shape(Rule::Standard, diagram), exact);
        }
    }
}
