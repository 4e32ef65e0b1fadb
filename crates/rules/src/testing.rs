//! Positions for tests: written as text, or generated from a fixed seed.
//!
//! These functions panic on text that is wrong, which fails the test that wrote it.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::{Action, Board, Colour, Game, OpeningRule, Point, Rule, Size, State, parse_moves};

/// The point that `text` names, such as `h8`.
pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

/// A 15x15 board with these stones.
pub fn board(black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::DEFAULT);
    for (colour, points) in [(Colour::Black, black), (Colour::White, white)] {
        for point in parse_moves(points).unwrap() {
            board.set(point, Some(colour));
        }
    }
    board
}

/// A 15x15 game after these moves.
pub fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(State::new(rule, Size::DEFAULT));
    for point in parse_moves(moves).unwrap() {
        game.play(Action::Place(point)).unwrap();
    }
    game
}

/// The position on a 15x15 board after these moves.
pub fn state(rule: Rule, moves: &str) -> State {
    game(rule, moves).state().clone()
}

/// The action that a word stands for: `h8` places a stone, `?h8` offers a fifth move, `black` and
/// `white` choose a colour, `waive` gives up that choice, and a number declares how many fifth
/// moves are to be offered.
pub fn action(word: &str) -> Action {
    if let Ok(count) = word.parse() {
        return Action::Declare(count);
    }
    if let Some(offered) = word.strip_prefix('?') {
        return Action::Offer(point(offered));
    }
    match word {
        "black" => Action::Choose(Colour::Black),
        "white" => Action::Choose(Colour::White),
        "waive" => Action::Waive,
        _ => Action::Place(point(word)),
    }
}

/// A 15x15 game of Renju under an opening rule, after these [actions](action).
pub fn opened(opening: OpeningRule, actions: &str) -> Game {
    let mut game = Game::new(State::with_opening_rule(Rule::Renju, Size::DEFAULT, opening));
    for word in actions.split_whitespace() {
        game.play(action(word)).unwrap();
    }
    game
}

/// Makes a property test try the same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A game under any rule and size, crowded into a 9x9 patch so that shapes and fouls arise.
pub fn any_game() -> impl Strategy<Value = Game> {
    const PATCH: usize = 9;
    let rules = 0..Rule::ALL.len();
    let sizes = Size::MIN.get()..=Size::MAX.get();
    // The patch lies in the bottom left corner (0), in the middle (1) or in the top right corner
    // (2).
    let patch_positions = 0..3_usize;
    let moves = prop::collection::vec((0..PATCH, 0..PATCH), 0..90);
    (rules, sizes, patch_positions, moves).prop_map(|(rule, lines, patch_position, moves)| {
        let size = Size::new(lines).unwrap();
        let margin = (lines - PATCH) * patch_position / 2;
        let mut game = Game::new(State::new(Rule::ALL[rule], size));
        for (column, row) in moves {
            let point = size.point(margin + column, margin + row).unwrap();
            // An illegal move is simply left out.
            let _ = game.play(Action::Place(point));
        }
        game
    })
}

/// Random legal actions under any opening rule, rule and size, for as long as the opening lasts.
pub fn any_opening() -> impl Strategy<Value = Game> {
    // The first opening rule is `Free`, which has no opening to play.
    let openings = 1..OpeningRule::ALL.len();
    let rules = 0..Rule::ALL.len();
    let sizes = prop::sample::select(&[9, 10, 15, 22][..]);
    let picks = prop::collection::vec(any::<Index>(), 40);
    ((openings, rules), sizes, picks).prop_map(|((opening, rule), lines, picks)| {
        let size = Size::new(lines).unwrap();
        let start = State::with_opening_rule(Rule::ALL[rule], size, OpeningRule::ALL[opening]);
        let actions = all_actions(size);
        let mut game = Game::new(start);
        for pick in picks {
            let is_opening_over = game.state().duty().is_none();
            if is_opening_over {
                break;
            }
            game.play(pick_legal(game.state(), &actions, pick)).unwrap();
        }
        game
    })
}

/// All that a player might try in an opening, legal or not.
fn all_actions(size: Size) -> Vec<Action> {
    let mut actions = vec![Action::Pass, Action::Waive];
    actions.extend(Colour::BOTH.map(Action::Choose));
    actions.extend((0..20).map(Action::Declare));
    actions.extend(size.points().flat_map(|point| [Action::Place(point), Action::Offer(point)]));
    actions
}

/// Finds a legal action without checking them all, by striding through `actions` from `start`.
fn pick_legal(state: &State, actions: &[Action], start: Index) -> Action {
    // A prime stride visits every action once.
    const STRIDE: usize = 997;
    let start = start.index(actions.len());
    (0..actions.len())
        .map(|strides| actions[(start + strides * STRIDE) % actions.len()])
        .find(|&action| state.allows(action).is_ok())
        .expect("something is legal")
}
