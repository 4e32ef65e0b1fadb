//! The panel beside an online game.

use std::time::Instant;

use gomoku_app::Context;
use gomoku_app::services::online::{Exit, Line, Online, RemoteGame, Session};
use gomoku_protocol::{EndedOffer, Offer, OfferEnd, Presence};
use gomoku_rules::{Action, Colour, Point, Seat};
use slint::{ComponentHandle, SharedString};

use crate::gui::mirror::Mirror;
use crate::gui::ui::{self, OnlineNews as News};
use crate::gui::views::{info, opening, sync, table};
use crate::gui::words::{self, GameStatus};

pub fn show(
    window: &ui::AppWindow,
    online: &Online,
    session: &Session,
    game: &RemoteGame,
    cx: &Context,
) -> ui::Page {
    let now = cx.now.instant;
    let state = game.referee.state();
    table::show(window, &game.referee, game.seat(), now);
    opening::show(window, state, &game.fifth_moves, session.is_our_turn());
    let table = window.global::<ui::TableView>();
    table.set_stakes(ui::Stakes::None);
    if game.is_aborted() {
        let mut overview = table::overview(game.referee.record(), game.seat());
        overview.status = GameStatus::Aborted;
        table.set_game(info::game(&overview));
    }

    let view = window.global::<ui::OnlineView>();
    view.set_score(score(game).unwrap_or_default());
    view.set_seated(game.seat().is_some());
    let actor = game.snapshot.actor.and_then(|seat| game.snapshot.players[seat as usize].as_ref());
    view.set_actor_away(actor.is_some_and(|player| player.presence == Presence::Away));
    view.set_sending(session.is_sending());
    view.set_news(news(session, game, now));
    view.set_exit(match game.exit() {
        None => ui::Exit::None,
        Some(Exit::Resign) => ui::Exit::Resign,
        Some(Exit::Abort) => ui::Exit::Abort,
    });
    view.set_considering(online.considering.is_some());
    view.set_their_offer(offer(game.their_offer()));
    view.set_own_offer(offer(game.own_offer()));
    view.set_undone(
        Vec::from_iter(game.undone_points().iter().map(Point::to_string)).join(", ").into(),
    );
    let claim_in = game.claim_in(now).filter(|_| session.line == Line::Open);
    view.set_claim_in(claim_in.map_or(-1, |it| it.as_secs_f32().ceil() as i32));
    view.set_claim_countdown(claim_in.map(words::clock).unwrap_or_default().into());
    let may_offer = &game.snapshot.may_offer;
    view.set_can_draw(may_offer.contains(&Offer::Draw));
    view.set_can_take_back(may_offer.contains(&Offer::Takeback));
    view.set_can_rematch(may_offer.contains(&Offer::Rematch));
    view.set_has_passes(state.rule().allows_passing());
    view.set_can_pass(session.is_our_turn() && game.may(Action::Pass).is_ok());
    view.set_seat_code(session.seat_code.as_deref().map(in_halves).unwrap_or_default());
    show_chat(&view, session, game, cx.settings.mutes_chat);
    ui::Page::Remote
}

fn show_chat(view: &ui::OnlineView, session: &Session, game: &RemoteGame, is_muted: bool) {
    let line = |seat, text: &str, sending| ui::ChatLine {
        colour: game.referee.state().colour(seat).mirror(),
        text: text.into(),
        sending,
    };
    let said = game.chat.iter().map(|it| line(it.seat, &it.text, false));
    let unanswered =
        session.chat_being_sent().filter_map(|text| Some(line(game.seat()?, text, true)));
    view.set_muted(is_muted);
    view.set_chat(sync(view.get_chat(), said.chain(unanswered).filter(|_| !is_muted)));
    view.set_unsent(session.unsent.text.as_str().into());
    view.set_unsent_count(session.unsent.count.into());
}

/// The most pressing thing that there is to say.
fn news(session: &Session, game: &RemoteGame, now: Instant) -> News {
    let told = &game.snapshot;
    let is_clock_stopped = told.terms.clock.is_some() && game.is_under_way() && !told.running;
    // In an opening, the news would take the place of what the player has to do.
    let has_duty = game.referee.state().duty().is_some() && game.is_our_turn();
    let presence = game.opponent_presence().filter(|_| game.is_under_way() && !has_duty);
    match (game.own_offer(), told.offer_ended) {
        _ if game.seat().is_none() && game.is_under_way() => News::Watching,
        _ if game.seat().is_none() => News::None,
        _ if session.is_sending() => News::Sending,
        _ if game.claim_in(now).is_some() => News::ClaimWait,
        (Some(Offer::Draw), _) => News::DrawOffered,
        (Some(Offer::Takeback), _) => News::TakebackAsked,
        (Some(Offer::Rematch), _) => News::RematchOffered,
        _ if has_duty => News::None,
        (_, Some(EndedOffer { maker, end: OfferEnd::Declined, .. }))
            if Some(maker) == game.seat() =>
        {
            News::Declined
        }
        (_, Some(EndedOffer { maker, end: OfferEnd::Withdrawn, .. }))
            if Some(maker) != game.seat() =>
        {
            News::Withdrawn
        }
        (_, Some(EndedOffer { end: OfferEnd::Lapsed, .. })) => News::Lapsed,
        _ if presence == Some(Presence::Away) => News::Away,
        _ if presence == Some(Presence::Elsewhere) => News::Elsewhere,
        _ if is_clock_stopped && told.begun => News::ClockWaits,
        _ if is_clock_stopped && game.referee.state().duty().is_none() => News::ClocksNotStarted,
        _ => News::None,
    }
}

/// Of a series of rematches, with this game if it is over. Black's comes first, as Black's row does.
fn score(game: &RemoteGame) -> Option<SharedString> {
    let state = game.referee.state();
    let earlier =
        |seat: Seat| game.snapshot.players[seat as usize].as_ref().map_or(0, |it| it.half_points);
    let points =
        |seat: Seat| earlier(seat).saturating_add(game.referee.half_points(seat)) as f32 / 2.0;
    let first = state.seat(Colour::Black);
    let is_series = Seat::BOTH.into_iter().any(|seat| earlier(seat) > 0);
    is_series.then(|| slint::format!("{} – {}", points(first), points(!first)))
}

fn offer(offer: Option<Offer>) -> ui::OnlineOffer {
    match offer {
        None => ui::OnlineOffer::None,
        Some(Offer::Draw) => ui::OnlineOffer::Draw,
        Some(Offer::Takeback) => ui::OnlineOffer::Takeback,
        Some(Offer::Rematch) => ui::OnlineOffer::Rematch,
    }
}

/// A seat code, as it is easiest to read and to type.
fn in_halves(code: &str) -> SharedString {
    let (start, end) = code.split_at(code.floor_char_boundary(code.len() / 2));
    slint::format!("{start}-{end}")
}
