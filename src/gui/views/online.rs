//! Finding a table, inviting a friend, and the game with them.

use slint::{ComponentHandle, SharedString, ToSharedString};

use super::info::one_line;
use super::{opening, sync, table};
use crate::app::screens::online::{Event, Line, Online, RemoteGame};
use crate::app::{App, Context};
use crate::game::{Action, Colour, Seat};
use crate::gui::port::Port;
use crate::gui::ui::{self, OnlineCommand as Command, OnlineProblem as Problem};
use crate::online::client::Cut;
use crate::online::protocol::{Code, Ending, Listed, Offer, Terms};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::OnlineView>();
    view.on_command(port.on_value(|command| match command {
        Command::Host => Event::Host,
        Command::Browse => Event::Browse,
        Command::GoBack => Event::Return,
        Command::Invite => Event::Create { public: false },
        Command::Challenge => Event::Create { public: true },
        Command::Leave => Event::Leave,
        Command::CopyLink => Event::CopyLink,
        Command::Pass => Event::Act(Action::Pass),
        Command::Resign => Event::Resign,
        Command::ConfirmResign => Event::AnswerResign(true),
        Command::CancelResign => Event::AnswerResign(false),
        Command::Draw => Event::Offer(Offer::Draw),
        Command::Takeback => Event::Offer(Offer::Takeback),
        Command::Rematch => Event::Offer(Offer::Rematch),
        Command::Decline => Event::Decline,
        Command::Claim => Event::Claim,
        Command::Mute => Event::ToggleMute,
        Command::Review => Event::Review,
    }));
    view.on_connect(port.on_value(|text: SharedString| Event::Connect(text.into())));
    view.on_join(port.on_value(|id: SharedString| Event::Join(id.into())));
    view.on_say(port.on_value(|text: SharedString| Event::Say(text.into())));
}

/// What the home screen says of it.
pub fn show_presence(window: &ui::AppWindow, app: &App) {
    let (view, online) = (window.global::<ui::OnlineView>(), &app.screens.online);
    view.set_hosting(online.hosting.as_ref().is_some_and(|it| !matches!(it.outcome, Some(Err(_)))));
    view.set_connected(online.session.is_some());
    view.set_has_seat(app.cx.settings.online_seat.is_some());
    view.set_your_turn(online.game().is_some_and(RemoteGame::is_our_turn));
}

pub fn show(window: &ui::AppWindow, online: &Online, cx: &Context) -> ui::Page {
    let (view, session) = (window.global::<ui::OnlineView>(), online.session.as_ref());
    let hosted = online.hosting.as_ref().and_then(|it| it.outcome.as_ref());
    view.set_problem(match (hosted, session.map(|it| (it.line, it.refusal))) {
        _ if online.is_bad_link => Problem::NotALink,
        (Some(Err(_)), _) => Problem::CannotHost,
        // How the game ended matters more than that the host has gone since.
        (_, Some((Line::Cut(_), _))) if online.game().is_some_and(RemoteGame::is_over) => {
            Problem::None
        }
        (_, Some((Line::Cut(Cut::Unreachable), _))) => Problem::Unreachable,
        (_, Some((Line::Cut(Cut::Untrusted), _))) => Problem::Untrusted,
        (_, Some((Line::Cut(Cut::Full), _) | (_, Some(Code::Full)))) => Problem::Full,
        (_, Some((Line::Cut(Cut::NotAHost), _) | (_, Some(Code::Version)))) => Problem::NotAHost,
        (_, Some((_, Some(Code::NoSuchGame)))) => Problem::NoSuchGame,
        (_, Some((_, Some(Code::TooFast)))) => Problem::TooFast,
        (_, Some((_, Some(Code::Storage)))) => Problem::Storage,
        (_, Some((_, Some(_)))) => Problem::Refused,
        _ => Problem::None,
    });
    view.set_cause(one_line(hosted.and_then(|it| it.as_ref().err()).map_or("", String::as_str)));
    view.set_line_open(session.is_some_and(|it| it.line == Line::Open));
    view.set_place(one_line(session.map_or("", |it| &it.link.place)));
    match online.game() {
        Some(game) if game.is_waiting() => {
            let links = online.invitations();
            view.set_links(sync(view.get_links(), links.iter().map(|it| it.to_shared_string())));
            view.set_isolated(
                hosted.is_some_and(|it| it.as_ref().is_ok_and(|it| it.addresses.is_empty())),
            );
            view.set_invitation(describe(&[], "", game.view.terms));
            view.set_copied(online.is_copied);
            ui::Page::Invitation
        }
        Some(game) => show_game(window, online, game, cx),
        None => {
            let nearby = online.nearby.iter().map(|it| ui::OnlineRow {
                key: it.link.to_shared_string(),
                names: one_line(&it.name),
                kind: ui::RowKind::Nearby,
                ..Default::default()
            });
            let lists = session.iter().flat_map(|it| {
                let (kind, all) =
                    ([ui::RowKind::Yours, ui::RowKind::Open, ui::RowKind::Live], &it.listing);
                kind.into_iter().zip([&all.yours, &all.open, &all.live]).flat_map(|(kind, list)| {
                    list.iter().map(move |Listed { id, names, terms }| ui::OnlineRow {
                        kind,
                        ..describe(names, id, *terms)
                    })
                })
            });
            let rows: Vec<_> = nearby.chain(lists).collect();
            view.set_rows(sync(view.get_rows(), rows));
            ui::Page::Lobby
        }
    }
}

fn describe(names: &[String], id: &str, terms: Terms) -> ui::OnlineRow {
    let names =
        Vec::from_iter(names.iter().take(2).filter(|it| !it.is_empty()).cloned()).join(" – ");
    let int = |seconds: u32| seconds.try_into().unwrap_or(i32::MAX);
    let clock = terms.clock.map(|it| match it.each_move {
        true => ui::Clock { kind: ui::ClockKind::Move, each: int(it.total), ..Default::default() },
        false => ui::Clock {
            kind: ui::ClockKind::Game,
            total: int(it.total),
            increment: int(it.increment),
            each: 0,
        },
    });
    let (rule, opening, lines) = (terms.rule.into(), terms.opening.into(), terms.size.get() as i32);
    let (key, names, clock) = (id.into(), one_line(&names), clock.unwrap_or_default());
    ui::OnlineRow { key, names, kind: ui::RowKind::Open, rule, opening, lines, clock }
}

fn show_game(window: &ui::AppWindow, online: &Online, game: &RemoteGame, cx: &Context) -> ui::Page {
    let (view, told, state) = (window.global::<ui::OnlineView>(), &game.view, game.referee.state());
    table::show(window, &game.referee, game.seat, cx.now.instant);
    opening::show(window, state, &game.offers, game.is_our_turn());
    window.global::<ui::TableView>().set_stakes(ui::Stakes::None);

    let winner = state.outcome().map(|outcome| outcome.winner().map(|colour| state.seat(colour)));
    let score = |seat: Seat| {
        let earned = winner.map_or(0, |winner| winner.map_or(1, |it| 2 * u32::from(it == seat)));
        told.players[seat as usize].as_ref().map_or(0, |it| it.half_points).saturating_add(earned)
            as f32
            / 2.0
    };
    let (first, may_offer) =
        (game.seat.unwrap_or(state.seat(Colour::Black)), &told.guide.may_offer);
    let is_series = told.players.iter().flatten().any(|it| it.half_points > 0);
    view.set_score(if is_series {
        slint::format!("{} – {}", score(first), score(!first))
    } else {
        "".into()
    });
    view.set_seated(game.seat.is_some());
    view.set_abandoned(told.ending == Some(Ending::Abandoned));
    view.set_resigning(online.is_resigning);
    view.set_offered(match game.offered() {
        None => ui::OnlineOffer::None,
        Some(Offer::Draw) => ui::OnlineOffer::Draw,
        Some(Offer::Takeback) => ui::OnlineOffer::Takeback,
        Some(Offer::Rematch) => ui::OnlineOffer::Rematch,
    });
    view.set_offering(told.offer.is_some_and(|offer| Some(offer.0) == told.seat));
    view.set_declined(online.session.as_ref().is_some_and(|it| it.is_declined));
    view.set_claim_in(
        game.claim_in(cx.now.instant).map_or(-1, |it| it.as_secs_f32().ceil() as i32),
    );
    view.set_can_draw(may_offer.contains(&Offer::Draw));
    view.set_can_take_back(may_offer.contains(&Offer::Takeback));
    view.set_can_rematch(may_offer.contains(&Offer::Rematch));
    view.set_has_passes(state.rule().allows_passing());
    view.set_can_pass(game.may(Action::Pass).is_ok());
    view.set_muted(online.is_muted);
    let lines = game.chat.iter().filter(|_| !online.is_muted).map(|line| ui::ChatLine {
        colour: state.colour(Seat::BOTH[line.seat]).into(),
        text: line.text.as_str().into(),
    });
    view.set_chat(sync(view.get_chat(), lines));
    ui::Page::Remote
}
