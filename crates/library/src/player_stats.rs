//! Sums up one player's games, for someone who is preparing to meet them: their results, and their
//! habits under the opening rules, such as when they swap colours and which fifth moves they offer.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use gomoku_book::{PositionKey, SymmetryKeys};
use gomoku_coach::insight::ResultCounts;
use gomoku_record::Record;
use gomoku_rules::{Action, ByColour, Opening, Point};

use crate::attribution::AttributedGame;
use crate::names::PlayerPattern;
use crate::repertoire::Repertoire;

/// What one player's games say of them. All results are from their side.
#[derive(Clone, Debug, Default)]
pub struct PlayerStats {
    /// How many games they played, finished or not.
    pub games: usize,
    /// Their results with each colour.
    pub by_colour: ByColour<ResultCounts>,
    /// Their results in each year, the latest first.
    pub by_year: Vec<YearResults>,
    /// The openings that they laid out themselves, the commonest first.
    pub own_openings: Vec<OpeningResults>,
    /// The openings that their opponents laid out, the commonest first.
    pub opponents_openings: Vec<OpeningResults>,
    /// How often they swapped colours, by the number of stones on the board.
    pub swaps: BTreeMap<usize, SwapCount>,
    /// The fifth moves that they offered, in the commonest position first.
    pub offers: Vec<FifthMoveOffers>,
    /// Their opening moves, for the computer to play when it stands in for them.
    pub repertoire: Option<Arc<Repertoire>>,
}

/// A player's results in one year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YearResults {
    /// The year.
    pub year: u32,
    /// The games that they won, drew and lost in it.
    pub results: ResultCounts,
}

/// A player's results with one opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningResults {
    /// The opening.
    pub opening: PlayedOpening,
    /// The games that they won, drew and lost with it.
    pub results: ResultCounts,
}

/// A game's first three stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedOpening {
    /// They are one of Renju's 26 openings.
    Named(Opening),
    /// They have no name, as is usual under Swap2. The points are those of the first game with
    /// them.
    Unnamed([Point; 3]),
}

/// How often a player swapped colours at one stage of the opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SwapCount {
    /// How often they swapped.
    pub swaps: usize,
    /// How often they could have.
    pub chances: usize,
}

/// The fifth moves that a player offered in one position. The points are on the board as the
/// opening's diagram has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FifthMoveOffers {
    /// The first three stones.
    pub opening: Opening,
    /// The fourth stone.
    pub fourth: Point,
    /// In how many games they made offers there.
    pub games: usize,
    /// The points that they offered, the commonest first.
    pub points: Vec<Point>,
}

impl PlayerStats {
    /// Sums up those of `records` in which the player of this `name` took part.
    pub fn of(name: &str, records: &[impl AsRef<Record>]) -> Self {
        let player = PlayerPattern::new(name);
        let mut games = Vec::new();
        for record in records.iter().map(AsRef::as_ref) {
            if let Some(colour) = player.colour_in(record) {
                games.push(AttributedGame::new(record, colour));
            }
        }
        let finished = || games.iter().filter(|game| game.record.result().is_some());
        Self {
            games: games.len(),
            by_colour: results_by_colour(finished()),
            by_year: results_by_year(finished()),
            own_openings: results_by_opening(finished().filter(|game| chose_the_opening(game))),
            opponents_openings: results_by_opening(
                finished().filter(|game| !chose_the_opening(game)),
            ),
            swaps: count_swaps(&games),
            offers: count_offers(&games),
            repertoire: Repertoire::of(&games).map(Arc::new),
        }
    }
}

/// Returns what a finished game gave the player: 2 for a win, 1 for a draw and 0 for a loss.
fn half_points(game: &AttributedGame) -> u8 {
    match game.record.winner() {
        Some(winner) if winner == game.colour => 2,
        Some(_) => 0,
        None => 1,
    }
}

/// Whether the player placed the third stone, which decides which opening it is.
fn chose_the_opening(game: &AttributedGame) -> bool {
    let third_move = game.steps.iter().filter(|step| step.action.is_move()).nth(2);
    third_move.is_some_and(|step| step.is_by_player)
}

fn results_by_colour<'a>(
    games: impl Iterator<Item = &'a AttributedGame<'a>>,
) -> ByColour<ResultCounts> {
    let mut results = ByColour::<ResultCounts>::default();
    for game in games {
        results[game.colour].add(half_points(game));
    }
    results
}

fn results_by_year<'a>(games: impl Iterator<Item = &'a AttributedGame<'a>>) -> Vec<YearResults> {
    let mut by_year = BTreeMap::<u32, ResultCounts>::new();
    for game in games {
        if let Some(played_at) = game.record.played_at() {
            let [year, _, _] = played_at.period.year_month_day();
            by_year.entry(year).or_default().add(half_points(game));
        }
    }
    by_year.into_iter().rev().map(|(year, results)| YearResults { year, results }).collect()
}

/// What an opening has in common with its mirror images.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum OpeningClass {
    Unnamed(PositionKey),
    Named(Opening),
}

fn results_by_opening<'a>(
    games: impl Iterator<Item = &'a AttributedGame<'a>>,
) -> Vec<OpeningResults> {
    let mut by_class = BTreeMap::new();
    for game in games {
        let Some(opening) = played_opening(game.record) else { continue };
        let class = match opening {
            PlayedOpening::Named(named) => OpeningClass::Named(named),
            PlayedOpening::Unnamed(points) => {
                let mut keys = SymmetryKeys::of(game.record.game.start());
                for point in points {
                    keys = keys.after(Action::Place(point));
                }
                OpeningClass::Unnamed(keys.key())
            }
        };
        let no_games = OpeningResults { opening, results: ResultCounts::default() };
        by_class.entry(class).or_insert(no_games).results.add(half_points(game));
    }
    let mut openings: Vec<_> = by_class.into_values().collect();
    openings.sort_by_key(|opening| Reverse(opening.results.total()));
    openings
}

/// Returns a game's first three stones, or `None` if they were not played on an empty board.
fn played_opening(record: &Record) -> Option<PlayedOpening> {
    let moves: Vec<_> = record.game.moves_to(record.end()).take(3).collect();
    let [Action::Place(first), Action::Place(second), Action::Place(third)] = moves[..] else {
        return None;
    };
    if let Some(opening) = record.opening() {
        return Some(PlayedOpening::Named(opening));
    }
    if record.game.start().has_stones() {
        return None;
    }
    Some(PlayedOpening::Unnamed([first, second, third]))
}

/// Counts the player's choices of colour, by the number of stones that were on the board.
fn count_swaps(games: &[AttributedGame]) -> BTreeMap<usize, SwapCount> {
    let mut by_stones = BTreeMap::<usize, SwapCount>::new();
    for game in games {
        let mut stones = 0;
        for step in &game.steps {
            if step.action.is_move() {
                stones += 1;
            }
            // To waive a choice is to pass up a chance to swap, so that counts as a chance too.
            let is_choice = matches!(step.action, Action::Choose(_) | Action::Waive);
            if is_choice && step.is_certainly_by_player() {
                let count = by_stones.entry(stones).or_default();
                count.chances += 1;
                if step.is_swap {
                    count.swaps += 1;
                }
            }
        }
    }
    by_stones
}

/// The offers that a player made in one position.
#[derive(Default)]
struct OfferTally {
    games: usize,
    times_offered: BTreeMap<Point, usize>,
}

/// Counts the fifth moves that the player offered, for each named opening and fourth stone.
fn count_offers(games: &[AttributedGame]) -> Vec<FifthMoveOffers> {
    let mut by_position = BTreeMap::<(Opening, Point), OfferTally>::new();
    for game in games {
        let offered = offered_points(game);
        let record = game.record;
        if !offered.is_empty()
            && let Some((opening, symmetry)) = Opening::upright(&record.game, record.end())
            && let Some(Action::Place(fourth)) = record.game.moves_to(record.end()).nth(3)
        {
            let on_diagram = |point| symmetry.apply(point, record.game.start().size());
            let tally = by_position.entry((opening, on_diagram(fourth))).or_default();
            tally.games += 1;
            for point in offered {
                *tally.times_offered.entry(on_diagram(point)).or_default() += 1;
            }
        }
    }

    let mut offers = Vec::new();
    for ((opening, fourth), tally) in by_position {
        let mut points: Vec<_> = tally.times_offered.keys().copied().collect();
        points.sort_by_key(|point| Reverse(tally.times_offered[point]));
        offers.push(FifthMoveOffers { opening, fourth, games: tally.games, points });
    }
    offers.sort_by_key(|offers| Reverse(offers.games));
    offers
}

/// Returns the fifth moves that the player certainly offered in `game`.
fn offered_points(game: &AttributedGame) -> Vec<Point> {
    let mut points = Vec::new();
    for step in &game.steps {
        if let Action::Offer(point) = step.action
            && step.is_certainly_by_player()
        {
            points.push(point);
        }
    }
    points
}
