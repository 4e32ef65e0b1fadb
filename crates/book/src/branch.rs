//! A branch of a book: one position, with all that book moves lead to from there.

use gomoku_engine::Stop;
use gomoku_record::renlib::verdict;
use gomoku_rules::{Game, GameBuilder};

use crate::book::Book;
use crate::compact_tree::Descend;
use crate::entry::{BookEntry, VerdictSource};
use crate::key::{PositionSet, SymmetryKeys};
use crate::line::{BookLine, StoneOrPass, to_action};

/// A position, as [`Book::walk_branch`] comes to it.
pub struct VisitedPosition<'a> {
    /// The moves that lead to it from the empty board.
    pub line: &'a [StoneOrPass],
    /// Its hashes, by which it is looked up however the board is turned.
    pub keys: SymmetryKeys,
    pub entry: &'a BookEntry,
    /// Whether it is part of the branch, and not just on the way there.
    pub is_in_branch: bool,
    /// The game of all moves that have been visited. It stands at this position.
    pub game: &'a mut GameBuilder,
}

/// A position that is yet to be visited.
struct PendingPosition {
    depth: usize,
    /// The move that leads to it. It means nothing at depth 0.
    step: StoneOrPass,
    keys: SymmetryKeys,
}

impl Book {
    /// The branch at the end of `start` as a game, with its cursor there.
    ///
    /// A position has all its book moves at the first node that reaches it, and none at later ones.
    /// *Verdicts*, which say who wins, become the SGF properties `GB` and `GW`: with the value 2 if
    /// they are stated, and 1 if they only follow from the verdicts of later positions.
    pub fn branch_as_game(&self, start: &[StoneOrPass], stop: &Stop) -> Game {
        let builder = self.walk_branch(start, stop, |position| {
            let mut note = position.entry.note_on_board(&position.keys, self.size);
            if position.is_in_branch {
                // A game has a move's label on the node before the move.
                for book_move in self.distinct_moves(position.game.board(), position.keys) {
                    if let Some(point) = book_move.point
                        && !book_move.entry.label.is_empty()
                    {
                        note.labels.set(point, book_move.entry.label.clone());
                    }
                }
            }
            if let Some(book_verdict) = position.entry.verdict {
                let is_backed_up = book_verdict.source == VerdictSource::Moves;
                let basis =
                    if is_backed_up { verdict::Basis::BackedUp } else { verdict::Basis::Stated };
                note.properties.push(verdict::property(book_verdict.winner, basis));
            }
            *position.game.note_mut() = note;
            Descend::Yes
        });
        let mut game = builder.finish(self.rule);
        game.seek(start.len());
        game
    }

    /// Visits the positions along `start`, and then those of the branch at its end, depth first. It
    /// returns the game of all the moves that it has visited.
    ///
    /// A position that is reached again is visited again, but what lies below it is not.
    pub(crate) fn walk_branch(
        &self,
        start: &[StoneOrPass],
        stop: &Stop,
        mut visit: impl FnMut(VisitedPosition) -> Descend,
    ) -> GameBuilder {
        let blank = BookEntry::default();
        let mut game = GameBuilder::new(self.size);
        let mut line = BookLine::new();
        // These are the positions whose moves have been put on the stack.
        let mut expanded = PositionSet::default();
        let empty_board = SymmetryKeys::empty_board(self.size);
        let mut stack = vec![PendingPosition { depth: 0, step: None, keys: empty_board }];

        while !stop.is_raised()
            && let Some(PendingPosition { depth, step, keys }) = stack.pop()
        {
            if depth > 0 {
                line.truncate(depth - 1);
                line.push(step);
                game.back_to(depth - 1);
                // The builder refuses a move only if the game would grow too large. The game then
                // lacks that move.
                let _ = game.push(to_action(step).into());
            }
            let entry = self.get(keys.key()).unwrap_or(&blank);
            let is_in_branch = depth >= start.len();
            let descend =
                visit(VisitedPosition { line: &line, keys, entry, is_in_branch, game: &mut game });

            let child =
                |step| PendingPosition { depth: depth + 1, step, keys: keys.after_move(step) };
            if !is_in_branch {
                stack.push(child(start[depth]));
            } else if descend == Descend::Yes && expanded.insert(keys.key()) {
                let mut moves = self.distinct_moves(game.board(), keys);
                // A second pass would only lead back to where the first was made.
                moves.retain(|book_move| {
                    book_move.point.is_some() || !expanded.contains(&book_move.keys.key())
                });
                stack.extend(moves.iter().rev().map(|book_move| child(book_move.point)));
            }
        }
        game
    }
}
