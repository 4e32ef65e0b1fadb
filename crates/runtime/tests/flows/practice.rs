//! Lessons, puzzles and the placement test.

use gomoku_app::screens::learn::Event::{Next, Reveal, TryAgain};
use gomoku_app::screens::learn::{Exercise, PracticePlan, PracticeScreen, Showing};
use gomoku_coach::course::{self, course};
use gomoku_coach::problem::{Answer, Refutation};
use gomoku_coach::progress::AttemptResult;
use gomoku_rules::Level;

use super::*;

const DAY: Duration = Duration::from_hours(24);

impl Rig {
    fn practice(&self) -> &PracticeScreen {
        let Screen::Practice(practice) = self.app.screen() else { panic!("there is no puzzle") };
        practice
    }

    fn exercise(&self) -> Option<&Exercise> {
        match self.app.screen() {
            Screen::Practice(it) => Some(&it.exercise),
            Screen::PlacementTest(it) => Some(&it.exercise),
            Screen::Lesson(it) if let Showing::Exercise(exercise) = &it.showing => Some(exercise),
            _ => None,
        }
    }

    /// Plays the solution, which the coach calls right or wrong.
    fn attempt(&mut self, is_right: bool) {
        self.now.wall += Duration::from_secs(1);
        self.input(self.exercise().unwrap().problem.solution.map(Input::Press));
        let wrong = Answer::Refuted(Refutation {
            line: parse_moves("a1 a2").unwrap(),
            ..Refutation::default()
        });
        reply!(self, JudgeAttempt, if is_right { Answer::Solved } else { wrong });
    }

    fn marks(&self) -> Vec<(AttemptResult, bool)> {
        self.app.cx.progress.attempts.values().map(|it| (it.result, it.rating.is_some())).collect()
    }
}

#[test]
fn today_starts_a_newcomer_on_the_first_lesson_which_ends_in_a_coached_game() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::Practice(PracticePlan::Today));
    rig.wait(1000);
    assert_eq!(rig.moves(), "f6");
    for _ in &course()[0].steps {
        if rig.exercise().is_some() {
            rig.attempt(true);
        }
        rig.send(Next);
    }
    assert!(rig.app.cx.progress.done_lessons.contains(course::FIRST_LESSON));
    rig.send(Next);
    rig.press("h8");
    reply!(rig, CheckMove, None);
    assert_eq!((rig.searches()[0].1.level, rig.app.cx.settings.warnings), (Level::MIN, false));
}

#[test]
fn every_attempt_is_logged_and_a_failed_puzzle_returns_turned_the_next_day() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::Practice(PracticePlan::Puzzles(None)));
    let (id, first) = (rig.practice().puzzle().id, rig.practice().exercise.problem.state.clone());
    rig.attempt(false);
    for stones in [0, 1, 2] {
        assert_eq!(rig.app.scene().unwrap().marks.ghosts.len(), stones);
        rig.wait(1000);
    }
    rig.send(TryAgain);
    rig.attempt(true);
    rig.send(Next);
    rig.attempt(true);
    rig.now.wall += DAY;
    rig.act([Next, Reveal]);
    let marks = [
        (AttemptResult::Failed, true),
        (AttemptResult::SolvedOnRetry, false),
        (AttemptResult::Solved, true),
        (AttemptResult::Failed, true),
    ];
    assert_eq!(rig.marks(), marks);

    rig.open(Route::Practice(PracticePlan::Today));
    assert_eq!((rig.practice().puzzle().id, rig.practice().place()), (id, (1, 4)));
    assert_ne!(rig.practice().exercise.problem.state, first);
    rig.act([Next; 5]);
    assert!(matches!(rig.app.screen(), Screen::Lesson(it) if it.lesson.id == course::FIRST_LESSON));
}

#[test]
fn a_timed_run_moves_on_by_itself_and_ends_after_three_minutes() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::Practice(PracticePlan::Run));
    for is_right in [true, false, true] {
        rig.attempt(is_right);
        rig.wait(1000);
    }
    assert_eq!((rig.practice().place().0, rig.practice().is_over), (4, false));
    rig.wait(177_000);
    assert_eq!(
        (rig.app.cx.progress.best_run, rig.practice().is_over, rig.app.deadline()),
        (2, true, None)
    );
    assert!(rig.marks().iter().all(|it| !it.1), "a run is unrated");
}

#[test]
fn the_placement_test_stops_at_the_first_chapter_with_two_misses() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::PlacementTest);
    for is_right in [true, false, true, false, false] {
        rig.attempt(is_right);
        rig.send(Next);
    }
    rig.send(Next);
    assert!(matches!(rig.app.screen(), Screen::Lesson(it) if it.lesson.id == "double-four"));
    assert_eq!(rig.app.cx.progress.next_lesson().unwrap().id, "double-four");
}

#[test]
fn a_failed_problem_from_a_file_is_kept_and_a_file_without_any_says_so() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    let folder = tempfile::tempdir().unwrap();
    for (text, is_posed) in [("h8 a1", false), ("h8 a1 i8 a3 j8 o1", true)] {
        let path = folder.path().join("problems.txt");
        std::fs::write(&path, text).unwrap();
        rig.pick(gomoku_app::services::picker::Purpose::Problems, &path);
        rig.work();
        assert_eq!((rig.exercise().is_some(), rig.notices().is_empty()), (is_posed, is_posed));
    }
    rig.attempt(false);
    assert_eq!(
        rig.app.cx.progress.due_puzzles(&Default::default(), u64::MAX)[0].line[0],
        rig.practice().puzzle().line[0]
    );
}
