//! A *slip* is a move that lets the opponent win by force. This tells what there was to see before
//! it. Its *save* is the move that should have been played.

use gomoku_rules::{FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::save::Save;
use crate::comparison::three_blocked_by_both;
use crate::lookahead::{after_line, after_move};
use crate::row::{StoneRow, rows_made};
use crate::threat::{DirectThreat, is_threat, threats_of};

/// A move that lets the opponent win by force, and what should have been played instead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slip {
    /// What is wrong with the move.
    pub cause: SlipCause,
    /// The opponent's win, from the position after the move. A foul needs none.
    pub attack: Option<Attack>,
    /// The move that should have been played.
    pub save: Save,
}

/// What is wrong with a [`Slip`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SlipCause {
    /// It leaves this four or open three unblocked, and the attack starts by carrying that out.
    Unblocked(DirectThreat),
    /// It blocks this open three, which the save blocks in another place.
    WrongEnd(StoneRow),
    /// It makes this four or open three, and the attack starts with the block.
    Backfires(StoneRow),
    /// It is forbidden.
    Foul(FoulKind),
    /// It does too little against an attack that had not begun yet.
    Unprepared,
}

impl Slip {
    /// Explains why `played` in `state` loses to `attack`, where `save` is better. A pass is `None`.
    pub(crate) fn new(state: &State, played: Option<Point>, attack: Attack, save: Save) -> Self {
        let cause = SlipCause::find(state, played, &attack, save.point);
        Self { cause, attack: Some(attack), save }
    }
}

impl SlipCause {
    fn find(state: &State, played: Option<Point>, attack: &Attack, save: Point) -> Self {
        let first_move = attack.line[0];
        let after = played.map_or_else(|| state.clone(), |point| after_move(state, point));

        let mut threats = threats_of(&after, attack.winner).into_iter();
        let ignored = threats.find(|threat| {
            threat.points.contains(&first_move) && is_threat(state, attack.winner, &threat.stones)
        });
        if let Some(threat) = ignored {
            return Self::Unblocked(threat);
        }

        let Some(played) = played else { return Self::Unprepared };
        if let Some(three) = three_blocked_by_both(state, played, save) {
            return Self::WrongEnd(three);
        }
        let Ok(after_first_move) = after_line(&after, &[first_move]) else {
            return Self::Unprepared;
        };
        let own_threat = rows_made(state, played).into_iter().find(|row| row.shape.is_forcing());
        match own_threat {
            Some(row) if !is_threat(&after_first_move, state.turn(), &row.stones) => {
                Self::Backfires(row)
            }
            _ => Self::Unprepared,
        }
    }
}
