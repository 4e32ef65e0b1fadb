//! How well a player played a game, as one number.
//!
//! Each move that was a real decision gets *marks* from 0 to 100, and the *accuracy* is their mean.
//! Marks go by how far the move lowers the player's log-odds of winning. The expected result itself
//! would flatter a player who is far behind or far ahead, since it hardly moves there.

use gomoku_engine::Score;
use gomoku_rules::Colour;

use crate::grade::Grade;
use crate::judgement::Judgement;

/// An estimate counts as at most these log-odds, which are a chance of 98%.
const MAX_ESTIMATE: f32 = 4.0;
/// The log-odds that stand for a forced win.
const FORCED_WIN: f32 = 5.0;
/// A move's marks are halved each time that it gives away this much in log-odds.
const HALVING_LOSS: f32 = 1.5;
/// A move that keeps a forced win, or a forced loss, gives away this much in log-odds for each ply
/// by which it makes the win slower, or the loss quicker. A ply is a move of either side.
const LOSS_PER_PLY: f32 = 0.25;
/// Anybody can finish a win of this many plies: it starts with an open four, or with five.
const PLAIN_WIN_PLIES: usize = 3;

/// A colour's accuracy, from 0 to 100. It is `None` if no decision of theirs has been judged.
pub fn accuracy(judgements: &[Option<Judgement>], colour: Colour) -> Option<u32> {
    let own = judgements.iter().flatten().filter(|judgement| judgement.colour == colour);
    let marks: Vec<f32> = own.filter(|judgement| counts(judgement)).map(marks).collect();
    if marks.is_empty() {
        return None;
    }
    let mean = marks.iter().sum::<f32>() / marks.len() as f32;
    Some(mean.round() as u32)
}

/// Whether a move says anything of its player. In a decided game, only a mistake does.
fn counts(judgement: &Judgement) -> bool {
    let is_decided =
        matches!(judgement.before, Score::LossIn(_) | Score::WinIn(..=PLAIN_WIN_PLIES));
    judgement.is_choice && !(is_decided && judgement.grade.is_good_enough())
}

fn marks(judgement: &Judgement) -> f32 {
    // The scores before and after a move come from two searches, which differ a little even for the
    // best move.
    if judgement.grade == Grade::Best {
        return 100.0;
    }
    let loss = match (judgement.before, judgement.after) {
        (Score::WinIn(best), Score::WinIn(played)) => {
            LOSS_PER_PLY * played.saturating_sub(best) as f32
        }
        (Score::LossIn(best), Score::LossIn(played)) => {
            LOSS_PER_PLY * best.saturating_sub(played) as f32
        }
        (best, played) => (log_odds(best) - log_odds(played)).max(0.0),
    };
    100.0 * 0.5_f32.powf(loss / HALVING_LOSS)
}

fn log_odds(score: Score) -> f32 {
    match score {
        Score::Value(value) => {
            (value as f32 / Score::LOGIT as f32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
        }
        Score::WinIn(_) => FORCED_WIN,
        Score::LossIn(_) => -FORCED_WIN,
    }
}
