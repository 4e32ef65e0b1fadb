//! Positions for tests: written as text, or generated from a fixed seed.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{Action, Board, Colour, Game, OpeningRule, Point, Rule, Size, State, parse_moves};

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

/// Stones, `?h8` for an offer, a colour that is chosen, `waive`, or a number that is declared.
pub fn action(word: &str) -> Action {
    match word {
        "black" => Action::Choose(Colour::Black),
        "white" => Action::Choose(Colour::White),
        "waive" => Action::Waive,
        _ if let Ok(count) = word.parse() => Action::Declare(count),
        _ if let Some(at) = word.strip_prefix('?') => Action::Offer(point(at)),
        _ => Action::Place(point(word)),
    }
}

/// A 15x15 game of Renju after these [actions](action).
pub fn opened(opening: OpeningRule, actions: &str) -> Game {
    let mut game = Game::new(State::with_opening_rule(Rule::Renju, Size::DEFAULT, opening));
    actions.split_whitespace().for_each(|word| game.play(action(word)).unwrap());
    game
}

pub fn state(rule: Rule, moves: &str) -> State {
    game(rule, moves).state().clone()
}

/// The same cases on every run.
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
    let sizes = Size::MIN.get()..=Size::MAX.get();
    let moves = prop::collection::vec((0..9_usize, 0..9_usize), 0..90);
    (0..Rule::ALL.len(), sizes, 0..3_usize, moves).prop_map(|(rule, lines, patch, moves)| {
        let size = Size::new(lines).unwrap();
        let corner = (lines - 9) * patch / 2;
        let mut game = Game::new(State::new(Rule::ALL[rule], size));
        for (column, row) in moves {
            // Illegal moves are simply left out.
            let _ = game.play(Action::Place(size.point(corner + column, corner + row).unwrap()));
        }
        game
    })
}

/// Random legal actions under any opening rule, rule and size, for as long as the opening lasts.
pub fn any_opening() -> impl Strategy<Value = Game> {
    let sizes = prop::sample::select(&[9, 10, 15, 22][..]);
    let picks = prop::collection::vec(any::<Index>(), 40);
    let rules = (1..OpeningRule::ALL.len(), 0..Rule::ALL.len());
    (rules, sizes, picks).prop_map(|((opening, rule), lines, picks)| {
        let size = Size::new(lines).unwrap();
        let mut game =
            Game::new(State::with_opening_rule(Rule::ALL[rule], size, OpeningRule::ALL[opening]));
        let mut actions = vec![Action::Pass, Action::Waive];
        actions.extend(Colour::BOTH.map(Action::Choose));
        actions.extend((0..20).map(Action::Declare));
        actions.extend(size.points().flat_map(|at| [Action::Place(at), Action::Offer(at)]));
        for pick in picks {
            // Shuffling by a stride finds a legal action without checking them all.
            let order =
                (0..actions.len()).map(|n| (pick.index(actions.len()) + n * 997) % actions.len());
            let mut legal =
                order.map(|at| actions[at]).filter(|&it| game.state().allows(it).is_ok());
            if game.state().duty().is_some() {
                game.play(legal.next().expect("something is legal")).unwrap();
            }
        }
        game
    })
}
