//! Typing a game in on the study board: its opening, and the signs on its moves.

use gomoku_app::screens::study::Event::*;
use gomoku_app::screens::study::Message;
use gomoku_record::ExportFormat;
use gomoku_rules::{OpeningRule, Sign as Mark};

use super::*;

const OPENING: &str = "h8 h9 i9 Choose(Black) g7 Declare(2) Choose(Black) Offer(i8) Offer(j10) i8";

impl Rig {
    /// The steps of [`OPENING`] that follow the third stone, with the stones that the game lacks.
    fn enter_opening(&mut self, fourth: &str, offers: &str) {
        self.send(Act(Action::Choose(Colour::Black)));
        self.press(fourth);
        self.act([Act(Action::Declare(2)), Act(Action::Choose(Colour::Black))]);
        self.press(offers);
        self.send(ConfirmFifthMoves);
    }

    fn exported(&self, target: ExportFormat) -> String {
        String::from_utf8(self.study().document.record().export(target).unwrap().bytes).unwrap()
    }
}

#[test]
fn a_scoresheet_is_typed_in_with_its_swaps_and_offers() {
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::BlankStudy);
    rig.send(SetOpeningRule(OpeningRule::Soosyrv8));
    let mut heading = rig.study().document.record().heading();
    heading.players[Colour::Black] = "Ann".into();
    heading.ranks[Colour::Black] = "3d".into();
    rig.send(Describe(heading.clone().into()));
    rig.press("h8 a1 h9 i9 a1");
    assert!(rig.study().asks() && rig.moves() == "h8 h9 i9");
    rig.enter_opening("g7", "i8 a1 a1 j10 a2");
    rig.press("a1 i8 j8");
    rig.send(Act(Action::Pass));
    assert_eq!(rig.saved(), [format!("{OPENING} j8 pass")]);
    assert_eq!((rig.records()[0].heading(), rig.study().asks()), (heading, false));
}

#[test]
fn moves_that_are_there_get_an_opening_rule_and_keep_their_notes_and_players() {
    let mut rig = Rig::pasting(
        "(;GM[4]RU[Renju]PB[Ann]BR[3d]PW[Bo];B[hh];W[hg];B[ig]C[Flower];W[gi];B[ih](;W[jh]TE[1])(;W[aa]))",
    );
    let before = rig.study().document.record().heading();
    rig.send(SetOpeningRule(OpeningRule::Soosyrv8));
    assert!(rig.moves() == "h8 h9 i9" && rig.saved().is_empty());
    rig.enter_opening("", "j10");
    assert_eq!(rig.saved(), [format!("{OPENING} j8")]);
    let record = rig.study().document.record();
    assert_eq!((record.heading(), &*record.first.to_string()), (before.clone(), "Bo"));
    let sgf = rig.exported(ExportFormat::Sgf);
    assert!(["Flower", "W[jh]TE[1]", "W[aa]"].iter().all(|it| sgf.contains(it)), "{sgf}");

    rig.send(SetOpeningRule(OpeningRule::Swap));
    rig.send(Act(Action::Choose(Colour::White)));
    assert_eq!(rig.saved(), ["h8 h9 i9 Choose(White) g7 i8 j8"]);
    assert_eq!(rig.study().document.record().heading(), before);
    rig.send(Undo);
    assert_eq!(rig.saved(), [format!("{OPENING} j8")]);
}

#[test]
fn a_foul_is_entered_at_the_second_try() {
    let mut rig = Rig::pasting("(;GM[4]RU[Renju])");
    let moves = "f8 a1 g8 a3 h9 a5 h10 a7";
    rig.press(&format!("{moves} h8 a1 h8"));
    assert_eq!(rig.saved(), [moves]);
    rig.press("h8");
    assert_eq!(rig.saved(), [format!("{moves} h8")]);
    assert_eq!(rig.records()[0].winner(), Some(Colour::White));
    rig.send(Undo);
    assert_eq!(rig.saved(), [moves]);
}

#[test]
fn a_change_of_the_opening_rule_loses_nothing() {
    let mut rig = Rig::pasting("(;GM[4];B[hh](;W[hg];B[ig];W[aa])(;W[oo]))");
    rig.send(Comment("Mine".into()));
    rig.send(SetOpeningRule(OpeningRule::Pro));
    assert_eq!(rig.study().message, Some(Message::Misfit(OpeningRule::Pro)));
    rig.send(SetOpeningRule(OpeningRule::Rif));
    assert_eq!(rig.study().on_board().note().comment.get(rig.study().comment_range()), Some(""));
    rig.send(Undo);
    assert_eq!((&*rig.moves(), &*rig.study().document.note().comment), ("h8 h9 i9 a15", "Mine"));

    rig.act([SetOpeningRule(OpeningRule::Rif), Act(Action::Choose(Colour::White))]);
    let steps = rig.records().into_iter().map(|it| it.game.tree().walk().count());
    assert_eq!(Vec::from_iter(steps), [5, 5]);
    assert_eq!(rig.study().message, Some(Message::SavedAsCopy));
}

#[test]
fn a_move_is_given_a_sign_which_other_programs_read() {
    let mut rig = Rig::pasting("h8 i9");
    let sign = |rig: &Rig| rig.study().document.note().sign();
    for (mark, sgf) in
        Mark::ALL.into_iter().zip(["TE[2]", "TE[1]", "IT[]", "DO[]", "BM[1]", "BM[2]"])
    {
        rig.send(Sign(mark));
        let text = rig.exported(ExportFormat::Sgf);
        assert!(text.contains(&format!("W[ig]{sgf})")), "{text}");
        assert_eq!(sign(&Rig::pasting(&text)), Some(mark));
        assert_eq!(sign(&Rig::pasting(&rig.exported(ExportFormat::Ron))), Some(mark));
        assert!(rig.exported(ExportFormat::Html).contains(&format!("i9{mark}</a>")));
    }
    rig.send(Sign(Mark::Blunder));
    for (key, mark) in [('!', Some(Mark::Good)), ('?', Some(Mark::Interesting)), ('?', None)] {
        rig.send(TypeSign(key));
        assert_eq!(sign(&rig), mark);
    }
    rig.act([Seek(0), TypeSign('!')]);
    assert_eq!(sign(&rig), None);
    assert_eq!(sign(&Rig::pasting("(;GM[4];B[hh]BM[1]TE[1])")), Some(Mark::Doubtful));
}
