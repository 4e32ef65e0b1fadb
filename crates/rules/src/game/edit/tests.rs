//! Tests of a study's edits, and of taking them back.

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::testing::{game, point, seeded};
use crate::{GameBuilder, Mark, Size};

fn main_line(game: &Game) -> String {
    let moves: Vec<_> = game.moves_to(game.end()).filter_map(Action::notation).collect();
    moves.join(" ")
}

fn explore(game: &mut Game, played: &str) -> Option<Undo> {
    game.explore(Action::Place(point(played))).unwrap()
}

#[test]
fn a_variation_is_added_promoted_and_deleted() {
    let mut game = game(Rule::Freestyle, "h8 i9 j10");
    game.go_to(NodeId::ROOT);
    // Following a move that is there is no edit, and so has nothing to undo.
    assert!(explore(&mut game, "h8").is_none());
    assert!(explore(&mut game, "h9").is_some());
    let branch = game.cursor();
    explore(&mut game, "a1");
    assert_eq!(main_line(&game), "h8 i9 j10");

    game.promote(game.cursor());
    assert_eq!(main_line(&game), "h8 h9 a1");

    game.delete(branch);
    assert_eq!(main_line(&game), "h8 i9 j10");
    assert_eq!(game.past().count(), 1);
    assert!(game.delete(NodeId::ROOT).is_none());
}

#[test]
fn promoting_what_follows_the_end_lengthens_the_main_line() {
    let mut builder = GameBuilder::new(Size::DEFAULT);
    // The main line ends at the start, so h8 is only a variation.
    builder.end_main_line();
    builder.push(Action::Place(point("h8")).into()).unwrap();
    let branch = builder.current_node();
    let mut game = builder.finish(Rule::Freestyle);

    let undo = game.promote(branch);
    assert_eq!(main_line(&game), "h8");
    game.revert(undo);
    assert_eq!(main_line(&game), "");
}

#[test]
fn notes_turn_with_the_stones() {
    let mut game = game(Rule::Freestyle, "a1 b3");
    let mut note = Note::default();
    note.labels.set(point("a15"), "A".into());
    note.labels.set(point("z26"), "off the board".into());
    game.annotate(note);

    // A quarter turn takes a1 to a15, and a15 to o15. The label off the board is dropped.
    game.transform(Symmetry::CLOCKWISE);
    assert_eq!(main_line(&game), "a15 c14");
    let labels = &game.note(game.cursor()).unwrap().labels;
    assert!(labels.iter().map(|(labelled, _)| labelled).eq([point("o15")]));
    game.transform(Symmetry::LEFT_RIGHT);
    assert_eq!(main_line(&game), "o15 m14");
    game.transform(Symmetry::UP_DOWN);
    assert_eq!(main_line(&game), "o1 m2");
}

/// All that an edit can change, as text to compare.
fn snapshot(game: &Game) -> String {
    let steps: Vec<_> = game.tree().walk().map(|node| (node.depth, node.step)).collect();
    let notes: Vec<_> = game.tree().walk_ids().map(|id| game.note(id)).collect();
    format!("{steps:?} {notes:?} {:?} {:?}", game.end(), game.state())
}

/// Makes one of the edits. `kind` picks which, where all from 5 up add a move, and `variant`, from
/// 0 to 7, picks its argument.
fn make_edit(game: &mut Game, kind: usize, id: NodeId, variant: usize) -> Option<Undo> {
    let point = Point::new(variant, 0).unwrap();
    match kind {
        0 => Some(game.promote(id)),
        1 => game.delete(id),
        2 => {
            let mut note = Note::default();
            note.marks.set(point, Mark::Cross);
            Some(game.annotate(note))
        }
        3 => Some(game.transform(Symmetry::all().nth(variant).unwrap())),
        4 => Some(game.change_rule(Rule::ALL[variant % 3])),
        _ => game.explore(Action::Place(point)).ok().flatten(),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_edit_is_undone_and_redone(
        edits in prop::collection::vec((0..9_usize, any::<Index>(), 0..8_usize), 0..30),
    ) {
        let mut game = game(Rule::Freestyle, "h8 i9 j10");
        let mut undos = Vec::new();
        for (kind, node, variant) in edits {
            let nodes: Vec<_> = game.tree().walk_ids().collect();
            game.go_to(nodes[variant % nodes.len()]);
            let before = snapshot(&game);
            if let Some(undo) = make_edit(&mut game, kind, *node.get(&nodes), variant) {
                undos.push((undo, before));
            }
        }

        let mut redos = Vec::new();
        for (undo, before) in undos.into_iter().rev() {
            let after = snapshot(&game);
            let redo = game.revert(undo);
            prop_assert_eq!(snapshot(&game), before);
            redos.push((redo, after));
        }

        for (redo, after) in redos.into_iter().rev() {
            game.revert(redo);
            prop_assert_eq!(snapshot(&game), after);
        }
    }
}
