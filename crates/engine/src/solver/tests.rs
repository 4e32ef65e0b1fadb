//! Checks the solver against a plain exhaustive search, on generated boards with few free points.

use std::collections::HashMap;

use gomoku_rules::testing::{board, point};
use gomoku_rules::{Action, Board, Colour, Direction, Rule, Size};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::*;
use crate::random::seeded_rng;

/// A search that knows the rules and nothing else.
struct ExhaustiveSearch {
    rule: Rule,
    board: Board,
    attacker: Colour,
    /// The points that were free at the start.
    playable: Vec<Point>,
    known_wins: HashMap<MemoKey, bool>,
}

#[derive(PartialEq, Eq, Hash)]
struct MemoKey {
    /// What stands on each playable point.
    stones: Vec<Option<Colour>>,
    only_fours: bool,
}

impl ExhaustiveSearch {
    fn new(state: &State) -> Self {
        let board = state.board().clone();
        Self {
            rule: state.rule(),
            attacker: state.to_move().unwrap(),
            playable: state.size().points().filter(|&point| board.is_free(point)).collect(),
            board,
            known_wins: HashMap::new(),
        }
    }

    fn free(&self) -> impl Iterator<Item = Point> {
        self.playable.iter().copied().filter(|&point| self.board.is_free(point))
    }

    fn fives(&self, colour: Colour) -> Vec<Point> {
        let makes_five =
            |&point: &Point| self.rule.winning_row(&self.board, point, colour).is_some();
        self.free().filter(makes_five).collect()
    }

    /// The legal moves, without those that leave the opponent a five.
    fn moves(&self, colour: Colour) -> Vec<Point> {
        let their_fives = self.fives(!colour);
        let stops = |point: Point, five: Point| {
            let mut board = self.board.clone();
            board.set(point, Some(colour));
            five == point || self.rule.winning_row(&board, five, !colour).is_none()
        };
        self.free()
            .filter(|&point| their_fives.iter().all(|&five| stops(point, five)))
            .filter(|&point| self.rule.foul(&self.board, point, colour).is_none())
            .collect()
    }

    /// Asks a question of the board with one more stone on it.
    fn with_stone(
        &mut self,
        point: Point,
        colour: Colour,
        ask: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        self.board.set(point, Some(colour));
        let answer = ask(self);
        self.board.set(point, None);
        answer
    }

    /// Whether two more of the attacker's stones could make a five through `stone`.
    fn is_in_a_three(&mut self, stone: Point) -> bool {
        let free: Vec<_> = self.free().filter(|&point| share_a_line(stone, point)).collect();
        free.iter().any(|&fourth| {
            self.with_stone(fourth, self.attacker, |search| {
                let mut fifths =
                    free.iter().filter(|&&fifth| fifth != fourth && share_a_line(fourth, fifth));
                fifths.any(|&fifth| {
                    let row = search.rule.winning_row(&search.board, fifth, search.attacker);
                    row.is_some_and(|row| row.contains(&stone) && row.contains(&fourth))
                })
            })
        })
    }

    fn attacker_wins(&mut self, kind: WinBy) -> bool {
        let key = MemoKey {
            stones: self.playable.iter().map(|&point| self.board.get(point)).collect(),
            only_fours: kind == WinBy::Fours,
        };
        if let Some(&wins) = self.known_wins.get(&key) {
            return wins;
        }
        let wins = !self.fives(self.attacker).is_empty()
            || self.moves(self.attacker).into_iter().any(|point| self.move_wins(point, kind));
        self.known_wins.insert(key, wins);
        wins
    }

    fn move_wins(&mut self, point: Point, kind: WinBy) -> bool {
        let is_forced_block = !self.fives(!self.attacker).is_empty();
        self.with_stone(point, self.attacker, |search| {
            let is_four = !search.fives(search.attacker).is_empty();
            let keeps_the_initiative = is_four
                || (kind == WinBy::Threats
                    && (is_forced_block || search.is_in_a_three(point))
                    && search.attacker_wins(WinBy::Fours));
            keeps_the_initiative && search.defender_loses(kind)
        })
    }

    fn defender_loses(&mut self, kind: WinBy) -> bool {
        let defender = !self.attacker;
        let mut replies = self.moves(defender).into_iter();
        replies.all(|point| self.with_stone(point, defender, |search| search.attacker_wins(kind)))
    }
}

fn share_a_line(first: Point, second: Point) -> bool {
    let across = first.column().abs_diff(second.column());
    let up = first.row().abs_diff(second.row());
    across == 0 || up == 0 || across == up
}

/// Whether a stone of `colour` on `point` would be the fourth in a row of five with no other stone.
fn makes_four(board: &Board, point: Point, colour: Colour) -> bool {
    for direction in Direction::ALL {
        for start in -4..=0 {
            let row: Vec<Point> = (start..start + 5)
                .filter_map(|steps| point.step(direction, steps))
                .filter(|&point| board.size().contains(point))
                .collect();
            let stones = row.iter().filter_map(|&point| board.get(point));
            if row.len() == 5 && stones.eq([colour; 3]) {
                return true;
            }
        }
    }
    false
}

/// A board that is full but for about `free` points near its centre. Nobody can make five on it
/// yet.
fn crowded_position(seed: u64, free: usize) -> State {
    let mut rng = seeded_rng(seed);
    let rule = Rule::ALL[seed as usize % Rule::ALL.len()];
    let attacker = Colour::BOTH[seed as usize / Rule::ALL.len() % 2];
    let mut points: Vec<_> = Size::MIN.points().collect();
    points.shuffle(&mut rng);
    // The central points come first, and the first `free` points are left empty.
    points.sort_by_key(|point| point.distance(Size::MIN.centre()) > 2);

    let mut board = Board::new(Size::MIN);
    for &point in &points[free..] {
        let preferred = if rng.random_bool(0.65) { attacker } else { !attacker };
        let mut colours = [preferred, !preferred].into_iter();
        let stone = colours.find(|&colour| !makes_four(&board, point, colour));
        board.set(point, stone);
    }
    State::set_up(rule, board, attacker)
}

/// Asserts that the line is legal, and ends with five or with a four that may not be blocked.
fn assert_line_wins(start: &State, line: &[Point]) {
    let attacker = start.to_move();
    let mut state = start.clone();
    for &point in line {
        state.apply(Action::Place(point)).unwrap();
    }
    if let Some(outcome) = state.outcome() {
        assert_eq!(outcome.winner(), attacker);
    } else {
        assert_ne!(state.to_move(), attacker);
        let defender = state.to_move().unwrap();
        assert!(ExhaustiveSearch::new(&state).moves(defender).is_empty());
    }
}

fn assert_matches_exhaustive_search(kind: WinBy, free_points: usize) {
    let mut wins = 0;
    for seed in 0..250 {
        let state = crowded_position(seed, free_points);
        let result = solve(&state, kind, &Limits::default(), &Stop::default());
        if ExhaustiveSearch::new(&state).attacker_wins(kind) {
            let SolverResult::Win(line) = result else {
                panic!("seed {seed}: {result:?} in {state:?}");
            };
            assert_line_wins(&state, &line);
            wins += 1;
        } else {
            assert_eq!(result, SolverResult::NoWin, "seed {seed}: {state:?}");
        }
    }
    assert!((40..210).contains(&wins), "{wins} wins make a one-sided sample");
}

#[test]
fn wins_by_fours_match_an_exhaustive_search() {
    assert_matches_exhaustive_search(WinBy::Fours, 16);
}

#[test]
fn wins_by_threats_match_an_exhaustive_search() {
    assert_matches_exhaustive_search(WinBy::Threats, 12);
}

#[test]
fn each_move_of_a_shortened_win_wins_in_an_exhaustive_search() {
    let mut wins = 0;
    for seed in 0..150 {
        let start = crowded_position(seed, 12);
        let limits = &Limits::default();
        let result = solve_and_shorten(&start, WinBy::Threats, limits, 10_000, &Stop::default());
        let SolverResult::Win(line) = result else { continue };
        assert_line_wins(&start, &line);
        let mut state = start.clone();
        for (ply, &point) in line[..line.len() - 1].iter().enumerate() {
            let is_attack = ply % 2 == 0;
            let wins = || ExhaustiveSearch::new(&state).move_wins(point, WinBy::Threats);
            assert!(!is_attack || wins(), "seed {seed}: {point} of {line:?}");
            state.apply(Action::Place(point)).unwrap();
        }
        wins += 1;
    }
    assert!(wins >= 20, "{wins} wins are too few");
}

/// Solves a freestyle position with Black to move, and checks any winning line.
fn solve_for_black(black: &str, white: &str, kind: WinBy, nodes: u64) -> SolverResult {
    let state = State::set_up(Rule::Freestyle, board(black, white), Colour::Black);
    let result = solve(&state, kind, &Limits::nodes(nodes), &Stop::default());
    if let SolverResult::Win(line) = &result {
        assert_line_wins(&state, line);
    }
    result
}

#[test]
fn a_block_that_makes_a_four_spoils_a_four_three() {
    let against = |white| solve_for_black("e8 f8 g8 h9 h10", white, WinBy::Fours, 1000);
    assert!(matches!(against("d8"), SolverResult::Win(line) if line[0] == point("h8")));
    // White must block the four at i8, and here that stone makes a four of White's own.
    assert_eq!(against("d8 i5 i6 i7"), SolverResult::NoWin);
}

#[test]
fn a_double_three_is_a_win_by_threats_alone_and_unknown_without_time() {
    let solve = |kind, nodes| solve_for_black("f8 g8 h9 h10", "a1", kind, nodes);
    assert_eq!(solve(WinBy::Fours, 1000), SolverResult::NoWin);
    assert!(matches!(solve(WinBy::Threats, 100_000), SolverResult::Win(_)));
    assert_eq!(solve(WinBy::Threats, 1), SolverResult::Unknown);
}
