//! The sheet that asks how a position is to be played out, which is called *sparring*.

use std::time::Duration;

use gomoku_app::screens::Screen;
use gomoku_app::screens::game::{Controller, SparringOptions, SparringStart};
use gomoku_app::{App, Event};
use gomoku_catalogue::tr;
use gomoku_rules::{Colour, Computer, Level, OpeningRule, Seat, State, TimeControl};
use gomoku_store::Settings;
use slint::ComponentHandle;

use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::words::one_line;
use crate::gui::{ui, words};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::SparView>();
    let position_port = port.clone();
    view.on_describe_position(move || position_port.look(describe_position).unwrap_or_default());
    let start_port = port.clone();
    view.on_start(move |choices| {
        start_port.send_with(|app| options(&choices, &app.cx.settings).map(Event::Spar));
    });
}

/// The name of the *preparation*: the book or the player whose moves a sparring partner follows,
/// when the game starts from `screen`.
pub fn preparation_name(screen: &Screen, app: &App) -> Option<String> {
    match screen {
        Screen::Book(book) => Some(words::book_name(book.name())),
        Screen::Library => app.library.filters.player.as_deref().map(|name| one_line(name).into()),
        _ => None,
    }
}

fn describe_position(app: &App) -> Option<ui::SparPosition> {
    let start = app.sparring_start()?;
    let state = start.record.game.state();
    let clock_names = clock_choices(&app.cx.settings).map(|choice| choice.name.into());
    let mut position = ui::SparPosition {
        can_start: state.outcome().is_none(),
        explanation: explanation(&start, app).into(),
        suggested_colour: suggested_colour(state, app).mirror(),
        clock_names: clock_names.into(),
        ..Default::default()
    };

    let side = |colour: Colour, label: String| ui::SparSide {
        colour: colour.mirror(),
        label: label.into(),
    };
    if are_colours_unsettled(state) {
        position.side_title = tr!("Who opens").into();
        position.sides =
            [side(Colour::Black, tr!("You")), side(Colour::White, tr!("Opponent"))].into();
    } else {
        position.side_title = tr!("Your colour").into();
        position.sides = Colour::BOTH.map(|colour| side(colour, words::colour(colour))).into();
    }
    let rule = state.procedure().rule();
    let is_in_opening = state.duty().is_some();
    if is_in_opening && rule != OpeningRule::Free {
        position.opening_rule = words::opening_rule(rule).into();
    }
    Some(position)
}

fn explanation(start: &SparringStart, app: &App) -> String {
    if start.record.game.state().outcome().is_some() {
        return tr!("The game is over in this position.");
    }
    match preparation_name(app.screen(), app) {
        Some(name) if start.preparation.is_some() => tr!(
            "Your opponent follows “{}” for as long as it can, and then plays on by itself.",
            name
        ),
        _ => tr!(
            "Play this position out. Afterwards you come back here, and can keep the game as a variation."
        ),
    }
}

/// Whether a swap lies ahead and none has been made, so that "Black" only means the player who
/// opens.
fn are_colours_unsettled(state: &State) -> bool {
    state.procedure().has_choice_ahead() && state.seat(Colour::Black) == Seat::First
}

/// The user takes the side to move, unless the library says which side their opponent has.
fn suggested_colour(state: &State, app: &App) -> Colour {
    let opponents_colour = if !matches!(app.screen(), Screen::Library) {
        None
    } else if are_colours_unsettled(state) {
        // From the empty board, the player who is being studied lays out the opening.
        (!state.has_stones()).then_some(Colour::Black)
    } else {
        app.library.filters.colour
    };
    match opponents_colour {
        Some(colour) => !colour,
        // This is the colour of the player who must act, which in an opening need not be the next
        // stone's.
        None => state.procedure().actor(state.turn()),
    }
}

struct ClockChoice {
    name: String,
    clock: Option<TimeControl>,
}

fn clock_choices(settings: &Settings) -> [ClockChoice; 5] {
    let per_move = |seconds| Some(TimeControl::Move(Duration::from_secs(seconds)));
    let per_game = |minutes, increment| Some(TimeControl::minutes(minutes, increment));
    [
        ClockChoice { name: tr!("No clock"), clock: None },
        ClockChoice { name: tr!("30 seconds a move"), clock: per_move(30) },
        ClockChoice { name: tr!("3 minutes, and 2 seconds a move"), clock: per_game(3, 2) },
        ClockChoice { name: tr!("15 minutes, and 10 seconds a move"), clock: per_game(15, 10) },
        ClockChoice { name: tr!("As in the settings"), clock: settings.clock },
    ]
}

fn options(choices: &ui::SparChoices, settings: &Settings) -> Option<SparringOptions> {
    let clock_index = usize::try_from(choices.clock).ok()?;
    Some(SparringOptions {
        colour: choices.colour.mirror(),
        opponent: opponent(choices, settings)?,
        clock: clock_choices(settings).get(clock_index)?.clock,
    })
}

/// Who plays the other side. Returns `None` if the level is out of range.
fn opponent(choices: &ui::SparChoices, settings: &Settings) -> Option<Controller> {
    if choices.two_players {
        return Some(Controller::User);
    }
    // The sheet's list has the built-in engine before the outside ones.
    let outside_index = usize::try_from(choices.engine - 1).ok();
    if let Some(engine) = outside_index.and_then(|index| settings.engines.known.get(index)) {
        return Some(Controller::Outside(engine.name.clone()));
    }
    let level = Level::new(choices.level as usize).ok()?;
    Some(Controller::BuiltIn(Computer { level, ..settings.computer() }))
}
