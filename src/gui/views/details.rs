//! The sheet with a game's players, event and result, for the study board and for the library.

use gomoku_app::screens::{Screen, study};
use gomoku_app::services::library::{self, RowAction};
use gomoku_app::{App, Event};
use gomoku_record::{GameResult, Heading};
use gomoku_rules::{ByColour, Colour, Rule};
use slint::ComponentHandle;

use super::info;
use super::library::hit;
use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::DetailsView>();
    let (weak, look) = (window.as_weak(), port.clone());
    view.on_prepare(move || look.look(|app| prepare(&weak.upgrade()?.global(), app)).is_some());
    let weak = window.as_weak();
    view.on_save(port.on_look(move |app| save(&weak.upgrade()?.global(), app)));
}

fn prepare(view: &ui::DetailsView, app: &App) -> Option<()> {
    let Heading { title, players, ranks, event, site, round, date, rule, result } =
        match app.screen() {
            Screen::Study(study) => study.document.record().heading(),
            _ => hit(&app.library, &view.get_key())?.outline.heading(),
        };
    view.set_details(ui::Details {
        title: title.into(),
        black: players[Colour::Black].as_str().into(),
        white: players[Colour::White].as_str().into(),
        black_rank: ranks[Colour::Black].as_str().into(),
        white_rank: ranks[Colour::White].as_str().into(),
        event: event.into(),
        site: site.into(),
        round: round.into(),
        date: date.into(),
        rule: info::index_of(&Rule::ALL, rule),
        result: info::standing(result),
    });
    Some(())
}

fn save(view: &ui::DetailsView, app: &App) -> Option<Event> {
    let new = view.get_details();
    let results =
        [GameResult::Win(Colour::Black), GameResult::Win(Colour::White), GameResult::Draw];
    let by_colour = |texts: [&str; 2]| ByColour::from_fn(|it| texts[it as usize].to_owned());
    let heading = Box::new(Heading {
        title: new.title.into(),
        players: by_colour([&new.black, &new.white]),
        ranks: by_colour([&new.black_rank, &new.white_rank]),
        site: new.site.into(),
        event: new.event.into(),
        round: new.round.into(),
        date: new.date.into(),
        rule: info::item_at(&Rule::ALL, new.rule)?,
        result: results.into_iter().find(|&it| info::standing(Some(it)) == new.result),
    });
    if view.get_key().is_empty() {
        return Some(study::Event::Describe(heading).into());
    }
    let key = hit(&app.library, &view.get_key())?.location.clone();
    Some(library::Event::Act(key, RowAction::Describe(heading)).into())
}
