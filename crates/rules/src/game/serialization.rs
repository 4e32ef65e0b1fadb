//! Serde for a [`Game`], which travels as a list of its nodes and is checked as it is rebuilt.
//!
//! This form is for passing a game between the parts of one program, such as a browser's page and
//! its worker. It may change, so files use the formats of `gomoku-record` instead.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::notes::Notes;
use super::{Game, SetUps};
use crate::{NodeId, Note, State, Step, Tree};

#[derive(Serialize, Deserialize)]
struct GameData {
    start: State,
    /// Every node in the order of its id, deleted ones too, so that each id keeps its meaning.
    nodes: Vec<NodeData>,
    /// The stones that were put on the board or taken off by hand, at each node that did so.
    set_ups: SetUps,
    /// The node at which the main line ends although steps follow it, if there is one.
    early_end: Option<NodeId>,
    cursor: NodeId,
}

#[derive(Serialize, Deserialize)]
struct NodeData {
    /// The parent, and the step that leads here from it. The root has neither.
    edge: Option<(NodeId, Step)>,
    children: Vec<NodeId>,
    note: Option<Note>,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node_data = |id| NodeData {
            edge: self.tree.parent(id).zip(self.tree.get(id)),
            children: self.tree.children(id).collect(),
            note: self.note(id).cloned(),
        };
        let data = GameData {
            start: self.start.clone(),
            nodes: self.tree.ids().map(node_data).collect(),
            set_ups: self.set_ups.clone(),
            early_end: self.early_end,
            cursor: self.cursor,
        };
        data.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = GameData::deserialize(deserializer)?;
        rebuild_game(data).ok_or_else(|| D::Error::custom("the game's nodes do not form a tree"))
    }
}

/// Returns `None` if the nodes form no tree, or the data names a node that it does not have.
fn rebuild_game(data: GameData) -> Option<Game> {
    let tree = rebuild_tree(&data.nodes)?;
    let mut named_nodes = data.set_ups.keys().chain(&data.early_end);
    if !tree.contains(data.cursor) || !named_nodes.all(|&id| tree.contains(id)) {
        return None;
    }

    let mut notes = Notes::default();
    for (id, node) in tree.ids().zip(data.nodes) {
        if let Some(note) = node.note {
            notes.set(id, Arc::new(note));
        }
    }
    let mut game = Game::assemble(data.start, tree, notes, data.set_ups, data.early_end);
    game.go_to(data.cursor);
    Some(game)
}

/// Returns `None` if the nodes' parents and children do not agree.
fn rebuild_tree(nodes: &[NodeData]) -> Option<Tree> {
    let mut tree = Tree::default();
    // A new tree has its root already, and numbers the other nodes in the order in which they come.
    for node in nodes.iter().skip(1) {
        let (parent, step) = node.edge?;
        if !tree.contains(parent) {
            return None;
        }
        tree.add(parent, step);
    }

    // Adding has listed every node under its parent, oldest first. The stored lists have the
    // variations in the order that the user gave them, and leave out the deleted ones.
    let ids: Vec<_> = tree.ids().collect();
    for (id, node) in ids.into_iter().zip(nodes) {
        let mut seen = BTreeSet::new();
        for &child in &node.children {
            let is_child = tree.contains(child) && tree.parent(child) == Some(id);
            let is_new = seen.insert(child);
            if !is_child || !is_new {
                return None;
            }
        }
        tree.set_children(id, &node.children);
    }
    Some(tree)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::serialization::through_json;
    use crate::testing::{any_game, any_opening, game, point, seeded};
    use crate::{Action, Colour, Findings, GameBuilder, Line, Mark, Rule, Score, SearchGoal, Size};

    fn assert_game_survives(game: &Game) {
        let copy = through_json(game);
        assert!(copy.tree().walk().eq(game.tree().walk()));
        assert_eq!(copy.cursor(), game.cursor());
        assert_eq!(copy.end(), game.end());
        for id in game.tree().ids() {
            assert_eq!(copy.note(id), game.note(id));
            assert_eq!(copy.state_at(id), game.state_at(id));
        }
    }

    #[test]
    fn a_study_keeps_its_ids_notes_and_set_ups() {
        let mut builder = GameBuilder::new(Size::DEFAULT);
        let took = Some(Duration::from_millis(1500));
        builder.push(Step { action: Action::Place(point("h8")), took }).unwrap();
        builder.arrange(point("a1"), Some(Colour::White)).unwrap();
        builder.end_main_line();
        builder.note_mut().marks.set(point("a1"), Mark::Cross);
        builder.note_mut().add_findings(Findings {
            rule: Rule::Renju,
            goal: SearchGoal::Balance(-3),
            left_out: vec![point("b2")],
            depth: 9,
            lines: vec![Line { score: Score::WinIn(3), moves: vec![point("i9")] }],
        });
        let mut game = builder.finish(Rule::Renju);
        for variation in ["i9", "j9", "k9"] {
            game.seek(2);
            game.explore(Action::Place(point(variation))).unwrap();
        }
        game.delete(game.cursor());
        game.explore(Action::Place(point("j9"))).unwrap();
        game.promote(game.cursor());
        assert_game_survives(&game);
    }

    #[test]
    fn a_game_whose_parts_disagree_is_refused() {
        let sound = serde_json::to_value(game(Rule::Renju, "h8 i9")).unwrap();
        // The game's nodes have the ids 1 to 3, and the indices 0 to 2. Each case overwrites the
        // part of the JSON at `path`.
        for (path, value) in [
            // Nodes that do not exist.
            ("/cursor", json!(4)),
            ("/early_end", json!(4)),
            // A node that is its own parent.
            ("/nodes/1/edge/0", json!(2)),
            // A child that is listed twice, and a grandchild that is listed as a child.
            ("/nodes/0/children", json!([2, 2])),
            ("/nodes/0/children", json!([3])),
            // A stone off the board.
            ("/start/board/stones", json!([["z1", "Black"]])),
        ] {
            let mut damaged = sound.clone();
            *damaged.pointer_mut(path).unwrap() = value;
            assert!(serde_json::from_value::<Game>(damaged).is_err(), "{path}");
        }
    }

    proptest! {
        #![proptest_config(seeded(16))]

        #[test]
        fn any_game_survives(game in any_game()) {
            assert_game_survives(&game);
        }

        #[test]
        fn every_state_of_an_opening_survives(game in any_opening()) {
            for id in game.tree().main_line() {
                let state = game.state_at(id).into_owned();
                prop_assert_eq!(through_json(&state), state);
            }
        }
    }
}
