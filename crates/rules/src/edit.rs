//! What a study board does to a game. Each edit can be taken back without a copy of the tree.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Action, ActionError, Game, NodeId, Note, Point, Rule, Step, Symmetry};

/// What [`Game::revert`] needs to take an edit back. Revert edits in reverse order.
#[derive(Clone, Debug)]
pub struct Undo {
    cursor: NodeId,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    /// Moves each node to a place among its siblings, or removes it, and sets the main line's end.
    Order(Vec<(NodeId, Option<usize>)>, Option<NodeId>),
    Note(NodeId, Note),
    Turn(Symmetry),
    Rule(Rule),
}

impl Game {
    /// Plays at the cursor and keeps what follows it. A known move is followed, with nothing to
    /// undo; a new one becomes the last variation.
    pub fn explore(&mut self, step: impl Into<Step>) -> Result<Option<Undo>, ActionError> {
        let (step, cursor) = (step.into(), self.cursor);
        let is_same = |&id: &NodeId| self.tree.get(id).is_some_and(|it| it.action == step.action);
        let known = self.tree.children(cursor).find(is_same);
        if let Some(known) = known {
            self.go_to(known);
            return Ok(None);
        }
        self.state.allows(step.action)?;
        Ok(Some(self.branch(step)))
    }

    /// Adds a stone that is forbidden to Black, as a record may have it. `None` for any other.
    pub fn commit_foul(&mut self, point: Point) -> Option<Undo> {
        let is_foul = matches!(self.state.check(point), Err(ActionError::Forbidden(..)));
        (is_foul && self.state.duty().is_none()).then(|| self.branch(Action::Place(point).into()))
    }

    fn branch(&mut self, step: Step) -> Undo {
        let cursor = self.cursor;
        self.state.replay(step.action);
        self.cursor = self.tree.add(cursor, step);
        Undo { cursor, change: Change::Order(vec![(self.cursor, None)], self.stop) }
    }

    /// Makes the line through `id` the main line.
    pub fn promote(&mut self, id: NodeId) -> Undo {
        let path = self.tree.path_to(id);
        let runs_past = |&stop: &NodeId| path.iter().any(|&id| self.tree.parent(id) == Some(stop));
        let stop = self.stop.filter(|stop| !runs_past(stop));
        let places = path.into_iter().map(|id| (id, Some(0))).collect();
        self.revert(Undo { cursor: self.cursor, change: Change::Order(places, stop) })
    }

    /// Deletes `id` with all that follows from it. The root cannot be deleted.
    pub fn delete(&mut self, id: NodeId) -> Option<Undo> {
        let parent = self.tree.parent(id)?;
        let cursor =
            if self.tree.path_to(self.cursor).contains(&id) { parent } else { self.cursor };
        Some(self.revert(Undo { cursor, change: Change::Order(vec![(id, None)], self.stop) }))
    }

    /// Replaces the note on the position at the cursor. Labels and marks off the board are dropped.
    pub fn annotate(&mut self, mut note: Note) -> Undo {
        note.move_points(|point| self.start.size().contains(point).then_some(point));
        self.revert(Undo { cursor: self.cursor, change: Change::Note(self.cursor, note) })
    }

    /// Rotates or mirrors the whole game.
    pub fn transform(&mut self, symmetry: Symmetry) -> Undo {
        self.revert(Undo { cursor: self.cursor, change: Change::Turn(symmetry) })
    }

    /// Judges the same moves by another rule.
    pub fn change_rule(&mut self, rule: Rule) -> Undo {
        self.revert(Undo { cursor: self.cursor, change: Change::Rule(rule) })
    }

    /// Takes an edit back, and returns what would make it again.
    pub fn revert(&mut self, Undo { cursor, change }: Undo) -> Undo {
        let change = match change {
            Change::Order(places, stop) => {
                let before = places.into_iter().map(|(id, at)| (id, self.tree.reorder(id, at)));
                Change::Order(before.collect(), std::mem::replace(&mut self.stop, stop))
            }
            Change::Note(id, note) => {
                let old = self.notes.set(id, note.into());
                Change::Note(id, old.map(Arc::unwrap_or_clone).unwrap_or_default())
            }
            Change::Turn(symmetry) => {
                self.move_points(symmetry);
                Change::Turn(symmetry.inverse())
            }
            Change::Rule(rule) => {
                let start = self.start.restarted(rule, self.start.board().clone());
                Change::Rule(std::mem::replace(&mut self.start, start).rule())
            }
        };
        let redo = Undo { cursor: self.cursor, change };
        self.go_to(cursor);
        redo
    }

    fn move_points(&mut self, symmetry: Symmetry) {
        let size = self.start.size();
        self.start =
            self.start.restarted(self.start.rule(), self.start.board().transformed(symmetry));
        for super::Placement { point, .. } in self.set_ups.values_mut().flatten() {
            *point = symmetry.apply(*point, size);
        }
        for action in self.tree.actions_mut() {
            if let Action::Place(point) | Action::Offer(point) = action {
                *point = symmetry.apply(*point, size);
            }
        }
        // Notes that were shared stay so.
        let mut moved = HashMap::<Arc<Note>, Arc<Note>>::new();
        for note in self.notes.iter_mut() {
            let turn = || {
                let mut new = Note::clone(note);
                new.move_points(|point| Some(symmetry.apply(point, size)));
                new.into()
            };
            *note = moved.entry(note.clone()).or_insert_with(turn).clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::WalkedNode;
    use crate::testing::{game, point, seeded};
    use crate::{GameBuilder, Mark, Size};

    fn main_line(game: &Game) -> String {
        let moves = game.steps_to(game.end()).filter_map(|step| step.action.notation());
        moves.collect::<Vec<_>>().join(" ")
    }

    fn explore(game: &mut Game, at: &str) -> Option<Undo> {
        game.explore(Action::Place(point(at))).unwrap()
    }

    #[test]
    fn a_variation_is_added_promoted_and_deleted() {
        let mut game = game(Rule::Freestyle, "h8 i9 j10");
        game.go_to(NodeId::ROOT);
        assert!(explore(&mut game, "h8").is_none() && explore(&mut game, "h9").is_some());
        let branch = game.cursor();
        explore(&mut game, "a1");
        assert_eq!(main_line(&game), "h8 i9 j10");
        game.promote(game.cursor());
        assert_eq!(main_line(&game), "h8 h9 a1");
        game.delete(branch);
        assert_eq!((&*main_line(&game), game.past().count()), ("h8 i9 j10", 1));
        assert!(game.delete(NodeId::ROOT).is_none());
    }

    #[test]
    fn promoting_what_follows_the_end_lengthens_the_main_line() {
        let mut builder = GameBuilder::new(Size::DEFAULT);
        builder.end_main_line();
        builder.push(Action::Place(point("h8")).into()).unwrap();
        let (branch, mut game) = (builder.current_node(), builder.finish(Rule::Freestyle));
        let undo = game.promote(branch);
        assert_eq!(main_line(&game), "h8");
        game.revert(undo);
        assert_eq!(main_line(&game), "");
    }

    #[test]
    fn notes_turn_with_the_stones() {
        let (mut game, mut note) = (game(Rule::Freestyle, "a1 b3"), Note::default());
        note.labels.set(point("a15"), "A".into());
        note.labels.set(point("z26"), "off the board".into());
        game.annotate(note);
        game.transform(Symmetry::CLOCKWISE);
        assert_eq!(main_line(&game), "a15 c14");
        let labels = &game.note(game.cursor()).unwrap().labels;
        assert!(labels.iter().map(|label| label.0).eq([point("o15")]));
        game.transform(Symmetry::LEFT_RIGHT);
        assert_eq!(main_line(&game), "o15 m14");
        game.transform(Symmetry::UP_DOWN);
        assert_eq!(main_line(&game), "o1 m2");
    }

    fn snapshot(game: &Game) -> String {
        let steps =
            game.tree().walk().map(|WalkedNode { id, depth, step }| (depth, step, game.note(id)));
        format!(
            "{:?}",
            (steps.collect::<Vec<_>>(), game.note(NodeId::ROOT), game.end(), game.state())
        )
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn every_edit_is_undone_and_redone(
            edits in prop::collection::vec((0..9, any::<Index>(), 0..8_usize), 0..30),
        ) {
            let (mut game, mut history) = (game(Rule::Freestyle, "h8 i9 j10"), Vec::new());
            for (kind, node, n) in edits {
                let nodes: Vec<_> = game.tree().walk().map(|it| it.id).chain([NodeId::ROOT]).collect();
                let (id, at) = (*node.get(&nodes), Point::new(n, 0).unwrap());
                game.go_to(nodes[n % nodes.len()]);
                let (before, mut note) = (snapshot(&game), Note::default());
                note.marks.set(at, Mark::Cross);
                let undo = match kind {
                    0 => Some(game.promote(id)),
                    1 => game.delete(id),
                    2 => Some(game.annotate(note)),
                    3 => Some(game.transform(Symmetry::all().nth(n).unwrap())),
                    4 => Some(game.change_rule(Rule::ALL[n % 3])),
                    _ => game.explore(Action::Place(at)).ok().flatten(),
                };
                history.extend(undo.map(|undo| (undo, before)));
            }
            let mut future = Vec::new();
            for (undo, before) in history.into_iter().rev() {
                future.push((snapshot(&game), game.revert(undo)));
                prop_assert_eq!(snapshot(&game), before);
            }
            for (after, redo) in future.into_iter().rev() {
                game.revert(redo);
                prop_assert_eq!(snapshot(&game), after);
            }
        }
    }
}
