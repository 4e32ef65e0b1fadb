use std::collections::HashSet;

use gomoku_rules::testing::{any_game, seeded};
use gomoku_rules::{Level, Style};
use proptest::prelude::*;

use super::*;
use crate::Personality;

fn levels() -> impl Iterator<Item = Level> {
    (Level::MIN.get()..=Level::MAX.get()).map(|number| Level::new(number).unwrap())
}

/// A level's move, on a short leash.
fn choose(state: &State, level: Level, seed: u64) -> Point {
    let personality = Personality { seed, ..Style::ALL[seed as usize % Style::ALL.len()].into() };
    let request = SearchRequest { personality, ..SearchRequest::new(Limits::nodes(200)) };
    Engine::new(0).choose_move(state, level, request, &Stop::default()).unwrap()
}

#[test]
fn openings_vary_and_repeat_under_the_same_seed() {
    let opening = |level, seed| {
        let mut state = State::new(Rule::Freestyle, Size::DEFAULT);
        let turn = |_| {
            let point = choose(&state, level, seed);
            state = after(&state, point);
            point
        };
        [(); 4].map(turn)
    };
    for level in levels() {
        assert_eq!(opening(level, 7), opening(level, 7));
        let openings: HashSet<_> = (0..6).map(|seed| opening(level, 3 * seed)).collect();
        assert!(openings.len() >= 4, "level {} opens {openings:?}", level.get());
    }
}

#[test]
fn no_level_blocks_with_a_foul() {
    for (case, seed) in cases_after(&[RENJU_BLACK], "h8g6f6g5f7g4h7g3g2a1").iter().zip(0..) {
        assert!(levels().all(|level| case.state.check(choose(&case.state, level, seed)).is_ok()));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_level_wins_in_one_or_blocks_a_four_and_plays_legally(
        mut game in any_game(),
        back in 1..3_usize,
        seed: u64,
    ) {
        (0..back).for_each(|_| { game.undo(); });
        let (state, board) = (game.state(), game.state().board());
        let us = state.to_move().unwrap();
        let fives = |colour| -> Vec<_> {
            let legal = state.size().points().filter(|&point| state.check(point).is_ok());
            legal.filter(|&point| state.rule().winning_row(board, point, colour).is_some()).collect()
        };
        let musts = [fives(us), fives(!us)].into_iter().find(|points| !points.is_empty());
        for level in levels() {
            let point = choose(state, level, seed);
            prop_assert!(state.check(point).is_ok());
            prop_assert!(musts.as_ref().is_none_or(|musts| musts.contains(&point)));
        }
    }
}
