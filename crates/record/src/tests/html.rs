//! The markup of a game's web page. `web/tests/export.test.js` steps through one in a browser.
//!
//! SGF writes a point as two letters from `aa` at the top left, so `hh` is h8, `ig` i9, `hg` h9 and
//! `aa` a15. `TE[1]` is the sign `!`, and `BM[2]` is `??`. "D4 Kagetsu" is the opening h8 h9 i9.

use gomoku_rules::OpeningRule;
use gomoku_rules::testing::{any_opening, opened, seeded};
use proptest::prelude::*;

use super::*;
use crate::writing::{MOST_PAGE_BYTES, MOST_PAGE_STEPS};
use crate::{Loss, WriteError};

fn page(record: &Record) -> String {
    write_text(ExportFormat::Html, record)
}

/// All that stands between a `from` and the next `to`.
fn between<'a>(html: &'a str, from: &str, to: &str) -> Vec<&'a str> {
    html.split(from).skip(1).map(|rest| &rest[..rest.find(to).unwrap()]).collect()
}

/// The text without its tags.
fn words(html: &str) -> String {
    let texts = html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The page's moves and comments, with variations in round brackets and the text of each diagram in
/// square ones.
fn notation(record: &Record) -> String {
    let html = page(record);
    let moves = between(&html, "<div id=\"moves\">", "</div>\n</article>")[0];
    let moves = moves.replace("<div class=\"variation\">", "(").replace("</div>", ")");
    words(&moves.replace("<figure>", "[").replace("</figure>", "]"))
}

#[test]
fn the_heading_tells_of_the_game() {
    let html = page(&read(
        "(;RU[Renju, RIF]PB[Ann]BR[5d]PW[Bo]EV[Cup]RO[3]PC[Tartu]DT[2020-02-03]RE[W+R]
        ;B[hh];W[hg];B[ig])",
    ));
    assert_eq!(between(&html, "<title>", "</title>"), ["Ann – Bo"]);
    assert_eq!(
        words(between(&html, "<header>", "</header>")[0]),
        "Cup Round 3 · Tartu · 2020-02-03 Ann 5d Bo White wins by resignation \
         Renju, RIF · D4 Kagetsu 花月"
    );
    assert_eq!(words(between(&page(&read("h8")), "<header>", "</header>")[0]), "");
}

#[test]
fn a_variation_follows_the_move_that_it_replaces() {
    let record = read(
        "(;C[Intro];B[hh]TE[1](;W[ig]C[Solid];B[])(;W[hg]BM[2]C[Sharp](;B[aa];W[bb])(;B[cc])))",
    );
    assert_eq!(
        notation(&record),
        "Intro 1 h8! 2 i9 [ 1 2 Moves 1–2 ] Solid ( 2 h9?? Sharp 3 a15 ( 3 c13 ) 4 b14 ) 3 pass"
    );
    assert_eq!(write(ExportFormat::Html, &record).losses, Losses::new());
    assert_eq!(notation(&read("(;B[hh](;)(;W[ig]))")), "1 h8 ( 2 i9 )");
}

#[test]
fn an_opening_shows_its_swaps_and_offers() {
    // `black` chooses that colour, and `?a1` offers a fifth move.
    let game = opened(OpeningRule::Rif, "h8 h9 i9 black g7 ?a1 ?b5 b5");
    let record = Record::study(game).with_names("Ann", "Bo");
    assert_eq!(notation(&record), "1 h8 2 h9 3 i9 Bo takes black 4 g7 offer a1 offer b5 5 b5");

    // Each of the eight steps has a picture, with the offers that are then on the board.
    let html = page(&record);
    let steps = between(&html, "<svg data-back", "</svg>");
    let offers: Vec<_> = steps.iter().map(|step| step.matches("\"offer\"").count()).collect();
    assert_eq!(offers, [0, 0, 0, 0, 0, 1, 2, 0]);
    assert_eq!(between(&html, "player black\"><bdi>", "<"), ["Bo"]);
}

#[test]
fn a_diagram_has_set_up_stones_and_the_winning_line() {
    // Black has a15 to d15. White's h8 is played and then removed, and Black's e15 makes five.
    let record = read("(;AB[aa][ba][ca][da]PL[W];W[hh];AE[hh]PL[B];B[ea])");
    assert_eq!(notation(&record), "1 h8 set-up −h8 2 e15");
    let html = page(&record);
    let diagram = between(&html, "<figure>", "</figure>")[0];
    assert_eq!(diagram.matches("url(#black)").count(), 5);
    assert_eq!(diagram.matches("url(#white)").count(), 0);
    assert_eq!(words(diagram), "2 Moves 1–2");
    // A cell is 40 pixels wide, so this runs from a15 to e15, where the ring is.
    assert_eq!(between(diagram, "class=\"five\" d=\"", "\""), ["M60.5 60.5L220.5 60.5"]);
    assert!(diagram.contains(r#"cx="220.5" cy="60.5" r="18.5" class="ring""#));
}

#[test]
fn the_users_text_stays_text() {
    let text = "<x>\"'&</script><!--";
    let fields = ["GN", "PB", "BR", "PW", "EV", "RO", "PC", "DT", "RU"];
    let fields = fields.map(|name| format!("{name}[{text}]")).concat();
    let mut record = read(format!("(;{fields};B[hh]C[{text}]LB[aa:{text}])"));
    record.title += "\0\u{1b}";
    let html = page(&record);
    for unsafe_text in ["<x>", "<!--", "\0", "\u{1b}"] {
        assert!(!html.contains(unsafe_text), "{unsafe_text:?}");
    }
    // The one that is left ends the page's own script.
    assert_eq!(html.matches("</script").count(), 1);
    assert!(html.contains(">&lt;x&gt;&quot;&apos;&amp;&lt;/script&gt;&lt;!--</p>"));
    assert_eq!(write(ExportFormat::Html, &record).losses, [Loss::Labels, Loss::Characters].into());
}

#[test]
fn a_page_has_limits_on_its_steps_and_its_size() {
    let is_refused =
        |record: &Record| matches!(record.export(ExportFormat::Html), Err(WriteError::TooLarge));
    let passes = |count| read(format!("(;GM[4]{})", "(;B[];W[])".repeat(count)));
    assert!(!is_refused(&passes(MOST_PAGE_STEPS / 2)));
    assert!(is_refused(&passes(MOST_PAGE_STEPS / 2 + 1)));
    let mut long = read("h8");
    // Each quote is escaped as six bytes, and the title is written twice.
    long.title = "\"".repeat(MOST_PAGE_BYTES / 12);
    assert!(is_refused(&long));
    assert_eq!(write(ExportFormat::Html, &read(PSQ)).losses, [Loss::Times].into());
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_step_of_an_opening_is_listed(game in any_opening()) {
        let steps = game.tree().walk().count();
        prop_assert_eq!(page(&Record::study(game)).matches("<a class=").count(), steps);
    }
}
