//! Every reason is checked against the plain rules, over generated games.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::engine::{Engine, Limits, Request, Score};
use crate::game::{Computer, Game, Level, Size, Style};

fn fives(state: &State, colour: Colour) -> Vec<Point> {
    let (board, rule) = (state.board(), state.rule());
    let free = state.size().points().filter(|&point| board.is_free(point));
    free.filter(|&point| rule.winning_row(board, point, colour).is_some()).collect()
}

fn check_win(start: &State, Win { kind, winner, line, stones }: &Win) {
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
        WinKind::Trap(block, foul) => {
            assert_eq!(fives(end, *winner), [*block]);
            assert_eq!(end.rule().foul(end.board(), *block, Colour::Black).unwrap().kind, *foul);
        }
        WinKind::DoubleThree => assert!(fours == 0 && stones.len() >= 4),
        WinKind::Fours | WinKind::Threats => {}
    }
    if matches!(kind, WinKind::DoubleThree | WinKind::Threats) {
        // The search, which shares no proof with the solver, must find no escape on the way.
        let request = Request { thorough: true, ..Request::new(Limits::nodes(NODES)) };
        let reply = Engine::new(0).analyse(&states[0], &request, &Stop::default(), |_| {});
        assert!(!matches!(reply.score(), Some(Score::WinIn(_))));
    } else {
        let mut attacks = states.iter().step_by(2).filter(|state| state.outcome().is_none());
        assert!(attacks.all(|s| !fives(s, *winner).is_empty() && fives(s, !*winner).is_empty()));
    }
}

fn check(before: &State, judgement: &Judgement) {
    let Some((better, reason)) = &judgement.advice else {
        return assert!(judgement.grade.is_good_enough());
    };
    assert!(before.check(*better).is_ok() && *better != judgement.played, "{judgement:?}");
    let next = after(before, judgement.played);
    match reason {
        Reason::Missed(win) => check_win(before, win),
        Reason::Allows(win) => check_win(&next, win),
        Reason::Unblocked(Figure { kind, colour, stones, points }) => {
            assert_eq!(next.to_move(), Some(*colour));
            assert!(stones.iter().all(|&stone| before.board().get(stone) == Some(*colour)));
            let wins = |&point: &Point| {
                let done = after(&next, point);
                match kind {
                    FigureKind::Four => done.outcome().is_some(),
                    FigureKind::OpenThree => {
                        fives(&done, *colour).len() >= 2 && fives(&done, !*colour).is_empty()
                    }
                }
            };
            assert!(points.iter().any(wins), "{judgement:?}");
        }
        Reason::Foul(..) => panic!("no level plays a foul"),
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
        while let Some(played) = engine.choose(game.state(), computer, seed as u64, &stop) {
            let judgement = judge.judge(game.state(), played, &stop).unwrap();
            check(game.state(), &judgement);
            kinds.extend(judgement.advice.map(|(_, reason)| discriminant(&reason)));
            game.play(Action::Place(played)).unwrap();
        }
    }
    assert_eq!(kinds.len(), 4, "every kind of reason for a legal move is met");
}
