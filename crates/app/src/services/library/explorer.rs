//! The library's own board, on which a position to search for is laid out.

use gomoku_rules::{Action, Game, GameBuilder, Rule, Size, State};

use super::ExplorerEdit;
use crate::cursor::Cursor;
use crate::scene::{Marks, Scene};

/// A board that takes a stone on any free point, since the games that it is to find hold fouls too.
pub struct Explorer {
    pub game: Game,
    pub(super) cursor: Cursor,
}

impl Explorer {
    pub(super) fn empty(size: Size) -> Self {
        Self { game: Game::new(State::new(Rule::Freestyle, size)), cursor: Cursor::default() }
    }

    /// Shows the position at `game`'s cursor, with the moves that led there.
    pub(super) fn at(game: &Game) -> Self {
        let line = game.plain_line_to(game.cursor());
        let moves: Vec<_> = line.moves_to(line.end()).collect();
        Self { game: lay_out(line.start(), &moves), cursor: Cursor::default() }
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let state = self.game.state();
        let target = self.cursor.target(state.size());
        let free_target = target.filter(|&point| state.board().is_free(point));
        let preview = free_target.map(|point| (point, state.turn()));
        let marks = Marks { preview, ..Marks::aiming(&self.cursor, state) };
        Scene { game: &self.game, cursor: Some(&self.cursor), marks }
    }

    pub(super) fn edit(&mut self, edit: ExplorerEdit) {
        let start = self.game.start();
        let mut moves: Vec<_> = self.game.moves_to(self.game.cursor()).collect();
        match edit {
            ExplorerEdit::Play(action) => {
                moves.push(action);
                self.game = lay_out(start, &moves);
            }
            ExplorerEdit::TakeBack => match moves.split_last() {
                Some((_, earlier_moves)) => self.game = lay_out(start, earlier_moves),
                None => *self = Self::empty(start.size()),
            },
            ExplorerEdit::Clear => *self = Self::empty(start.size()),
            ExplorerEdit::Resize(size) => *self = Self::empty(size),
        }
    }
}

/// The game that has these moves after `start`, whatever the rules would say of them.
fn lay_out(start: &State, moves: &[Action]) -> Game {
    let mut builder = GameBuilder::new(start.size());
    if let Some(board) = builder.start_board_mut() {
        *board = start.board().clone();
    }
    builder.set_first_turn(start.turn());
    for &action in moves {
        // A move fails only if its point is taken. Such a click should do nothing, so the error is
        // ignored.
        let _ = builder.push(action.into());
    }
    builder.finish(Rule::Freestyle)
}
