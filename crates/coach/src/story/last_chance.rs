//! Finds the loser's *last chance*: their last move in a position that had a way out.
//!
//! It needs no judgement of the game's moves, so it can be looked for while those are made. A *slip*
//! is a move that lets the opponent win by force. A *ply* is a move of either side.

use gomoku_engine::Score;
use gomoku_rules::{ActionError, Point};

use super::attack::Attack;
use super::ending::Ending;
use super::prover::Prover;
use super::save::{Danger, Save};
use super::slip::{Slip, SlipCause};
use super::way_out;
use crate::game_move::GameMove;
use crate::win::ForcedWin;

/// A win of the player's own is shown as the way out, before any defence, if it is this short.
const FINDABLE_WIN_PLIES: usize = 7;

/// The step of the last chance in a game of these `moves`, with what went wrong there. It is `None`
/// if the `ending` has no beaten side, or if that side never had a way out.
pub fn find_last_chance(
    moves: &[GameMove],
    ending: &Ending,
    prover: &mut Prover,
) -> Option<(usize, Slip)> {
    let loser = ending.beaten_side()?;
    let own_moves = moves.iter().rev().filter(|played| played.before.turn() == loser);
    // A stone of the opening is not meant to be the best, so it has no better move.
    let mut candidates = own_moves.take_while(|played| !played.is_in_opening);
    candidates.find_map(|played| {
        if prover.stop.is_raised() {
            return None;
        }
        let known_line = line_after(played.step, moves, ending);
        Some((played.step, explain_slip(played, known_line, prover)?))
    })
}

/// Explains a move that loses by force. It is `None` if there was no way out. `known_line` is a win
/// after the move, which is used if the engine sees that only from later positions.
pub(super) fn explain_slip(
    played: &GameMove,
    known_line: Option<Vec<Point>>,
    prover: &mut Prover,
) -> Option<Slip> {
    let GameMove { before, after, .. } = played;
    let best = prover.first_look(before)?;
    if matches!(best.score, Score::LossIn(_)) {
        return None;
    }
    if let Some(point) = played.point
        && let Err(ActionError::Forbidden(_, foul)) = before.check(point)
    {
        let save = way_out::find(played, best.score, None, prover)?;
        return Some(Slip { cause: SlipCause::Foul(foul.kind), attack: None, save });
    }

    let line = prover.win(after).map(|win| win.line).or(known_line)?;
    let attack = Attack::describe(after, &line)?;
    let own_win = match best.score {
        Score::WinIn(..=FINDABLE_WIN_PLIES) => ForcedWin::from_search(before, &best, prover.stop),
        _ => None,
    };
    let save = match own_win.and_then(|win| Attack::describe(before, &win.line)) {
        Some(win) => Save::from_win(win),
        None => way_out::find(
            played,
            best.score,
            Some(Danger { before, after, attack: &attack }),
            prover,
        )?,
    };
    Some(Slip::new(before, played.point, attack, save))
}

/// The game's moves after `step`, and then the rest of the final attack. It is `None` if a player
/// passed.
fn line_after(step: usize, moves: &[GameMove], ending: &Ending) -> Option<Vec<Point>> {
    let last = ending.attack()?;
    let later_moves = moves.iter().filter(|game_move| game_move.step > step);
    let mut line: Vec<Point> =
        later_moves.map(|game_move| game_move.point).collect::<Option<_>>()?;
    line.extend(&last.attack.line[last.plies_played..]);
    Some(line)
}
