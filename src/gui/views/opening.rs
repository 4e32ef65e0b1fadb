//! What the opening rule asks of whom.

use gomoku_app::offers::Offers;
use gomoku_app::screens::{Screen, play, study};
use gomoku_app::services::online;
use gomoku_app::{App, Event};
use gomoku_rules::{Action, Duty, State, Waiver, Zone};
use slint::ComponentHandle;

use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::OpeningView>();
    let act = |app: &App, action| match app.screen() {
        Screen::Online => Some(Event::from(online::TableEvent::Act(action))),
        Screen::Study(_) => Some(study::Event::Act(action).into()),
        _ => Some(play::Event::Act(action).into()),
    };
    let [colours, counts] = [port; 2].map(Port::clone);
    view.on_choose(move |colour| {
        colours.send_with(|app| act(app, Action::Choose(colour.mirror())))
    });
    view.on_waive(port.on_look(move |app| act(app, Action::Waive)));
    view.on_confirm(port.on_look(|app| match app.screen() {
        Screen::Online => Some(Event::from(online::TableEvent::ConfirmOffers)),
        Screen::Study(_) => Some(study::Event::ConfirmOffers.into()),
        _ => Some(play::Event::ConfirmOffers.into()),
    }));
    view.on_declare(move |count| counts.send_with(|app| act(app, Action::Declare(count as u8))));
}

/// `is_open` says whether it is for this desk to act.
pub fn show(window: &ui::AppWindow, state: &State, held: &Offers, is_open: bool) {
    let view = window.global::<ui::OpeningView>();
    let (Some(duty), procedure) = (state.duty(), state.procedure()) else {
        return view.set_duty(ui::Duty::None);
    };
    view.set_open(is_open);
    view.set_colour(state.turn().mirror());
    view.set_stones_in_hand(procedure.stones_in_hand() as i32);
    view.set_choice_ahead(procedure.has_choice_ahead());
    view.set_offered((procedure.offers().len() + held.0.len()) as i32);
    view.set_wanted(procedure.offers_wanted().unwrap_or(0) as i32);
    view.set_duty(match duty {
        Duty::Place(zone) => {
            let (zone, steps) = match zone {
                Zone::Anywhere => (ui::Zone::Anywhere, 0),
                Zone::Centre => (ui::Zone::Centre, 0),
                Zone::Within(steps) => (ui::Zone::Within, steps),
                Zone::Beyond(steps) => (ui::Zone::Beyond, steps),
            };
            view.set_zone(zone);
            view.set_side(2 * steps as i32 + 1);
            ui::Duty::Place
        }
        Duty::Choose { waiver } => {
            view.set_waiver(match waiver {
                None => ui::Waiver::None,
                Some(Waiver::TenOffers) => ui::Waiver::Offers,
                Some(_) => ui::Waiver::Stones,
            });
            ui::Duty::Choose
        }
        Duty::Declare { most } => {
            view.set_most(most.into());
            ui::Duty::Declare
        }
        Duty::Offer(_) => ui::Duty::Offer,
        Duty::Pick => ui::Duty::Pick,
    });
}
