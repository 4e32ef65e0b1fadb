//! The coach says nothing false. Weak levels play games, every move is judged, and each reason is
//! checked by other means than those that found it: mostly by asking the rules where five is made.

use std::collections::HashSet;
use std::mem::discriminant;

use gomoku_engine::{Engine, Limits, Score, SearchRequest, Stop};
use gomoku_rules::{
    Action, Colour, Computer, Direction, Game, Level, Point, Rule, Size, State, Style,
};

use super::NODES;
use crate::lookahead::{after_line, after_move, after_pass};
use crate::row::rows_through;
use crate::search::thorough_request;
use crate::threat::is_threat;
use crate::{
    Advice, Benefit, DirectThreat, Drawback, ForcedWin, Judge, Judgement, Reason, RowShape,
    StoneRow, ThreatKind, WinKind,
};

#[test]
fn every_reason_is_true() {
    let stop = Stop::default();
    let mut engine = Engine::new(0);
    let mut kinds_of_reason = HashSet::new();
    // Levels 1 to 3 each play under three rules.
    for seed in 0..9 {
        let level = Level::new(1 + seed / 3).unwrap();
        let computer = Computer { level, style: Style::Balanced };
        let request = SearchRequest::for_move(computer, Limits::default(), seed as u64);
        let mut game = Game::new(State::new(Rule::ALL[seed % 3], Size::new(11).unwrap()));
        let mut judge = Judge::new(300);
        while let Some(played) = engine.choose_move(game.state(), level, request, &stop) {
            let judgement = judge.judge(game.state(), played, &stop).unwrap();
            check_judgement(game.state(), &judgement);
            if let Some(advice) = judgement.advice {
                kinds_of_reason.insert(discriminant(&advice.reason));
            }
            game.play(Action::Place(played)).unwrap();
        }
    }
    assert_eq!(kinds_of_reason.len(), 5, "every kind of reason for a legal move is met");
}

fn check_judgement(before: &State, judgement: &Judgement) {
    let Some(Advice { better, reason, continuation, also_missed }) = &judgement.advice else {
        assert!(judgement.grade.is_good_enough());
        return;
    };
    let played = judgement.played.unwrap();
    if let Some(win) = also_missed {
        check_win(before, win);
    }
    assert!(before.check(*better).is_ok() && *better != played, "{judgement:?}");
    let after = after_move(before, played);
    let start_of_continuation = if let Reason::Missed(_) = reason { before } else { &after };
    assert!(after_line(start_of_continuation, continuation).is_ok());

    match reason {
        Reason::Missed(win) => check_win(before, win),
        Reason::Allows(win) => check_win(&after, win),
        Reason::Unblocked(threat) => check_unblocked(before, &after, threat),
        Reason::Differs(comparison) => {
            assert!(comparison.drawback.is_some() || comparison.benefit.is_some());
            if let Some(drawback) = &comparison.drawback {
                check_drawback(before, played, drawback);
            }
            if let Some(benefit) = &comparison.benefit {
                check_benefit(before, *better, benefit);
            }
        }
        Reason::Foul { .. } => panic!("no level plays a foul"),
        Reason::Preference => {}
    }
}

/// The free points on which `colour` would make five.
fn fives(state: &State, colour: Colour) -> Vec<Point> {
    let board = state.board();
    let free = state.size().points().filter(|&point| board.is_free(point));
    free.filter(|&point| state.rule().winning_row(board, point, colour).is_some()).collect()
}

fn has_stones(state: &State, colour: Colour, points: &[Point]) -> bool {
    points.iter().all(|&point| state.board().get(point) == Some(colour))
}

fn check_win(start: &State, win: &ForcedWin) {
    let ForcedWin { kind, winner, line, stones } = win;
    let winner = *winner;
    assert_eq!(start.to_move(), Some(winner));
    assert!(has_stones(start, winner, stones));

    let after_plies = |plies: usize| after_line(start, &line[..plies]).unwrap();
    let end = after_plies(line.len());
    match end.outcome() {
        Some(outcome) => assert_eq!(outcome.winner(), Some(winner)),
        None => assert!(matches!(fives(&end, winner)[..], [block] if end.check(block).is_err())),
    }

    let fives_after_first_move = fives(&after_plies(1), winner).len();
    match kind {
        WinKind::Five => assert_eq!(line.len(), 1),
        WinKind::OpenFour | WinKind::DoubleFour => assert!(fives_after_first_move >= 2),
        WinKind::FourThree => {
            assert_eq!(fives_after_first_move, 1);
            assert!(fives(&after_plies(3), winner).len() >= 2);
        }
        WinKind::Trap { block, foul } => {
            assert_eq!(fives(&end, winner), [*block]);
            assert_eq!(end.rule().foul(end.board(), *block, Colour::Black).unwrap().kind, *foul);
        }
        WinKind::DoubleThree => assert!(fives_after_first_move == 0 && stones.len() >= 4),
        WinKind::Fours | WinKind::Threats | WinKind::Quiet => {}
    }

    if matches!(kind, WinKind::DoubleThree | WinKind::Threats | WinKind::Quiet) {
        // The search, which shares no proof with the solver, must find no win for the defender.
        let request = thorough_request(Limits::nodes(NODES));
        let defence = Engine::new(0).analyse(&after_plies(1), &request, &Stop::default(), |_| {});
        assert!(!matches!(defence.score(), Some(Score::WinIn(_))));
    } else {
        // Each of the winner's moves must make a four, and leave the defender none.
        let after_each_attack = (1..=line.len()).step_by(2).map(after_plies);
        for state in after_each_attack.filter(|state| state.outcome().is_none()) {
            assert!(!fives(&state, winner).is_empty() && fives(&state, !winner).is_empty());
        }
    }
}

/// Checks that the side that has just moved would win by force after a pass.
fn check_threatens_win(state: &State) {
    let left_alone = after_pass(state);
    check_win(&left_alone, &ForcedWin::find(&left_alone, &Stop::default()).unwrap());
}

fn check_unblocked(before: &State, after: &State, threat: &DirectThreat) {
    let colour = threat.colour;
    assert_eq!(after.to_move(), Some(colour));
    assert!(has_stones(before, colour, &threat.stones));
    let wins_at = |&point: &Point| {
        let carried_out = after_move(after, point);
        match threat.kind {
            ThreatKind::Four => carried_out.outcome().is_some(),
            ThreatKind::OpenThree => {
                fives(&carried_out, colour).len() >= 2 && fives(&carried_out, !colour).is_empty()
            }
        }
    };
    assert!(threat.points.iter().any(wins_at), "{threat:?}");
}

fn check_drawback(before: &State, played: Point, drawback: &Drawback) {
    let mover = before.turn();
    let after = after_move(before, played);
    match drawback {
        Drawback::WrongEnd(three) => {
            check_row(before, !mover, three);
            assert!(!is_threat(&after, !mover, &three.stones));
        }
        Drawback::WastedThreat { row, block } => {
            check_row(&after, mover, row);
            assert!(row.stones.contains(&played));
            assert!(fives(&after_move(&after, *block), mover).is_empty());
        }
        Drawback::AllowsFork { reply, .. } | Drawback::LosesInitiative { reply, .. } => {
            for row in drawback.rows() {
                check_row(&after_move(&after, *reply), !mover, row);
                assert!(row.stones.contains(reply));
            }
        }
        Drawback::AllowsThreat { reply, .. } => check_threatens_win(&after_move(&after, *reply)),
        Drawback::OnlyClosedRow(row) => check_row(&after, mover, row),
        Drawback::Isolated => {
            let rows_of = |colour| rows_through(before.rule(), before.board(), played, colour);
            assert!(rows_of(mover).is_empty());
            // The opponent would make at most twos there, so the move blocks only single stones.
            assert!(rows_of(!mover).iter().all(|row| row.stones.len() == 2));
        }
    }
}

fn check_benefit(before: &State, better: Point, benefit: &Benefit) {
    let mover = before.turn();
    let after = after_move(before, better);
    if let Benefit::Threatens(_) = benefit {
        check_threatens_win(&after);
    }
    for row in benefit.rows() {
        if row.stones.contains(&better) {
            check_row(&after, mover, row);
        } else {
            check_row(before, !mover, row);
        }
    }
}

/// Checks a row by counting its stones, and the places for a five that hold them and are otherwise
/// free. An open row has at least two such places.
fn check_row(state: &State, colour: Colour, row: &StoneRow) {
    let StoneRow { shape, stones } = row;
    assert!(has_stones(state, colour, stones), "{stones:?}");

    let leads_to_second_stone =
        |&direction: &Direction| (1..5).any(|n| stones[0].step(direction, n) == Some(stones[1]));
    let direction = Direction::ALL.into_iter().find(leads_to_second_stone).unwrap();
    let has_room_from = |offset: &isize| {
        let five: Vec<_> = (0..5).filter_map(|n| stones[0].step(direction, offset + n)).collect();
        five.len() == 5
            && stones.iter().all(|stone| five.contains(stone))
            && five.iter().all(|point| stones.contains(point) || state.board().is_free(*point))
    };
    // A five that holds the row's first stone starts at most four points before it.
    let places_for_five = (-4..=0).filter(has_room_from).count();

    let stones_needed = match shape {
        RowShape::Two | RowShape::OpenTwo => 2,
        RowShape::Three | RowShape::OpenThree => 3,
        RowShape::Four | RowShape::OpenFour => 4,
        RowShape::Five => 5,
    };
    let is_open = matches!(shape, RowShape::OpenTwo | RowShape::OpenThree | RowShape::OpenFour);
    let places_needed = if is_open { 2 } else { 1 };
    assert_eq!(stones.len(), stones_needed, "{row:?}");
    assert!(places_for_five >= places_needed, "{row:?}");
}
