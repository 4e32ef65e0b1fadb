//! The coach's tasks and replies survive JSON, so that they can cross to a worker in a browser.

use std::cell::RefCell;
use std::fmt::Debug;

use gomoku_engine::{Engine, SearchGoal, Stop};
use gomoku_record::{ReadHints, Source};
use gomoku_rules::testing::{game, point, state};
use gomoku_rules::{Action, Colour, NodeId, Rule};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{LOSS, NODES, points, puzzles_of, reviewed_game};
use crate::analysis::{AnalysisUpdate, DeepSearch, StudyAnalysis};
use crate::course::{StepActivity, course};
use crate::lookahead::legal_moves;
use crate::position_graph::{GraphPosition, MoveQuality, PositionGraph};
use crate::puzzle::Theme;
use crate::{Habit, Hint, ReviewEffort, review};

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[track_caller]
fn assert_survives<T: Serialize + DeserializeOwned + Debug>(value: &T) {
    assert_eq!(format!("{:?}", through_json(value)), format!("{value:?}"));
}

#[test]
fn a_review_and_a_hint_survive() {
    let game = game(Rule::Renju, "f6 h7 g7 g6 h8 a1 o1 a15 o15 a8 i9");
    let stop = Stop::default();
    assert_survives(&review(&game, None, ReviewEffort { nodes: NODES, threads: 1 }, &stop, |_| {}));
    assert_survives(&Hint::find(&state(Rule::Renju, "f6 h7 g7 g6 h8 a1"), &stop));
    assert_survives(&reviewed_game(LOSS, Some(Habit::Four)));
}

#[test]
fn every_problem_of_the_course_and_a_refutation_survive() {
    for step in course().iter().flat_map(|lesson| &lesson.steps) {
        if let StepActivity::Solve { problem, .. } = &step.activity {
            assert_eq!(through_json(problem), *problem);
        }
    }
    let problem = puzzles_of(Theme::OnlyDefence).next().unwrap().problem();
    let wrong = Action::Place(legal_moves(&problem.state).next().unwrap());
    assert_survives(&problem.answer(&problem.state, wrong, &Stop::default()));
}

#[test]
fn an_analysis_and_its_updates_survive() {
    let won = state(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7");
    let analysis = StudyAnalysis {
        state: won.clone(),
        lines: 1,
        heat: true,
        left_out: points("a2"),
        graph: vec![(NodeId::ROOT, won)],
    };
    assert_survives(&analysis);
    assert_survives(&DeepSearch { goal: SearchGoal::Defences, lines: 2, left_out: points("a2") });

    let stop = Stop::default();
    let updates = RefCell::new(vec![AnalysisUpdate::Finished]);
    analysis.run(&mut Engine::new(0), &stop, &|update| {
        // The graph is the last of the quick results, and the long search is not needed here.
        if matches!(update, AnalysisUpdate::BlackChance { .. }) {
            stop.raise();
        }
        updates.borrow_mut().push(update);
    });
    assert!(updates.borrow().len() >= 4);
    assert_survives(&updates.into_inner());
}

#[test]
fn a_position_graph_survives_with_its_verdicts_and_comments() {
    // After h8, White's h9 is marked as a bad move. White's i9 is followed by a win for Black.
    let sgf = "(;GM[4]SZ[15]RU[Renju];B[hh](;W[hg]BM[1]C[Weak])(;W[ig];B[ii]GB[2]))";
    let source = Source::new(sgf.into(), ReadHints::default()).unwrap();
    let tree = source.games().next().unwrap().unwrap().record.game;
    let graph = through_json(&PositionGraph::of(tree));

    let before = GraphPosition::of(&state(Rule::Renju, "h8"));
    let after = |name| before.after(Action::Place(point(name))).id();
    let quality = |name| graph.move_quality(before.id(), after(name), Colour::White);
    assert_eq!(graph.edges_from(before.id()).len(), 2);
    assert_eq!(graph.comment(after("h9")), "Weak");
    assert_eq!(quality("h9"), Some(MoveQuality::Mistake));
    assert_eq!(quality("i9"), Some(MoveQuality::LosesLater));
    assert_eq!(quality("a1"), None);
}
