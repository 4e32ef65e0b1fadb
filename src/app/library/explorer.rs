//! The board on which a position to search for is laid out.

use crate::game::{Action, Draft, Game, Point, Rule, Size, State};

/// It takes any stone that fits, since the games that it is to find hold fouls too.
pub struct Explorer {
    game: Game,
    pub(super) pointer: Option<Point>,
}

impl Explorer {
    pub(super) fn new(size: Size) -> Self {
        Self { game: Game::new(State::new(Rule::Freestyle, size)), pointer: None }
    }

    /// At the position at `game`'s cursor, with the moves that led there.
    pub(super) fn at(game: &Game) -> Self {
        let line = game.bare_line_to(game.cursor());
        Self { game: lay_out(line.start(), line.moves_to(line.end())), pointer: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The point under the pointer, or that of the listed move under it.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub(super) fn play(&mut self, action: Action) {
        self.game = lay_out(self.game.start(), actions(&self.game).chain([action]));
    }

    /// With no move left to take back, the stones that were set up go too.
    pub(super) fn take_back(&mut self, moves: usize) {
        let start = self.game.start();
        match actions(&self.game).count().checked_sub(moves) {
            Some(kept) => self.game = lay_out(start, actions(&self.game).take(kept)),
            None => *self = Self::new(start.size()),
        }
    }
}

fn actions(game: &Game) -> impl Iterator<Item = Action> {
    game.moves_to(game.cursor())
}

fn lay_out(start: &State, actions: impl Iterator<Item = Action>) -> Game {
    let mut draft = Draft::new(start.size());
    if let Some((board, opener)) = draft.start_mut() {
        (*board, *opener) = (start.board().clone(), start.turn());
    }
    // A click on a stone places nothing.
    actions.for_each(|action| drop(draft.push(action.into())));
    draft.finish(Rule::Freestyle)
}
