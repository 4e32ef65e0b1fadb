//! Collections of problems in JSON, of both shapes.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.

use gomoku_rules::Rule;
use gomoku_rules::testing::{board, point};

use super::*;

/// Two problems. `side` is 1 for Black and 2 for White, and `rule` is 0 for freestyle and 2 for
/// Renju. `stones` alternate in colour, `mode` is the task, and `options` the answer.
const SET: &str = r#"{"link": "https://example.org",
  "puzzles": [
    {"side": 1, "stones": "H8A1I8", "mode": 32, "randomRotate": true},
    {"side": 2, "rule": 0, "blackStones": "A1", "whiteStones": "H8H9", "mode": 193,
     "title": "Which?", "comment": "By Ann", "labels": ["G7,A"], "options": "G7"}
  ],
  "defaultSettings": {"title": "Club set", "rule": 2}
}"#;

/// Every problem of a collection, which must all read without a warning.
fn records(text: &str) -> Vec<Record> {
    let games = read_all(text);
    assert!(games.iter().all(is_sound), "{games:?}");
    games.into_iter().flatten().map(|game| game.record).collect()
}

#[test]
fn a_problem_has_its_stones_side_rule_task_and_answer() {
    let [first, second] = records(SET).try_into().unwrap();

    assert_eq!(first.title.as_str(), "Club set 1");
    assert_eq!(first.stated_rule(), Some(Rule::Renju));
    assert_eq!(first.game.start().turn(), Colour::Black);
    assert_eq!(second.title.as_str(), "Which?");
    assert_eq!(second.stated_rule(), Some(Rule::Freestyle));
    assert_eq!(second.game.start().turn(), Colour::White);
    assert_eq!(first.game.start().board(), &board("h8 i8", "a1"));
    assert_eq!(second.game.start().board(), &board("a1", "h8 h9"));
    let note = second.game.note(NodeId::ROOT).unwrap();
    assert_eq!(note.comment, "Find the points that the question asks for.\nBy Ann\nAnswer: g7");
    assert_eq!(note.labels.get(point("g7")).unwrap(), "A");
}

#[test]
fn bare_lists_of_stones_are_only_assumed_to_be_renju() {
    let text = r#"[["H8,1","I9,2","G7,1"], ["A1,1","B2,2"]]"#;
    let [first, second] = records(text).try_into().unwrap();
    assert_eq!(first.game.start().board(), &board("h8 g7", "i9"));
    assert_eq!(first.game.start().turn(), Colour::White);
    assert_eq!(second.game.start().turn(), Colour::Black);
    assert_eq!(first.stated_rule(), None);
    assert_eq!(first.game.start().rule(), Rule::Renju);
    let hints = ReadHints { rule: Some(Rule::Standard), ..ReadHints::default() };
    let chosen = read_first(text, hints).record;
    assert_eq!(chosen.game.start().rule(), Rule::Standard);
}

#[test]
fn a_small_board_keeps_the_names_of_the_large_ones_corner() {
    // The 9x9 board is the top left corner of a 15x15 one, so A15 is its a9, and I7 its i1.
    let record = read(r#"{"puzzles": [{"size": 9, "side": 1, "blackStones": "A15I7"}]}"#);
    let stones = record.game.start().board().stones().map(|(point, _)| point.to_string());
    assert_eq!(Vec::from_iter(stones), ["i1", "a9"]);
}

#[test]
fn a_pass_and_a_spreadsheets_numbers_are_understood() {
    // `A0` is a pass.
    let record =
        read(r#"{"puzzles": [{"side": "2", "rule": 2.0, "title": null, "stones": "H8A0I8"}]}"#);
    assert_eq!(record.game.start().board(), &board("h8 i8", ""));
    assert_eq!(record.game.start().turn(), Colour::White);
    assert_eq!(record.stated_rule(), Some(Rule::Renju));
}

#[test]
fn a_bad_problem_costs_only_itself() {
    for (from, to, cause) in [
        ("H8A1I8", "H8H8", "line 3, column 5: h8 is occupied"),
        ("H8A1I8", "H8Z", "line 3, column 5: \"Z\" is not"),
        ("\"side\": 1", "\"size\": 6", "line 3, column 5: a board has 9 to 22 lines, not 6"),
        ("\"side\": 1", "\"side\": \"x\"", "expected something like 1"),
    ] {
        let [bad, good] = read_all(SET.replace(from, to)).try_into().unwrap();
        let error = bad.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert!(good.is_ok());
    }

    // A file that is cut short keeps the problems before the cut.
    let cut = read_all(&SET[..SET.find("Which").unwrap()]);
    assert!(cut[0].is_ok());
    assert!(cut[1].as_ref().unwrap_err().to_string().ends_with("cut short"));
    for end in 0..SET.len() {
        assert!(read_all(&SET[..end]).len() <= 3);
    }
}

#[test]
fn an_unknown_field_is_reported_once_and_other_json_is_no_game() {
    let said = report(SET.replace("\"mode\"", "\"author\": 1, \"mode\""));
    assert_eq!(said.matches("the field \"author\" is not known").count(), 1, "{said}");
    for other in [r#"{"name": "a1", "rooms": ["b2", "c3"]}"#, r#"[{"stones": "H8I9"}]"#] {
        assert_eq!(report(other), "error: the file holds no game in a known format");
    }
    assert_eq!(report(r#"{"puzzles": []}"#), "error: the file is empty");
    assert_eq!(report(r#"["h8", "i9"]"#), "h8 i9");
}
