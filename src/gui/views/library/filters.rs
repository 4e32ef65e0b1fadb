//! The filters, between their values and their places in the lists of choices.

use gomoku_app::services::library::{Filters, Library};
use gomoku_library::{Collection, ResultKind, Scope};
use gomoku_record::Period;
use gomoku_rules::{Colour, Opening, Rule};
use slint::{ComponentHandle, Model};

use super::sync;
use crate::gui::ui;
use crate::gui::words::{self, one_line};

fn collections(library: &Library) -> &[Collection] {
    library.hits.as_ref().map_or(&[], |hits| &hits.collections)
}

/// All but [`Scope::All`], which is the "any" of its list.
fn scopes(library: &Library) -> impl Iterator<Item = Scope> {
    [Scope::Own].into_iter().chain(collections(library).iter().map(|it| Scope::Collection(it.id)))
}

fn value<T>(all: impl IntoIterator<Item = T>, place: i32) -> Option<T> {
    all.into_iter().nth(usize::try_from(place - 1).ok()?)
}

fn place<T: PartialEq>(all: impl IntoIterator<Item = T>, value: Option<T>) -> i32 {
    all.into_iter().position(|it| Some(it) == value).map_or(0, |index| index as i32 + 1)
}

pub fn read(window: &ui::AppWindow, library: &Library) -> Filters {
    let set = window.global::<ui::LibraryView>().get_filters();
    Filters {
        scope: value(scopes(library), set.scope).unwrap_or_default(),
        words: set.words.into(),
        colour: value(Colour::BOTH, set.colour),
        player: Some(set.player.into()).filter(|name: &String| !name.is_empty()),
        from: set.from.into(),
        to: set.to.into(),
        rule: value(Rule::ALL, set.rule),
        finish: value(ResultKind::ALL, set.finish),
        opening: value(Opening::all(), set.opening),
    }
}

pub fn show(window: &ui::AppWindow, library: &Library) {
    let (view, words) = (window.global::<ui::LibraryView>(), window.global::<ui::FilterWords>());
    let Filters { scope, words: typed, player, colour, from, to, rule, finish, opening } =
        &library.filters;
    view.set_filters(ui::Filters {
        scope: place(scopes(library), Some(*scope)),
        words: typed.into(),
        player: player.as_deref().unwrap_or_default().into(),
        colour: place(Colour::BOTH, *colour),
        from: from.into(),
        to: to.into(),
        rule: place(Rule::ALL, *rule),
        finish: place(ResultKind::ALL, *finish),
        opening: place(Opening::all(), *opening),
    });
    let is_wrong = |text: &String| !text.trim().is_empty() && text.parse::<Period>().is_err();
    view.set_wrong_date(is_wrong(from) || is_wrong(to));

    let names = collections(library).iter().map(|collection| one_line(&collection.name));
    view.set_collections(sync(view.get_collections(), words.get_scopes().iter().chain(names)));
    let names = Opening::all().map(|opening| words::opening(opening).into());
    view.set_openings(sync(
        view.get_openings(),
        [words.get_any_opening()].into_iter().chain(names),
    ));
}
