//! The panel of a retry, in which the player looks for a better move than one in a reviewed game.

use gomoku_app::screens::learn::{Exercise, ExerciseEvent, ReviewEvent};
use gomoku_catalogue::tr;
use gomoku_coach::puzzle::Theme;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side};
use crate::gui::words;

pub fn panel(exercise: &Exercise) -> Panel<ReviewEvent> {
    let heading = Heading {
        back_label: tr!("Review"),
        side: Some(Side::to_move(&exercise.problem.state)),
        ..Heading::new(tr!("Try again"), tr!("The position before the mistake"))
    };
    let problem = ProblemWords {
        instructions: words::exercises::instructions(&exercise.problem, Theme::OwnMistake),
        ..ProblemWords::goal_of(exercise)
    };
    let is_solved = exercise.is_solved();
    let go_on = Button::new(tr!("Go on with the review"), ReviewEvent::Next);
    Panel {
        heading,
        talk: attempt::talk(exercise, problem, ReviewEvent::Retry(ExerciseEvent::WatchRefutation)),
        answers: attempt::answers(exercise, ReviewEvent::Retry),
        extra: is_solved.then(|| Button::new(tr!("Play on from here"), ReviewEvent::PlayOn)),
        previous: None,
        next: go_on.primary_if(is_solved),
    }
}
