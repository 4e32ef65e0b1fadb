//! A forced win is shown by a short line, in which the loser blocks.

use gomoku_engine::{Stop, natural_points};
use gomoku_rules::testing::{board, point, state};
use gomoku_rules::{Action, Colour, Point, Rule, State};

use super::points;
use crate::analysis::{WinVerdict, find_forced_win};
use crate::lookahead::{after_line, after_move};
use crate::problem::{Answer, Goal, Problem};
use crate::puzzle::{Puzzle, Theme, bank};
use crate::search::{STANDARD_NODES, best_line};
use crate::{ForcedWin, Hint, HintIdea, Reason, WinKind, why_move_loses};

/// Black wins in 9 plies, but the solver's first proof takes many more.
const SHORT_WIN: &str = "h8 k8 g7 j9 g8 i10 h11 i9";
/// Under the standard rule, White's last move has let Black win by a quiet move.
const QUIET_WIN: &str = "h8 k8 g7 i9 f8 i8";

/// The first reply in a winning `line` that does not work against the winner's threat.
fn unnatural_reply(start: &State, line: &[Point]) -> Option<Point> {
    let mut replies = line.iter().enumerate().skip(1).step_by(2);
    let (_, &reply) = replies.find(|&(ply, reply)| {
        !natural_points(&after_line(start, &line[..ply]).unwrap()).contains(reply)
    })?;
    Some(reply)
}

#[track_caller]
fn assert_is_whole_and_natural(start: &State, win: &ForcedWin) {
    let end = after_line(start, &win.line).unwrap();
    assert_eq!(end.outcome().and_then(|outcome| outcome.winner()), start.to_move());
    assert_eq!(unnatural_reply(start, &win.line), None);
}

/// Black forks at h8. White has fours to spend at d1 and e1.
fn before_fork() -> State {
    State::set_up(Rule::Freestyle, board("f8 g8 h9 h10", "a1 b1 c1"), Colour::Black)
}

fn blocks_of_fork() -> Vec<Point> {
    points("e8 i8 h7 h11")
}

#[test]
fn a_long_proof_is_shortened() {
    let start = state(Rule::Freestyle, SHORT_WIN);
    let first = ForcedWin::find(&start, &Stop::default()).unwrap();
    assert_is_whole_and_natural(&start, &first);
    assert!(first.line.len() > 11);

    let short = first.shorten(&start, &Stop::default());
    assert_is_whole_and_natural(&start, &short);
    assert_eq!(short.line.len(), 9);
    assert_eq!(find_forced_win(&start, &Stop::default()), WinVerdict::Found(short));
}

#[test]
fn a_win_by_fours_gives_way_to_a_quicker_fork() {
    // Black has a run of fours from l12, and a double three at l8.
    let board = board("i12 j12 k12 l11 l10 k8 m8", "h12 l13");
    let start = State::set_up(Rule::Freestyle, board, Colour::Black);
    let first = ForcedWin::find(&start, &Stop::default()).unwrap();
    assert_eq!(first.kind, WinKind::Fours);

    let short = first.shorten(&start, &Stop::default());
    assert_eq!(short.kind, WinKind::DoubleThree);
    assert_eq!(short.line.len(), 5);
}

#[test]
fn a_win_that_only_the_search_sees_is_played_out_from_its_first_move() {
    let stop = &Stop::default();
    let start = state(Rule::Standard, QUIET_WIN);
    assert_eq!(ForcedWin::find(&start, stop), None);

    let mut best = best_line(&start, STANDARD_NODES, stop).unwrap();
    best.moves.truncate(1);
    let win = ForcedWin::from_search(&start, &best, stop).unwrap();
    assert_eq!(win.kind, WinKind::Quiet);
    assert_is_whole_and_natural(&start, &win);
}

#[test]
fn a_hint_and_a_warning_know_of_a_quiet_win() {
    let stop = &Stop::default();
    let hint = Hint::find(&state(Rule::Standard, QUIET_WIN), stop).unwrap();
    assert_eq!(hint.idea, HintIdea::Win(WinKind::Quiet));

    let (earlier_moves, last_move) = QUIET_WIN.rsplit_once(' ').unwrap();
    let warning = why_move_loses(&state(Rule::Standard, earlier_moves), point(last_move), stop);
    assert!(matches!(&warning, Some(Reason::Allows(win)) if win.kind == WinKind::Quiet));
}

#[test]
fn a_puzzles_defender_blocks_one_line_of_a_fork() {
    let problem = Puzzle::new(Theme::DoubleThree, &before_fork(), points("h8")).problem();
    let in_three = Problem { goal: Goal::WinIn(3), ..problem.clone() };
    for problem in [problem, in_three] {
        let answer = problem.answer(&problem.state, Action::Place(point("h8")), &Stop::default());
        assert!(matches!(answer, Answer::Reply(reply) if blocks_of_fork().contains(&reply)));
    }
}

#[test]
fn a_hint_in_a_lost_position_blocks() {
    let hint = Hint::find(&after_move(&before_fork(), point("h8")), &Stop::default()).unwrap();
    assert_eq!(hint.idea, HintIdea::Lost);
    assert!(blocks_of_fork().contains(&hint.point));
}

#[test]
fn every_reply_in_the_bank_is_natural() {
    for puzzle in bank() {
        assert_eq!(unnatural_reply(&puzzle.state, &puzzle.line), None, "{puzzle:?}");
    }
}
