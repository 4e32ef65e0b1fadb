//! The notes that the game screen shows at times, above its list of moves.
//!
//! A *preparation* is the book or the player's repertoire that a computer opponent follows. The
//! *aids* are the coach's help in a game, which a newcomer is asked about.

use gomoku_app::online::OnlineTable;
use gomoku_app::screens::game::{GameMode, LocalGame, Question, RatingReport, Table};
use gomoku_catalogue::tr;

use super::Panel;
use super::button::Button;
use crate::gui::ui::{self, GameCommand, GamePrompt};
use crate::gui::views::{spar, sync};
use crate::gui::words::{self, one_line};

#[derive(Default)]
struct Notes<'a> {
    preparation: Option<String>,
    is_preparation_followed: bool,
    engine_messages: &'a [String],
    card: Option<ui::GameCard>,
    offers_aids: bool,
}

pub fn show(view: &ui::GameView, panel: &Panel) {
    let notes = match panel.table {
        Table::Local(game) => local_notes(panel, game),
        Table::Online(table) => Notes { card: claim_card(panel, table), ..Notes::default() },
    };
    view.set_preparation_note(notes.preparation.unwrap_or_default().into());
    view.set_is_preparation_followed(notes.is_preparation_followed);
    let messages = notes.engine_messages.iter().map(|message| one_line(message));
    view.set_engine_messages(sync(view.get_engine_messages(), messages));
    view.set_card(notes.card.unwrap_or_default());
    view.set_offers_aids(notes.offers_aids);
}

fn local_notes<'a>(panel: &Panel, game: &'a LocalGame) -> Notes<'a> {
    // There are no notes during a question, which needs both the room and the user's attention.
    if panel.question.is_some() {
        return Notes::default();
    }
    let cx = &panel.app.cx;
    let has_room_for_messages = panel.prompt() == GamePrompt::Status && !game.is_over();
    Notes {
        preparation: preparation_note(panel, game),
        is_preparation_followed: game.preparation_ended_after().is_none(),
        engine_messages: if has_room_for_messages { game.engine_messages() } else { &[] },
        card: game.rating_report(cx).map(|report| rating_card(&report)),
        offers_aids: game.suggests_aids(&cx.settings) && cx.notices.waiting.is_empty(),
    }
}

/// The note is shown only in sparring, where a position from another screen is played out. In other
/// games, the user has chosen the book in the settings.
fn preparation_note(panel: &Panel, game: &LocalGame) -> Option<String> {
    if !game.is_sparring() || game.mode() != GameMode::Computer {
        return None;
    }
    let name = spar::preparation_name(panel.app.screen_behind(), panel.app)?;
    Some(words::local_game::preparation(game.preparation()?, &name, game.preparation_ended_after()))
}

fn rating_card(report: &RatingReport) -> ui::GameCard {
    let button = report.suggested_level.map(|level| {
        Button::new(GameCommand::TrySuggestedLevel, tr!("Try level {} next", level.get())).into()
    });
    ui::GameCard {
        headline: words::local_game::rating_headline(report).into(),
        text: words::local_game::rating_detail(report).into(),
        button: button.unwrap_or_default(),
    }
}

fn claim_card(panel: &Panel, table: OnlineTable) -> Option<ui::GameCard> {
    let Some(Question::ClaimWin) = panel.question else { return None };
    let text = match panel.app.online.error() {
        Some(error) => words::online::error(error),
        None => tr!("You can wait for them, or end the game."),
    };
    let claim = Button::new(GameCommand::ClaimWin, tr!("Claim the win"));
    Some(ui::GameCard {
        headline: tr!("Your opponent is still offline.").into(),
        text: text.into(),
        button: claim.guarded().enabled_if(!table.is_sending()).into(),
    })
}
