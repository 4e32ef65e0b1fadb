//! Positions for tests: written as text, or generated from a fixed seed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Action, Board, Colour, Game, Point, Rule, Size, State, parse_moves};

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
