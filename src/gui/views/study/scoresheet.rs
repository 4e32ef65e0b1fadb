//! The study board's question about a swap, a declared number or the offers of an opening.
//!
//! A *duty* is what the opening rule asks of a player next, and a *waiver* is what they may do
//! instead of choosing a colour. In a *reopening*, a game that has moves already is given an
//! opening rule, and the user is asked for what that rule adds.

use gomoku_app::screens::study::Study;
use gomoku_catalogue::tr;
use gomoku_rules::{Action, Colour, Duty, Waiver};
use slint::ComponentHandle;

use crate::gui::mirror::Mirror;
use crate::gui::ui;

pub fn show(window: &ui::AppWindow, study: &Study) {
    let study_view = window.global::<ui::StudyView>();
    study_view.set_is_reopening(study.scoresheet.is_reopening());
    let Some(duty) = study.open_duty() else {
        study_view.set_opening_question("".into());
        return;
    };
    let state = study.state();
    let actor = state.procedure().actor(state.turn());
    study_view.set_opening_question(question(duty, actor, study).into());

    let view = window.global::<ui::ScoresheetView>();
    view.set_actor(actor.mirror());
    let waiver = match duty {
        Duty::Choose { waiver: Some(Waiver::TwoStones) } => tr!("Added two stones"),
        Duty::Choose { waiver: Some(Waiver::TenOffers) } => tr!("Offered ten fifth moves"),
        _ => String::new(),
    };
    view.set_waiver(waiver.into());
    view.set_asks_for_swap(matches!(duty, Duty::Choose { .. }));
    view.set_most_fifth_moves(if let Duty::Declare { most } = duty { most.into() } else { 0 });
    view.set_asks_for_offers(matches!(duty, Duty::Offer(_)));
    view.set_has_all_offers(study.scoresheet.fifth_moves.is_complete(state));
}

/// The action that one of the question's buttons stands for.
pub fn action(step: ui::OpeningStep) -> Action {
    match step.kind {
        ui::OpeningStepKind::Choose => Action::Choose(step.colour.mirror()),
        ui::OpeningStepKind::Waive => Action::Waive,
        ui::OpeningStepKind::Declare => Action::Declare(step.count as u8),
    }
}

/// `actor` is the colour of the player who had the duty.
fn question(duty: Duty, actor: Colour, study: &Study) -> String {
    let game = study.on_board().game();
    match duty {
        // A stone is simply played, with no question.
        Duty::Place(_) => String::new(),
        Duty::Choose { .. } => {
            let moves = game.moves_to(game.cursor()).count();
            match actor {
                Colour::Black => tr!("Did Black swap after move {}?", moves),
                Colour::White => tr!("Did White swap after move {}?", moves),
            }
        }
        Duty::Declare { .. } => tr!("How many fifth moves were declared?"),
        Duty::Offer(_) => {
            let procedure = game.state().procedure();
            let offered = procedure.offers().len() + study.scoresheet.fifth_moves.points().len();
            let wanted = procedure.offers_wanted().unwrap_or(0);
            tr!("Enter the fifth moves that were offered: {} of {}.", offered, wanted)
        }
        Duty::Pick => tr!("Enter the fifth move that White kept."),
    }
}
