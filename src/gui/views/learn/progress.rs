//! The tab of the player's progress: their rating, their accuracy, the habits that cost them games,
//! and their results.
//!
//! A *habit* is a kind of mistake, and its *remedy* is the lesson and the puzzles against it. A
//! rating is provisional until it has *settled*, which takes a few rated games.

use gomoku_app::screens::Route;
use gomoku_app::screens::learn::PracticePlan;
use gomoku_app::{App, Context, Event, LevelAdvice};
use gomoku_catalogue::tr;
use gomoku_coach::insight::{self, HabitCount, Insights, ResultCounts};
use gomoku_coach::progress::Progress;
use gomoku_coach::{Habit, course, rating};
use slint::{ComponentHandle, ToSharedString};

use super::{open, practise};
use crate::gui::port::Port;
use crate::gui::views::sync;
use crate::gui::{ui, words};

/// A plot shows this many of the latest games.
const PLOTTED_GAMES: usize = 60;
/// The accuracy that is shown is the mean of this many of the latest games.
const AVERAGED_GAMES: usize = 10;
const LISTED_HABITS: usize = 4;
const LISTED_OPENINGS: usize = 4;
/// The ends of a plot's scale are multiples of these.
const RATING_STEP: i32 = 50;
const ACCURACY_STEP: i32 = 10;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ProgressView>();
    view.on_open_examples(on_habit(port, |habit| Some(practise(PracticePlan::Examples(habit)))));
    view.on_open_puzzles(on_habit(port, |habit| {
        Some(practise(PracticePlan::Puzzles(Some(habit.remedy().theme))))
    }));
    view.on_open_lesson(on_habit(port, |habit| {
        let lesson = course::find(habit.remedy().lesson_id)?;
        Some(open(Route::Lesson(lesson)))
    }));
}

/// A callback that takes the index of a listed habit, and sends the event for that habit.
fn on_habit(port: &Port, event_for: fn(Habit) -> Option<Event>) -> impl Fn(i32) + use<> {
    let port = port.clone();
    move |index| {
        port.send_with(|app| {
            let habits = insights(&app.cx).habits;
            event_for(habits.get(index as usize)?.habit)
        });
    }
}

fn insights(cx: &Context) -> Insights {
    Insights::of(&cx.progress.own_games(&cx.settings.names()))
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let view = window.global::<ui::ProgressView>();
    let insights = insights(&app.cx);
    show_rating(&view, &app.cx.progress);
    view.set_suggested_level(LevelAdvice::of(&app.cx).level.get() as i32);
    show_accuracy(&view, &insights.accuracy, app.background_review.games_left);
    show_habits(&view, &insights);
    show_results(&view, &insights);
}

fn show_rating(view: &ui::ProgressView, progress: &Progress) {
    let ratings = progress.settled_ratings();
    let rated_games = progress.rated_games.len();
    let games_to_settle = rating::PROVISIONAL_GAMES.saturating_sub(rated_games);
    let headline = if games_to_settle == 0 {
        ratings.last().copied().unwrap_or_default().to_string()
    } else if rated_games == 0 {
        tr!("Unrated")
    } else {
        tr!("Provisional")
    };
    view.set_rating(headline.into());
    view.set_games_to_settle(games_to_settle as i32);

    let plot = Plot::of_latest(&ratings, RATING_STEP);
    view.set_rating_plot(ui::PlotInfo {
        values: sync(view.get_rating_plot().values, plot.heights),
        lowest: plot.lowest.to_shared_string(),
        highest: plot.highest.to_shared_string(),
    });
}

/// `percents` has the accuracy of each reviewed game, the oldest first.
fn show_accuracy(view: &ui::ProgressView, percents: &[u8], games_to_review: usize) {
    let percents: Vec<i32> = percents.iter().copied().map(i32::from).collect();
    let averaged = latest(&percents, AVERAGED_GAMES);
    let mean = averaged.iter().sum::<i32>() / averaged.len().max(1) as i32;
    view.set_accuracy(slint::format!("{mean}%"));

    let plot = Plot::of_latest(&percents, ACCURACY_STEP);
    view.set_accuracy_plot(ui::PlotInfo {
        values: sync(view.get_accuracy_plot().values, plot.heights),
        lowest: slint::format!("{}%", plot.lowest),
        highest: slint::format!("{}%", plot.highest),
    });

    let games_wanted = insight::ENOUGH_GAMES.saturating_sub(percents.len());
    let status = if games_to_review > 0 {
        tr!("Reviewing {n} more game…" | "Reviewing {n} more games…" % games_to_review)
    } else if games_wanted == 0 {
        tr!("{n} game reviewed" | "{n} games reviewed" % percents.len())
    } else {
        String::new()
    };
    view.set_games_wanted(games_wanted as i32);
    view.set_review_status(status.into());
}

fn show_habits(view: &ui::ProgressView, insights: &Insights) {
    let describe = |count: &HabitCount| ui::HabitInfo {
        name: words::course::habit(count.habit).into(),
        frequency: tr!("In {} of your last {} losses", count.losses, insights.losses).into(),
    };
    let habits = insights.habits.iter().take(LISTED_HABITS).map(describe);
    view.set_habits(sync(view.get_habits(), habits));
}

fn show_results(view: &ui::ProgressView, insights: &Insights) {
    let by_colour = insights.by_colour.iter();
    let rows = by_colour.map(|(colour, counts)| results_row(words::colour(*colour), counts));
    view.set_by_colour(sync(view.get_by_colour(), rows));

    let by_opening = insights.by_opening.iter().take(LISTED_OPENINGS);
    let rows = by_opening.map(|(opening, counts)| results_row(words::opening(*opening), counts));
    view.set_by_opening(sync(view.get_by_opening(), rows));

    let by_level = insights.by_level.iter();
    let rows = by_level.map(|(level, counts)| results_row(words::level(*level), counts));
    view.set_by_level(sync(view.get_by_level(), rows));
}

fn results_row(name: String, counts: &ResultCounts) -> ui::ResultsInfo {
    ui::ResultsInfo {
        name: name.into(),
        wins: counts.wins as i32,
        draws: counts.draws as i32,
        games: (counts.wins + counts.draws + counts.losses) as i32,
    }
}

fn latest(values: &[i32], count: usize) -> &[i32] {
    &values[values.len().saturating_sub(count)..]
}

/// Values on a scale from `lowest` to `highest`.
struct Plot {
    lowest: i32,
    highest: i32,
    /// Where each value lies on the scale, from 0 to 1.
    heights: Vec<f32>,
}

impl Plot {
    /// Plots the latest values, on the shortest scale whose ends are multiples of `step`.
    fn of_latest(values: &[i32], step: i32) -> Self {
        let values = latest(values, PLOTTED_GAMES);
        let round_down = |value: i32| value.div_euclid(step) * step;
        let lowest = values.iter().min().map_or(0, |&least| round_down(least));
        let highest = values.iter().max().map_or(0, |&most| round_down(most + step - 1));
        let span = (highest - lowest).max(1) as f32;
        let heights = values.iter().map(|value| (value - lowest) as f32 / span).collect();
        Self { lowest, highest, heights }
    }
}
