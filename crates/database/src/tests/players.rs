//! Who counts as one player.

use super::*;

const DATABASE: &str = r#"<database><players>
<player id="1" name="Ming" surname="Wang" native_name="王明"/>
<player id="2" name="Ming" surname="Wang" native_name="汪铭"/>
<player id="3" name="Hua" surname="Li"/></players><games>
<game black="1" white="3"><move>h8 i9</move></game>
<game black="3" white="1"><move>h8 h9</move></game>
<game black="2" white="3"><move>h8 g9</move></game></games></database>"#;

fn offered(home: &Home, words: &str) -> Vec<String> {
    let players = home.search(&Query { words: words.into(), ..Query::default() }).players;
    players.into_iter().map(|PlayerSuggestion { name, games }| format!("{name}: {games}")).collect()
}

#[test]
fn a_player_is_found_under_either_name_and_apart_from_a_namesake() {
    let home = Home::new();
    assert_eq!(home.import(home.write("all.rif", DATABASE)).added, 3);
    assert_eq!(offered(&home, "wang"), ["Ming Wang #1: 2", "Ming Wang #2: 1"]);
    assert_eq!(offered(&home, "王明"), ["王明: 2"]);
    assert_eq!(offered(&home, "hua"), ["Hua Li: 3"]);
    for (name, games) in [("Ming Wang #1", 2), ("Ming Wang #2", 1), ("汪铭", 1), ("Ming Wang", 3)]
    {
        let query = Query { player: Some(name.into()), ..Query::default() };
        assert_eq!(home.search(&query).games.len(), games, "{name}");
        assert_eq!(home.library().player_stats(query, &[], &Stop::default()).unwrap().games, games);
    }
}

#[test]
fn ratings_that_an_older_version_kept_in_names_become_ranks() {
    let home = Home::with(&[
        played("momo (1502), taro, , 1-0", "h8"),
        played("momo (1488), jiro, , 0-1", "h8"),
    ]);
    home.sql("PRAGMA user_version = 3");
    assert_eq!(offered(&home, "momo"), ["momo: 2"]);
    let again = "(;GM[4]RU[Renju]PB[momo (1502)]PW[taro]RE[B+];B[hh])";
    assert_eq!(home.import(home.write("again.sgf", again)).duplicates, 1);
}

#[test]
fn a_game_that_is_only_assumed_to_be_renju_is_the_one_that_says_so() {
    let home = Home::with(&[played("Ann, Bo, , 1-0", "h8 i9")]);
    let report = home.import(home.write("a.txt", "{[C5][Ann][Bo][先手胜][][];B(H,8);W(I,9)}"));
    assert_eq!((report.added, report.duplicates), (0, 1));
}
