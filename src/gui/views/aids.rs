//! The coach's part of the game screen.

use gomoku_app::Context;
use gomoku_app::screens::play::{Activity, Help, HintStep, Play, Stakes};
use gomoku_coach::{Hint, HintIdea, rating};
use slint::{ComponentHandle, ToSharedString};

use super::reasons::{describe, win_kind};
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;

mirror!(HintStep, ui::HintStep { Idea, Area, Move });

pub fn show(window: &ui::AppWindow, play: &Play, cx: &Context) {
    let view = window.global::<ui::AidsView>();
    view.set_warning(match &play.activity {
        Activity::Warning(reason) => describe(reason, !play.state().turn()),
        _ => ui::Reason::default(),
    });
    if let Activity::Hinting(hint, step) = &play.activity {
        show_idea(&view, hint);
        view.set_hint_step((*step).mirror());
    }

    window.global::<ui::TableView>().set_stakes(match play.stakes(&cx.settings) {
        None => ui::Stakes::None,
        Some(Stakes::Rated) => ui::Stakes::Rated,
        Some(Stakes::Unrated(None)) => ui::Stakes::Unrated,
        Some(Stakes::Unrated(Some(Help::Hint))) => ui::Stakes::Hint,
        Some(Stakes::Unrated(Some(Help::Undo))) => ui::Stakes::Undo,
        Some(Stakes::Unrated(Some(Help::Book))) => ui::Stakes::Book,
        Some(Stakes::Unrated(Some(Help::Aids))) => ui::Stakes::Aids,
        Some(Stakes::Unrated(Some(Help::NewOpponent))) => ui::Stakes::NewOpponent,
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

fn show_idea(view: &ui::AidsView, hint: &Hint) {
    view.set_point(hint.point.to_shared_string());
    view.set_idea(match &hint.idea {
        HintIdea::Win(_) => ui::Idea::Win,
        HintIdea::Lost => ui::Idea::Lost,
        HintIdea::Block(_) => ui::Idea::Block,
        HintIdea::Prevent => ui::Idea::Prevent,
        HintIdea::Press(_) => ui::Idea::Press,
        HintIdea::Develop => ui::Idea::Develop,
    });
    match &hint.idea {
        HintIdea::Win(kind) => view.set_win(win_kind(kind)),
        &(HintIdea::Block(threat) | HintIdea::Press(threat)) => view.set_figure(threat.mirror()),
        HintIdea::Lost | HintIdea::Prevent | HintIdea::Develop => {}
    }
}
