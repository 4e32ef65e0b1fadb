//! Drilling a study or a book's branch.
//!
//! A *drill* plays one side of a tree of moves, and asks the player for the other. It takes mirror
//! images for one position. In the trees' SGF, `GB[2]` says that Black wins, `BM` marks a bad
//! move, `C` is a comment and `LB` labels points.

use std::collections::BTreeSet;

use gomoku_app::screens::learn::{DrillEvent, DrillScreen, DrillStage};
use gomoku_app::screens::study;
use gomoku_coach::position_graph::MoveQuality;
use gomoku_rules::OpeningRule;
use gomoku_rules::testing::opened;

use super::*;

/// Writes a tree as a game of Renju in SGF. `tree` has points, and variations in brackets. Any
/// other word is SGF that goes with the move before it. For example, `h8 (h9) (i9 j10)` has two
/// replies to h8.
fn sgf_of(tree: &str) -> String {
    let mut sgf = String::from("(;GM[4]RU[Renju]");
    let mut turn = Colour::Black;
    let mut turns_at_branches = Vec::new();
    for word in tree.replace('(', "( ").replace(')', " )").split_whitespace() {
        if let Ok(point) = word.parse() {
            sgf += &sgf_move(turn, point);
            turn = !turn;
            continue;
        }
        match word {
            "(" => turns_at_branches.push(turn),
            ")" => turn = turns_at_branches.pop().unwrap(),
            _ => {}
        }
        sgf += word;
    }
    sgf + ")"
}

/// SGF names a point by two letters, and counts the rows from the top.
fn sgf_move(colour: Colour, point: gomoku_rules::Point) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let property = if colour == Colour::Black { 'B' } else { 'W' };
    format!(";{property}[{}{}]", letter(point.column()), letter(14 - point.row()))
}

impl Rig {
    /// Drills `tree`, written as [`sgf_of`] takes it, from its start.
    fn drilling(tree: &str, colour: Colour) -> Self {
        let mut rig = Self::pasting(&sgf_of(tree));
        rig.send_all([study::Event::Seek(0), study::Event::Drill(colour)]);
        rig.run_effects();
        rig
    }

    fn drill(&self) -> &DrillScreen {
        let Screen::Drill(drill) = self.app.screen() else { panic!("there is no drill") };
        drill
    }

    /// Plays each stone, and lets the app answer. Returns the stage that the drill has then
    /// reached.
    fn recite(&mut self, moves: &str) -> DrillStage {
        for stone in moves.split_whitespace() {
            self.press(stone);
            self.wait_ms(1000);
        }
        self.drill().stage
    }

    /// Waits while the app plays so many of the other side's moves and choices.
    fn let_app_take_steps(&mut self, steps: usize) {
        for _ in 0..steps {
            self.wait_ms(1000);
        }
    }
}

#[test]
fn a_drill_meets_each_of_the_other_sides_moves_and_repeats_a_line_that_went_wrong() {
    let mut rig = Rig::drilling("h8 (h9 i9) (i9 (j10) (i7))", Colour::Black);
    assert_eq!(rig.recite("a1"), DrillStage::UnknownMove(point("a1")));
    assert_eq!(rig.moves(), "");

    // White has two replies, which come in either order. The line with the wrong a1 is asked again,
    // so there are three rounds.
    for stage in [DrillStage::EndOfLine, DrillStage::EndOfLine, DrillStage::Finished] {
        rig.recite("h8");
        let right_move = if rig.moves() == "h8 h9" { "i9" } else { "i7" };
        assert_eq!(rig.recite(right_move), stage);
        rig.send(DrillEvent::Next);
    }
    assert!(matches!(rig.app.screen(), Screen::Study(_)));
}

#[test]
fn a_mirror_image_is_right_and_the_line_goes_on_mirrored() {
    let mut rig = Rig::drilling("h8 h9 i9 j10 g7", Colour::Black);
    // Mirrored in column h, the line is h8 h9 g9 f10 i7.
    rig.recite("h8 g9");
    assert_eq!(rig.moves(), "h8 h9 g9 f10");
    assert_eq!(rig.recite("g7"), DrillStage::UnknownMove(point("g7")));
    assert_eq!(rig.recite("i7"), DrillStage::EndOfLine);
}

#[test]
fn a_line_goes_on_wherever_the_tree_has_its_position_and_is_asked_once() {
    // Both variations reach one position, and only the second goes on from it.
    let mut rig = Rig::drilling("h8 i9 (c3 c5 m4) (m4 c5 c3 a1 b7)", Colour::Black);
    assert_eq!(rig.recite("h8 c3 m4 b7"), DrillStage::Finished);
    assert_eq!(rig.moves(), "h8 i9 c3 c5 m4 a1 b7");
    assert_eq!(rig.drill().lines_known, 1);

    // The three variations are images of each other, and so are one line.
    let mut rig = Rig::drilling("h8 (h9 i9) (h7 g7) (g8 g9)", Colour::Black);
    assert_eq!(rig.recite("h8 i9"), DrillStage::Finished);
}

#[test]
fn a_lost_move_is_wrong_and_shows_its_comment() {
    let tree = "h8 (h9 GB[2]C[Kagetsu]) (h10 BM[1]) (h11 a1 b3 GB[2]) (i9 GB[1])";
    let mut rig = Rig::drilling(tree, Colour::White);
    rig.let_app_take_steps(1);

    // The user's g8 is an image of h9. The move h11 is lost only further down its line.
    assert_eq!(rig.recite("g8"), DrillStage::WrongMove(point("g8"), MoveQuality::Lost));
    assert_eq!(rig.drill().comment(), "Kagetsu");
    assert_eq!(rig.moves(), "h8");
    assert_eq!(rig.recite("h10"), DrillStage::WrongMove(point("h10"), MoveQuality::Mistake));
    assert_eq!(rig.recite("h11"), DrillStage::WrongMove(point("h11"), MoveQuality::LosesLater));

    // Only `GB[2]` states a win, so i9 is right, as are its three images.
    rig.send(DrillEvent::Reveal);
    let shown = rig.app.scene().unwrap().marks.targets.into_iter().map(|target| target.point);
    assert_eq!(BTreeSet::from_iter(shown), ["g7", "g9", "i7", "i9"].map(point).into());
    assert_eq!(rig.recite("i9"), DrillStage::EndOfLine);
    assert_eq!(rig.drill().lines_known, 0);
}

#[test]
fn a_studys_labels_give_verdicts_unless_they_only_name_the_variations() {
    let stage_after_h9 = |labels: &str| {
        let mut rig = Rig::drilling(&format!("h8 {labels} (h9) (i9)"), Colour::White);
        rig.let_app_take_steps(1);
        rig.recite("h9")
    };
    // SGF's `hg` is h9, and `ig` is i9. In RenLib, the label "c" marks a loss. Next to a "b", it is
    // only the name of a variation.
    let lost = DrillStage::WrongMove(point("h9"), MoveQuality::Lost);
    assert_eq!(stage_after_h9("LB[hg:c][ig:x]"), lost);
    assert_eq!(stage_after_h9("LB[hg:c][ig:b]"), DrillStage::Finished);
}

#[test]
fn in_a_lost_position_the_longer_fight_is_asked_for_and_no_lost_move_is_praised() {
    let mut rig = Rig::drilling("h8 (h9 GB[2]) (i9 j7 k7 GB[2]C[Too-slow])", Colour::White);
    rig.let_app_take_steps(1);
    assert_eq!(rig.recite("i9"), DrillStage::DeadEnd);
    assert_eq!(rig.drill().comment(), "Too-slow");
    assert!(rig.drill().is_over());
}

#[test]
fn a_drill_goes_through_fouls_set_ups_and_passes() {
    // Black's h8 is a double three.
    let mut rig = Rig::drilling("f8 a1 g8 a3 h9 a5 h10 a7 h8", Colour::White);
    rig.let_app_take_steps(1);
    assert_eq!(rig.recite("a1 a3 a5 a7"), DrillStage::Finished);
    assert!(rig.drill().game.state().last_foul().is_some());

    // After h8 come three passes, a set-up that gives Black the turn, and `bb`, which is b14.
    let mut rig = Rig::drilling("h8 ;W[];B[];W[];AB[aa]PL[B];B[bb]", Colour::Black);
    rig.recite("h8");
    rig.let_app_take_steps(5);
    assert_eq!(rig.recite("b14"), DrillStage::Finished);
}

#[test]
fn the_app_makes_an_openings_swaps_and_offers_as_the_board_is_turned() {
    // `black` chooses a colour, and `?i8` offers i8 as a fifth move.
    let mut game = opened(OpeningRule::Rif, "h8 h9 i9 black g7 ?i8 ?j10 i8 j8");
    game.seek(1);
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::Drill(game.into(), Colour::White));
    rig.run_effects();

    // The user's h7 turns the game by half a circle: i9 becomes g7, i8 becomes g8, j10 becomes f6,
    // and j8 becomes f8.
    rig.press("h7");
    rig.let_app_take_steps(2);
    assert_eq!(rig.moves(), "h8 h7 g7 Choose(Black)");
    rig.press("i9");
    rig.let_app_take_steps(3);
    assert!(rig.moves().ends_with("i9 Offer(g8) Offer(f6) g8"), "{}", rig.moves());
    assert_eq!(rig.recite("f8"), DrillStage::Finished);
}
