//! The rows of the lobby's list: tables nearby, known hosts, and a host's games.
//!
//! In a host's summary of a game, `seat` is the user's seat and `actor` is the seat that must act.
//! A *challenge* is a public game with a free seat.

use std::time::{Duration, UNIX_EPOCH};

use gomoku_app::online::seats::{self, HostLink};
use gomoku_app::online::{ConnectionState, Online};
use gomoku_catalogue::tr;
use gomoku_protocol::limits::NAME_CHARACTERS;
use gomoku_protocol::link::NearbyTable;
use gomoku_protocol::{CallReason, EndReason, GameLists, GameSummary, sanitise};
use gomoku_record::GameResult;
use gomoku_rules::Seat;
use gomoku_store::Settings;
use slint::{Image, ToSharedString};

use crate::gui::ui::{GameIcons, LobbyAction, LobbyRow};
use crate::gui::words::{self, When, one_line};

pub fn all(online: &Online, settings: &Settings, icons: &GameIcons) -> Vec<LobbyRow> {
    let mut rows: Vec<_> = online.nearby.iter().map(|table| nearby_row(table, icons)).collect();
    match &online.session {
        Some(session) if session.connection != ConnectionState::Connecting => {
            add_games(&mut rows, &session.lists, icons);
        }
        None if online.hosting.is_none() => {
            let hosts = seats::known_hosts(settings).map(|host| host_row(&host, icons));
            add_group(&mut rows, tr!("Where you have played"), hosts);
        }
        // The session is still connecting, or the app's own host has no session yet. Neither has
        // any games to list.
        Some(_) | None => {}
    }
    rows
}

fn add_games(rows: &mut Vec<LobbyRow>, lists: &GameLists, icons: &GameIcons) {
    let unfinished = lists.yours.iter().map(|game| own_game_row(game, icons.get_play()));
    add_group(rows, tr!("Your games"), unfinished);
    let challenges = lists.open.iter().map(|game| challenge_row(game, icons));
    add_group(rows, tr!("Open challenges"), challenges);
    let live = lists.live.iter().map(|game| live_game_row(game, icons));
    add_group(rows, tr!("Live games"), live);
    let finished = lists.finished.iter().map(|game| own_game_row(game, icons.get_replay()));
    add_group(rows, tr!("Finished games"), finished);
}

fn add_group(rows: &mut Vec<LobbyRow>, heading: String, group: impl Iterator<Item = LobbyRow>) {
    let start = rows.len();
    rows.extend(group);
    if let Some(first) = rows.get_mut(start) {
        first.heading = heading.into();
    }
}

fn nearby_row(table: &NearbyTable, icons: &GameIcons) -> LobbyRow {
    LobbyRow {
        action: LobbyAction::Connect,
        target: table.link.to_shared_string(),
        icon: icons.get_play(),
        label: tr!("Play {}", name_or_unnamed(&table.name)).into(),
        detail: table.terms.map(words::online::terms_and_clock).unwrap_or_default().into(),
        takes_seat: true,
        ..Default::default()
    }
}

fn host_row(host: &HostLink, icons: &GameIcons) -> LobbyRow {
    let row = LobbyRow {
        target: host.link.to_shared_string(),
        icon: icons.get_grid(),
        ..Default::default()
    };
    if host.is_own_host {
        let label = tr!("The games that you have hosted").into();
        LobbyRow { action: LobbyAction::OpenOwnHost, label, ..row }
    } else {
        let label = tr!("Your games at {}", one_line(&host.link.address)).into();
        LobbyRow { action: LobbyAction::Connect, label, ..row }
    }
}

fn challenge_row(game: &GameSummary, icons: &GameIcons) -> LobbyRow {
    LobbyRow {
        action: LobbyAction::Join,
        label: tr!("Play {}", other_players(game)).into(),
        takes_seat: true,
        ..game_row(game, icons.get_play())
    }
}

fn live_game_row(game: &GameSummary, icons: &GameIcons) -> LobbyRow {
    let label = tr!("Watch {}", other_players(game)).into();
    LobbyRow { label, ..game_row(game, icons.get_replay()) }
}

fn own_game_row(game: &GameSummary, icon: Image) -> LobbyRow {
    let row = game_row(game, icon);
    let status = OwnGameStatus::of(game);
    let label = match status {
        OwnGameStatus::WaitingForPlayer => tr!("Your invitation"),
        _ => tr!("Your game with {}", other_players(game)),
    };
    let date = UNIX_EPOCH.checked_add(Duration::from_secs(game.date)).and_then(When::at);
    LobbyRow {
        label: label.into(),
        detail: words::dotted(&[&row.detail, &words::when(date)]).into(),
        status: status.words().into(),
        is_urgent: matches!(status, OwnGameStatus::YourMove | OwnGameStatus::OfferForYou),
        ..row
    }
}

/// What the rows of all games have in common.
fn game_row(game: &GameSummary, icon: Image) -> LobbyRow {
    LobbyRow {
        action: LobbyAction::Visit,
        target: game.id.as_str().into(),
        icon,
        detail: words::online::terms_and_clock(game.terms).into(),
        ..Default::default()
    }
}

/// The names of a game's players other than the user.
fn other_players(game: &GameSummary) -> String {
    let mut names = Vec::new();
    for (seat, name) in Seat::BOTH.into_iter().zip(&game.names) {
        let name = sanitise(name, NAME_CHARACTERS);
        if game.seat != Some(seat) && !name.is_empty() {
            names.push(name);
        }
    }
    name_or_unnamed(&names.join(" – "))
}

fn name_or_unnamed(name: &str) -> String {
    if name.is_empty() { tr!("an unnamed player") } else { one_line(name).into() }
}

/// How one of the user's own games stands.
#[derive(Clone, Copy)]
enum OwnGameStatus {
    WaitingForPlayer,
    YourMove,
    TheirMove,
    OfferForYou,
    Won,
    Lost,
    Drawn,
    Aborted,
}

impl OwnGameStatus {
    fn of(game: &GameSummary) -> Self {
        if game.ending == Some(EndReason::Aborted) {
            return Self::Aborted;
        }
        let users_colour = game.you;
        match game.result {
            Some(GameResult::Draw) => Self::Drawn,
            Some(GameResult::Win(winner)) if users_colour == Some(winner) => Self::Won,
            Some(GameResult::Win(_)) => Self::Lost,
            None => Self::of_unfinished(game),
        }
    }

    fn of_unfinished(game: &GameSummary) -> Self {
        // `need` is what the game waits for from the user.
        let has_offer_to_answer =
            matches!(game.need, Some(CallReason::Draw | CallReason::Takeback));
        // Nobody has to act while a seat is free.
        if game.actor.is_none() {
            Self::WaitingForPlayer
        } else if game.actor == game.seat {
            Self::YourMove
        } else if has_offer_to_answer {
            Self::OfferForYou
        } else {
            Self::TheirMove
        }
    }

    fn words(self) -> String {
        match self {
            Self::WaitingForPlayer => tr!("Waiting for a player"),
            Self::YourMove => tr!("Your move"),
            Self::TheirMove => tr!("Their move"),
            Self::OfferForYou => tr!("An offer for you"),
            Self::Won => tr!("You won"),
            Self::Lost => tr!("You lost"),
            Self::Drawn => tr!("Draw"),
            Self::Aborted => tr!("Aborted"),
        }
    }
}
