//! The built-in lessons are true and complete, and a faulty lesson is refused with its cause.

use std::collections::HashSet;
use std::path::Path;

use gomoku_engine::Stop;
use gomoku_rules::testing::point;
use gomoku_rules::{Action, Colour};

use super::{assert_solved_by_revealed_moves, points};
use crate::StoneRow;
use crate::course::{Lesson, LessonFile, LessonStep, StepActivity, StepError, course, find, prove};
use crate::problem::{Advantage, Answer, Goal, MissedGoal, Problem};
use crate::{Habit, RowShape};

const PROOF_NODES: u64 = 10_000;

fn read_lesson(text: &str) -> Result<Lesson, StepError> {
    let file: LessonFile = ron::from_str(text).unwrap();
    file.into_lesson(Path::new("07-a-name.ron"))
}

fn lesson_with_steps(steps: &str) -> Result<Lesson, StepError> {
    read_lesson(&format!(r#"Lesson(version: 1, title: "T", chapter: "C", steps: [{steps}])"#))
}

fn asks_something(step: &LessonStep) -> bool {
    matches!(step.activity, StepActivity::Solve { .. })
}

/// Proves half of the course. The halves are two tests, so that they run side by side.
fn prove_every_other_lesson(first: usize) {
    for lesson in course().iter().skip(first).step_by(2) {
        assert_eq!(prove(lesson, PROOF_NODES, &Stop::default()), [], "{}", lesson.id);
    }
}

#[test]
fn every_claim_of_the_odd_lessons_holds() {
    prove_every_other_lesson(0);
}

#[test]
fn every_claim_of_the_even_lessons_holds() {
    prove_every_other_lesson(1);
}

#[test]
#[ignore = "slow: run it in a release build after a change to the engine"]
fn every_lesson_is_solved_by_its_solutions() {
    for step in course().iter().flat_map(|lesson| &lesson.steps) {
        if let StepActivity::Solve { problem, .. } = &step.activity
            && problem.solution.is_some()
        {
            assert_solved_by_revealed_moves(problem);
        }
    }
}

#[test]
fn each_of_30_lessons_shows_asks_and_ends_with_problems() {
    let ids: HashSet<_> = course().iter().map(|lesson| &lesson.id).collect();
    assert_eq!(ids.len(), course().len());
    assert!(ids.len() >= 30);

    for lesson in course() {
        let teaching: Vec<_> = lesson.steps.iter().filter(|step| !step.is_problem).collect();
        assert!(!asks_something(teaching[0]), "{}", lesson.id);
        assert!(teaching.into_iter().any(asks_something), "{}", lesson.id);

        let problems: Vec<_> = lesson.steps.iter().filter(|step| step.is_problem).collect();
        assert!(problems.len() >= 2, "{}", lesson.id);
        assert!(problems.into_iter().all(asks_something), "{}", lesson.id);
    }
}

#[test]
fn every_habit_has_its_lesson() {
    // Tracing an enum's serde format yields a value of each variant.
    let mut tracer = gomoku_record::schema_check::tracer();
    let (_, habits) = tracer.trace_simple_type::<Habit>().unwrap();
    assert!(habits.len() > 10);
    for habit in habits {
        assert!(find(habit.remedy().lesson_id).is_some(), "{habit:?}");
    }
}

#[test]
fn the_example_in_the_manual_holds() {
    let manual = include_str!("../../../../docs/lessons.md");
    let first_code_block = manual.split("```").nth(1).unwrap();
    let lesson = read_lesson(first_code_block.trim_start_matches("ron")).unwrap();
    assert_eq!(lesson.steps.len(), 3);
    assert_eq!(prove(&lesson, PROOF_NODES, &Stop::default()), []);
}

#[test]
fn a_false_claim_is_named_with_its_step() {
    let open_three = r#"size: 9, black: "c5 d5 e5", white: "a1 a9""#;
    // Each of these is false of Black's open three. `Look` is wrong because it claims nothing.
    for wrong in [
        "claims: [Wins(White)]",
        "claims: [Harmless(Black)]",
        r#"claims: [Is(Four, "d5")]"#,
        r#"claims: [Forbidden("f5")]"#,
        r#"task: Win(FourThree, "f5")"#,
        r#"task: Win(OpenFour, "g5")"#,
        r#"turn: White, task: Hold("a5")"#,
        "task: Choose(White)",
        "task: Look",
    ] {
        let lesson = lesson_with_steps(&format!("Step(), Step({open_three}, {wrong})")).unwrap();
        let errors = prove(&lesson, 1000, &Stop::default());
        assert!(matches!(errors[..], [StepError { number: 2, .. }]), "{wrong}: {errors:?}");
    }
}

#[test]
fn a_step_that_cannot_be_played_is_refused_with_the_cause() {
    for (step, message) in [
        (r#"black: "h8", white: "h8""#, "step 1: h8 is occupied"),
        (r#"size: 9, marks: "m1""#, "step 1: m1 is off the 9x9 board"),
        (r#"task: Watch("h8 h8")"#, "step 1: h8 is occupied"),
        ("task: Foul", "step 1: no move is forbidden"),
        ("task: Make([Five])", "step 1: no move makes those shapes"),
        (r#"task: Hold("")"#, "step 1: Hold needs a move"),
    ] {
        let error = lesson_with_steps(&format!("Step({step})")).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn a_lessons_id_is_its_files_name_without_the_number() {
    assert_eq!(lesson_with_steps("Step()").unwrap().id, "a-name");
}

#[test]
fn each_kind_of_task_names_a_wrong_answer() {
    let place = |name| Action::Place(point(name));
    for (step, wrong, missed_goal) in [
        (
            r#"black: "g8 i8", task: Make([OpenThree])"#,
            place("l8"),
            MissedGoal::ShapeMissing(RowShape::OpenThree),
        ),
        (
            r#"black: "g8 h8 i9 i10", white: "f8", task: Make([OpenThree])"#,
            place("j8"),
            MissedGoal::Closed { made: RowShape::Three, wanted: RowShape::OpenThree },
        ),
        (
            r#"rule: Renju, black: "f7 g7 h8 h9 j9", white: "d7 j7", task: Foul"#,
            place("h7"),
            MissedGoal::FalseThree,
        ),
        (
            r#"black: "g8 i8 h9 h10", task: Make([OpenThree, OpenThree])"#,
            place("h11"),
            MissedGoal::OnlyOne(RowShape::OpenThree),
        ),
        (
            r#"rule: Renju, black: "g8 i8 h9 h10", task: Foul"#,
            place("h11"),
            MissedGoal::NotForbidden,
        ),
        (
            r#"moves: "h8 h9", task: Open("D4")"#,
            place("a1"),
            MissedGoal::OtherOpening { made: None, right: Some(point("g9")) },
        ),
        (
            r#"black: "g8 h8 i8", task: Choose(Black)"#,
            Action::Choose(Colour::White),
            MissedGoal::Favours(
                Colour::Black,
                Advantage::OpenRow(StoneRow {
                    shape: RowShape::OpenThree,
                    stones: points("g8 h8 i8"),
                }),
            ),
        ),
    ] {
        let lesson = lesson_with_steps(&format!("Step({step})")).unwrap();
        let StepActivity::Solve { problem, .. } = &lesson.steps[0].activity else {
            panic!("{step}")
        };
        let answer = |attempt| problem.answer(&problem.state, attempt, &Stop::default());

        let Answer::Refuted(refutation) = answer(wrong) else { panic!("{step}") };
        assert_eq!(refutation.missed_goals, [missed_goal], "{step}");

        let right = match problem.goal {
            Goal::Choose(colour) => Action::Choose(colour),
            _ => Action::Place(problem.solution.unwrap()),
        };
        assert!(matches!(answer(right), Answer::Solved | Answer::Explained(_)), "{step}");
    }
}

fn problem_of(step: &str) -> Problem {
    let lesson = lesson_with_steps(&format!("Step({step})")).unwrap();
    let StepActivity::Solve { problem, .. } = &lesson.steps[0].activity else { panic!("{step}") };
    problem.clone()
}

#[test]
fn a_step_turns_down_a_win_that_does_without_its_idea() {
    // Black has a double four at h8, and an open three from c3 to e3.
    let stones = r#"black: "e8 f8 g8 h9 h10 h11 c3 d3 e3", white: "d8 h12""#;
    for (task, other_win) in [
        (r#"Win(DoubleFour, "h8")"#, "f3"),
        (r#"Win(OpenFour, "f3")"#, "h8"),
        (r#"Win(Quiet, "m12")"#, "f3"),
        (r#"Win(Fours, "h8"), marks: "h8""#, "i8"),
    ] {
        let problem = problem_of(&format!("{stones}, task: {task}"));
        let answer = |point| problem.answer(&problem.state, Action::Place(point), &Stop::default());
        let Answer::Refuted(refutation) = answer(point(other_win)) else { panic!("{task}") };
        assert_eq!(refutation.missed_goals, [MissedGoal::OtherWin], "{task}");
    }
}

#[test]
fn a_trap_that_ordinary_fours_can_do_without_is_refused() {
    // White's four at f5 is a trap, and White's open three from m2 to m4 wins without one.
    let step = r#"Step(rule: Renju, black: "g8 h8 i9 i10", white: "j9 h7 g6 m2 m3 m4", turn: White,
        task: Win(Trap, "f5"))"#;
    let errors = prove(&lesson_with_steps(step).unwrap(), 1000, &Stop::default());
    assert!(errors[0].why.starts_with("ordinary fours win too"), "{errors:?}");
}

#[test]
fn a_step_on_fours_turns_down_a_four_after_which_only_threats_win() {
    // The four at f8 is blocked by a four, which Black can stop only with a lesser move.
    let stones = r#"black: "i5 h6 j6 g7 h7 h8 i8 j9", white: "j4 i6 i7 j7 g9 h9 i9 k10""#;
    let problem = problem_of(&format!(r#"{stones}, task: Win(FourThree, "h4")"#));
    let answer = problem.answer(&problem.state, Action::Place(point("f8")), &Stop::default());
    assert!(matches!(answer, Answer::Refuted(_)), "{answer:?}");
}
