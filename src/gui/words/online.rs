//! The words of online play: errors, calls, and the news of a game at a host.
//!
//! A *call* tells the user that a game which is not on the screen needs them. An *offer* is of a
//! draw, a takeback or a rematch.

use gomoku_app::online::{Call, Online, OnlineError, OnlineTable, SessionError, TableNews};
use gomoku_catalogue::tr;
use gomoku_protocol::connection::ConnectionError;
use gomoku_protocol::{CallReason, ErrorCode, Offer, OfferEnd, Terms};
use gomoku_rules::{Point, TimeControl};

use super::{clock, dotted, one_line};

pub fn error(error: OnlineError) -> String {
    match error {
        OnlineError::NotALink => tr!("That is neither a link to a game nor a server's address."),
        OnlineError::CannotHost(why) => tr!("This computer cannot host a game: {}.", one_line(why)),
        OnlineError::Connection(error) => connection_error(error),
        OnlineError::HostPaused => {
            tr!("The host cannot save games just now. The clocks are stopped.")
        }
        OnlineError::Session(SessionError::Refused(code)) => refusal(code),
        OnlineError::Session(SessionError::ChatTooLong) => {
            tr!("A line of chat has at most 300 characters.")
        }
        OnlineError::Session(SessionError::SeatGone) => {
            tr!("Your seat is no longer on this computer. You are watching.")
        }
    }
}

fn connection_error(error: ConnectionError) -> String {
    match error {
        ConnectionError::Unreachable => tr!("The host cannot be reached. Trying again…"),
        ConnectionError::Untrusted => tr!("This computer does not trust the server's certificate."),
        ConnectionError::Full => tr!("The host is full. Try again later."),
        ConnectionError::NotAHost => tr!("What answers there is no Gomoku host of this version."),
    }
}

fn refusal(code: ErrorCode) -> String {
    match code {
        ErrorCode::Full => connection_error(ConnectionError::Full),
        ErrorCode::Version => connection_error(ConnectionError::NotAHost),
        ErrorCode::NoSuchGame => {
            tr!("There is no such game. It may have been cancelled, or have expired.")
        }
        ErrorCode::NoSuchCode => tr!("That seat code is mistyped, used or too old."),
        ErrorCode::Damaged => tr!("The host cannot read that game."),
        ErrorCode::TooFast => tr!("That was too fast. Wait a moment."),
        ErrorCode::Stale => tr!("That was not done, as the game had changed."),
        ErrorCode::Malformed
        | ErrorCode::NotSeated
        | ErrorCode::NotStarted
        | ErrorCode::NotYourTurn
        | ErrorCode::Illegal
        | ErrorCode::NotAllowed
        | ErrorCode::Storage
        | ErrorCode::Other => tr!("The host refused that."),
    }
}

pub fn call(call: &Call) -> String {
    let who = if call.opponent.is_empty() {
        tr!("Your opponent")
    } else {
        one_line(&call.opponent).into()
    };
    match call.reason {
        CallReason::Start => tr!("{} is ready to play.", who),
        CallReason::Move => tr!("{} is waiting for your move.", who),
        CallReason::Draw => tr!("{} offers a draw.", who),
        CallReason::Takeback => tr!("{} asks for a takeback.", who),
        CallReason::Rematch => tr!("{} offers a rematch.", who),
    }
}

pub fn news(news: TableNews, table: OnlineTable) -> String {
    match news {
        TableNews::Watching => {
            let Terms { rule, size, opening, .. } = table.game.snapshot.terms;
            format!("{} {}", tr!("You are watching."), super::terms(rule, size, opening))
        }
        TableNews::Sending => tr!("Sending…"),
        TableNews::ClaimIn(wait) => {
            tr!("Your opponent is offline. You can claim the win in {}.", clock(wait))
        }
        TableNews::Offered(Offer::Draw) => tr!("You have offered a draw."),
        TableNews::Offered(Offer::Takeback) => {
            let consequence = takes_back(&table.game.points_to_take_back()).unwrap_or_default();
            format!("{} {consequence}", tr!("You have asked for a takeback."))
        }
        TableNews::Offered(Offer::Rematch) => tr!("You have offered a rematch."),
        TableNews::OfferEnded(OfferEnd::Declined) => tr!("Your offer is declined."),
        TableNews::OfferEnded(OfferEnd::Withdrawn) => tr!("The offer is withdrawn."),
        TableNews::OfferEnded(OfferEnd::Lapsed) => tr!("The offer has lapsed."),
        TableNews::OpponentAway => tr!("Your opponent is offline."),
        TableNews::OpponentElsewhere => tr!("Your opponent is online, but not at this table."),
        TableNews::ClocksNotStarted => tr!("Each player's clock starts after their first move."),
        TableNews::ClockWaits => tr!("The clock waits until the player is back."),
    }
}

/// The question that the opponent's offer puts to the user.
pub fn opponents_offer(offer: Offer) -> String {
    match offer {
        Offer::Draw => tr!("Your opponent offers a draw"),
        Offer::Takeback => tr!("Allow a takeback?"),
        Offer::Rematch => tr!("Play a rematch?"),
    }
}

/// A sentence on the stones that a takeback would remove, if there are any.
pub fn takes_back(points: &[Point]) -> Option<String> {
    let points: Vec<String> = points.iter().map(Point::to_string).collect();
    (!points.is_empty()).then(|| tr!("That takes back {}.", points.join(", ")))
}

/// One player's score in a series of rematches: "Score: 1½".
pub fn series_points(half_points: u32) -> String {
    let points = match (half_points / 2, half_points % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".to_owned(),
        (whole, _) => format!("{whole}½"),
    };
    tr!("Score: {}", points)
}

/// The rules and the clock of a game: "Renju · 15×15 · 5:00 + 2 s".
pub fn terms_and_clock(terms: Terms) -> String {
    let rules = super::terms(terms.rule, terms.size, terms.opening);
    let clock = terms.clock.map(time_control).unwrap_or_default();
    dotted(&[&rules, &clock])
}

fn time_control(control: TimeControl) -> String {
    match control {
        TimeControl::Move(time) => tr!("{} s a move", time.as_secs()),
        TimeControl::Game { total, increment } if increment.is_zero() => clock(total),
        TimeControl::Game { total, increment } => {
            format!("{} + {}", clock(total), tr!("{} s", increment.as_secs()))
        }
    }
}

/// The label of the button that ends online play, and hosting too.
pub fn leave(online: &Online) -> String {
    if online.is_hosting() { tr!("Stop hosting") } else { tr!("Leave") }
}
