//! What a move does on the board, as far as that matters to a problem's goal. The idea of the right
//! move is a clue to it, and explains it once it is found. Ideas come from the rules alone.
//!
//! A *row* is some stones of one colour on one line. A row is *forcing* if it is an open three or
//! more, and so must be answered.

use gomoku_rules::{Action, ActionError, FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use super::{Goal, missing_shape};
use crate::lookahead::after_move;
use crate::row::{RowShape, StoneRow, rows_blocked, rows_made};
use crate::threat::five_points;

/// What a move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Idea {
    /// It makes this row.
    Makes(MadeRow),
    /// It makes these two rows, the stronger first.
    MakesTwo([MadeRow; 2]),
    /// It blocks this row of the opponent's.
    Blocks(StoneRow),
    /// It blocks these two rows of the opponent's, the stronger first.
    BlocksTwo([StoneRow; 2]),
    /// It makes the first row, and blocks the second.
    MakesAndBlocks(MadeRow, StoneRow),
    /// It makes a four that Black could block only by a foul.
    Traps {
        /// The four.
        four: MadeRow,
        /// The point that Black would have to play.
        block: Point,
        /// Why Black may not play there.
        foul: FoulKind,
    },
    /// It would be a foul.
    Fouls {
        /// The rule that it would break.
        foul: FoulKind,
        /// The stones that make it one.
        stones: Vec<Point>,
    },
}

/// A row that a move makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MadeRow {
    /// Its shape, with the move.
    pub shape: RowShape,
    /// Its stones, without the move, so that they do not give that away.
    pub stones: Vec<Point>,
}

/// A move of a solved problem that is worth a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMove {
    /// Where it was played.
    pub point: Point,
    /// What it did.
    pub idea: Idea,
    /// The opponent's four that it blocked as well, if the idea leaves that out.
    pub also_blocks: Option<StoneRow>,
}

impl Idea {
    /// What a stone at `point` does towards `goal`. It is `None` if the rules show nothing.
    pub(crate) fn of(goal: &Goal, state: &State, point: Point) -> Option<Self> {
        match state.check(point) {
            Ok(_) => {}
            Err(ActionError::Forbidden(_, foul)) => {
                let stones = foul.lines.concat().into_iter().filter(|&stone| stone != point);
                return Some(Self::Fouls { foul: foul.kind, stones: stones.collect() });
            }
            Err(_) => return None,
        }
        let mut makes = MadeRow::all(state, point);
        let mut blocks = rows_blocked(state, point);
        match goal {
            Goal::WinIn(_) | Goal::Win(_) => Self::of_attack(state, point, makes, blocks),
            Goal::Hold(defences) => {
                // Where any block of a threat will do, no second row matters.
                let must_block = blocks.first().is_some_and(|row| row.shape.is_forcing());
                if (must_block && defences.len() > 1) || blocks.first().is_some_and(is_four) {
                    blocks.truncate(1);
                }
                // Beside a block or a four, a lesser row of the defender's own explains nothing.
                let makes_four = makes.first().is_some_and(|row| row.shape >= RowShape::Four);
                if makes_four || !blocks.is_empty() {
                    makes.retain(|row| row.shape >= RowShape::Four);
                }
                Self::of_rows(&makes, &blocks)
            }
            Goal::Improve | Goal::Even => {
                blocks.retain(|row| row.shape >= RowShape::OpenTwo);
                let must_block = blocks.first().is_some_and(|row| row.shape.is_forcing());
                let makes_two_open_rows = makes.len() >= 2 && makes[0].shape != RowShape::Three;
                if makes_two_open_rows && !must_block && *goal == Goal::Improve {
                    blocks.clear();
                }
                Self::of_rows(&makes, &blocks)
            }
            Goal::Make(shapes) => {
                makes.retain(|row| shapes.iter().any(|&wanted| row.shape.will_do_for(wanted)));
                makes.truncate(shapes.len());
                Self::of_rows(&makes, &[])
            }
            Goal::Foul | Goal::Open(_) | Goal::Choose(_) => None,
        }
    }

    fn of_attack(
        state: &State,
        point: Point,
        mut makes: Vec<MadeRow>,
        mut blocks: Vec<StoneRow>,
    ) -> Option<Self> {
        match makes.first() {
            Some(row) if row.shape >= RowShape::OpenFour => return Some(Self::Makes(row.clone())),
            Some(row) if row.shape.is_forcing() => makes.retain(|row| row.shape.is_forcing()),
            _ => {}
        }
        let next = after_move(state, point);
        if let [block] = five_points(&next, state.turn())[..]
            && let Err(ActionError::Forbidden(_, foul)) = next.check(block)
            && let Some(four) = makes.first()
        {
            return Some(Self::Traps { four: four.clone(), block, foul: foul.kind });
        }
        // An attacker blocks only what cannot wait, and a fork says more than the block.
        let is_fork = makes.get(1).is_some_and(|row| row.shape.is_forcing());
        let makes_four = makes.first().is_some_and(|row| row.shape >= RowShape::Four);
        let cannot_wait = |row: &StoneRow| is_four(row) || (row.shape.is_forcing() && !makes_four);
        blocks.retain(|row| cannot_wait(row) && !is_fork);
        Self::of_rows(&makes, &blocks)
    }

    /// The idea of a move that makes and blocks these rows. Each list has the strongest first.
    fn of_rows(makes: &[MadeRow], blocks: &[StoneRow]) -> Option<Self> {
        match (makes, blocks) {
            ([], []) => None,
            ([made, ..], [blocked, ..]) => {
                Some(Self::MakesAndBlocks(made.clone(), blocked.clone()))
            }
            ([only], []) => Some(Self::Makes(only.clone())),
            ([first, second, ..], []) => Some(Self::MakesTwo([first.clone(), second.clone()])),
            ([], [only]) => Some(Self::Blocks(only.clone())),
            ([], [first, second, ..]) => Some(Self::BlocksTwo([first.clone(), second.clone()])),
        }
    }

    /// Whether a stone at `point` makes the same shapes, and blocks a row that is as strong.
    pub(super) fn is_carried_out_by(&self, state: &State, point: Point) -> bool {
        let shapes: Vec<_> = self.made_rows().iter().map(|row| row.shape).collect();
        let strongest_block = rows_blocked(state, point).first().map(|row| row.shape);
        let wanted_block = self.blocked_rows().first().map(|row| row.shape);
        missing_shape(&shapes, state, point).is_none() && strongest_block >= wanted_block
    }

    /// Whether it makes and blocks all the rows that the `other` idea does.
    pub(super) fn covers(&self, other: &Self) -> bool {
        if matches!(other, Self::Traps { .. } | Self::Fouls { .. }) {
            return self == other;
        }
        other.made_rows().iter().all(|row| self.made_rows().contains(row))
            && other.blocked_rows().iter().all(|row| self.blocked_rows().contains(row))
    }

    /// Whether it makes two threats, of which one stone can stop only one.
    pub fn is_fork(&self) -> bool {
        matches!(self, Self::MakesTwo([_, weaker]) if weaker.shape.is_forcing())
    }

    /// The mover's stones that it names.
    pub fn own_stones(&self) -> Vec<Point> {
        let named = match self {
            Self::Fouls { stones, .. } => stones.clone(),
            _ => self.made_rows().iter().flat_map(|row| &row.stones).copied().collect(),
        };
        // Two fours on one line share stones.
        let mut stones = Vec::new();
        for stone in named {
            if !stones.contains(&stone) {
                stones.push(stone);
            }
        }
        stones
    }

    /// The opponent's stones that it names.
    pub fn opposing_stones(&self) -> Vec<Point> {
        self.blocked_rows().iter().flat_map(|row| &row.stones).copied().collect()
    }

    fn made_rows(&self) -> &[MadeRow] {
        match self {
            Self::Makes(row) | Self::MakesAndBlocks(row, _) | Self::Traps { four: row, .. } => {
                std::slice::from_ref(row)
            }
            Self::MakesTwo(rows) => rows,
            Self::Blocks(_) | Self::BlocksTwo(_) | Self::Fouls { .. } => &[],
        }
    }

    fn blocked_rows(&self) -> &[StoneRow] {
        match self {
            Self::Blocks(row) | Self::MakesAndBlocks(_, row) => std::slice::from_ref(row),
            Self::BlocksTwo(rows) => rows,
            Self::Makes(_) | Self::MakesTwo(_) | Self::Traps { .. } | Self::Fouls { .. } => &[],
        }
    }
}

fn is_four(row: &StoneRow) -> bool {
    row.shape >= RowShape::Four
}

impl MadeRow {
    /// The rows that a stone at `point` makes, the strongest first. A closed two is too little to
    /// count.
    fn all(state: &State, point: Point) -> Vec<Self> {
        let mut rows = Vec::new();
        for StoneRow { shape, mut stones } in rows_made(state, point) {
            stones.retain(|&stone| stone != point);
            if shape > RowShape::Two {
                rows.push(Self { shape, stones });
            }
        }
        rows
    }
}

impl KeyMove {
    /// The moves that explain a solution: its first and, in a longer attack, the block of a
    /// counter-four and the move that decided it. `line` has the player's moves with the replies.
    pub(super) fn of_solution(goal: &Goal, start: &State, line: &[Point]) -> Vec<Self> {
        let mut moves = Vec::new();
        let mut state = start.clone();
        for &point in line {
            if state.turn() == start.turn()
                && let Some(idea) = Idea::of(goal, &state, point)
            {
                let four = rows_blocked(&state, point).into_iter().find(is_four);
                let makes_five = idea.made_rows().iter().any(|row| row.shape == RowShape::Five);
                let also_blocks =
                    four.filter(|four| !makes_five && !idea.blocked_rows().contains(four));
                moves.push(Self { point, idea, also_blocks });
            }
            if state.apply(Action::Place(point)).is_err() {
                break;
            }
        }
        let first = moves.iter().find(|key| line.first() == Some(&key.point));
        let decisive = Self::decisive(&moves);
        let forced_block = moves.iter().find(|key| key.blocks_four());
        let is_key = |key: &&Self| [first, forced_block, decisive].contains(&Some(*key));
        moves.iter().filter(is_key).cloned().collect()
    }

    fn blocks_four(&self) -> bool {
        self.also_blocks.is_some() || self.idea.blocked_rows().iter().any(is_four)
    }

    /// Works back from the end of an attack to the move after which no block could help.
    fn decisive(moves: &[Self]) -> Option<&Self> {
        let makes = |key: &Self, shape| matches!(&key.idea, Idea::Makes(row) if row.shape == shape);
        let last = moves.iter().rfind(|key| !makes(key, RowShape::Five))?;
        if !makes(last, RowShape::OpenFour) {
            return Some(last);
        }
        let made_its_three =
            |key: &&Self| key.idea.is_fork() && last.idea.own_stones().contains(&key.point);
        moves.iter().rfind(made_its_three).or(Some(last))
    }
}
