//! What a right move is for, where the rows that it makes and blocks do not tell it from its rivals:
//! the fork that it prepares, or the way in which it spoils the opponent's attack.
//!
//! An *attack* is a winning line, and its *finish* is its decisive move. Its *weak link* is the
//! first of its moves that a defence spoils.

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::{Goal, PROOF_NODES};
use crate::comparison::three_blocked_by_both;
use crate::lookahead::{after_line, after_move, after_pass, legal_moves};
use crate::row::{RowShape, StoneRow, plain_row_blocked, threat_made};
use crate::search::{STANDARD_NODES, best_line, prove_win, stubborn_defence};
use crate::story::{Attack, FinishShape, Pace, WeakLink};
use crate::threat::{five_points, has_four, threat_blocked};
use crate::win::ForcedWin;

/// What a right move is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// It is the first move of this attack, whose finish comes later.
    Prepares(Attack),
    /// It is quiet, and threatens this attack.
    Threatens(Attack),
    /// It defends against an attack of the opponent's.
    Defends(Defence),
}

/// How a move defends against an attack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    /// The first move of the attack.
    pub attack_start: Point,
    /// Another block of the same open three, if it is that block which would allow the attack.
    pub rival: Option<Point>,
    /// The open two or closed three that the move blocks, if the attack builds on it.
    pub blocks: Option<StoneRow>,
    /// What follows, if the move does not spoil the attack but gains time by a threat.
    pub sequel: Option<Sequel>,
    /// Where the attack then fails, if the rules show that.
    pub link: Option<WeakLink>,
}

/// What follows a defence that gains time by a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sequel {
    /// The four or open three that the defence makes.
    pub threat: RowShape,
    /// The attacker's best answer to that.
    pub answer: Point,
    /// The defender's next move.
    pub next: Point,
}

impl Purpose {
    /// The mover's own attack, if that is what the move is for.
    pub fn attack(&self) -> Option<&Attack> {
        match self {
            Self::Prepares(attack) | Self::Threatens(attack) => Some(attack),
            Self::Defends(_) => None,
        }
    }

    /// What the `right` move in `state` does that an attempt did not. `allowed` is the position
    /// after the attempt, with the attack that the opponent has there.
    pub(super) fn against_attempt(
        goal: &Goal,
        state: &State,
        right: Point,
        allowed: Option<(&State, &Attack)>,
        stop: &Stop,
    ) -> Option<Self> {
        Self::for_goal(goal, state, right, stop, || {
            let (attacked, attack) = allowed?;
            Defence::against(attacked, attack, state, right, stop)
        })
    }

    /// Why the move at `point` solves a problem of one move.
    pub(super) fn of_solution(
        goal: &Goal,
        state: &State,
        point: Point,
        stop: &Stop,
    ) -> Option<Self> {
        match goal {
            Goal::Hold(defences) if threat_blocked(state, point).is_some() => {
                Defence::against_rival(defences, state, point, stop).map(Self::Defends)
            }
            Goal::Hold(_) | Goal::Improve => Self::for_goal(goal, state, point, stop, || {
                let passed = after_pass(state);
                Defence::against(&passed, &hidden_attack(&passed, stop)?, state, point, stop)
            }),
            _ => None,
        }
    }

    fn for_goal(
        goal: &Goal,
        state: &State,
        point: Point,
        stop: &Stop,
        defence: impl FnOnce() -> Option<Defence>,
    ) -> Option<Self> {
        let prepared = || attacking_purpose(state, point, stop);
        match goal {
            Goal::Win(_) => prepared(),
            Goal::Hold(_) => defence().map(Self::Defends),
            Goal::Improve => {
                let plain_defence = defence().filter(|defence| defence.sequel.is_none());
                plain_defence.map(Self::Defends).or_else(prepared)
            }
            _ => None,
        }
    }
}

impl Defence {
    /// How a move at `point` in `state` meets an `attack` from the position `attacked`. It is
    /// `None` if the move neither spoils the attack nor gains time.
    fn against(
        attacked: &State,
        attack: &Attack,
        state: &State,
        point: Point,
        stop: &Stop,
    ) -> Option<Self> {
        let link_after = |moves: &[Point]| {
            WeakLink::find(attacked, attack, after_line(state, moves).ok()?.board())
        };
        let mut link = link_after(&[point]);
        let mut sequel = None;
        if link.is_none() {
            let threat = threat_made(state, point)?.shape;
            let best = best_line(&after_move(state, point), STANDARD_NODES, stop)?;
            let &[answer, next] = best.moves.first_chunk()?;
            link = link_after(&[point, answer, next]);
            sequel = Some(Sequel { threat, answer, next });
        }
        let blocks = plain_row_blocked(state, point).filter(|row| attack.builds_on.contains(row));
        Some(Self { attack_start: attack.line[0], rival: None, blocks, sequel, link })
    }

    /// Why a block of an open three at `point` holds, where another block of it loses.
    fn against_rival(defences: &[Point], state: &State, point: Point, stop: &Stop) -> Option<Self> {
        if has_four(state, !state.turn()) {
            return None;
        }
        let three = threat_blocked(state, point)?;
        let distance =
            |rival: &Point| three.stones.iter().map(|stone| stone.distance(*rival)).min();
        let is_rival = |rival: &Point| {
            !defences.contains(rival) && three_blocked_by_both(state, *rival, point).is_some()
        };
        let neighbours = legal_moves(state).filter(|rival| distance(rival) == Some(1));
        neighbours.filter(is_rival).find_map(|rival| {
            let attacked = after_move(state, rival);
            let attack = hidden_attack(&attacked, stop)?;
            let unexplained = Self {
                attack_start: attack.line[0],
                rival: None,
                blocks: None,
                sequel: None,
                link: None,
            };
            let defence = Self::against(&attacked, &attack, state, point, stop);
            Some(Self { rival: Some(rival), ..defence.unwrap_or(unexplained) })
        })
    }
}

/// A short win of the side to move, unless it is so obvious that it needs no word.
fn hidden_attack(state: &State, stop: &Stop) -> Option<Attack> {
    let win = ForcedWin::find_with_effort(state, stop)?.shorten(state, stop);
    if win.is_obvious() {
        return None;
    }
    Attack::describe(state, &win.line)
}

/// The attack that a move at `point` starts or, if the move is quiet, threatens. It is `None` if
/// there is no later fork or trap to point out.
fn attacking_purpose(state: &State, point: Point, stop: &Stop) -> Option<Purpose> {
    let next = after_move(state, point);
    next.to_move()?;
    let purpose = if threat_made(state, point).is_some() {
        let defence =
            block_and_fours(&next, stop).or_else(|| stubborn_defence(&next, PROOF_NODES, stop))?;
        let line = [vec![point], defence].concat();
        Purpose::Prepares(Attack::describe(state, &line).filter(|attack| !attack.is_immediate())?)
    } else {
        Purpose::Threatens(hidden_attack(&after_pass(&next), stop)?)
    };
    let attack = purpose.attack()?;
    let is_worth_naming = match attack.finish.shape {
        FinishShape::Five(_) => false,
        // After an open three, an open four rests on a reply that did not block.
        FinishShape::OpenFour(_) => attack.pace == Pace::Fours,
        _ => true,
    };
    is_worth_naming.then_some(purpose)
}

/// The forced block of a four, and the win by fours after it. Help in a problem prefers such a win,
/// so a clue must speak of the same one.
fn block_and_fours(state: &State, stop: &Stop) -> Option<Vec<Point>> {
    let block = *five_points(state, !state.turn()).first()?;
    let fours = prove_win(&after_line(state, &[block]).ok()?, WinBy::Fours, PROOF_NODES, stop)?;
    Some([vec![block], fours].concat())
}
