//! A game's tree of moves as a graph of positions, for a drill in which a player learns the tree.
//!
//! The tree may reach one position by several orders of moves, or with the board turned or
//! mirrored. In the graph those are one position, which has all the moves and notes that the tree
//! gives it anywhere. A *step* is a move, or any other action such as a choice of colour. A
//! *verdict* is a note or a label by which the tree's author says who wins.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use gomoku_book::SymmetryKeys;
use gomoku_record::renlib::verdict;
use gomoku_rules::{Action, Colour, Game, NodeId, Note, Procedure, Sign, State, WalkedNode};
use serde::{Deserialize, Serialize};

/// Identifies a position, however it is turned, together with what its opening rule asks for next.
/// Ids may differ between builds, so they must never be saved to a file. The types here are
/// serialised only to pass between the app and its workers.
pub type PositionId = u64;

/// A position, reduced to what its [`PositionId`] is worked out from. Applying an action to it is
/// much cheaper than applying one to a whole [`State`].
#[derive(Clone)]
pub struct GraphPosition {
    /// The hashes of the stones under each symmetry of the board, and the side to move.
    keys: SymmetryKeys,
    /// How far the opening rule has got.
    procedure: Procedure,
}

impl GraphPosition {
    /// Keeps of `state` only what its id depends on.
    pub fn of(state: &State) -> Self {
        Self { keys: SymmetryKeys::of(state), procedure: state.procedure().clone() }
    }

    /// The position after any action but a set-up of stones.
    pub fn after(&self, action: Action) -> Self {
        let mut procedure = self.procedure.clone();
        procedure.advance(action);
        Self { keys: self.keys.after(action), procedure }
    }

    /// The id under which a graph knows this position.
    pub fn id(&self) -> PositionId {
        let key_of_stones = self.keys.key();
        // The duty is what the opening rule asks for next. Once the opening is over there is none,
        // and the stones and the side to move identify the position by themselves.
        let Some(duty) = self.procedure.duty() else { return key_of_stones };
        // The keys of the offered fifth moves are summed, so that their order does not matter.
        let offers = self.procedure.offers().iter();
        let offer_keys = offers.map(|&point| self.keys.after(Action::Place(point)).key());
        let sum_of_offers = offer_keys.fold(0, u64::wrapping_add);

        let mut hasher = DefaultHasher::new();
        key_of_stones.hash(&mut hasher);
        std::mem::discriminant(&duty).hash(&mut hasher);
        self.procedure.offers_wanted().hash(&mut hasher);
        sum_of_offers.hash(&mut hasher);
        hasher.finish()
    }
}

/// A step of the tree, from one position to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GraphEdge {
    from: PositionId,
    /// The position after the step.
    pub to: PositionId,
    /// The step's node in the tree.
    pub node: NodeId,
}

/// What the tree says of a move. The best sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveQuality {
    /// The tree has nothing against it.
    Sound,
    /// The verdicts further down the tree show that it loses.
    LosesLater,
    /// It is marked with `?` or `??`.
    Mistake,
    /// Its own verdict says that it loses.
    Lost,
}

/// The positions of a game's tree, and the steps between them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PositionGraph {
    /// The game whose tree this is.
    pub game: Game,
    /// Every edge, sorted by the position that it leaves.
    edges_by_start: Vec<GraphEdge>,
    /// Every edge again, sorted by the position that it reaches.
    edges_by_end: Vec<GraphEdge>,
    /// Who wins, in the positions that have a verdict.
    stated_winners: HashMap<PositionId, Colour>,
    /// Who wins, in those positions and in all others where it follows from them.
    known_winners: HashMap<PositionId, Colour>,
    /// The moves that are marked with `?` or `??`, as the positions before and after each.
    marked_mistakes: HashSet<(PositionId, PositionId)>,
}

impl PositionGraph {
    /// Builds the graph of a game's whole tree.
    pub fn of(game: Game) -> Self {
        let mut edges = Vec::new();
        let mut stated_winners = HashMap::new();
        let mut marked_mistakes = HashSet::new();
        let labels_are_verdicts = verdict::is_in_labels(&game);

        // The positions from the start to the node that was visited last.
        let mut path = vec![GraphPosition::of(game.start())];
        for WalkedNode { id: node, depth, step } in game.tree().walk() {
            path.truncate(depth);
            let before = &path[depth - 1];
            let after = match step.action {
                Action::SetUp(_) => GraphPosition::of(&game.state_at(node)),
                action => before.after(action),
            };
            let edge = GraphEdge { from: before.id(), to: after.id(), node };
            // A step that leaves the position as it was, such as a resignation, gets no edge.
            if edge.from != edge.to {
                edges.push(edge);
            }

            let label = if labels_are_verdicts { game.label_of(node) } else { None };
            let mover = before.keys.turn;
            let by_label = label.and_then(|label| verdict::winner_by_label(label, mover));
            let by_note = game.note(node).and_then(verdict::winner_in_note);
            if let Some(winner) = by_note.or(by_label) {
                stated_winners.insert(edge.to, winner);
            }
            if game.note(node).and_then(Note::sign).is_some_and(Sign::is_bad) {
                marked_mistakes.insert((edge.from, edge.to));
            }
            path.push(after);
        }

        edges.sort_unstable_by_key(|edge| (edge.from, edge.to, edge.node));
        let mut edges_by_end = edges.clone();
        edges_by_end.sort_unstable_by_key(|edge| (edge.to, edge.node));
        let mut graph = Self {
            game,
            edges_by_start: edges,
            edges_by_end,
            known_winners: stated_winners.clone(),
            stated_winners,
            marked_mistakes,
        };
        graph.infer_earlier_winners();
        graph
    }

    /// Works back from the verdicts: a position is won for the side to move if one of its moves
    /// wins, and lost if all of them lose.
    fn infer_earlier_winners(&mut self) {
        let mut newly_decided: Vec<_> = self.known_winners.clone().into_iter().collect();
        while let Some((position, winner)) = newly_decided.pop() {
            for edge in self.edges_to(position).to_vec() {
                if self.known_winners.contains_key(&edge.from) {
                    continue;
                }
                if self.wins_after_every_step(winner, edge.from) || self.mover(edge) == Some(winner)
                {
                    self.known_winners.insert(edge.from, winner);
                    newly_decided.push((edge.from, winner));
                }
            }
        }
    }

    fn wins_after_every_step(&self, winner: Colour, position: PositionId) -> bool {
        let mut edges = self.edges_from(position).iter();
        edges.all(|edge| self.known_winners.get(&edge.to) == Some(&winner))
    }

    /// The side that chooses an edge's move. It is `None` for a step that is no move, and while an
    /// opening rule lasts, since one player may then place stones of both colours.
    fn mover(&self, edge: GraphEdge) -> Option<Colour> {
        let tree = self.game.tree();
        let before = self.game.state_at(tree.parent(edge.node)?);
        let is_move = tree.get(edge.node)?.action.is_move();
        let is_in_opening = before.duty().is_some();
        (is_move && !is_in_opening).then_some(before.turn())
    }

    /// The steps that the tree has in a position, wherever in the tree that occurs.
    pub fn edges_from(&self, position: PositionId) -> &[GraphEdge] {
        let start = self.edges_by_start.partition_point(|edge| edge.from < position);
        let end = self.edges_by_start.partition_point(|edge| edge.from <= position);
        &self.edges_by_start[start..end]
    }

    fn edges_to(&self, position: PositionId) -> &[GraphEdge] {
        let start = self.edges_by_end.partition_point(|edge| edge.to < position);
        let end = self.edges_by_end.partition_point(|edge| edge.to <= position);
        &self.edges_by_end[start..end]
    }

    /// What the tree says of a move by `mover` between two positions. It is `None` if the tree
    /// never reaches the second.
    pub fn move_quality(
        &self,
        from: PositionId,
        to: PositionId,
        mover: Colour,
    ) -> Option<MoveQuality> {
        if self.edges_to(to).is_empty() {
            None
        } else if self.stated_winners.get(&to) == Some(&!mover) {
            Some(MoveQuality::Lost)
        } else if self.marked_mistakes.contains(&(from, to)) {
            Some(MoveQuality::Mistake)
        } else if self.known_winners.get(&to) == Some(&!mover) {
            Some(MoveQuality::LosesLater)
        } else {
            Some(MoveQuality::Sound)
        }
    }

    /// The first comment that the tree has on a position, or else an empty text.
    pub fn comment(&self, position: PositionId) -> &str {
        let notes = self.edges_to(position).iter().filter_map(|edge| self.game.note(edge.node));
        let mut comments = notes.map(|note| note.comment.as_str());
        comments.find(|comment| !comment.trim().is_empty()).unwrap_or_default()
    }
}
