//! Puzzles are found in played games, and in a player's own file.

use gomoku_engine::{Score, Stop};
use gomoku_record::{ReadHints, Record, Source};
use gomoku_rules::testing::{board, game, point};
use gomoku_rules::{Action, Colour, Game, Rule, Size, State, Symmetry};

use super::puzzles_of;
use crate::puzzle::{MAX_PROBLEMS, Miner, OwnProblems, PositionToMine, Theme};

/// A game that starts from these stones, with Black to move.
fn set_up(black: &str, white: &str) -> Game {
    Game::new(State::set_up(Rule::Freestyle, board(black, white), Colour::Black))
}

fn problems_of(games: Vec<Game>) -> Option<OwnProblems> {
    OwnProblems::of(games.into_iter().map(Record::study), &Stop::default())
}

#[test]
fn a_puzzle_is_mined_once_whichever_way_it_is_turned() {
    let puzzle = puzzles_of(Theme::FourThree).next().unwrap();
    let mut miner = Miner::new(9);
    for symmetry in Symmetry::all() {
        let turned = puzzle.problem().turned(symmetry).state;
        let position =
            PositionToMine { state: turned, best_move: puzzle.line[0], score: Score::WinIn(5) };
        miner.mine_game(&[position], &Stop::default());
    }
    let [mined] = &miner.into_puzzles()[..] else { panic!("not exactly one was mined") };
    assert_eq!(mined.id, puzzle.id);
    assert_eq!(mined.theme, puzzle.theme);
}

#[test]
fn a_file_poses_its_set_ups_and_the_ends_of_its_lines() {
    let with_four_three = set_up("e8 f8 g8 h9 h10", "d8");
    let mut with_given_solution = set_up("h8", "h9");
    with_given_solution.play(Action::Place(point("i9"))).unwrap();
    let without_solution = set_up("a1", "o15");
    let ending_before_open_four = game(Rule::Freestyle, "h8 a1 i8 a3 j8 o1");
    let played_out = game(Rule::Freestyle, "e8 d8 f8 a1 g8 a3 h9 o1 h10 o15 h8 i8 h7 h6 h11");

    let problems = problems_of(vec![
        with_four_three,
        with_given_solution,
        without_solution,
        ending_before_open_four,
        played_out,
    ])
    .unwrap();
    let themes: Vec<_> = problems.puzzles.iter().map(|puzzle| puzzle.theme).collect();
    assert_eq!(themes, [Theme::FourThree, Theme::Given, Theme::OpenFour, Theme::FourThree]);
    assert_eq!(problems.left_out, 1);
}

#[test]
fn a_file_with_too_many_problems_is_refused_and_an_empty_game_poses_none() {
    assert!(problems_of(vec![set_up("h8", ""); MAX_PROBLEMS + 1]).is_none());
    let empty = Game::new(State::new(Rule::Renju, Size::DEFAULT));
    assert!(problems_of(vec![empty]).unwrap().puzzles.is_empty());
}

#[test]
fn a_teachers_words_are_kept_and_those_on_the_answer_are_set_apart() {
    let sgf = "(;GM[4]SZ[15]GN[Week 1]AB[gh][hh][ih]AW[aa][ca][ea]PL[B]LB[jh:A][fh:X]
        C[Is A enough?\nAnswer: yes];B[jh]C[Both ends are free.])";
    let source = Source::new(sgf.into(), ReadHints::default()).unwrap();
    let records = source.games().map(|found| found.unwrap().record);
    let problems = OwnProblems::of(records, &Stop::default()).unwrap();
    let note = &problems.notes[&problems.puzzles[0].id];
    assert_eq!(note.title, "Week 1");
    assert_eq!(note.comment, "Is A enough?");
    assert_eq!(note.labels, [(point("j8"), "A".to_owned())]);
    assert_eq!(note.explanation, "Answer: yes\nBoth ends are free.");
}
