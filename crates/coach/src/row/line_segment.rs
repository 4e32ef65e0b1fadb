//! Names the shape that a stone is part of along one line.
//!
//! Each shape is defined by the next stronger one: a four is one stone from five, an open three is
//! one stone from an open four, and so on. So a shape is recognised by trying stones on the free
//! points, until a five appears. Sets of points are bit masks, which makes those trials cheap.

use gomoku_rules::{Board, Colour, Direction, Point, Rule};

use super::{RowShape, StoneRow};

/// A five through a stone, with the points at its ends, lies within this many steps of the stone.
const REACH: usize = 5;
const LENGTH: usize = 2 * REACH + 1;

const STRONGEST_FIRST: [RowShape; 7] = [
    RowShape::Five,
    RowShape::OpenFour,
    RowShape::Four,
    RowShape::OpenThree,
    RowShape::Three,
    RowShape::OpenTwo,
    RowShape::Two,
];

/// A set of a segment's points: bit `i` stands for `points[i]`.
type Mask = u16;

fn contains(mask: Mask, index: usize) -> bool {
    mask & (1 << index) != 0
}

/// The points of one line that lie within reach of a stone. The stone is in the middle, at `REACH`.
pub struct LineSegment<'a> {
    rule: Rule,
    board: &'a Board,
    colour: Colour,
    /// A point beyond the edge of the board is `None`.
    points: [Option<Point>; LENGTH],
    own_stones: Mask,
    opposing_stones: Mask,
    free_points: Mask,
}

impl<'a> LineSegment<'a> {
    /// The segment around a `stone` of `colour`, which must be on the `board`.
    pub fn around(
        rule: Rule,
        board: &'a Board,
        stone: Point,
        colour: Colour,
        direction: Direction,
    ) -> Self {
        let points: [_; LENGTH] = std::array::from_fn(|index| {
            let point = stone.step(direction, index as isize - REACH as isize);
            point.filter(|&point| board.size().contains(point))
        });
        let mask_of = |content: Option<Colour>| {
            let mut mask = 0;
            for (index, point) in points.iter().enumerate() {
                if point.is_some_and(|point| board.get(point) == content) {
                    mask |= 1 << index;
                }
            }
            mask
        };
        Self {
            rule,
            board,
            colour,
            points,
            own_stones: mask_of(Some(colour)),
            opposing_stones: mask_of(Some(!colour)),
            free_points: mask_of(None),
        }
    }

    /// The strongest row through the middle stone, if it has any. There are several only if one
    /// line holds more than one four, as `X.XXX.X` does.
    pub fn rows(&self) -> Vec<StoneRow> {
        for shape in STRONGEST_FIRST {
            let Some(stones) = self.find(shape, self.own_stones) else { continue };
            if shape == RowShape::Four {
                if let Some(four) = self.four_with_two_ways(self.own_stones) {
                    return vec![self.row(shape, four)];
                }
                let fours = self.one_stone_from(RowShape::Five, self.own_stones);
                return fours.map(|four| self.row(shape, four)).collect();
            }
            return vec![self.row(shape, stones)];
        }
        Vec::new()
    }

    fn row(&self, shape: RowShape, stones: Mask) -> StoneRow {
        let indices = (0..LENGTH).filter(|&index| contains(stones, index));
        StoneRow { shape, stones: indices.filter_map(|index| self.points[index]).collect() }
    }

    /// Those of `stones` that form `shape` through the middle point, if any do.
    fn find(&self, shape: RowShape, stones: Mask) -> Option<Mask> {
        let next_shape = match shape {
            RowShape::Five => return self.find_five(stones, self.opposing_stones),
            RowShape::OpenFour => return self.find_open_four(stones),
            RowShape::Four => RowShape::Five,
            RowShape::OpenThree => RowShape::OpenFour,
            RowShape::Three => RowShape::Four,
            RowShape::OpenTwo => RowShape::OpenThree,
            RowShape::Two => RowShape::Three,
        };
        // A lone stone is the commonest case, and would be the slowest to try.
        if stones.count_ones() < 2 {
            return None;
        }
        self.one_stone_from(next_shape, stones).next()
    }

    /// An open four makes five at either end, even once the other end is blocked. Under Caro's
    /// rules, that block may cap the five.
    fn find_open_four(&self, stones: Mask) -> Option<Mask> {
        let four = self.four_with_two_ways(stones)?;
        let below = 1 << (four.trailing_zeros() - 1);
        let above = 1 << (four.ilog2() + 1);
        let wins = |end: Mask, block: Mask| {
            self.find_five(stones | end, self.opposing_stones | block).is_some()
        };
        (wins(below, above) && wins(above, below)).then_some(four)
    }

    /// The four stones, if any, that are one stone from five in two ways. Where an overline wins,
    /// either way may take in a further stone.
    fn four_with_two_ways(&self, stones: Mask) -> Option<Mask> {
        let mut fours = self.one_stone_from(RowShape::Five, stones);
        let shared = fours.next()? & fours.next()?;
        (shared.count_ones() == 4).then_some(shared)
    }

    /// The unbroken run of `stones` through the middle point, if it wins under the rule.
    fn find_five(&self, stones: Mask, opposing_stones: Mask) -> Option<Mask> {
        let from_middle_up = (stones >> REACH).trailing_ones();
        let below_middle = (stones << (Mask::BITS as usize - REACH)).leading_ones();
        let length = from_middle_up + below_middle;
        let start = REACH as u32 - below_middle;
        let run: Mask = ((1 << length) - 1) << start;

        let ends = (run << 1 | run >> 1) & !run;
        // Under Caro's rules, a five with an opposing stone at each end does not win.
        let is_capped = self.rule.five_can_be_capped() && opposing_stones & ends == ends;
        let wins = match length {
            ..5 => false,
            5 => !is_capped,
            _ => self.rule.overline_wins(self.colour),
        };
        wins.then_some(run)
    }

    /// Tries one more stone on each free point. For each that would complete `shape`, it yields the
    /// shape's other stones.
    fn one_stone_from(&self, shape: RowShape, stones: Mask) -> impl Iterator<Item = Mask> {
        // The two outermost points can end a five through the middle, but not be part of one.
        let inner = 1..LENGTH - 1;
        let free = inner.filter(move |&index| contains(self.free_points & !stones, index));
        // Only the very next move can be checked for a foul, and a five is never one.
        let must_be_legal = stones == self.own_stones && shape != RowShape::Five;
        free.filter_map(move |index| {
            let completed = self.find(shape, stones | 1 << index)?;
            if !contains(completed, index) || (must_be_legal && self.is_foul(index)) {
                return None;
            }
            Some(completed & !(1 << index))
        })
    }

    fn is_foul(&self, index: usize) -> bool {
        let point = self.points[index];
        point.is_some_and(|point| self.rule.foul(self.board, point, self.colour).is_some())
    }
}
