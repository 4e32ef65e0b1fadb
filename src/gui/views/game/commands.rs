//! The event that each of the game screen's buttons and keys sends.
//!
//! The *aids* are the coach's help in a game: threats shown, warnings, and hints in steps.

use gomoku_app::App;
use gomoku_app::online;
use gomoku_app::screens::game::{Event as GameEvent, LocalEvent};
use gomoku_protocol::Offer;
use gomoku_rules::{Action, Colour};
use gomoku_store::Settings;

use crate::gui::ui::GameCommand;

pub fn event(command: GameCommand, app: &App) -> Option<gomoku_app::Event> {
    let event = match command {
        GameCommand::Pass => GameEvent::Act(Action::Pass),
        GameCommand::TakeBlack => GameEvent::Act(Action::Choose(Colour::Black)),
        GameCommand::TakeWhite => GameEvent::Act(Action::Choose(Colour::White)),
        GameCommand::WaiveChoice => GameEvent::Act(Action::Waive),
        GameCommand::ConfirmFifthMoves => GameEvent::ConfirmFifthMoves,
        GameCommand::Resign => GameEvent::Resign,
        GameCommand::ConfirmResign => GameEvent::ConfirmResign,
        GameCommand::Abort => GameEvent::Abort,
        GameCommand::ConfirmAbort => GameEvent::ConfirmAbort,
        GameCommand::ConfirmDrawOffer => GameEvent::ConfirmDrawOffer,
        GameCommand::ConfirmNewGame => GameEvent::ConfirmNewGame,
        GameCommand::KeepPlaying => GameEvent::KeepPlaying,
        GameCommand::ClaimWin => GameEvent::ClaimWin,
        GameCommand::Review => GameEvent::Review,

        GameCommand::OfferDraw => GameEvent::Offer(Offer::Draw),
        GameCommand::AcceptDraw => GameEvent::Accept(Offer::Draw),
        GameCommand::DeclineDraw => GameEvent::Decline(Offer::Draw),
        GameCommand::WithdrawDraw => GameEvent::Withdraw(Offer::Draw),
        GameCommand::AskTakeback => GameEvent::Offer(Offer::Takeback),
        GameCommand::AcceptTakeback => GameEvent::Accept(Offer::Takeback),
        GameCommand::DeclineTakeback => GameEvent::Decline(Offer::Takeback),
        GameCommand::WithdrawTakeback => GameEvent::Withdraw(Offer::Takeback),
        GameCommand::OfferRematch => GameEvent::Offer(Offer::Rematch),
        GameCommand::AcceptRematch => GameEvent::Accept(Offer::Rematch),
        GameCommand::DeclineRematch => GameEvent::Decline(Offer::Rematch),
        GameCommand::WithdrawRematch => GameEvent::Withdraw(Offer::Rematch),

        GameCommand::Undo => GameEvent::Local(LocalEvent::Undo),
        GameCommand::Redo => GameEvent::Local(LocalEvent::Redo),
        GameCommand::Hint => GameEvent::Local(LocalEvent::Hint),
        GameCommand::TogglePause => GameEvent::Local(LocalEvent::TogglePause),
        GameCommand::NewGame => GameEvent::Local(LocalEvent::NewGame),
        GameCommand::Rematch => GameEvent::Local(LocalEvent::Rematch),
        GameCommand::Adopt => GameEvent::Local(LocalEvent::Adopt),
        GameCommand::Replay => GameEvent::Local(LocalEvent::Replay),
        GameCommand::PlayOn => GameEvent::Local(LocalEvent::PlayOn),
        GameCommand::TakeOver => GameEvent::Local(LocalEvent::TakeOver),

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
    let report = app.screen().local_game()?.rating_report(&app.cx)?;
    let level = report.suggested_level?;
    Some(gomoku_app::Event::Configure(Settings { level, ..app.cx.settings.clone() }))
}
