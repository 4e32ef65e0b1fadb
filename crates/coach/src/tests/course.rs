use std::collections::HashSet;
use std::path::Path;

use super::*;
use crate::course::{Lesson, LessonFile, LessonStep, StepActivity, StepError, course, find, prove};
use crate::problem::{Answer, Goal, MissedGoal};

const PROOF_NODES: u64 = 10_000;

fn lesson(steps: &str) -> Result<Lesson, StepError> {
    let text = format!(r#"Lesson(version: 1, title: "T", chapter: "C", steps: [{steps}])"#);
    ron::from_str::<LessonFile>(&text).unwrap().into_lesson(Path::new("07-a-name.ron"))
}

fn prove_every_other(first: usize) {
    for lesson in course().iter().skip(first).step_by(2) {
        assert_eq!(prove(lesson, PROOF_NODES, &Stop::default()), [], "{}", lesson.id);
    }
}

#[test]
fn every_claim_of_the_odd_lessons_holds() {
    prove_every_other(0);
}

#[test]
fn every_claim_of_the_even_lessons_holds() {
    prove_every_other(1);
}

#[test]
#[ignore = "slow: run it in a release build after a change to the engine"]
fn every_lesson_is_solved_by_its_solutions() {
    for step in course().iter().flat_map(|lesson| &lesson.steps) {
        match &step.activity {
            StepActivity::Solve { problem, .. } if problem.solution.is_some() => {
                puzzles::solve(problem)
            }
            _ => {}
        }
    }
}

#[test]
fn each_of_30_lessons_shows_asks_and_ends_with_problems() {
    let ids: HashSet<_> = course().iter().map(|lesson| &lesson.id).collect();
    assert!(ids.len() == course().len() && ids.len() >= 30);
    for lesson in course() {
        let (taught, problems): (Vec<_>, Vec<_>) =
            lesson.steps.iter().partition(|it| !it.is_problem);
        let asks = |step: &&LessonStep| matches!(step.activity, StepActivity::Solve { .. });
        assert!(!asks(&taught[0]) && taught.iter().any(asks), "{}", lesson.id);
        assert!(problems.len() >= 2 && problems.iter().all(asks), "{}", lesson.id);
    }
}

#[test]
fn every_habit_has_its_lesson() {
    let mut tracer = gomoku_record::schema_check::tracer();
    let habits = tracer.trace_simple_type::<Habit>().unwrap().1;
    assert!(
        habits.len() > 10 && habits.iter().all(|habit| find(habit.remedy().lesson_id).is_some())
    );
}

#[test]
fn the_example_in_the_manual_holds() {
    let manual = include_str!("../../../../docs/lessons.md");
    let example = manual.split("```").nth(1).unwrap().trim_start_matches("ron");
    let lesson = ron::from_str::<LessonFile>(example).unwrap().into_lesson(Path::new("x")).unwrap();
    assert_eq!((prove(&lesson, PROOF_NODES, &Stop::default()), lesson.steps.len()), (vec![], 3));
}

#[test]
fn a_false_claim_is_named_with_its_step() {
    let three = r#"size: 9, black: "c5 d5 e5", white: "a1 a9""#;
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
        let lesson = lesson(&format!("Step(), Step({three}, {wrong})")).unwrap();
        let faults = prove(&lesson, 1000, &Stop::default());
        assert!(matches!(faults[..], [StepError { number: 2, .. }]), "{wrong}: {faults:?}");
    }
}

#[test]
fn a_step_that_cannot_be_played_is_refused_with_the_cause() {
    for (step, why) in [
        (r#"black: "h8", white: "h8""#, "step 1: h8 is occupied"),
        (r#"size: 9, marks: "m1""#, "step 1: m1 is off the 9x9 board"),
        (r#"task: Watch("h8 h8")"#, "step 1: h8 is occupied"),
        ("task: Foul", "step 1: no move is forbidden"),
        ("task: Make([Five])", "step 1: no move makes those shapes"),
        (r#"task: Hold("")"#, "step 1: Hold needs a move"),
    ] {
        assert_eq!(lesson(&format!("Step({step})")).unwrap_err().to_string(), why);
    }
    assert_eq!(lesson("Step()").unwrap().id, "a-name");
}

#[test]
fn each_kind_of_task_names_a_wrong_answer() {
    let place = |at| Action::Place(point(at));
    for (step, wrong, missed_goal) in [
        (
            r#"black: "g8 i8", task: Make([OpenThree])"#,
            place("l8"),
            MissedGoal::ShapeMissing(RowShape::OpenThree),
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
        (r#"moves: "h8 h9", task: Open("D4")"#, place("a1"), MissedGoal::OtherOpening(None)),
        (
            r#"black: "g8 h8 i8", task: Choose(Black)"#,
            Action::Choose(Colour::White),
            MissedGoal::Favours(Colour::Black),
        ),
    ] {
        let lesson = lesson(&format!("Step({step})")).unwrap();
        let StepActivity::Solve { problem, .. } = &lesson.steps[0].activity else {
            panic!("{step}")
        };
        let answer = |action| problem.answer(&problem.state, action, &Stop::default());
        assert!(
            matches!(answer(wrong), Answer::Refuted(it) if it.missed_goal == Some(missed_goal)),
            "{step}"
        );
        let right = if let Goal::Choose(it) = problem.goal {
            Action::Choose(it)
        } else {
            Action::Place(problem.solution.unwrap())
        };
        assert_eq!(answer(right), Answer::Solved);
    }
}
