//! A broken file is refused with the place and the cause, and damage costs as little as it can.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.
//! `SGF`, `PSQ` and the like are the game `h8 i9 j10` in each format, and `library` makes a RenLib
//! file from the bytes of its nodes.
//!
//! In SGF, `hh` is h8 and `ig` is i9. In `PSQ`, the moves are `8,8`, `9,7` and `10,6`, each with
//! its time.

use gomoku_rules::testing::seeded;
use proptest::prelude::*;

use super::*;
use crate::Format;

#[test]
fn an_error_gives_the_place_and_the_cause() {
    for (text, error) in [
        (" \n".to_owned(), "the file is empty"),
        ("Dear diary".into(), "the file holds no game in a known format"),
        (SGF.replace("15", "25"), "line 1, column 11: a board has 9 to 22 lines, not 25"),
        (PSQ.replace("15x15", "15x20"), "line 1, column 1: a board is square, not 15x20"),
        (
            PSQ.replace("9,7,", "9;x,"),
            r#"line 3, column 1: expected something like 8,8,1500, not "9;x,15""#,
        ),
        (
            PSQ.replace("10,6,", "10,G,"),
            r#"line 4, column 1: expected something like 8,8,1500, not "10,G,900""#,
        ),
        (PSQ.replace("9,7", "16,7"), r#"line 3, column 1: "16,7,15" is off the 15x15 board"#),
        (SAV.replace("5 9\n", ""), "line 3, column 1: 3 moves are announced, but 2 follow"),
        (CONTEST.replace("J,10", "H,8"), "line 1, column 62: h8 is occupied"),
        (PLAYOK.replace("i9 ", ""), "line 7, column 7: move number 2 stands after 1 moves"),
        (RIF.replace("j10", "p1"), "line 9, column 1: p1 is off the 15x15 board"),
        ("1. h8 2. i9 4. j10".into(), "line 1, column 13: move number 4 stands after 2 moves"),
    ] {
        assert_eq!(report(text), format!("error: {error}"));
    }
}

#[test]
fn what_could_be_misread_is_refused_or_told() {
    for text in [
        "hh8\ni9\nj10",
        "8h\ni9",
        "h8 i9 jl0 k7\na1",
        "Black: h8 i8\nWhite: h9",
        "h8 -- i9",
        "h8\ni9 maybe",
    ] {
        assert!(report(text).starts_with("error: line "), "{text}");
    }
    assert!(report("15x15 h8\ni9").contains("is read as a title"));
    assert!(report("D4 opening\nh8").contains("is read as a title"));
    assert!(report("8,8,0\n9,7,0").contains("may count from 0 (.rec) or from 1 (.psq)"));
    assert!(report(&PSQ[..PSQ.find("6,900").unwrap() + 1]).ends_with("cut short"));
    assert!(report(";B[hh];W[ig](;B[aa])").contains("no part of a game"));
    assert!(report("(;B[hh]);W[ig])").contains("no part of a game"));
    assert_eq!(
        report("(;B[hh];B[ig])"),
        "h8 pass i9\n! line 1, column 11: black moves out of turn, so a pass is put in"
    );
}

#[test]
fn a_bad_branch_costs_only_itself() {
    // The first branch plays h8 twice, and the second has a label off the board.
    let text = "(;B[hh](;W[hh](;B[aa])(;B[bb]))(;W[ig]LB[zz:A]))";
    assert_eq!(
        report(text),
        "h8 i9\n! line 1, column 12: h8 is occupied; the rest of this branch is left out\n\
         ! line 1, column 42: \"zz\" is off the 15x15 board; it is left out"
    );
    assert_eq!(main_line(&read_all(text)[0].as_ref().unwrap().record), "h8");

    // In a library, 0x78 is h8 and 0x69 is i9. The first file plays h8 twice, and the second has a
    // comment that never ends.
    assert_eq!(
        report(library(b"\x78\0\x78\x80\x01\xc0\x02\x40\x69\x40")),
        "h8 i9\n! byte 23: h8 is occupied; the rest of this branch is left out"
    );
    assert_eq!(report(library(b"\x78\0\x69\x08no end")), "h8\n! byte 30: the game is cut short");
}

#[test]
fn a_bad_game_costs_only_itself() {
    let rif_game = &RIF[RIF.find("<game id=\"1\"").unwrap()..RIF.find("</games>").unwrap()];
    let ron = crate::ron::write(&[read(SGF), read(SGF), read(SGF)]);
    let (ron_first, ron_rest) = ron.split_at(ron.find("j10").unwrap());
    // Each text has three games, of which the second is damaged.
    for text in [
        [SGF, &SGF.replace("15", "99"), SGF].concat(),
        [PSQ, &PSQ.replace("9,7", "8,8"), PSQ].concat(),
        [PLAYOK, &PLAYOK.replace("Bo\"", "Bo"), PLAYOK].concat(),
        [CONTEST, &CONTEST[..9], CONTEST].concat(),
        RIF.replace(rif_game, &[rif_game, &rif_game.replacen('"', "", 1), rif_game].concat()),
        ron_first.to_owned() + &ron_rest.replacen("size", "sise", 1),
    ] {
        let games = read_all(&text).into_iter();
        let lines: Vec<_> = games.map(|game| Some(main_line(&game.ok()?.record))).collect();
        assert_eq!(lines, [Some("h8 i9 j10".into()), None, Some("h8 i9 j10".into())], "{text}");
    }
    assert_eq!(
        report(SGF.replace(')', "") + SGF),
        "h8 i9 j10\n! line 4, column 7: the game is cut short\nh8 i9 j10"
    );
}

#[test]
fn a_file_cut_anywhere_says_so() {
    for text in [SGF, RIF, PLAYOK, CONTEST] {
        for (end, _) in text.trim_end().trim_end_matches('>').char_indices() {
            let named = Some(Source::new(text.into(), ReadHints::default()).unwrap().format());
            let games = read_with(&text[..end], ReadHints { named, ..ReadHints::default() });
            assert!(!games.iter().all(is_sound), "{}", &text[..end]);
        }
    }
}

/// A player's name may begin like the fence that a chat puts around code.
#[test]
fn only_a_code_fence_is_taken_for_one() {
    for name in ["```", "```Ann", "```5"] {
        let record = read(format!("{{[C5][{name}][Bo];B(H,8)}}"));
        assert_eq!(names(&read(write(ExportFormat::Psq, &record).bytes))[1], "Bo");
    }
    assert_eq!(report("```h8 i9```\nj10"), "h8 i9 j10");
}

#[test]
fn warnings_are_counted_past_a_hundred() {
    let report = report(format!("(;B[hh]{})", "(;W[hh])".repeat(150)));
    // The game has one line, the listed warnings have 100, and the count of the rest has one.
    assert_eq!(report.lines().count(), 102);
    assert!(report.ends_with("50 more warnings, from here on"));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The fuzzers in `fuzz/` do the same at length.
    #[test]
    fn what_is_read_from_a_mangled_file_can_be_saved(
        sample in prop::sample::select(&[SGF, PSQ, REC, SAV, RIF, PLAYOK, CONTEST, MOVES][..]),
        format in prop::option::of(prop::sample::select(&Format::ALL[..])),
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..4),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (to, from) in edits {
            *to.get_mut(&mut bytes) = *from.get(sample.as_bytes());
        }
        let games = read_with(&bytes, ReadHints { format, ..ReadHints::default() });
        prop_assert!(!games.is_empty());
        for ParsedRecord { record, .. } in games.into_iter().flatten() {
            prop_assert_eq!(tree(&read(write(ExportFormat::Ron, &record).bytes)), tree(&record));
        }
    }
}
