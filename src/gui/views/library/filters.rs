//! The library's filters. In each list of choices the first is "any", which lets every game
//! through.
//!
//! A *scope* is where to search: in all games, the user's own, or one imported collection. The
//! *hits* are what the search has found.

use gomoku_app::services::library::{Event, Filters, Library};
use gomoku_catalogue::tr;
use gomoku_library::{Collection, PlayerSuggestion, ResultKind, Scope};
use gomoku_rules::{Colour, Opening, Rule};
use slint::{ComponentHandle, SharedString};

use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::views::sync;
use crate::gui::words::{self, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let weak_window = window.as_weak();
    window.global::<ui::FiltersView>().on_apply(port.on_look(move |app| {
        let filters = weak_window.upgrade()?.global::<ui::FiltersView>().get_filters();
        Some(Event::Filter(read(filters, &app.library)))
    }));
}

pub fn show(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::FiltersView>();
    view.set_filters(describe(library));
    view.set_has_unreadable_date(library.filters.has_unreadable_date());
    show_choices(&view, library);

    let players = library.hits().map_or(&[][..], |hits| &hits.players);
    view.set_suggestions(sync(view.get_suggestions(), players.iter().map(describe_suggestion)));
    view.set_are_suggestions_current(library.is_up_to_date());
}

fn show_choices(view: &ui::FiltersView, library: &Library) {
    let collections =
        collections(library).iter().map(|collection| one_line(&collection.name).into());
    let scopes = [tr!("My games")].into_iter().chain(collections);
    view.set_collections(sync(view.get_collections(), any_and(tr!("All games"), scopes)));

    let colours = Colour::BOTH.map(words::library::as_colour);
    view.set_colours(sync(view.get_colours(), any_and(tr!("colours" => "Both"), colours)));
    let rules = Rule::ALL.map(words::rule);
    view.set_rules(sync(view.get_rules(), any_and(tr!("Any rule"), rules)));
    let results = ResultKind::ALL.map(words::library::result_kind);
    view.set_results(sync(view.get_results(), any_and(tr!("Any result"), results)));
    let openings = Opening::all().map(words::opening);
    view.set_openings(sync(view.get_openings(), any_and(tr!("Any opening"), openings)));
}

/// A list of choices, with `any` before the `others`.
fn any_and(
    any: String,
    others: impl IntoIterator<Item = String>,
) -> impl Iterator<Item = SharedString> {
    [any].into_iter().chain(others).map(SharedString::from)
}

fn describe(library: &Library) -> ui::Filters {
    let filters = &library.filters;
    ui::Filters {
        collection: index_after_any(scopes(library), Some(filters.scope)),
        words: filters.words.as_str().into(),
        player: filters.player.as_deref().unwrap_or_default().into(),
        colour: index_after_any(Colour::BOTH, filters.colour),
        from: filters.from.as_str().into(),
        to: filters.to.as_str().into(),
        rule: index_after_any(Rule::ALL, filters.rule),
        result: index_after_any(ResultKind::ALL, filters.result),
        opening: index_after_any(Opening::all(), filters.opening),
    }
}

fn read(filters: ui::Filters, library: &Library) -> Filters {
    Filters {
        scope: chosen_after_any(scopes(library), filters.collection).unwrap_or(Scope::All),
        words: filters.words.into(),
        player: if filters.player.is_empty() { None } else { Some(filters.player.into()) },
        colour: chosen_after_any(Colour::BOTH, filters.colour),
        from: filters.from.into(),
        to: filters.to.into(),
        rule: chosen_after_any(Rule::ALL, filters.rule),
        result: chosen_after_any(ResultKind::ALL, filters.result),
        opening: chosen_after_any(Opening::all(), filters.opening),
    }
}

fn describe_suggestion(player: &PlayerSuggestion) -> ui::PlayerSuggestion {
    ui::PlayerSuggestion {
        name: player.name.as_str().into(),
        label: words::dotted(&[&player.name, &words::number(player.games)]).into(),
    }
}

fn collections(library: &Library) -> &[Collection] {
    library.hits().map_or(&[], |hits| &hits.collections)
}

/// Every scope but [`Scope::All`], which is the "any" of its list.
fn scopes(library: &Library) -> impl Iterator<Item = Scope> {
    let imported = collections(library).iter().map(|collection| Scope::Collection(collection.id));
    [Scope::Own].into_iter().chain(imported)
}

/// The value at `index` in the list that has "any" and then `values`.
fn chosen_after_any<T>(values: impl IntoIterator<Item = T>, index: i32) -> Option<T> {
    values.into_iter().nth(usize::try_from(index - 1).ok()?)
}

/// The index of `chosen` in the list that has "any" and then `values`.
fn index_after_any<T: PartialEq>(values: impl IntoIterator<Item = T>, chosen: Option<T>) -> i32 {
    let index = values.into_iter().position(|value| Some(value) == chosen);
    index.map_or(0, |index| index as i32 + 1)
}
