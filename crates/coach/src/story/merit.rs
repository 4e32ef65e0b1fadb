//! Finds the one thing that a player did best in a game.
//!
//! A *ply* is a move of either side. A *row* is some stones of one colour on one line.

use gomoku_engine::Score;
use serde::{Deserialize, Serialize};

use super::JudgedMove;
use super::ending::Ending;
use super::prover::Prover;
use crate::grade::Grade;
use crate::lookahead::after_pass;
use crate::row::{RowShape, StoneRow, rows_made, threat_made};
use crate::threat::{has_four, threat_blocked};
use crate::win::ForcedWin;

/// The solver's nodes for asking whether the opponent threatened anything.
const THREAT_NODES: u64 = 1_000;
/// At most this many defences are tested for being the only one, since each takes a search.
const MAX_DEFENCES_TESTED: usize = 4;
/// A win is worth praise from this length on, which is that of a four-three.
const NOTABLE_WIN_PLIES: usize = 5;

/// What was good about a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    /// It starts a forced win, which the player made in this many moves and never let go.
    FoundWin(usize),
    /// Every other move loses by force. It blocks this open three, if there was one.
    OnlyDefence(Option<StoneRow>),
    /// It is the best move, and makes these two rows at once, the stronger first.
    Fork([StoneRow; 2]),
    /// It is a good block of this open three.
    Block(StoneRow),
}

/// A player's best moment among their own `moves`, with its step in the game.
pub(super) fn find(
    moves: &[JudgedMove],
    ending: &Ending,
    prover: &mut Prover,
) -> Option<(usize, Merit)> {
    // The latest come first, as the opening is seldom what a player is proud of.
    let good_moves: Vec<_> = moves.iter().rev().copied().filter(is_good_choice).collect();
    let first_with = |merit_of: fn(JudgedMove) -> Option<Merit>| {
        good_moves.iter().find_map(|&good| Some((good.step(), merit_of(good)?)))
    };
    found_win(moves, ending)
        .or_else(|| only_defence(&good_moves, prover))
        .or_else(|| first_with(block))
        .or_else(|| first_with(fork))
}

fn is_good_choice(played: &JudgedMove) -> bool {
    let judgement = played.judgement;
    let is_lost = matches!(judgement.after, Score::LossIn(_));
    judgement.is_choice && judgement.grade.is_good_enough() && !is_lost
}

/// The first move of the winner's final attack from which they kept a forced win to the end.
fn found_win(moves: &[JudgedMove], ending: &Ending) -> Option<(usize, Merit)> {
    let Ending::Five(last) = ending else { return None };
    if moves.last()?.judgement.colour != last.attack.winner {
        return None;
    }
    let is_winning = |played: &&JudgedMove| {
        played.step() >= last.steps_before && matches!(played.judgement.after, Score::WinIn(_))
    };
    let winning_moves: Vec<_> = moves.iter().rev().take_while(is_winning).collect();
    let first = winning_moves.last()?;
    let is_notable = matches!(first.judgement.after, Score::WinIn(NOTABLE_WIN_PLIES..));
    let is_played_out = 2 * winning_moves.len() > NOTABLE_WIN_PLIES;
    (is_notable && is_played_out).then(|| (first.step(), Merit::FoundWin(winning_moves.len())))
}

fn only_defence(good_moves: &[JudgedMove], prover: &mut Prover) -> Option<(usize, Merit)> {
    let stop = prover.stop;
    let was_threatened = |played: &&JudgedMove| {
        let state = played.before();
        // Anybody blocks a four, and a player who has a win is not defending.
        let is_plain = has_four(state, !state.turn());
        let is_winning = matches!(played.judgement.after, Score::WinIn(_));
        !is_plain
            && !is_winning
            && ForcedWin::find_within(THREAT_NODES, &after_pass(state), stop).is_some()
    };
    for played in good_moves.iter().filter(was_threatened).take(MAX_DEFENCES_TESTED) {
        let Some(point) = played.judgement.played else { continue };
        let blocks = threat_blocked(played.before(), point);
        // A counter-attack may only put the question off beyond what the search sees.
        let is_defence = blocks.is_some() || threat_made(played.before(), point).is_none();
        if is_defence && prover.is_only_defence(played.before(), point) {
            return Some((played.step(), Merit::OnlyDefence(blocks)));
        }
    }
    None
}

fn fork(played: JudgedMove) -> Option<Merit> {
    let rows = rows_made(played.before(), played.judgement.played?);
    let [stronger, weaker] = rows.first_chunk()?;
    // A single threat is answered at once, and the answer may well help the opponent.
    let are_open_twos = stronger.shape == RowShape::OpenTwo && weaker.shape == RowShape::OpenTwo;
    let are_threats = weaker.shape.is_forcing() && stronger.shape < RowShape::OpenFour;
    let is_fork = are_open_twos || are_threats;
    let is_best = played.judgement.grade == Grade::Best;
    (is_fork && is_best).then(|| Merit::Fork([stronger.clone(), weaker.clone()]))
}

fn block(played: JudgedMove) -> Option<Merit> {
    threat_blocked(played.before(), played.judgement.played?).map(Merit::Block)
}
