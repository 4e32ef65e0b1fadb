//! Drilling a study or a book's branch.

use std::collections::BTreeSet;

use gomoku_app::screens::learn::Event::{Next, Reveal};
use gomoku_app::screens::learn::{DrillScreen, Prompt};
use gomoku_app::screens::study::Event as Study;
use gomoku_coach::position_graph::MoveQuality;
use gomoku_rules::OpeningRule;
use gomoku_rules::testing::opened;

use super::*;

impl Rig {
    /// Drills a tree from its start. A word in capitals is SGF for the move before it.
    fn drilling(tree: &str, colour: Colour) -> Self {
        let mut sgf = String::from("(;GM[4]RU[Renju]");
        let mut turns = vec![Colour::Black];
        for word in tree.replace('(', "( ").replace(')', " )").split_whitespace() {
            let turn = turns[turns.len() - 1];
            match word.parse::<gomoku_rules::Point>() {
                Ok(at) => {
                    let letters =
                        [at.column(), 14 - at.row()].map(|it| char::from(b'a' + it as u8));
                    let colour = if turn == Colour::Black { 'B' } else { 'W' };
                    sgf += &format!(";{colour}[{}]", String::from_iter(letters));
                    *turns.last_mut().unwrap() = !turn;
                    continue;
                }
                _ if word == "(" => turns.push(turn),
                _ if word == ")" => drop(turns.pop()),
                _ => {}
            }
            sgf += word;
        }
        let mut rig = Self::pasting(&(sgf + ")"));
        rig.act([Study::Seek(0), Study::Drill(colour)]);
        rig.work();
        rig
    }

    fn drill(&self) -> &DrillScreen {
        let Screen::Drill(drill) = self.app.screen() else { panic!("there is no drill") };
        drill
    }

    /// Plays each stone, and lets the app answer.
    fn recite(&mut self, moves: &str) -> Prompt {
        for stone in moves.split_whitespace() {
            self.press(stone);
            self.wait(1000);
        }
        self.drill().prompt
    }
}

#[test]
fn a_drill_meets_each_of_the_other_sides_moves_and_repeats_a_line_that_went_wrong() {
    let mut rig = Rig::drilling("h8 (h9 i9) (i9 (j10) (i7))", Colour::Black);
    assert_eq!((rig.recite("a1"), rig.moves()), (Prompt::Unknown(point("a1")), String::new()));
    for prompt in [Prompt::EndOfLine, Prompt::EndOfLine, Prompt::Finished] {
        rig.recite("h8");
        assert_eq!(rig.recite(if rig.moves() == "h8 h9" { "i9" } else { "i7" }), prompt);
        rig.send(Next);
    }
    assert!(matches!(rig.app.screen(), Screen::Study(_)));
}

#[test]
fn a_mirror_image_is_right_and_the_line_goes_on_mirrored() {
    let mut rig = Rig::drilling("h8 h9 i9 j10 g7", Colour::Black);
    rig.recite("h8 g9");
    assert_eq!(rig.moves(), "h8 h9 g9 f10");
    assert_eq!(rig.recite("g7"), Prompt::Unknown(point("g7")));
    assert_eq!(rig.recite("i7"), Prompt::EndOfLine);
}

#[test]
fn a_line_goes_on_wherever_the_tree_has_its_position_and_is_asked_once() {
    let mut rig = Rig::drilling("h8 i9 (c3 c5 m4) (m4 c5 c3 a1 b7)", Colour::Black);
    assert_eq!(rig.recite("h8 c3 m4 b7"), Prompt::Finished);
    assert_eq!((&*rig.moves(), rig.drill().known), ("h8 i9 c3 c5 m4 a1 b7", 1));

    let mut rig = Rig::drilling("h8 (h9 i9) (h7 g7) (g8 g9)", Colour::Black);
    assert_eq!(rig.recite("h8 i9"), Prompt::Finished);
}

#[test]
fn a_lost_move_is_wrong_and_shows_its_comment() {
    let tree = "h8 (h9 GB[2]C[Kagetsu]) (h10 BM[1]) (h11 a1 b3 GB[2]) (i9 GB[1])";
    let mut rig = Rig::drilling(tree, Colour::White);
    rig.wait(1000);
    assert_eq!(rig.recite("g8"), Prompt::Wrong(point("g8"), MoveQuality::Lost));
    assert_eq!((rig.drill().comment(), &*rig.moves()), ("Kagetsu", "h8"));
    assert_eq!(rig.recite("h10"), Prompt::Wrong(point("h10"), MoveQuality::Mistake));
    assert_eq!(rig.recite("h11"), Prompt::Wrong(point("h11"), MoveQuality::LosesLater));
    rig.send(Reveal);
    let shown = rig.app.scene().unwrap().marks.targets.into_iter().map(|target| target.point);
    assert_eq!(BTreeSet::from_iter(shown), ["g7", "g9", "i7", "i9"].map(point).into());
    assert_eq!((rig.recite("i9"), rig.drill().known), (Prompt::EndOfLine, 0));
}

#[test]
fn a_studys_labels_give_verdicts_unless_they_only_name_the_variations() {
    for (label, prompt) in
        [("x", Prompt::Wrong(point("h9"), MoveQuality::Lost)), ("b", Prompt::Finished)]
    {
        let tree = format!("h8 LB[hg:c][ig:{label}] (h9) (i9)");
        let mut rig = Rig::drilling(&tree, Colour::White);
        rig.wait(1000);
        assert_eq!(rig.recite("h9"), prompt);
    }
}

#[test]
fn in_a_lost_position_the_longer_fight_is_asked_for_and_no_lost_move_is_praised() {
    let mut rig = Rig::drilling("h8 (h9 GB[2]) (i9 j7 k7 GB[2]C[Too-slow])", Colour::White);
    rig.wait(1000);
    assert_eq!(rig.recite("i9"), Prompt::DeadEnd);
    assert_eq!((rig.drill().comment(), rig.drill().is_over()), ("Too-slow", true));
}

#[test]
fn a_drill_goes_through_fouls_set_ups_and_passes() {
    let mut rig = Rig::drilling("f8 a1 g8 a3 h9 a5 h10 a7 h8", Colour::White);
    rig.wait(1000);
    assert_eq!(rig.recite("a1 a3 a5 a7"), Prompt::Finished);
    assert!(rig.drill().game.state().last_foul().is_some());

    let mut rig = Rig::drilling("h8 ;W[];B[];W[];AB[aa]PL[B];B[bb]", Colour::Black);
    rig.recite("h8");
    (0..5).for_each(|_| rig.wait(1000));
    assert_eq!(rig.recite("b14"), Prompt::Finished);
}

#[test]
fn the_app_makes_an_openings_swaps_and_offers_as_the_board_is_turned() {
    let mut game = opened(OpeningRule::Rif, "h8 h9 i9 black g7 ?i8 ?j10 i8 j8");
    game.seek(1);
    let mut rig = Rig::new(GameMode::TwoPlayers);
    rig.open(Route::Drill(game.into(), Colour::White));
    rig.work();
    rig.press("h7");
    (0..2).for_each(|_| rig.wait(1000));
    assert_eq!(rig.moves(), "h8 h7 g7 Choose(Black)");
    rig.press("i9");
    (0..3).for_each(|_| rig.wait(1000));
    assert!(rig.moves().ends_with("i9 Offer(g8) Offer(f6) g8"), "{}", rig.moves());
    assert_eq!(rig.recite("f8"), Prompt::Finished);
}
