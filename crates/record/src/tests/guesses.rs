//! A reader says what it assumes and what it passes over, and gives no false cause.
//!
//! A `report` has a line for each game's moves or error, and a line after `!` for each warning.
//! `SGF`, `PSQ` and the like are the game `h8 i9 j10` between Ann and Bo, in each format.

use gomoku_rules::Rule;
use gomoku_rules::testing::board;

use super::*;
use crate::{GameResult, PlayerProfile, WinReason, diagram};

/// Black's last move makes two threes.
const FORK: &str = "1. h8 a1 2. i8 a3 3. g9 a5 4. g10 a7 5. g8";

/// How a game has come by its rule.
#[derive(Debug, PartialEq)]
enum JudgedBy {
    Stated(Rule),
    Assumed(Rule),
}

fn judged(text: &str, hints: ReadHints) -> JudgedBy {
    let record = read_first(text, hints).record;
    let rule = record.game.start().rule();
    if record.rule_is_assumed { JudgedBy::Assumed(rule) } else { JudgedBy::Stated(rule) }
}

#[test]
fn tagged_text_has_the_rule_of_its_tag_and_only_playoks_implies_one() {
    let renju = read(format!("[Black \"Ann\"]\n[Rule \"Renju\"]\n\n{FORK} *"));
    assert_eq!(renju.winner(), Some(Colour::White));
    assert_eq!(renju.win_reason(), Some(WinReason::Foul));
    let chosen = ReadHints { rule: Some(Rule::Caro), ..ReadHints::default() };
    assert_eq!(judged(&format!("[Black \"Ann\"]\n{FORK}"), chosen), JudgedBy::Assumed(Rule::Caro));
    assert_eq!(judged(PLAYOK, chosen), JudgedBy::Stated(Rule::Standard));
}

#[test]
fn a_formats_custom_outranks_the_settings_but_not_the_users_word() {
    // `usual_rule` comes from the settings, and `rule` is the user's word for this file. The
    // contest's format is Renju by custom.
    let usual = ReadHints { usual_rule: Some(Rule::Standard), ..ReadHints::default() };
    assert_eq!(judged(MOVES, usual), JudgedBy::Assumed(Rule::Standard));
    assert_eq!(judged(CONTEST, usual), JudgedBy::Assumed(Rule::Renju));
    assert_eq!(
        judged(CONTEST, ReadHints { rule: Some(Rule::Caro), ..usual }),
        JudgedBy::Assumed(Rule::Caro)
    );
}

#[test]
fn a_comment_is_neither_a_move_nor_another_game() {
    // `{c6}` could be taken for a point, or for the start of a contest's game of Connect6.
    for text in ["h8 i9 j8 {c6} g7", "[Event \"Cup\"]\n1. h8 i9 2. j8 {c6} 2... g7"] {
        let record = read(text);
        assert_eq!(main_line(&record), "h8 i9 j8 g7");
        assert_eq!(record.game.note(nodes(&record)[3]).unwrap().comment, "c6");
    }
    assert!(report("h8 i9 {or\nc6}").starts_with("error: line 2, column 1: expected"));
    assert!(report("h8 i9 (h9) j8").contains("in brackets are read as played"));
}

#[test]
fn text_above_a_game_is_its_title_or_is_reported() {
    for text in [SGF, PSQ, REC, SAV, RIF, PLAYOK, CONTEST, MOVES] {
        let text = format!("Club night\nSent from my phone\n{text}");
        let parsed = read_first(&text, ReadHints::default());
        let warnings: Vec<_> = parsed.warnings.iter().map(ToString::to_string).collect();
        let skipped =
            "line 2, column 1: \"Sent from my phone\" is no part of a game; it is left out";
        assert_eq!(&*parsed.record.title, "Club night", "{text}");
        assert_eq!(warnings, [skipped], "{text}");
    }
}

#[test]
fn a_tag_that_is_not_read_is_reported_once() {
    let game = PLAYOK.replace("[Result", "[Annotator \"Cy\"]\n[Result");
    assert_eq!(report(game.repeat(3)).matches("\"Annotator\" is not known").count(), 1);

    // The tags for the time and the clock are known.
    let timed = "[Date \"2021.03.05\"]\n[Time \"17:12:45\"]\n[TimeControl \"420\"]\n[Result";
    let record = read(PLAYOK.replace("[Result", timed));
    assert!(record.started.is_some());
    assert!(record.clock.is_some());
}

#[test]
fn a_result_may_be_written_as_any_score() {
    let black = GameResult::Win(Colour::Black);
    let white = GameResult::Win(Colour::White);
    for (score, result) in
        [("0:1", white), ("1 - 0", black), ("½-½", GameResult::Draw), ("0.5:0.5", GameResult::Draw)]
    {
        let tagged = format!("[Result \"{score}\"]\nh8");
        for text in [SGF.replace("W+R", score), format!("h8 i9 {score}"), tagged] {
            assert_eq!(read(&text).stated_result, Some(result), "{text}");
        }
    }
}

#[test]
fn sgf_may_lack_its_first_semicolon() {
    let game = "(\nGM[4]SZ[15]PB[Ann];B[hh];W[ig])";
    assert_eq!(report(game.repeat(2)), "h8 i9\nh8 i9");
    assert_eq!(names(&read(game))[0], "Ann");
}

#[test]
fn a_rating_in_a_name_is_the_rank() {
    for (written, name, rank) in [
        ("momo (1502)", "momo", "1502"),
        ("中村（九段）", "中村", "九段"),
        ("Bo(3k)", "Bo", "3k"),
        ("Ann (2)", "Ann (2)", ""),
        ("Ann (Tartu)", "Ann (Tartu)", ""),
    ] {
        let record = read(SGF.replace("Ann", written));
        assert_eq!(&*names(&record)[0], name);
        assert_eq!(record.rank(Colour::Black), rank);
    }
}

#[test]
fn a_database_gives_native_names_and_ids() {
    let record = read(RIF.replace("name=\"Bo\"", "name=\"Bo\" native_name=\"波\""));
    assert_eq!(
        record.profile(Colour::White),
        &PlayerProfile { id: "2".into(), native_name: "波".into() }
    );
    let saved = read(write(ExportFormat::Ron, &record).bytes);
    assert_eq!(saved.details.profiles, record.details.profiles);
    assert!(write(ExportFormat::Sgf, &record).losses.contains(&crate::Loss::Profiles));
}

#[test]
fn an_unknown_format_is_not_taken_for_a_damaged_one() {
    let binary = [&[1; 200][..], b"{[C6]"].concat();
    for bytes in [&b"808\n907\n1006\n806\n"[..], b"17\n32\n48\n33\n", b"8889979a\n", &binary] {
        assert_eq!(report(bytes), "error: the file holds no game in a known format");
    }
}

/// A text diagram with two stones of each colour.
fn drawn() -> String {
    diagram::text(&board("h8 i8", "c3 c4"), |_| None)
}

#[test]
fn a_heading_says_who_moves_in_every_diagram_under_it() {
    // 白先 says that White is to move.
    let board = drawn();
    let text = format!(
        "白先，共２題\n１\n{board}\n２\n{board}\nBlack to play\n3\n{board}\n4 白先\n{board}"
    );
    let games = read_all(text);
    assert!(games.iter().all(is_sound));
    let turns: Vec<_> =
        games.iter().flatten().map(|game| game.record.game.start().turn()).collect();
    assert_eq!(turns, [Colour::White, Colour::White, Colour::Black, Colour::White]);
    assert_eq!(report(board.repeat(2)).matches("does not say who is to move").count(), 1);
}

#[test]
fn what_stands_under_a_diagram_is_played_or_reported() {
    // 黑先 says that Black is to move, and 解答 is "answer".
    let under = |text: &str| report(format!("黑先\n{}{text}\n黑先\n{}", drawn(), drawn()));
    assert_eq!(under("解答：j8 k8 g8"), "j8 k8 g8\n");

    // These cannot be played: two are no list of moves, and h8 is occupied.
    for (text, lines) in [("136,人\n121,人", 2), ("Answer: j8/g8", 1), ("Answer: h8", 1)] {
        let said = under(text);
        assert!(
            said.starts_with("\n! line 18") && said.contains(&format!("moves (lines: {lines})")),
            "{said}"
        );
    }
}
