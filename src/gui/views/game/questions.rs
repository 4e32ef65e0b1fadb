//! The words and the two answers of each question that the game screen asks.
//!
//! An *offer* is of a draw, a takeback or a rematch. The panel's *actor* is the player who has to
//! act next.

use gomoku_app::online::OnlineTable;
use gomoku_app::screens::game::{GiveUp, Question, Table};
use gomoku_catalogue::tr;
use gomoku_coach::Reason;
use gomoku_piskvork::OutsideEngineError;
use gomoku_protocol::Offer;
use gomoku_rules::Colour;

use super::{Panel, status};
use crate::gui::ui::{GameCommand, GameQuestion, Tone};
use crate::gui::words;

/// The open question, if there is one with two answers.
pub fn question(panel: &Panel) -> Option<GameQuestion> {
    let question = match *panel.question.as_ref()? {
        Question::GiveUp(GiveUp::Resign) => resign(panel),
        Question::GiveUp(GiveUp::Abort) => abort(),
        Question::OfferDraw => offer_draw(panel),
        Question::NewGame => new_game(),
        Question::Offer(offer) => answer_to_offer(panel, offer),
        Question::LosingMove(reason) => losing_move(panel, reason),
        Question::EngineFailed(error) => engine_failed(panel, error),
        Question::ClaimWin => return None,
    };
    // What is being sent may settle the question, so no answer is taken meanwhile.
    let is_sending = matches!(panel.table, Table::Online(table) if table.is_sending());
    Some(GameQuestion { enabled: !is_sending, ..question })
}

fn resign(panel: &Panel) -> GameQuestion {
    let players = &panel.overview.players;
    let is_a_player_called_you = Colour::BOTH.into_iter().any(|colour| players[colour].is_you());
    let headline = if is_a_player_called_you {
        tr!("Resign this game?")
    } else {
        tr!("Does {} resign?", panel.actor().name())
    };
    GameQuestion {
        tone: Tone::Bad,
        headline: headline.into(),
        yes: tr!("Yes, resign").into(),
        no: tr!("Play on").into(),
        on_yes: GameCommand::ConfirmResign,
        on_no: GameCommand::KeepPlaying,
        guarded: true,
        ..Default::default()
    }
}

fn abort() -> GameQuestion {
    GameQuestion {
        tone: Tone::Bad,
        headline: tr!("Abort this game?").into(),
        text: tr!("It ends with no result.").into(),
        yes: tr!("Yes, abort").into(),
        no: tr!("Play on").into(),
        on_yes: GameCommand::ConfirmAbort,
        on_no: GameCommand::KeepPlaying,
        guarded: true,
        ..Default::default()
    }
}

fn offer_draw(panel: &Panel) -> GameQuestion {
    let cx = &panel.app.cx;
    let is_too_early =
        matches!(panel.table, Table::Local(game) if game.is_too_early_for_a_rated_draw(cx));
    let text = is_too_early.then(|| tr!("A draw this early does not count for your rating."));
    GameQuestion {
        tone: Tone::Good,
        headline: tr!("Offer a draw?").into(),
        text: text.unwrap_or_default().into(),
        yes: tr!("Yes, offer").into(),
        no: tr!("Play on").into(),
        on_yes: GameCommand::ConfirmDrawOffer,
        on_no: GameCommand::KeepPlaying,
        guarded: true,
        ..Default::default()
    }
}

fn new_game() -> GameQuestion {
    let text = tr!(
        "It stays in your library, to finish later. If it is already lost by force, it counts as a loss."
    );
    GameQuestion {
        tone: Tone::Bad,
        headline: tr!("Leave this rated game?").into(),
        text: text.into(),
        yes: tr!("Yes, leave it").into(),
        no: tr!("Play on").into(),
        on_yes: GameCommand::ConfirmNewGame,
        on_no: GameCommand::KeepPlaying,
        guarded: true,
        ..Default::default()
    }
}

fn answer_to_offer(panel: &Panel, offer: Offer) -> GameQuestion {
    let (on_yes, on_no) = match offer {
        Offer::Draw => (GameCommand::AcceptDraw, GameCommand::DeclineDraw),
        Offer::Takeback => (GameCommand::AcceptTakeback, GameCommand::DeclineTakeback),
        Offer::Rematch => (GameCommand::AcceptRematch, GameCommand::DeclineRematch),
    };
    let mut question = GameQuestion {
        tone: Tone::Good,
        yes: tr!("Accept").into(),
        no: tr!("Decline").into(),
        on_yes,
        on_no,
        guarded: true,
        ..Default::default()
    };
    match panel.table {
        // In a local game only a draw is offered, and only by the player whose turn it is.
        Table::Local(_) => question.headline = tr!("{} offers a draw", panel.actor().name()).into(),
        Table::Online(table) => {
            question.headline = words::online::opponents_offer(offer).into();
            question.text = text_under_online_offer(panel, table).into();
        }
    }
    question
}

/// An online game goes on while an offer is open, but the question hides the status. So this text
/// says what the status would have said, or what a takeback would undo.
fn text_under_online_offer(panel: &Panel, table: OnlineTable) -> String {
    if let Some(error) = panel.app.online.error() {
        return words::online::error(error);
    }
    if table.is_sending() {
        return tr!("Sending…");
    }
    let takes_back = words::online::takes_back(&table.game.points_to_take_back());
    match status::absence(panel, table) {
        Some(absence) => words::reasons::two_sentences(&absence, &takes_back.unwrap_or_default()),
        None => takes_back.unwrap_or_else(|| status::headline(panel)),
    }
}

fn losing_move(panel: &Panel, reason: &Reason) -> GameQuestion {
    // The user's move is on the board already, so it is the opponent's turn.
    let users_colour = !panel.table.state().turn();
    GameQuestion {
        tone: Tone::Bad,
        headline: tr!("That move loses").into(),
        text: words::reasons::own_mistake(reason, users_colour).into(),
        yes: tr!("Take it back").into(),
        no: tr!("Play on").into(),
        on_yes: GameCommand::Undo,
        on_no: GameCommand::PlayOn,
        ..Default::default()
    }
}

fn engine_failed(panel: &Panel, error: &OutsideEngineError) -> GameQuestion {
    let failure = words::engine_failure(&panel.actor().name(), error);
    GameQuestion {
        tone: Tone::Bad,
        headline: tr!("The engine failed").into(),
        text: format!("{failure} {}", tr!("The game is kept.")).into(),
        yes: tr!("Try again").into(),
        no: tr!("Use built-in").into(),
        on_yes: GameCommand::PlayOn,
        on_no: GameCommand::TakeOver,
        ..Default::default()
    }
}
