//! When puzzles come back, and which ones the player gets next.

use gomoku_rules::Rule;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{LOSS, puzzles_of, reviewed_game};
use crate::Habit;
use crate::insight::{GameKey, OwnNames};
use crate::lookahead::stone_count;
use crate::progress::AttemptResult::{self, Failed, Solved, SolvedOnRetry};
use crate::progress::{Progress, PuzzleQuery, UnixMillis};
use crate::puzzle::{Puzzle, Theme, bank};

const DAY: UnixMillis = 24 * 60 * 60 * 1000;

fn attempt(progress: &mut Progress, puzzle: &Puzzle, at: UnixMillis, result: AttemptResult) {
    progress.merge(progress.new_attempt(at, puzzle.id, result, puzzle.rating));
}

fn add_loss(progress: &mut Progress, played_at: UnixMillis, habit: Habit) {
    let key = GameKey { played_at, moves_hash: 0 };
    progress.reviewed_games.insert(key, reviewed_game(LOSS, Some(habit)));
}

fn due(progress: &Progress, now: UnixMillis) -> Vec<Puzzle> {
    progress.due_puzzles(&OwnNames::default(), now)
}

/// The first five intervals of a failed puzzle, in days, if it is then always solved `early`
/// milliseconds before its interval is over.
fn intervals_when_early_by(early: UnixMillis) -> Vec<u64> {
    let names = OwnNames::default();
    let puzzle = &bank()[0];
    let mut progress = Progress::default();
    let mut now = DAY;
    attempt(&mut progress, puzzle, now, Failed);

    let mut intervals = Vec::new();
    for _ in 0..5 {
        let days = progress.intervals(&names, now)[&puzzle.id].days;
        now += days * DAY - early;
        assert_eq!(progress.due_ids(&names, now), [puzzle.id]);
        attempt(&mut progress, puzzle, now, Solved);
        intervals.push(days);
    }
    intervals
}

#[test]
fn a_failed_puzzle_comes_back_the_next_day_and_a_solved_one_never() {
    let failed = &bank()[0];
    let solved = &bank()[1];
    let mut progress = Progress::default();
    attempt(&mut progress, solved, DAY, Solved);
    attempt(&mut progress, failed, DAY, Failed);
    attempt(&mut progress, failed, DAY + 9000, SolvedOnRetry);
    assert_eq!(due(&progress, DAY + 10_000), []);
    assert_eq!(due(&progress, 2 * DAY), std::slice::from_ref(failed));

    // No date is so late that it overflows the schedule.
    attempt(&mut progress, failed, UnixMillis::MAX, Failed);
    assert_eq!(progress.intervals(&OwnNames::default(), DAY).len(), 1);
}

#[test]
fn a_puzzle_comes_back_ever_more_seldom() {
    let days = intervals_when_early_by(0);
    assert!(days.is_sorted() && days[0] == 1 && days[4] > 20, "{days:?}");
}

#[test]
fn practice_a_few_hours_early_shortens_no_interval() {
    let on_time = intervals_when_early_by(0);
    assert_eq!(intervals_when_early_by(1), on_time);
    assert_eq!(intervals_when_early_by(DAY / 4), on_time);
}

#[test]
fn what_was_due_stays_so_when_the_clock_is_put_back_and_solving_it_still_counts() {
    let today = 20_000 * DAY;
    let mut progress = Progress::default();
    // The player has failed a puzzle every third day, 147 times, and has lost a game today.
    for (puzzle, age) in bank()[1..148].iter().zip((1..148).rev()) {
        attempt(&mut progress, puzzle, today - 3 * age * DAY, Failed);
    }
    add_loss(&mut progress, today, Habit::Four);
    assert_eq!(due(&progress, today).len(), 148);

    let put_back = today - 400 * DAY;
    assert_eq!(due(&progress, put_back).len(), 148);
    for puzzle in due(&progress, put_back) {
        attempt(&mut progress, &puzzle, put_back, Solved);
    }
    assert_eq!(due(&progress, put_back + 1), []);
    assert_eq!(due(&progress, put_back + 200 * DAY).len(), 148);
}

#[test]
fn a_date_that_was_once_far_ahead_holds_up_no_later_practice() {
    let puzzle = &bank()[0];
    let mut progress = Progress::default();
    attempt(&mut progress, puzzle, 50_000 * DAY, Failed);
    assert_eq!(due(&progress, DAY).len(), 1);

    attempt(&mut progress, puzzle, DAY, Failed);
    assert_eq!(due(&progress, DAY).len(), 0);
    assert_eq!(due(&progress, 2 * DAY).len(), 1);
}

#[test]
fn the_first_puzzles_are_quick_wins_under_the_players_rule_and_later_ones_follow_the_rating() {
    const TRUE_STRENGTH: i32 = 1200;
    let mut rng = StdRng::seed_from_u64(5);
    let mut progress = Progress::default();
    let mut picked = Vec::new();
    for at in 0..60 {
        let query = PuzzleQuery { theme: None, rating: progress.puzzle_rating(), rule: Rule::Caro };
        let puzzle = progress.pick_puzzle(query, &[], &mut rng).unwrap();
        assert!(!progress.has_tried(puzzle.id));
        let result = if puzzle.rating < Some(TRUE_STRENGTH) { Solved } else { Failed };
        attempt(&mut progress, puzzle, at, result);
        picked.push(puzzle);
    }
    for puzzle in &picked[..5] {
        assert!(matches!(puzzle.moves(), Some(1 | 2)));
        assert_eq!(puzzle.state.rule(), Rule::Caro);
        assert!(stone_count(&puzzle.state) <= 14);
    }
    let rating = progress.puzzle_rating();
    assert!(rating.abs_diff(TRUE_STRENGTH) < 200, "{rating}");
}

#[test]
fn the_weakest_theme_is_that_of_the_costliest_habit_or_else_the_one_failed_most() {
    let names = OwnNames::default();
    let mut progress = Progress::default();
    assert_eq!(progress.weakest_theme(&names), None);

    for (theme, result) in [(Theme::Fours, Solved), (Theme::Quiet, Failed)] {
        for puzzle in puzzles_of(theme).take(3) {
            attempt(&mut progress, puzzle, 1, result);
        }
    }
    assert_eq!(progress.weakest_theme(&names), Some(Theme::Quiet));

    for played_at in 0..5 {
        add_loss(&mut progress, played_at, Habit::WrongEnd);
    }
    assert_eq!(progress.weakest_theme(&names), Some(Theme::WhichEnd));
}
