//! The user's place in an opening book, and the position that the board shows there.

use gomoku_book::{Book, BookEntry, BookLine, BookMove, SymmetryKeys};
use gomoku_rules::{Game, NodeId, Note, Point};
use gomoku_store::GameId;

use crate::screens::analysis::AnalysedGame;

/// A line of moves in a book, and how far along it the board is. In a line, `None` is a pass.
///
/// After a change of place, or of the book, [`refresh`](Self::refresh) brings the position up to
/// date.
pub struct BookBoard {
    /// Stepping back does not leave this line, so stepping forward returns along it.
    line: BookLine,
    /// How many moves of the line are on the board.
    depth: usize,
    shown_game: ShownGame,
    /// The labels and shapes of the position, turned the way that the board lies.
    note: Note,
}

/// The moves on the board as a game, which is what the board and the analysis take.
struct ShownGame {
    moves: BookLine,
    /// A new id for each position, so that the analysis takes it for another game.
    id: GameId,
    game: Game,
    /// The game's nodes, from its first move to its last.
    nodes: Vec<NodeId>,
}

impl ShownGame {
    fn new(book: &Book, moves: &[Option<Point>]) -> Self {
        let game = book.game(moves);
        let nodes = game.tree().path_to(game.cursor());
        Self { moves: moves.to_vec(), id: GameId::fresh(), game, nodes }
    }
}

impl BookBoard {
    /// Stands at the end of `line`.
    pub(super) fn new(book: &Book, line: BookLine) -> Self {
        let shown_game = ShownGame::new(book, &[]);
        let mut board = Self { depth: line.len(), line, shown_game, note: Note::default() };
        board.refresh(book);
        board
    }

    pub fn game(&self) -> &Game {
        &self.shown_game.game
    }

    /// The moves that lead to the position shown.
    pub fn shown_line(&self) -> &[Option<Point>] {
        &self.line[..self.depth]
    }

    /// The moves that lead to the position shown, and those that stepping forward would play.
    pub(super) fn whole_line(&self) -> &[Option<Point>] {
        &self.line
    }

    /// Whether stepping forward would play `point`, or with `None` a pass, along the line.
    pub(super) fn is_next(&self, point: Option<Point>) -> bool {
        self.line.get(self.depth) == Some(&point)
    }

    pub(super) fn note(&self) -> &Note {
        &self.note
    }

    /// The hash keys of the position shown, one for each symmetry, by which a book finds it.
    pub(super) fn keys(&self) -> SymmetryKeys {
        SymmetryKeys::of(self.game().state())
    }

    /// What `book` says of the position shown.
    pub(super) fn entry<'a>(&self, book: &'a Book) -> Option<&'a BookEntry> {
        book.get(self.keys().key())
    }

    /// The book's moves in the position shown, without mirror images.
    pub(super) fn distinct_moves<'a>(&self, book: &'a Book) -> Vec<BookMove<'a>> {
        book.distinct_moves(self.game().state().board(), self.keys())
    }

    /// The position shown, in the form that the analysis takes.
    pub(super) fn analysed(&self) -> AnalysedGame<'_> {
        AnalysedGame {
            id: self.shown_game.id,
            game: &self.shown_game.game,
            line: &self.shown_game.nodes,
        }
    }

    /// Brings the position up to date. The board stops short of a move that is not in `book`.
    pub(super) fn refresh(&mut self, book: &Book) {
        self.depth = book.known_prefix_len(self.shown_line());
        if self.shown_game.moves != self.shown_line() || self.game().start().rule() != book.rule {
            self.shown_game = ShownGame::new(book, self.shown_line());
        }
        let note = self.entry(book).map(|entry| entry.note_on_board(&self.keys(), book.size));
        self.note = note.unwrap_or_default();
    }

    /// Goes to the end of `line`.
    pub(super) fn go_to(&mut self, line: BookLine) {
        self.depth = line.len();
        self.line = line;
    }

    /// Plays a move. The rest of the line is kept only if this is its next move.
    pub(super) fn advance(&mut self, point: Option<Point>) {
        if !self.is_next(point) {
            self.set_continuation([point]);
        }
        self.depth += 1;
    }

    /// Replaces the part of the line that follows the position shown.
    pub(super) fn set_continuation(&mut self, moves: impl IntoIterator<Item = Option<Point>>) {
        self.line.truncate(self.depth);
        self.line.extend(moves);
    }

    /// Goes `by` moves forward, or back if it is negative. Past the end of the line, it plays the
    /// book's first move in each position, other than a pass.
    pub(super) fn step(&mut self, by: isize, book: &Book) {
        if by < 0 {
            self.depth = self.depth.saturating_add_signed(by);
            return;
        }
        for _ in 0..by {
            let line_goes_on = book.known_prefix_len(&self.line) > self.depth;
            if !line_goes_on {
                let moves = self.distinct_moves(book);
                let Some(first_stone) = moves.iter().find_map(|next| next.point) else { return };
                self.set_continuation([Some(first_stone)]);
            }
            self.depth += 1;
            self.refresh(book);
        }
    }
}
