//! What each format means, and the traps that it is known for.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.
//! Moves are listed depth first, and `2:h9` begins a variation at move 2. `SGF`, `PSQ` and the like
//! are the game `h8 i9 j10` between Ann and Bo, in each format.
//!
//! Ann has Black, and Bo won. SGF writes a point as two letters from `aa` at the top left, so `hh`
//! is h8, `ig` i9, `hg` h9 and `aa` a15. `[]` is a pass, as is `tt` on a board that has no such
//! point.

use gomoku_rules::testing::point;
use gomoku_rules::{Mark, Player, Rule};

use super::*;
use crate::Loss;
use crate::WriteError;
use crate::{Details, Format, GameResult};

const WHITE_WINS: Option<GameResult> = Some(GameResult::Win(Colour::White));

#[test]
fn every_format_is_told_by_its_content_and_agrees_on_the_points() {
    // These have the same three moves. A `.pos` has their count, and then each point's index.
    let binary =
        [(Format::Lib, library(b"\x78\0\x69\0\x5a\x40")), (Format::Pos, vec![3, 112, 98, 84])];
    let texts = [
        (Format::Sgf, SGF),
        (Format::Psq, PSQ),
        (Format::Rec, REC),
        (Format::Sav, SAV),
        (Format::Rif, RIF),
        (Format::PlayOk, PLAYOK),
        (Format::Contest, CONTEST),
        (Format::Moves, MOVES),
    ];
    let texts = texts.map(|(format, text)| (format, text.into()));
    for (format, bytes) in texts.into_iter().chain(binary) {
        assert_eq!(main_line(&read(&bytes)), "h8 i9 j10", "{format}");
        for named in Format::ALL {
            // A .rec that is called a .psq is the one case that cannot be told.
            if format == Format::Rec && named == Format::Psq {
                continue;
            }
            let hints = ReadHints { named: Some(named), ..ReadHints::default() };
            let source = Source::new(bytes.clone(), hints);
            assert_eq!(source.unwrap().format(), format, "named {named}");
        }
    }
}

#[test]
fn names_and_results_follow_the_colours() {
    for text in [SGF, RIF, PLAYOK, CONTEST] {
        let record = read(text);
        assert_eq!(names(&record), ["Ann", "Bo"]);
        assert_eq!(record.result(), WHITE_WINS);
    }
    assert_eq!(names(&read(REC)), ["Ann", "Bo"]);
    // The last number of a `.psq`'s first line says which player began.
    assert_eq!(names(&read(PSQ.replace(", 0\n", ", 1\n"))), ["Bo", "Ann"]);
}

#[test]
fn the_judges_number_is_no_colour() {
    // The sample ends with `2,Renju`, where 2 names the winning engine and 0 would be a draw.
    let record = read(PSQ);
    assert_eq!(record.result(), None);
    assert_eq!(record.game.start().rule(), Rule::Renju);
    assert_eq!(read(PSQ.replace("2,Renju", "0,Renju")).result(), Some(GameResult::Draw));
}

#[test]
fn playok_seats_take_the_colour_that_they_choose() {
    // Bo has the first seat and wins. Each case replaces the second seat's choice of colour, and
    // `--` stands where a seat does nothing.
    for (opening, black) in [
        ("white 3. -- a1", "Bo"),
        ("black 3. a1", "Ann"),
        ("a1 3. a2 -- 4. black a3", "Bo"),
        ("a1 3. a2 -- 4. white -- 5. a3", "Ann"),
    ] {
        let record = read(PLAYOK.replace("black", opening));
        assert_eq!(names(&record)[0], black);
        assert_eq!(record.result() == WHITE_WINS, black == "Ann");
    }
}

#[test]
fn rif_games_are_joined_to_their_lists() {
    // The sample's game names its players, tournament and rule by ids, and the tournament its city.
    let record = read(RIF);

    let profiles = record.details.profiles.clone();
    assert_eq!(profiles[0].id, "1");
    assert_eq!(profiles[1].id, "2");
    let details = Details {
        event: "Cup & Plate".into(),
        round: "3".into(),
        site: "Tartu".into(),
        date: "2020-02-03".into(),
        rules: "Soosyrv-8".into(),
        profiles,
        ..Details::default()
    };
    assert_eq!(record.details, details);
    assert_eq!(record.game.note(NodeId::ROOT).unwrap().comment, "1 < 2\nswap: R");
    assert_eq!(
        read(RIF.replace("category=\"1\"", "category=\"2\"")).game.start().rule(),
        Rule::Standard
    );
}

#[test]
fn contest_writers_differ() {
    // This is a Chinese contest's format. 后手胜 says that the second player won, and 未结束 that the
    // game is unfinished.
    for heading in
        ["{C5", "{[c5][Ann][Bo]后手胜[2024][联赛]", "{[C5][][][][][]", "{[C5][Ann][Bo][未结束]"]
    {
        assert_eq!(tree(&read(format!("{heading};b(h,8);W(I, 9);}}"))), "h8 i9");
    }
    assert_eq!(read("{[C5][后手胜][2024];}").result(), WHITE_WINS);

    // The sample has a date and a place in one field, and a mark after its second move.
    let record = read(CONTEST);
    assert_eq!(&*record.details.date, "2024.05.01");
    assert_eq!(&*record.details.site, "重庆");
    assert_eq!(record.game.note(nodes(&record)[2]).unwrap().comment, "MARK[-1]");
    assert!(report("{[C6][a][b];B(J,10)}").contains("this is Connect6, not five in a row"));
}

#[test]
fn sgf_is_read_as_it_is_really_written() {
    assert_eq!(report("(;C[all in one]B[hh]W[ig]B[jf])(;;B[aa];)"), "h8 i9 j10\na15");
    assert_eq!(
        report("(;B[hh](;W[ig];B[])(;W[hg](;B[tt])(;B[aa])))"),
        "h8 i9 pass 2:h9 pass 3:a15"
    );
    assert_eq!(report("(;B[tt]SZ[20])"), "t1");
    assert_eq!(main_line(&read("(;B[hh](;)(;W[ig]))")), "h8");

    // `AddBlack` is the old form of `AB`, and `aa:bb` is a square of four points. A backslash
    // escapes a character, or joins two lines.
    let record = read("(;AddBlack[aa:bb]AW[hh];C[a\\]b\\\nc]W[ig]LB[aa:x\\:y]LB[bb:2]TR[ig])");
    assert_eq!(record.game.start().board().stones().count(), 5);
    assert_eq!(record.game.state().board().get(point("i9")), Some(Colour::White));
    let note = record.game.note(record.end()).unwrap();
    assert_eq!(&*note.comment, "a]bc");
    assert_eq!(note.labels.iter().count(), 2);
    assert_eq!(note.labels.get(point("a15")).unwrap(), "x:y");
    assert_eq!(note.marks.get(point("i9")), Some(&Mark::Triangle));
}

#[test]
fn a_lib_has_siblings_comments_labels_and_passes() {
    // Each node is a byte for its point and a byte of flags, and then any comment or label. Here
    // are the root, h8 with a comment, and after it i9 with a mark and the label A, the label B on
    // h9, a15, and a pass.
    let bytes =
        b"\0\0\x78\x08Title\x08Body\r\nmore\0\0\x69\xd1\0\x01A\0\x68\x83\0\x01B\0\x01\x40\0\x40";
    let record = read(library(bytes));
    assert_eq!(tree(&record), "h8 i9 2:a15 2:pass");
    let note = |index: usize| record.game.note(nodes(&record)[index]).unwrap();
    assert_eq!(note(1).comment, "Title\nBody\nmore");
    assert_eq!(
        format!("{:?}", note(1).labels.iter().collect::<Vec<_>>()),
        r#"[(h9, "B"), (i9, "A")]"#
    );
    assert!(note(2).marks.get(point("i9")).is_some());
    // This is the oldest form, which has no header.
    assert_eq!(tree(&read(b"\x78\x20old\xa0\x69\x40")), "h8 i9");
}

#[test]
fn a_pos_may_begin_like_a_blank_line() {
    // A `.pos` begins with its count of moves, and 10 is also the byte for a line end.
    assert_eq!(read(b"\x0aabcdefghi9").main_line().count(), 10);
    assert_eq!(tree(&read(b"\x0ah8i9j10k7\n")), "h8 i9 j10 k7");
}

#[test]
fn a_move_list_finds_its_board() {
    assert_eq!(read("20x20\nh8 pass").game.start().size().get(), 20);
    assert_eq!(
        report("h8 q17"),
        "h8 q17\n! line 1, column 4: no board size is given, and 19x19 is assumed"
    );
    for text in ["h8i9j10", "1.H8 2.I9 3.J10", "Moves: h8-i9-j10 1-0", "2024-05-01\nh8\n\ni9、j10"]
    {
        assert_eq!(tree(&read(text)), "h8 i9 j10");
    }
}

#[test]
fn an_export_names_what_it_loses() {
    use Loss::*;
    // The record has a rule, a name with a semicolon, a title, a comment, a label, a pass and a
    // variation.
    let record = read("(;RU[Renju]PB[a;b]GN[t];B[hh]C[c]LB[aa:x](;W[ig];B[];W[aa])(;W[hg]))");
    let lost = |format| Vec::from_iter(write(format, &record).losses);
    assert_eq!(lost(ExportFormat::Ron), []);
    assert_eq!(lost(ExportFormat::Sgf), []);
    assert_eq!(lost(ExportFormat::Lib), [Players, Title]);
    assert_eq!(lost(ExportFormat::Psq), [Variations, Passes, Comments, Labels, Rule, Title]);
    assert_eq!(lost(ExportFormat::Moves), [Variations, Comments, Labels, Players, Rule, Title]);
    assert_eq!(
        lost(ExportFormat::Contest),
        [Variations, Passes, Comments, Labels, Title, Characters]
    );
    // This main line ends at h8, while a variation goes on.
    assert!(write(ExportFormat::Lib, &read("(;B[hh](;)(;W[ig]))")).losses.contains(&End));
    assert!(write(ExportFormat::Pos, &read(SGF)).losses.contains(&Result));
}

#[test]
fn a_set_up_position_becomes_moves_where_it_can() {
    // Black's h8 and i7 are set up, so White must pass between them.
    let record = read("(;AB[hh][ii]PL[W];W[aa])");
    let ExportedFile { bytes: list, losses } = write(ExportFormat::Moves, &record);
    assert_eq!(&*list, &b"i7 pass h8 a15\n"[..]);
    assert!(losses.contains(&Loss::SetUp));
    let refusal = |format, record: &Record| record.export(format).unwrap_err();
    assert!(matches!(refusal(ExportFormat::Pos, &record), WriteError::SetUp));
    // `REC` is on a 20x20 board.
    assert!(matches!(refusal(ExportFormat::Lib, &read(REC)), WriteError::Size(_)));
}

#[test]
fn a_name_never_becomes_a_move_or_a_game() {
    // Each name looks like a part of some format.
    for name in
        ["3,4,5", "-1", "2,Renju", "a\n1,1,1", "Piskvorky 9x9", "];B[aa]", "];B(A,1)}{[C5]", "\\"]
    {
        let record = Record { first: Player::Person(name.into()), ..read(SGF) };
        for format in
            [ExportFormat::Ron, ExportFormat::Sgf, ExportFormat::Psq, ExportFormat::Contest]
        {
            let ExportedFile { bytes, losses } = write(format, &record);
            let back = read(bytes);
            assert_eq!(tree(&back), "h8 i9 j10");
            // A name may change, but only if the export says so.
            assert_eq!(names(&back) != names(&record), losses.contains(&Loss::Characters));
        }
    }
}
