//! What a stone would make along one line, worked out from the rules for every neighbourhood.

use std::sync::LazyLock;

use crate::game::{Colour, Rule};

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
/// friend, nearest first, under a leading one that marks the length.
#[derive(Clone, Copy)]
pub struct Arm(u8);

impl Arm {
    const COUNT: usize = 64;

    /// Reads five cells of two bits each, of which `friend` and 0, for empty, do not block.
    pub const fn read(cells: usize, friend: usize, nearest_is_highest: bool) -> Self {
        let (mut friends, mut length) = (0, 0);
        while length < 5 {
            let cell = cells >> (2 * if nearest_is_highest { 4 - length } else { length }) & 3;
            if cell == friend {
                friends |= 1 << length;
            } else if cell != 0 {
                break;
            }
            length += 1;
        }
        Self(friends | 1 << length)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    fn length(self) -> u32 {
        self.0.ilog2()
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
    shapes: [[Shape; Arm::COUNT]; Arm::COUNT],
    follow_ups: [[Steps; Arm::COUNT]; Arm::COUNT],
}

impl ShapeTable {
    pub fn of(rule: Rule, colour: Colour) -> &'static Self {
        static WINS: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(SixInARow::Wins));
        static EXACT: LazyLock<ShapeTable> =
            LazyLock::new(|| ShapeTable::new(SixInARow::DoesNothing));
        static FOUL: LazyLock<ShapeTable> = LazyLock::new(|| ShapeTable::new(SixInARow::IsAFoul));
        if rule.overline_wins(colour) {
            &WINS
        } else if rule.has_fouls(colour) {
            &FOUL
        } else {
            &EXACT
        }
    }

    #[inline]
    pub fn shape(&self, behind: Arm, ahead: Arm) -> Shape {
        self.shapes[behind.index()][ahead.index()]
    }

    /// Where a four becomes five, or an open three an open four.
    #[inline]
    pub fn follow_ups(&self, behind: Arm, ahead: Arm) -> Steps {
        self.follow_ups[behind.index()][ahead.index()]
    }

    fn new(six: SixInARow) -> Self {
        let mut table =
            Self { shapes: [[Shape::Dead; _]; _], follow_ups: [[Steps::default(); _]; _] };
        // A shape is defined by what one more stone makes of it, and that has a higher index.
        for behind in (1..Arm::COUNT).rev() {
            for ahead in (1..Arm::COUNT).rev() {
                let (shape, follow_ups) = table.derive(Arm(behind as u8), Arm(ahead as u8), six);
                table.shapes[behind][ahead] = shape;
                table.follow_ups[behind][ahead] = follow_ups;
            }
        }
        table
    }

    fn derive(&self, behind: Arm, ahead: Arm, six: SixInARow) -> (Shape, Steps) {
        use Shape::*;
        let plain = |shape| (shape, Steps::default());
        match (behind.run() + 1 + ahead.run(), six) {
            (5, _) | (6.., SixInARow::Wins) => return plain(Five),
            (6.., SixInARow::DoesNothing) => return plain(Dead),
            (6.., SixInARow::IsAFoul) => return plain(Overline),
            _ => {}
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
    fn a_way_to_six_counts_only_where_six_wins() {
        for (diagram, free, exact) in [("x.xxx*.", OpenFour, Four), ("xxx*xx", Five, Dead)] {
            assert_eq!(shape(Rule::Freestyle, diagram), free);
            assert_eq!(shape(Rule::Standard, diagram), exact);
        }
    }
}
