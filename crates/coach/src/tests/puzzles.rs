use std::collections::HashSet;

use gomoku_engine::Score;
use gomoku_rules::{Game, Size, Symmetry};

use super::*;
use crate::problem::{Answer, MissedGoal, Problem, Refutation};
use crate::puzzle::{MAX_PROBLEMS, Miner, OwnProblems, Puzzle, Theme, bank, write_bank};

fn of(theme: Theme) -> impl Iterator<Item = &'static Puzzle> {
    bank().iter().filter(move |puzzle| puzzle.theme == theme)
}

fn answer(problem: &Problem, at: Point) -> Answer {
    problem.answer(&problem.state, Action::Place(at), &Stop::default())
}

#[test]
fn the_bank_has_3000_different_puzzles_on_every_theme() {
    let ids: HashSet<_> = bank().iter().map(|puzzle| puzzle.id).collect();
    assert!(ids.len() == bank().len() && ids.len() >= 3000);
    let themes: Vec<_> = bank().chunk_by(|a, b| a.theme == b.theme).collect();
    assert!(themes.len() == Theme::MINED.len() && themes.iter().all(|it| it.len() >= 100));
    assert_eq!(write_bank(bank()), include_str!("../puzzle/bank.txt"));
}

#[test]
fn every_win_in_the_bank_is_played_out_to_its_end() {
    for puzzle in bank().iter().filter(|puzzle| !puzzle.theme.is_defence()) {
        let end =
            puzzle.line.iter().fold(puzzle.state.clone(), |state, &point| after(&state, point));
        let is_won = end.outcome().is_some_and(|it| it.winner() == Some(puzzle.state.turn()));
        let blocks = || direct_threats(end.rule(), end.board(), !end.turn()).remove(0).points;
        assert!(is_won || end.check(blocks()[0]).is_err(), "{puzzle:?}");
    }
}

#[test]
fn every_rule_has_quick_wins_on_a_nearly_empty_board() {
    for (rule, theme) in
        Rule::ALL.into_iter().flat_map(|it| [(it, Theme::Five), (it, Theme::OpenFour)])
    {
        let is_sparse =
            |it: &&Puzzle| it.state.rule() == rule && it.state.board().stones().count() <= 12;
        assert!(of(theme).filter(is_sparse).count() >= 6, "{rule} {theme:?}");
    }
}

#[test]
fn a_puzzle_is_mined_once_whichever_way_it_is_turned() {
    let (puzzle, mut miner) = (of(Theme::FourThree).next().unwrap(), Miner::new(9));
    for symmetry in Symmetry::all() {
        let turned = puzzle.problem().turned(symmetry).state;
        miner.offer(&[(turned, puzzle.line[0], Score::WinIn(5))], &Stop::default());
    }
    let [mined] = &miner.puzzles()[..] else { panic!("not exactly one was mined") };
    assert_eq!((mined.id, mined.theme), (puzzle.id, puzzle.theme));
}

#[test]
fn of_two_wins_of_one_length_the_one_that_fewer_levels_find_is_rated_higher() {
    let alike = of(Theme::DoubleThree)
        .filter(|it| it.line.len() == 5 && it.state.board().stones().count() < 20);
    let ratings: Vec<_> = alike.filter_map(|puzzle| puzzle.rating).collect();
    assert!(ratings[ratings.len() - 1] - ratings[0] > 250, "{ratings:?}");
}

/// Follows the right moves until the problem is solved.
pub(super) fn solve(problem: &Problem) {
    let (mut state, stop) = (problem.state.clone(), Stop::default());
    for _ in 0..40 {
        let point = problem.reveal(&state, &stop).unwrap();
        match problem.answer(&state, Action::Place(point), &stop) {
            Answer::Solved => return,
            Answer::Reply(reply) => state = after(&after(&state, point), reply),
            wrong => panic!("{point} is {wrong:?} in {}", position::write(&state)),
        }
    }
    panic!("{} goes on and on", position::write(&problem.state));
}

#[test]
fn the_easiest_puzzles_are_solved_by_their_solutions_however_they_are_turned() {
    let easiest = Theme::MINED.into_iter().flat_map(|it| of(it.0).take(2));
    easiest.zip(Symmetry::all().cycle()).for_each(|(it, turn)| solve(&it.problem().turned(turn)));
}

#[test]
#[ignore = "slow: run it in a release build after mining"]
fn every_puzzle_is_solved_by_its_solution() {
    bank().iter().for_each(|puzzle| solve(&puzzle.problem()));
}

#[test]
fn a_second_solution_is_accepted_too() {
    let state = State::set_up(Rule::Freestyle, board("e8 f8 g8 h9 h10 i7 i6", "d8"), Colour::Black);
    let problem = Puzzle::new(Theme::Fours, &state, points("h8")).problem();
    let answers = ["h8", "i8"].map(|at| answer(&problem, point(at)));
    assert_eq!(answers, [Answer::Reply(point("i8")), Answer::Reply(point("h8"))]);
}

#[test]
fn a_wrong_move_is_told_what_it_is_not_and_what_it_allows() {
    let state =
        State::set_up(Rule::Freestyle, board("e8 f8 g8 h9 h10", "d8 c3 d3 e3"), Colour::Black);
    for (theme, missed_goal) in [(Theme::FourThree, RowShape::Four), (Theme::Five, RowShape::Five)]
    {
        let problem = Puzzle::new(theme, &state, points("h8")).problem();
        let Answer::Refuted(refutation) = answer(&problem, point("h11")) else { panic!() };
        assert_eq!(
            (refutation.missed_goal, refutation.line.len()),
            (Some(MissedGoal::ShapeMissing(missed_goal)), 3)
        );
        assert!(matches!(refutation.reason, Some(Reason::Unblocked(_))));
    }
}

#[test]
fn a_wrong_defence_is_answered_by_a_win() {
    for puzzle in of(Theme::OnlyDefence).take(3) {
        let wrong = puzzle.state.size().points().find(|&p| puzzle.state.check(p).is_ok()).unwrap();
        let answer = answer(&puzzle.problem(), wrong);
        assert!(
            matches!(answer, Answer::Refuted(Refutation { reason: Some(_), line, .. }) if line.len() > 2)
        );
    }
}

#[test]
fn a_file_poses_its_set_ups_and_the_ends_of_its_lines() {
    let set_up = |black, white| {
        Game::new(State::set_up(Rule::Freestyle, board(black, white), Colour::Black))
    };
    let mut given = set_up("h8", "h9");
    given.play(Action::Place(point("i9"))).unwrap();
    let games = [
        set_up("e8 f8 g8 h9 h10", "d8"),
        given,
        set_up("a1", "o15"),
        game(Rule::Freestyle, "h8 a1 i8 a3 j8 o1"),
        // Played out, with the solution in it.
        game(Rule::Freestyle, "e8 d8 f8 a1 g8 a3 h9 o1 h10 o15 h8 i8 h7 h6 h11"),
    ];
    let found = OwnProblems::of(games.into_iter(), &Stop::default()).unwrap();
    let themes: Vec<_> = found.puzzles.iter().map(|it| it.theme).collect();
    assert_eq!(themes, [Theme::FourThree, Theme::Given, Theme::OpenFour, Theme::FourThree]);
    assert_eq!(found.left_out, 1);

    let many = std::iter::repeat_n(
        Game::new(State::set_up(Rule::Renju, board("h8", ""), Colour::White)),
        MAX_PROBLEMS + 1,
    );
    assert!(OwnProblems::of(many, &Stop::default()).is_none());
    let empty = Game::new(State::new(Rule::Renju, Size::DEFAULT));
    assert!(OwnProblems::of([empty].into_iter(), &Stop::default()).unwrap().puzzles.is_empty());
}
