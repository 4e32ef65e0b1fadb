//! The threats that stand on a board, by the plain rules.

use gomoku_rules::{Board, Colour, Direction, Point, Rule};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ThreatKind {
    /// One move makes five.
    Four,
    /// One legal move makes a four that is open at both ends.
    OpenThree,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DirectThreat {
    pub kind: ThreatKind,
    pub colour: Colour,
    /// In order along their line.
    pub stones: Vec<Point>,
    /// Where the threat is carried out.
    pub points: Vec<Point>,
}

impl DirectThreat {
    pub fn ends(&self) -> (Point, Point) {
        (self.stones[0], self.stones[self.stones.len() - 1])
    }
}

/// A colour's fours, and then its open threes.
pub fn direct_threats(rule: Rule, board: &Board, colour: Colour) -> Vec<DirectThreat> {
    let mut found: Vec<DirectThreat> = Vec::new();
    for point in board.size().points().filter(|&point| board.is_free(point)) {
        for (kind, mut stones) in completed_by(rule, board, point, colour) {
            stones.retain(|&stone| stone != point);
            match found.iter_mut().find(|figure| figure.stones == stones) {
                Some(figure) => figure.points.push(point),
                None => found.push(DirectThreat { kind, colour, stones, points: vec![point] }),
            }
        }
    }
    found.sort_by_key(|figure| figure.kind);
    found
}

/// The rows in which a stone at `point` carries out a threat.
fn completed_by(
    rule: Rule,
    board: &Board,
    point: Point,
    colour: Colour,
) -> Vec<(ThreatKind, Vec<Point>)> {
    if let Some(row) = rule.winning_row(board, point, colour) {
        return vec![(ThreatKind::Four, row)];
    }
    let open_four = |direction| {
        let row = board.row_through(point, direction, colour);
        let &[first, _, _, last] = &row[..] else { return None };
        // With the other end blocked.
        let makes_five = |end: Point, way: isize| {
            let beyond = end.step(direction, 2 * way).and_then(|next| board.get(next));
            end.step(direction, way).is_some_and(|next| board.is_free(next))
                && (beyond != Some(colour) || rule.overline_wins(colour))
                && (beyond != Some(!colour) || !rule.five_can_be_capped())
        };
        let is_real = makes_five(first, -1)
            && makes_five(last, 1)
            && rule.foul(board, point, colour).is_none();
        is_real.then_some((ThreatKind::OpenThree, row))
    };
    Direction::ALL.into_iter().filter_map(open_four).collect()
}
