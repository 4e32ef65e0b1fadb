//! The coach's screens.

pub mod aids;
mod marks;
mod review;

use marks::Marks;
use slint::{ComponentHandle, ToSharedString};

use super::board::{self, Pointing};
use super::game::refused;
use super::sync;
use crate::app::Event;
use crate::app::learn::{self, Entrance, Exercise, Goal, Learn, Lesson, Page, Stage, Topic, tally};
use crate::coach::puzzle::Theme;
use crate::coach::rating;
use crate::game::Game;
use crate::gui::desktop::Port;
use crate::gui::ui::{self, ExerciseStage, LearnCommand, LearnPage};
use crate::store::{Progress, mirror};

mirror!(Theme, ui::PuzzleTheme { Fours, Threats, OnlyDefence, Trap, OwnMistake });
mirror!(Topic, ui::Topic { Five, Gap, Four, OpenThree, BlockThree, FourThree, Foul, Trap });

/// How many of the latest ratings the overview shows.
const CHARTED: usize = 60;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LearnView>();
    view.on_open_overview(port.on(|| Event::Enter(Entrance::Overview)));
    view.on_review(port.on(|| Event::Review));
    view.on_open_lesson(port.on(|| Event::Enter(Entrance::Lesson)));
    view.on_practise(
        port.on_value(|it: ui::PuzzleTheme| Event::Enter(Entrance::Practice(it.into()))),
    );
    view.on_command(port.on_value(|command| {
        Event::Learn(match command {
            LearnCommand::Enter => learn::Event::Enter,
            LearnCommand::Erase => learn::Event::Erase,
            LearnCommand::ToggleWork => learn::Event::ToggleWork,
            LearnCommand::TryAgain => learn::Event::TryAgain,
            LearnCommand::Reveal => learn::Event::Reveal,
            LearnCommand::Next => learn::Event::Next,
            LearnCommand::Previous => learn::Event::Previous,
        })
    }));
    view.on_typed(port.on_typing(|character| Event::Learn(learn::Event::Type(character))));
    let arrows = port.clone();
    view.on_nudged(move |right, up| {
        arrows.send(Event::Learn(learn::Event::Nudge { right: right as isize, up: up as isize }));
    });
    let seek = |moves: i32| Event::Learn(learn::Event::Seek(moves.max(0) as usize));
    window.global::<ui::ReviewView>().on_seek(port.on_value(seek));
}

pub fn show(window: &ui::AppWindow, learn: &Learn, progress: &Progress) {
    let (view, mut marks) = (window.global::<ui::LearnView>(), Marks::default());
    let (page, (place, places)) = match (learn.page(), learn.exercise()) {
        (Page::Practice(practice), _) => (LearnPage::Exercise, practice.place()),
        (_, Some(_)) => (LearnPage::Exercise, (0, 0)),
        (Page::Review(reviewing), _) => {
            review::show(window, reviewing, &mut marks);
            (LearnPage::Review, (0, 0))
        }
        (Page::Lesson(lesson), _) => {
            show_lesson(&view, lesson, &mut marks);
            (LearnPage::Lesson, (lesson.step() + 1, Lesson::STEPS))
        }
        (Page::Overview, _) => {
            show_overview(&view, progress);
            (LearnPage::Overview, (0, 0))
        }
    };
    learn.exercise().inspect(|exercise| show_exercise(&view, exercise, &mut marks));
    let (remark, subject) = match (learn.refusal(), learn.aim().typed()) {
        (Some(refusal), _) => refused(refusal),
        (None, "") => Default::default(),
        (None, typed) => (ui::Remark::Typing, typed.into()),
    };
    view.set_remark(remark);
    view.set_subject(subject);
    view.set_page(page);
    view.set_place(place as i32);
    view.set_places(places as i32);
    if let Some(game) = learn.game() {
        view.set_solver(game.start().turn().into());
        view.set_rule(game.start().rule().into());
        show_board(window, game, learn);
        marks.show(window, game.state());
    }
}

fn show_overview(view: &ui::LearnView, progress: &Progress) {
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
}

fn show_lesson(view: &ui::LearnView, lesson: &Lesson, marks: &mut Marks) {
    view.set_topic(lesson.topic().into());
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
    marks.ring = lesson.clue();
    if lesson.game().state().to_move().is_some() {
        marks.add_threats(lesson.game().state());
        // Finding the point is the learner's part.
        marks.targets.clear();
    }
}

fn show_exercise(view: &ui::LearnView, exercise: &Exercise, marks: &mut Marks) {
    view.set_theme(exercise.puzzle().theme.into());
    view.set_difficulty(exercise.puzzle().difficulty.into());
    view.set_stage(match exercise.stage() {
        Stage::Open if exercise.game().past().count() > 0 => ExerciseStage::GoingWell,
        Stage::Open => ExerciseStage::Open,
        Stage::Checking(_) | Stage::Revealing(_) => ExerciseStage::Busy,
        &Stage::Revealed(point) => {
            marks.ring = Some(point);
            ExerciseStage::Revealed
        }
        Stage::Wrong { line, loses } => {
            marks.line = line.iter().copied().take(if *loses { line.len() } else { 1 }).collect();
            if *loses { ExerciseStage::Loses } else { ExerciseStage::FallsShort }
        }
        Stage::Solved if exercise.peeked() => ExerciseStage::SolvedWithHelp,
        Stage::Solved => ExerciseStage::Solved,
        Stage::Failed => ExerciseStage::Failed,
    });
    let named = marks.ring.or(marks.line.first().copied());
    view.set_point(named.map(|point| point.to_shared_string()).unwrap_or_default());
}

fn show_board(window: &ui::AppWindow, game: &Game, learn: &Learn) {
    let (state, aim) = (game.state(), Some(learn.aim()).filter(|_| learn.awaits_move()));
    let target = aim.and_then(|aim| aim.target(state.size()));
    let pointing = Pointing {
        cursor: aim.and_then(|aim| aim.keyed(state.size())),
        preview: target.and_then(|point| Some((point, state.check(point).ok()?))),
        refusal: learn.refusal(),
        traps: if let Page::Lesson(lesson) = learn.page() { lesson.traps() } else { Vec::new() },
    };
    board::show_with(window, game, pointing);
}
