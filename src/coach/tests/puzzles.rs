use std::collections::HashSet;

use super::*;
use crate::coach::puzzle::{Answer, Miner, Puzzle, Theme, bank, write_bank};
use crate::engine::Score;
use crate::game::{Board, Symmetry};

fn easiest(theme: Theme) -> impl Iterator<Item = &'static Puzzle> {
    bank().iter().filter(move |puzzle| puzzle.theme == theme).take(3)
}

#[test]
fn the_bank_has_500_different_puzzles_of_every_theme_and_difficulty() {
    let ids: HashSet<_> = bank().iter().map(Puzzle::id).collect();
    assert!(ids.len() == bank().len() && ids.len() >= 500);
    assert_eq!(
        bank().chunk_by(|a, b| (a.theme, a.difficulty) == (b.theme, b.difficulty)).count(),
        20
    );
    assert!(bank().iter().all(|puzzle| puzzle.state.check(puzzle.solution).is_ok()));
    assert_eq!(write_bank(bank()), include_str!("../puzzle/bank.txt"));
}

#[test]
fn a_puzzle_is_mined_once_whichever_way_it_is_turned() {
    let (puzzle, mut miner) = (&bank()[0], Miner::new(9));
    for symmetry in Symmetry::all() {
        let (state, size) = (&puzzle.state, puzzle.state.size());
        let mut board = Board::new(size);
        state
            .board()
            .stones()
            .for_each(|(p, colour)| board.set(symmetry.apply(p, size), Some(colour)));
        let state = State::set_up(state.rule(), board, state.to_move().unwrap());
        miner.offer(&[(state, puzzle.solution, Score::WinIn(5))], &Stop::default());
    }
    assert_eq!(miner.puzzles(), std::slice::from_ref(puzzle));
}

/// Follows the right moves until the puzzle is solved.
fn solve(puzzle: &Puzzle) {
    let (mut state, stop) = (puzzle.state.clone(), Stop::default());
    for _ in 0..40 {
        let point = puzzle.reveal(&state, &stop).unwrap();
        match puzzle.answer(&state, point, &stop) {
            Answer::Solved => return,
            Answer::Reply(reply) => state = after(&after(&state, point), reply),
            wrong => panic!("{point} is {wrong:?} in {}", write_bank(std::slice::from_ref(puzzle))),
        }
    }
    panic!("{} goes on and on", write_bank(std::slice::from_ref(puzzle)));
}

#[test]
fn the_easiest_puzzles_are_solved_by_their_solutions() {
    Theme::MINED.into_iter().flat_map(easiest).for_each(solve);
}

#[test]
#[ignore = "slow: run it in a release build after mining"]
fn every_puzzle_is_solved_by_its_solution() {
    bank().iter().for_each(solve);
}

#[test]
fn a_second_solution_is_accepted_too() {
    let state = State::set_up(Rule::Freestyle, board("e8 f8 g8 h9 h10 i7 i6", "d8"), Colour::Black);
    let puzzle = Puzzle { theme: Theme::Fours, difficulty: 1, state, solution: point("h8") };
    let answer = |at| puzzle.answer(&puzzle.state, point(at), &Stop::default());
    assert_eq!(
        (answer("h8"), answer("i8")),
        (Answer::Reply(point("i8")), Answer::Reply(point("h8")))
    );
}

#[test]
fn a_wrong_defence_is_answered_by_a_win() {
    for puzzle in easiest(Theme::OnlyDefence) {
        let wrong = puzzle.state.size().points().find(|&p| puzzle.state.check(p).is_ok()).unwrap();
        let answer = puzzle.answer(&puzzle.state, wrong, &Stop::default());
        assert!(matches!(answer, Answer::Refuted { line, loses: true } if !line.is_empty()));
    }
}
