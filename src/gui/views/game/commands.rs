//! The event that each of the game screen's buttons and keys sends.

use gomoku_app::App;
use gomoku_app::online;
use gomoku_app::screens::game::{Event, LocalEvent};
use gomoku_protocol::Offer;
use gomoku_rules::{Action, Colour};
use gomoku_store::Settings;

use crate::gui::ui::GameCommand;

pub fn event(command: GameCommand, app: &App) -> Option<gomoku_app::Event> {
    let event = match command {
        GameCommand::Pass => Event::Act(Action::Pass),
        GameCommand::TakeBlack => Event::Act(Action::Choose(Colour::Black)),
        GameCommand::TakeWhite => Event::Act(Action::Choose(Colour::White)),
        GameCommand::WaiveChoice => Event::Act(Action::Waive),
        GameCommand::ConfirmFifthMoves => Event::ConfirmFifthMoves,
        GameCommand::Resign => Event::Resign,
        GameCommand::ConfirmResign => Event::ConfirmResign,
        GameCommand::Abort => Event::Abort,
        GameCommand::ConfirmAbort => Event::ConfirmAbort,
        GameCommand::KeepPlaying => Event::KeepPlaying,
        GameCommand::ClaimWin => Event::ClaimWin,
        GameCommand::Review => Event::Review,

        GameCommand::OfferDraw => Event::Offer(Offer::Draw),
        GameCommand::AcceptDraw => Event::Accept(Offer::Draw),
        GameCommand::DeclineDraw => Event::Decline(Offer::Draw),
        GameCommand::WithdrawDraw => Event::Withdraw(Offer::Draw),
        GameCommand::AskTakeback => Event::Offer(Offer::Takeback),
        GameCommand::AcceptTakeback => Event::Accept(Offer::Takeback),
        GameCommand::DeclineTakeback => Event::Decline(Offer::Takeback),
        GameCommand::WithdrawTakeback => Event::Withdraw(Offer::Takeback),
        GameCommand::OfferRematch => Event::Offer(Offer::Rematch),
        GameCommand::AcceptRematch => Event::Accept(Offer::Rematch),
        GameCommand::DeclineRematch => Event::Decline(Offer::Rematch),
        GameCommand::WithdrawRematch => Event::Withdraw(Offer::Rematch),

        GameCommand::Undo => Event::Local(LocalEvent::Undo),
        GameCommand::Redo => Event::Local(LocalEvent::Redo),
        GameCommand::Hint => Event::Local(LocalEvent::Hint),
        GameCommand::TogglePause => Event::Local(LocalEvent::TogglePause),
        GameCommand::NewGame => Event::Local(LocalEvent::NewGame),
        GameCommand::Rematch => Event::Local(LocalEvent::Rematch),
        GameCommand::Adopt => Event::Local(LocalEvent::Adopt),
        GameCommand::Replay => Event::Local(LocalEvent::Replay),
        GameCommand::PlayOn => Event::Local(LocalEvent::PlayOn),
        GameCommand::TakeOver => Event::Local(LocalEvent::TakeOver),

        // These reach beyond the screen, to the connection or to the settings.
        GameCommand::Leave => return Some(online::Event::Leave.into()),
        GameCommand::AcceptAids => return Some(answer_offer_of_aids(true, app)),
        GameCommand::DeclineAids => return Some(answer_offer_of_aids(false, app)),
        GameCommand::TrySuggestedLevel => return try_suggested_level(app),
    };
    Some(event.into())
}

fn answer_offer_of_aids(wants_aids: bool, app: &App) -> gomoku_app::Event {
    gomoku_app::Event::Configure(Settings {
        show_threats: wants_aids,
        warnings: wants_aids,
        hint_steps: wants_aids,
        aids_offered: true,
        ..app.cx.settings.clone()
    })
}

fn try_suggested_level(app: &App) -> Option<gomoku_app::Event> {
    let level = app.screen().local_game()?.rating_report(&app.cx)?.suggested_level?;
    Some(gomoku_app::Event::Configure(Settings { level, ..app.cx.settings.clone() }))
}
