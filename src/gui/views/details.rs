//! The dialog that edits a game's details: its players, event, rule and result. It serves the study
//! board and the library.
//!
//! A *hit* is a game that the library's search has found. The dialog stores the key of the hit
//! that it edits. That key is empty if it edits the game on the study board.

use gomoku_app::screens::Screen;
use gomoku_app::screens::study::{self, GameEdit, ScoresheetEntry};
use gomoku_app::services::library::{self, RowAction};
use gomoku_catalogue::tr;
use gomoku_record::ONLINE_SITE;
use gomoku_record::{GameResult, Heading};
use gomoku_rules::{ByColour, Colour, OpeningRule, Rule};
use slint::{ComponentHandle, SharedString};

use super::choices::{index_of, item_at};
use super::{hit_key, sync};
use crate::gui::port::Port;
use crate::gui::{ui, words};

/// The results, in the order in which they are offered.
const RESULTS: [Option<GameResult>; 4] = [
    None,
    Some(GameResult::Win(Colour::Black)),
    Some(GameResult::Win(Colour::White)),
    Some(GameResult::Draw),
];

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let weak_window = window.as_weak();
    let port = port.clone();
    window.global::<ui::DetailsView>().on_save(move |details| {
        let Some(window) = weak_window.upgrade() else { return };
        let key = window.global::<ui::DetailsView>().get_hit_key();
        if key.is_empty() {
            save_for_study(&details, &port);
        } else {
            save_for_hit(&details, &key, &port);
        }
    });
}

/// Opens the sheet for the game on the study board.
pub fn open_for_study(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::DetailsView>();
    let details = port.look(|app| {
        let Screen::Study(study) = app.screen() else { return None };
        let game = study.on_board().game();
        view.set_can_change_opening_rule(game.takes_opening_rule());
        let opening_rule = index_of(&OpeningRule::ALL, game.start().procedure().rule());
        Some(ui::Details { opening_rule, ..details_from_heading(study.editor.record().heading()) })
    });
    if let Some(details) = details {
        open(window, details, SharedString::new());
    }
}

/// Opens the sheet for the library's hit with this key, if that is still listed.
pub fn open_for_hit(window: &ui::AppWindow, port: &Port, key: SharedString) {
    let heading = port.look(|app| {
        let hit = hit_key::find(&app.library, &key)?;
        Some(hit.outline.heading())
    });
    if let Some(heading) = heading {
        window.global::<ui::DetailsView>().set_can_change_opening_rule(false);
        open(window, details_from_heading(heading), key);
    }
}

fn open(window: &ui::AppWindow, details: ui::Details, hit_key: SharedString) {
    let view = window.global::<ui::DetailsView>();
    let result_names = RESULTS.map(|result| match result {
        Some(result) => words::game_result(result).into(),
        None => tr!("No result").into(),
    });
    view.set_result_names(sync(view.get_result_names(), result_names));
    view.set_details(details);
    view.set_hit_key(hit_key);
    window.global::<ui::Shell>().set_sheet(ui::Sheet::Details);
}

fn save_for_study(details: &ui::Details, port: &Port) {
    if let Some(heading) = heading_from_details(details) {
        port.send(study::Event::Edit(GameEdit::SetHeading(heading)));
    }
    if details.is_opening_rule_chosen
        && let Some(rule) = item_at(&OpeningRule::ALL, details.opening_rule)
    {
        port.send(study::Event::Scoresheet(ScoresheetEntry::SetOpeningRule(rule)));
    }
}

fn save_for_hit(details: &ui::Details, key: &str, port: &Port) {
    port.send_with(|app| {
        let location = hit_key::find(&app.library, key)?.location.clone();
        let heading = heading_from_details(details)?;
        Some(library::Event::Act(location, RowAction::SetHeading(heading)))
    });
}

fn details_from_heading(heading: Heading) -> ui::Details {
    ui::Details {
        title: heading.title.into(),
        black: heading.players[Colour::Black].as_str().into(),
        white: heading.players[Colour::White].as_str().into(),
        black_rank: heading.ranks[Colour::Black].as_str().into(),
        white_rank: heading.ranks[Colour::White].as_str().into(),
        event: heading.event.into(),
        site: shown_site(heading.site).into(),
        round: heading.round.into(),
        date: heading.date.into(),
        rule: index_of(&Rule::ALL, heading.rule),
        result: index_of(&RESULTS, heading.result),
        ..ui::Details::default()
    }
}

fn heading_from_details(details: &ui::Details) -> Option<Box<Heading>> {
    let by_colour = |black: &str, white: &str| {
        ByColour::from_fn(|colour| match colour {
            Colour::Black => black.to_owned(),
            Colour::White => white.to_owned(),
        })
    };
    Some(Box::new(Heading {
        title: details.title.to_string(),
        players: by_colour(&details.black, &details.white),
        ranks: by_colour(&details.black_rank, &details.white_rank),
        event: details.event.to_string(),
        site: stored_site(&details.site),
        round: details.round.to_string(),
        date: details.date.to_string(),
        rule: item_at(&Rule::ALL, details.rule)?,
        result: item_at(&RESULTS, details.result)?,
    }))
}

/// The app recognises an online game by its site, `ONLINE_SITE`, so that is translated only for
/// display.
fn shown_site(stored: String) -> String {
    if stored == ONLINE_SITE { tr!("Online") } else { stored }
}

fn stored_site(shown: &str) -> String {
    if shown == tr!("Online") { ONLINE_SITE.into() } else { shown.into() }
}

#[test]
fn the_place_of_an_online_game_is_translated_only_on_the_screen() {
    gomoku_catalogue::Locale::best_for("ru").make_current();
    assert_eq!(shown_site(ONLINE_SITE.into()), "По сети");
    assert_eq!(stored_site("По сети"), ONLINE_SITE);
    assert_eq!(stored_site("Таллин"), "Таллин");
}
