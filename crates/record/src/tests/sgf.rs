//! An SGF file survives being opened and saved, and one of another game, such as Go, is refused.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning. SGF
//! writes a point as two letters from `aa` at the top left, so `hh` is h8, and `tt` is an old pass.

use gomoku_rules::testing::{board, point};
use gomoku_rules::{Note, Rule, Symmetry};

use super::*;
use crate::{GameResult, WinReason};

/// The game `h8 h9 i7`, with many properties that the app only keeps. In the place of i7, a
/// variation removes h9, sets up a white a14 and a black b15, and goes on with h9 and c13.
const ANNOTATED: &str = "(;GM[4]SZ[15]PB[Ann]BR[3d]PW[Bo]WR[1k]TM[900]XY[a\\]b][c]GC[Final]RE[W+T]\
    ;B[hh]BL[880]TE[2]N[Start]C[Usual];W[hg]AR[aa:bb]\
    (;B[ii])(;AE[hg]AW[ab]AB[ba]C[Or so];W[hg];B[cc]))";

/// The record as SGF on one line. The export must lose nothing.
fn saved(record: &Record) -> String {
    let ExportedFile { bytes, losses } = write(ExportFormat::Sgf, record);
    assert_eq!(losses, Losses::new());
    String::from_utf8(bytes).unwrap().replace('\n', "")
}

#[test]
fn everything_comes_back_also_through_our_own_format() {
    let record = read(ANNOTATED);
    let text = saved(&record);
    let expected = "SZ[15]PB[Ann]BR[3d]PW[Bo]WR[1k]RE[W+T]GC[Final]TM[900]XY[a\\]b][c]\
        ;B[hh]C[Usual]N[Start]BL[880]TE[2];W[hg]AR[aa:bb]\
        (;B[ii])(;AB[ba]AW[ab]AE[hg]PL[W]C[Or so];W[hg];B[cc]))";
    assert!(text.ends_with(expected), "{text}");
    assert_eq!(saved(&read(&text)), text);
    assert_eq!(saved(&read(write(ExportFormat::Ron, &record).bytes)), text);
    assert_eq!(record.rank(Colour::White), "1k");
    assert_eq!(record.win_reason(), Some(WinReason::Time));
}

#[test]
fn a_set_up_holds_for_its_own_branch() {
    let record = read(ANNOTATED);
    let last = *nodes(&record).last().unwrap();
    assert_eq!(record.game.state_at(last).board(), &board("h8 b15 c13", "a14 h9"));
    assert_eq!(record.game.state().board(), &board("h8 i7", "h9"));

    let problems = read("(;SZ[15](;AB[aa];W[bb])(;AB[cc];W[dd]))");
    let last = *nodes(&problems).last().unwrap();
    assert_eq!(problems.game.state_at(last).board(), &board("c13", "d12"));
    assert_eq!(write(ExportFormat::Moves, &problems).bytes, b"a15 b14\n");
    assert_eq!(tree(&read(write(ExportFormat::Lib, &problems).bytes)), "a15 b14 1:c13 d12");
}

#[test]
fn kept_properties_follow_an_edit() {
    let mut record = read(ANNOTATED);
    record.game.go_to(nodes(&record)[1]);
    // The node's name, `N[Start]`, is shown as the first line of its comment.
    let note = record.game.note(record.game.cursor()).unwrap().clone();
    assert_eq!(note.comment, "Start\nUsual");
    record.game.annotate(Note { comment: "Mine".into(), ..note });
    record.game.transform(Symmetry::LEFT_RIGHT);
    let text = saved(&record);
    // The arrow and the set-up stones are mirrored: column a becomes o, and b becomes n.
    for part in [";B[hh]C[Mine]BL[880]TE[2];", "AR[oa:nb]", "AB[na]AW[ob]"] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn a_property_in_our_own_format_cannot_become_a_move() {
    let ron = write_text(ExportFormat::Ron, &read(ANNOTATED));
    for (from, to) in [("\"900\"", "\"9];B[aa\""), ("\"TM\"", "\"B\""), ("\"TM\"", "\";B\"")] {
        assert!(report(ron.replace(from, to)).starts_with("error"), "{to}");
    }
}

#[test]
fn other_readers_get_the_forms_that_they_know() {
    assert!(saved(&read("(;DT[2021.3.5];B[hh];W[])")).ends_with("DT[2021-03-05];B[hh];W[tt])"));
    assert!(saved(&read("(;SZ[20];B[tt];W[])")).ends_with(";B[tt];W[])"));
    let drawn = read("(;RE[B+Draw];B[hh])");
    assert_eq!(drawn.result(), Some(GameResult::Draw));
    assert!(saved(&drawn).contains("RE[0]"));
}

#[test]
fn a_rule_that_cannot_be_placed_is_not_stated() {
    let rule = |name: &str| read(format!("(;SZ[15]RU[{name}];B[hh])")).stated_rule();
    // These say "free opening, with fouls" and "no fouls".
    assert_eq!(rule("自由开局 + 禁手"), Some(Rule::Renju));
    assert_eq!(rule("无禁手"), Some(Rule::Freestyle));
    assert_eq!(rule("House"), None);
    assert!(saved(&read("(;RU[House];B[hh])")).contains("RU[House];"));
    assert!(!saved(&read("(;B[hh])")).contains("RU"));
}

#[test]
fn listed_offers_are_steps_of_the_opening() {
    // `5A` lists the fifth move that was offered but not picked, and `SW` says that colours were
    // swapped.
    let text =
        "(;GM[5]SW[YES]5A[gi]PW[Ann]PB[Bo]SZ[15]KM[5.5];B[hh];W[ig];B[jh];W[ih];B[ii];W[gg];)";
    for record in [read(text), read(saved(&read(text)))] {
        assert_eq!(tree(&record), "h8 i9 j8 Choose(Black) i8 Offer(g7) Offer(i7) i7 g9");
        assert_eq!(names(&record), ["Bo", "Ann"]);
        assert_eq!(record.stated_rule(), Some(Rule::Renju));
    }
    let too_short = read("(;5A[ij];B[hh])");
    assert_eq!(tree(&too_short), "h8");
    assert!(saved(&too_short).contains("5A[ij]"));
}

#[test]
fn another_game_is_refused_by_name_and_gomoku_from_a_go_editor_opens() {
    for (text, game) in [
        ("(;GM[1]SZ[19]RE[B+R];B[pd];W[dd];B[qp];W[dq])", "Go"),
        ("(;B[cq];W[qc])", "Go"),
        ("(;GM[1]SZ[9]KM[7];B[ee];W[ec];B[fd])", "Go"),
        ("(;GM[1]SZ[19]RE[W+3.5];B[jj];W[jk])", "Go"),
        ("(;AB[ab][bb][cb]AW[ac][bc][cc][db];B[ba])", "Go"),
        ("(;GM[2]SZ[8];B[fe])", "Othello"),
        ("(;GM[11]SZ[11];B[a1])", "Hex"),
        ("(;EV[hex.ch.1]SZ[13];W[mb];B[swap])", "Hex"),
        ("f5d6c3d3c4f4f6f3e6e7", "Othello"),
    ] {
        assert!(report(text).ends_with(&format!("this is {game}, not five in a row")), "{text}");
    }

    // These have a Go editor's heading, but their moves look like five in a row.
    let editor = "(;GM[1]FF[4]SZ[19]KM[6.5]RU[Japanese]";
    for moves in
        [";B[jj];W[jk];B[kj];W[ij]", ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]"]
    {
        assert_eq!(read(format!("{editor}{moves})")).game.start().size().get(), 19);
    }
    assert_eq!(
        read("(;GM[1]SZ[15]KM[6.5];B[dd];W[ll])").game.state().last_stone(),
        Some(point("l4"))
    );
}

#[test]
fn a_missing_bracket_costs_no_other_game() {
    let game = |name| format!("(;SZ[15]PB[{name}];B[hh];W[ig])\n");
    // Each case damages the second of four games.
    for (sound, damaged) in [
        ("])", "]"),
        ("])", ")"),
        ("B];", "B;"),
        ("hh];W[ig])", "zz];W[ig]"),
        ("SZ[15]PB[B];B[hh];W[ig])", "PB[B];B[hh]"),
    ] {
        let text = [game("A"), game("B").replace(sound, damaged), game("C"), game("D")].concat();
        let games = read_all(&text);
        assert_eq!(games.len(), 4, "{text}");
        assert!(!is_sound(&games[1]), "{text}");
        assert_eq!(names(&games[2].as_ref().unwrap().record)[0], "C");
    }
    assert_eq!(report("(;PB[A];B[hh]\n(;PB[B];B[aa])").lines().last(), Some("a15"));
}

#[test]
fn a_bad_side_to_move_costs_only_itself() {
    assert_eq!(
        report("(;AB[hh]PL[X];B[jh])"),
        "j8\n! line 1, column 12: expected a colour, not \"X\"; it is left out"
    );
}
