//! Finding a position in a game, under all eight symmetries and in any order of moves.
//!
//! A game reaches a position of `n` stones just when its first `n` stones are all in that position.
//! So each stone strikes out the symmetries under which it is not, and most games have none left
//! after two or three. No table of positions is needed, and no hash that could collide.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Finish;
use super::entry::{Entry, Token};
use crate::game::{Action, Colour, Size, State, Symmetry};

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score([usize; Finish::ALL.len()]);

impl Score {
    pub fn get(self, finish: Finish) -> usize {
        self.0[finish as usize]
    }

    pub fn games(self) -> usize {
        self.0.iter().sum()
    }

    pub(super) fn add(&mut self, finish: Finish, games: usize) {
        self.0[finish as usize] += games;
    }
}

/// A move that was played in the position, as the position was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Next {
    pub action: Action,
    pub score: Score,
}

pub struct Pattern {
    size: Size,
    stones: usize,
    turn: Colour,
    /// For each stone, a bit for each symmetry that takes it to one of the position's.
    fits: [u8; Token::COUNT],
    /// By the symmetries under which games had the position, and their next token.
    followed: Vec<Option<Box<[Score; Token::COUNT]>>>,
}

impl Pattern {
    pub fn new(state: &State) -> Self {
        let (board, size) = (state.board(), state.size());
        let mut fits = [0; Token::COUNT];
        for (bit, symmetry) in Symmetry::all().enumerate() {
            for point in size.points() {
                if let Some(colour) = board.get(symmetry.apply(point, size)) {
                    fits[Token::stone(point, colour).index()] |= 1 << bit;
                }
            }
        }
        let (stones, followed) = (board.stones().count(), vec![None; 1 << 8]);
        Self { size, stones, turn: state.turn(), fits, followed }
    }

    /// After how many moves the game has the position. Its next move is counted.
    pub fn find(&mut self, entry: &Entry) -> Option<usize> {
        if usize::from(entry.size) != self.size.get() {
            return None;
        }
        let (mut symmetries, mut missing) = (u8::MAX, self.stones);
        for (index, token) in entry.tokens().enumerate() {
            if missing == 0
                && token.colour() == self.turn
                && let Some(moves) = index.checked_sub(entry.set_up.into())
            {
                let scores = self.followed[usize::from(symmetries)]
                    .get_or_insert_with(|| Box::new([Score::default(); Token::COUNT]));
                scores[token.index()].add(entry.finish, 1);
                return Some(moves);
            }
            if token.is_stone() {
                symmetries &= self.fits[token.index()];
                missing = missing.checked_sub(1).filter(|_| symmetries != 0)?;
            }
        }
        None
    }

    /// The most played first. Moves that a symmetrical position makes alike count as one.
    pub fn next_moves(&self) -> Vec<Next> {
        let place = |action| match action {
            Action::Place(point) => Some((point.row(), point.column())),
            _ => None,
        };
        let mut moves = HashMap::<_, Score>::new();
        for (symmetries, scores) in self.followed.iter().enumerate() {
            for (token, score) in Token::all().zip(scores.iter().flat_map(|it| it.iter())) {
                let Some(action) = token.action().filter(|_| score.games() > 0) else { continue };
                let fitting = Symmetry::all().enumerate().filter(|it| symmetries >> it.0 & 1 != 0);
                let images = fitting.map(|(_, symmetry)| match action {
                    Action::Place(point) => Action::Place(symmetry.apply(point, self.size)),
                    other => other,
                });
                // Books show the one that is highest, and furthest to the right.
                let sum = moves.entry(images.max_by_key(|&it| place(it)).unwrap_or(action));
                let sum = sum.or_default();
                Finish::ALL.into_iter().for_each(|finish| sum.add(finish, score.get(finish)));
            }
        }
        let mut moves =
            Vec::from_iter(moves.into_iter().map(|(action, score)| Next { action, score }));
        moves.sort_by_key(|next| Reverse((next.score.games(), place(next.action))));
        moves
    }
}
