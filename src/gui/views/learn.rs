//! The lessons, the puzzles and the player's progress, in three tabs.

use gomoku_app::screens::learn::{self, LearnScreen, LearnTab, PracticePlan};
use gomoku_app::screens::{Nav, Route};
use gomoku_app::services::picker::Purpose;
use gomoku_app::{App, Context, Event};
use gomoku_coach::insight::{self, Insights, ResultCounts};
use gomoku_coach::progress::{Progress, unix_millis};
use gomoku_coach::puzzle::{Theme, bank};
use gomoku_coach::{Habit, course, rating};
use gomoku_rules::Colour;
use slint::{ComponentHandle, ModelRc, SharedString};

use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui::{self, LearnCommand, LessonState};
use crate::gui::words::course::lesson_text;
use crate::gui::words::{self, one_line};

mirror!(LearnTab, ui::LearnTab { Lessons, Puzzles, Progress });
mirror! { Theme, ui::PuzzleTheme {
    Five, OpenFour, WhichEnd, DoubleFour, FourThree, DoubleThree, Fours, Threats, CounterFour,
    OnlyDefence, Quiet, Trap, OwnMistake, Given
} }
mirror! { Habit, ui::Habit {
    Four, Three, SplitThree, DiagonalThree, DiagonalSplitThree, WrongEnd, AllowsFork, AllowsFours,
    AllowsThreats, AllowsTrap, MissesQuickWin, MissesFork, MissesFours, MissesThreats, Foul,
    SpendsThreats, LeavesTwos, GivesInitiative, LooseStones
} }

/// The lessons in a row.
const COLUMNS: i32 = 3;
/// A plot shows so many of the latest games, and the accuracy is the mean of so many.
const PLOTTED: usize = 60;
const AVERAGED: usize = 10;
/// No more habits, or openings, are listed.
const LISTED: usize = 4;

fn push(route: Route) -> Event {
    Event::Go(Nav::Push(route))
}

fn puzzles(theme: Theme) -> Event {
    push(Route::Practice(PracticePlan::Puzzles(Some(theme))))
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    use learn::Event as E;
    let (view, lessons) = (window.global::<ui::LearnView>(), port.clone());
    view.on_open(port.on_value(|tab: ui::LearnTab| push(Route::Learn(tab.mirror()))));
    view.on_show(port.on_value(|tab: ui::LearnTab| E::Show(tab.mirror())));
    view.on_open_lesson(port.on_value(|place: i32| E::OpenLesson(place as usize)));
    view.on_place(port.on(|| push(Route::PlacementTest)));
    view.on_start_today(port.on(|| push(Route::Practice(PracticePlan::Today))));
    view.on_start(port.on_value(|plan| match plan {
        ui::Plan::File => Event::Pick(Purpose::Problems),
        ui::Plan::Today => push(Route::Practice(PracticePlan::Today)),
        ui::Plan::Due => push(Route::Practice(PracticePlan::Due)),
        ui::Plan::Run => push(Route::Practice(PracticePlan::Run)),
        _ => push(Route::Practice(PracticePlan::Puzzles(None))),
    }));
    view.on_practise(port.on_value(|theme: ui::PuzzleTheme| puzzles(theme.mirror())));
    view.on_show_examples(port.on_value(|habit: ui::Habit| {
        push(Route::Practice(PracticePlan::Examples(habit.mirror())))
    }));
    view.on_cure(
        port.on_value(|habit: ui::Habit| puzzles(Mirror::<Habit>::mirror(habit).remedy().theme)),
    );
    view.on_teach(move |habit| {
        lessons.send_with(|_| {
            Some(push(Route::Lesson(course::find(
                Mirror::<Habit>::mirror(habit).remedy().lesson_id,
            )?)))
        })
    });
    view.on_command(port.on_value(|command| match command {
        LearnCommand::ToggleWork => E::ToggleWork,
        LearnCommand::ListAll => E::ListAll(true),
        LearnCommand::ListKey => E::ListAll(false),
        LearnCommand::TryAgain => E::TryAgain,
        LearnCommand::Reveal => E::Reveal,
        LearnCommand::Watch => E::Watch,
        LearnCommand::ChooseBlack => E::Choose(Colour::Black),
        LearnCommand::ChooseWhite => E::Choose(Colour::White),
        LearnCommand::PlayOn => E::PlayOn,
        LearnCommand::Practise => E::Practise,
        LearnCommand::Next => E::Next,
        LearnCommand::Previous => E::Previous,
    }));
    let seek = |moves: i32| E::Seek(moves.max(0) as usize);
    window.global::<ui::ReviewView>().on_seek(port.on_value(seek));
}

/// All that the menu needs, for which neither the puzzles nor the lessons are read.
pub fn show_due(window: &ui::AppWindow, cx: &Context) {
    let (view, now) = (window.global::<ui::LearnView>(), unix_millis(cx.now.wall));
    view.set_due(cx.progress.due_ids(&cx.settings.names(), now).len() as i32);
    view.set_is_new(cx.progress.is_blank());
}

pub fn show(window: &ui::AppWindow, hub: &LearnScreen, app: &App) -> ui::Page {
    let (view, cx) = (window.global::<ui::LearnView>(), &app.cx);
    view.set_tab(hub.tab.mirror());
    match hub.tab {
        LearnTab::Lessons => show_lessons(window, hub, &cx.progress),
        LearnTab::Puzzles => {
            show_due(window, cx);
            show_puzzles(&view, &cx.progress);
        }
        LearnTab::Progress => {
            view.set_to_review(app.background_review.games_left as i32);
            show_rating(&view, &cx.progress);
            show_insights(window, cx);
        }
    }
    ui::Page::Learn
}

fn show_lessons(window: &ui::AppWindow, hub: &LearnScreen, progress: &Progress) {
    let view = window.global::<ui::LearnView>();
    let is_open =
        |id| !progress.done_lessons.contains(id) && !progress.skipped_lessons.contains(id);
    let next = hub.lessons.iter().position(|lesson| is_open(&lesson.id));
    let mut lessons = Vec::<ui::LessonInfo>::new();
    for (chapter, chapters) in hub.lessons.chunk_by(|a, b| a.chapter == b.chapter).zip(1..) {
        let top = lessons.last().map_or(0, |above| above.row + 1);
        for (lesson, place) in chapter.iter().zip(0..) {
            let line = |text| one_line(lesson_text(text));
            lessons.push(ui::LessonInfo {
                title: line(&lesson.title),
                chapter: if place == 0 { line(&lesson.chapter) } else { SharedString::new() },
                state: match &lesson.id {
                    _ if next == Some(lessons.len()) => LessonState::Next,
                    id if progress.done_lessons.contains(id) => LessonState::Done,
                    id if progress.skipped_lessons.contains(id) => LessonState::Skipped,
                    _ => LessonState::Open,
                },
                row: top + place / COLUMNS,
                column: place % COLUMNS,
                chapters,
            });
        }
    }
    view.set_lessons_done(lessons.iter().filter(|it| it.state == LessonState::Done).count() as i32);
    view.set_next_lesson(next.map_or(-1, |place| place as i32));
    view.set_next_title(next.map(|place| lessons[place].title.clone()).unwrap_or_default());
    view.set_lessons(sync(view.get_lessons(), lessons));
}

fn show_puzzles(view: &ui::LearnView, progress: &Progress) {
    let solved = progress.solved();
    let tallies = bank().chunk_by(|a, b| a.theme == b.theme).map(|puzzles| ui::Tally {
        theme: puzzles[0].theme.mirror(),
        solved: puzzles.iter().filter(|puzzle| solved.contains(&puzzle.id)).count() as i32,
        all: puzzles.len() as i32,
    });
    view.set_tallies(sync(view.get_tallies(), tallies));
    view.set_puzzle_rating(progress.settled_puzzle_rating().unwrap_or(0));
    view.set_best_run(progress.best_run as i32);
}

/// The latest values, scaled to a range whose ends are multiples of `step`.
fn plot(model: ModelRc<f32>, values: &[i32], step: i32) -> (ModelRc<f32>, ui::Range) {
    let values = &values[values.len().saturating_sub(PLOTTED)..];
    let lowest = values.iter().min().map_or(0, |it| it.div_euclid(step) * step);
    let highest = values.iter().max().map_or(0, |it| (it + step - 1).div_euclid(step) * step);
    let scaled = values.iter().map(|it| (it - lowest) as f32 / (highest - lowest).max(1) as f32);
    (sync(model, scaled), ui::Range { lowest, highest })
}

fn show_rating(view: &ui::LearnView, progress: &Progress) {
    let (ratings, games) = (progress.settled_ratings(), progress.rated_games.len());
    let (line, range) = plot(view.get_ratings(), &ratings, 50);
    view.set_ratings(line);
    view.set_rating_range(range);
    view.set_rating(ratings.last().copied().unwrap_or_default());
    view.set_rated_games(games as i32);
    view.set_games_to_settle(rating::PROVISIONAL_GAMES.saturating_sub(games) as i32);
    view.set_suggested(progress.suggested_level().get() as i32);
}

fn show_insights(window: &ui::AppWindow, cx: &Context) {
    let (view, games) =
        (window.global::<ui::LearnView>(), cx.progress.own_games(&cx.settings.names()));
    let Insights { accuracy, by_colour, by_opening, by_level, losses, habits } =
        Insights::of(&games);
    view.set_reviewed(games.len() as i32);
    view.set_games_wanted(insight::ENOUGH_GAMES.saturating_sub(games.len()) as i32);

    let accuracy: Vec<i32> = accuracy.into_iter().map(i32::from).collect();
    let (line, range) = plot(view.get_accuracies(), &accuracy, 10);
    let latest = &accuracy[accuracy.len().saturating_sub(AVERAGED)..];
    view.set_accuracies(line);
    view.set_accuracy_range(range);
    view.set_accuracy(latest.iter().sum::<i32>() / latest.len().max(1) as i32);

    let counts = |results: ResultCounts| {
        let [lost, drawn, won] =
            [results.losses, results.draws, results.wins].map(|count| count as i32);
        ui::Results { won, drawn, lost, ..Default::default() }
    };
    let by_colour =
        by_colour.into_iter().map(|it| ui::Results { colour: it.0.mirror(), ..counts(it.1) });
    let by_level =
        by_level.into_iter().map(|it| ui::Results { level: it.0.get() as i32, ..counts(it.1) });
    let by_opening = by_opening.into_iter().take(LISTED);
    let by_opening =
        by_opening.map(|it| ui::Results { opening: words::opening(it.0).into(), ..counts(it.1) });
    view.set_by_colour(sync(view.get_by_colour(), by_colour));
    view.set_by_opening(sync(view.get_by_opening(), by_opening));
    view.set_by_level(sync(view.get_by_level(), by_level));

    let findings = habits.into_iter().take(LISTED);
    let findings =
        findings.map(|it| ui::Finding { habit: it.habit.mirror(), losses: it.losses as i32 });
    view.set_findings(sync(view.get_findings(), findings));
    view.set_losses(losses as i32);
}
