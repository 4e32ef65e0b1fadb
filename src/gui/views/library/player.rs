//! The names that complete a search, and the chosen player's page.

use gomoku_app::services::library::Library;
use gomoku_coach::insight::ResultCounts;
use gomoku_library::{OpeningResults, PlayedOpening, PlayerStats, SwapCount};
use gomoku_rules::Colour;
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::sync;
use crate::gui::ui;
use crate::gui::words;

/// Of the openings and of the offers, only so many of the commonest are listed.
const LISTED: usize = 8;

pub fn show(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::PlayerView>();
    let players = library.hits.iter().flat_map(|hits| &hits.players);
    let completions = players.map(|player| ui::Completion {
        name: player.name.as_str().into(),
        games: player.games as i32,
    });
    view.set_completions(sync(view.get_completions(), completions));
    view.set_up_to_date(library.is_up_to_date());

    let none = PlayerStats::default();
    let stats = library.stats.as_ref().unwrap_or(&none);
    view.set_games(library.stats.as_ref().map_or(-1, |it| it.games as i32));
    let colours = Colour::BOTH.map(|colour| tally("".into(), stats.by_colour[colour]));
    view.set_colours(sync(view.get_colours(), colours));
    let years = stats.by_year.iter().map(|it| tally(it.year.to_shared_string(), it.results));
    view.set_years(sync(view.get_years(), years));
    let opening = |&OpeningResults { opening, results }| match opening {
        PlayedOpening::Named(opening) => tally(words::opening(opening).into(), results),
        PlayedOpening::Unnamed([first, second, third]) => {
            tally(slint::format!("{first} {second} {third}"), results)
        }
    };
    view.set_chosen(sync(view.get_chosen(), stats.chosen.iter().take(LISTED).map(opening)));
    view.set_met(sync(view.get_met(), stats.met.iter().take(LISTED).map(opening)));
    let swaps = stats.swaps.iter().map(|(&stones, &SwapCount { swaps, chances })| ui::SwapHabit {
        stones: stones as i32,
        swaps: swaps as i32,
        chances: chances as i32,
    });
    view.set_swaps(sync(view.get_swaps(), swaps));
    let offers = stats.offers.iter().take(LISTED).map(|it| ui::OfferHabit {
        opening: words::opening(it.opening).into(),
        fourth: it.fourth.to_shared_string(),
        games: it.games as i32,
        points: it.points.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ").into(),
    });
    view.set_offers(sync(view.get_offers(), offers));
}

fn tally(name: SharedString, results: ResultCounts) -> ui::ResultLine {
    let [lost, drawn, won] =
        [results.losses, results.draws, results.wins].map(|count| count as i32);
    ui::ResultLine { name, won, drawn, lost }
}
