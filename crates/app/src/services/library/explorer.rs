//! The board on which a position to search for is laid out.

use gomoku_rules::{Action, Game, GameBuilder, Rule, Size, State};

use crate::cursor::Cursor;
use crate::scene::{Marks, Scene};

/// It takes any stone that fits, since the games that it is to find hold fouls too.
pub struct Explorer {
    pub game: Game,
    pub(super) cursor: Cursor,
}

impl Explorer {
    pub(super) fn new(size: Size) -> Self {
        Self { game: Game::new(State::new(Rule::Freestyle, size)), cursor: Cursor::default() }
    }

    /// At the position at `game`'s cursor, with the moves that led there.
    pub(super) fn at(game: &Game) -> Self {
        let line = game.plain_line_to(game.cursor());
        Self { game: lay_out(line.start(), line.moves_to(line.end())), cursor: Cursor::default() }
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let state = self.game.state();
        let free = self.cursor.target(state.size()).filter(|&point| state.board().is_free(point));
        let marks =
            Marks { preview: free.zip(Some(state.turn())), ..Marks::aiming(&self.cursor, state) };
        Scene { game: &self.game, cursor: Some(&self.cursor), marks }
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
    let mut builder = GameBuilder::new(start.size());
    if let Some(board) = builder.start_board_mut() {
        *board = start.board().clone();
    }
    builder.set_first_turn(start.turn());
    // A click on a stone places nothing.
    actions.for_each(|action| drop(builder.push(action.into())));
    builder.finish(Rule::Freestyle)
}
