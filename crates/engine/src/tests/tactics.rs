//! The mistakes that players report in five-in-a-row engines, none of which this one may make.
//!
//! A position is given as the sides that the engine plays, then *our* stones, which are the
//! engine's, and then *theirs*. The engine is to move. Each position is tried in all eight
//! symmetries, and `assert_plays` accepts any of the points in its last argument.

use gomoku_rules::testing::state;

use super::*;
use crate::{Score, SolverResult, WinBy, forbidden_points, solve};

#[track_caller]
fn assert_plays(sides: &[Side], ours: &str, theirs: &str, one_of: &str) {
    for case in cases(sides, ours, theirs) {
        case.assert_plays(one_of);
    }
}

/// Asserts that after the engine's move, the opponent has no short forced win.
#[track_caller]
fn assert_holds(sides: &[Side], ours: &str, theirs: &str) {
    for case in cases(sides, ours, theirs) {
        let next = after(&case.state, analyse(&case.state).best_move().unwrap());
        let result = solve(&next, WinBy::Threats, &Limits::nodes(300), &Stop::default());
        assert!(!matches!(result, SolverResult::Win(_)), "{result:?} in {next:?}");
    }
}

#[test]
fn it_makes_five_rather_than_block() {
    assert_plays(ANYONE, "h8 i8 j8 k8", "g8 c3 c4 c5 c6", "l8");
    assert_plays(ANYONE, "h8 i8 k8 l8 c2", "c3 c4 c5 c6", "j8");
}

#[test]
fn it_makes_six_only_where_that_wins() {
    let ours = "d8 e8 f8 h8 i8 c2";
    let theirs = "c3 c4 c5 c6";
    assert_plays(&[FREESTYLE_BLACK, FREESTYLE_WHITE, RENJU_WHITE], ours, theirs, "g8");
    assert_plays(&[STANDARD_BLACK, STANDARD_WHITE, RENJU_BLACK], ours, theirs, "c7");
}

#[test]
fn it_makes_an_open_four_rather_than_block_a_three() {
    assert_plays(ANYONE, "h8 i8 j8", "c3 c4 c5", "g8 k8");
}

#[test]
fn it_blocks_a_four_on_a_crowded_board() {
    for case in cases_after(FREESTYLE, "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10") {
        case.assert_plays("e7");
    }
}

#[test]
fn it_blocks_split_threes_and_fours() {
    assert_plays(ANYONE, "c3 c4 c5", "h8 i8 k8 l8", "j8");
    assert_plays(ANYONE, "c3 c4 c5", "h8 j10 k11 l12", "i9");
    assert_plays(ANYONE, "c3 d3", "h8 i8 k8", "g8 j8 l8");
}

#[test]
fn it_sees_shapes_against_the_edge() {
    assert_plays(ANYONE, "h8 i8 j8", "a1 b1 c1 d1", "e1");
    assert_plays(ANYONE, "h8 i8 j8", "a5 b4 d2 e1", "c3");
    assert_plays(ANYONE, "h8 i8", "b1 c1 d1", "a1 e1 f1");
    // The edge closes their three, so there is time for a double three.
    for case in cases(FREESTYLE, "f8 g8 h9 h10", "a1 a2 a3") {
        assert!(matches!(analyse(&case.state).score(), Some(Score::WinIn(_))));
    }
}

#[test]
fn it_sees_two_fours_on_one_line() {
    let two_fours_on_f8 = "c8 e8 g8 i8";
    for attackers in [FREESTYLE, STANDARD, &[RENJU_WHITE]] {
        assert_plays(attackers, two_fours_on_f8, "c3 c4 c5", "f8");
    }
    for defenders in [FREESTYLE, STANDARD, &[RENJU_BLACK]] {
        assert_plays(defenders, "c3 d3", two_fours_on_f8, "d8 f8 h8");
    }
}

#[test]
fn it_meets_a_coming_four_three_or_double_three() {
    assert_holds(ANYONE, "d8 g9 f7", "e8 f8 g8 h10 h11");
    assert_holds(FREESTYLE, "g9 i11 e7", "f8 g8 h10 h11");
}

#[test]
fn it_does_not_lose_by_squandering_its_fours() {
    assert_plays(ANYONE, "a1 a2 a3", "h8 i8 j8", "g8 k8 a4 a5");
    // A four at e2 would be blocked at d2, which gives them a second three.
    assert_plays(ANYONE, "a2 b2 c2", "h8 i8 j8 e3 f4", "g8 k8 d2");
}

#[test]
fn it_wins_as_soon_as_it_said() {
    for Case { mut state, .. } in cases(FREESTYLE, "e8 f8 g8 h9 h10 b3", "d8 c3 d3 e3 m2") {
        let us = state.to_move();
        let mut promised_plies = 9;
        while let Some(line) = analyse(&state).lines.first() {
            if state.to_move() == us {
                let Score::WinIn(plies) = line.score else { panic!("no win in {state:?}") };
                assert!(plies <= promised_plies, "it wanders in {state:?}");
                promised_plies = plies.saturating_sub(2);
            }
            state = after(&state, line.moves[0]);
        }
        assert_eq!(state.outcome().unwrap().winner(), us);
    }
}

#[test]
fn it_tells_false_threes_from_real_ones() {
    let is_h8_forbidden = |case: &Case| forbidden_points(&case.state).contains(&case.point("h8"));
    for case in cases(&[RENJU_BLACK], "g8 i8 h7 h9", "e8") {
        assert!(is_h8_forbidden(&case), "{:?}", case.state);
    }
    // Hemmed in, the row can make no open four.
    for case in cases(&[RENJU_BLACK], "g8 i8 h7 h9", "e8 k8") {
        assert!(!is_h8_forbidden(&case), "{:?}", case.state);
    }
    // The row's only open four would be at j8, which is an overline.
    for case in cases(&[RENJU_BLACK], "g8 i8 h7 h9 j5 j6 j7 j9 j10", "e8") {
        assert!(!is_h8_forbidden(&case), "{:?}", case.state);
    }

    // Either four that their g4 h4 i4 can become leads to a row of six at one end. So the three
    // need not be blocked, unless six wins.
    let ours = "c12 d12 e13 e14";
    let theirs = "d4 g4 h4 i4 l4";
    for case in cases(STANDARD, ours, theirs) {
        let next = after(&case.state, case.point("a1"));
        let result = solve(&next, WinBy::Fours, &Limits::default(), &Stop::default());
        assert_eq!(result, SolverResult::NoWin);
    }
    assert_plays(FREESTYLE, ours, theirs, "e4 f4 j4 k4");
}

#[test]
fn it_plays_no_foul_even_as_the_only_block() {
    // White has four at g3 to g6. The only block, g7, would be a double three.
    for case in cases_after(&[RENJU_BLACK], "h8g6f6g5f7g4h7g3g2a1") {
        let result = analyse(&case.state);
        assert!(case.state.check(case.point("g7")).is_err());
        assert!(case.state.check(result.best_move().unwrap()).is_ok());
        assert_eq!(result.score(), Some(Score::LossIn(2)));
    }
}

#[test]
fn white_wins_by_forcing_a_foul() {
    // The four at g6 can be blocked only at g7, which would be a double three for Black.
    for case in cases(&[RENJU_WHITE], "g5 g4 g3 a1", "h8 f6 f7 h7 g2") {
        case.assert_plays("g6");
        assert_eq!(analyse(&case.state).score(), Some(Score::WinIn(3)));
    }
}

#[test]
fn it_carries_nothing_into_another_rule_size_or_game() {
    let mut engine = Engine::new(TABLE_BYTES);
    let request = SearchRequest::new(Limits::nodes(NODES));
    let lines = |engine: &mut Engine, state: &State| {
        engine.analyse(state, &request, &Stop::default(), |_| {}).lines
    };

    // A double three wins, except for Renju's Black.
    let double_three = |side| cases(&[side], "f8 g8 h9 h10", "g9 e7 i11 i9");
    for (freestyle, renju) in double_three(FREESTYLE_BLACK).iter().zip(double_three(RENJU_BLACK)) {
        assert_eq!(lines(&mut engine, &freestyle.state)[0].score, Score::WinIn(5));
        assert_ne!(lines(&mut engine, &renju.state)[0].score, Score::WinIn(5));
    }

    // On the smaller board, the same stones stand against the edge.
    let moves = "h5 a1 i5 a9";
    let large = state(Rule::Freestyle, moves);
    let mut small = State::new(Rule::Freestyle, Size::MIN);
    for point in parse_moves(moves).unwrap() {
        small = after(&small, point);
    }
    lines(&mut engine, &large);
    assert!(lines(&mut engine, &small)[0].moves.iter().all(|&point| Size::MIN.contains(point)));

    engine.clear();
    assert_eq!(lines(&mut engine, &large), analyse(&large).lines);
}
