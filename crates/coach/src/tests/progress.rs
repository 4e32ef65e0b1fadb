use gomoku_record::Record;
use gomoku_rules::{Computer, Player, Seat};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::insight::{Insights, OwnNames, ReviewedGame, examples};
use crate::progress::{AttemptResult, Progress, UnixMillis};
use crate::puzzle::{Puzzle, Theme, bank};

const DAY: UnixMillis = 24 * 60 * 60 * 1000;

fn attempt(progress: &mut Progress, puzzle: &Puzzle, at: UnixMillis, result: AttemptResult) {
    progress.merge(progress.new_attempt(at, puzzle.id, result, puzzle.rating));
}

fn digest(half_points: u8, habit: Option<Habit>) -> ReviewedGame {
    let mistakes = habit
        .iter()
        .flat_map(|&it| [it; 2])
        .map(|it| crate::insight::OwnMistake { habit: Some(it), puzzle: bank()[0].clone() })
        .collect();
    ReviewedGame {
        name: String::new(),
        colour: Colour::Black,
        half_points,
        level: None,
        opening: None,
        accuracy: 50,
        mistakes,
    }
}

#[test]
fn a_failed_puzzle_comes_back_ever_more_seldom_and_a_solved_one_never() {
    let (mut progress, names, [failed, solved]) =
        (Progress::default(), OwnNames::default(), [0, 1].map(|it| &bank()[it]));
    attempt(&mut progress, solved, DAY, AttemptResult::Solved);
    attempt(&mut progress, failed, DAY, AttemptResult::Failed);
    attempt(&mut progress, failed, DAY + 9000, AttemptResult::SolvedOnRetry);
    assert_eq!(progress.due_puzzles(&names, DAY + 10_000), []);
    assert_eq!(progress.due_puzzles(&names, 2 * DAY), std::slice::from_ref(failed));

    let waits = waits(0);
    assert!(waits.is_sorted() && waits[0] == 1 && waits[4] > 20, "{waits:?}");
    attempt(&mut progress, failed, UnixMillis::MAX, AttemptResult::Failed);
    assert_eq!(progress.schedule(&names, DAY).len(), 1);
}

/// The days that a failed puzzle waits, if it is always solved this long before they are over.
fn waits(early: UnixMillis) -> Vec<u64> {
    let (mut progress, names, puzzle) = (Progress::default(), OwnNames::default(), &bank()[0]);
    let (mut now, mut waits) = (DAY, Vec::new());
    attempt(&mut progress, puzzle, now, AttemptResult::Failed);
    for _ in 0..5 {
        let days = progress.schedule(&names, now)[&puzzle.id].days;
        now += days * DAY - early;
        assert_eq!(progress.due_ids(&names, now), [puzzle.id]);
        attempt(&mut progress, puzzle, now, AttemptResult::Solved);
        waits.push(days);
    }
    waits
}

#[test]
fn practice_in_the_early_hours_shortens_no_wait() {
    assert_eq!([1, DAY / 4].map(waits), [waits(0), waits(0)]);
}

#[test]
fn what_was_due_stays_so_when_the_date_is_put_back_and_solving_it_still_counts() {
    let (mut progress, names) = (Progress::default(), OwnNames::default());
    let today = 20_000 * DAY;
    for (puzzle, age) in bank()[1..148].iter().zip((1..148).rev()) {
        attempt(&mut progress, puzzle, today - 3 * age * DAY, AttemptResult::Failed);
    }
    progress.reviewed_games.insert(
        crate::insight::GameKey { played_at: today, moves_hash: 0 },
        digest(0, Some(Habit::Four)),
    );
    let then = today - 400 * DAY;
    assert_eq!([today, then].map(|now| progress.due_puzzles(&names, now).len()), [148, 148]);

    for puzzle in progress.due_puzzles(&names, then) {
        attempt(&mut progress, &puzzle, then, AttemptResult::Solved);
    }
    assert_eq!(progress.due_puzzles(&names, then + 1), []);
    assert_eq!(progress.due_puzzles(&names, then + 200 * DAY).len(), 148);
}

#[test]
fn a_date_that_was_once_far_ahead_holds_up_no_later_practice() {
    let (mut progress, names, puzzle) = (Progress::default(), OwnNames::default(), &bank()[0]);
    attempt(&mut progress, puzzle, 50_000 * DAY, AttemptResult::Failed);
    assert_eq!(progress.due_puzzles(&names, DAY).len(), 1);
    attempt(&mut progress, puzzle, DAY, AttemptResult::Failed);
    assert_eq!([DAY, 2 * DAY].map(|now| progress.due_puzzles(&names, now).len()), [0, 1]);
}

#[test]
fn the_first_puzzles_are_quick_wins_under_the_players_rule_and_later_ones_follow_the_rating() {
    let (mut progress, mut rng) = (Progress::default(), StdRng::seed_from_u64(5));
    let mut met = Vec::new();
    for at in 0..60 {
        let puzzle = progress
            .pick_puzzle(
                crate::progress::PuzzleQuery {
                    theme: None,
                    rating: progress.puzzle_rating(),
                    rule: Rule::Caro,
                },
                &[],
                &mut rng,
            )
            .unwrap();
        assert!(!progress.has_tried(puzzle.id));
        let result =
            if puzzle.rating < Some(1200) { AttemptResult::Solved } else { AttemptResult::Failed };
        attempt(&mut progress, puzzle, at, result);
        met.push(puzzle);
    }
    for first in &met[..5] {
        assert!(
            first.moves() <= Some(2) && first.moves().is_some() && first.state.rule() == Rule::Caro
        );
        assert!(first.state.board().stones().count() <= 14);
    }
    assert!(progress.puzzle_rating().abs_diff(1200) < 200, "{}", progress.puzzle_rating());
}

#[test]
fn the_weakest_theme_is_that_of_the_costliest_habit_or_else_the_one_failed_most() {
    let (mut progress, names) = (Progress::default(), OwnNames::default());
    assert_eq!(progress.weakest_theme(&names), None);
    for (theme, result) in
        [(Theme::Fours, AttemptResult::Solved), (Theme::Quiet, AttemptResult::Failed)]
    {
        let puzzles = bank().iter().filter(|it| it.theme == theme).take(3);
        puzzles.for_each(|puzzle| attempt(&mut progress, puzzle, 1, result));
    }
    assert_eq!(progress.weakest_theme(&names), Some(Theme::Quiet));
    progress.reviewed_games.extend((0..5).map(|at| {
        (crate::insight::GameKey { played_at: at, moves_hash: 0 }, digest(0, Some(Habit::WrongEnd)))
    }));
    assert_eq!(progress.weakest_theme(&names), Some(Theme::WhichEnd));
}

#[test]
fn a_habit_counts_once_a_loss_and_nothing_is_said_of_too_few_games() {
    let (old, new, rare) = (Habit::Four, Habit::DiagonalSplitThree, Habit::Foul);
    let kinds = [
        (9, 0, Some(old)),
        (7, 0, Some(new)),
        (2, 0, Some(rare)),
        (11, 0, None),
        (6, 2, Some(rare)),
    ];
    let games: Vec<_> = kinds.into_iter().flat_map(|it| vec![digest(it.1, it.2); it.0]).collect();
    let games: Vec<_> = games.iter().collect();
    let found = Insights::of(&games);
    assert_eq!(
        (found.losses, found.habits),
        (20, vec![crate::insight::HabitCount { habit: new, losses: 7 }])
    );
    assert_eq!(
        found.by_colour,
        [(Colour::Black, crate::insight::ResultCounts { losses: 29, draws: 0, wins: 6 })]
    );
    assert_eq!((examples(&games, new).len(), examples(&games, old).len()), (14, 0));
    assert_eq!(Insights::of(&games[..4]), Insights::default());
}

#[test]
fn a_game_is_the_players_by_a_whole_name_or_against_the_computer() {
    let (names, person) =
        (OwnNames::new("; Wu,  Ann ;player1"), |name: &str| Player::Person(name.into()));
    let seat = |first, second| names.seat(&Record::new(first, second, game(Rule::Renju, "h8")));
    assert_eq!(seat(person("player10"), person("wu, ann")), Some(Seat::Second));
    assert_eq!(seat(person("player10"), person("")), None);
    assert_eq!(seat(person(""), Player::Computer(Computer::default())), Some(Seat::First));
    assert_eq!(seat(person("Bo"), Player::Computer(Computer::default())), Some(Seat::First));

    let mut progress = Progress::default();
    progress.reviewed_games.insert(
        crate::insight::GameKey { played_at: 0, moves_hash: 0 },
        ReviewedGame { name: "Player1".into(), ..digest(0, Some(Habit::Four)) },
    );
    assert_eq!([names, OwnNames::default()].map(|it| progress.due_puzzles(&it, 1).len()), [1, 0]);
}
