//! Judges a game against the computer that a person has broken off, so that leaving a lost game
//! does not spare their rating.

use gomoku_engine::Stop;
use gomoku_rules::{Colour, Level, Score, State};

use crate::search::{STANDARD_NODES, best_line};

/// Level N is trusted to carry out a forced win of up to N of its own moves, plus this many.
const MOVES_BEYOND_LEVEL: usize = 2;

/// Whether `person` stands lost against `level`: the computer wins by force, and soon enough that
/// a player of its level would.
pub fn stands_lost(state: &State, person: Colour, level: Level, stop: &Stop) -> bool {
    let Some(line) = best_line(state, STANDARD_NODES, stop) else { return false };
    let is_persons_turn = state.turn() == person;
    let plies = match line.score {
        Score::LossIn(plies) if is_persons_turn => plies,
        Score::WinIn(plies) if !is_persons_turn => plies,
        Score::LossIn(_) | Score::WinIn(_) | Score::Value(_) => return false,
    };
    let computers_moves = plies.div_ceil(2);
    computers_moves <= level.get() + MOVES_BEYOND_LEVEL
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Rule;
    use gomoku_rules::testing::state;

    use super::*;

    fn is_lost(moves: &str, person: Colour, level: usize) -> bool {
        let level = Level::new(level).unwrap();
        stands_lost(&state(Rule::Freestyle, moves), person, level, &Stop::default())
    }

    #[test]
    fn only_the_side_that_faces_an_open_four_stands_lost_whoever_is_to_move() {
        for moves in ["h8 a1 i8 a3 j8 a5", "h8 a1 i8 a3 j8 a5 k8"] {
            assert!(is_lost(moves, Colour::White, 1));
            assert!(!is_lost(moves, Colour::Black, 9));
        }
    }

    #[test]
    fn a_longer_win_counts_only_for_a_level_that_would_find_it() {
        // Black has a free hand, but needs more than one threat to make a fork.
        let moves = "h8 a1 i8 a15 b12 o1";
        assert!(!is_lost(moves, Colour::White, 1));
        assert!(is_lost(moves, Colour::White, 6));
    }
}
