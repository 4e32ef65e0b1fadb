//! What the coach says about an attempt at a problem, and the buttons that go with one.
//!
//! A *refutation* says why a wrong move fails, and has the line of moves that shows it.

use gomoku_app::screens::game::HintStep;
use gomoku_app::screens::learn::{Exercise, ExerciseEvent, ExerciseStage};
use gomoku_catalogue::tr;
use gomoku_rules::Colour;

use super::panel::{Button, Talk};
use crate::gui::{ui, words};

/// The words that a screen has for its problem.
pub struct ProblemWords {
    /// The headline until the first move is made.
    pub goal: String,
    pub instructions: String,
    /// Whether the coach explains the solution, once the problem is solved.
    pub explains_solution: bool,
    /// What the coach says after that.
    pub praise: String,
}

impl ProblemWords {
    /// Words that say no more than what the problem asks for.
    pub fn goal_of(exercise: &Exercise) -> Self {
        Self {
            goal: words::exercises::goal(&exercise.problem.goal),
            instructions: String::new(),
            explains_solution: true,
            praise: String::new(),
        }
    }
}

/// What the coach says: at first the problem, and then how the attempt at it went. `watch_again` is
/// the screen's event for playing out a refutation once more.
pub fn talk<E>(exercise: &Exercise, problem: ProblemWords, watch_again: E) -> Talk<E> {
    let has_line_to_watch = match &exercise.stage {
        ExerciseStage::Wrong { refutation, .. } => refutation.line.len() > 1,
        _ => false,
    };
    Talk {
        speech: Some(speech(exercise, problem)),
        watch_again: has_line_to_watch.then_some(watch_again),
        ..Talk::silent(stage(exercise))
    }
}

fn stage(exercise: &Exercise) -> ui::ExerciseStage {
    match exercise.stage {
        ExerciseStage::Open => ui::ExerciseStage::Open,
        ExerciseStage::Checking { .. } | ExerciseStage::Revealing(..) => ui::ExerciseStage::Busy,
        ExerciseStage::Revealed(..)
        | ExerciseStage::Wrong { .. }
        | ExerciseStage::CoachFailed
        | ExerciseStage::Solved => ui::ExerciseStage::Judged,
    }
}

fn speech(exercise: &Exercise, problem: ProblemWords) -> ui::SpeechInfo {
    use ui::Tone::{Bad, Good, Plain};
    let say = |tone, headline: String, text: String| ui::SpeechInfo {
        tone,
        headline: headline.into(),
        text: text.into(),
    };
    let has_moved = exercise.game.past().count() > 0;
    let solver = exercise.problem.state.turn();
    match &exercise.stage {
        ExerciseStage::Open if has_moved => {
            say(Plain, tr!("Right. Keep going"), problem.instructions)
        }
        ExerciseStage::Open => say(Plain, problem.goal, problem.instructions),
        ExerciseStage::Checking { .. } | ExerciseStage::Revealing(..) => {
            say(Plain, tr!("Thinking…"), problem.instructions)
        }
        ExerciseStage::Revealed(right, step) => {
            let headline = match step {
                HintStep::Idea | HintStep::Area => problem.goal,
                HintStep::Move => tr!("Play {}", right.point),
            };
            say(Plain, headline, words::exercises::help(right, *step, solver))
        }
        ExerciseStage::Wrong { refutation, .. } => {
            let text = words::exercises::refutation(refutation, solver);
            if refutation.is_beside_the_point() {
                say(Plain, tr!("Good, but try another"), text)
            } else {
                say(Bad, tr!("Not that one"), text)
            }
        }
        ExerciseStage::Solved => {
            let explanation =
                if problem.explains_solution { explanation(exercise) } else { String::new() };
            say(Good, tr!("Solved"), words::paragraphs(&[&explanation, &problem.praise]))
        }
        ExerciseStage::CoachFailed => {
            say(Bad, tr!("The coach could not check that"), problem.instructions)
        }
    }
}

fn explanation(exercise: &Exercise) -> String {
    let solver = exercise.problem.state.turn();
    let idea = exercise.key_moves.first().map(|key_move| &key_move.idea);
    let rows = match idea {
        Some(_) => words::ideas::solution(&exercise.key_moves, solver),
        None => words::exercises::achievement(&exercise.problem.goal),
    };
    match &exercise.purpose {
        Some(purpose) => words::purposes::of_solution(purpose, rows, idea, solver),
        None => rows,
    }
}

/// The buttons for a problem, of which a solved one has none. `wrap` turns an exercise's event into
/// the screen's own type of event.
pub fn answers<E>(exercise: &Exercise, wrap: fn(ExerciseEvent) -> E) -> Vec<Button<E>> {
    if exercise.is_solved() {
        return Vec::new();
    }
    if exercise.asks_for_colour() {
        let choose =
            |colour| Button::new(words::colour(colour), wrap(ExerciseEvent::Choose(colour)));
        return vec![choose(Colour::Black), choose(Colour::White)];
    }
    let mut buttons = Vec::new();
    if exercise.is_stuck() {
        let try_again = Button::new(tr!("Try again"), wrap(ExerciseEvent::TryAgain));
        buttons.push(try_again.primary());
    }
    let help_label = match exercise.next_help {
        HintStep::Idea | HintStep::Area => tr!("Hint"),
        HintStep::Move => tr!("Show me"),
    };
    if !matches!(exercise.stage, ExerciseStage::Revealed(_, HintStep::Move)) {
        buttons.push(Button::new(help_label, wrap(ExerciseEvent::Help)));
    }
    buttons
}
