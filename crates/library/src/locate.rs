//! Finds the place in a game's tree at which a search by position has found the game.

use gomoku_rules::{Action, Colour, Game, NodeId, Point, State, Symmetry};

/// A line of the game whose stones so far are all in the wanted position.
#[derive(Clone)]
struct Candidate {
    node: NodeId,
    /// The side to move at `node`.
    turn: Colour,
    /// The symmetries that take each of the line's stones to one of the position's.
    symmetries: Vec<Symmetry>,
    /// How many of the position's stones the line has yet to place.
    missing_stones: usize,
}

impl Candidate {
    /// Returns `None` if the line cannot reach `position` once it has this stone.
    fn with_stone(mut self, point: Point, colour: Colour, position: &State) -> Option<Self> {
        let size = position.size();
        if !size.contains(point) {
            return None;
        }
        self.missing_stones = self.missing_stones.checked_sub(1)?;
        self.symmetries
            .retain(|symmetry| position.board().get(symmetry.apply(point, size)) == Some(colour));
        (!self.symmetries.is_empty()).then_some(self)
    }

    /// Goes on to `child`, unless the line cannot reach `position` from there.
    fn follow(&self, game: &Game, child: NodeId, position: &State) -> Option<Self> {
        let action = game.tree().get(child)?.action;
        let next = Self { node: child, turn: self.turn.after(action), ..self.clone() };
        match action {
            Action::Place(point) => next.with_stone(point, self.turn, position),
            // `locate` searches from each set-up of stones separately.
            Action::SetUp(_) => None,
            _ => Some(next),
        }
    }
}

/// Returns the first node of `game` that has `position`, in the order in which a search looks,
/// and the symmetry that turns the game to lie as `position` does.
pub fn locate(game: &Game, position: &State) -> Option<(NodeId, Symmetry)> {
    let mut starts = [NodeId::ROOT].into_iter().chain(game.set_ups());
    starts.find_map(|start| locate_below(game, start, position))
}

/// Searches the lines from `start` on, depth first, each as far as its next set-up.
fn locate_below(game: &Game, start: NodeId, position: &State) -> Option<(NodeId, Symmetry)> {
    let state = game.state_at(start);
    let mut first = Candidate {
        node: start,
        turn: state.turn(),
        symmetries: Symmetry::all().collect(),
        missing_stones: position.board().stones().count(),
    };
    for (point, colour) in state.board().stones() {
        first = first.with_stone(point, colour, position)?;
    }

    let mut stack = vec![first];
    while let Some(line) = stack.pop() {
        if line.missing_stones == 0 && line.turn == position.turn() {
            return Some((line.node, *line.symmetries.first()?));
        }
        let children = game.tree().children(line.node);
        let longer: Vec<_> =
            children.filter_map(|child| line.follow(game, child, position)).collect();
        // The first child goes on top, so that the main line is tried first.
        stack.extend(longer.into_iter().rev());
    }
    None
}
