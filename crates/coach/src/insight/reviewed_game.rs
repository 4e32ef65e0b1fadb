//! What is remembered of one of the player's games once it has been reviewed: a few facts for the
//! statistics, and the player's mistakes as puzzles.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use gomoku_engine::splitmix64;
use gomoku_record::Record;
use gomoku_rules::{Colour, Level, Opening, Player, Seat};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::own_names::{OwnNames, seat_in_this_app};
use crate::habit::Habit;
use crate::puzzle::{Puzzle, Theme};
use crate::review::Review;
use crate::time::{UnixMillis, unix_millis};

/// A game with fewer moves than this counts as abandoned, and is left out of the statistics.
const MIN_MOVES: usize = 9;

/// Identifies one of the player's games. Keys sort with the oldest game first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameKey {
    /// When the game began. It is 0 if the record does not say.
    pub played_at: UnixMillis,
    /// A hash of its moves. It is stored, so it must be the same in every release.
    pub moves_hash: u64,
}

/// All that is remembered of one of the player's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedGame {
    /// The player's name in the game's record, by which the game was recognised as theirs. It is
    /// empty in a game played in this app, which is theirs whatever they were called.
    pub name: String,
    /// The player's colour.
    pub colour: Colour,
    /// The player's result: 2 for a win, 1 for a draw and 0 for a loss.
    pub half_points: u8,
    /// The opponent's level, if that was the computer.
    pub level: Option<Level>,
    /// The opening, if it was one of Renju's 26.
    pub opening: Option<Opening>,
    /// The player's [accuracy](Review::accuracy), from 0 to 100.
    pub accuracy: u8,
    /// The player's mistakes in the game's story.
    pub mistakes: Vec<OwnMistake>,
}

/// A mistake in one of the player's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnMistake {
    /// The kind of mistake, if the coach can name one.
    pub habit: Option<Habit>,
    /// The position before the mistake, with the better move as its solution.
    pub puzzle: Puzzle,
}

impl GameKey {
    /// The key of a game that was played from the empty board to a result. Other games do not count
    /// in the statistics, and have none.
    pub fn of(record: &Record) -> Option<Self> {
        let moves: Vec<_> = record.main_line().filter_map(|step| step.action.notation()).collect();
        if moves.len() < MIN_MOVES || record.result().is_none() || !is_played_from_start(record) {
            return None;
        }
        let began = record.started.or_else(|| start_of_day_played(record)).unwrap_or(UNIX_EPOCH);
        let mut moves_hash = 0;
        for byte in moves.concat().bytes() {
            moves_hash = splitmix64(moves_hash ^ u64::from(byte));
        }
        Some(Self { played_at: unix_millis(began), moves_hash })
    }
}

fn is_played_from_start(record: &Record) -> bool {
    // A game that went on from another game's position has no times for the moves before that. A
    // study has no times at all, so it is assumed to have been played from the start.
    let is_first_move_timed = record.main_line().next().is_some_and(|step| step.took.is_some());
    !record.game.start().has_stones() && (record.study || is_first_move_timed)
}

/// The start of the day, month or year that the record names, if that is not before 1970.
fn start_of_day_played(record: &Record) -> Option<SystemTime> {
    // A month or a day that is not known is 0 in the record, and is taken to be the first.
    let [year, month, day] = record.played_at()?.period.year_month_day().map(|part| part.max(1));
    let date = Date::new(year as i16, month as i8, day as i8).ok()?;
    let since_1970 = date.duration_since(Date::constant(1970, 1, 1));
    Some(UNIX_EPOCH + Duration::try_from(since_1970).ok()?)
}

impl ReviewedGame {
    /// Sums up a game for the player in `seat`. It is `None` if they had no real choice to make.
    pub fn new(record: &Record, seat: Seat, review: &Review) -> Option<Self> {
        let colour = record.game.state_at(record.end()).colour(seat);
        let name = match seat_in_this_app(record) {
            Some(_) => String::new(),
            None => record.player_in(seat).to_string(),
        };
        let half_points = match record.winner() {
            Some(winner) if winner == colour => 2,
            Some(_) => 0,
            None => 1,
        };
        let level = match record.player_in(!seat) {
            Player::Computer(computer) => Some(computer.level),
            _ => None,
        };
        Some(Self {
            name,
            colour,
            half_points,
            level,
            opening: record.opening(),
            accuracy: review.accuracy(colour)? as u8,
            mistakes: own_mistakes(record, colour, review),
        })
    }

    /// Whether it is still the player's game. It stops being so if the name under which it was
    /// played is no longer among their `names`.
    pub(crate) fn belongs_to(&self, names: &OwnNames) -> bool {
        self.name.is_empty() || names.contains(&self.name)
    }
}

/// A colour's mistakes in the story of a game, which are those worth practising.
pub fn own_mistakes(record: &Record, colour: Colour, review: &Review) -> Vec<OwnMistake> {
    let mut game = record.game.clone();
    game.go_to(record.end());

    let mut mistakes = Vec::new();
    for moment in review.story.moments.iter().filter(|moment| moment.colour == colour) {
        let Some(better) = moment.lesson.better_move() else { continue };
        game.seek(moment.step);
        mistakes.push(OwnMistake {
            habit: Habit::of_lesson(&moment.lesson),
            puzzle: Puzzle::new(
                Theme::OwnMistake,
                &game.state().without_opening_rule(),
                vec![better],
            ),
        });
    }
    mistakes
}
