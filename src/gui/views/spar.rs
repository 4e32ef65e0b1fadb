//! The sheet that sets the terms for playing a position out.

use gomoku_app::screens::Screen;
use gomoku_app::screens::game::{Controller, SparringOptions};
use gomoku_app::{App, Event};
use gomoku_rules::{Colour, Computer, Level, OpeningRule, Seat};
use slint::ComponentHandle;

use super::preferences::read_clock;
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::words::one_line;
use crate::gui::{ui, words};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::SparView>();
    let (weak, look) = (window.as_weak(), port.clone());
    view.on_prepare(move || look.look(|app| prepare(&weak.upgrade()?, app)).unwrap_or_default());
    let (weak, port) = (window.as_weak(), port.clone());
    view.on_start(move |clock| {
        port.send_with(|app| terms(&weak.upgrade()?, app, &clock).map(Event::Spar))
    });
}

/// The user takes the side to move, or the one that the chosen player does not have. Where the colours
/// are open, that player lays out the opening.
fn prepare(window: &ui::AppWindow, app: &App) -> Option<()> {
    let (view, filters) = (window.global::<ui::SparView>(), &app.library.filters);
    let from = app.sparring_start()?;
    let (state, is_library) = (from.record.game.state(), matches!(app.screen(), Screen::Library));
    view.set_open(state.actor().is_some());
    let procedure = state.procedure();
    let is_open = procedure.has_choice_ahead() && state.seat(Colour::Black) == Seat::First;
    view.set_has_choice(is_open);
    let is_in_opening = state.duty().is_some() && procedure.rule() != OpeningRule::Free;
    let opening_rule =
        if is_in_opening { words::opening_rule(procedure.rule()) } else { String::new() };
    view.set_opening_rule(opening_rule.into());
    let theirs = match is_open {
        true => (is_library && !state.has_stones()).then_some(Colour::Black),
        false => filters.colour.filter(|_| is_library),
    };
    view.set_colour(theirs.map_or(procedure.actor(state.turn()), |it| !it).mirror());
    view.set_follows(match (app.screen(), &filters.player) {
        (Screen::Book(it), _) => words::book_name(it.name()).into(),
        (Screen::Library, Some(name)) if from.preparation.is_some() => one_line(name),
        _ => "".into(),
    });
    Some(())
}

fn terms(window: &ui::AppWindow, app: &App, clock: &ui::Clock) -> Option<SparringOptions> {
    let (view, settings) = (window.global::<ui::SparView>(), &app.cx.settings);
    let engine =
        usize::try_from(view.get_engine() - 1).ok().and_then(|it| settings.engines.known.get(it));
    let computer =
        Computer { level: Level::new(view.get_level() as usize).ok()?, ..settings.computer() };
    let opponent =
        engine.map_or(Controller::BuiltIn(computer), |it| Controller::Outside(it.name.clone()));
    let opponent = if view.get_two_players() { Controller::User } else { opponent };
    Some(SparringOptions { colour: view.get_colour().mirror(), opponent, clock: read_clock(clock) })
}
