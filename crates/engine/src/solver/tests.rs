//! The solver against a plain exhaustive search, on generated boards with few free points.

use std::collections::HashMap;

use gomoku_rules::testing::{board, point};
use gomoku_rules::{Action, Board, Colour, Direction, Rule, Size};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::seeded;

/// A search that knows the rules and nothing else.
struct Plain {
    rule: Rule,
    board: Board,
    attacker: Colour,
    /// The points that were free at the start.
    room: Vec<Point>,
    known: HashMap<(Vec<Option<Colour>>, bool), bool>,
}

impl Plain {
    fn new(state: &State) -> Self {
        let (board, attacker) = (state.board().clone(), state.to_move().unwrap());
        let room = state.size().points().filter(|&point| board.is_free(point)).collect();
        Self { rule: state.rule(), board, attacker, room, known: HashMap::new() }
    }

    fn free(&self) -> impl Iterator<Item = Point> {
        self.room.iter().copied().filter(|&point| self.board.is_free(point))
    }

    fn fives(&self, colour: Colour) -> Vec<Point> {
        self.free().filter(|&p| self.rule.winning_row(&self.board, p, colour).is_some()).collect()
    }

    /// The legal moves, but for those that leave the opponent a five.
    fn moves(&self, colour: Colour) -> Vec<Point> {
        let fives = self.fives(!colour);
        let is_legal = |&point: &Point| self.rule.foul(&self.board, point, colour).is_none();
        let stops_all = |&point: &Point| {
            fives.iter().filter(|&&five| five != point).all(|&five| {
                let mut board = self.board.clone();
                board.set(point, Some(colour));
                self.rule.winning_row(&board, five, !colour).is_none()
            })
        };
        self.free().filter(stops_all).filter(is_legal).collect()
    }

    fn with<T>(&mut self, point: Point, colour: Colour, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.board.set(point, Some(colour));
        let answer = ask(self);
        self.board.set(point, None);
        answer
    }

    /// Whether the attacker's stone at `point` is two stones or fewer short of a five.
    fn is_in_a_three(&mut self, point: Point) -> bool {
        let (us, free) = (self.attacker, self.free().collect::<Vec<_>>());
        let in_row = |plain: &mut Self, five, fourth| {
            let row = plain.rule.winning_row(&plain.board, five, us);
            row.is_some_and(|row| row.contains(&point) && row.contains(&fourth))
        };
        free.iter().any(|&fourth| {
            self.with(fourth, us, |p| free.iter().any(|&f| f != fourth && in_row(p, f, fourth)))
        })
    }

    fn attacker_wins(&mut self, kind: WinBy) -> bool {
        let (us, by_fours) = (self.attacker, kind == WinBy::Fours);
        let key = (self.room.iter().map(|&point| self.board.get(point)).collect(), by_fours);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let is_forced = !self.fives(!us).is_empty();
        let wins = !self.fives(us).is_empty()
            || self.moves(us).into_iter().any(|point| {
                self.with(point, us, |plain| {
                    let threatens = !plain.fives(us).is_empty()
                        || !by_fours
                            && (is_forced || plain.is_in_a_three(point))
                            && plain.attacker_wins(WinBy::Fours);
                    threatens && plain.defender_loses(kind)
                })
            });
        self.known.insert(key, wins);
        wins
    }

    fn defender_loses(&mut self, kind: WinBy) -> bool {
        let them = !self.attacker;
        let moves = self.moves(them);
        moves.into_iter().all(|point| self.with(point, them, |plain| plain.attacker_wins(kind)))
    }
}

/// A full board but for a few points near one another, on which nobody can make five yet.
fn crowded(seed: u64, room: usize) -> State {
    let mut random = seeded(seed);
    let (rule, attacker) = (Rule::ALL[seed as usize % 5], Colour::BOTH[seed as usize / 5 % 2]);
    let mut points: Vec<_> = Size::MIN.points().collect();
    points.shuffle(&mut random);
    points.sort_by_key(|point| point.distance(Size::MIN.centre()) > 2);
    let mut board = Board::new(Size::MIN);
    for &point in &points[room..] {
        let makes_four = |board: &Board, colour| {
            let window = |(way, from)| (from..from + 5).map(move |steps| point.step(way, steps));
            let ways = Direction::ALL.into_iter().flat_map(|way| (-4..=0).map(move |n| (way, n)));
            ways.map(window).any(|row| {
                let row: Option<Vec<_>> =
                    row.map(|at| at.filter(|&at| Size::MIN.contains(at))).collect();
                let stones: Vec<_> = row.iter().flatten().filter_map(|&at| board.get(at)).collect();
                stones == [colour; 3]
            })
        };
        let first = if random.random_bool(0.65) { attacker } else { !attacker };
        let stone = [first, !first].into_iter().find(|&colour| !makes_four(&board, colour));
        board.set(point, stone);
    }
    State::set_up(rule, board, attacker)
}

/// The line is legal, and ends with five or with a four that may not be blocked.
fn assert_wins(start: &State, line: &[Point]) {
    let (mut state, attacker) = (start.clone(), start.to_move());
    line.iter().for_each(|&point| state.apply(Action::Place(point)).unwrap());
    if let Some(outcome) = state.outcome() {
        return assert_eq!(outcome.winner(), attacker);
    }
    let defence = Plain::new(&state);
    assert!(state.to_move() != attacker && defence.moves(defence.attacker).is_empty());
}

/// Compares `count` boards, and returns how many were wins.
fn compare(kind: WinBy, count: u64, room: usize) -> usize {
    let is_win = |&seed: &u64| {
        let state = crowded(seed, room);
        let expected = Plain::new(&state).attacker_wins(kind);
        match solve(&state, kind, &Limits::default(), &Stop::default()) {
            SolverResult::Win(line) if expected => assert_wins(&state, &line),
            SolverResult::NoWin if !expected => {}
            wrong => panic!("seed {seed}: {wrong:?} in {state:?}"),
        }
        expected
    };
    (0..count).filter(is_win).count()
}

#[test]
fn wins_by_fours_match_an_exhaustive_search() {
    let wins = compare(WinBy::Fours, 250, 16);
    assert!((40..210).contains(&wins), "{wins} wins make a one-sided sample");
}

#[test]
fn wins_by_threats_match_an_exhaustive_search() {
    let wins = compare(WinBy::Threats, 250, 12);
    assert!((40..210).contains(&wins), "{wins} wins make a one-sided sample");
}

fn verdict(rule: Rule, black: &str, white: &str, kind: WinBy, nodes: u64) -> SolverResult {
    let state = State::set_up(rule, board(black, white), Colour::Black);
    let verdict = solve(&state, kind, &Limits::nodes(nodes), &Stop::default());
    if let SolverResult::Win(line) = &verdict {
        assert_wins(&state, line);
    }
    verdict
}

#[test]
fn a_block_that_makes_a_four_spoils_a_four_three() {
    let by_fours = |white| verdict(Rule::Freestyle, "e8 f8 g8 h9 h10", white, WinBy::Fours, 1000);
    assert!(matches!(by_fours("d8"), SolverResult::Win(line) if line[0] == point("h8")));
    assert_eq!(by_fours("d8 i5 i6 i7"), SolverResult::NoWin);
}

#[test]
fn a_double_three_is_a_win_by_threats_alone_and_unknown_without_time() {
    let ask = |kind, nodes| verdict(Rule::Freestyle, "f8 g8 h9 h10", "a1", kind, nodes);
    assert_eq!(ask(WinBy::Fours, 1000), SolverResult::NoWin);
    assert!(matches!(ask(WinBy::Threats, 100_000), SolverResult::Win(_)));
    assert_eq!(ask(WinBy::Threats, 1), SolverResult::Unknown);
}
