//! Says how a defence breaks an attack, by playing the same attack again with the defending stone
//! on the board. The first move that no longer works is the attack's *weak link*.
//!
//! A *ply* is a move of either side. A *row* is some stones of one colour on one line.

use gomoku_rules::{Board, Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use crate::row::{RowShape, StoneRow, rows_through, standing_row};

/// The first move of an attack that a defence spoils.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeakLink {
    /// Its index in the attack's line.
    pub ply: usize,
    /// Where it is played.
    pub point: Point,
    /// How it fails.
    pub failure: LinkFailure,
    /// The attacker's row that it adds to, if that stands on the board before the attack begins.
    pub base: Option<StoneRow>,
}

/// How a [`WeakLink`] fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkFailure {
    /// The defence has taken its point. There it would have made these shapes: at most two, the stronger
    /// first, and none weaker than an open two.
    Taken(Vec<RowShape>),
    /// It no longer makes this four or open three.
    Blocked(RowShape),
    /// It made two threats of one kind, and now makes only one.
    HalfBlocked,
    /// It is the defender's own forced block, which now makes a four, and so takes the initiative.
    CounterFour,
}

impl WeakLink {
    /// Where an `attack` from the position `attacked` fails on the `defended` board instead. It is
    /// `None` if each of its moves works as before.
    pub(crate) fn find(attacked: &State, attack: &Attack, defended: &Board) -> Option<Self> {
        let rows_at =
            |board: &Board, point, colour| rows_through(attacked.rule(), board, point, colour);
        let mut as_played = attacked.board().clone();
        let mut with_defence = defended.clone();
        let mut colour = attack.winner;
        for (ply, &point) in attack.line.iter().enumerate() {
            let made = rows_at(&as_played, point, colour);
            let is_attacker = colour == attack.winner;
            let link = |failure, row: Option<&StoneRow>| {
                let base = row.and_then(|row| base_of(attacked, row, point));
                Some(Self { ply, point, failure, base })
            };
            match with_defence.get(point) {
                Some(owner) if is_attacker && owner != colour => {
                    let shapes = made
                        .iter()
                        .map(|row| row.shape)
                        .filter(|&shape| shape >= RowShape::OpenTwo);
                    return link(LinkFailure::Taken(shapes.take(2).collect()), made.first());
                }
                // The attack cannot be compared once one of its points has another stone.
                Some(_) => return None,
                None => {}
            }

            let now_made = rows_at(&with_defence, point, colour);
            if is_attacker {
                // Only the decisive move needs a second threat.
                let needed = if ply == attack.finish.ply { 2 } else { 1 };
                let mut threats = made.iter().take(needed).filter(|row| row.shape.is_forcing());
                if let Some(row) = threats.find(|row| is_weakened(row, &now_made)) {
                    let makes_another = now_made.iter().any(|other| other.shape == row.shape);
                    let failure = if makes_another {
                        LinkFailure::HalfBlocked
                    } else {
                        LinkFailure::Blocked(row.shape)
                    };
                    return link(failure, Some(row));
                }
            } else if makes_four(&now_made) && !makes_four(&made) && is_in_time(ply, attack) {
                return link(LinkFailure::CounterFour, None);
            }
            as_played.set(point, Some(colour));
            with_defence.set(point, Some(colour));
            colour = !colour;
        }
        None
    }

    /// Whether a player can see it on the board before the attack begins.
    pub(super) fn is_in_plain_view(&self) -> bool {
        self.ply == 0 || self.base.is_some()
    }
}

/// Whether a four of the defender's at `ply` matters. Once the attacker has two ways to make five,
/// or after the answer to the decisive move, it comes too late.
fn is_in_time(ply: usize, attack: &Attack) -> bool {
    let is_before_last_block = ply + 2 < attack.line.len();
    is_before_last_block && ply <= attack.finish.ply + 1
}

fn makes_four(rows: &[StoneRow]) -> bool {
    rows.iter().any(|row| row.shape >= RowShape::Four)
}

/// Whether none of the `rows` has the stones of `row` in a shape that is as strong.
fn is_weakened(row: &StoneRow, rows: &[StoneRow]) -> bool {
    let has_its_stones =
        |other: &StoneRow| row.stones.iter().all(|stone| other.stones.contains(stone));
    !rows.iter().any(|other| other.shape >= row.shape && has_its_stones(other))
}

/// The row in `state` that the one stone at `point` makes into `row`, if it stands there already.
fn base_of(state: &State, row: &StoneRow, point: Point) -> Option<StoneRow> {
    let stones = row.without(point)?.stones;
    let attacker = state.turn();
    if stones.iter().any(|&stone| state.board().get(stone) != Some(attacker)) {
        return None;
    }
    standing_row(state, attacker, &stones).filter(|base| base.stones == stones)
}
