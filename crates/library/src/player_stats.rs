//! What a player's games say of them, for someone who is to meet them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use gomoku_book::SymmetryKeys;
use gomoku_coach::insight::ResultCounts;
use gomoku_record::{PlayedAt, Record};
use gomoku_rules::{Action, ByColour, Colour, Opening, Point};

use super::conduct::{Conduct, Deed};
use super::names::PlayerPattern;
use super::repertoire::Repertoire;

#[derive(Clone, Debug, Default)]
pub struct PlayerStats {
    pub games: usize,
    pub by_colour: ByColour<ResultCounts>,
    /// The latest first.
    pub by_year: Vec<YearResults>,
    /// The openings that they laid out, and those that their opponents did. The commonest comes first.
    pub chosen: Vec<OpeningResults>,
    pub met: Vec<OpeningResults>,
    /// By the stones on the board: how often they swapped, and how often they could have.
    pub swaps: BTreeMap<usize, SwapCount>,
    /// The commonest comes first.
    pub offers: Vec<FifthMoveOffers>,
    pub repertoire: Option<Arc<Repertoire>>,
}

/// The fifth moves that they offered in one position, on the board as the opening's diagram has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FifthMoveOffers {
    pub opening: Opening,
    pub fourth: Point,
    pub games: usize,
    /// The commonest first.
    pub points: Vec<Point>,
}

/// A game's first three stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedOpening {
    Named(Opening),
    /// Any others, such as Swap2's, as they were first played.
    Unnamed([Point; 3]),
}

impl PlayedOpening {
    /// With a key that all its mirror images share.
    fn of(record: &Record) -> Option<((bool, u64), Self)> {
        let moves: Vec<_> = record.game.moves_to(record.end()).take(3).collect();
        let [Action::Place(first), Action::Place(second), Action::Place(third)] = moves[..] else {
            return None;
        };
        let key = moves
            .into_iter()
            .fold(SymmetryKeys::of(record.game.start()), SymmetryKeys::after)
            .key();
        match record.opening() {
            Some(opening) => Some((
                (true, Opening::all().take_while(|&other| other <= opening).count() as u64),
                Self::Named(opening),
            )),
            None if record.game.start().has_stones() => None,
            None => Some(((false, key), Self::Unnamed([first, second, third]))),
        }
    }
}

impl PlayerStats {
    pub fn of(name: &str, records: &[impl AsRef<Record>]) -> Self {
        let player = PlayerPattern::new(name);
        let records = records.iter().map(AsRef::as_ref);
        let games: Vec<_> =
            records.filter_map(|it| Some((it, player.colour_in(it)?, Conduct::of(it)))).collect();
        let repertoire = Repertoire::of(&games).map(Arc::new);
        let mut dossier = Self { games: games.len(), repertoire, ..Self::default() };
        dossier.count_results(&games);
        games.iter().for_each(|(_, colour, conduct)| dossier.count_swaps(conduct, *colour));
        dossier.count_offers(&games);
        dossier
    }

    fn count_results(&mut self, games: &[(&Record, Colour, Conduct)]) {
        let mut years = BTreeMap::<_, ResultCounts>::new();
        let mut chosen = BTreeMap::new();
        let mut met = BTreeMap::new();
        for (record, colour, conduct) in games.iter().filter(|game| game.0.result().is_some()) {
            let half_points = record.winner().map_or(1, |it| if it == *colour { 2 } else { 0 });
            self.by_colour[*colour].add(half_points);
            if let Some(PlayedAt { period, .. }) = record.played_at() {
                years.entry(period.year_month_day()[0]).or_default().add(half_points);
            }
            if let Some((key, layout)) = PlayedOpening::of(record) {
                let mut stones = conduct.deeds.iter().filter(|deed| deed.action.is_move());
                let is_theirs = stones.nth(2).is_some_and(|third| third.by == *colour);
                let layouts = if is_theirs { &mut chosen } else { &mut met };
                layouts.entry(key).or_insert((layout, ResultCounts::default())).1.add(half_points);
            }
        }
        self.by_year =
            years.into_iter().rev().map(|(year, results)| YearResults { year, results }).collect();
        [self.chosen, self.met] = [chosen, met].map(|layouts| {
            commonest(layouts, |it| it.1.total())
                .into_iter()
                .map(|(_, (opening, results))| OpeningResults { opening, results })
                .collect()
        });
    }

    fn count_swaps(&mut self, conduct: &Conduct, colour: Colour) {
        let mut stones = 0;
        for deed in &conduct.deeds {
            stones += usize::from(deed.action.is_move());
            let is_choice = matches!(deed.action, Action::Choose(_) | Action::Waive);
            if is_choice && deed.by == colour && deed.is_certain {
                let SwapCount { swaps, chances } = self.swaps.entry(stones).or_default();
                *swaps += usize::from(deed.action == Action::Choose(!deed.actor));
                *chances += 1;
            }
        }
    }

    fn count_offers(&mut self, games: &[(&Record, Colour, Conduct)]) {
        let mut all = BTreeMap::<_, (usize, BTreeMap<_, usize>)>::new();
        for (record, colour, conduct) in games {
            let own = conduct.deeds.iter().filter(|deed| deed.by == *colour && deed.is_certain);
            let offer = |deed: &Deed| match deed.action {
                Action::Offer(point) => Some(point),
                _ => None,
            };
            let offers: Vec<_> = own.filter_map(offer).collect();
            if !offers.is_empty()
                && let Some((opening, turn)) = Opening::upright(&record.game, record.end())
                && let Some(Action::Place(fourth)) = record.game.moves_to(record.end()).nth(3)
            {
                let upright = |point| turn.apply(point, record.game.start().size());
                let (games, points) = all.entry((opening, upright(fourth))).or_default();
                *games += 1;
                offers
                    .into_iter()
                    .for_each(|point| *points.entry(upright(point)).or_default() += 1);
            }
        }
        for ((opening, fourth), (games, points)) in commonest(all, |it| it.0) {
            let points = commonest(points, |&count| count).into_iter().map(|it| it.0).collect();
            self.offers.push(FifthMoveOffers { opening, fourth, games, points });
        }
    }
}

fn commonest<K, V>(all: BTreeMap<K, V>, count: impl Fn(&V) -> usize) -> Vec<(K, V)> {
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|it| Reverse(count(&it.1)));
    all
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YearResults {
    pub year: u32,
    pub results: ResultCounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpeningResults {
    pub opening: PlayedOpening,
    pub results: ResultCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SwapCount {
    pub swaps: usize,
    pub chances: usize,
}
