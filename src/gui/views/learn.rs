//! The coach's overview, puzzles and lesson.

use slint::{ComponentHandle, ToSharedString};

use super::sync;
use crate::app::Event;
use crate::app::screens::learn::{self, Exercise, Stage, tally};
use crate::app::screens::{Nav, Route};
use crate::coach::lesson::{Goal, Lesson};
use crate::coach::puzzle::Theme;
use crate::coach::rating;
use crate::game::Game;
use crate::gui::port::Port;
use crate::gui::ui::{self, ExerciseStage, LearnCommand};
use crate::store::{Progress, mirror};

mirror!(Theme, ui::PuzzleTheme { Fours, Threats, OnlyDefence, Trap, OwnMistake });

/// How many of the latest ratings the overview shows.
const CHARTED: usize = 60;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LearnView>();
    view.on_open_overview(port.on(|| Event::Go(Nav::Push(Route::Overview))));
    view.on_open_lesson(port.on(|| Event::Go(Nav::Push(Route::Lesson))));
    view.on_practise(
        port.on_value(|it: ui::PuzzleTheme| Event::Go(Nav::Push(Route::Practice(it.into())))),
    );
    view.on_command(port.on_value(|command| match command {
        LearnCommand::ToggleWork => learn::Event::ToggleWork,
        LearnCommand::TryAgain => learn::Event::TryAgain,
        LearnCommand::Reveal => learn::Event::Reveal,
        LearnCommand::Next => learn::Event::Next,
        LearnCommand::Previous => learn::Event::Previous,
    }));
    let seek = |moves: i32| learn::Event::Seek(moves.max(0) as usize);
    window.global::<ui::ReviewView>().on_seek(port.on_value(seek));
}

pub fn show_overview(window: &ui::AppWindow, progress: &Progress) -> ui::Page {
    let view = window.global::<ui::LearnView>();
    let ratings = progress.ratings();
    let now = ratings.last().copied().unwrap_or(rating::START);
    let (lowest, highest) = ratings.iter().fold((now, now), |(a, b), &it| (a.min(it), b.max(it)));
    let scaled = |&it: &i32| 0.15 + 0.85 * (it - lowest) as f32 / (highest - lowest).max(1) as f32;
    view.set_rating(now);
    view.set_rated_games(progress.rated.len() as i32);
    view.set_history(sync(
        view.get_history(),
        ratings[ratings.len().saturating_sub(CHARTED)..].iter().map(scaled),
    ));
    view.set_lowest(lowest);
    view.set_highest(highest);
    view.set_suggested(rating::suggested_level(now).get() as i32);
    view.set_lesson_done(progress.lesson_done);
    let tallies = [Theme::OwnMistake].into_iter().chain(Theme::MINED).map(|theme| {
        let (solved, all) = tally(theme, progress);
        ui::Tally { theme: theme.into(), solved: solved as i32, all: all as i32 }
    });
    view.set_tallies(sync(view.get_tallies(), tallies));
    ui::Page::Overview
}

pub fn show_lesson(window: &ui::AppWindow, lesson: &Lesson) -> ui::Page {
    let view = show_heading(window, lesson.game(), (lesson.step() + 1, Lesson::STEPS));
    view.set_missed(lesson.miss().is_some());
    view.set_goal(match lesson.goal() {
        None => ui::Goal::Done,
        Some(Goal::Five) => ui::Goal::Five,
        Some(Goal::Block) => ui::Goal::Block,
        Some(Goal::OpenFour) => ui::Goal::OpenFour,
        Some(Goal::FourThree) => ui::Goal::FourThree,
        Some(Goal::Foul) => ui::Goal::Foul,
        Some(Goal::Trap) => ui::Goal::Trap,
    });
    ui::Page::Lesson
}

pub fn show_exercise(
    window: &ui::AppWindow,
    exercise: &Exercise,
    place: (usize, usize),
) -> ui::Page {
    let view = show_heading(window, &exercise.game, place);
    let (stage, named) = match &exercise.stage {
        Stage::Open if exercise.game.past().count() > 0 => (ExerciseStage::GoingWell, None),
        Stage::Open => (ExerciseStage::Open, None),
        Stage::Checking(_) | Stage::Revealing(_) => (ExerciseStage::Busy, None),
        Stage::Revealed(point) => (ExerciseStage::Revealed, Some(point)),
        Stage::Wrong { line, loses: true } => (ExerciseStage::Loses, line.first()),
        Stage::Wrong { line, loses: false } => (ExerciseStage::FallsShort, line.first()),
        Stage::Solved if exercise.peeked => (ExerciseStage::SolvedWithHelp, None),
        Stage::Solved => (ExerciseStage::Solved, None),
        Stage::Failed => (ExerciseStage::Failed, None),
    };
    view.set_theme(exercise.puzzle.theme.into());
    view.set_difficulty(exercise.puzzle.difficulty.into());
    view.set_stage(stage);
    view.set_point(named.map(|point| point.to_shared_string()).unwrap_or_default());
    ui::Page::Exercise
}

fn show_heading<'a>(
    window: &'a ui::AppWindow,
    game: &Game,
    (place, places): (usize, usize),
) -> ui::LearnView<'a> {
    let view = window.global::<ui::LearnView>();
    view.set_place(place as i32);
    view.set_places(places as i32);
    view.set_solver(game.start().turn().into());
    view.set_rule(game.start().rule().into());
    view
}
