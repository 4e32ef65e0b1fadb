//! The engine's board against the plain rules, and against itself set up afresh.

use gomoku_rules::testing::{any_game, seeded};
use gomoku_rules::{Action, Colour, State};
use proptest::prelude::*;

use super::*;

fn assert_same(played: &Position, state: &State) {
    let fresh = Position::new(state).unwrap();
    assert_eq!((played.hash(), played.to_move()), (fresh.hash(), fresh.to_move()));
    assert_eq!((played.free(), played.candidates()), (fresh.free(), fresh.candidates()));
    assert_eq!(
        Colour::BOTH.map(|it| played.threats_hash(it)),
        Colour::BOTH.map(|it| fresh.threats_hash(it))
    );
    for cell in state.size().points().map(Cell::from) {
        for colour in Colour::BOTH {
            assert_eq!(played.code(colour, cell), fresh.code(colour, cell));
            if fresh.free().contains(cell) {
                assert_eq!(played.patterns(colour, cell), fresh.patterns(colour, cell));
            }
            let threat = fresh.threat(colour, cell);
            if threat != Threat::None {
                assert_eq!(played.cells(colour, threat), fresh.cells(colour, threat));
                assert_eq!(played.count(colour, threat), fresh.count(colour, threat));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn playing_and_undoing_match_a_fresh_set_up(mut game in any_game()) {
        game.undo();
        let mut position = Position::new(game.start()).unwrap();
        for step in game.past() {
            let Action::Place(point) = step.action else { unreachable!() };
            position.play(point.into());
        }
        assert_same(&position, game.state());
        let half = position.ply() / 2;
        while position.ply() > half {
            position.undo();
        }
        game.seek(half);
        assert_same(&position, game.state());
    }

    #[test]
    fn fives_fours_and_fouls_match_the_plain_rules(mut game in any_game()) {
        game.undo();
        let state = game.state();
        let (rule, us) = (state.rule(), state.to_move().unwrap());
        let mut position = Position::new(state).unwrap();
        let fives_before = position.cells(us, Threat::Five);
        for cell in position.free() {
            let five = rule.winning_row(state.board(), cell.point(), us).is_some();
            prop_assert_eq!(position.threat(us, cell) == Threat::Five, five);
            prop_assert_eq!(position.is_legal(cell), state.check(cell.point()).is_ok());
            if five {
                continue;
            }
            let mut board = state.board().clone();
            board.set(cell.point(), Some(us));
            let makes_five = |&next: &Cell| {
                next != cell
                    && next.in_line_with(cell)
                    && rule.winning_row(&board, next.point(), us).is_some()
            };
            let expected: CellSet = position.free().into_iter().filter(makes_five).collect();
            let found: CellSet = position.fives_after(us, cell).collect();
            prop_assert_eq!(found | fives_before, expected | fives_before);
        }
    }
}
