//! An answer says what tells the right move from the wrong one.

use gomoku_engine::{Stop, WinBy};
use gomoku_rules::testing::{board, point};
use gomoku_rules::{Action, Colour, FoulKind, Rule, State};

use super::{points, puzzles_of};
use crate::RowShape;
use crate::lookahead::after_line;
use crate::problem::{
    Adjustment, Advantage, Answer, Goal, Idea, Method, MissedGoal, Problem, Purpose, Refutation,
};
use crate::puzzle::{Puzzle, Theme};
use crate::story::{FinishShape, LinkFailure};
use crate::threat::has_four;

fn problem(rule: Rule, stones: [&str; 2], turn: Colour, goal: Goal, solution: &str) -> Problem {
    let state = State::set_up(rule, board(stones[0], stones[1]), turn);
    Problem { state, goal, method: Method::Any, solution: Some(point(solution)) }
}

fn answer(problem: &Problem, attempt: &str) -> Answer {
    problem.answer(&problem.state, Action::Place(point(attempt)), &Stop::default())
}

fn refutation(problem: &Problem, attempt: &str) -> Refutation {
    match answer(problem, attempt) {
        Answer::Refuted(refutation) => refutation,
        accepted => panic!("{attempt} is {accepted:?}"),
    }
}

#[test]
fn a_defence_that_fits_the_clue_is_told_which_move_of_the_attack_the_right_one_spoils() {
    let stones = ["d4 i4 f5 j5 h6 i6 h8 e9", "g3 h3 f4 g4 h4 h5 h7 d10"];
    let problem = problem(Rule::Freestyle, stones, Colour::Black, Goal::Hold(points("e5")), "e5");
    let refutation = refutation(&problem, "h2");
    assert!(refutation.fits_clue);
    let Some(Purpose::Defends(defence)) = refutation.purpose.as_deref().cloned() else {
        panic!("{refutation:?}")
    };
    let link = defence.link.unwrap();
    assert_eq!((link.point, link.failure), (point("f6"), LinkFailure::CounterFour));
}

#[test]
fn the_right_end_is_explained_by_the_loss_at_the_other() {
    let stones = ["e4 f5 f6 g7 g8", "e3 g3 f4 d5 e5"];
    let problem = problem(Rule::Freestyle, stones, Colour::Black, Goal::Hold(points("d6")), "d6");
    let Answer::Explained(Purpose::Defends(defence)) = answer(&problem, "d6") else { panic!() };
    assert_eq!(defence.rival, Some(point("h2")));
    assert!(defence.link.is_some());
}

#[test]
fn a_defending_four_is_followed_to_the_move_that_defends() {
    let stones = ["e3 i3 h4 j5 d6 g6 j6 e7 h7 f8 j8", "f4 c5 g5 i5 k5 h6 i6 k6 g7 i7 j7"];
    let problem = problem(Rule::Caro, stones, Colour::Black, Goal::Hold(points("h10")), "h10");
    let Answer::Explained(Purpose::Defends(defence)) = answer(&problem, "h10") else { panic!() };
    assert_eq!(defence.sequel.unwrap().answer, point("g9"));
}

#[test]
fn a_clue_names_the_trap_that_the_move_prepares() {
    let stones = ["i7 e8 f8 d9 f9 h10 e11 g11 e12", "h8 e9 g9 e10 f10 g10 f11 f12"];
    let problem = problem(Rule::Renju, stones, Colour::White, Goal::Win(WinBy::Fours), "f14");
    let Some(Purpose::Prepares(attack)) = refutation(&problem, "c10").purpose.map(|boxed| *boxed)
    else {
        panic!()
    };
    let trap = FinishShape::Trap { block: point("c10"), foul: FoulKind::DoubleThree };
    assert_eq!((attack.finish.point, attack.finish.shape), (point("d10"), trap));
}

#[test]
fn a_quiet_attacking_move_is_said_to_block_an_open_three() {
    let stones = ["i3 h4 d5 g5 h5 j5 f6 g6 h9", "j2 g4 f5 e6 h6 k6 e7 j7 i8"];
    let problem = problem(Rule::Freestyle, stones, Colour::Black, Goal::Win(WinBy::Threats), "h3");
    let idea = problem.right_move(&problem.state, &Stop::default()).unwrap().idea;
    let Some(Idea::MakesAndBlocks(_, blocked)) = idea else { panic!("{idea:?}") };
    assert_eq!(blocked.shape, RowShape::OpenThree);
}

#[test]
fn no_reply_is_shown_that_leaves_the_win_standing() {
    let stones = ["i4 d5 f6 e7 h7 g8", "g4 e5 f5 g5 g6"];
    let problem = problem(Rule::Freestyle, stones, Colour::White, Goal::WinIn(2), "g3");
    let refutation = refutation(&problem, "h3");
    assert_eq!(refutation.missed_goals.last(), Some(&MissedGoal::Delays));
    assert_eq!(refutation.line, []);
}

#[test]
fn a_four_after_which_only_threats_win_is_told_that_the_fours_run_out() {
    let stones = ["h4 i5 g6 i6 j6 f7 e8 h8 g9", "j4 h5 k5 h6 g7 i7 k7 f8"];
    let any = problem(Rule::Freestyle, stones, Colour::White, Goal::Win(WinBy::Fours), "j7");
    let refutation = refutation(&Problem { method: Method::Exact, ..any }, "h7");
    assert_eq!(refutation.missed_goals, [MissedGoal::FoursRunOut(point("j7"))]);
}

#[test]
fn a_move_that_forbids_the_answer_is_told_so_and_the_opponents_trap_is_named() {
    let stones = ["j6 i7 e8 f8 g8 h9 h10", "l4 i6 f7 g7 d8 i9 f10"];
    let problem = problem(Rule::Renju, stones, Colour::Black, Goal::Win(WinBy::Fours), "h8");
    let refutation = refutation(&problem, "h7");
    let forbids = MissedGoal::Forbids(point("h8"), FoulKind::DoubleFour);
    assert_eq!(refutation.missed_goals.last(), Some(&forbids));
    assert!(matches!(refutation.attack.unwrap().finish.shape, FinishShape::Trap { .. }));
}

#[test]
fn an_uneven_start_is_explained_by_the_open_two_that_the_right_stone_blocks() {
    let problem = problem(Rule::Standard, ["i9 l12", "k10 j11"], Colour::Black, Goal::Even, "l9");
    let refutation = refutation(&problem, "m8");
    let MissedGoal::Favours(Colour::White, Advantage::OpenRow(two)) = &refutation.missed_goals[0]
    else {
        panic!("{refutation:?}")
    };
    assert_eq!(refutation.clue.as_ref().unwrap().opposing_stones(), two.stones);
}

#[test]
fn a_quiet_move_is_told_by_the_fork_that_it_threatens() {
    let stones = ["g5 h7 i9 j9 k9 k10 k11", "g6 h6 e7 e8 l9 h11 k12"];
    let any = problem(Rule::Freestyle, stones, Colour::Black, Goal::Win(WinBy::Threats), "j8");
    let refutation = refutation(&Problem { method: Method::Quiet, ..any }, "k7");
    assert!(refutation.is_too_early);
    let Some(Purpose::Threatens(attack)) = refutation.purpose.as_deref().cloned() else {
        panic!("{refutation:?}")
    };
    assert_eq!((attack.finish.point, attack.finish.shape), (point("k7"), FinishShape::FourThree));
}

#[test]
fn the_block_of_a_counter_four_is_a_key_move() {
    let has_block = |puzzle: &&Puzzle| {
        let key_moves = puzzle.problem().key_moves(&puzzle.line);
        key_moves
            .iter()
            .any(|key| key.also_blocks.is_some() || !key.idea.opposing_stones().is_empty())
    };
    // Only a four that comes with the last block needs no answer.
    let needs_block = |puzzle: &&Puzzle| {
        let mut before_last_block = 1..puzzle.line.len() - 1;
        before_last_block.any(|plies| {
            has_four(
                &after_line(&puzzle.state, &puzzle.line[..plies]).unwrap(),
                !puzzle.state.turn(),
            )
        })
    };
    let puzzles: Vec<_> = puzzles_of(Theme::CounterFour).take(30).filter(needs_block).collect();
    assert!(!puzzles.is_empty());
    assert!(puzzles.iter().all(has_block));
}

#[test]
fn a_stone_that_does_too_much_is_told_how_the_even_one_differs() {
    let problem = problem(Rule::Standard, ["d12", "e11"], Colour::Black, Goal::Even, "f10");
    let advice = MissedGoal::Unbalances(Adjustment::NoOpenRow);
    assert_eq!(refutation(&problem, "f12").missed_goals.last(), Some(&advice));
}
