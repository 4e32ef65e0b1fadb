//! The forced wins that a mistake misses or allows. The *search* estimates a position, and sees
//! some wins on the way. The *solver* looks only for wins by threats, and sees others.

use gomoku_engine::{Line, Score, Stop};
use gomoku_rules::State;

use super::{SearchedMove, is_win};
use crate::search::prove_loss;
use crate::win::{ForcedWin, SOLVER_NODES};

/// The forced wins around a mistake.
pub(super) struct ForcedWins {
    /// The mover's win, in the place of the mistake.
    pub missed: Option<ForcedWin>,
    /// The opponent's win after the mistake.
    pub allowed: Option<ForcedWin>,
}

impl ForcedWins {
    /// Finds the wins that the search or the solver knows of. The solver may prove what the search
    /// has missed, so this also corrects the scores of the `mistake`.
    pub fn find(mistake: &mut SearchedMove, stop: &Stop) -> Self {
        let allowed =
            mistake.reply.as_ref().and_then(|reply| known_win(&mistake.after, reply, stop));
        if let Some(win) = &allowed
            && !matches!(mistake.score, Score::LossIn(_))
        {
            mistake.score = Score::WinIn(win.line.len()).for_last_mover();
        }

        let missed = known_win(mistake.before, &mistake.best, stop);
        if let Some(win) = &missed {
            if !is_win(mistake.best.score) {
                mistake.best =
                    Line { score: Score::WinIn(win.line.len()), moves: win.line.clone() };
            }
            if matches!(mistake.score, Score::Value(_))
                && let Some(defence) = prove_loss(&mistake.after, SOLVER_NODES, stop)
            {
                mistake.score = Score::LossIn(defence.len()).for_last_mover();
            }
        }
        Self { missed, allowed }
    }
}

/// A win for the side to move, whose `best` line the search has found.
fn known_win(state: &State, best: &Line, stop: &Stop) -> Option<ForcedWin> {
    let Score::WinIn(plies) = best.score else { return ForcedWin::find(state, stop) };
    let by_solver = ForcedWin::find(state, stop);
    if by_solver.as_ref().is_some_and(|win| win.line.len() <= plies) {
        return by_solver;
    }
    ForcedWin::from_search(state, best, stop).or(by_solver)
}
