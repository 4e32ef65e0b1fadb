//! The book moves of a position: listing them, and choosing one to play.
//!
//! A book stores positions and not moves. So a position's moves are found by trying a stone on each
//! free point, and a pass, and looking up what that leads to.

use std::cmp::Reverse;

use gomoku_rules::{Action, Board, State};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::book::Book;
use crate::entry::BookEntry;
use crate::key::{PositionSet, SymmetryKeys};
use crate::line::{StoneOrPass, to_action};

/// A move that leads to a position in the book.
pub struct BookMove<'a> {
    /// Where the stone goes, or `None` for a pass.
    pub point: StoneOrPass,
    /// The keys of the position after the move.
    pub keys: SymmetryKeys,
    /// What the book says of that position.
    pub entry: &'a BookEntry,
}

/// Where a move stands in the list of a position's moves. An earlier field outweighs all later
/// ones. The *author* wrote the tree that the book was made from, and the *user* has edited it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ListRank {
    in_users_order: usize,
    in_authors_order: usize,
    games: Reverse<u32>,
    /// Of the moves that the user has added, an earlier one has a lower rank.
    added_rank: Option<u16>,
    /// Whether it is only a mirror image of the move as that was written.
    is_mirror_image: bool,
}

impl Book {
    /// All book moves in the position that has this `board` and these `keys`. In a symmetrical
    /// position, that includes each mirror image of a move. The moves are in the reverse order of
    /// the board's points, and a pass comes last.
    pub fn moves(&self, board: &Board, keys: SymmetryKeys) -> Vec<BookMove<'_>> {
        let stones = self.size.points().filter(|&point| board.is_free(point)).map(Some);
        let pass = std::iter::once(None);
        let mut moves = Vec::new();
        for point in pass.chain(stones) {
            let keys = keys.after_move(point);
            if let Some(entry) = self.get(keys.key()) {
                moves.push(BookMove { point, keys, entry });
            }
        }
        moves.reverse();
        moves
    }

    /// The book [`moves`](Self::moves) without mirror images. Of several images, the one that the
    /// author or the user wrote is kept.
    ///
    /// The moves are in the user's order, then the author's, then the most played first, and then
    /// in the order in which they were added.
    pub fn distinct_moves(&self, board: &Board, keys: SymmetryKeys) -> Vec<BookMove<'_>> {
        let mut moves = self.moves(board, keys);
        if moves.len() < 2 {
            return moves;
        }
        let users_order = self.get(keys.key()).map_or(&[][..], |entry| &entry.order);
        let authors_moves = self.author_tree.moves(&keys, self.size);
        moves.sort_by_cached_key(|book_move| {
            let key = book_move.keys.key();
            let in_users_order = users_order.iter().position(|&listed| listed == key);
            let in_authors_order = authors_moves.iter().position(|listed| listed.leads_to == key);
            let as_author_wrote = in_authors_order.and_then(|index| authors_moves[index].point);
            let as_user_wrote = book_move.entry.line.last().copied().flatten();
            ListRank {
                in_users_order: in_users_order.unwrap_or(usize::MAX),
                in_authors_order: in_authors_order.unwrap_or(usize::MAX),
                games: Reverse(book_move.entry.games),
                added_rank: book_move.entry.added_rank,
                is_mirror_image: as_author_wrote.or(as_user_wrote) != book_move.point,
            }
        });
        let mut seen = PositionSet::default();
        moves.retain(|book_move| seen.insert(book_move.keys.key()));
        moves
    }

    /// A legal book move for the computer to play: one that wins if there is any, and never one
    /// that loses. Each is chosen in proportion to the number of the book's games that played it.
    pub fn choose_move(&self, state: &State, rng: &mut impl Rng) -> Option<Action> {
        if state.rule() != self.rule || state.size() != self.size {
            return None;
        }
        let mover = state.turn();
        let winner = |book_move: &BookMove| book_move.entry.verdict.map(|verdict| verdict.winner);

        let mut moves = self.distinct_moves(state.board(), SymmetryKeys::of(state));
        moves.retain(|book_move| {
            let is_legal_stone =
                book_move.point.is_some_and(|point| state.allows(Action::Place(point)).is_ok());
            is_legal_stone && winner(book_move) != Some(!mover)
        });
        if moves.iter().any(|book_move| winner(book_move) == Some(mover)) {
            moves.retain(|book_move| winner(book_move) == Some(mover));
        }
        let weight = |book_move: &BookMove| u64::from(book_move.entry.games.max(1));
        let chosen = moves.choose_weighted(rng, weight).ok()?;
        Some(to_action(chosen.point))
    }
}
