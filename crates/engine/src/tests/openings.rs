//! The engine in every role of every opening rule.
//!
//! In a list of actions, `white` or `black` is a choice of colour, and `?i8` offers i8 as a fifth
//! move. Where no level is given, the engine plays its best.

use std::collections::HashSet;

use gomoku_rules::testing::{action, opened};
use gomoku_rules::{Action, Level, OpeningRule, Point, Rule, Size, State, Symmetry};

use crate::{Engine, Limits, Personality, SearchRequest, Stop};

fn choose_action(state: &State, level: Option<Level>, nodes: u64, seed: u64) -> Action {
    let personality = Personality { seed, ..Personality::default() };
    let request = SearchRequest { personality, ..SearchRequest::new(Limits::nodes(nodes)) };
    Engine::new(1 << 16).choose_action(state, level, request, &Stop::default())
}

/// Has the engine play both seats until the opening is over.
fn play_opening(rule: OpeningRule, size: Size, level: Option<Level>, seed: u64) -> State {
    let mut state = State::with_opening_rule(Rule::Renju, size, rule);
    while state.duty().is_some() {
        state.apply(choose_action(&state, level, 1500, seed)).unwrap();
    }
    state
}

#[test]
fn the_weakest_and_the_strongest_get_through_every_opening_rule() {
    for (rule, seed) in OpeningRule::ALL.into_iter().zip(0..) {
        assert!(play_opening(rule, Size::MIN, Some(Level::MIN), seed).to_move().is_some());
        assert!(play_opening(rule, Size::new(14).unwrap(), None, seed).to_move().is_some());
    }
}

#[test]
fn openings_vary_with_the_seed() {
    let board = |seed| play_opening(OpeningRule::Swap, Size::DEFAULT, None, seed).board().clone();
    let boards: HashSet<_> = (0..6).map(board).collect();
    assert_eq!(boards.len(), 6);
}

#[test]
fn it_takes_the_better_colour_and_picks_the_worse_offer() {
    for (rule, so_far, expected) in [
        (OpeningRule::Swap2, "h8 a1 h9", "black"),
        (OpeningRule::Swap2, "a1 h8 o15", "white"),
        (OpeningRule::Rif, "h8 h9 i9 white g7 ?i8 ?a1", "a1"),
        (OpeningRule::Rif, "h8 h9 i9 white g7 ?o15 ?i8", "o15"),
    ] {
        let chosen = choose_action(opened(rule, so_far).state(), None, 4000, 0);
        assert_eq!(chosen, action(expected), "{so_far}");
    }
}

#[test]
fn a_better_position_for_black_gets_a_higher_number_of_offers() {
    let offers_declared_after = |so_far| {
        let game = opened(OpeningRule::Soosyrv8, so_far);
        match choose_action(game.state(), None, 8000, 0) {
            Action::Declare(count) => count,
            other => panic!("{other:?}"),
        }
    };
    assert!(
        offers_declared_after("h8 h9 i9 white a1") > offers_declared_after("h8 i9 f6 white i8")
    );
}

/// The three stones with which the engine opens Swap2, when it has no nodes to search with.
fn swap2_opening(seed: u64) -> Vec<Point> {
    let mut state = State::with_opening_rule(Rule::Freestyle, Size::DEFAULT, OpeningRule::Swap2);
    let mut stones = Vec::new();
    for _ in 0..3 {
        state.apply(choose_action(&state, None, 1, seed)).unwrap();
        stones.push(state.last_stone().unwrap());
    }
    stones
}

#[test]
fn it_opens_swap2_from_the_book_and_seldom_alike() {
    let book = include_str!("../opening/book.txt");
    let openings: HashSet<_> = (0..20).map(swap2_opening).collect();
    assert!(openings.len() > 15);
    for stones in openings {
        let is_in_book = |symmetry: Symmetry| {
            let turned = |&stone| symmetry.apply(stone, Size::DEFAULT).to_string();
            let names: Vec<_> = stones.iter().map(turned).collect();
            book.contains(&format!("freestyle {}:", names.join(" ")))
        };
        assert!(Symmetry::all().any(is_in_book), "{stones:?}");
    }
}
