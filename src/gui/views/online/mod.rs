//! Online play, other than the game itself: what every screen knows of it, the lobby and
//! invitations.
//!
//! A *call* tells the user that a game which is not on the screen needs them. A *departure* is
//! leaving or quitting during a game, and a *seat code* moves the user's seat to another device.

mod invitation;
mod lobby;
mod rows;

use gomoku_app::App;
use gomoku_app::online::{Departure, Event as OnlineEvent, Online};
use gomoku_catalogue::tr;
use slint::{ComponentHandle, SharedString, ToSharedString};

use crate::gui::port::Port;
use crate::gui::ui::{self, OnlineCommand};
use crate::gui::words;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::OnlineView>();
    view.on_command(port.on_value(|command| match command {
        OnlineCommand::Host => OnlineEvent::Host,
        OnlineCommand::Browse => OnlineEvent::Browse,
        OnlineCommand::GoBack => OnlineEvent::Return,
        OnlineCommand::Invite => OnlineEvent::Create { public: false },
        OnlineCommand::Challenge => OnlineEvent::Create { public: true },
        OnlineCommand::CancelInvitation => OnlineEvent::CancelInvitation,
        OnlineCommand::ShowLists => OnlineEvent::ShowLists,
        OnlineCommand::CopyLink => OnlineEvent::CopyLink,
        OnlineCommand::NextNetwork => OnlineEvent::NextNetwork,
        OnlineCommand::RequestSeatCode => OnlineEvent::RequestSeatCode,
        OnlineCommand::Leave => OnlineEvent::Leave,
        OnlineCommand::Stay => OnlineEvent::Stay,
        OnlineCommand::AnswerCall => OnlineEvent::AnswerCall,
        OnlineCommand::DismissCall => OnlineEvent::DismissCall,
    }));
    view.on_take_seat(port.on_value(|code: SharedString| OnlineEvent::TakeSeat(code.into())));
    // The user confirms a departure by asking for it a second time.
    view.on_confirm_departure(port.on_look(|app| match app.online.departure? {
        Departure::Leave => Some(OnlineEvent::Leave.into()),
        Departure::Quit => Some(gomoku_app::Event::Quit),
    }));
    lobby::connect(window, port);
}

/// Shows what any screen or sheet may need to know.
pub fn show_connection(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::OnlineView>();
    let online = &app.online;
    view.set_hosting(online.is_hosting());
    view.set_connected(online.session.is_some());
    view.set_has_seat(app.cx.settings.online_seat.is_some());
    view.set_your_turn(online.table().is_some_and(|table| table.is_users_turn()));
    view.set_leave_label(words::online::leave(online).into());
    view.set_error(online.error().map(words::online::error).unwrap_or_default().into());
    view.set_call(online.call().map(|call| words::online::call(&call)).unwrap_or_default().into());
    view.set_link(online.invitation().map(|link| link.to_shared_string()).unwrap_or_default());
    view.set_is_link_copied(online.is_link_copied);
    show_seat(&view, online);
    show_departure(&view, online);
}

/// Shows the invitation while the user's game has a free seat, and otherwise the lists.
pub fn show_lobby(window: &ui::AppWindow, app: &App) -> ui::Page {
    match app.online.game() {
        Some(game) => invitation::show(window, &app.online, game),
        None => lobby::show(window, &app.online, &app.cx.settings),
    }
}

fn show_seat(view: &ui::OnlineView, online: &Online) {
    let Some(session) = &online.session else { return };
    view.set_is_seated(online.game().is_some_and(|game| game.seat().is_some()));
    view.set_seat_code(session.seat_code.as_deref().map(with_hyphen).unwrap_or_default());
    view.set_can_request_seat_code(online.table().is_some_and(|table| !table.is_sending()));
    view.set_can_take_seat(!session.is_opening_game());
}

/// A seat code in two halves, which are easier to read and to type.
fn with_hyphen(code: &str) -> SharedString {
    let (start, end) = code.split_at(code.floor_char_boundary(code.len() / 2));
    slint::format!("{start}-{end}")
}

fn show_departure(view: &ui::OnlineView, online: &Online) {
    view.set_is_departing(online.departure.is_some());
    let Some(departure) = online.departure else { return };
    let warning = if online.is_hosting() {
        tr!(
            "This computer hosts the game, so your opponent cannot play while it is gone. The game is kept and the clocks stop. “Back to the table” on the menu goes on with it."
        )
    } else {
        tr!(
            "Your seat is kept, and “Back to the table” on the menu leads to it. But on your turn your clock runs, and an opponent who waits for two minutes can claim the win."
        )
    };
    let label = match departure {
        Departure::Leave => tr!("Leave for now"),
        Departure::Quit => tr!("Quit for now"),
    };
    view.set_departure_warning(warning.into());
    view.set_departure_label(label.into());
}
