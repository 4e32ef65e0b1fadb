//! The panel of a retry, in which the player looks for a better move than one in a reviewed game.

use gomoku_app::screens::learn::{ExerciseEvent, ReviewEvent, ReviewScreen};
use gomoku_catalogue::tr;
use gomoku_coach::puzzle::Theme;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side};
use crate::gui::words;

/// The panel of the retry on `screen`, if one is under way.
pub fn panel(screen: &ReviewScreen) -> Option<Panel<ReviewEvent>> {
    let exercise = screen.retry()?;
    let is_lost = screen.is_position_lost();
    let heading = Heading {
        back_label: tr!("Review"),
        side: Some(Side::to_move(&exercise.problem.state)),
        ..Heading::new(tr!("Try again"), tr!("The position before the mistake"))
    };
    let problem = ProblemWords {
        instructions: words::exercises::instructions(&exercise.problem, Theme::OwnMistake),
        praise: if is_lost {
            tr!("That holds out longer. The game was lost already against the best attack.")
        } else {
            String::new()
        },
        ..ProblemWords::goal_of(exercise)
    };
    let is_solved = exercise.is_solved();
    let go_on = Button::new(tr!("Go on with the review"), ReviewEvent::Next);
    Some(Panel {
        heading,
        talk: attempt::talk(exercise, problem, ReviewEvent::Retry(ExerciseEvent::WatchRefutation)),
        answers: attempt::answers(exercise, ReviewEvent::Retry),
        extra: is_solved.then(|| Button::new(tr!("Play on from here"), ReviewEvent::PlayOn)),
        previous: None,
        next: go_on.primary_if(is_solved),
    })
}
