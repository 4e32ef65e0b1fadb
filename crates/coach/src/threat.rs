//! The fours and open threes that stand on a board: the threats that must be answered at once. They
//! are found by the rules alone, with no search.

use gomoku_rules::{Board, Colour, Direction, Point, Rule, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::after_move;
use crate::row::{RowShape, StoneRow};

/// What a threat is. The more urgent kind sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ThreatKind {
    /// One more stone makes five.
    Four,
    /// One more stone, which is legal, makes a four that is open at both ends.
    OpenThree,
}

/// A four or an open three on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DirectThreat {
    /// Whether it is a four or an open three.
    pub kind: ThreatKind,
    /// The side that threatens.
    pub colour: Colour,
    /// Its three or four stones, in order along their line.
    pub stones: Vec<Point>,
    /// The free points on which one more stone carries out the threat.
    pub points: Vec<Point>,
}

impl DirectThreat {
    /// Its first stone and its last.
    pub fn ends(&self) -> (Point, Point) {
        (self.stones[0], self.stones[self.stones.len() - 1])
    }

    /// Whether a threat of this `kind` by these `stones` is another way to carry out this one. Where
    /// an overline wins, one end of an open four may take in further stones, and it is still one
    /// four.
    fn is_same_row(&self, kind: ThreatKind, stones: &[Point]) -> bool {
        let shared = self.stones.iter().filter(|stone| stones.contains(stone)).count();
        let stones_needed = match kind {
            ThreatKind::Four => 4,
            ThreatKind::OpenThree => 3,
        };
        self.kind == kind && shared >= stones_needed
    }

    /// Its stones, as a row.
    pub fn as_row(&self) -> StoneRow {
        let shape = match self.kind {
            ThreatKind::Four => RowShape::Four,
            ThreatKind::OpenThree => RowShape::OpenThree,
        };
        StoneRow { shape, stones: self.stones.clone() }
    }
}

/// A colour's fours, and then its open threes.
pub fn direct_threats(rule: Rule, board: &Board, colour: Colour) -> Vec<DirectThreat> {
    let mut threats: Vec<DirectThreat> = Vec::new();
    for point in board.size().points().filter(|&point| board.is_free(point)) {
        for (kind, mut stones) in threats_completed_at(rule, board, point, colour) {
            stones.retain(|&stone| stone != point);
            match threats.iter_mut().find(|known| known.is_same_row(kind, &stones)) {
                Some(known) => {
                    known.stones.retain(|stone| stones.contains(stone));
                    known.points.push(point);
                }
                None => threats.push(DirectThreat { kind, colour, stones, points: vec![point] }),
            }
        }
    }
    threats.sort_by_key(|threat| threat.kind);
    threats
}

/// A colour's [`direct_threats`] in a position.
pub fn threats_of(state: &State, colour: Colour) -> Vec<DirectThreat> {
    direct_threats(state.rule(), state.board(), colour)
}

/// Whether `colour` has a four on the board.
pub fn has_four(state: &State, colour: Colour) -> bool {
    threats_of(state, colour).iter().any(|threat| threat.kind == ThreatKind::Four)
}

/// The free points on which a stone of `colour` would make five.
pub fn five_points(state: &State, colour: Colour) -> Vec<Point> {
    let threats = threats_of(state, colour).into_iter();
    threats.filter(|threat| threat.kind == ThreatKind::Four).flat_map(|four| four.points).collect()
}

/// Whether exactly these stones of `colour` are a four or an open three in the position.
pub fn is_threat(state: &State, colour: Colour, stones: &[Point]) -> bool {
    threats_of(state, colour).iter().any(|threat| threat.stones == stones)
}

/// The opponent's four or open three that the side to move would block with a legal stone at `point`.
pub fn threat_blocked(state: &State, point: Point) -> Option<StoneRow> {
    let opponent = !state.turn();
    let after = after_move(state, point);
    let mut threats = threats_of(state, opponent).into_iter();
    Some(threats.find(|threat| !is_threat(&after, opponent, &threat.stones))?.as_row())
}

/// The threats that a stone at `point` would carry out, each with the five or the open four that
/// the stone would make.
fn threats_completed_at(
    rule: Rule,
    board: &Board,
    point: Point,
    colour: Colour,
) -> Vec<(ThreatKind, Vec<Point>)> {
    if let Some(five) = rule.winning_row(board, point, colour) {
        return vec![(ThreatKind::Four, five)];
    }
    let mut completed = Vec::new();
    for direction in Direction::ALL {
        let row = board.row_through(point, direction, colour);
        if is_open_four(rule, board, colour, &row, direction)
            && rule.foul(board, point, colour).is_none()
        {
            completed.push((ThreatKind::OpenThree, row));
        }
    }
    completed
}

/// Whether an unbroken `row` has four stones, and can become a winning five at either end.
fn is_open_four(
    rule: Rule,
    board: &Board,
    colour: Colour,
    row: &[Point],
    direction: Direction,
) -> bool {
    let &[first, _, _, last] = row else { return false };
    let wins_beside = |end: Point, outwards: isize| {
        let is_free = end.step(direction, outwards).is_some_and(|next| board.is_free(next));
        // This is the stone, if any, just past the point that would make five.
        let beyond = end.step(direction, 2 * outwards).and_then(|point| board.get(point));
        let makes_useless_overline = beyond == Some(colour) && !rule.overline_wins(colour);
        // Under Caro's rules, a five with an opposing stone at each end does not win. The opponent
        // will block the four's other end, so a stone of theirs beyond this one is enough.
        let is_capped = beyond == Some(!colour) && rule.five_can_be_capped();
        is_free && !makes_useless_overline && !is_capped
    };
    wins_beside(first, -1) && wins_beside(last, 1)
}
