//! What a player's games have in common: how they score with each colour, opening and level, and
//! which habits cost them games.
//!
//! [`OwnNames`] tells which games are the player's. Each of those is reviewed, and remembered as a
//! [`ReviewedGame`]. [`Insights`] sums those up.

mod own_names;
mod reviewed_game;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gomoku_rules::{Colour, Level, Opening};
pub use own_names::OwnNames;
pub use reviewed_game::{GameKey, OwnMistake, ReviewedGame, own_mistakes};

use crate::habit::Habit;
use crate::puzzle::Puzzle;

/// There are no insights until the player has this many games, and no habits are named until they
/// have this many losses.
pub const ENOUGH_GAMES: usize = 5;
/// Nothing is said of a colour, an opening, a level or a habit that occurs in fewer games than
/// this.
const ENOUGH_CASES: usize = 3;
/// Habits change, so they are looked for in only this many of the latest losses.
const RECENT_LOSSES: usize = 20;

/// What a player's games have in common. All of it is empty if there are too few games.
#[derive(Debug, Default, PartialEq)]
pub struct Insights {
    /// The player's accuracy in each game, from 0 to 100, the oldest first.
    pub accuracy: Vec<u8>,
    /// Their results with each colour.
    pub by_colour: Vec<(Colour, ResultCounts)>,
    /// Their results in each opening, the commonest first.
    pub by_opening: Vec<(Opening, ResultCounts)>,
    /// Their results against each level, the weakest first.
    pub by_level: Vec<(Level, ResultCounts)>,
    /// How many of the latest losses were looked at for `habits`.
    pub losses: usize,
    /// The habits that show in those losses, the commonest first.
    pub habits: Vec<HabitCount>,
}

/// In how many losses a habit shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HabitCount {
    /// The habit.
    pub habit: Habit,
    /// A loss counts once, however often the habit shows in it.
    pub losses: usize,
}

/// How a player's games have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResultCounts {
    /// The games that the player lost.
    pub losses: usize,
    /// The games that were drawn.
    pub draws: usize,
    /// The games that the player won.
    pub wins: usize,
}

impl ResultCounts {
    /// Counts one more game, by the `half_points` that it gave the player: 2 for a win, 1 for a
    /// draw and 0 for a loss.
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

impl Insights {
    /// Sums up a player's `games`, which are in order with the oldest first.
    pub fn of(games: &[&ReviewedGame]) -> Self {
        if games.len() < ENOUGH_GAMES {
            return Self::default();
        }
        let mut by_opening = results_by(games, |game| game.opening);
        by_opening.sort_by_key(|(_, results)| Reverse(results.total()));
        let losses = recent_losses(games);
        Self {
            accuracy: games.iter().map(|game| game.accuracy).collect(),
            by_colour: results_by_colour(games),
            by_opening,
            by_level: results_by(games, |game| game.level),
            losses: losses.len(),
            habits: common_habits(&losses),
        }
    }
}

/// The positions of the player's latest losses in which a habit showed, the latest first.
pub fn examples<'a>(games: &[&'a ReviewedGame], habit: Habit) -> Vec<&'a Puzzle> {
    let mistakes = recent_losses(games).into_iter().flat_map(|game| &game.mistakes);
    let of_habit = mistakes
        .filter(|mistake| mistake.habit.is_some_and(|own| own == habit || own.family() == habit));
    of_habit.map(|mistake| &mistake.puzzle).collect()
}

/// The losses in which habits are looked for, the latest first.
fn recent_losses<'a>(games: &[&'a ReviewedGame]) -> Vec<&'a ReviewedGame> {
    let latest_first = games.iter().rev().copied();
    latest_first.filter(|game| game.half_points == 0).take(RECENT_LOSSES).collect()
}

fn common_habits(losses: &[&ReviewedGame]) -> Vec<HabitCount> {
    if losses.len() < ENOUGH_GAMES {
        return Vec::new();
    }
    let mut losses_by_habit = BTreeMap::new();
    for loss in losses {
        let habits: BTreeSet<_> = loss
            .mistakes
            .iter()
            .filter_map(|mistake| mistake.habit)
            .flat_map(|habit| [habit, habit.family()])
            .collect();
        for habit in habits {
            *losses_by_habit.entry(habit).or_default() += 1;
        }
    }
    let counts = losses_by_habit.into_iter().map(|(habit, losses)| HabitCount { habit, losses });
    let mut common: Vec<_> = counts.filter(|count| count.losses >= ENOUGH_CASES).collect();
    // A family is named only if it shows in more losses than any one of its kinds does.
    let kinds = common.clone();
    common.retain(|family| {
        let says_it_all = |kind: &HabitCount| {
            kind.habit != family.habit
                && kind.habit.family() == family.habit
                && kind.losses == family.losses
        };
        !kinds.iter().any(says_it_all)
    });
    common.sort_by_key(|count| Reverse(count.losses));
    common
}

fn results_by_colour(games: &[&ReviewedGame]) -> Vec<(Colour, ResultCounts)> {
    // `Colour` is not `Ord`, so the games are grouped by their colour's index in `Colour::BOTH`.
    let by_index = results_by(games, |game| Some(game.colour as usize));
    by_index.into_iter().map(|(index, results)| (Colour::BOTH[index], results)).collect()
}

/// The results in each group that has enough games. `group_of` gives `None` for a game in no group.
fn results_by<Group: Ord>(
    games: &[&ReviewedGame],
    group_of: impl Fn(&ReviewedGame) -> Option<Group>,
) -> Vec<(Group, ResultCounts)> {
    let mut groups = BTreeMap::<Group, ResultCounts>::new();
    for game in games {
        if let Some(group) = group_of(game) {
            groups.entry(group).or_default().add(game.half_points);
        }
    }
    groups.into_iter().filter(|(_, results)| results.total() >= ENOUGH_CASES).collect()
}
