//! Says how a defence breaks an attack, by playing the same attack again with the defending stone
//! on the board. The first move that no longer works is the attack's *weak link*.
//!
//! A *ply* is a move of either side. A *row* is some stones of one colour on one line.

use gomoku_rules::{Board, Colour, Point, State};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkFailure {
    /// The defence has taken its point. There it would have made this shape, if any.
    Taken(Option<RowShape>),
    /// It no longer makes this four or open three.
    Blocked(RowShape),
    /// The defence is the very reply that it gets in the attack, played before it.
    AnsweredAhead,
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
            let link = |failure, row: Option<&StoneRow>| {
                let base = row.and_then(|row| base_of(attacked, attack.winner, row));
                Some(Self { ply, point, failure, base })
            };
            let is_attacker = colour == attack.winner;
            match with_defence.get(point) {
                Some(owner) if is_attacker && owner != colour => {
                    return link(
                        LinkFailure::Taken(made.first().map(|row| row.shape)),
                        made.first(),
                    );
                }
                Some(owner) if !is_attacker && owner == colour => {
                    let answered = ply - 1;
                    let failure = LinkFailure::AnsweredAhead;
                    return Some(Self {
                        ply: answered,
                        point: attack.line[answered],
                        failure,
                        base: None,
                    });
                }
                // The attack cannot be compared once one of its points has another stone.
                Some(_) => return None,
                None => {}
            }

            let now_made = rows_at(&with_defence, point, colour);
            if is_attacker {
                let is_lost = |row: &&StoneRow| row.shape.is_forcing() && !now_made.contains(row);
                if let Some(row) = made.iter().find(is_lost) {
                    return link(LinkFailure::Blocked(row.shape), Some(row));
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

/// What stands of `row` in `state`, where only some of its stones have been played.
fn base_of(state: &State, colour: Colour, row: &StoneRow) -> Option<StoneRow> {
    let mut stones = row.stones.clone();
    stones.retain(|&stone| state.board().get(stone) == Some(colour));
    standing_row(state, colour, &stones)
}
