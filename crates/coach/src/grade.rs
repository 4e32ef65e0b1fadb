//! How good a move was, from the engine's scores with the best move and with the played one.
//!
//! A move's *cost* is how much of the expected result it gives away, where a win is 1 and a loss is
//! 0. `WinIn` and `LossIn` count plies, which are moves of either side.

use gomoku_engine::Score;
use serde::{Deserialize, Serialize};

/// A five or an open four wins within this many plies.
const OBVIOUS_WIN_PLIES: usize = 3;
/// The opponent's five or open four wins within this many plies.
const OBVIOUS_LOSS_PLIES: usize = 4;
/// Nobody is expected to find a win of more plies than this.
const FINDABLE_WIN_PLIES: usize = 13;
/// A defence of a lost game is worth teaching if it makes the opponent's win this much longer.
const USEFUL_DELAY_PLIES: usize = 4;
/// A move and its reply.
const ONE_TURN_PLIES: usize = 2;

/// How good a move was. The best grade sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    /// It is the engine's move, or as good.
    Best,
    /// It costs so little that the coach has nothing to say.
    Good,
    /// It costs a little, or lets a forced win go.
    Inaccuracy,
    /// It costs much, lets an obvious win go, or walks into a forced loss.
    Mistake,
    /// It throws the game away, or is forbidden.
    Blunder,
}

impl Grade {
    /// Grades a move by the mover's scores with the `best` move and with the `played` one.
    pub(crate) fn from_scores(best: Score, played: Score) -> Self {
        let by_cost = Self::by_cost(cost(best, played));
        // A worse grade sorts later, so this takes the worse of the two.
        by_cost.max(Self::by_forced_play(best, played))
    }

    fn by_cost(cost: f32) -> Self {
        match cost {
            ..0.01 => Self::Best,
            ..0.08 => Self::Good,
            ..0.16 => Self::Inaccuracy,
            ..0.30 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// The best grade that a move can get, however little it costs, if it spoils a forced win or
    /// hastens a forced loss.
    fn by_forced_play(best: Score, played: Score) -> Self {
        use Score::{LossIn, Value, WinIn};
        match (best, played) {
            (WinIn(fastest), WinIn(plies)) => Self::of_win(fastest, plies),
            (WinIn(..=OBVIOUS_WIN_PLIES), Value(_)) => Self::Mistake,
            (WinIn(..=FINDABLE_WIN_PLIES), Value(_)) => Self::Inaccuracy,
            // The search may well have missed that the played move has such a long win too.
            (WinIn(_), Value(_)) => Self::Good,
            (WinIn(_) | Value(_), LossIn(_)) => Self::Mistake,
            (LossIn(slowest), LossIn(plies)) => Self::of_loss(slowest, plies),
            (Value(_) | LossIn(_), WinIn(_) | Value(_)) => Self::Best,
        }
    }

    /// Grades a move that wins in `plies`, where the best move wins in `fastest`.
    fn of_win(fastest: usize, plies: usize) -> Self {
        if plies <= fastest {
            return Self::Best;
        }
        let puts_off_five = fastest == 1;
        let puts_off_open_four = fastest <= OBVIOUS_WIN_PLIES && plies > fastest + ONE_TURN_PLIES;
        if puts_off_five || puts_off_open_four { Self::Inaccuracy } else { Self::Good }
    }

    /// Grades a move that loses in `plies`, where the best move holds out for `slowest`.
    fn of_loss(slowest: usize, plies: usize) -> Self {
        if plies >= slowest {
            return Self::Best;
        }
        let gives_up_at_once = plies <= OBVIOUS_LOSS_PLIES && slowest > plies + ONE_TURN_PLIES;
        if gives_up_at_once { Self::Inaccuracy } else { Self::Good }
    }

    /// Whether a move of this grade needs no advice.
    pub fn is_good_enough(self) -> bool {
        self <= Self::Good
    }
}

/// How much of the expected result the `played` move gives away.
pub fn cost(best: Score, played: Score) -> f32 {
    best.expectation() - played.expectation()
}

/// Whether a defence of a lost game is worth teaching, where it makes the opponent's win take
/// `delayed` plies instead of `plies`. To block a four or an open three is, if it gains anything.
pub fn is_useful_delay(plies: usize, delayed: usize) -> bool {
    let least_gain = if plies <= OBVIOUS_WIN_PLIES { ONE_TURN_PLIES } else { USEFUL_DELAY_PLIES };
    delayed >= plies + least_gain
}
