//! Whether a local game counts towards the user's rating, and what it did to that rating.
//!
//! A game counts if the user plays the built-in engine with no help of any kind.

use gomoku_coach::progress::{Progress, RatedGame, UnixMillis, unix_millis};
use gomoku_coach::rating::PROVISIONAL_GAMES;
use gomoku_record::Record;
use gomoku_rules::{Level, Player};
use gomoku_store::Settings;

use super::{GameMode, LocalGame};
use crate::context::Context;

/// This many losses in a row bring the suggestion of an easier level.
const LOSING_RUN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingStatus {
    Rated,
    /// The reason is not saved, so a game that has been resumed has none.
    Unrated(Option<UnratedReason>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnratedReason {
    Hint,
    Undo,
    /// Threats on the board, or warnings of a losing move.
    Aids,
    NewOpponent,
    /// The computer has played from the user's book.
    Book,
}

/// What the user is told of their strength after a game.
pub struct RatingReport {
    /// The new rating, if the game has counted and the rating is not provisional any more.
    pub rating: Option<Rating>,
    /// How many more games it takes until the rating is shown.
    pub provisional_games_left: usize,
    /// Whether this level has won the last few games.
    pub is_losing_run: bool,
    /// The level to play next, if that is not the one in the settings.
    pub suggested_level: Option<Level>,
}

pub struct Rating {
    pub value: i32,
    /// The difference that this game has made. It is 0 for the first rating.
    pub change: i32,
}

impl LocalGame {
    /// Only a game between the user and a program has a status.
    pub fn rating_status(&self, settings: &Settings) -> Option<RatingStatus> {
        if self.mode() != GameMode::Computer {
            return None;
        }
        let status = if self.rating_key().is_none() {
            RatingStatus::Unrated(self.unrated_reason)
        } else if self.has_aids(settings) && !self.is_over() {
            // The record is marked as aided only at the user's next move, but the status warns now.
            RatingStatus::Unrated(Some(UnratedReason::Aids))
        } else {
            RatingStatus::Rated
        };
        Some(status)
    }

    /// What to tell the user of their strength. There is a report only after a game that has
    /// counted, and after a run of losses.
    pub fn rating_report(&self, cx: &Context) -> Option<RatingReport> {
        let progress = &cx.progress;
        let has_counted =
            self.rating_key().is_some_and(|key| progress.rated_games.contains_key(&key));
        let easier_level = self.easier_level(cx);
        if !self.is_over() || (!has_counted && easier_level.is_none()) {
            return None;
        }

        let provisional_games_left = PROVISIONAL_GAMES.saturating_sub(progress.rated_games.len());
        let ratings = progress.settled_ratings();
        let rating = match ratings[..] {
            [] => None,
            [first] => Some(Rating { value: first, change: 0 }),
            [.., before, now] => Some(Rating { value: now, change: now - before }),
        };
        let fitting_level = progress.suggested_level();
        // While the rating is provisional, one early loss is no reason to step down.
        // A step up is suggested at any time.
        let is_well_founded = fitting_level > cx.settings.level || rating.is_some();
        let suggested_level = easier_level.or(is_well_founded.then_some(fitting_level));
        Some(RatingReport {
            rating: rating.filter(|_| has_counted),
            provisional_games_left,
            is_losing_run: easier_level.is_some(),
            suggested_level: suggested_level.filter(|&level| level != cx.settings.level),
        })
    }

    /// The level to suggest if this game has ended a run of losses against one level.
    pub fn easier_level(&self, cx: &Context) -> Option<Level> {
        let loss = ResultAgainstComputer::of(self.record()).filter(|result| result.is_loss)?;
        let results =
            cx.recent.games.iter().filter_map(|game| ResultAgainstComputer::of(&game.record));
        // The recent games start with the newest.
        let losses_in_a_row = results.take_while(|result| *result == loss).count();
        if losses_in_a_row < LOSING_RUN {
            return None;
        }
        Level::new(loss.level.get() - 1).ok()
    }

    /// Marks the game as aided for good. The first reason is the one that is shown.
    pub(super) fn unrate(&mut self, reason: UnratedReason) {
        if !self.record().aided {
            self.referee.edit_heading(|record| record.aided = true);
            self.unrated_reason = Some(reason);
        }
    }

    /// Adds the game that has just ended to the user's progress, if it is one that counts.
    pub(super) fn count_towards_rating(&self, cx: &mut Context) {
        if let Some(key) = self.rating_key()
            && let Some(computer) = self.built_in_opponent()
            && let Some(user) = self.record().lone_person()
        {
            let game = RatedGame {
                ended: unix_millis(cx.now.wall),
                level: computer.level,
                half_points: self.referee.half_points(user) as u8,
            };
            cx.save_progress(Progress { rated_games: [(key, game)].into(), ..Progress::default() });
        }
    }

    /// The game's key in [`Progress::rated_games`], if it is one that counts.
    fn rating_key(&self) -> Option<UnixMillis> {
        let counts = self.built_in_opponent().is_some() && !self.record().aided;
        self.record().started.filter(|_| counts).map(unix_millis)
    }
}

/// How a finished game between a person and the built-in engine went for the person.
#[derive(PartialEq)]
struct ResultAgainstComputer {
    level: Level,
    is_loss: bool,
}

impl ResultAgainstComputer {
    fn of(record: &Record) -> Option<Self> {
        let computers_seat = !record.lone_person()?;
        let Player::Computer(computer) = record.player_in(computers_seat) else { return None };
        let state = record.game.state();
        let is_loss = state.outcome()?.winner() == Some(state.colour(computers_seat));
        Some(Self { level: computer.level, is_loss })
    }
}
