//! Who counts as one player, and which games count as one.

use gomoku_engine::Stop;
use gomoku_library::Query;

use super::with_words;
use crate::testing::{Home, played};

/// A database in RenjuNet's format, in which two players are called Ming Wang.
const RENJUNET: &str = r#"<database><players>
<player id="1" name="Ming" surname="Wang" native_name="王明"/>
<player id="2" name="Ming" surname="Wang" native_name="汪铭"/>
<player id="3" name="Hua" surname="Li"/></players><games>
<game black="1" white="3"><move>h8 i9</move></game>
<game black="3" white="1"><move>h8 h9</move></game>
<game black="2" white="3"><move>h8 g9</move></game></games></database>"#;

/// Returns the players that are suggested for `words`, each with their number of games.
fn suggestions(home: &Home, words: &str) -> Vec<String> {
    let players = home.search(&with_words(words)).players;
    players.iter().map(|player| format!("{}: {}", player.name, player.games)).collect()
}

#[test]
fn a_player_is_found_under_either_name_and_apart_from_a_namesake() {
    let home = Home::new();
    assert_eq!(home.import(home.write("all.rif", RENJUNET)).added, 3);
    assert_eq!(suggestions(&home, "wang"), ["Ming Wang #1: 2", "Ming Wang #2: 1"]);
    assert_eq!(suggestions(&home, "王明"), ["王明: 2"]);
    assert_eq!(suggestions(&home, "hua"), ["Hua Li: 3"]);

    let games_by_name = [("Ming Wang #1", 2), ("Ming Wang #2", 1), ("汪铭", 1), ("Ming Wang", 3)];
    for (name, games) in games_by_name {
        let query = Query { player: Some(name.into()), ..Query::default() };
        assert_eq!(home.search(&query).games.len(), games, "{name}");
        let stats = home.library().player_stats(query, &[], &Stop::default()).unwrap();
        assert_eq!(stats.games, games, "{name}");
    }
}

#[test]
fn ratings_that_an_older_version_kept_in_names_become_ranks() {
    let home = Home::with(&[
        played("momo (1502), taro, , 1-0", "h8"),
        played("momo (1488), jiro, , 0-1", "h8"),
    ]);
    // This makes the database count as one of the older version, which is upgraded when it opens.
    home.sql("PRAGMA user_version = 3");
    assert_eq!(suggestions(&home, "momo"), ["momo: 2"]);

    let first_game_again = "(;GM[4]RU[Renju]PB[momo (1502)]PW[taro]RE[B+];B[hh])";
    assert_eq!(home.import(home.write("again.sgf", first_game_again)).duplicates, 1);
}

#[test]
fn a_game_that_is_only_assumed_to_be_renju_is_the_one_that_says_so() {
    let home = Home::with(&[played("Ann, Bo, , 1-0", "h8 i9")]);
    // This Chinese format names no rule, and is Renju by custom.
    let same_game = "{[C5][Ann][Bo][先手胜][][];B(H,8);W(I,9)}";
    let report = home.import(home.write("a.txt", same_game));
    assert_eq!(report.added, 0);
    assert_eq!(report.duplicates, 1);
}
