//! In a lost position, the engine blocks a threat, and spends no four on delaying the end.

use gomoku_rules::testing::state;
use gomoku_rules::{Computer, Level};

use super::*;
use crate::{Score, SolverResult, natural_points, solve_defence};

/// Two open threes, and the points that block one of them.
const FORK: &str = "f8 g8 h8 h9 h10";
const BLOCKS: [&str; 4] = ["e8", "i8", "h7", "h11"];
/// A defender with nothing, and one with two rows that can each become a four.
const DEFENDERS: [&str; 2] = ["c12", "a1 b1 c1 o13 o14 o15"];

fn forked() -> impl Iterator<Item = Case> {
    let sides = &[FREESTYLE_WHITE, STANDARD_WHITE, RENJU_BLACK];
    DEFENDERS.into_iter().flat_map(|ours| cases(sides, ours, FORK))
}

#[track_caller]
fn assert_blocks(case: &Case, point: Point) {
    assert!(BLOCKS.map(|name| case.point(name)).contains(&point), "{point} in {:?}", case.state);
}

#[test]
fn every_level_blocks_one_line_of_a_fork() {
    for (case, seed) in forked().zip(0..) {
        for number in Level::MIN.get()..=Level::MAX.get() {
            let computer = Computer { level: Level::new(number).unwrap(), ..Computer::default() };
            let request = SearchRequest::for_move(computer, Limits::nodes(NODES), seed);
            let stop = &Stop::default();
            let point = Engine::new(0).choose_move(&case.state, computer.level, request, stop);
            assert_blocks(&case, point.unwrap());
        }
    }
}

#[test]
fn the_block_keeps_the_score_of_the_longest_defence() {
    let case = &cases(FREESTYLE, DEFENDERS[1], FORK)[0];
    let request = SearchRequest::new(Limits::nodes(NODES));
    let result = Engine::new(0).analyse_for_play(&case.state, &request, &Stop::default(), |_| {});
    assert_blocks(case, result.best_move().unwrap());
    // Each of the two fours and its block delay the open four, its block and the five.
    assert_eq!(result.score(), Some(Score::LossIn(8)));
}

#[test]
fn the_solvers_defender_blocks_one_line_of_a_fork() {
    for case in forked() {
        let result = solve_defence(&case.state, &Limits::nodes(NODES), 0, &Stop::default());
        let SolverResult::Win(line) = result else { panic!("{result:?} in {:?}", case.state) };
        assert_blocks(&case, line[0]);
        assert_eq!(line.len(), 4);
    }
}

#[test]
fn a_four_is_natural_only_if_it_stops_the_threat() {
    // They threaten a four-three at h8, where we would make a four. We also have fours at d1 and e1.
    for case in cases(FREESTYLE, "d8 h4 h5 h6 a1 b1 c1", "e8 f8 g8 h9 h10 h3") {
        let replies = natural_points(&case.state);
        assert!(replies.contains(&case.point("h8")));
        assert!(!replies.contains(&case.point("d1")) && !replies.contains(&case.point("e1")));
    }
}

#[test]
fn a_search_that_is_cut_short_claims_no_loss_for_its_first_move_alone() {
    // The best-looking move loses here, and another holds.
    let moves = "h8 g7 i8 g8 g9 i7 h9 h7 j7 g10 f9 i9 k8 j8 k9 k6 e9 d9 f10 g5 e11 d12";
    let state = state(Rule::Freestyle, moves);
    for nodes in (100..400).step_by(10) {
        let result = search(&state, &SearchRequest::new(Limits::nodes(nodes)));
        assert!(!matches!(result.score(), Some(Score::LossIn(_))), "at {nodes} nodes");
    }
}
