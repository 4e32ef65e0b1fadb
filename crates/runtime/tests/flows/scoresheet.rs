//! Typing a game in on the study board: its opening, and the signs on its moves.
//!
//! An *offer* is one of the fifth moves that some opening rules have Black put down. A *sign* is a
//! comment on a move, such as `!?`.
//!
//! In SGF, `hh` is h8, `hg` h9, `ig` i9, `gi` g7, `ih` i8, `jh` j8 and `aa` a15.

use gomoku_app::screens::Route;
use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::study::Annotation::{Comment, ToggleSign, TypeSign};
use gomoku_app::screens::study::Event::{Annotate, Edit, Scoresheet, Seek};
use gomoku_app::screens::study::GameEdit::{SetHeading, Undo};
use gomoku_app::screens::study::Message;
use gomoku_app::screens::study::ScoresheetEntry::{Act, ConfirmFifthMoves, SetOpeningRule};
use gomoku_record::ExportFormat;
use gomoku_rules::{Action, Colour, OpeningRule, Sign};

use crate::Rig;

/// An opening under Soosyrv-8, as [`Rig::saved_lines`] writes it.
const OPENING: &str = "h8 h9 i9 Choose(Black) g7 Declare(2) Choose(Black) Offer(i8) Offer(j10) i8";

/// Enters the steps of [`OPENING`] that follow the third stone. `fourth` and `offers` are the
/// points to press, which are those that the game lacks.
fn enter_opening(rig: &mut Rig, fourth: &str, offers: &str) {
    rig.send(Scoresheet(Act(Action::Choose(Colour::Black))));
    rig.press(fourth);
    rig.send(Scoresheet(Act(Action::Declare(2))));
    rig.send(Scoresheet(Act(Action::Choose(Colour::Black))));
    rig.press(offers);
    rig.send(Scoresheet(ConfirmFifthMoves));
}

fn exported(rig: &Rig, format: ExportFormat) -> String {
    let file = rig.study().editor.record().export(format).unwrap();
    String::from_utf8(file.bytes).unwrap()
}

/// The sign on the last move shown.
fn sign(rig: &Rig) -> Option<Sign> {
    rig.study().editor.note().sign()
}

#[test]
fn a_scoresheet_is_typed_in_with_its_swaps_and_offers() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::BlankStudy);
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Soosyrv8)));
    let mut heading = rig.study().editor.record().heading();
    heading.players[Colour::Black] = "Ann".into();
    heading.ranks[Colour::Black] = "3d".into();
    rig.send(Edit(SetHeading(heading.clone().into())));

    // Each a1 and a2 is refused or withdrawn.
    rig.press("h8 a1 h9 i9 a1");
    assert!(rig.study().open_duty().is_some());
    assert_eq!(rig.moves(), "h8 h9 i9");
    enter_opening(&mut rig, "g7", "i8 a1 a1 j10 a2");
    rig.press("a1 i8 j8");
    rig.send(Scoresheet(Act(Action::Pass)));
    assert_eq!(rig.saved_lines(), [format!("{OPENING} j8 pass")]);
    assert_eq!(rig.saved_records()[0].heading(), heading);
    assert!(rig.study().open_duty().is_none());
}

#[test]
fn moves_that_are_there_get_an_opening_rule_and_keep_their_notes_and_players() {
    let mut rig = Rig::pasting(
        "(;GM[4]RU[Renju]PB[Ann]BR[3d]PW[Bo];B[hh];W[hg];B[ig]C[Flower];W[gi];B[ih](;W[jh]TE[1])(;W[aa]))",
    );

    // The board stops where the new rule asks for a swap, and nothing is saved yet.
    let heading = rig.study().editor.record().heading();
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Soosyrv8)));
    assert_eq!(rig.moves(), "h8 h9 i9");
    assert!(rig.saved_lines().is_empty());

    // Ann ended with Black after one swap, so Bo must have had the first seat.
    enter_opening(&mut rig, "", "j10");
    assert_eq!(rig.saved_lines(), [format!("{OPENING} j8")]);
    let record = rig.study().editor.record();
    assert_eq!(record.heading(), heading);
    assert_eq!(record.first.to_string(), "Bo");
    let sgf = exported(&rig, ExportFormat::Sgf);
    for kept in ["Flower", "W[jh]TE[1]", "W[aa]"] {
        assert!(sgf.contains(kept), "{sgf}");
    }

    // Another rule replaces those steps, as one edit that can be undone.
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Swap)));
    rig.send(Scoresheet(Act(Action::Choose(Colour::White))));
    assert_eq!(rig.saved_lines(), ["h8 h9 i9 Choose(White) g7 i8 j8"]);
    assert_eq!(rig.study().editor.record().heading(), heading);
    rig.send(Edit(Undo));
    assert_eq!(rig.saved_lines(), [format!("{OPENING} j8")]);
}

#[test]
fn a_foul_is_entered_at_the_second_try() {
    let mut rig = Rig::pasting("(;GM[4]RU[Renju])");
    let moves = "f8 a1 g8 a3 h9 a5 h10 a7";
    // h8 is a double three. The click on a1 comes between the tries, so neither is a second one.
    rig.press(&format!("{moves} h8 a1 h8"));
    assert_eq!(rig.saved_lines(), [moves]);
    rig.press("h8");
    assert_eq!(rig.saved_lines(), [format!("{moves} h8")]);
    assert_eq!(rig.saved_records()[0].winner(), Some(Colour::White));
    rig.send(Edit(Undo));
    assert_eq!(rig.saved_lines(), [moves]);
}

#[test]
fn a_change_of_the_opening_rule_loses_nothing() {
    let mut rig = Rig::pasting("(;GM[4];B[hh](;W[hg];B[ig];W[aa])(;W[oo]))");
    rig.send(Annotate(Comment("Mine".into())));

    // The Pro rule forbids a third stone as near the centre as i9.
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Pro)));
    assert_eq!(rig.study().message, Some(Message::BreaksOpeningRule(OpeningRule::Pro)));

    // While the RIF rule waits for its swap, no comment is shown. Undo cancels the change.
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Rif)));
    let comment_on_board = &rig.study().on_board().note().comment;
    assert_eq!(comment_on_board.get(rig.study().comment_range()), Some(""));
    rig.send(Edit(Undo));
    assert_eq!(rig.moves(), "h8 h9 i9 a15");
    assert_eq!(rig.study().editor.note().comment, "Mine");

    // The variation o1 does not fit the rule. So the old game stays saved with its five steps,
    // beside a copy with the main line and the choice.
    rig.send(Scoresheet(SetOpeningRule(OpeningRule::Rif)));
    rig.send(Scoresheet(Act(Action::Choose(Colour::White))));
    let steps: Vec<_> =
        rig.saved_records().iter().map(|saved| saved.game.tree().walk().count()).collect();
    assert_eq!(steps, [5, 5]);
    assert_eq!(rig.study().message, Some(Message::SavedAsCopy));
}

#[test]
fn a_move_is_given_a_sign_which_other_programs_read() {
    let mut rig = Rig::pasting("h8 i9");
    // These are SGF's forms of the signs, in the order of `Sign::ALL`.
    let sgf_properties = ["TE[2]", "TE[1]", "IT[]", "DO[]", "BM[1]", "BM[2]"];
    for (given, property) in Sign::ALL.into_iter().zip(sgf_properties) {
        rig.send(Annotate(ToggleSign(given)));
        let sgf = exported(&rig, ExportFormat::Sgf);
        assert!(sgf.contains(&format!("W[ig]{property})")), "{sgf}");
        assert_eq!(sign(&Rig::pasting(&sgf)), Some(given));
        assert_eq!(sign(&Rig::pasting(&exported(&rig, ExportFormat::Ron))), Some(given));
        assert!(exported(&rig, ExportFormat::Html).contains(&format!("i9{given}</a>")));
    }

    // The last sign is toggled off. Typing then gives `!` and `!?`, and a third key clears it.
    rig.send(Annotate(ToggleSign(Sign::Blunder)));
    for (key, expected) in [('!', Some(Sign::Good)), ('?', Some(Sign::Interesting)), ('?', None)] {
        rig.send(Annotate(TypeSign(key)));
        assert_eq!(sign(&rig), expected);
    }

    // The empty board has no move to take a sign. In SGF, bad and good together mean doubtful.
    rig.send_all([Seek(0), Annotate(TypeSign('!'))]);
    assert_eq!(sign(&rig), None);
    assert_eq!(sign(&Rig::pasting("(;GM[4];B[hh]BM[1]TE[1])")), Some(Sign::Doubtful));
}
