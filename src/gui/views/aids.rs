//! The coach's part of the game screen.

use gomoku_app::Context;
use gomoku_app::screens::game::{Activity, LocalGame, RatingStatus, UnratedReason};
use gomoku_coach::rating;
use slint::{ComponentHandle, SharedString};

use crate::gui::{ui, words};

pub fn show(window: &ui::AppWindow, play: &LocalGame, cx: &Context) {
    let view = window.global::<ui::AidsView>();
    view.set_warning(match &play.activity {
        Activity::Warning(reason) => {
            words::reasons::own_mistake(reason, !play.state().turn()).into()
        }
        _ => SharedString::new(),
    });
    if let Activity::Hinting(hint, step) = &play.activity {
        view.set_hint(words::hints::hint(hint, *step).into());
    }

    window.global::<ui::TableView>().set_stakes(match play.rating_status(&cx.settings) {
        None => ui::Stakes::None,
        Some(RatingStatus::Rated) => ui::Stakes::Rated,
        Some(RatingStatus::Unrated(None)) => ui::Stakes::Unrated,
        Some(RatingStatus::Unrated(Some(UnratedReason::Hint))) => ui::Stakes::Hint,
        Some(RatingStatus::Unrated(Some(UnratedReason::Undo))) => ui::Stakes::Undo,
        Some(RatingStatus::Unrated(Some(UnratedReason::Book))) => ui::Stakes::Book,
        Some(RatingStatus::Unrated(Some(UnratedReason::Aids))) => ui::Stakes::Aids,
        Some(RatingStatus::Unrated(Some(UnratedReason::NewOpponent))) => ui::Stakes::NewOpponent,
    });
    let progress = &cx.progress;
    let rated = play.rating_key().is_some_and(|key| progress.rated_games.contains_key(&key));
    view.set_rated(rated);
    let ratings = progress.settled_ratings();
    view.set_games_to_settle(
        rating::PROVISIONAL_GAMES.saturating_sub(progress.rated_games.len()) as i32
    );
    view.set_rating(ratings.last().copied().unwrap_or_default());
    view.set_change(if let [.., before, now] = ratings[..] { now - before } else { 0 });
    // One early loss is no reason to step down.
    let suggested = Some(progress.suggested_level());
    let suggested =
        suggested.filter(|&it| rated && (it > cx.settings.level || !ratings.is_empty()));
    let easier = play.easier_level(cx);
    view.set_suggested(easier.or(suggested).map_or(0, |level| level.get() as i32));
    view.set_easier(easier.is_some());
    view.set_coached(play.is_coached);
}
