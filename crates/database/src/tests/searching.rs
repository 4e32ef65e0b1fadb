use gomoku_rules::testing::{any_game, point, seeded, state};
use gomoku_rules::{Action, Board, Game, GameBuilder, Opening, Size, State, Symmetry};
use proptest::prelude::*;

use super::*;
use crate::entry::{self, Entry};
use crate::position::Pattern;

fn words(text: &str) -> Query {
    Query { words: text.into(), ..Query::default() }
}

fn at(moves: &str) -> Query {
    Query { position: Some(state(Rule::Freestyle, moves)), ..Query::default() }
}

/// Each move, with Black's wins, White's, the draws and the rest.
fn next(hits: &Hits) -> Vec<(String, [usize; 4])> {
    let line = |next: &NextMove| {
        (next.action.notation().unwrap(), ResultKind::ALL.map(|it| next.results.get(it)))
    };
    hits.next_moves.iter().map(line).collect()
}

#[test]
fn each_filter_finds_imported_and_own_games_alike() {
    let own = Home::new();
    for (number, game) in tournament().into_iter().enumerate() {
        own.save(&format!("games/{number}.ron"), &[game]);
    }
    let any = Query::default;
    for home in [own, Home::with(&tournament())] {
        for (query, expected) in [
            (any(), "Jüri-Mei Mei-中村 Olga-Jüri Olga-Mei"),
            (words("JURI"), "Jüri-Mei Olga-Jüri"),
            (words(" mei  ｏｌｇａ "), "Olga-Mei"),
            (words("中"), "Mei-中村"),
            (Query { from: "2020".parse().ok(), ..any() }, "Jüri-Mei Mei-中村"),
            (
                Query { from: "2020-11-20".parse().ok(), to: "2020-11-21".parse().ok(), ..any() },
                "Mei-中村",
            ),
            (Query { to: "2020-11".parse().ok(), ..any() }, "Mei-中村 Olga-Jüri"),
            (Query { rule: Some(Rule::Standard), ..any() }, ""),
            (
                Query { rule: Some(Rule::Renju), result: Some(ResultKind::WhiteWon), ..any() },
                "Mei-中村",
            ),
            (Query { result: Some(ResultKind::Unfinished), ..any() }, "Olga-Mei"),
            (Query { opening: Opening::all().nth(3), ..any() }, "Jüri-Mei Mei-中村"),
            (Query { words: "olga".into(), ..at("h8 h9 i9 g7") }, "Olga-Jüri"),
        ] {
            assert_eq!(names(&home.search(&query)), expected, "{query:?}");
        }
    }
}

#[test]
fn words_and_names_are_only_text() {
    let name = "%_'; DROP TABLE games; --";
    let home = Home::with(&tournament());
    home.import(home.save(&format!("{name}.ron"), &[played(&format!("{name}, \"*\\, , *"), "a1")]));
    for text in ["%", "_", "';", "\"*\\", name] {
        assert_eq!(home.search(&words(text)).results.games(), 1, "{text}");
    }
    assert_eq!(home.all().collections[0].name, format!("{name}.ron"));
}

#[test]
fn next_moves_are_given_as_the_position_was_asked_for() {
    let home = Home::with(&tournament());
    let hits = home.search(&at("h8 h9 i9 g7"));
    assert_eq!(next(&hits), [("j10".into(), [1, 1, 0, 0]), ("i8".into(), [0, 0, 1, 0])]);
    assert!(hits.games.iter().all(|hit| hit.position_match.unwrap().moves == 4));
    let mirrored = home.search(&at("g9 i7 h8 h9"));
    assert_eq!(next(&mirrored), [("f10".into(), [1, 1, 0, 0]), ("g8".into(), [0, 0, 1, 0])]);
    assert_eq!(names(&home.search(&at("h9 h8 g7 i9"))), "");
}

#[test]
fn moves_that_a_symmetrical_position_makes_alike_count_as_one() {
    let hits = Home::with(&tournament()).search(&at("h8"));
    assert_eq!(next(&hits), [("h9".into(), [1, 1, 0, 0]), ("i9".into(), [0, 0, 0, 1])]);
}

#[test]
fn set_up_stones_passes_and_the_side_to_move_count() {
    let mut builder = GameBuilder::new(Size::DEFAULT);
    builder.start_board_mut().unwrap().set(point("h8"), Some(Colour::Black));
    for action in [Action::Pass, Action::Place(point("h9"))] {
        builder.push(action.into()).unwrap();
    }
    let home = Home::with(&[Record::study(builder.finish(Rule::Renju))]);
    let found = |query| {
        let hits = home.search(&query);
        hits.games
            .first()
            .map(|hit| (hit.position_match.unwrap().moves, next(&hits).pop().map(|it| it.0)))
    };
    let board = state(Rule::Renju, "h8").board().clone();
    let black =
        Query { position: Some(State::set_up(Rule::Renju, board, Colour::Black)), ..at("") };
    assert_eq!(found(black), Some((0, Some("pass".into()))));
    assert_eq!(found(at("h8")), Some((1, Some("h9".into()))));
    assert_eq!(found(at("h8 h9")), Some((2, None)));
    assert_eq!(found(at("")), None);
}

#[test]
fn a_game_dated_by_its_year_is_found_in_any_part_of_it() {
    let home = Home::with(&[played("A, B, 2019, *", "h8")]);
    let within = |from: &str, to: &str| {
        home.search(&Query { from: from.parse().ok(), to: to.parse().ok(), ..Query::default() })
            .games
            .len()
    };
    assert_eq!(
        [within("2019-06", ""), within("2019-12-31", "2020"), within("", "2019-01-01")],
        [1; 3]
    );
    assert_eq!([within("2020", ""), within("", "2018-12-31")], [0; 2]);
}

#[test]
fn variations_and_set_ups_are_searched_but_get_no_result() {
    let (home, sgf) = (
        Home::new(),
        "(;RE[B+];B[hh];W[hg](;B[ig];W[aa])(;B[ih](;W[bb])(;W[cc]))(;AE[hh][hg]AB[ab];W[oo]))",
    );
    home.import(home.write("book.sgf", sgf));
    let book = home.library().load_game(id(&home.all().games[0])).unwrap().game;
    let after = next(&home.search(&at("h8 h9")));
    assert_eq!(after, [("i9".into(), [1, 0, 0, 0]), ("i8".into(), [0, 0, 0, 1])]);
    for (moves, count, stone) in
        [("h8 h9 i8", 2, Some("i8")), ("h8 h9 g8 m13", 0, Some("c13")), ("a14", 1, None)]
    {
        let (query, hits) = (at(moves), home.search(&at(moves)));
        assert_eq!(
            (hits.next_moves.len(), hits.results.get(ResultKind::Unfinished)),
            (count, 1),
            "{moves}"
        );
        let (node, _) = locate(&book, &query.position.unwrap()).unwrap();
        assert_eq!(book.state_at(node).last_stone(), stone.map(point));
    }
}

#[test]
fn pages_hold_every_game_once_and_in_order() {
    let home = Home::with(&many(2 * GAMES_PER_PAGE + 1));
    let mut library = home.library();
    let pages = [0, 1, 99].map(|page| library.search(&Query::default(), page, &[]));
    assert_eq!(
        pages.each_ref().map(|hits| (hits.page, hits.games.len())),
        [(0, GAMES_PER_PAGE), (1, GAMES_PER_PAGE), (2, 1)]
    );
    let games = pages.iter().flat_map(|hits| &hits.games);
    let order: Vec<_> = games.map(|hit| (std::cmp::Reverse(hit.outline.date()), id(hit))).collect();
    assert!(order.is_sorted_by(|one, next| one < next));
}

#[test]
fn a_large_study_is_listed_by_its_main_line_and_opens_whole() {
    let mut builder = GameBuilder::new(Size::MAX);
    for point in Size::MAX.points() {
        builder.back_to(0);
        builder.push(Action::Place(point).into()).unwrap();
    }
    let home = Home::with(&[Record::study(builder.finish(Rule::Renju))]);
    let (hit, steps) = (&home.all().games[0], |record: &Record| record.game.tree().walk().count());
    assert_eq!((&*hit.outline.title, steps(&hit.outline)), ("cup", 1));
    assert_eq!(steps(&home.library().load_game(id(hit)).unwrap()), 22 * 22);
}

#[test]
fn own_files_are_followed_as_they_come_change_and_go() {
    let (home, games) = (Home::new(), tournament());
    let [first, _] = [0, 1].map(|n| home.save(&format!("games/{n}.ron"), &games[n..=n]));
    assert_eq!(names(&home.all()), "Jüri-Mei Mei-中村");
    fs::remove_file(first).unwrap();
    home.save("games/1.ron", &games[2..3]);
    home.write("games/cut.ron", "Gomoku(");
    let hits = home.search(&words("olga"));
    assert_eq!((&*names(&hits), hits.own_games), ("Olga-Jüri", 1));
    assert_eq!(hits.bad_files[0].name, "cut.ron");
}

fn turned(board: &Board, symmetry: Symmetry) -> Board {
    let mut image = Board::new(board.size());
    for (point, colour) in board.stones() {
        image.set(symmetry.apply(point, board.size()), Some(colour));
    }
    image
}

/// A few stones around the centre, so that games often meet.
fn short_game() -> impl Strategy<Value = Game> {
    prop::collection::vec((6..9_usize, 6..9_usize), 0..6).prop_map(|moves| {
        let mut game = Game::new(State::new(Rule::Freestyle, Size::DEFAULT));
        for (column, row) in moves {
            let _ = game.play(Action::Place(Size::DEFAULT.point(column, row).unwrap()));
        }
        game
    })
}

fn find(state: &State, game: &Game) -> (Option<usize>, Vec<NextMove>) {
    let (mut pattern, packed) = (Pattern::new(state), entry::pack(&Record::study(game.clone())));
    let reached = pattern.find(&Entry::take(&mut &packed[..]).unwrap(), true);
    assert_eq!(locate(game, state).is_some(), reached.is_some());
    (reached.map(|it| it.moves.into()), pattern.next_moves())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_game_is_found_by_any_of_its_positions_however_turned(
        game in any_game(), moves in 0..90_usize, symmetry in 0..8_usize,
    ) {
        let mut earlier = game.clone();
        earlier.seek(moves);
        let board = turned(earlier.state().board(), Symmetry::all().nth(symmetry).unwrap());
        let mut state = State::set_up(Rule::Standard, board, earlier.state().turn());
        let (found, next) = find(&state, &game);
        prop_assert_eq!(found, Some(earlier.past().count()));
        prop_assert_eq!(next.len(), earlier.future().take(1).count());
        // The move that is given leads to the game's next position.
        if next.first().is_some_and(|next| state.apply(next.action).is_ok()) {
            prop_assert_eq!(find(&state, &game).0, found.map(|moves| moves + 1));
        }
    }

    #[test]
    fn a_search_agrees_with_comparing_boards(
        asked in short_game(), games in prop::collection::vec(short_game(), 30),
    ) {
        let (state, stones) = (asked.state(), asked.past().count());
        for game in games {
            let mut earlier = game.clone();
            earlier.seek(stones);
            let same = Symmetry::all().any(|it| turned(earlier.state().board(), it) == *state.board());
            prop_assert_eq!(find(state, &game).0, same.then_some(stones));
        }
    }

    #[test]
    fn no_bytes_in_the_index_cause_a_panic(game in any_game(), at in 0..200_usize, byte: u8) {
        let mut packed = entry::pack(&Record::study(game.clone()));
        let length = packed.len();
        prop_assert_eq!(Entry::take(&mut &packed[..at % length]).err(), Some(LibraryError::DamagedIndex));
        packed[at % length] = byte;
        let mut pattern = Pattern::new(game.state());
        let found = Entry::take(&mut &packed[..]).ok().and_then(|entry| pattern.find(&entry, true));
        prop_assert!(found.is_some() || pattern.next_moves().is_empty());
    }
}
