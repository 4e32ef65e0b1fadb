//! What the opening rule asks of whom.

use slint::ComponentHandle;

use crate::app::screens::play::Event::Act;
use crate::app::screens::play::Play;
use crate::game::{Action, Duty, Zone};
use crate::gui::port::Port;
use crate::gui::ui;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::OpeningView>();
    view.on_choose(port.on_value(|colour: ui::Colour| Act(Action::Choose(colour.into()))));
    view.on_waive(port.on(|| Act(Action::Waive)));
    view.on_declare(port.on_value(|count| Act(Action::Declare(count as u8))));
}

pub fn show(window: &ui::AppWindow, play: &Play) {
    let (view, state) = (window.global::<ui::OpeningView>(), play.state());
    let (Some(duty), procedure) = (state.duty(), state.procedure()) else {
        return view.set_duty(ui::Duty::None);
    };
    view.set_open(play.desk_to_move().is_some());
    view.set_colour(state.turn().into());
    view.set_stones_in_hand(procedure.stones_in_hand() as i32);
    view.set_choice_ahead(procedure.has_choice_ahead());
    view.set_offered(procedure.offers().len() as i32);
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
        Duty::Choose { instead } => {
            view.set_waiver(match instead.first() {
                None => ui::Waiver::None,
                Some((_, Duty::Offer(_))) => ui::Waiver::Offers,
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
