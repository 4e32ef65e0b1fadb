//! The panel of a lesson.
//!
//! Each *step* of a lesson has a line of moves to watch, or an exercise to solve. The *sequel* is
//! what the lesson leads on to.

use gomoku_app::screens::learn::{
    ExerciseEvent, LessonBoard, LessonEvent, LessonScreen, LessonSequel,
};
use gomoku_catalogue::tr;
use gomoku_coach::puzzle::Theme;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side, Talk};
use crate::gui::ui;
use crate::gui::words::course::lesson_text;
use crate::gui::words::{exercises, one_line};

pub fn panel(screen: &LessonScreen) -> Panel<LessonEvent> {
    if screen.is_over {
        return closing_panel(screen);
    }
    let previous = (screen.step_index > 0).then_some(LessonEvent::Previous);
    let next = Button::new(tr!("Next"), LessonEvent::Next).primary();
    let mut panel = Panel {
        heading: heading(screen),
        talk: talk(screen),
        answers: Vec::new(),
        extra: None,
        previous,
        next,
    };
    match &screen.board {
        LessonBoard::Line(_) if screen.board.has_move_to_show() => {
            let next_move = Button::new(tr!("Show the next move"), LessonEvent::NextMove);
            panel.extra = Some(next_move.primary().with_icon(ui::ExerciseIcon::Play));
            panel.next = Button::new(tr!("Skip"), LessonEvent::Next);
        }
        LessonBoard::Line(game) => {
            if !game.line().is_empty() {
                let watch_again = Button::new(tr!("Watch again"), LessonEvent::RestartStep);
                panel.extra = Some(watch_again.with_icon(ui::ExerciseIcon::Play));
            }
        }
        LessonBoard::Exercise(exercise) => {
            panel.answers = attempt::answers(exercise, LessonEvent::Exercise);
            if !exercise.is_solved() {
                panel.next = Button::new(tr!("Skip"), LessonEvent::Next);
            }
        }
    }
    panel
}

fn heading(screen: &LessonScreen) -> Heading {
    let number = screen.step_index + 1;
    let count = screen.lesson.steps.len();
    let mut subtitle = tr!("Step {} of {}", number, count);
    if screen.step().is_problem {
        subtitle = format!("{subtitle} · {}", tr!("On your own"));
    }
    let side = match &screen.board {
        LessonBoard::Exercise(exercise) if !exercise.asks_for_colour() => {
            Some(Side::to_move(&exercise.problem.state))
        }
        _ => None,
    };
    let title = one_line(lesson_text(&screen.lesson.title)).into();
    Heading {
        number,
        count: Some(count),
        is_over: screen.is_over,
        side,
        ..Heading::new(title, subtitle)
    }
}

fn talk(screen: &LessonScreen) -> Talk<LessonEvent> {
    let text = lesson_text(&screen.step().text).to_owned();
    let praise = lesson_text(&screen.step().praise).to_owned();
    let mut talk = match &screen.board {
        LessonBoard::Line(_) if screen.board.has_move_to_show() || praise.is_empty() => {
            Talk { teaching: vec![text], ..Talk::silent(ui::ExerciseStage::Open) }
        }
        LessonBoard::Line(_) => {
            Talk { teaching: vec![text, praise], ..Talk::silent(ui::ExerciseStage::Judged) }
        }
        LessonBoard::Exercise(exercise) => {
            let theme = screen.step().theme();
            let problem = ProblemWords {
                goal: exercises::goal_with_theme(&exercise.problem.goal, theme),
                instructions: String::new(),
                // A step's own words explain it, but not a trap, which ends with no five, or a purpose
                // that the board marks.
                explains_solution: praise.is_empty()
                    || theme == Some(Theme::Trap)
                    || exercise.purpose.is_some(),
                praise,
            };
            let watch_again = LessonEvent::Exercise(ExerciseEvent::WatchRefutation);
            Talk { teaching: vec![text], ..attempt::talk(exercise, problem, watch_again) }
        }
    };
    talk.teaching.retain(|paragraph| !paragraph.is_empty());
    talk
}

fn closing_panel(screen: &LessonScreen) -> Panel<LessonEvent> {
    let sequel = screen.sequel();
    let outlook = match &sequel {
        Some(LessonSequel::CoachedGame) => tr!(
            "Now play the easiest level. The coach rings every threat, and stops you before a move that loses."
        ),
        Some(LessonSequel::Lesson(next)) => {
            tr!("The next lesson is “{}”.", lesson_text(&next.title))
        }
        None => String::new(),
    };
    let next_label = match sequel {
        Some(LessonSequel::CoachedGame) => tr!("Play a coached game"),
        Some(LessonSequel::Lesson(_)) => tr!("Next lesson"),
        None => tr!("Finish"),
    };
    let has_puzzles = screen.lesson.theme.is_some();
    Panel {
        heading: heading(screen),
        talk: Talk::closing(tr!("Lesson done"), outlook),
        answers: Vec::new(),
        extra: has_puzzles.then(|| Button::new(tr!("Puzzles on this"), LessonEvent::Practise)),
        previous: None,
        next: Button::new(next_label, LessonEvent::Next).primary(),
    }
}
