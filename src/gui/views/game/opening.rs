//! The prompt that says what the opening rule asks of whom, and its buttons.
//!
//! What the rule asks for is the player's *duty*. Some rules have Black *offer* several fifth
//! moves, after their number is *declared*, and White *picks* one. A *waiver* is what a player may
//! do instead of choosing a colour.

use gomoku_catalogue::tr;
use gomoku_rules::{Duty, Opening};

use super::button::{Button, show_row};
use super::{Panel, status};
use crate::gui::ui::{self, GameCommand, Weight};
use crate::gui::words;
use crate::gui::words::duties::DutyWords;

pub fn show(view: &ui::GameView, panel: &Panel) {
    let state = panel.table.state();
    let Some(duty) = state.duty() else { return };
    let is_users_turn = panel.table.is_users_turn();
    let fifth_moves = &panel.screen.fifth_moves;
    let offered = state.procedure().offers().len() + fifth_moves.points().len();
    let duty_words = DutyWords { duty, state, is_users_turn, offered };

    let mut prompt = ui::GameOpening {
        caption: words::dotted(&[&opening_name(panel), &panel.actor().name()]).into(),
        headline: duty_words.headline().into(),
        detail: duty_words.explanation().into(),
        is_users_turn,
        ..Default::default()
    };
    if let Some(message) = status::message(panel) {
        prompt.detail = message.text.into();
        prompt.is_alarming = message.is_alarming;
    }

    let mut buttons = Vec::new();
    if is_users_turn {
        match duty {
            Duty::Choose { waiver } => {
                buttons.push(Button::new(GameCommand::TakeBlack, tr!("Take Black")));
                buttons.push(Button::new(GameCommand::TakeWhite, tr!("Take White")));
                prompt.waiver = waiver.map(words::duties::waive).unwrap_or_default().into();
            }
            Duty::Declare { most } => prompt.most_fifth_moves = most.into(),
            Duty::Offer(_) => {
                let is_complete = fifth_moves.is_complete(state);
                let confirm =
                    Button::new(GameCommand::ConfirmFifthMoves, tr!("Confirm the offers"));
                buttons.push(confirm.enabled_if(is_complete).with_weight(Weight::Primary));
            }
            // These two are done on the board.
            Duty::Place(_) | Duty::Pick => {}
        }
    }
    view.set_opening(prompt);
    show_row(view.get_opening_buttons(), buttons, |model| view.set_opening_buttons(model));
}

/// The name of the opening on the board once it has one, and until then that of the opening rule.
fn opening_name(panel: &Panel) -> String {
    let game = &panel.table.referee().record().game;
    match Opening::of(game, game.cursor()) {
        Some(opening) => words::opening(opening),
        None => words::opening_rule(panel.overview.opening_rule),
    }
}
