//! The panel of the placement test, which finds the lesson that a player should start with.

use gomoku_app::screens::learn::{PlacementEvent, PlacementTest};
use gomoku_catalogue::tr;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side, Talk};
use crate::gui::words::course::lesson_text;

pub fn panel(test: &PlacementTest) -> Panel<PlacementEvent> {
    Panel {
        heading: heading(test),
        talk: talk(test),
        answers: Vec::new(),
        extra: None,
        previous: None,
        next: next_button(test),
    }
}

fn heading(test: &PlacementTest) -> Heading {
    let count = PlacementTest::CHAPTERS;
    let number = (test.chapters_passed + 1).min(count);
    Heading {
        number,
        count: Some(count),
        is_over: test.is_over,
        side: Some(Side::to_move(&test.exercise.problem.state)),
        ..Heading::new(tr!("Where to start"), tr!("Part {} of {}", number, count))
    }
}

fn talk(test: &PlacementTest) -> Talk<PlacementEvent> {
    if test.is_over {
        let title = test.recommended_lesson().map_or("", |lesson| lesson_text(&lesson.title));
        let advice = tr!("Start with “{}”. Every lesson stays open to you.", title);
        return Talk::closing(tr!("The test is over"), advice);
    }
    let instructions = lesson_text(&test.step.text).to_owned();
    let problem = ProblemWords { instructions, ..ProblemWords::goal_of(&test.exercise) };
    attempt::talk(&test.exercise, problem, PlacementEvent::WatchRefutation)
}

fn next_button(test: &PlacementTest) -> Button<PlacementEvent> {
    if test.is_over {
        Button::new(tr!("Start the lesson"), PlacementEvent::Next).primary()
    } else if test.exercise.is_solved() || test.exercise.is_stuck() {
        Button::new(tr!("Next"), PlacementEvent::Next).primary()
    } else {
        Button::new(tr!("I don't know"), PlacementEvent::Next)
    }
}
