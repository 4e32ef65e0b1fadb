//! A *save* is the move that should have been played in the place of one that loses by force. The
//! rules say what it does. A *row* is some stones of one colour on one line.

use gomoku_engine::Line;
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use crate::lookahead::{after_move, legal_moves};
use crate::row::{RowShape, StoneRow, rows_made, rows_through};
use crate::threat::{is_threat, threats_of};
use crate::win::ForcedWin;

/// A side that expects less than this result is far behind. A win is 1, and a loss is 0.
const FAR_BEHIND: f32 = 0.15;

/// The move that should have been played in the place of one that loses by force.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// Where it is.
    pub point: Point,
    /// What it does.
    pub idea: SaveIdea,
    /// The player's next move in the engine's line, once the opponent has answered.
    pub follow_up: Option<Point>,
    /// Whether the engine's estimate is that the opponent would still be far ahead.
    pub stays_far_behind: bool,
}

/// What a [`Save`] does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SaveIdea {
    /// It starts a forced win, which comes before the opponent's.
    Wins,
    /// It blocks this row of the opponent's.
    Blocks(StoneRow),
    /// It blocks the opponent's row with a stone that makes a threat too.
    BlocksAndAttacks {
        /// The opponent's row.
        blocks: StoneRow,
        /// The four or open three that it makes.
        makes: StoneRow,
    },
    /// It makes this four or open three, which the opponent must answer first.
    Counterattacks(StoneRow),
    /// It takes one of the first points of the attack.
    TakesPoint,
    /// It makes this row, and the rules show no more than that.
    Builds(StoneRow),
    /// The rules show nothing that it does.
    Other,
}

impl Save {
    /// The first move of the engine's `line`, as a defence against the opponent's `attack`.
    pub(super) fn from_line(state: &State, line: &Line, attack: Option<&Attack>) -> Self {
        let point = line.moves[0];
        Self {
            point,
            idea: SaveIdea::of(state, point, attack),
            follow_up: line.moves.get(2).copied(),
            stays_far_behind: line.score.expectation() < FAR_BEHIND,
        }
    }

    /// The first move of the player's own `win`.
    pub(super) fn from_win(win: &ForcedWin) -> Self {
        Self { point: win.line[0], idea: SaveIdea::Wins, follow_up: None, stays_far_behind: false }
    }
}

impl SaveIdea {
    /// What a legal move at `point` does, as a defence against the opponent's `attack`.
    pub(super) fn of(state: &State, point: Point, attack: Option<&Attack>) -> Self {
        let strongest = rows_made(state, point).into_iter().next();
        let threat = strongest.clone().filter(|row| row.shape.is_forcing());
        let is_on_attack = attack.is_some_and(|attack| attack.starts_on(point));
        match (row_blocked(state, point, attack), threat) {
            (Some(blocks), Some(makes)) => Self::BlocksAndAttacks { blocks, makes },
            (Some(blocks), None) => Self::Blocks(blocks),
            (None, _) if is_on_attack => Self::TakesPoint,
            (None, Some(makes)) => Self::Counterattacks(makes),
            (None, None) => strongest.map_or(Self::Other, Self::Builds),
        }
    }
}

/// The moves that plainly work against an `attack`: each takes one of its first points, or blocks a
/// row that it uses.
pub(super) fn defences_against(state: &State, attack: &Attack) -> Vec<Point> {
    let opponent = !state.turn();
    let is_defence = |&point: &Point| {
        // A move that blocks any row is on a line with it. Asking this first saves much work.
        let is_on_a_line =
            || !rows_through(state.rule(), state.board(), point, opponent).is_empty();
        let blocks =
            || row_blocked(state, point, Some(attack)).is_some_and(|row| attack.uses(&row));
        attack.starts_on(point) || (is_on_a_line() && blocks())
    };
    legal_moves(state).filter(is_defence).collect()
}

/// The opponent's row that a stone at `point` blocks. Of several, it is the strongest that the
/// `attack` uses. A closed two is worth naming only if the attack uses it.
fn row_blocked(state: &State, point: Point, attack: Option<&Attack>) -> Option<StoneRow> {
    let opponent = !state.turn();
    // The far end of a three with a gap blocks it too, though a stone of the opponent's there would
    // make no open four.
    let after = after_move(state, point);
    let mut threats = threats_of(state, opponent).into_iter();
    if let Some(threat) = threats.find(|threat| !is_threat(&after, opponent, &threat.stones)) {
        return Some(threat.as_row());
    }

    let prevented = rows_through(state.rule(), state.board(), point, opponent);
    let rows: Vec<_> = prevented.iter().filter_map(|row| row.without(point)).collect();
    let is_used = |row: &&StoneRow| attack.is_some_and(|attack| attack.uses(row));
    let used = rows.iter().find(is_used);
    used.or_else(|| rows.iter().find(|row| row.shape >= RowShape::OpenTwo)).cloned()
}
