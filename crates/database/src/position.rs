//! Finding a position in a game, under all eight symmetries and in any order of moves.
//!
//! A game reaches a position of `n` stones just when its first `n` stones are all in that position.
//! So each stone strikes out the symmetries under which it is not, and most games have none left
//! after two or three. No table of positions is needed, and no hash that could collide.

use std::cmp::Reverse;
use std::collections::HashMap;

use gomoku_rules::{Action, Colour, Size, State, Symmetry};

use super::ResultKind;
use super::entry::{Entry, Token, Tokens};
use crate::{GameCounts, NextMove, PositionMatch};

/// How far a line's stones are from being the position.
#[derive(Clone, Copy)]
struct Approach {
    /// A bit for each symmetry under which all of them are in it.
    symmetries: u8,
    missing: usize,
}

pub struct Pattern {
    size: Size,
    stones: usize,
    turn: Colour,
    /// For each stone, a bit for each symmetry that takes it to one of the position's.
    fits: [u8; Token::COUNT],
    /// By the symmetries under which games had the position, and their next token.
    followed: Vec<Option<Box<[GameCounts; Token::COUNT]>>>,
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

    fn start(&self) -> Approach {
        Approach { symmetries: u8::MAX, missing: self.stones }
    }

    /// `None` once the line can no longer reach the position.
    #[inline]
    fn after(&self, approach: Approach, token: Token) -> Option<Approach> {
        if !token.is_stone() {
            return Some(approach);
        }
        let symmetries = approach.symmetries & self.fits[token.index()];
        let missing = approach.missing.checked_sub(1).filter(|_| symmetries != 0)?;
        Some(Approach { symmetries, missing })
    }

    /// The first place at which the game has the position. If it `counts`, each move that it tries there is
    /// counted once, and with the game's result only in the main line.
    pub fn find(&mut self, entry: &Entry, counts: bool) -> Option<PositionMatch> {
        if usize::from(entry.size) != self.size.get() {
            return None;
        }
        let (mut first, mut counted, mut others) = (None, Vec::new(), Vec::new());
        let mut line = Some((entry.tokens, self.start(), None));
        let mut in_variation = false;
        while let Some((tokens, approach, moves)) = line {
            if let Some((symmetries, token, moves)) =
                self.follow(tokens, approach, moves, &mut others)
            {
                first = first.or(Some(PositionMatch { moves, in_variation }));
                // Most games have no other line, and need no list.
                let next =
                    (in_variation || !others.is_empty()).then(|| self.shown(symmetries, token));
                if counts && next.is_none_or(|next| !counted.contains(&next)) {
                    counted.extend(next);
                    let scores = self.followed[usize::from(symmetries)]
                        .get_or_insert_with(|| Box::new([GameCounts::default(); Token::COUNT]));
                    scores[token.index()]
                        .add(if in_variation { ResultKind::Unfinished } else { entry.finish }, 1);
                }
            }
            (line, in_variation) = (others.pop(), true);
        }
        first
    }

    /// Follows one line to the position, and returns the symmetries that fit, the next token and the
    /// number of moves. `moves` is `None` among set-up stones. Lines that part from it go to `others`.
    #[inline]
    fn follow<'a>(
        &self,
        mut tokens: Tokens<'a>,
        mut approach: Approach,
        mut moves: Option<u16>,
        others: &mut Vec<(Tokens<'a>, Approach, Option<u16>)>,
    ) -> Option<(u8, Token, u16)> {
        loop {
            match (tokens.next()?, moves) {
                (Token::FORK, _) => others.push((tokens.split_off_others()?, approach, moves)),
                (Token::BEGIN, _) => moves = Some(0),
                (token, Some(moves)) if approach.missing == 0 && token.colour() == self.turn => {
                    return Some((approach.symmetries, token, moves));
                }
                (token, _) => {
                    approach = self.after(approach, token)?;
                    moves = moves.map(|moves| moves.saturating_add(1));
                }
            }
        }
    }

    /// A game's move as it lies in the position that was asked for. Where the position is
    /// symmetrical, books show the one that is highest, and furthest to the right.
    fn shown(&self, symmetries: u8, token: Token) -> Option<Action> {
        let Action::Place(point) = token.action()? else { return token.action() };
        let fitting = Symmetry::all().enumerate().filter(|it| symmetries >> it.0 & 1 != 0);
        let images = fitting.map(|(_, symmetry)| symmetry.apply(point, self.size));
        images.max_by_key(|point| (point.row(), point.column())).map(Action::Place)
    }

    /// The most played first. Moves that a symmetrical position makes alike count as one.
    pub fn next_moves(&self) -> Vec<NextMove> {
        let place = |action| match action {
            Action::Place(point) => Some((point.row(), point.column())),
            _ => None,
        };
        let mut moves = HashMap::<_, GameCounts>::new();
        for (symmetries, scores) in self.followed.iter().enumerate() {
            for (token, score) in Token::all().zip(scores.iter().flat_map(|it| it.iter())) {
                let played = (score.games() > 0).then(|| self.shown(symmetries as u8, token));
                let Some(action) = played.flatten() else { continue };
                let sum = moves.entry(action).or_default();
                ResultKind::ALL.into_iter().for_each(|finish| sum.add(finish, score.get(finish)));
            }
        }
        let mut moves = Vec::from_iter(
            moves.into_iter().map(|(action, score)| NextMove { action, results: score }),
        );
        moves.sort_by_key(|next| Reverse((next.results.games(), place(next.action))));
        moves
    }
}
