//! Checks the engine's board against the plain rules, and against itself set up afresh.

use gomoku_rules::testing::{any_game, seeded};
use gomoku_rules::{Action, Colour, Direction, State};
use proptest::prelude::*;

use super::*;

fn assert_same_as_fresh(played: &Position, state: &State) {
    let fresh = Position::new(state).unwrap();
    assert_eq!(played.hash(), fresh.hash());
    assert_eq!(played.to_move(), fresh.to_move());
    assert_eq!(played.free(), fresh.free());
    assert_eq!(played.candidates(), fresh.candidates());
    for colour in Colour::BOTH {
        assert_eq!(played.threats_hash(colour), fresh.threats_hash(colour));
        for cell in state.size().points().map(Cell::from) {
            assert_eq!(played.code(colour, cell), fresh.code(colour, cell));
            let threat = fresh.threat(colour, cell);
            if threat != Threat::None {
                assert_eq!(played.cells_making(colour, threat), fresh.cells_making(colour, threat));
                assert_eq!(played.ways_to_make(colour, threat), fresh.ways_to_make(colour, threat));
            }
        }
        for cell in fresh.free() {
            for direction in Direction::ALL {
                let pattern = played.pattern(colour, cell, direction);
                assert_eq!(pattern, fresh.pattern(colour, cell, direction));
            }
        }
    }
}

/// Where the plain rules find a five in line with `cell`, once the side to move has played there.
fn plain_fives_after(state: &State, free: CellSet, cell: Cell) -> CellSet {
    let us = state.to_move().unwrap();
    let mut board = state.board().clone();
    board.set(cell.point(), Some(us));
    free.into_iter()
        .filter(|&next| next != cell && next.is_in_line_with(cell))
        .filter(|next| state.rule().winning_row(&board, next.point(), us).is_some())
        .collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn playing_and_undoing_match_a_fresh_set_up(mut game in any_game()) {
        // The last move may have ended the game.
        game.undo();
        let mut position = Position::new(game.start()).unwrap();
        for step in game.past() {
            let Action::Place(point) = step.action else { unreachable!() };
            position.play(point.into());
        }
        assert_same_as_fresh(&position, game.state());

        let half = position.ply() / 2;
        while position.ply() > half {
            position.undo();
        }
        game.seek(half);
        assert_same_as_fresh(&position, game.state());
    }

    #[test]
    fn fives_fours_and_fouls_match_the_plain_rules(mut game in any_game()) {
        // The last move may have ended the game.
        game.undo();
        let state = game.state();
        let us = state.to_move().unwrap();
        let mut position = Position::new(state).unwrap();
        let fives_before = position.cells_making(us, Threat::Five);
        for cell in position.free() {
            let makes_five = state.rule().winning_row(state.board(), cell.point(), us).is_some();
            prop_assert_eq!(position.threat(us, cell) == Threat::Five, makes_five);
            prop_assert_eq!(position.is_legal(cell), state.check(cell.point()).is_ok());
            if !makes_five {
                let found: CellSet = position.fives_after(us, cell).collect();
                let expected = plain_fives_after(state, position.free(), cell);
                // Fives that could be made before the move are not compared, so both sides get them
                // all.
                prop_assert_eq!(found | fives_before, expected | fives_before);
            }
        }
    }
}
