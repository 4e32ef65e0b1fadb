//! Every reason is checked against the plain rules, over generated games.

use std::collections::HashSet;
use std::mem::discriminant;

use gomoku_engine::{Engine, Limits, Score, SearchRequest};
use gomoku_rules::{Computer, Direction, Game, Level, Size, Style};

use super::*;

fn fives(state: &State, colour: Colour) -> Vec<Point> {
    let (board, rule) = (state.board(), state.rule());
    let free = state.size().points().filter(|&point| board.is_free(point));
    free.filter(|&point| rule.winning_row(board, point, colour).is_some()).collect()
}

fn check_win(start: &State, ForcedWin { kind, winner, line, stones }: &ForcedWin) {
    assert_eq!(start.to_move(), Some(*winner));
    assert!(stones.iter().all(|&stone| start.board().get(stone) == Some(*winner)));
    let states = line.iter().scan(start.clone(), |state, &point| {
        *state = after(state, point);
        Some(state.clone())
    });
    let states: Vec<_> = states.collect();
    let end = states.last().unwrap();
    match end.outcome() {
        Some(outcome) => assert_eq!(outcome.winner(), Some(*winner)),
        None => assert!(matches!(fives(end, *winner)[..], [five] if end.check(five).is_err())),
    }
    let fours = fives(&states[0], *winner).len();
    match kind {
        WinKind::Five => assert_eq!(line.len(), 1),
        WinKind::OpenFour | WinKind::DoubleFour => assert!(fours >= 2),
        WinKind::FourThree => assert_eq!((fours, fives(&states[2], *winner).len().min(2)), (1, 2)),
        WinKind::Trap { block, foul } => {
            assert_eq!(fives(end, *winner), [*block]);
            assert_eq!(end.rule().foul(end.board(), *block, Colour::Black).unwrap().kind, *foul);
        }
        WinKind::DoubleThree => assert!(fours == 0 && stones.len() >= 4),
        WinKind::Fours | WinKind::Threats => {}
    }
    if matches!(kind, WinKind::DoubleThree | WinKind::Threats) {
        // The search, which shares no proof with the solver, must find no escape on the way.
        let request = SearchRequest { thorough: true, ..SearchRequest::new(Limits::nodes(NODES)) };
        let reply = Engine::new(0).analyse(&states[0], &request, &Stop::default(), |_| {});
        assert!(!matches!(reply.score(), Some(Score::WinIn(_))));
    } else {
        let mut attacks = states.iter().step_by(2).filter(|state| state.outcome().is_none());
        assert!(attacks.all(|s| !fives(s, *winner).is_empty() && fives(s, !*winner).is_empty()));
    }
}

/// By laying the stones on the board, and asking only what wins: a four is one stone from five, a
/// three two, and a two three.
fn check_row(state: &State, colour: Colour, StoneRow { shape, stones }: &StoneRow) {
    let board = state.board();
    assert!(stones.iter().all(|&stone| board.get(stone) == Some(colour)), "{stones:?}");
    let is_on_line = |way| (1..5).any(|n| stones[0].step(way, n) == Some(stones[1]));
    let way = Direction::ALL.into_iter().find(|&way| is_on_line(way)).unwrap();
    let is_room = |start: &isize| {
        let five: Vec<_> = (0..5).filter_map(|n| stones[0].step(way, start + n)).collect();
        five.len() == 5
            && stones.iter().all(|stone| five.contains(stone))
            && five.iter().all(|at| stones.contains(at) || board.is_free(*at))
    };
    let (count, ways) = match shape {
        RowShape::Two => (2, 1),
        RowShape::OpenTwo => (2, 2),
        RowShape::Three => (3, 1),
        RowShape::OpenThree => (3, 2),
        RowShape::Four => (4, 1),
        RowShape::OpenFour => (4, 2),
        RowShape::Five => (5, 1),
    };
    assert!(
        stones.len() == count && (-4..=0).filter(is_room).count() >= ways,
        "{shape:?} {stones:?}"
    );
}

fn check_contrast(
    before: &State,
    (played, better): (Point, Point),
    MoveComparison { drawback, benefit }: &MoveComparison,
) {
    let (us, next, instead) = (before.turn(), after(before, played), after(before, better));
    let threatens = |state: &State| {
        check_win(&passed(state), &ForcedWin::find(&passed(state), &Stop::default()).unwrap())
    };
    match drawback {
        Some(Drawback::WrongEnd(three)) => {
            check_row(before, !us, three);
            let left = direct_threats(next.rule(), next.board(), !us);
            assert!(left.iter().all(|figure| figure.stones != three.stones));
        }
        Some(Drawback::WastedThreat { row, block }) => {
            check_row(&next, us, row);
            assert!(row.stones.contains(&played) && fives(&after(&next, *block), us).is_empty());
        }
        Some(
            drawback @ (Drawback::AllowsFork { reply, .. }
            | Drawback::LosesInitiative { reply, .. }),
        ) => {
            drawback.rows().iter().for_each(|row| check_row(&after(&next, *reply), !us, row));
            assert!(drawback.rows().iter().all(|row| row.stones.contains(reply)));
        }
        Some(Drawback::AllowsThreat { reply, .. }) => threatens(&after(&next, *reply)),
        Some(Drawback::OnlyClosedRow(row)) => check_row(&next, us, row),
        Some(Drawback::Isolated) => {
            let rows =
                Colour::BOTH.map(|colour| rows(before.rule(), before.board(), played, colour));
            assert!(
                rows[us as usize].is_empty()
                    && rows[!us as usize].iter().all(|it| it.stones.len() == 2)
            );
        }
        None => assert!(benefit.is_some()),
    }
    if let Some(Benefit::Threatens(_)) = benefit {
        threatens(&instead);
    }
    for row in benefit.iter().flat_map(Benefit::rows) {
        if row.stones.contains(&better) {
            check_row(&instead, us, row)
        } else {
            check_row(before, !us, row)
        }
    }
}

fn check(before: &State, judgement: &Judgement) {
    let Some(Advice { better, reason, continuation }) = &judgement.advice else {
        return assert!(judgement.grade.is_good_enough());
    };
    assert!(before.check(*better).is_ok() && *better != judgement.played, "{judgement:?}");
    let next = after(before, judgement.played);
    let start = if let Reason::Missed(_) = reason { before } else { &next };
    continuation.iter().fold(start.clone(), |state, &point| after(&state, point));
    match reason {
        Reason::Differs(contrast) => check_contrast(before, (judgement.played, *better), contrast),
        Reason::Missed(win) => check_win(before, win),
        Reason::Allows(win) => check_win(&next, win),
        Reason::Unblocked(DirectThreat { kind, colour, stones, points }) => {
            assert_eq!(next.to_move(), Some(*colour));
            assert!(stones.iter().all(|&stone| before.board().get(stone) == Some(*colour)));
            let wins = |&point: &Point| {
                let done = after(&next, point);
                match kind {
                    ThreatKind::Four => done.outcome().is_some(),
                    ThreatKind::OpenThree => {
                        fives(&done, *colour).len() >= 2 && fives(&done, !*colour).is_empty()
                    }
                }
            };
            assert!(points.iter().any(wins), "{judgement:?}");
        }
        Reason::Foul { .. } => panic!("no level plays a foul"),
        Reason::Preference => {}
    }
}

#[test]
fn every_reason_is_true() {
    let (mut engine, stop, mut kinds) = (Engine::new(0), Stop::default(), HashSet::new());
    for seed in 0..9 {
        let computer =
            Computer { level: Level::new(1 + seed / 3).unwrap(), style: Style::Balanced };
        let mut game = Game::new(State::new(Rule::ALL[seed % 3], Size::new(11).unwrap()));
        let mut judge = Judge::new(300);
        while let Some(played) = engine.choose_move(
            game.state(),
            computer.level,
            SearchRequest::for_move(computer, Limits::default(), seed as u64),
            &stop,
        ) {
            let judgement = judge.judge(game.state(), played, &stop).unwrap();
            check(game.state(), &judgement);
            kinds.extend(judgement.advice.map(|advice| discriminant(&advice.reason)));
            game.play(Action::Place(played)).unwrap();
        }
    }
    assert_eq!(kinds.len(), 5, "every kind of reason for a legal move is met");
}
