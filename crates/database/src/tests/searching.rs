//! Searching by words, dates and the other filters, and listing what is found.
//!
//! The `tournament` has four games of Renju, which `names` writes by their players:
//!
//! | Players | Date | Result | Moves |
//! |---|---|---|---|
//! | Jüri-Mei | 2021-03-05 | 1–0 | h8 h9 i9 g7 j10 |
//! | Mei-中村 | 2020-11 | 0–1 | h8 g8 g7 i9 f6 |
//! | Olga-Jüri | 2019-05-17 | draw | i9 g7 h8 h9 i8 |
//! | Olga-Mei | | | h8 i9 i7 |

use std::cmp::Reverse;
use std::fs;

use gomoku_library::{GAMES_PER_PAGE, Query, ResultKind, SortColumn, SortOrder};
use gomoku_record::Record;
use gomoku_rules::testing::state;
use gomoku_rules::{Action, GameBuilder, Opening, Rule, Size};

use super::{imported_id, load_first_game, with_words};
use crate::testing::{Home, many, names, played, tournament};

/// An empty text leaves that end of the period open.
fn between(from: &str, to: &str) -> Query {
    Query { from: from.parse().ok(), to: to.parse().ok(), ..Query::default() }
}

#[test]
fn each_filter_finds_imported_and_own_games_alike() {
    let with_own_games = Home::new();
    for (number, game) in tournament().into_iter().enumerate() {
        with_own_games.save(&format!("games/{number}.ron"), &[game]);
    }
    let with_imported_games = Home::with(&tournament());

    let any = Query::default;
    let position = state(Rule::Freestyle, "h8 h9 i9 g7");
    let cases = [
        (any(), "Jüri-Mei Mei-中村 Olga-Jüri Olga-Mei"),
        (with_words("JURI"), "Jüri-Mei Olga-Jüri"),
        (with_words(" mei  ｏｌｇａ "), "Olga-Mei"),
        (with_words("中"), "Mei-中村"),
        (between("2020", ""), "Jüri-Mei Mei-中村"),
        (between("2020-11-20", "2020-11-21"), "Mei-中村"),
        (between("", "2020-11"), "Mei-中村 Olga-Jüri"),
        (Query { rule: Some(Rule::Standard), ..any() }, ""),
        (
            Query { rule: Some(Rule::Renju), result: Some(ResultKind::WhiteWon), ..any() },
            "Mei-中村",
        ),
        (Query { result: Some(ResultKind::Unfinished), ..any() }, "Olga-Mei"),
        // This is the opening D4, `h8 h9 i9`, which the second game has turned.
        (Query { opening: Opening::all().nth(3), ..any() }, "Jüri-Mei Mei-中村"),
        (Query { position: Some(position), ..with_words("olga") }, "Olga-Jüri"),
    ];
    for home in [with_own_games, with_imported_games] {
        for (query, expected) in &cases {
            assert_eq!(names(&home.search(query)), *expected, "{query:?}");
        }
    }
}

#[test]
fn words_and_names_are_only_text() {
    let name = "%_'; DROP TABLE games; --";
    let home = Home::with(&tournament());
    let game = played(&format!("{name}, \"*\\, , *"), "a1");
    home.import(home.save(&format!("{name}.ron"), &[game]));
    for words in ["%", "_", "';", "\"*\\", name] {
        assert_eq!(home.search(&with_words(words)).results.games(), 1, "{words}");
    }
    assert_eq!(home.all().collections[0].name, format!("{name}.ron"));
}

#[test]
fn a_game_dated_by_its_year_is_found_in_any_part_of_it() {
    let home = Home::with(&[played("A, B, 2019, *", "h8")]);
    let count = |from, to| home.search(&between(from, to)).games.len();
    assert_eq!(count("2019-06", ""), 1);
    assert_eq!(count("2019-12-31", "2020"), 1);
    assert_eq!(count("", "2019-01-01"), 1);
    assert_eq!(count("2020", ""), 0);
    assert_eq!(count("", "2018-12-31"), 0);
}

#[test]
fn pages_hold_every_game_once_and_in_order() {
    let home = Home::with(&many(2 * GAMES_PER_PAGE + 1));
    let mut library = home.library();
    let mut places = Vec::new();
    // A page beyond the end gives the last one.
    for (asked_page, page, length) in [(0, 0, GAMES_PER_PAGE), (1, 1, GAMES_PER_PAGE), (99, 2, 1)] {
        let hits = library.search(&Query::default(), asked_page, &[]);
        assert_eq!(hits.page, page);
        assert_eq!(hits.games.len(), length);
        places.extend(hits.games.iter().map(|hit| (Reverse(hit.outline.date()), imported_id(hit))));
    }
    // The newest game comes first, and games of one date are in the order of their ids.
    assert!(places.is_sorted_by(|one, next| one < next));
}

#[test]
fn games_that_lack_a_rating_come_last_either_way() {
    let mut games = tournament();
    games[1].details.ranks[0] = "2100".into();
    games[2].details.ranks[0] = "2450".into();
    let home = Home::with(&games);
    let listed = |order| names(&home.search(&Query { order, ..Query::default() }));

    let highest_first = SortOrder { column: SortColumn::BlackRating, is_reversed: false };
    assert!(listed(highest_first).starts_with("Olga-Jüri Mei-中村"));
    let lowest_first = SortOrder { is_reversed: true, ..highest_first };
    assert!(listed(lowest_first).starts_with("Mei-中村 Olga-Jüri"));
}

#[test]
fn a_large_study_is_listed_by_its_main_line_and_opens_whole() {
    // The study tries every point as the first move.
    let mut builder = GameBuilder::new(Size::MAX);
    for point in Size::MAX.points() {
        builder.back_to(0);
        builder.push(Action::Place(point).into()).unwrap();
    }
    let home = Home::with(&[Record::study(builder.finish(Rule::Renju))]);

    let step_count = |record: &Record| record.game.tree().walk().count();
    let outline = &home.all().games[0].outline;
    // A study with no title is named after its file, `cup.ron`.
    assert_eq!(outline.title, "cup");
    assert_eq!(step_count(outline), 1);
    assert_eq!(step_count(&load_first_game(&home)), 22 * 22);
}

#[test]
fn own_files_are_followed_as_they_come_change_and_go() {
    let home = Home::new();
    let games = tournament();
    let first_file = home.save("games/0.ron", &games[0..1]);
    home.save("games/1.ron", &games[1..2]);
    assert_eq!(names(&home.all()), "Jüri-Mei Mei-中村");

    // One file is deleted, one gets another game, and a damaged one is added.
    fs::remove_file(first_file).unwrap();
    home.save("games/1.ron", &games[2..3]);
    home.write("games/cut.ron", "Gomoku(");
    let hits = home.search(&with_words("olga"));
    assert_eq!(names(&hits), "Olga-Jüri");
    assert_eq!(hits.own_games, 1);
    assert_eq!(hits.bad_files[0].name, "cut.ron");
}
