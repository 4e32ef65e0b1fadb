//! The coach's part of the game screen.

use slint::{ComponentHandle, ToSharedString};

use super::marks::{Marks, describe, win_kind};
use crate::app::App;
use crate::app::play::{Activity, Help, HintStep, Play, Stakes};
use crate::coach::{Hint, Idea, rating};
use crate::gui::ui;

pub fn show(window: &ui::AppWindow, app: &App, play: &Play) {
    let (view, mut marks) = (window.global::<ui::AidsView>(), Marks::default());
    let (mut warning, mut step) = (ui::Reason::default(), ui::HintStep::None);
    match play.activity() {
        Activity::Warning(reason) => {
            marks.add_reason(reason);
            warning = describe(reason);
        }
        _ if app.settings().aids.threats && play.state().to_move().is_some() => {
            marks.add_threats(play.state());
        }
        _ => {}
    }
    if let Activity::Hinting(hint, shown) = play.activity() {
        show_idea(&view, hint);
        (step, marks.area, marks.ring) = match shown {
            // No move helps, so none is pointed out.
            _ if matches!(hint.idea, Idea::Lost) => (ui::HintStep::Idea, None, None),
            HintStep::Idea => (ui::HintStep::Idea, None, None),
            HintStep::Area => (ui::HintStep::Area, Some(hint.area), None),
            HintStep::Move => (ui::HintStep::Move, None, Some(hint.point)),
        };
    }
    marks.show(window, play.state());
    view.set_warning(warning);
    view.set_hint_step(step);

    window.global::<ui::TableView>().set_stakes(match play.stakes(app.settings()) {
        None => ui::Stakes::None,
        Some(Stakes::Rated) => ui::Stakes::Rated,
        Some(Stakes::Unrated(None)) => ui::Stakes::Unrated,
        Some(Stakes::Unrated(Some(Help::Hint))) => ui::Stakes::Hint,
        Some(Stakes::Unrated(Some(Help::Undo))) => ui::Stakes::Undo,
        Some(Stakes::Unrated(Some(Help::Aids))) => ui::Stakes::Aids,
        Some(Stakes::Unrated(Some(Help::NewOpponent))) => ui::Stakes::NewOpponent,
    });
    let progress = app.progress();
    let rated = play.rating_key().is_some_and(|key| progress.rated.contains_key(&key));
    view.set_rated(rated);
    if rated && let [.., before, now] = progress.ratings()[..] {
        view.set_rating(now);
        view.set_change(now - before);
        view.set_suggested(rating::suggested_level(now).get() as i32);
    }
}

fn show_idea(view: &ui::AidsView, hint: &Hint) {
    view.set_point(hint.point.to_shared_string());
    view.set_idea(match &hint.idea {
        Idea::Win(_) => ui::Idea::Win,
        Idea::Lost => ui::Idea::Lost,
        Idea::Block(_) => ui::Idea::Block,
        Idea::Prevent => ui::Idea::Prevent,
        Idea::Press(_) => ui::Idea::Press,
        Idea::Develop => ui::Idea::Develop,
    });
    match &hint.idea {
        Idea::Win(kind) => view.set_win(win_kind(kind)),
        &(Idea::Block(figure) | Idea::Press(figure)) => view.set_figure(figure.into()),
        Idea::Lost | Idea::Prevent | Idea::Develop => {}
    }
}
