//! What differs on the board between a mistake and the better move, where no forced win explains
//! it.
//!
//! The *played* move is the mistake. The *reply* is the opponent's best answer to it. A *fork* is
//! one stone that makes two rows at once, each an open two or more.

mod find;

pub(crate) use find::{compare_moves, three_blocked_by_both};
use gomoku_rules::Point;
use serde::{Deserialize, Serialize};

use crate::row::StoneRow;

/// How a played move and a better one differ. At least one of the two fields is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveComparison {
    /// What is wrong with the played move.
    pub drawback: Option<Drawback>,
    /// What the better move does, and the played move does not.
    pub benefit: Option<Benefit>,
}

/// What is wrong with the played move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawback {
    /// It blocks this open three, which the better move blocks in another place.
    WrongEnd(StoneRow),
    /// It makes a threat, and the solver finds no win once that is blocked.
    WastedThreat {
        /// The four or open three that it makes.
        row: StoneRow,
        /// Where the opponent blocks it.
        block: Point,
    },
    /// It leaves the opponent a fork, which the better move prevents.
    AllowsFork {
        /// Where the opponent forks.
        reply: Point,
        /// The two rows of the fork, the stronger first.
        rows: [StoneRow; 2],
    },
    /// It threatens nothing, and the opponent attacks first.
    LosesInitiative {
        /// Where the opponent attacks.
        reply: Point,
        /// The four or open three that the opponent makes.
        row: StoneRow,
    },
    /// It lets the opponent threaten a forced win.
    AllowsThreat {
        /// The opponent's threatening move.
        reply: Point,
        /// The first move of the win that it threatens.
        start: Point,
        /// The opponent's stones that the threat rests on.
        stones: Vec<Point>,
    },
    /// It makes only this closed two or three, and blocks nothing.
    OnlyClosedRow(StoneRow),
    /// It makes no row, and blocks none.
    Isolated,
}

/// What the better move does, and the played move does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Benefit {
    /// It makes these two rows at once, the stronger first.
    Forks([StoneRow; 2]),
    /// It builds and defends with one stone.
    MakesAndBlocks {
        /// The mover's row.
        makes: StoneRow,
        /// The opponent's row.
        blocks: StoneRow,
    },
    /// It threatens a forced win, which rests on these stones.
    Threatens(Vec<Point>),
    /// It blocks this row of the opponent's.
    Blocks(StoneRow),
    /// It makes this row.
    Makes(StoneRow),
}

impl MoveComparison {
    /// The stones of the drawback, and then those of the benefit.
    pub(crate) fn stones(&self) -> Vec<Point> {
        let of_drawback = self.drawback.iter().flat_map(Drawback::stones);
        let of_benefit = self.benefit.iter().flat_map(Benefit::stones);
        of_drawback.chain(of_benefit).collect()
    }
}

impl Drawback {
    /// The rows that it names.
    pub fn rows(&self) -> &[StoneRow] {
        match self {
            Self::WrongEnd(row)
            | Self::WastedThreat { row, .. }
            | Self::LosesInitiative { row, .. }
            | Self::OnlyClosedRow(row) => std::slice::from_ref(row),
            Self::AllowsFork { rows, .. } => rows,
            Self::AllowsThreat { .. } | Self::Isolated => &[],
        }
    }

    /// The opponent's move that it names, if any.
    pub fn reply(&self) -> Option<Point> {
        match *self {
            Self::WastedThreat { block, .. } => Some(block),
            Self::AllowsFork { reply, .. }
            | Self::LosesInitiative { reply, .. }
            | Self::AllowsThreat { reply, .. } => Some(reply),
            Self::WrongEnd(_) | Self::OnlyClosedRow(_) | Self::Isolated => None,
        }
    }

    /// The free points that it names.
    pub fn points(&self) -> Vec<Point> {
        match *self {
            Self::AllowsThreat { reply, start, .. } => vec![reply, start],
            _ => Vec::from_iter(self.reply()),
        }
    }

    /// The stones that it names, without the reply, which is not on the board yet.
    pub fn stones(&self) -> Vec<Point> {
        let mut stones = match self {
            Self::AllowsThreat { stones, .. } => stones.clone(),
            _ => stones_of(self.rows()),
        };
        stones.retain(|&stone| Some(stone) != self.reply());
        stones
    }
}

impl Benefit {
    /// The rows that it names.
    pub fn rows(&self) -> Vec<&StoneRow> {
        match self {
            Self::Forks([first, second]) => vec![first, second],
            Self::MakesAndBlocks { makes, blocks } => vec![makes, blocks],
            Self::Blocks(row) | Self::Makes(row) => vec![row],
            Self::Threatens(_) => Vec::new(),
        }
    }

    /// The stones that it names. The better move is among them if it makes a row.
    pub fn stones(&self) -> Vec<Point> {
        match self {
            Self::Threatens(stones) => stones.clone(),
            _ => stones_of(self.rows()),
        }
    }
}

fn stones_of<'a>(rows: impl IntoIterator<Item = &'a StoneRow>) -> Vec<Point> {
    rows.into_iter().flat_map(|row| &row.stones).copied().collect()
}
