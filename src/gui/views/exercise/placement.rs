//! The panel of the placement test, which finds the lesson that a player should start with.

use gomoku_app::screens::learn::{PlacementEvent, PlacementTest};
use gomoku_catalogue::tr;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side, Talk};
use crate::gui::words;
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
    if test.is_over {
        // The meter fills as far as the parts that were passed.
        let heading = Heading::new(tr!("Where to start"), tr!("The test is over"));
        return Heading {
            number: test.chapters_passed,
            count: Some(count),
            is_over: true,
            ..heading
        };
    }
    Heading {
        number,
        count: Some(count),
        side: Some(Side::to_move(&test.exercise.problem.state)),
        ..Heading::new(tr!("Where to start"), tr!("Part {} of {}", number, count))
    }
}

fn talk(test: &PlacementTest) -> Talk<PlacementEvent> {
    if test.is_over {
        return result(test);
    }
    let instructions = words::exercises::task(&test.exercise.problem);
    let problem = ProblemWords { instructions, ..ProblemWords::goal_of(&test.exercise) };
    attempt::talk(&test.exercise, problem, PlacementEvent::WatchRefutation)
}

fn result(test: &PlacementTest) -> Talk<PlacementEvent> {
    // Each problem that is solved passes one part.
    let passed = test.chapters_passed;
    let mut paragraphs = vec![tr!("Problems solved: {} of {}.", passed, test.problems_set)];
    if passed > 0 {
        let chapters: Vec<_> = test.passed_chapters().map(lesson_text).collect();
        paragraphs.push(tr!("You can skip these chapters: {}.", words::list(&chapters)));
    }
    let title = test.recommended_lesson().map_or("", |lesson| lesson_text(&lesson.title));
    paragraphs.push(tr!("Start with “{}”. Every lesson stays open to you.", title));
    let score = tr!("Parts passed: {} of {}", passed, PlacementTest::CHAPTERS);
    Talk::closing(score, paragraphs.join("\n\n"))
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
