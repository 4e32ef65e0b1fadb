//! Tests of what a builder accepts from a record.

use super::*;
use crate::testing::{board, point};
use crate::{FoulKind, Outcome, parse_moves};

fn push(builder: &mut GameBuilder, moves: &str) -> Result<(), ActionError> {
    for point in parse_moves(moves).unwrap() {
        builder.push(Action::Place(point).into())?;
    }
    Ok(())
}

fn game(rule: Rule, moves: &str) -> Game {
    let mut builder = GameBuilder::new(Size::DEFAULT);
    push(&mut builder, moves).unwrap();
    builder.finish(rule)
}

#[test]
fn a_record_may_play_on_past_a_five_which_decides_all_the_same() {
    // Black's e1, the ninth move, makes five. White's e2 makes another, too late.
    let mut game = game(Rule::Freestyle, "a1 a2 b1 b2 c1 c2 d1 d2 e1 h8 h9 e2");
    assert_eq!(game.state().outcome().and_then(Outcome::winner), Some(Colour::Black));

    // At the five, nothing new can be played, but the record's own next move can be redone.
    game.seek(9);
    assert_eq!(game.state().outcome().and_then(Outcome::winner), Some(Colour::Black));
    assert_eq!(game.play(Action::Place(point("o1"))), Err(ActionError::GameOver));
    assert!(game.redo());
    assert_eq!(game.state().board().get(point("h8")), Some(Colour::White));
}

#[test]
fn a_record_may_hold_a_foul() {
    // Black's last move, h8, makes two threes.
    let mut game = game(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7 h8");
    assert_eq!(game.state().last_foul().map(|foul| foul.kind), Some(FoulKind::DoubleThree));
    game.undo();
    assert_eq!(game.state().last_foul(), None);
    assert!(matches!(game.play(Action::Place(point("h8"))), Err(ActionError::Forbidden(..))));
}

#[test]
fn a_set_up_changes_only_its_own_branch() {
    let mut builder = GameBuilder::new(Size::DEFAULT);
    push(&mut builder, "h8 i9").unwrap();
    builder.arrange(point("h8"), None).unwrap();
    builder.arrange(point("i9"), Some(Colour::Black)).unwrap();
    builder.give_turn(Colour::White).unwrap();
    push(&mut builder, "h8").unwrap();

    // Back before the set-up, the stones are as they were. `board` takes Black's, and then White's.
    builder.back_to(2);
    assert_eq!(builder.board(), &board("h8", "i9"));
    assert_eq!(builder.turn(), Colour::Black);
    let game = builder.finish(Rule::Freestyle);
    assert_eq!(game.state().board(), &board("i9", "h8"));
    // The whole set-up is one step.
    assert_eq!(game.past().count(), 4);
}

#[test]
fn a_variation_has_its_own_stones() {
    let mut builder = GameBuilder::new(Size::DEFAULT);
    push(&mut builder, "h8 i9 j10").unwrap();
    builder.back_to(1);
    push(&mut builder, "j10 i9").unwrap();
    assert_eq!(push(&mut builder, "h8"), Err(ActionError::Occupied(point("h8"))));
    assert!(builder.start_board_mut().is_none());
    let game = builder.finish(Rule::Freestyle);
    let depths: Vec<_> = game.tree().walk().map(|node| node.depth).collect();
    assert_eq!(depths, [1, 2, 3, 2, 3]);
    assert_eq!(game.state().last_stone(), Some(point("j10")));
}
