//! A winning line, described as a player would: where it starts, and the shape that finishes it.
//! The description comes from the rules alone.
//!
//! A *ply* is a move of either side. A *row* is some stones of one colour on one line.

use gomoku_rules::{Board, Colour, FoulKind, Point, Rule, State};
use serde::{Deserialize, Serialize};

use crate::lookahead::{after_line, legal_moves};
use crate::row::{RowShape, StoneRow, rows_through, standing_row};
use crate::threat::{ThreatKind, direct_threats, threats_of};

/// A win of more plies than this is too long to picture.
pub(super) const LONG_WIN_PLIES: usize = 11;

/// A line that ends in five.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    /// The side that plays its first move, and wins.
    pub winner: Colour,
    /// The winner's moves, with the replies. It is never empty.
    pub line: Vec<Point>,
    /// The winner's rows that the first move adds to: at most two, the stronger first.
    pub builds_on: Vec<StoneRow>,
    /// The rows that the first move makes: at most two, the stronger first.
    pub first_makes: Vec<RowShape>,
    /// How forcing the winner's moves are.
    pub pace: Pace,
    /// The move that the defender could not answer, or did not.
    pub finish: Finish,
}

/// How forcing the moves of an [`Attack`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    /// Each makes a four or more.
    Fours,
    /// Each makes an open three or more.
    Threats,
    /// At least one makes less than that.
    Quiet,
}

/// The decisive move of an [`Attack`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// Its index in the attack's line.
    pub ply: usize,
    /// Where it is played.
    pub point: Point,
    /// What it makes.
    pub shape: FinishShape,
    /// The stones of that shape, its own among them.
    pub stones: Vec<Point>,
}

/// What the decisive move of an [`Attack`] makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FinishShape {
    /// Five, from this four, which was not blocked.
    Five(StoneRow),
    /// An open four, from this three, which was not blocked.
    OpenFour(StoneRow),
    /// Two fours.
    DoubleFour,
    /// A four and an open three.
    FourThree,
    /// Two open threes.
    DoubleThree,
    /// A four of White's that Black could block only by a foul.
    Trap {
        /// The point that Black would have to play.
        block: Point,
        /// Why Black may not play there.
        foul: FoulKind,
    },
}

impl Attack {
    /// Describes a `line` that the side to move starts. It is `None` unless the line wins.
    pub(crate) fn describe(state: &State, line: &[Point]) -> Option<Self> {
        let line = &played_to_five(state, line);
        let replay = Replay { state, line };
        let finish = replay.finish()?;

        let first_rows = replay.rows_made(0);
        let builds_on = first_rows
            .iter()
            .filter(|row| row.shape >= RowShape::Three)
            .filter_map(|row| standing_row(state, state.turn(), &row.without(line[0])?.stones))
            .take(2)
            .collect();
        let first_makes = first_rows.iter().take(2).map(|row| row.shape).collect();
        let strongest_shape = |ply| replay.rows_made(ply).first().map(|row| row.shape);
        let weakest_move = (0..line.len()).step_by(2).map(strongest_shape).min().flatten();
        let pace = match weakest_move {
            Some(RowShape::Four | RowShape::OpenFour | RowShape::Five) => Pace::Fours,
            Some(RowShape::OpenThree) => Pace::Threats,
            _ => Pace::Quiet,
        };
        Some(Self {
            winner: state.turn(),
            line: line.to_vec(),
            builds_on,
            first_makes,
            pace,
            finish,
        })
    }

    /// Whether it has too many moves to picture.
    pub fn is_long(&self) -> bool {
        self.line.len() > LONG_WIN_PLIES
    }

    /// Whether its first move is already the decisive one.
    pub fn is_immediate(&self) -> bool {
        self.finish.ply == 0
    }
}

/// The solver ends a line at a four that Black may not block. This adds the nearest move that Black
/// may play, and the five. Any other line is left as it is.
fn played_to_five(state: &State, line: &[Point]) -> Vec<Point> {
    let mut line = line.to_vec();
    if let Ok(end) = after_line(state, &line)
        && end.turn() != state.turn()
        && let Some(four) = threats_of(&end, state.turn()).first()
        && let Some(reply) = legal_moves(&end).min_by_key(|point| point.distance(four.points[0]))
        && reply != four.points[0]
    {
        line.extend([reply, four.points[0]]);
    }
    line
}

/// A line from a position. The even plies are the winner's. The line may hold a foul, as the record
/// of a game can, so its stones are put on the board unchecked.
struct Replay<'a> {
    state: &'a State,
    line: &'a [Point],
}

impl Replay<'_> {
    fn rule(&self) -> Rule {
        self.state.rule()
    }

    fn winner(&self) -> Colour {
        self.state.turn()
    }

    fn board_before(&self, ply: usize) -> Board {
        let mut board = self.state.board().clone();
        let mut colour = self.winner();
        for &point in &self.line[..ply] {
            board.set(point, Some(colour));
            colour = !colour;
        }
        board
    }

    /// The rows that the winner's move at `ply` makes, the strongest first.
    fn rows_made(&self, ply: usize) -> Vec<StoneRow> {
        rows_through(self.rule(), &self.board_before(ply), self.line[ply], self.winner())
    }

    /// The ply that completed `row`. It is `None` if the row stood before the line began.
    fn ply_that_made(&self, row: &StoneRow) -> Option<usize> {
        self.line.iter().rposition(|point| row.stones.contains(point))
    }

    /// Works back from the end of the line: from the five to the four that it came from, and from
    /// an open four to its three. The finish is the move on that path which made two threats.
    fn finish(&self) -> Option<Finish> {
        let last = self.line.len().checked_sub(1).filter(|last| last % 2 == 0)?;
        let last_row = self.rows_made(last).into_iter().next()?;
        if last_row.shape != RowShape::Five {
            return None;
        }

        let four = last_row.without(self.line[last])?;
        let by_five = self.finish_at(last, FinishShape::Five(four.clone()), last_row.stones);
        let Some(four_ply) = self.ply_that_made(&four) else { return Some(by_five) };
        let strongest = self.rows_made(four_ply).into_iter().next()?;
        if strongest.shape != RowShape::OpenFour {
            return Some(
                self.fork_at(four_ply).or_else(|| self.trap_at(four_ply)).unwrap_or(by_five),
            );
        }

        let three = strongest.without(self.line[four_ply])?;
        let fork = self.ply_that_made(&three).and_then(|ply| self.fork_at(ply));
        Some(fork.unwrap_or(self.finish_at(
            four_ply,
            FinishShape::OpenFour(three),
            strongest.stones,
        )))
    }

    fn finish_at(&self, ply: usize, shape: FinishShape, stones: Vec<Point>) -> Finish {
        Finish { ply, point: self.line[ply], shape, stones }
    }

    /// The winner's move at `ply` as a finish, if it makes two threats.
    fn fork_at(&self, ply: usize) -> Option<Finish> {
        let rows = self.rows_made(ply);
        let [stronger, weaker] = rows.first_chunk()?;
        let shape = match (stronger.shape, weaker.shape) {
            (RowShape::Four, RowShape::Four) => FinishShape::DoubleFour,
            (RowShape::Four, RowShape::OpenThree) => FinishShape::FourThree,
            (RowShape::OpenThree, RowShape::OpenThree) => FinishShape::DoubleThree,
            _ => return None,
        };
        Some(self.finish_at(ply, shape, [&stronger.stones[..], &weaker.stones].concat()))
    }

    /// The winner's move at `ply` as a finish, if it makes a four that Black may not block.
    fn trap_at(&self, ply: usize) -> Option<Finish> {
        let board = self.board_before(ply + 1);
        let fours = direct_threats(self.rule(), &board, self.winner());
        fours.into_iter().filter(|threat| threat.kind == ThreatKind::Four).find_map(|four| {
            let block = four.points[0];
            let foul = self.rule().foul(&board, block, !self.winner())?.kind;
            Some(self.finish_at(ply, FinishShape::Trap { block, foul }, four.stones))
        })
    }
}
