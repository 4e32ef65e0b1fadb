//! What holds for every level, however weak.

use std::collections::HashSet;

use gomoku_rules::testing::{any_game, seeded};
use gomoku_rules::{Level, Style};
use proptest::prelude::*;

use super::*;
use crate::Personality;

fn levels() -> impl Iterator<Item = Level> {
    (Level::MIN.get()..=Level::MAX.get()).map(|number| Level::new(number).unwrap())
}

fn levels_below_the_top() -> impl Iterator<Item = Level> {
    levels().filter(|&level| level < Level::MAX)
}

/// A level's move, with few nodes. The seed picks the style too.
fn choose(state: &State, level: Level, seed: u64) -> Point {
    let style = Style::ALL[seed as usize % Style::ALL.len()];
    let personality = Personality { seed, ..style.into() };
    let request = SearchRequest { personality, ..SearchRequest::new(Limits::nodes(200)) };
    Engine::new(0).choose_move(state, level, request, &Stop::default()).unwrap()
}

fn first_four_moves(level: Level, seed: u64) -> Vec<Point> {
    let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
    let mut moves = Vec::new();
    for _ in 0..4 {
        let point = choose(&state, level, seed);
        state = after(&state, point);
        moves.push(point);
    }
    moves
}

/// The points that the side to move may play, and on which `colour` would make five.
fn legal_fives(state: &State, colour: Colour) -> Vec<Point> {
    let legal = state.size().points().filter(|&point| state.check(point).is_ok());
    legal
        .filter(|&point| state.rule().winning_row(state.board(), point, colour).is_some())
        .collect()
}

#[test]
fn openings_vary_and_repeat_under_the_same_seed() {
    for level in levels() {
        assert_eq!(first_four_moves(level, 7), first_four_moves(level, 7));
        // These seeds all pick the same style.
        let seeds = (0..6).map(|index| index * Style::ALL.len() as u64);
        let openings: HashSet<_> = seeds.map(|seed| first_four_moves(level, seed)).collect();
        assert!(openings.len() >= 4, "level {} opens {openings:?}", level.get());
    }
}

#[test]
fn a_first_stone_is_answered_beside_it_and_in_several_ways() {
    // Each case has the board's lines, the first stone, and how far from it the answer may be.
    for (lines, first, reach) in [(15, "h8", 1), (15, "e11", 1), (15, "a8", 2), (9, "a1", 2)] {
        let first: Point = first.parse().unwrap();
        let state = after(&State::new(Rule::Freestyle, Size::new(lines).unwrap()), first);
        for level in levels_below_the_top() {
            let answers: HashSet<_> = (0..24).map(|seed| choose(&state, level, seed)).collect();
            assert!(answers.len() >= 3, "{first} is answered by {answers:?}");
            assert!(answers.iter().all(|answer| answer.distance(first) <= reach));
        }
    }
}

#[test]
fn no_level_below_the_top_wanders_from_the_stones() {
    for (level, rule) in levels_below_the_top().zip([Rule::Freestyle, Rule::Renju].repeat(5)) {
        let mut state = after(&State::new(rule, Size::DEFAULT), Size::DEFAULT.centre());
        for seed in 0..20 {
            if state.to_move().is_none() {
                break;
            }
            let point = choose(&state, level, seed);
            let nearest = state.board().stones().map(|(stone, _)| stone.distance(point)).min();
            assert!(nearest <= Some(2), "level {} plays {point} in {state:?}", level.get());
            state = after(&state, point);
        }
    }
}

#[test]
fn a_level_that_does_not_search_blocks_one_line_of_a_fork() {
    let levels = || levels().take(3);
    for (case, seed) in cases(FREESTYLE, "c3 c4 m3 m13", "h8 i8 j8 j9 j10").iter().zip(0..) {
        let blocks = ["g8", "k8", "j7", "j11"].map(|name| case.point(name));
        assert!(levels().all(|level| blocks.contains(&choose(&case.state, level, seed))));
    }
}

#[test]
fn no_level_blocks_with_a_foul() {
    // White has four at g3 to g6. The only block, g7, would be a double three.
    for (case, seed) in cases_after(&[RENJU_BLACK], "h8g6f6g5f7g4h7g3g2a1").iter().zip(0..) {
        for level in levels() {
            assert!(case.state.check(choose(&case.state, level, seed)).is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_level_wins_in_one_or_blocks_a_four_and_plays_legally(
        mut game in any_game(),
        moves_taken_back in 1..3_usize,
        seed: u64,
    ) {
        for _ in 0..moves_taken_back {
            game.undo();
        }
        let state = game.state();
        let us = state.to_move().unwrap();
        let wins = legal_fives(state, us);
        let required = if wins.is_empty() { legal_fives(state, !us) } else { wins };
        for level in levels() {
            let point = choose(state, level, seed);
            prop_assert!(state.check(point).is_ok());
            prop_assert!(required.is_empty() || required.contains(&point));
        }
    }
}
