//! The game's status: a headline on whose turn it is or who has won, and a line of detail.
//!
//! The *actor* is the player who has to act next.

use gomoku_app::online::{OnlineTable, TableNews};
use gomoku_app::screens::game::{Activity, LocalGame, Table};
use gomoku_catalogue::tr;
use gomoku_protocol::Presence;
use gomoku_rules::Opening;

use super::Panel;
use crate::gui::ui;
use crate::gui::words::reasons::two_sentences;
use crate::gui::words::{self, GameStatus, ParticipantKind, Victory};

/// Something that is more pressing than the usual detail of the status or of an opening's prompt.
pub struct Message {
    pub text: String,
    /// Whether it tells of something that is wrong.
    pub is_alarming: bool,
    /// Whether a screen reader is to say it. This is false for a text that changes all the time.
    is_announced: bool,
}

pub fn status(panel: &Panel) -> ui::GameStatusInfo {
    let message = message(panel).unwrap_or_else(|| Message {
        text: usual_detail(panel),
        is_alarming: false,
        is_announced: panel.table.is_over(),
    });
    ui::GameStatusInfo {
        headline: headline(panel).into(),
        detail: message.text.into(),
        is_alarming: message.is_alarming,
        is_announced: message.is_announced,
    }
}

/// The most pressing message: an error online, then a remark on the user's input, then other news.
pub fn message(panel: &Panel) -> Option<Message> {
    match panel.table {
        Table::Local(game) => input_remark(panel).or_else(|| local_news(game)),
        Table::Online(table) => online_error(panel)
            .or_else(|| input_remark(panel))
            .or_else(|| online_news(panel, table)),
    }
}

fn online_error(panel: &Panel) -> Option<Message> {
    let text = words::online::error(panel.app.online.error()?);
    Some(Message { text, is_alarming: true, is_announced: true })
}

/// The point that the user is typing, or why their last one was refused.
fn input_remark(panel: &Panel) -> Option<Message> {
    if panel.table.is_over() {
        return None;
    }
    let cursor = &panel.screen.cursor;
    let is_refusal = cursor.rejection.is_some();
    let text = words::cursor_remark(cursor)?;
    Some(Message { text, is_alarming: is_refusal, is_announced: is_refusal })
}

fn local_news(game: &LocalGame) -> Option<Message> {
    let text = words::local_game::activity(&game.activity)?;
    let is_alarming = matches!(game.activity, Activity::SearchFailed);
    Some(Message { text, is_alarming, is_announced: true })
}

fn online_news(panel: &Panel, table: OnlineTable) -> Option<Message> {
    let news = table.news(panel.app.cx.now.instant)?;
    let is_countdown = matches!(news, TableNews::ClaimIn(_));
    let mut text = words::online::news(news, table);
    if matches!(news, TableNews::Offered(_) | TableNews::OfferEnded(_)) {
        text = two_sentences(&absence(panel, table).unwrap_or_default(), &text);
    }
    Some(Message { text, is_alarming: false, is_announced: !is_countdown })
}

/// A sentence on where the opponent is, if they are not at the table.
pub fn absence(panel: &Panel, table: OnlineTable) -> Option<String> {
    let news = table.news_of_absence(panel.app.cx.now.instant)?;
    Some(words::online::news(news, table))
}

pub fn headline(panel: &Panel) -> String {
    match panel.table {
        Table::Local(game) => local_headline(panel, game),
        Table::Online(table) => online_headline(panel, table),
    }
}

fn local_headline(panel: &Panel, game: &LocalGame) -> String {
    let actor = panel.actor();
    if game.is_over() {
        panel.overview.result()
    } else if game.is_paused() {
        tr!("Paused")
    } else if actor.kind == ParticipantKind::OutsideEngine {
        tr!("{} is thinking…", actor.name())
    } else if game.activity.is_computer_busy() {
        words::local_game::thinking(actor.colour)
    } else if actor.is_you() {
        tr!("Your move")
    } else {
        words::to_move(actor.colour)
    }
}

fn online_headline(panel: &Panel, table: OnlineTable) -> String {
    if let GameStatus::Won { winner, .. } = panel.overview.status {
        let winner = &panel.overview.players[winner];
        return if winner.is_you() { tr!("You won") } else { tr!("{} won", winner.name()) };
    }
    let actor = panel.actor();
    let seated_actor = table.game.snapshot.actor.and_then(|seat| table.game.player(seat));
    if table.game.is_over() {
        panel.overview.result()
    } else if table.is_users_turn() {
        tr!("Your move")
    } else if actor.is_you() {
        // The user has moved, and the host has yet to confirm it.
        tr!("Sending your move…")
    } else if seated_actor.is_some_and(|player| player.presence == Presence::Away) {
        tr!("{} is away", actor.name())
    } else {
        tr!("{} is thinking…", actor.name())
    }
}

/// How the game ended or else its terms.
fn usual_detail(panel: &Panel) -> String {
    match panel.overview.status {
        GameStatus::Unfinished { .. } => terms_and_opening(panel),
        GameStatus::Won { by: Victory::Forfeit, .. } => {
            tr!("The game was claimed after two minutes of absence.")
        }
        _ => panel.overview.ending(),
    }
}

fn terms_and_opening(panel: &Panel) -> String {
    let terms = panel.overview.terms();
    let game = &panel.table.referee().record().game;
    match Opening::of(game, game.cursor()) {
        Some(opening) => format!("{terms}\n{}", words::opening(opening)),
        None => terms,
    }
}
