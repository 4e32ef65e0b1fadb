//! The engine in every role of every opening rule.

use std::collections::HashSet;

use gomoku_rules::testing::{action, opened};
use gomoku_rules::{Action, Level, OpeningRule, Rule, Size, State, Symmetry};

use crate::{Engine, Limits, Personality, SearchRequest, Stop};

fn act(state: &State, level: Option<Level>, nodes: u64, seed: u64) -> Action {
    let personality = Personality { seed, ..Personality::default() };
    let request = SearchRequest { personality, ..SearchRequest::new(Limits::nodes(nodes)) };
    Engine::new(1 << 16).choose_action(state, level, request, &Stop::default())
}

fn open(rule: OpeningRule, size: Size, level: Option<Level>, seed: u64) -> State {
    let mut state = State::with_opening_rule(Rule::Renju, size, rule);
    while state.duty().is_some() {
        state.apply(act(&state, level, 1500, seed)).unwrap();
    }
    state
}

#[test]
fn the_weakest_and_the_strongest_get_through_every_opening_rule() {
    for (rule, seed) in OpeningRule::ALL.into_iter().zip(0..) {
        assert!(open(rule, Size::MIN, Some(Level::MIN), seed).to_move().is_some());
        assert!(open(rule, Size::new(14).unwrap(), None, seed).to_move().is_some());
    }
}

#[test]
fn openings_vary_with_the_seed() {
    let boards = (0..6).map(|seed| open(OpeningRule::Swap, Size::DEFAULT, None, seed));
    assert_eq!(boards.map(|state| state.board().clone()).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn it_takes_the_better_colour_and_picks_the_worse_offer() {
    for (rule, so_far, expected) in [
        (OpeningRule::Swap2, "h8 a1 h9", "black"),
        (OpeningRule::Swap2, "a1 h8 o15", "white"),
        (OpeningRule::Rif, "h8 h9 i9 white g7 ?i8 ?a1", "a1"),
        (OpeningRule::Rif, "h8 h9 i9 white g7 ?o15 ?i8", "o15"),
    ] {
        assert_eq!(act(opened(rule, so_far).state(), None, 4000, 0), action(expected), "{so_far}");
    }
}

#[test]
fn a_better_position_for_black_gets_a_higher_number() {
    let declared = |so_far| match act(opened(OpeningRule::Soosyrv8, so_far).state(), None, 8000, 0)
    {
        Action::Declare(count) => count,
        other => panic!("{other:?}"),
    };
    assert!(declared("h8 h9 i9 white a1") > declared("h8 i9 f6 white i8"));
}

#[test]
fn it_opens_swap2_from_the_book_and_seldom_alike() {
    let book = include_str!("../opening/book.txt");
    let opening = |seed| {
        let mut state =
            State::with_opening_rule(Rule::Freestyle, Size::DEFAULT, OpeningRule::Swap2);
        [(); 3].map(|()| {
            state.apply(act(&state, None, 1, seed)).unwrap();
            state.last_stone().unwrap()
        })
    };
    let openings: HashSet<_> = (0..20).map(opening).collect();
    assert!(openings.len() > 15);
    for stones in openings {
        let is_booked = |way: Symmetry| {
            let [a, b, c] = stones.map(|stone| way.apply(stone, Size::DEFAULT));
            book.contains(&format!("freestyle {a} {b} {c}:"))
        };
        assert!(Symmetry::all().any(is_booked), "{stones:?}");
    }
}
