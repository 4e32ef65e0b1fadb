//! A game of a match once it is over, and what can be read from it.
//!
//! The two *contestants* are numbered 0 and 1 for the whole match. They swap *seats* from game to
//! game, and the first seat begins.

use std::time::Duration;

use gomoku_engine::internals::board::{Position, Threat};
use gomoku_piskvork::ProcessError;
use gomoku_record::Record;
use gomoku_referee::RefereeError;
use gomoku_rules::{Action, Point, Seat};

use super::contestant_in;
use crate::shard::{SearchedGame, SearchedMove};

/// A game that has ended.
pub struct FinishedGame {
    /// Its place in the match, from 0.
    pub number: usize,
    /// The game. A forfeit stands in it as a resignation.
    pub record: Record,
    /// The forfeit that ended it, if one did.
    pub forfeit: Option<Forfeit>,
    /// The moves that our own engine found at full strength.
    pub(super) searched_moves: Vec<SearchedMove>,
}

/// A loss that was not on the board.
pub struct Forfeit {
    /// The contestant that lost, 0 or 1.
    pub contestant: usize,
    /// What it did wrong.
    pub reason: ForfeitReason,
}

/// Why a contestant forfeits a game.
#[derive(Debug, thiserror::Error)]
pub enum ForfeitReason {
    /// It gave no usable answer in time.
    #[error(transparent)]
    Process(#[from] ProcessError),
    /// The referee refused its answer.
    #[error("it played an illegal move: {0}")]
    IllegalAction(#[from] RefereeError),
}

/// How long a contestant thought about one action.
pub struct ThinkingTime {
    /// The contestant, 0 or 1.
    pub contestant: usize,
    /// The time from the question to the answer.
    pub took: Duration,
}

impl FinishedGame {
    /// The seat that won, or `None` for a draw.
    pub fn winning_seat(&self) -> Option<Seat> {
        let state = self.record.game.state();
        let colour = state.outcome()?.winner()?;
        Some(state.seat(colour))
    }

    /// The contestant that won, or `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        self.winning_seat().map(|seat| contestant_in(seat, self.number))
    }

    /// The game as one to train on, if our own engine searched every move after the opening.
    pub fn searched(&self) -> Option<SearchedGame> {
        let stones = self.stones();
        let opening_length = stones.len().checked_sub(self.searched_moves.len())?;
        let (opening, rest) = stones.split_at(opening_length);
        let searched_stones = self.searched_moves.iter().map(|searched| &searched.played);
        // The opening's length has to fit the one byte that a file of such games has for it.
        let is_usable = self.forfeit.is_none()
            && self.searched_moves.len() > 1
            && opening.len() <= u8::MAX.into()
            && rest.iter().eq(searched_stones);

        let state = self.record.game.state();
        is_usable.then(|| SearchedGame {
            rule: state.rule(),
            size: state.size(),
            opening: opening.to_vec(),
            moves: self.searched_moves.clone(),
        })
    }

    fn stones(&self) -> Vec<Point> {
        let steps = self.record.game.played().into_iter();
        steps
            .filter_map(|step| match step.action {
                Action::Place(point) => Some(point),
                _ => None,
            })
            .collect()
    }

    /// The time of each action that a contestant thought about. The moves of an opening that the
    /// match supplied have no time.
    pub fn times(&self) -> impl Iterator<Item = ThinkingTime> {
        let steps = self.record.game.played().into_iter();
        steps.filter(|step| !step.action.is_ending()).filter_map(|step| {
            Some(ThinkingTime {
                contestant: contestant_in(step.seat, self.number),
                took: step.took?,
            })
        })
    }

    /// An entry for each stone that made an open three or more, which is the contestant that played
    /// it. The stones of a supplied opening do not count. How often a contestant appears shows how
    /// aggressive its style is.
    pub fn attacks(&self) -> Vec<usize> {
        let mut attackers = Vec::new();
        let Some(mut position) = Position::new(self.record.game.start()) else { return attackers };
        for step in self.record.game.played() {
            let cell = match step.action {
                Action::Place(point) => point.into(),
                // A pass ends a match's game.
                Action::Pass => break,
                _ => continue,
            };
            let threat = position.threat(step.turn, cell);
            let was_chosen_by_contestant = step.took.is_some();
            if threat >= Threat::OpenThree && was_chosen_by_contestant {
                attackers.push(contestant_in(step.seat, self.number));
            }
            // A five ends the game, and the engine's board is only for games that go on.
            if threat < Threat::Five {
                position.play(cell);
            }
        }
        attackers
    }
}
