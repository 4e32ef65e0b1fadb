//! How a game ended. This needs no judgement of its moves, so it is the first thing that a review
//! reports.
//!
//! A *step* is one action of a game, counted from 0. A *ply* is a move of either side.

use gomoku_engine::Score;
use gomoku_record::GameResult;
use gomoku_rules::{Colour, FoulKind, Point, State};
use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::prover::Prover;
use crate::game_move::GameMove;
use crate::lookahead::after_move;
use crate::row::threat_made;
use crate::threat::has_four;

/// A side that expects at least this result stands better. A win is 1, and a loss is 0.
const BETTER_EXPECTATION: f32 = 0.65;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The attack was played through to five.
    Five(FinalAttack),
    /// The game stopped, undrawn, where the loser could not have stopped the attack.
    LostByForce(FinalAttack),
    /// The game was drawn, although one side could have won by this attack.
    DrawnWithWin(FinalAttack),
    /// The side that could have won by this attack resigned, or lost in some other way off the board.
    LostWithWin(FinalAttack),
    /// Black's last move was forbidden.
    Foul {
        /// The rule that it breaks.
        kind: FoulKind,
        /// The stones of the rows that make it a foul.
        stones: Vec<Point>,
    },
    /// The game was drawn, and the coach knows of no forced win at its end.
    Drawn,
    /// The game stopped, undrawn, and the coach knows of no forced win at its end.
    Undecided {
        /// The side that stood better, if either did.
        better_side: Option<Colour>,
    },
}

/// The attack at the end of a game. It begins with the winner's last unbroken run of threats, and
/// the coach plays on where the game stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalAttack {
    /// How many steps of the game come before the attack's first move.
    pub steps_before: usize,
    /// How many plies of the attack were played in the game.
    pub plies_played: usize,
    /// The attack.
    pub attack: Attack,
}

impl Ending {
    /// Finds how a game of these `moves` ended. It is `None` if there are no moves.
    pub(crate) fn find(
        moves: &[GameMove],
        result: Option<GameResult>,
        prover: &mut Prover,
    ) -> Option<Self> {
        let (last, earlier) = moves.split_last()?;
        if last.after.five().is_some() {
            return FinalAttack::of(moves, last.before.turn(), &[]).map(Self::Five);
        }
        if let Some(foul) = last.after.last_foul() {
            return Some(Self::Foul { kind: foul.kind, stones: foul.lines.concat() });
        }
        if last.after.to_move().is_some() {
            return Some(Self::of_open_position(moves, &last.after, result, prover));
        }
        // A second pass ends the game in the position before it. Otherwise the board is full.
        if last.point.is_none() {
            return Some(Self::of_open_position(
                earlier,
                &last.before,
                Some(GameResult::Draw),
                prover,
            ));
        }
        Some(Self::Drawn)
    }

    /// The ending of a game whose `moves` stop in a `state` where play could go on.
    fn of_open_position(
        moves: &[GameMove],
        state: &State,
        result: Option<GameResult>,
        prover: &mut Prover,
    ) -> Self {
        let best = prover.settle(state);
        let score = best.map_or(Score::Value(0), |line| line.score);
        let final_attack = match score {
            Score::LossIn(_) => FinalAttack::against(moves, state, prover),
            _ => prover.win(state).and_then(|win| FinalAttack::of(moves, win.winner, &win.line)),
        };

        match (final_attack, result) {
            (Some(attack), Some(GameResult::Draw)) => Self::DrawnWithWin(attack),
            (Some(attack), Some(GameResult::Win(winner))) if winner != attack.attack.winner => {
                Self::LostWithWin(attack)
            }
            (Some(attack), _) => Self::LostByForce(attack),
            (None, Some(GameResult::Draw)) => Self::Drawn,
            (None, _) => Self::Undecided { better_side: better_side(state.turn(), score) },
        }
    }

    /// The attack that decided the game, or could have.
    pub fn attack(&self) -> Option<&FinalAttack> {
        match self {
            Self::Five(attack)
            | Self::LostByForce(attack)
            | Self::DrawnWithWin(attack)
            | Self::LostWithWin(attack) => Some(attack),
            Self::Foul { .. } | Self::Drawn | Self::Undecided { .. } => None,
        }
    }

    /// The side that lost on the board, or was bound to.
    pub fn beaten_side(&self) -> Option<Colour> {
        match self {
            Self::Five(last) | Self::LostByForce(last) => Some(!last.attack.winner),
            Self::Foul { .. } => Some(Colour::Black),
            Self::DrawnWithWin(_) | Self::LostWithWin(_) | Self::Drawn | Self::Undecided { .. } => {
                None
            }
        }
    }
}

fn better_side(to_move: Colour, score: Score) -> Option<Colour> {
    if score.expectation() >= BETTER_EXPECTATION {
        Some(to_move)
    } else if score.for_last_mover().expectation() >= BETTER_EXPECTATION {
        Some(!to_move)
    } else {
        None
    }
}

impl FinalAttack {
    /// The attack against the side to move in `state`, which is lost.
    fn against(moves: &[GameMove], state: &State, prover: &mut Prover) -> Option<Self> {
        let defence = prover.natural_defence(state)?;
        let win = prover.win(&after_move(state, defence))?;
        Self::of(moves, win.winner, &[&[defence], &win.line[..]].concat())
    }

    /// The `winner`'s attack in a game of these `moves`, if it went on with the `unplayed` ones.
    fn of(moves: &[GameMove], winner: Colour, unplayed: &[Point]) -> Option<Self> {
        let played = &moves[start_of_attack(moves, winner)..];
        let mut line: Vec<Point> = played.iter().filter_map(|played| played.point).collect();
        line.extend(unplayed);
        let (state, steps_before) = match (played.first(), moves.last()) {
            (Some(first), _) => (&first.before, first.step),
            (None, Some(last)) => (&last.after, last.step + 1),
            (None, None) => return None,
        };
        if state.turn() != winner {
            return None;
        }
        Some(Self {
            steps_before,
            plies_played: played.len(),
            attack: Attack::describe(state, &line)?,
        })
    }
}

/// The index of the move that starts the `winner`'s last run of threats. A block of the defender's
/// four does not break the run, and a pass does. If the winner has moved last, the run has at least
/// that move. It is `moves.len()` if there is no run.
fn start_of_attack(moves: &[GameMove], winner: Colour) -> usize {
    let mut start = moves.len();
    for (index, played) in moves.iter().enumerate().rev() {
        let Some(point) = played.point else { break };
        if played.before.turn() != winner {
            continue;
        }
        let is_threat = threat_made(&played.before, point).is_some();
        if is_threat || index + 1 == moves.len() {
            start = index;
        } else if !has_four(&played.before, !winner) {
            break;
        }
    }
    start
}
