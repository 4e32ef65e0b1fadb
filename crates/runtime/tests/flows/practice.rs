//! Lessons, puzzles and the *placement test*, which finds the lesson to start with.
//!
//! An *exercise* is the position that any of them asks the player to solve.

use gomoku_app::screens::learn::{
    Exercise, ExerciseEvent, LessonBoard, LessonEvent, PlacementEvent, PracticeEvent, PracticePlan,
    PracticeScreen,
};
use gomoku_app::services::picker::Purpose;
use gomoku_coach::course::{self, course};
use gomoku_coach::problem::{Answer, MissedGoal, Refutation};
use gomoku_coach::progress::AttemptResult;
use gomoku_rules::Level;

use super::*;

const DAY: Duration = Duration::from_hours(24);

/// What the coach says of a move.
#[derive(Clone, Copy)]
enum Judged {
    Right,
    Wrong,
}

impl Rig {
    fn opened_at(route: Route) -> Self {
        let mut rig = Self::new(GameMode::TwoPlayers);
        rig.open(route);
        rig
    }

    fn practice(&self) -> &PracticeScreen {
        let Screen::Practice(practice) = self.app.screen() else { panic!("there is no puzzle") };
        practice
    }

    fn lesson_id(&self) -> &str {
        let Screen::Lesson(screen) = self.app.screen() else { panic!("there is no lesson") };
        &screen.lesson.id
    }

    fn exercise(&self) -> Option<&Exercise> {
        match self.app.screen() {
            Screen::Practice(practice) => Some(&practice.exercise),
            Screen::PlacementTest(test) => Some(&test.exercise),
            Screen::Lesson(screen) => match &screen.board {
                LessonBoard::Exercise(exercise) => Some(exercise),
                LessonBoard::Line(_) => None,
            },
            _ => None,
        }
    }

    /// Plays the problem's solution, and judges it in the coach's place. A refutation has two
    /// moves.
    fn attempt(&mut self, judged: Judged) {
        self.now.wall += Duration::from_secs(1);
        let solution = self.exercise().unwrap().problem.solution.unwrap();
        self.input([Input::Press(solution)]);
        let answer = match judged {
            Judged::Right => Answer::Solved,
            Judged::Wrong => {
                let line = parse_moves("a1 a2").unwrap();
                Answer::Refuted(Refutation { line, ..Refutation::default() })
            }
        };
        reply!(self, JudgeAttempt, answer);
    }

    fn attempt_results(&self) -> Vec<AttemptResult> {
        self.app.cx.progress.attempts.values().map(|attempt| attempt.result).collect()
    }

    fn which_attempts_are_rated(&self) -> Vec<bool> {
        self.app.cx.progress.attempts.values().map(|attempt| attempt.rating.is_some()).collect()
    }

    /// Writes `moves` to a file, and opens that as problems to solve.
    fn pick_problems(&mut self, moves: &str) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("problems.txt");
        std::fs::write(&path, moves).unwrap();
        self.pick(Purpose::Problems, &path);
        self.run_effects();
    }
}

#[test]
fn today_starts_a_newcomer_on_the_first_lesson_which_ends_in_a_coached_game() {
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::Today));
    // The lesson's first step shows a line, and waits for the learner before each move.
    rig.wait_ms(5000);
    assert_eq!(rig.moves(), "");
    rig.send(LessonEvent::NextMove);
    rig.input([Input::Enter, Input::Enter, Input::Nudge { right: -1, up: 0 }]);
    assert_eq!(rig.moves(), "f6 f7");
    for _ in &course()[0].steps {
        if rig.exercise().is_some() {
            rig.attempt(Judged::Right);
        }
        rig.send(LessonEvent::Next);
    }
    assert!(rig.app.cx.progress.done_lessons.contains(course::FIRST_LESSON));

    rig.send(LessonEvent::Next);
    rig.press("h8");
    // The coach checks the move, although its warnings are off in the settings.
    reply!(rig, CheckMove, None);
    assert!(!rig.app.cx.settings.warnings);
    assert_eq!(rig.move_searches()[0].computer.level, Level::MIN);
}

#[test]
fn every_attempt_is_saved_and_a_failed_puzzle_returns_turned_the_next_day() {
    use AttemptResult::{Failed, Solved, SolvedOnRetry};
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::Puzzles(None)));
    let failed_puzzle = rig.practice().puzzle().id;
    let as_first_shown = rig.practice().exercise.problem.state.clone();
    rig.attempt(Judged::Wrong);
    for stones_shown in [0, 1, 2] {
        assert_eq!(rig.app.scene().unwrap().marks.ghosts.len(), stones_shown);
        rig.wait_ms(1000);
    }
    rig.send(PracticeEvent::Exercise(ExerciseEvent::TryAgain));
    rig.attempt(Judged::Right);
    rig.send(PracticeEvent::Next);
    rig.attempt(Judged::Right);
    rig.now.wall += DAY;
    rig.send(PracticeEvent::Next);
    rig.send(PracticeEvent::Exercise(ExerciseEvent::Help));
    assert_eq!(rig.attempt_results(), [Failed, SolvedOnRetry, Solved, Failed]);
    assert_eq!(rig.which_attempts_are_rated(), [true, false, true, true]);

    rig.open(Route::Practice(PracticePlan::Today));
    assert_eq!(rig.practice().puzzle().id, failed_puzzle);
    assert_eq!(rig.practice().puzzle_number(), 1);
    assert_eq!(rig.practice().puzzle_count(), Some(4));
    assert_ne!(rig.practice().exercise.problem.state, as_first_shown);
    rig.send_all([PracticeEvent::Next; 5]);
    assert_eq!(rig.lesson_id(), course::FIRST_LESSON);
}

#[test]
fn a_timed_run_moves_on_by_itself_and_ends_after_three_minutes() {
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::TimedRun));
    for judged in [Judged::Right, Judged::Wrong, Judged::Right] {
        rig.attempt(judged);
        rig.wait_ms(1000);
    }
    assert_eq!(rig.practice().puzzle_number(), 4);
    assert!(!rig.practice().is_over);

    rig.wait_ms(177_000);
    assert!(rig.practice().is_over);
    assert_eq!(rig.app.cx.progress.best_run, 2);
    assert_eq!(rig.app.deadline(), None);
    assert_eq!(rig.which_attempts_are_rated(), [false; 3]);
}

#[test]
fn the_placement_test_stops_at_the_first_chapter_with_two_misses() {
    use Judged::{Right, Wrong};
    let mut rig = Rig::opened_at(Route::PlacementTest);
    for judged in [Right, Wrong, Right, Wrong, Wrong] {
        rig.attempt(judged);
        rig.send(PlacementEvent::Next);
    }
    rig.send(PlacementEvent::Next);
    assert_eq!(rig.lesson_id(), "double-four");
    assert_eq!(rig.app.cx.progress.next_lesson().unwrap().id, "double-four");
}

#[test]
fn a_file_without_problems_says_so_and_a_failed_problem_from_a_file_is_kept() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.pick_problems("h8 a1");
    assert!(rig.exercise().is_none());
    assert!(!rig.notices().is_empty());

    rig.pick_problems("h8 a1 i8 a3 j8 o1");
    assert!(rig.exercise().is_some());
    assert!(rig.notices().is_empty());
    rig.attempt(Judged::Wrong);
    let ever_due = rig.app.cx.progress.due_puzzles(&Default::default(), u64::MAX);
    assert_eq!(ever_due[0].line[0], rig.practice().puzzle().line[0]);
}

#[test]
fn a_puzzles_theme_shows_only_once_it_is_solved_unless_the_player_chose_it() {
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::Puzzles(None)));
    assert_eq!(rig.practice().shown_theme(), None);
    rig.attempt(Judged::Right);
    let theme = rig.practice().puzzle().theme;
    assert_eq!(rig.practice().shown_theme(), Some(theme));

    rig.open(Route::Practice(PracticePlan::Puzzles(Some(theme))));
    assert_eq!(rig.practice().shown_theme(), Some(theme));
}

#[test]
fn help_gives_the_idea_then_the_area_and_only_then_the_move() {
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::Puzzles(None)));
    let problem = rig.practice().exercise.problem.clone();
    let right = problem.right_move(&problem.state, &gomoku_engine::Stop::default()).unwrap();
    for (area, ring) in [(None, None), (Some(right.area), None), (None, Some(right.point))] {
        rig.send(PracticeEvent::Exercise(ExerciseEvent::Help));
        reply!(rig, RevealAnswer, Some(right.clone()));
        let marks = rig.app.scene().unwrap().marks;
        assert!(!marks.lit.is_empty());
        assert_eq!((marks.area, marks.ring), (area, ring));
    }
}

#[test]
fn the_reply_that_a_refutation_names_is_marked_before_its_line_appears() {
    let mut rig = Rig::opened_at(Route::Practice(PracticePlan::Puzzles(None)));
    rig.press("a1");
    let named = parse_moves("o15").unwrap()[0];
    let missed_goals = vec![MissedGoal::RunsOut(named, None)];
    let refutation = Refutation { missed_goals, line: vec![named], ..Refutation::default() };
    reply!(rig, JudgeAttempt, Answer::Refuted(refutation));
    assert_eq!(rig.app.scene().unwrap().marks.targets[0].point, named);
}
