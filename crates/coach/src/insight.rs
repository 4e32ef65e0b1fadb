//! What a player's games have in common.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, UNIX_EPOCH};

use gomoku_engine::splitmix64;
use gomoku_record::Record;
use gomoku_rules::{Colour, Level, Opening, Player, Seat};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::progress::{UnixMillis, unix_millis};
use super::puzzle::{Puzzle, Theme};
use super::{Grade, Habit, Review};

/// With fewer games than this, or fewer losses, there is nothing to say of them.
pub const ENOUGH_GAMES: usize = 5;
/// Nor of a colour, an opening, a level or a habit that occurs less often than this.
const ENOUGH_CASES: usize = 3;
/// Habits change, so only the latest losses count.
const LOSSES: usize = 20;
/// A shorter game was given up, and not played.
const FEWEST_MOVES: usize = 9;

/// When a game was played, and a hash of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameKey {
    pub played_at: UnixMillis,
    pub moves_hash: u64,
}

/// A mistake in one of the player's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnMistake {
    pub habit: Option<Habit>,
    pub puzzle: Puzzle,
}

/// In how many losses a habit showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HabitCount {
    pub habit: Habit,
    pub losses: usize,
}

/// All that is remembered of one of the player's games, once it is reviewed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedGame {
    /// The name that made it the player's. Against the computer, it needs none.
    pub name: String,
    pub colour: Colour,
    /// 2 for a win, 1 for a draw.
    pub half_points: u8,
    pub level: Option<Level>,
    pub opening: Option<Opening>,
    pub accuracy: u8,
    pub mistakes: Vec<OwnMistake>,
}

/// The names under which the player is found in imported and online games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnNames(Vec<String>);

impl OwnNames {
    /// A semicolon parts two names, since one may have a comma.
    pub fn new(list: &str) -> Self {
        Self(list.split([';', '；']).map(Self::fold).filter(|it| !it.is_empty()).collect())
    }

    fn fold(name: &str) -> String {
        name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains(&Self::fold(name))
    }

    /// The player's seat, if this is a game of theirs.
    pub fn seat(&self, record: &Record) -> Option<Seat> {
        let is_named = |&seat: &Seat| self.has(&record.player_in(seat).to_string());
        Self::at_this_desk(record).or_else(|| Seat::BOTH.into_iter().find(is_named))
    }

    /// The person who played a program in this app, whatever they were called then.
    fn at_this_desk(record: &Record) -> Option<Seat> {
        record
            .lone_person()
            .filter(|&seat| !record.study || record.player_in(seat).to_string().is_empty())
    }

    pub(super) fn own(&self, digest: &ReviewedGame) -> bool {
        digest.name.is_empty() || self.has(&digest.name)
    }
}

impl GameKey {
    /// `None` unless the game was played from the start to a result.
    pub fn of(record: &Record) -> Option<GameKey> {
        let moves: Vec<_> = record.main_line().filter_map(|it| it.action.notation()).collect();
        let is_whole = moves.len() >= FEWEST_MOVES && !record.game.start().has_stones();
        // A game that went on from another's position has no times for the moves before it.
        let is_played =
            record.study || record.main_line().next().is_some_and(|it| it.took.is_some());
        record.result().filter(|_| is_whole && is_played)?;
        let day = || {
            let [year, month, day] =
                record.played_at()?.period.year_month_day().map(|it| it.max(1));
            let date = Date::new(year as i16, month as i8, day as i8).ok()?;
            let since = date.duration_since(Date::new(1970, 1, 1).ok()?);
            Some(UNIX_EPOCH + Duration::from_secs(since.as_secs().try_into().ok()?))
        };
        let hash = moves.concat().bytes().fold(0, |key, byte| splitmix64(key ^ u64::from(byte)));
        Some(Self {
            played_at: unix_millis(record.started.or_else(day).unwrap_or(UNIX_EPOCH)),
            moves_hash: hash,
        })
    }
}

impl ReviewedGame {
    pub fn new(record: &Record, seat: Seat, review: &Review) -> Option<Self> {
        let (colour, winner) = (record.game.state_at(record.end()).colour(seat), record.winner());
        Some(Self {
            name: OwnNames::at_this_desk(record)
                .map_or_else(|| record.player_in(seat).to_string(), |_| String::new()),
            colour,
            half_points: winner.map_or(1, |winner| if winner == colour { 2 } else { 0 }),
            level: if let Player::Computer(it) = record.player_in(!seat) {
                Some(it.level)
            } else {
                None
            },
            opening: record.opening(),
            accuracy: review.accuracy(colour)? as u8,
            mistakes: own_mistakes(record, colour, review),
        })
    }
}

/// A colour's mistakes among the moments that decided a game.
pub fn own_mistakes(record: &Record, colour: Colour, review: &Review) -> Vec<OwnMistake> {
    let (mut game, losing) = (record.game.clone(), review.losing_move(record.winner()));
    game.go_to(record.end());
    let lapse = |step: usize| {
        let judgement = review.judgements[step].as_ref();
        let judgement =
            judgement.filter(|it| it.grade >= Grade::Mistake || Some(step) == losing)?;
        game.seek(step);
        let (state, advice) = (game.state().without_opening_rule(), judgement.advice.as_ref()?);
        let habit = Habit::of(&state, judgement.played, advice);
        Some(OwnMistake {
            habit,
            puzzle: Puzzle::new(Theme::OwnMistake, &state, vec![advice.better]),
        })
    };
    let moments = review.key_moments(Some(colour), record.winner());
    moments.into_iter().map(|it| it.main_step).filter_map(lapse).collect()
}

/// Losses, draws and wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResultCounts {
    pub losses: usize,
    pub draws: usize,
    pub wins: usize,
}

impl ResultCounts {
    /// Counts one more game, which gave 2 half points for a win and 1 for a draw.
    pub fn add(&mut self, half_points: u8) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
    }

    /// How many games are counted.
    pub fn total(&self) -> usize {
        self.losses + self.draws + self.wins
    }
}

/// Empty where there are too few games.
#[derive(Debug, Default, PartialEq)]
pub struct Insights {
    /// Game by game, the oldest first.
    pub accuracy: Vec<u8>,
    pub by_colour: Vec<(Colour, ResultCounts)>,
    /// The commonest first.
    pub by_opening: Vec<(Opening, ResultCounts)>,
    pub by_level: Vec<(Level, ResultCounts)>,
    /// How many of the latest losses were looked at, and in how many of them each habit showed.
    /// The costliest comes first.
    pub losses: usize,
    pub habits: Vec<HabitCount>,
}

impl Insights {
    /// The oldest game comes first.
    pub fn of(games: &[&ReviewedGame]) -> Self {
        if games.len() < ENOUGH_GAMES {
            return Self::default();
        }
        let losses = latest_losses(games);
        let mut habits = BTreeMap::new();
        for loss in losses.iter().filter(|_| losses.len() >= ENOUGH_GAMES) {
            let shown: BTreeSet<_> = loss.mistakes.iter().filter_map(|it| it.habit).collect();
            shown.into_iter().for_each(|habit| *habits.entry(habit).or_default() += 1);
        }
        let mut habits: Vec<_> = habits.into_iter().filter(|it| it.1 >= ENOUGH_CASES).collect();
        habits.sort_by_key(|it| Reverse(it.1));
        let mut by_opening = results(games, |game| game.opening);
        by_opening.sort_by_key(|it| Reverse(it.1.total()));
        let by_colour = results(games, |game| Some(game.colour as usize));
        Self {
            accuracy: games.iter().map(|game| game.accuracy).collect(),
            by_colour: by_colour.into_iter().map(|(at, it)| (Colour::BOTH[at], it)).collect(),
            by_opening,
            by_level: results(games, |game| game.level),
            losses: losses.len(),
            habits: habits
                .into_iter()
                .map(|(habit, losses)| HabitCount { habit, losses })
                .collect(),
        }
    }
}

/// The positions behind a finding, the latest first.
pub fn examples<'a>(games: &[&'a ReviewedGame], habit: Habit) -> Vec<&'a Puzzle> {
    let mistakes = latest_losses(games).into_iter().flat_map(|game| &game.mistakes);
    mistakes.filter(|it| it.habit == Some(habit)).map(|it| &it.puzzle).collect()
}

fn latest_losses<'a>(games: &[&'a ReviewedGame]) -> Vec<&'a ReviewedGame> {
    games.iter().rev().copied().filter(|game| game.half_points == 0).take(LOSSES).collect()
}

fn results<T: Ord>(
    games: &[&ReviewedGame],
    kind: impl Fn(&ReviewedGame) -> Option<T>,
) -> Vec<(T, ResultCounts)> {
    let mut results = BTreeMap::<T, ResultCounts>::new();
    for (kind, game) in games.iter().filter_map(|game| Some((kind(game)?, game))) {
        results.entry(kind).or_default().add(game.half_points);
    }
    results.into_iter().filter(|it| it.1.total() >= ENOUGH_CASES).collect()
}
