//! A tree of moves as the positions that it has, however they are turned and reached, and with what
//! it says of each: for a drill.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use gomoku_book::SymmetryKeys;
use gomoku_record::renlib::verdict;
use gomoku_rules::{Action, Colour, Game, NodeId, Note, Procedure, Sign, State, WalkedNode};
use serde::{Deserialize, Serialize};

/// Names a position together with what its opening rule asks for next.
pub type PositionId = u64;

/// A step of the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GraphEdge {
    from: PositionId,
    pub to: PositionId,
    pub node: NodeId,
}

/// What the tree holds against a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveQuality {
    Sound,
    /// The marks further on show that it loses.
    LosesLater,
    /// It has a `?` or a `??`.
    Mistake,
    Lost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PositionGraph {
    pub game: Game,
    /// Sorted by where they lead from, and by where they lead to.
    onward: Vec<GraphEdge>,
    backward: Vec<GraphEdge>,
    /// Who wins: by the position's own mark, and by all the marks.
    marked: HashMap<PositionId, Colour>,
    decided: HashMap<PositionId, Colour>,
    /// By the positions before and after them.
    mistakes: HashSet<(PositionId, PositionId)>,
}

/// What a [`PositionId`] is worked out from.
#[derive(Clone)]
pub struct GraphPosition {
    keys: SymmetryKeys,
    procedure: Procedure,
}

impl GraphPosition {
    pub fn of(state: &State) -> Self {
        Self { keys: SymmetryKeys::of(state), procedure: state.procedure().clone() }
    }

    pub fn after(&self, action: Action) -> Self {
        let mut procedure = self.procedure.clone();
        procedure.advance(action);
        Self { keys: self.keys.after(action), procedure }
    }

    pub fn id(&self) -> PositionId {
        let Some(duty) = self.procedure.duty() else { return self.keys.key() };
        let offer = |&point| self.keys.after(Action::Place(point)).key();
        let offers = self.procedure.offers().iter().map(offer).fold(0, u64::wrapping_add);
        let mut hasher = DefaultHasher::new();
        (self.keys.key(), discriminant(&duty), self.procedure.offers_wanted(), offers)
            .hash(&mut hasher);
        hasher.finish()
    }
}

impl PositionGraph {
    pub fn of(game: Game) -> Self {
        let mut onward = Vec::new();
        let mut marked = HashMap::new();
        let mut mistakes = HashSet::new();
        let mut line = vec![GraphPosition::of(game.start())];
        let has_verdicts = verdict::is_in_labels(&game);
        for WalkedNode { id: node, depth, step } in game.tree().walk() {
            line.truncate(depth);
            let before = &line[depth - 1];
            let after = match step.action {
                Action::SetUp(_) => GraphPosition::of(&game.state_at(node)),
                action => before.after(action),
            };
            let edge = GraphEdge { from: before.id(), to: after.id(), node };
            if edge.from != edge.to {
                onward.push(edge);
            }
            let label = game.label_of(node).filter(|_| has_verdicts);
            let by_label =
                label.and_then(|label| verdict::winner_by_label(label, before.keys.turn));
            let winner = game.note(node).and_then(verdict::winner_in_note).or(by_label);
            marked.extend(winner.map(|winner| (edge.to, winner)));
            if game.note(node).and_then(Note::sign).is_some_and(Sign::is_bad) {
                mistakes.insert((edge.from, edge.to));
            }
            line.push(after);
        }
        onward.sort_unstable();
        let mut backward = onward.clone();
        backward.sort_unstable_by_key(|edge| (edge.to, edge.node));
        let decided = marked.clone();
        let mut chart = Self { game, onward, backward, marked, decided, mistakes };
        chart.back_up();
        chart
    }

    /// A position is won if one of its moves wins, and lost if all of them lose.
    fn back_up(&mut self) {
        let mut news: Vec<_> = self.decided.iter().map(|(&spot, &winner)| (spot, winner)).collect();
        while let Some((spot, winner)) = news.pop() {
            for edge in self.links_to(spot).to_vec() {
                let agrees = |it: &GraphEdge| self.decided.get(&it.to) == Some(&winner);
                if !self.decided.contains_key(&edge.from)
                    && (self.edges_from(edge.from).iter().all(agrees)
                        || self.mover(edge) == Some(winner))
                {
                    self.decided.insert(edge.from, winner);
                    news.push((edge.from, winner));
                }
            }
        }
    }

    /// Who makes the move. While an opening rule lasts, a stone need not be its player's.
    fn mover(&self, edge: GraphEdge) -> Option<Colour> {
        let before = self.game.state_at(self.game.tree().parent(edge.node)?);
        let is_move = self.game.tree().get(edge.node)?.action.is_move();
        (is_move && before.duty().is_none()).then(|| before.turn())
    }

    /// The steps that the tree has in a position, wherever that occurs.
    pub fn edges_from(&self, spot: PositionId) -> &[GraphEdge] {
        let rest = &self.onward[self.onward.partition_point(|it| it.from < spot)..];
        &rest[..rest.partition_point(|it| it.from == spot)]
    }

    fn links_to(&self, spot: PositionId) -> &[GraphEdge] {
        let rest = &self.backward[self.backward.partition_point(|it| it.to < spot)..];
        &rest[..rest.partition_point(|it| it.to == spot)]
    }

    /// Of a move by `mover` between two positions. `None` if the tree does not have the second.
    pub fn move_quality(
        &self,
        from: PositionId,
        to: PositionId,
        mover: Colour,
    ) -> Option<MoveQuality> {
        let loses = |winners: &HashMap<_, _>| winners.get(&to) == Some(&!mover);
        if self.links_to(to).is_empty() {
            None
        } else if loses(&self.marked) {
            Some(MoveQuality::Lost)
        } else if self.mistakes.contains(&(from, to)) {
            Some(MoveQuality::Mistake)
        } else if loses(&self.decided) {
            Some(MoveQuality::LosesLater)
        } else {
            Some(MoveQuality::Sound)
        }
    }

    /// The first that the tree has on a position.
    pub fn comment(&self, spot: PositionId) -> &str {
        let mut notes = self.links_to(spot).iter().filter_map(|edge| self.game.note(edge.node));
        notes.find(|note| !note.comment.trim().is_empty()).map_or("", |note| &note.comment)
    }
}
