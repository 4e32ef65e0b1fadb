mod course;
mod progress;
mod puzzles;
mod reasons;

use gomoku_engine::Stop;
use gomoku_rules::testing::{board, game, point, state};
use gomoku_rules::{Colour, FoulKind, Rule, parse_moves};

use super::*;

const NODES: u64 = 1500;

fn points(names: &str) -> Vec<Point> {
    parse_moves(names).unwrap()
}

fn judge(rule: Rule, moves: &str, played: &str) -> Judgement {
    Judge::new(NODES).judge(&state(rule, moves), point(played), &Stop::default()).unwrap()
}

#[test]
fn figures_are_fours_and_real_open_threes() {
    let board = board("a1 a2 a4 a5 h8 i8 k8 d12 e12 f12 o6 o7 o8", "c12 o4 o10");
    let found = direct_threats(Rule::Freestyle, &board, Colour::Black);
    let found: Vec<_> = found.into_iter().map(|f| (f.kind, f.stones, f.points)).collect();
    let four = (ThreatKind::Four, points("a1 a2 a4 a5"), points("a3"));
    assert_eq!(found, [four, (ThreatKind::OpenThree, points("h8 i8 k8"), points("j8"))]);
}

#[test]
fn a_row_is_named_by_the_room_that_it_has() {
    use RowShape::*;
    for (rule, black, white, shapes) in [
        (Rule::Freestyle, "k8 h9", "h10", &[OpenTwo, Two][..]),
        (Rule::Freestyle, "g8 i8", "e8 k8", &[Three]),
        (Rule::Freestyle, "g8 i8", "f8 k8", &[]),
        (Rule::Freestyle, "e8 g8 i8 k8 h9 h11", "", &[Four, Four, OpenThree]),
        (Rule::Standard, "e8 f8 g8 j8", "", &[Four]),
        (Rule::Caro, "e8 f8 g8 i8", "d8 j8", &[]),
        (Rule::Renju, "f8 g8 i3 i4 i5 i6 i7 i9", "d8", &[Three, OpenTwo, OpenTwo]),
    ] {
        let made = rows(rule, &board(black, white), point("h8"), Colour::Black);
        assert_eq!(Vec::from_iter(made.iter().map(|row| row.shape)), shapes, "{black}");
    }
}

#[test]
fn a_three_that_both_sides_overlook_for_three_moves_is_one_oversight_each() {
    let game = game(Rule::Freestyle, "f6 h7 g7 g6 h8 a1 o1 a15 o15 a8 i9 e5 j10");
    let review =
        review(&game, ReviewEffort { nodes: NODES, threads: 1 }, &Stop::default(), |_, _| {});
    let runs = review.oversights(None, None).into_iter().filter(|it| it.steps.len() > 1);
    assert_eq!(Vec::from_iter(runs.map(|it| it.steps)), [vec![6, 8], vec![5, 7, 9]]);
    let moments = review.key_moments(Some(Colour::White), None);
    assert!(
        moments.len() <= 3
            && moments.iter().any(|it| Some(it.main_step) == review.losing_move(None))
    );
}

#[test]
fn an_ignored_three_is_named_with_its_stones() {
    let judgement = judge(Rule::Freestyle, "f6 h7 g7 g6 h8", "a1");
    let Some(Advice { better, reason: Reason::Unblocked(three), continuation }) = judgement.advice
    else {
        panic!("{judgement:?}")
    };
    assert_eq!((three.kind, three.ends()), (ThreatKind::OpenThree, (point("f6"), point("h8"))));
    assert!(points("e5 i9").contains(&better) && continuation.len() == 3);
}

#[test]
fn a_missed_five_is_a_slip_even_if_the_win_remains() {
    let judgement = judge(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 g8", "c10");
    assert!(
        matches!(&judgement.advice, Some(Advice { reason: Reason::Missed(win), .. }) if win.kind == WinKind::Five)
    );
    let judgement = judge(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8 o15", "c10");
    assert_eq!(judgement.grade, Grade::Inaccuracy);
}

#[test]
fn a_foul_in_a_record_is_a_blunder() {
    let judgement = judge(Rule::Renju, "g8 a1 i8 a3 h7 a5 h9 o1", "h8");
    let Some(Advice { reason: Reason::Foul { kind, stones }, .. }) = judgement.advice else {
        panic!("{judgement:?}")
    };
    assert_eq!((judgement.grade, kind, stones.len()), (Grade::Blunder, FoulKind::DoubleThree, 6));
}

#[test]
fn a_trap_names_the_forbidden_block() {
    let before = state(Rule::Renju, "h8 g5 f6 g4 f7 g3 g2 a1");
    let warning = why_move_loses(&before, point("h7"), &Stop::default());
    let Some(Reason::Allows(ForcedWin { kind: WinKind::Trap { block, .. }, line, .. })) = warning
    else {
        panic!("{warning:?}")
    };
    assert_eq!((block, line), (point("g7"), points("g6")));
}

#[test]
fn there_is_no_warning_when_every_move_loses() {
    let lost = state(Rule::Freestyle, "h8 a1 i8 a3 j8 a5 k8");
    assert_eq!(why_move_loses(&lost, point("c3"), &Stop::default()), None);
}

#[test]
fn a_review_finds_the_losing_move_on_any_number_of_threads() {
    let game = game(Rule::Freestyle, "c3 h8 d4 i8 o15 j8 a15 k8 g8 l8");
    let [one, three] = [1, 3].map(|n| {
        review(&game, ReviewEffort { nodes: NODES, threads: n }, &Stop::default(), |_, _| {})
    });
    assert_eq!(one, three);
    assert_eq!(one.losing_move(None), Some(4));
    assert!(one.accuracy(Colour::Black) < one.accuracy(Colour::White));
}

#[test]
fn a_cancelled_review_judges_nothing() {
    let (game, stop) = (game(Rule::Freestyle, "h8 h9 i8"), Stop::default());
    stop.raise();
    assert_eq!(
        review(&game, ReviewEffort { nodes: NODES, threads: 2 }, &stop, |_, _| {}),
        Review::unjudged(3)
    );
}

#[test]
fn a_hint_has_an_idea_and_an_area_around_its_move() {
    let hints = [
        ("a1 h8 a2 h9 a3 o1 a4 o3", "a5", HintIdea::Win(WinKind::Five)),
        ("h8 g8 i8 h9 j8 i7 k8", "l8", HintIdea::Block(ThreatKind::Four)),
        // The block is forced, and Black's other line wins.
        ("h8 g8 i8 a1 j8 a3 c5 o1 d5 o3 e5 a15 k8", "l8", HintIdea::Lost),
    ];
    for (moves, wanted, idea) in hints {
        let hint = Hint::find(&state(Rule::Freestyle, moves), &Stop::default()).unwrap();
        assert_eq!((hint.point, hint.idea), (point(wanted), idea));
        let (at, corner) = (hint.point, hint.area.bottom_left);
        assert!(
            at.column() - corner.column() < HintArea::SIDE
                && at.row() - corner.row() < HintArea::SIDE
        );
        assert!(corner.column().max(corner.row()) + HintArea::SIDE <= 15);
    }
}
