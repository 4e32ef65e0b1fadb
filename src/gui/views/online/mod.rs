//! Finding a table, inviting a friend, and the game with them.

mod lobby;
mod table;

use gomoku_app::services::online::{
    Event, Exit, Line, Online, Parting, Remark, Session, TableEvent,
};
use gomoku_app::{App, Context};
use gomoku_protocol::connection::ConnectionError;
use gomoku_protocol::{CallReason, ErrorCode, Offer};
use gomoku_rules::Action;
use slint::{ComponentHandle, SharedString, ToSharedString};

use crate::gui::port::Port;
use crate::gui::ui::{self, OnlineCommand as Command, OnlineProblem as Problem};
use crate::gui::words::one_line;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::OnlineView>();
    view.on_command(port.on_value(|command| match command {
        Command::Host => Event::Host,
        Command::Browse => Event::Browse,
        Command::GoBack => Event::Return,
        Command::Invite => Event::Create { public: false },
        Command::Challenge => Event::Create { public: true },
        Command::Cancel => Event::Cancel,
        Command::ShowLists => Event::ShowLists,
        Command::Leave => Event::Leave,
        Command::Stay => Event::Stay,
        Command::AnswerCall => Event::AnswerCall,
        Command::DismissCall => Event::DismissCall,
        Command::CopyLink => Event::CopyLink,
        Command::NextNetwork => Event::NextNetwork,
        Command::Mute => Event::ToggleMute,
        Command::Review => Event::Review,
        Command::Pass => Event::Table(TableEvent::Act(Action::Pass)),
        Command::ConsiderResigning => Event::Table(TableEvent::Consider(Exit::Resign)),
        Command::ConsiderAborting => Event::Table(TableEvent::Consider(Exit::Abort)),
        Command::Resign => Event::Table(TableEvent::Confirm(Exit::Resign)),
        Command::Abort => Event::Table(TableEvent::Confirm(Exit::Abort)),
        Command::PlayOn => Event::Table(TableEvent::PlayOn),
        Command::Claim => Event::Table(TableEvent::Claim),
        Command::GetSeatCode => Event::Table(TableEvent::GetSeatCode),
    }));
    let offers = port.clone();
    view.on_offer(move |command, what| {
        let what = match what {
            ui::OnlineOffer::None => return,
            ui::OnlineOffer::Draw => Offer::Draw,
            ui::OnlineOffer::Takeback => Offer::Takeback,
            ui::OnlineOffer::Rematch => Offer::Rematch,
        };
        offers.send(match command {
            ui::OfferCommand::Make => TableEvent::Offer(what),
            ui::OfferCommand::Accept => TableEvent::Accept(what),
            ui::OfferCommand::Decline => TableEvent::Decline(what),
            ui::OfferCommand::Withdraw => TableEvent::Withdraw(what),
        });
    });
    view.on_connect(port.on_value(|text: SharedString| Event::Connect(text.into())));
    view.on_open(port.on_value(lobby::event_for));
    view.on_take_seat(port.on_value(|code: SharedString| Event::TakeSeat(code.into())));
    view.on_take_opening_step(port.on_value(|step| TableEvent::Act(super::opening::action(step))));
    view.on_confirm_fifth_moves(port.on(|| TableEvent::ConfirmFifthMoves));
    view.on_say(port.on_value(|text: SharedString| TableEvent::Say(text.into())));
}

/// What every screen knows of it.
pub fn show_presence(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::OnlineView>();
    let online = &app.online;
    view.set_hosting(online.hosting.as_ref().is_some_and(|it| it.failure().is_none()));
    view.set_connected(online.session.is_some());
    view.set_has_seat(app.cx.settings.online_seat.is_some());
    view.set_your_turn(online.session.as_ref().is_some_and(Session::is_our_turn));
    view.set_parting(match online.parting {
        None => ui::Parting::None,
        Some(Parting::Leave) => ui::Parting::Leave,
        Some(Parting::Quit) => ui::Parting::Quit,
    });
    let call = online.call();
    view.set_caller(one_line(call.as_ref().map_or("", |call| &call.opponent)));
    view.set_call(match call.map(|call| call.need) {
        None => ui::OnlineNeed::None,
        Some(CallReason::Start) => ui::OnlineNeed::Start,
        Some(CallReason::Move) => ui::OnlineNeed::Move,
        Some(CallReason::Draw) => ui::OnlineNeed::Draw,
        Some(CallReason::Takeback) => ui::OnlineNeed::Takeback,
        Some(CallReason::Rematch) => ui::OnlineNeed::Rematch,
    });
}

pub fn show(window: &ui::AppWindow, online: &Online, cx: &Context) -> ui::Page {
    let view = window.global::<ui::OnlineView>();
    let session = online.session.as_ref();
    let hosting = online.hosting.as_ref();
    view.set_problem(problem(online));
    view.set_cause(one_line(hosting.and_then(|it| it.failure()).unwrap_or_default()));
    view.set_line_open(session.is_some_and(|it| it.line == Line::Open));
    view.set_opening_game(session.is_some_and(Session::is_opening_game));
    view.set_place(one_line(session.map_or("", |it| &it.place.link.address)));
    view.set_link(online.invitation().map(|link| link.to_shared_string()).unwrap_or_default());
    view.set_copied(online.is_copied);
    match session.zip(online.game()) {
        Some((_, game)) if game.is_waiting() => {
            let hosted = hosting.and_then(|it| it.hosted());
            view.set_networks(hosted.map_or(0, |it| it.addresses.len() as i32));
            view.set_is_challenge(game.snapshot.public && hosting.is_none());
            view.set_invitation(lobby::terms_row(game.snapshot.terms));
            ui::Page::Invitation
        }
        Some((session, game)) => table::show(window, online, session, game, cx),
        None => lobby::show(window, online, cx),
    }
}

fn problem(online: &Online) -> Problem {
    if online.is_bad_link {
        return Problem::NotALink;
    }
    if online.hosting.as_ref().is_some_and(|it| it.failure().is_some()) {
        return Problem::CannotHost;
    }
    let Some(session) = &online.session else { return Problem::None };
    // How the game ended matters more than that the host has gone since.
    let is_done = online.game().is_some_and(|game| game.is_over()) && session.outbox.is_empty();
    match (session.line, session.remark) {
        (_, Some(Remark::ChatTooLong)) => Problem::ChatTooLong,
        (Line::Cut(_), _) if is_done => Problem::None,
        (Line::Cut(ConnectionError::Unreachable), _) => Problem::Unreachable,
        (Line::Cut(ConnectionError::Untrusted), _) => Problem::Untrusted,
        (Line::Cut(ConnectionError::Full), _) => Problem::Full,
        (Line::Cut(ConnectionError::NotAHost), _) => Problem::NotAHost,
        (Line::Paused, _) => Problem::Storage,
        (_, None) => Problem::None,
        (_, Some(Remark::SeatGone)) => Problem::SeatGone,
        (_, Some(Remark::Refused(code))) => match code {
            ErrorCode::Full => Problem::Full,
            ErrorCode::Version => Problem::NotAHost,
            ErrorCode::NoSuchGame => Problem::NoSuchGame,
            ErrorCode::NoSuchCode => Problem::NoSuchCode,
            ErrorCode::Damaged => Problem::Damaged,
            ErrorCode::TooFast => Problem::TooFast,
            ErrorCode::Stale => Problem::Stale,
            _ => Problem::Refused,
        },
    }
}
