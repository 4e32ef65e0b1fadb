//! A *slip* is a move that lets the opponent win by force. This tells what there was to see before
//! it. Its *save* is the move that should have been played.

use gomoku_rules::{FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::save::{Save, SaveIdea};
use crate::comparison::three_blocked_by_both;
use crate::lookahead::{after_line, after_move};
use crate::row::{RowShape, StoneRow, plain_row_blocked, threat_made};
use crate::threat::{DirectThreat, is_threat, threat_blocked, threats_of};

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
    Unblocked {
        /// The opponent's threat.
        threat: DirectThreat,
        /// Whether the move makes an open three, which comes too late.
        is_too_slow: bool,
    },
    /// The opponent has two threats. It blocks one, and leaves this other.
    OneOfTwo(DirectThreat),
    /// It blocks this open three, which the save blocks in another place.
    WrongEnd(StoneRow),
    /// It makes this four or open three, and the attack starts with the block.
    Backfires(StoneRow),
    /// It makes a four, which gains nothing, and gives the opponent a stone.
    NeedlessFour,
    /// It blocks this row, which is not enough.
    BlocksTooLittle(StoneRow),
    /// It is forbidden.
    Foul(FoulKind),
    /// It does too little against an attack that had not begun yet.
    Unprepared,
}

impl Slip {
    /// Explains why `played` in `state` loses to `attack`, where `save` is better. A pass is `None`.
    pub(crate) fn new(state: &State, played: Option<Point>, attack: Attack, save: Save) -> Self {
        let cause = SlipCause::find(state, played, &attack, save.point());
        Self { cause, attack: Some(attack), save }
    }

    /// Whether a player could have seen, on the board, what the save is for.
    pub fn is_plain(&self) -> bool {
        match &self.save.idea {
            SaveIdea::Wins(_) => true,
            SaveIdea::Breaks(link) => link.is_in_plain_view(),
            SaveIdea::Counterattacks(_) | SaveIdea::Threatens(_) | SaveIdea::Other => false,
        }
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
        let own_threat = played.and_then(|played| threat_made(state, played));
        let is_four = own_threat.as_ref().is_some_and(|row| row.shape == RowShape::Four);
        // A four must be answered, so it does not ignore a threat, but leads to it.
        if let Some(threat) = ignored.filter(|_| !is_four) {
            if played.is_some_and(|played| threat_blocked(state, played).is_some()) {
                return Self::OneOfTwo(threat);
            }
            return Self::Unblocked { threat, is_too_slow: own_threat.is_some() };
        }

        let Some(played) = played else { return Self::Unprepared };
        if let Some(three) = three_blocked_by_both(state, played, save) {
            return Self::WrongEnd(three);
        }
        let block_attacks = attack.first_makes.first().is_some_and(|shape| shape.is_forcing())
            || attack.finish.stones.contains(&first_move);
        let mut standing_threats = threats_of(state, attack.winner).into_iter();
        let is_other_threat_standing =
            standing_threats.any(|threat| !threat.points.contains(&first_move));
        if let Some(row) = own_threat
            && block_attacks
            && !is_other_threat_standing
            && let Ok(answered) = after_line(&after, &[first_move])
            && !is_threat(&answered, state.turn(), &row.stones)
        {
            return Self::Backfires(row);
        }
        if is_four && threat_blocked(state, played).is_none() {
            return Self::NeedlessFour;
        }
        let blocked = threat_blocked(state, played).or_else(|| plain_row_blocked(state, played));
        blocked.map_or(Self::Unprepared, Self::BlocksTooLittle)
    }
}
