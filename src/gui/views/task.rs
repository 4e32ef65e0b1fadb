//! A board on which the player has something to do: a puzzle, a lesson, the placement test or a drill.

use gomoku_app::Context;
use gomoku_app::screens::Route;
use gomoku_app::screens::learn::{
    DrillScreen, Exercise, LessonScreen, PlacementTest, PracticePlan, PracticeScreen, Prompt,
    Showing, Stage,
};
use gomoku_coach::RowShape;
use gomoku_coach::course::Lesson;
use gomoku_coach::position_graph::MoveQuality;
use gomoku_coach::problem::{Goal, MissedGoal};
use gomoku_coach::progress::AttemptResult;
use gomoku_coach::puzzle::Theme;
use gomoku_engine::WinBy;
use gomoku_rules::{Colour, State};
use slint::{ComponentHandle, ToSharedString};

use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui::{self, DrillPrompt, ExerciseStage, SlipKind};
use crate::gui::words::course::lesson_text;
use crate::gui::words::reasons;
use crate::gui::words::{self, one_line};

mirror!(RowShape, ui::RowShape { Two, OpenTwo, Three, OpenThree, Four, OpenFour, Five });

/// A longer comment belongs on the study board.
const LONGEST_COMMENT: usize = 600;

pub fn show_retry(window: &ui::AppWindow, exercise: &Exercise) -> ui::Page {
    let view = show_heading(window, exercise.game.start(), (0, 0), false);
    show_exercise(window, exercise);
    view.set_plan(ui::Plan::Retry);
    view.set_theme(Theme::OwnMistake.mirror());
    ui::Page::Exercise
}

pub fn show_practice(window: &ui::AppWindow, practice: &PracticeScreen, cx: &Context) -> ui::Page {
    let (PracticeScreen { plan, exercise, is_over, .. }, puzzle) = (practice, practice.puzzle());
    let (place, places) = practice.place();
    let place = (place, if plan.is_endless() { 0 } else { places });
    let view = show_heading(window, exercise.game.start(), place, *is_over);
    show_exercise(window, exercise);
    view.set_plan(match plan {
        PracticePlan::Puzzles(_) => ui::Plan::Puzzles,
        PracticePlan::Today => ui::Plan::Today,
        PracticePlan::Due => ui::Plan::Due,
        PracticePlan::Examples(_) => ui::Plan::Examples,
        PracticePlan::Run => ui::Plan::Run,
        PracticePlan::File(name, problems) => {
            view.set_title(one_line(name));
            view.set_left_out(problems.left_out as i32);
            view.set_warnings(problems.warnings as i32);
            view.set_rule_is_assumed(problems.assumed_rule.is_some());
            view.set_assumed_rule(words::rule(problems.assumed_rule.unwrap_or_default()).into());
            ui::Plan::File
        }
    });
    view.set_theme(puzzle.theme.mirror());
    view.set_moves(puzzle.moves().unwrap_or(0) as i32);
    view.set_rating(puzzle.rating.unwrap_or(0));
    view.set_solved(practice.solved as i32);
    let left = practice.time_left(cx.now.instant).unwrap_or_default();
    view.set_time_left(words::clock(left).into());
    show_sequel(window, cx.progress.next_lesson().filter(|_| *is_over).map(|it| &**it));

    let learn = window.global::<ui::LearnView>();
    learn.set_puzzle_rating(cx.progress.settled_puzzle_rating().unwrap_or(0));
    learn.set_best_run(cx.progress.best_run as i32);
    ui::Page::Exercise
}

pub fn show_lesson(window: &ui::AppWindow, screen: &LessonScreen) -> ui::Page {
    let (lesson, step, sequel) = (&screen.lesson, screen.step(), screen.sequel());
    let place = (screen.place + 1, lesson.steps.len());
    let view = show_heading(window, step.start(), place, screen.is_over);
    match &screen.showing {
        Showing::Exercise(exercise) => show_exercise(window, exercise),
        Showing::Line(game, playback) => {
            let is_played = playback.deadline().is_none();
            view.set_goal(ui::Goal::Watch);
            view.set_stage(if is_played { ExerciseStage::Solved } else { ExerciseStage::Open });
            view.set_has_line(!game.line().is_empty());
        }
    }
    view.set_title(one_line(lesson_text(&lesson.title)));
    view.set_text(slint::SharedString::from(lesson_text(&step.text)));
    view.set_praise(slint::SharedString::from(lesson_text(&step.praise)));
    view.set_is_problem(step.is_problem);
    view.set_has_puzzles(lesson.theme.is_some());
    view.set_leads_to_game(matches!(sequel, Some(Route::CoachedGame)));
    show_sequel(window, if let Some(Route::Lesson(next)) = &sequel { Some(next) } else { None });
    ui::Page::Lesson
}

pub fn show_placement(window: &ui::AppWindow, test: &PlacementTest) -> ui::Page {
    let place = ((test.passed + 1).min(PlacementTest::CHAPTERS), PlacementTest::CHAPTERS);
    let view = show_heading(window, test.step.start(), place, test.is_over);
    show_exercise(window, &test.exercise);
    view.set_text(slint::SharedString::from(lesson_text(&test.step.text)));
    show_sequel(window, test.lesson().map(|it| &**it));
    ui::Page::Placement
}

pub fn show_drill(window: &ui::AppWindow, drill: &DrillScreen) -> ui::Page {
    let view = show_heading(window, drill.game.start(), (0, 0), drill.is_over());
    view.set_solver(drill.colour.mirror());
    view.set_solved(drill.known as i32);
    view.set_slipped(drill.has_slipped);
    view.set_prompt(match drill.prompt {
        Prompt::Move => DrillPrompt::Move,
        Prompt::Unknown(_) | Prompt::Wrong(_, MoveQuality::Sound) => DrillPrompt::Unknown,
        Prompt::Wrong(_, MoveQuality::Mistake) => DrillPrompt::Mistake,
        Prompt::Wrong(_, MoveQuality::Lost) => DrillPrompt::Lost,
        Prompt::Wrong(_, MoveQuality::LosesLater) => DrillPrompt::LosesLater,
        Prompt::DeadEnd => DrillPrompt::DeadEnd,
        Prompt::Revealed => DrillPrompt::Revealed,
        Prompt::Reading | Prompt::Waiting(_) => DrillPrompt::Waiting,
        Prompt::EndOfLine => DrillPrompt::EndOfLine,
        Prompt::Finished => DrillPrompt::Finished,
    });
    if let Prompt::Unknown(point) | Prompt::Wrong(point, _) = drill.prompt {
        view.set_point(point.to_shared_string());
    }
    view.set_text(drill.comment().chars().take(LONGEST_COMMENT).collect::<String>().into());
    ui::Page::Drill
}

fn show_sequel(window: &ui::AppWindow, lesson: Option<&Lesson>) {
    let title = lesson
        .map(|lesson| slint::SharedString::from(lesson_text(&lesson.title)))
        .unwrap_or_default();
    window.global::<ui::TaskView>().set_sequel(title);
}

fn show_heading<'a>(
    window: &'a ui::AppWindow,
    start: &State,
    (place, places): (usize, usize),
    is_over: bool,
) -> ui::TaskView<'a> {
    let view = window.global::<ui::TaskView>();
    view.set_place(place as i32);
    view.set_places(places as i32);
    view.set_over(is_over);
    view.set_solver(start.turn().mirror());
    view.set_rule(words::rule(start.rule()).into());
    view
}

fn show_exercise(window: &ui::AppWindow, exercise: &Exercise) {
    let (view, goal) = (window.global::<ui::TaskView>(), &exercise.problem.goal);
    view.set_moves(if let Goal::WinIn(moves) = *goal { moves as i32 } else { 0 });
    view.set_goal(match goal {
        Goal::WinIn(_) => ui::Goal::WinIn,
        Goal::Win(WinBy::Fours) => ui::Goal::Fours,
        Goal::Win(WinBy::Threats) => ui::Goal::Threats,
        Goal::Hold(_) => ui::Goal::Hold,
        Goal::Improve => ui::Goal::Improve,
        Goal::Make(shapes) => {
            view.set_shapes(sync(view.get_shapes(), shapes.iter().map(|&it| it.mirror())));
            ui::Goal::Make
        }
        Goal::Foul => ui::Goal::Foul,
        &Goal::Open(opening) => {
            view.set_opening(words::opening(opening).into());
            ui::Goal::Open
        }
        Goal::Even => ui::Goal::Even,
        Goal::Choose(_) => ui::Goal::Choose,
    });
    view.set_stage(match &exercise.stage {
        Stage::Open if exercise.game.past().count() > 0 => ExerciseStage::GoingWell,
        Stage::Open => ExerciseStage::Open,
        Stage::Checking(..) | Stage::Revealing(_) => ExerciseStage::Busy,
        Stage::Revealed(point) => {
            view.set_point(point.to_shared_string());
            ExerciseStage::Revealed
        }
        Stage::Wrong(refutation, _) => {
            let (solver, reason) = (exercise.game.start().turn(), refutation.reason.as_ref());
            view.set_slip(refutation.missed_goal.map(|it| slip(it, solver)).unwrap_or_default());
            view.set_reason(
                reason.map(|it| reasons::own_mistake(it, solver).into()).unwrap_or_default(),
            );
            view.set_has_line(refutation.line.len() > 1);
            ExerciseStage::Wrong
        }
        Stage::Solved if exercise.result == Some(AttemptResult::Solved) => ExerciseStage::Solved,
        Stage::Solved => ExerciseStage::SolvedWithHelp,
        Stage::Failed => ExerciseStage::Failed,
    });
}

fn slip(slip: MissedGoal, solver: Colour) -> ui::Slip {
    let plain = |kind| ui::Slip { kind, colour: (!solver).mirror(), ..Default::default() };
    match slip {
        MissedGoal::ShapeMissing(shape) => {
            ui::Slip { shape: shape.mirror(), ..plain(SlipKind::Not) }
        }
        MissedGoal::OnlyOne(shape) => {
            ui::Slip { shape: shape.mirror(), ..plain(SlipKind::OnlyOne) }
        }
        MissedGoal::NoThreat => plain(SlipKind::NoThreat),
        MissedGoal::RunsOut(at) => {
            ui::Slip { subject: at.to_shared_string(), ..plain(SlipKind::RunsOut) }
        }
        MissedGoal::Slow => plain(SlipKind::Slow),
        MissedGoal::NotForbidden => plain(SlipKind::Allowed),
        MissedGoal::OtherOpening(opening) => {
            let subject = opening.map(|it| words::opening(it).into()).unwrap_or_default();
            ui::Slip { subject, ..plain(SlipKind::Opens) }
        }
        MissedGoal::Favours(colour) => {
            ui::Slip { colour: colour.mirror(), ..plain(SlipKind::Favours) }
        }
    }
}
