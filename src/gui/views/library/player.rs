//! The page that sums up the games of the player whom the library's filters name.
//!
//! The player's *chosen* openings are those that they laid out themselves, and the *met* ones those
//! that their opponents did. An *offer* is a fifth move that Black proposes under an opening rule.

use gomoku_app::services::library::Library;
use gomoku_catalogue::tr;
use gomoku_coach::insight::ResultCounts;
use gomoku_library::{FifthMoveOffers, OpeningResults, PlayedOpening, PlayerStats};
use gomoku_rules::{Colour, Point};
use slint::{ComponentHandle, SharedString};

use crate::gui::views::sync;
use crate::gui::{ui, words};

/// Of the openings, and of the sets of offers, only this many of the commonest are listed.
const MAX_LISTED: usize = 8;

pub fn show(window: &ui::AppWindow, library: &Library) {
    let Some(name) = &library.filters.player else { return };
    let view = window.global::<ui::PlayerView>();
    view.set_name(name.into());
    let game_count = match library.player_stats() {
        Some(stats) => words::game_count(stats.games),
        None => tr!("Reading their games…"),
    };
    view.set_game_count(game_count.into());

    let no_stats = PlayerStats::default();
    let stats = library.player_stats().unwrap_or(&no_stats);
    view.set_has_games(stats.games > 0);
    let by_colour = Colour::BOTH
        .map(|colour| tally(words::library::as_colour(colour), stats.by_colour[colour]));
    view.set_by_colour(sync(view.get_by_colour(), by_colour));
    let by_year = stats.by_year.iter().map(|year| tally(year.year.to_string(), year.results));
    view.set_by_year(sync(view.get_by_year(), by_year));
    view.set_openings_chosen(sync(
        view.get_openings_chosen(),
        opening_tallies(&stats.own_openings),
    ));
    view.set_openings_met(sync(
        view.get_openings_met(),
        opening_tallies(&stats.opponents_openings),
    ));
    view.set_habits(sync(view.get_habits(), habits(stats)));
}

fn opening_tallies(openings: &[OpeningResults]) -> impl Iterator<Item = ui::PlayerResults> {
    openings.iter().take(MAX_LISTED).map(|played| {
        let name = match played.opening {
            PlayedOpening::Named(opening) => words::opening(opening),
            PlayedOpening::Unnamed(stones) => point_names(&stones),
        };
        tally(name, played.results)
    })
}

/// One row of results, under `name`.
fn tally(name: String, results: ResultCounts) -> ui::PlayerResults {
    let ResultCounts { wins, draws, losses } = results;
    let games = wins + draws + losses;
    let score = (wins as f64 + draws as f64 / 2.0) / games.max(1) as f64;
    ui::PlayerResults {
        description: tr!("{}: {} won, {} drawn, {} lost", name, wins, draws, losses).into(),
        name: name.into(),
        results: slint::format!("+{wins} ={draws} −{losses}"),
        score: score as f32,
        percent: if games == 0 { SharedString::new() } else { words::percentage(score).into() },
    }
}

/// Sentences on when the player swaps, and on which fifth moves they offer.
fn habits(stats: &PlayerStats) -> impl Iterator<Item = SharedString> {
    let swaps = stats.swaps.iter().map(|(stones, count)| {
        let chances = words::game_count(count.chances);
        tr!("After move {}: swapped in {} of {}", stones, count.swaps, chances)
    });
    let offers = stats.offers.iter().take(MAX_LISTED).map(describe_offers);
    swaps.chain(offers).map(SharedString::from)
}

fn describe_offers(offers: &FifthMoveOffers) -> String {
    tr!(
        "{} with {} as the fourth move ({}): offered {}",
        words::opening(offers.opening),
        offers.fourth,
        words::game_count(offers.games),
        point_names(&offers.points)
    )
}

fn point_names(points: &[Point]) -> String {
    let names: Vec<_> = points.iter().map(Point::to_string).collect();
    names.join(" ")
}
