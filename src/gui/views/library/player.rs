//! The names that complete a search, and the chosen player's page.

use gomoku_app::services::library::Library;
use gomoku_coach::insight::ResultCounts;
use gomoku_library::{Dossier, Layout};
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
    let completions =
        players.map(|(name, games)| ui::Completion { name: name.into(), games: *games as i32 });
    view.set_completions(sync(view.get_completions(), completions));
    view.set_up_to_date(library.is_up_to_date());

    let none = Dossier::default();
    let dossier = library.dossier.as_ref().unwrap_or(&none);
    view.set_games(library.dossier.as_ref().map_or(-1, |it| it.games as i32));
    let colours = Colour::BOTH.map(|colour| tally("".into(), dossier.by_colour[colour]));
    view.set_colours(sync(view.get_colours(), colours));
    let years = dossier.by_year.iter().map(|it| tally(it.0.to_shared_string(), it.1));
    view.set_years(sync(view.get_years(), years));
    let opening = |&(layout, results): &(Layout, ResultCounts)| match layout {
        Layout::Named(opening) => tally(words::opening(opening).into(), results),
        Layout::Stones([first, second, third]) => {
            tally(slint::format!("{first} {second} {third}"), results)
        }
    };
    view.set_chosen(sync(view.get_chosen(), dossier.chosen.iter().take(LISTED).map(opening)));
    view.set_met(sync(view.get_met(), dossier.met.iter().take(LISTED).map(opening)));
    let swaps = dossier.swaps.iter().map(|(&stones, &(swaps, chances))| ui::SwapHabit {
        stones: stones as i32,
        swaps: swaps as i32,
        chances: chances as i32,
    });
    view.set_swaps(sync(view.get_swaps(), swaps));
    let offers = dossier.offers.iter().take(LISTED).map(|it| ui::OfferHabit {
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
