//! Small copies of what players' own files turn out to hold.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.
//!
//! `SGF`, `PSQ` and the like are the game `h8 i9 j10` between Ann and Bo, in each format.

use std::io::Write;

use gomoku_rules::Rule;
use gomoku_rules::testing::{board, point};

use super::*;
use crate::{GameResult, WinReason};

#[test]
fn the_first_five_decides() {
    let text = "a1 a2 b1 b2 c1 c2 d1 d2 e1 e2";
    assert!(report(text).ends_with("the five at move 9 decides the game, although play goes on"));
    let record = read_despite_warnings(text);
    assert_eq!(record.result(), Some(GameResult::Win(Colour::Black)));
    assert_eq!(read(write(ExportFormat::Ron, &record).bytes).result(), record.result());
}

#[test]
fn a_game_that_names_no_rule_is_judged_by_the_users_and_stays_without_one() {
    // Black's six is a foul under Renju, and wins under freestyle, which is the default.
    let six_in_a_row = "a8 a1 b8 a3 c8 a5 e8 o1 f8 o3 d8";
    let under =
        |rule, bytes: &[u8]| read_first(bytes, ReadHints { rule, ..ReadHints::default() }).record;
    for format in [
        ExportFormat::Moves,
        ExportFormat::Pos,
        ExportFormat::Psq,
        ExportFormat::Sgf,
        ExportFormat::Ron,
    ] {
        let bytes = write(format, &read(six_in_a_row)).bytes;
        let renju = under(Some(Rule::Renju), &bytes);
        assert_eq!(renju.stated_rule(), None, "{format}");
        assert_eq!(renju.win_reason(), Some(WinReason::Foul), "{format}");
        assert_eq!(under(None, &bytes).result(), Some(GameResult::Win(Colour::Black)));
    }

    // Of these samples only `PSQ` names a rule, and that outranks the user's.
    assert_eq!(read(SAV).stated_rule(), None);
    assert_eq!(read(REC).stated_rule(), None);
    assert_eq!(under(Some(Rule::Caro), PSQ.as_bytes()).stated_rule(), Some(Rule::Renju));
}

#[test]
fn a_file_may_have_a_game_on_each_line() {
    assert_eq!(report("h8 i9 j8\nh8 h9 j10\nh8 g7"), "h8 i9 j8\nh8 h9 j10\nh8 g7");
    assert_eq!(report("1. h8i9j8\n2. h8h9j10"), "h8 i9 j8\nh8 h9 j10");
    assert_eq!(report("One\n1. h8 i9\n2. j8\nTwo\n1. h8 h9"), "h8 i9 j8\nh8 h9");
    assert_eq!(report("h8 i9 1-0\na1 a2 0-1"), "h8 i9\na1 a2");
    assert_eq!(report("1. h8 i9 2. j8\na1 3. a2 a3"), "h8 i9 j8 a1 a2 a3");
    assert!(report("h8 i9 j8\nh8 hh9 j10\nh8 g7 g8").ends_with("as in h8\nh8 g7 g8"));
}

#[test]
fn lines_that_could_be_one_game_or_several_get_a_warning() {
    assert!(
        report("h8 i9 j8\na1 a2 a3")
            .starts_with("h8 i9 j8 a1 a2 a3\n! line 1, column 1: these lines")
    );
    assert!(
        report("h8 i9 j8\na1 i9 a3").contains("since i9 is played twice, but they could be one")
    );
}

#[test]
fn moves_may_have_colours_comments_or_a_link_around_them() {
    for text in [
        "Black: h8\nWhite: i9\nBlack: j6",
        "黑H8\n白 I9\n黑：J6",
        "1. B h8 2. W i9 3. B j6",
        "h8 # centre, not a1\ni9 j6 // so",
        "See https://example.org/board?size=15#/h8i9j6",
    ] {
        assert_eq!(report(text), "h8 i9 j6", "{text}");
    }
    let record = read("1.h8 {not a1} i9 2.j6?!");
    let comments = nodes(&record).into_iter().filter_map(|id| record.game.note(id));
    assert!(comments.map(|note| &note.comment).eq(["not a1", "?!"]));
    assert_eq!(read("White: h8").game.state().board(), &board("", "h8"));
}

#[test]
fn diagrams_are_positions_with_their_titles() {
    let plain = crate::diagram::text(&board("h8 i8", "c3"), |_| None);
    let boxed = plain.replace(" .", "┼").replace(" X", "●").replace(" O", "○");
    // The first title is "Problem 1, Black to move".
    let text = format!("第1題 黑先\n{boxed}Answer: j8\nSecond\n{plain}");
    let [first, second] = read_all(&text).try_into().unwrap();
    let first = first.unwrap().record;
    let second = second.unwrap().record;
    assert_eq!(first.title, "第1題 黑先");
    assert_eq!(first.game.start().turn(), Colour::Black);
    assert_eq!(first.game.start().board(), &board("h8 i8", "c3"));
    assert_eq!(main_line(&first), "j8");
    assert_eq!(second.title, "Second");
    // The second does not say who moves, and Black has a stone more.
    assert_eq!(second.game.start().turn(), Colour::White);
    assert_eq!(second.game.start().board(), &board("h8 i8", "c3"));
    assert!(report(text.replacen("○", "①", 1)).starts_with("error: line 14, column 2: expected"));
}

#[test]
fn writers_habits_are_known() {
    assert_eq!(report("{{C5}[a][b][先手胜];B(H,8);W(I,9)}"), "h8 i9");
    assert_eq!(report(PLAYOK.replace("61,", "60,").replace(" black", "")), "h8 i9 j10");
    // Piskvork writes `homo-` before a person's name, and a number is no name.
    assert_eq!(names(&read(format!("{}-1\n", REC.replace("Ann", "homo-1")))), ["", "Bo"]);
    let psq = write_text(ExportFormat::Psq, &read(SGF));
    assert!(psq.ends_with("homo-Ann\r\nhomo-Bo\r\n-1\r\n"), "{psq}");

    // A tournament may have only a year and a month, and a rule only its name.
    let rif = RIF.replace("start=\"2020-02-03\"", "year=\"2019\" month=\"5\" start=\"\"");
    let record = read(rif.replace("Soosyrv-8\" category=\"1", "Gomoku - Swap 2"));
    assert_eq!(&*record.date(), "2019-05");
    assert_eq!(record.stated_rule(), Some(Rule::Standard));
}

#[test]
fn a_packed_file_opens_and_a_cut_one_says_so() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(b"h8 i9 j10").unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(report(&packed), "h8 i9 j10");
    assert!(report(&packed[..packed.len() - 4]).ends_with("cut short"));
}

#[test]
fn a_lib_keeps_labels_with_no_move_and_the_end_of_an_old_comment() {
    // After h8 come two nodes that are only labels: A on h9, and B on i9.
    let record = read(library(b"\x78\0\x68\xc3\0\x01A\0\x69\x43\0\x01B\0"));
    let ExportedFile { bytes, losses } = write(ExportFormat::Lib, &record);
    let back = read(bytes);
    let labels = &back.game.note(back.end()).unwrap().labels;
    assert_eq!(&*tree(&back), "h8");
    assert_eq!(labels.get(point("i9")).unwrap().as_str(), "B");
    assert_eq!(losses, Losses::new());

    // In the oldest form, a comment ends at a byte with its top bit set: 0xf7 is `w`.
    let old = read(b"\x78\x60Dra\xf7");
    assert_eq!(old.game.note(old.end()).unwrap().comment, "Draw");
}

#[test]
fn a_missing_quote_in_our_own_format_costs_only_its_game() {
    let text = crate::ron::write(&[read(SGF), read(SGF), read(SGF)]);
    for (from, to) in [("\"Ann\"", "\"Ann"), ("\"i9\")", "\"i9\""), ("steps: [", "steps: ")] {
        let games = read_all(text.replacen(from, to, 1));
        assert_eq!(
            games.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [false, true, true],
            "{to}"
        );
    }
}
