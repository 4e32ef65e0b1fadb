//! Single moves are graded and explained, and whole games are reviewed.

use gomoku_engine::Stop;
use gomoku_rules::testing::{game, point, state};
use gomoku_rules::{Colour, FoulKind, Game, Rule};

use super::{NODES, points};
use crate::{
    Advice, Grade, Judge, Judgement, Reason, Review, ReviewEffort, ReviewUpdate, ThreatKind,
    WinKind, review,
};

/// Black ignores White's open three with the seventh move, and loses.
const LOST_GAME: &str = "c3 h8 d4 i8 o15 j8 a15 k8 g8 l8";

fn judge(rule: Rule, moves: &str, played: &str) -> Judgement {
    Judge::new(NODES).judge(&state(rule, moves), point(played), &Stop::default()).unwrap()
}

fn review_on(threads: usize, game: &Game) -> Review {
    review(game, None, ReviewEffort { nodes: NODES, threads }, &Stop::default(), |_| {})
}

#[test]
fn an_ignored_three_is_named_with_its_stones() {
    let advice = judge(Rule::Freestyle, "f6 h7 g7 g6 h8", "a1").advice.unwrap();
    let Reason::Unblocked(three) = &advice.reason else { panic!("{advice:?}") };
    assert_eq!(three.kind, ThreatKind::OpenThree);
    assert_eq!(three.ends(), (point("f6"), point("h8")));
    assert!(points("e5 i9").contains(&advice.better));
    assert_eq!(advice.continuation.len(), 3);
}

#[test]
fn a_missed_five_is_an_inaccuracy_even_if_the_win_remains() {
    let advice = judge(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 g8", "c10").advice.unwrap();
    assert!(matches!(advice.reason, Reason::Missed(win) if win.kind == WinKind::Five));

    let with_open_four = judge(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 o15", "c10");
    assert_eq!(with_open_four.grade, Grade::Inaccuracy);
}

#[test]
fn a_foul_in_a_record_is_a_blunder() {
    let judgement = judge(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 o1", "h8");
    let Some(Advice { reason: Reason::Foul { kind, stones }, .. }) = judgement.advice else {
        panic!("{judgement:?}")
    };
    assert_eq!(judgement.grade, Grade::Blunder);
    assert_eq!(kind, FoulKind::DoubleThree);
    assert_eq!(stones.len(), 6);
}

#[test]
fn a_three_that_both_sides_overlook_for_three_moves_is_one_oversight_each() {
    let game = game(Rule::Freestyle, "f6 h7 g7 g6 h8 a1 o1 a15 o15 a8 i9 e5 j10");
    let review = review_on(1, &game);
    let oversights = review.oversights(None).into_iter().map(|oversight| oversight.steps);
    let repeated: Vec<_> = oversights.filter(|steps| steps.len() > 1).collect();
    // Steps count from 0, so the even ones are Black's moves and the odd ones White's.
    assert_eq!(repeated, [vec![6, 8], vec![5, 7, 9]]);
}

#[test]
fn a_review_finds_the_losing_move_on_any_number_of_threads() {
    let game = game(Rule::Freestyle, LOST_GAME);
    let review = review_on(1, &game);
    assert_eq!(review, review_on(3, &game));
    assert_eq!(review.losing_move(), Some(6));
    assert!(review.accuracy(Colour::Black) < review.accuracy(Colour::White));
}

#[test]
fn a_review_on_one_thread_does_no_work_while_it_reports() {
    // With a thread of its own, the judge could go on after the first report has stopped it.
    let stop = Stop::default();
    let effort = ReviewEffort { nodes: NODES, threads: 1 };
    let review = review(&game(Rule::Freestyle, LOST_GAME), None, effort, &stop, |update| {
        if matches!(update, ReviewUpdate::Ending(_)) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
        stop.raise();
    });
    assert_eq!(review.judgements.iter().flatten().count(), 1);
}

#[test]
fn a_cancelled_review_judges_nothing() {
    let stop = Stop::default();
    stop.raise();
    let effort = ReviewEffort { nodes: NODES, threads: 2 };
    let review = review(&game(Rule::Freestyle, "h8 h9 i8"), None, effort, &stop, |_| {});
    assert_eq!(review, Review::unjudged(3));
}
