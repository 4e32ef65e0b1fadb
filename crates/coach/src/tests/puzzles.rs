//! The built-in puzzles are sound, and attempts at puzzles get the right answers.

use std::collections::HashSet;

use gomoku_engine::Stop;
use gomoku_rules::testing::{board, point, state};
use gomoku_rules::{Action, Colour, Point, Rule, State, Symmetry};

use super::{assert_solved_by_revealed_moves, points, puzzles_of};
use crate::lookahead::{after_line, legal_moves, stone_count};
use crate::problem::{Answer, Idea, MissedGoal, Problem, Refutation};
use crate::puzzle::{Puzzle, Theme, bank, write_bank};
use crate::threat::threats_of;
use crate::{Reason, RowShape, position};

fn answer(problem: &Problem, point: Point) -> Answer {
    problem.answer(&problem.state, Action::Place(point), &Stop::default())
}

fn refutation(problem: &Problem, point: Point) -> Refutation {
    match answer(problem, point) {
        Answer::Refuted(refutation) => refutation,
        accepted => panic!("{point} is {accepted:?}"),
    }
}

#[test]
fn the_bank_has_3000_different_puzzles_on_every_theme() {
    let ids: HashSet<_> = bank().iter().map(|puzzle| puzzle.id).collect();
    assert_eq!(ids.len(), bank().len());
    assert!(ids.len() >= 3000);

    let by_theme: Vec<_> = bank().chunk_by(|a, b| a.theme == b.theme).collect();
    assert_eq!(by_theme.len(), Theme::MINED.len());
    assert!(by_theme.iter().all(|puzzles| puzzles.len() >= 100));
}

#[test]
fn the_bank_is_written_as_it_was_read() {
    assert_eq!(write_bank(bank()), include_str!("../puzzle/bank.txt"));
}

#[test]
fn every_win_in_the_bank_ends_in_five_or_in_a_four_that_may_not_be_blocked() {
    for puzzle in bank().iter().filter(|puzzle| !puzzle.theme.is_defence()) {
        let attacker = puzzle.state.turn();
        let end = after_line(&puzzle.state, &puzzle.line).unwrap();
        if end.outcome().is_some_and(|outcome| outcome.winner() == Some(attacker)) {
            continue;
        }
        let block = threats_of(&end, !end.turn())[0].points[0];
        assert!(end.check(block).is_err(), "{puzzle:?}");
    }
}

#[test]
fn every_puzzle_has_the_theme_that_its_solution_shows() {
    for puzzle in bank() {
        let theme = if puzzle.theme.is_defence() {
            Theme::of_defence(&puzzle.state)
        } else {
            Theme::of_win(&puzzle.state, &puzzle.line)
        };
        assert_eq!(theme, puzzle.theme, "{}", position::write(&puzzle.state));
    }
}

#[test]
fn every_rule_has_quick_wins_on_a_nearly_empty_board() {
    for rule in Rule::ALL {
        for theme in [Theme::Five, Theme::OpenFour] {
            let under_rule = puzzles_of(theme).filter(|puzzle| puzzle.state.rule() == rule);
            let nearly_empty = under_rule.filter(|puzzle| stone_count(&puzzle.state) <= 12);
            assert!(nearly_empty.count() >= 6, "{rule} {theme:?}");
        }
    }
}

#[test]
fn of_two_wins_of_one_length_the_one_that_fewer_levels_find_is_rated_higher() {
    let alike = puzzles_of(Theme::DoubleThree)
        .filter(|puzzle| puzzle.line.len() == 5 && stone_count(&puzzle.state) < 20);
    let ratings: Vec<_> = alike.filter_map(|puzzle| puzzle.rating).collect();
    // The bank has each theme's puzzles from the easiest to the hardest.
    assert!(ratings[ratings.len() - 1] - ratings[0] > 250, "{ratings:?}");
}

#[test]
fn the_easiest_puzzles_are_solved_by_their_solutions_however_they_are_turned() {
    let easiest = Theme::MINED.into_iter().flat_map(|theme| puzzles_of(theme).take(2));
    for (puzzle, symmetry) in easiest.zip(Symmetry::all().cycle()) {
        assert_solved_by_revealed_moves(&puzzle.problem().turned(symmetry));
    }
}

#[test]
#[ignore = "slow: run it in a release build after mining"]
fn every_puzzle_is_solved_by_its_solution() {
    for puzzle in bank() {
        assert_solved_by_revealed_moves(&puzzle.problem());
    }
}

#[test]
fn a_second_solution_is_accepted_too() {
    let state = State::set_up(Rule::Freestyle, board("e8 f8 g8 h9 h10 i7 i6", "d8"), Colour::Black);
    let problem = Puzzle::new(Theme::Fours, &state, points("h8")).problem();
    assert_eq!(answer(&problem, point("h8")), Answer::Reply(point("i8")));
    assert_eq!(answer(&problem, point("i8")), Answer::Reply(point("h8")));
}

#[test]
fn a_wrong_move_is_told_what_it_is_not_and_what_it_allows() {
    let board = board("e8 f8 g8 h9 h10", "d8 c3 d3 e3");
    let state = State::set_up(Rule::Freestyle, board, Colour::Black);
    for (theme, wanted) in [(Theme::FourThree, RowShape::Four), (Theme::Five, RowShape::Five)] {
        let problem = Puzzle::new(theme, &state, points("h8")).problem();
        let refutation = refutation(&problem, point("h11"));
        assert_eq!(refutation.missed_goals, [MissedGoal::ShapeMissing(wanted)]);
        assert!(matches!(refutation.reason, Some(Reason::Unblocked(_))));
        assert_eq!(refutation.line.len(), 3);
    }
}

#[test]
fn a_wrong_defence_is_answered_by_a_win() {
    for puzzle in puzzles_of(Theme::OnlyDefence).take(3) {
        let in_a_corner = legal_moves(&puzzle.state).next().unwrap();
        let refutation = refutation(&puzzle.problem(), in_a_corner);
        assert!(refutation.reason.is_some());
        assert!(refutation.line.len() > 2);
    }
}

#[test]
fn a_puzzle_keeps_the_last_move_when_it_is_stored_and_when_it_is_turned() {
    let played = state(Rule::Renju, "h8 c3 i8 j2 j8");
    let puzzle = Puzzle::new(Theme::OwnMistake, &played, points("k8"));
    let text = position::write(&puzzle.state);
    assert_eq!(text, "renju 15 white h8i8J8 j2c3");
    assert_eq!(position::read(&text).unwrap(), puzzle.state);
    assert_eq!(position::read(&text.to_lowercase()).unwrap().last_stone(), None);

    for symmetry in Symmetry::all() {
        let turned = puzzle.problem().turned(symmetry).state;
        assert_eq!(turned.last_stone(), Some(symmetry.apply(point("j8"), turned.size())));
    }
}

#[test]
fn a_block_at_the_wrong_end_is_named_and_the_clue_has_both_lines() {
    let board = board("g7 f5 e8 i8 d4", "e6 f6 g6 h7 h8");
    let state = State::set_up(Rule::Freestyle, board, Colour::Black);
    let problem = Puzzle::new(Theme::WhichEnd, &state, points("h6")).problem();
    let refutation = refutation(&problem, point("d6"));
    assert!(matches!(refutation.missed_goals[..], [MissedGoal::WrongEnd(_)]));
    let Some(Idea::BlocksTwo([three, two])) = refutation.clue else { panic!("{refutation:?}") };
    assert_eq!((three.shape, three.stones), (RowShape::OpenThree, points("e6 f6 g6")));
    assert_eq!((two.shape, two.stones), (RowShape::OpenTwo, points("h7 h8")));
}

#[test]
fn a_clue_names_stones_of_the_right_colours_and_never_the_move() {
    for puzzle in bank().iter().step_by(20) {
        let right = puzzle.problem().right_move(&puzzle.state, &Stop::default()).unwrap();
        let Some(idea) = right.idea else {
            assert!(matches!(puzzle.theme, Theme::Quiet | Theme::OnlyDefence), "{puzzle:?}");
            continue;
        };
        let are_of = |stones: Vec<Point>, colour| {
            stones.iter().all(|&stone| puzzle.state.board().get(stone) == Some(colour))
        };
        assert!(are_of(idea.own_stones(), puzzle.state.turn()), "{puzzle:?}");
        assert!(are_of(idea.opposing_stones(), !puzzle.state.turn()), "{puzzle:?}");
    }
}

#[test]
fn a_solution_is_explained_by_its_first_move_and_the_one_that_decides_it() {
    for puzzle in puzzles_of(Theme::FourThree).take(20) {
        let key_moves = puzzle.problem().key_moves(&puzzle.line);
        assert!(key_moves[0].idea.is_fork(), "{puzzle:?}");
        assert_eq!(key_moves[0].point, puzzle.line[0]);
    }
    for puzzle in puzzles_of(Theme::Trap).take(20) {
        let decisive = puzzle.problem().key_moves(&puzzle.line).pop().unwrap();
        assert!(matches!(decisive.idea, Idea::Traps { .. }), "{puzzle:?}");
        assert_eq!(Some(&decisive.point), puzzle.line.last());
    }
}
