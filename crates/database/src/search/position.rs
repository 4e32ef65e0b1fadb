//! Finds a position in games, under all eight symmetries of the board and in any order of moves.
//!
//! A line of play reaches a position of `n` stones exactly when its first `n` stones are all in
//! that position. So each stone of a game rules out the symmetries that do not take it to a stone
//! of the position, and most games have none left after two or three. This needs no table of
//! positions, and no hash that could collide.
//!
//! The index has a game as a flat list of *tokens*, one for each stone or pass. `BEGIN` ends the
//! stones that are set up, and `FORK` marks where variations part.

use std::cmp::Reverse;
use std::collections::HashMap;

use gomoku_library::{GameCounts, NextMove, PositionMatch, ResultKind};
use gomoku_rules::{Action, Colour, Size, State, Symmetry};

use crate::index::{Entry, Token, Tokens};

/// A set of symmetries, with a bit for each in the order of [`Symmetry::all`].
type SymmetrySet = u8;
const ALL_SYMMETRIES: SymmetrySet = SymmetrySet::MAX;

/// How the games ended, by the [index](Token::index) of the token that they have next.
type CountsByToken = [GameCounts; Token::COUNT];

/// Looks for one position in game after game, and counts the moves that were played there.
pub struct PositionSearch {
    size: Size,
    stone_count: usize,
    turn: Colour,
    /// For each stone's token, the symmetries that take the stone to one of the position's.
    symmetries_by_stone: [SymmetrySet; Token::COUNT],
    /// What the games played next, by the set of symmetries under which they have the position.
    /// The moves are turned to fit the position only at the end, and not for each game.
    next_by_symmetries: Vec<Option<Box<CountsByToken>>>,
}

/// A line of a game, part of the way through, whose stones so far are all in the position.
#[derive(Clone, Copy)]
struct Line<'a> {
    rest: Tokens<'a>,
    symmetries: SymmetrySet,
    missing_stones: usize,
    /// How many moves have been made. It is `None` while stones are still being set up.
    moves: Option<u16>,
}

/// The place in a line at which it has the position.
struct Arrival {
    symmetries: SymmetrySet,
    moves: u16,
    /// The line's next move, or its end.
    next: Token,
}

impl PositionSearch {
    pub fn new(position: &State) -> Self {
        let board = position.board();
        let size = position.size();
        let mut symmetries_by_stone = [0; Token::COUNT];
        for (bit, symmetry) in Symmetry::all().enumerate() {
            for point in size.points() {
                if let Some(colour) = board.get(symmetry.apply(point, size)) {
                    symmetries_by_stone[Token::stone(point, colour).index()] |= 1 << bit;
                }
            }
        }
        Self {
            size,
            stone_count: board.stones().count(),
            turn: position.turn(),
            symmetries_by_stone,
            next_by_symmetries: vec![None; usize::from(ALL_SYMMETRIES) + 1],
        }
    }

    /// Returns the first place at which a game has the position. If the game `is_counted`, each
    /// move that it tries there adds one to the [next moves](Self::next_moves).
    pub fn find_and_count(&mut self, entry: &Entry, is_counted: bool) -> Option<PositionMatch> {
        if usize::from(entry.size) != self.size.get() {
            return None;
        }
        let mut line = Line {
            rest: entry.tokens,
            symmetries: ALL_SYMMETRIES,
            missing_stones: self.stone_count,
            moves: None,
        };
        let mut in_variation = false;
        let mut variations = Vec::new();
        let mut moves_seen = Vec::new();
        let mut first_match = None;
        loop {
            if let Some(arrival) = self.follow(line, &mut variations) {
                first_match.get_or_insert(PositionMatch { moves: arrival.moves, in_variation });
                // Most games have only one line, and so need no list of the moves that were seen.
                let is_only_line = !in_variation && variations.is_empty();
                if is_counted && (is_only_line || self.note_if_new_move(&arrival, &mut moves_seen))
                {
                    // A game's result says nothing about a move that was not played in it.
                    let result = if in_variation { ResultKind::Unfinished } else { entry.result };
                    self.count(&arrival, result);
                }
            }
            let Some(variation) = variations.pop() else { return first_match };
            line = variation;
            in_variation = true;
        }
    }

    /// Follows a line until it has the position, or until it cannot reach it. The lines that part
    /// from it on the way are added to `variations`.
    #[inline]
    fn follow<'a>(&self, mut line: Line<'a>, variations: &mut Vec<Line<'a>>) -> Option<Arrival> {
        loop {
            let token = line.rest.next()?;
            if token == Token::FORK {
                let other_lines = line.rest.split_at_fork()?;
                variations.push(Line { rest: other_lines, ..line });
                continue;
            }
            if token == Token::BEGIN {
                line.moves = Some(0);
                continue;
            }
            if let Some(moves) = line.moves {
                // A token's colour is that of the side to move before it, even at a line's end.
                if line.missing_stones == 0 && token.colour() == self.turn {
                    return Some(Arrival { symmetries: line.symmetries, moves, next: token });
                }
                line.moves = Some(moves.saturating_add(1));
            }
            if token.is_stone() {
                line.symmetries &= self.symmetries_by_stone[token.index()];
                if line.symmetries == 0 || line.missing_stones == 0 {
                    return None;
                }
                line.missing_stones -= 1;
            }
        }
    }

    /// Adds the next move to `moves_seen` and returns `true`, unless the list has it already.
    fn note_if_new_move(&self, arrival: &Arrival, moves_seen: &mut Vec<Option<Action>>) -> bool {
        let next_move = self.move_in_position(arrival.next, arrival.symmetries);
        let is_new = !moves_seen.contains(&next_move);
        if is_new {
            moves_seen.push(next_move);
        }
        is_new
    }

    #[inline]
    fn count(&mut self, arrival: &Arrival, result: ResultKind) {
        let counts = self.next_by_symmetries[usize::from(arrival.symmetries)]
            .get_or_insert_with(|| Box::new([GameCounts::default(); Token::COUNT]));
        counts[arrival.next.index()].count(result);
    }

    /// Returns a game's move as it lies in the position that was asked for, unless `token` is no
    /// move. In a symmetrical position a move has several images. Books show the one that is
    /// highest, and then furthest to the right, and so does this.
    fn move_in_position(&self, token: Token, symmetries: SymmetrySet) -> Option<Action> {
        let action = token.action()?;
        let Action::Place(point) = action else { return Some(action) };
        let fitting = Symmetry::all().enumerate().filter(|(bit, _)| symmetries & (1 << bit) != 0);
        let images = fitting.map(|(_, symmetry)| symmetry.apply(point, self.size));
        images.max_by_key(|image| (image.row(), image.column())).map(Action::Place)
    }

    /// Returns the moves that the counted games played in the position, the most played first.
    /// Moves that a symmetrical position makes alike count as one.
    pub fn next_moves(&self) -> Vec<NextMove> {
        let mut by_move = HashMap::<Action, GameCounts>::new();
        for (symmetries, counts) in (0..=ALL_SYMMETRIES).zip(&self.next_by_symmetries) {
            let Some(counts) = counts else { continue };
            for (token, &results) in Token::all().zip(counts.iter()) {
                if results.games() > 0
                    && let Some(action) = self.move_in_position(token, symmetries)
                {
                    *by_move.entry(action).or_default() += results;
                }
            }
        }

        let mut moves: Vec<_> =
            by_move.into_iter().map(|(action, results)| NextMove { action, results }).collect();
        moves.sort_by_key(|next| {
            let row_and_column = match next.action {
                Action::Place(point) => Some((point.row(), point.column())),
                _ => None,
            };
            Reverse((next.results.games(), row_and_column))
        });
        moves
    }
}
