//! What the opening rule asks of whom.

use gomoku_app::fifth_moves::FifthMoves;
use gomoku_rules::{Action, Duty, State, Waiver, Zone};
use slint::ComponentHandle;

use crate::gui::mirror::Mirror;
use crate::gui::ui;

/// The action that one of the opening's buttons stands for.
pub fn action(step: ui::OpeningStep) -> Action {
    match step.kind {
        ui::OpeningStepKind::Choose => Action::Choose(step.colour.mirror()),
        ui::OpeningStepKind::Waive => Action::Waive,
        ui::OpeningStepKind::Declare => Action::Declare(step.count as u8),
    }
}

/// `is_open` says whether it is for this desk to act.
pub fn show(window: &ui::AppWindow, state: &State, held: &FifthMoves, is_open: bool) {
    let view = window.global::<ui::OpeningView>();
    let (Some(duty), procedure) = (state.duty(), state.procedure()) else {
        return view.set_duty(ui::Duty::None);
    };
    view.set_open(is_open);
    view.set_colour(state.turn().mirror());
    view.set_stones_in_hand(procedure.stones_in_hand() as i32);
    view.set_choice_ahead(procedure.has_choice_ahead());
    view.set_offered((procedure.offers().len() + held.points().len()) as i32);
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
