//! The shapes that a stone makes along its four lines, by the plain rules.

use gomoku_rules::{Board, Colour, Direction, Point, Rule};
use serde::{Deserialize, Serialize};

/// A five through a point, with what stands at its ends, lies within this many steps of it.
const REACH: usize = 5;

/// The weakest first. One more stone can make the next shape but one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename = "Shape")]
pub enum RowShape {
    Two,
    OpenTwo,
    Three,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

impl RowShape {
    /// Whether the opponent must answer it.
    pub fn is_forcing(self) -> bool {
        self >= Self::OpenThree
    }

    /// The shape of which one more stone makes this one.
    fn smaller(self) -> Option<Self> {
        match self {
            Self::Two | Self::OpenTwo => None,
            Self::Three => Some(Self::Two),
            Self::OpenThree => Some(Self::OpenTwo),
            Self::Four => Some(Self::Three),
            Self::OpenFour => Some(Self::OpenThree),
            Self::Five => Some(Self::Four),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoneRow {
    pub shape: RowShape,
    /// In order along their line. There are at least two.
    pub stones: Vec<Point>,
}

impl StoneRow {
    pub fn ends(&self) -> (Point, Point) {
        (self.stones[0], self.stones[self.stones.len() - 1])
    }

    /// What stood here before the stone at `point`, unless that was a single stone.
    pub fn without(&self, point: Point) -> Option<Self> {
        let stones = self.stones.iter().copied().filter(|&stone| stone != point).collect();
        Some(Self { shape: self.shape.smaller()?, stones })
    }
}

/// The rows that a stone of `colour` at `point` is part of, the strongest first. The stone need not
/// be on the board yet, and may be a foul. A three that only a foul would make a four of is none.
pub fn rows(rule: Rule, board: &Board, point: Point, colour: Colour) -> Vec<StoneRow> {
    let mut board = board.clone();
    board.set(point, Some(colour));
    let along = |direction| Line::new(rule, &board, point, direction).rows();
    let mut rows: Vec<_> = Direction::ALL.into_iter().flat_map(along).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.shape));
    rows
}

/// One bit for each place on a [`Line`].
type Places = u16;

/// The points within reach of a stone, in one direction.
struct Line<'a> {
    rule: Rule,
    board: &'a Board,
    colour: Colour,
    points: [Option<Point>; 2 * REACH + 1],
    own: Places,
    foes: Places,
    free: Places,
}

impl<'a> Line<'a> {
    fn new(rule: Rule, board: &'a Board, stone: Point, direction: Direction) -> Self {
        let colour = board.get(stone).unwrap_or(Colour::Black);
        let points = std::array::from_fn(|at| {
            let point = stone.step(direction, at as isize - REACH as isize);
            point.filter(|&point| board.size().contains(point))
        });
        let places = |content| {
            let holds = |&at: &usize| points[at].is_some_and(|point| board.get(point) == content);
            (0..=2 * REACH).filter(holds).map(|at| 1 << at).sum()
        };
        let (own, foes, free) = (places(Some(colour)), places(Some(!colour)), places(None));
        Self { rule, board, colour, points, own, foes, free }
    }

    /// Two fours may share a line. Otherwise it has one row at most.
    fn rows(&self) -> Vec<StoneRow> {
        use RowShape::*;
        let row = |shape, stones: Places| {
            let places = (0..=2 * REACH).filter(|at| stones >> at & 1 == 1);
            StoneRow { shape, stones: places.filter_map(|at| self.points[at]).collect() }
        };
        let best = [Five, OpenFour, Four, OpenThree, Three, OpenTwo, Two]
            .into_iter()
            .find_map(|shape| Some((shape, self.find(shape, self.own)?)));
        match best {
            Some((Four, _)) => self.grown(Five, self.own).map(|it| row(Four, it)).collect(),
            _ => best.map(|(shape, stones)| row(shape, stones)).into_iter().collect(),
        }
    }

    /// The stones among `own` that make this shape through the middle place.
    fn find(&self, shape: RowShape, own: Places) -> Option<Places> {
        let larger = match shape {
            RowShape::Five => return self.five(own),
            RowShape::OpenFour => {
                let mut fours = self.grown(RowShape::Five, own);
                return fours.next().filter(|&four| fours.next() == Some(four));
            }
            RowShape::Four => RowShape::Five,
            RowShape::OpenThree => RowShape::OpenFour,
            RowShape::Three => RowShape::Four,
            RowShape::OpenTwo => RowShape::OpenThree,
            RowShape::Two => RowShape::Three,
        };
        // A lone stone is the commonest case, and the slowest to try.
        (own.count_ones() > 1).then(|| self.grown(larger, own).next())?
    }

    /// For each stone more that would make `shape`, the others in it.
    fn grown(&self, shape: RowShape, own: Places) -> impl Iterator<Item = Places> {
        let gaps = (1..2 * REACH).filter(move |at| (self.free & !own) >> at & 1 == 1);
        gaps.filter_map(move |at| {
            let stones = self.find(shape, own | 1 << at).filter(|it| it >> at & 1 == 1)?;
            let is_next_move = own == self.own && shape != RowShape::Five;
            let foul = || self.rule.foul(self.board, self.points[at]?, self.colour);
            (!is_next_move || foul().is_none()).then_some(stones & !(1 << at))
        })
    }

    fn five(&self, own: Places) -> Option<Places> {
        let above = (own >> REACH).trailing_ones();
        let below = (own << (Places::BITS as usize - REACH)).leading_ones();
        let run: Places = ((1 << (above + below)) - 1) << (REACH as u32 - below);
        let ends = (run << 1 | run >> 1) & !run;
        let wins = match above + below {
            ..5 => false,
            5 => !(self.rule.five_can_be_capped() && self.foes & ends == ends),
            _ => self.rule.overline_wins(self.colour),
        };
        wins.then_some(run)
    }
}
