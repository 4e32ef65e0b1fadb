//! Searching by position, however that is turned and in whatever order its moves came.
//!
//! The `tournament` has four games:
//!
//! 1. `h8 h9 i9 g7 j10`, which Black won.
//! 2. `h8 g8 g7 i9 f6`, a mirror image of that, which White won.
//! 3. `i9 g7 h8 h9 i8`, a draw.
//! 4. `h8 i9 i7`, which is unfinished.

use gomoku_library::{Hits, LibraryError, NextMove, Query, ResultKind, locate};
use gomoku_record::Record;
use gomoku_rules::testing::{any_game, point, seeded, state};
use gomoku_rules::{Action, Board, Colour, Game, GameBuilder, Rule, Size, State, Symmetry};
use proptest::prelude::*;

use super::load_first_game;
use crate::index::{Entry, pack_entry};
use crate::search::position::PositionSearch;
use crate::testing::{Home, names, tournament};

fn search(home: &Home, position: State) -> Hits {
    home.search(&Query { position: Some(position), ..Query::default() })
}

fn after(moves: &str) -> State {
    state(Rule::Freestyle, moves)
}

/// Returns each next move with a word for the result of each of its games. `j10: black white` means
/// that two games played j10, of which Black won one and White the other.
fn next_moves(hits: &Hits) -> Vec<String> {
    let describe = |next: &NextMove| {
        let mut text = next.action.notation().unwrap() + ":";
        for result in ResultKind::ALL {
            text += &format!(" {result}").repeat(next.results.get(result));
        }
        text
    };
    hits.next_moves.iter().map(describe).collect()
}

/// Returns how many moves lead to the position in each game that was found.
fn moves_to_position(hits: &Hits) -> Vec<u16> {
    hits.games.iter().map(|hit| hit.position_match.unwrap().moves).collect()
}

#[test]
fn next_moves_are_given_as_the_position_was_asked_for() {
    let home = Home::with(&tournament());
    let hits = search(&home, after("h8 h9 i9 g7"));
    // Three games reach this position. The second has it turned, so its f6 counts as j10.
    assert_eq!(next_moves(&hits), ["j10: black white", "i8: draw"]);
    assert_eq!(moves_to_position(&hits), [4, 4, 4]);

    // Mirrored in column h, j10 becomes f10, and i8 becomes g8.
    let mirrored = search(&home, after("g9 i7 h8 h9"));
    assert_eq!(next_moves(&mirrored), ["f10: black white", "g8: draw"]);

    let with_colours_swapped = search(&home, after("h9 h8 g7 i9"));
    assert_eq!(names(&with_colours_swapped), "");
}

#[test]
fn moves_that_a_symmetrical_position_makes_alike_count_as_one() {
    let hits = search(&Home::with(&tournament()), after("h8"));
    // The first two games go on with h9 and g8, which are images of each other.
    assert_eq!(next_moves(&hits), ["h9: black white", "i9: unfinished"]);
}

#[test]
fn set_up_stones_passes_and_the_side_to_move_count() {
    // A black stone is set up at h8. Black passes, and White plays h9.
    let mut builder = GameBuilder::new(Size::DEFAULT);
    builder.start_board_mut().unwrap().set(point("h8"), Some(Colour::Black));
    builder.push(Action::Pass.into()).unwrap();
    builder.push(Action::Place(point("h9")).into()).unwrap();
    let home = Home::with(&[Record::study(builder.finish(Rule::Renju))]);

    let black_to_move = State::set_up(Rule::Renju, after("h8").board().clone(), Colour::Black);
    let hits = search(&home, black_to_move);
    assert_eq!(moves_to_position(&hits), [0]);
    assert_eq!(next_moves(&hits), ["pass: unfinished"]);

    // With White to move, the same stone is the position after the pass.
    let hits = search(&home, after("h8"));
    assert_eq!(moves_to_position(&hits), [1]);
    assert_eq!(next_moves(&hits), ["h9: unfinished"]);

    let hits = search(&home, after("h8 h9"));
    assert_eq!(moves_to_position(&hits), [2]);
    assert!(hits.next_moves.is_empty());

    assert!(search(&home, after("")).games.is_empty());
}

#[test]
fn variations_and_set_ups_are_searched_but_get_no_result() {
    // After h8 h9, the main line plays i9 and a variation i8. A third line sets up a stone at a14.
    let sgf =
        "(;RE[B+];B[hh];W[hg](;B[ig];W[aa])(;B[ih](;W[bb])(;W[cc]))(;AE[hh][hg]AB[ab];W[oo]))";
    let home = Home::new();
    home.import(home.write("book.sgf", sgf));
    assert_eq!(next_moves(&search(&home, after("h8 h9"))), ["i9: black", "i8: unfinished"]);

    // Each position is off the main line. The second is the variation's `i8 c13`, mirrored.
    let game = load_first_game(&home).game;
    for (moves, next_move_count, last_stone_in_game) in
        [("h8 h9 i8", 2, Some("i8")), ("h8 h9 g8 m13", 0, Some("c13")), ("a14", 1, None)]
    {
        let hits = search(&home, after(moves));
        assert_eq!(hits.next_moves.len(), next_move_count, "{moves}");
        assert_eq!(hits.results.get(ResultKind::Unfinished), 1, "{moves}");
        let (node, _) = locate(&game, &after(moves)).unwrap();
        assert_eq!(game.state_at(node).last_stone(), last_stone_in_game.map(point));
    }
}

fn turned(board: &Board, symmetry: Symmetry) -> Board {
    let mut image = Board::new(board.size());
    for (point, colour) in board.stones() {
        image.set(symmetry.apply(point, board.size()), Some(colour));
    }
    image
}

/// Makes games of a few stones around the centre, which often reach each other's positions.
fn short_game() -> impl Strategy<Value = Game> {
    prop::collection::vec((6..9_usize, 6..9_usize), 0..6).prop_map(|points| {
        let mut game = Game::new(State::new(Rule::Freestyle, Size::DEFAULT));
        for (column, row) in points {
            // A point that is occupied is passed over.
            let _ = game.play(Action::Place(Size::DEFAULT.point(column, row).unwrap()));
        }
        game
    })
}

/// What a search for a position finds in one game.
struct Found {
    moves_to_position: Option<usize>,
    next_moves: Vec<NextMove>,
}

/// Searches one game's entry for `position`, and checks that [`locate`] agrees.
fn find_in_game(position: &State, game: &Game) -> Found {
    let packed = pack_entry(&Record::study(game.clone()));
    let entry = Entry::read(&mut packed.as_slice()).unwrap();
    let mut search = PositionSearch::new(position);
    let is_counted = true;
    let position_match = search.find_and_count(&entry, is_counted);
    assert_eq!(locate(game, position).is_some(), position_match.is_some());
    Found {
        moves_to_position: position_match.map(|found| found.moves.into()),
        next_moves: search.next_moves(),
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_game_is_found_by_any_of_its_positions_however_turned(
        game in any_game(), moves in 0..90_usize, symmetry in 0..8_usize,
    ) {
        let mut earlier = game.clone();
        earlier.seek(moves);
        let moves = earlier.past().count();
        let board = turned(earlier.state().board(), Symmetry::all().nth(symmetry).unwrap());
        let mut position = State::set_up(Rule::Standard, board, earlier.state().turn());

        let found = find_in_game(&position, &game);
        prop_assert_eq!(found.moves_to_position, Some(moves));
        prop_assert_eq!(found.next_moves.len(), earlier.future().take(1).count());

        // The move that is given leads to the game's next position.
        if let Some(next) = found.next_moves.first()
            && position.apply(next.action).is_ok()
        {
            prop_assert_eq!(find_in_game(&position, &game).moves_to_position, Some(moves + 1));
        }
    }

    #[test]
    fn a_search_agrees_with_comparing_boards(
        asked in short_game(), games in prop::collection::vec(short_game(), 30),
    ) {
        let position = asked.state();
        let stones = asked.past().count();
        for game in games {
            let mut earlier = game.clone();
            earlier.seek(stones);
            let has_position = Symmetry::all()
                .any(|symmetry| turned(earlier.state().board(), symmetry) == *position.board());
            let found = find_in_game(position, &game);
            prop_assert_eq!(found.moves_to_position, has_position.then_some(stones));
        }
    }

    #[test]
    fn no_bytes_in_the_index_cause_a_panic(game in any_game(), index in 0..200_usize, byte: u8) {
        let mut packed = pack_entry(&Record::study(game.clone()));
        let index = index % packed.len();
        let cut_short = Entry::read(&mut &packed[..index]);
        prop_assert_eq!(cut_short.err(), Some(LibraryError::DamagedIndex));

        packed[index] = byte;
        let mut search = PositionSearch::new(game.state());
        let is_counted = true;
        let entry = Entry::read(&mut packed.as_slice()).ok();
        let found = entry.and_then(|entry| search.find_and_count(&entry, is_counted));
        prop_assert!(found.is_some() || search.next_moves().is_empty());
    }
}
