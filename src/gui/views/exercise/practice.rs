//! The panel of a series of puzzles.

use gomoku_app::Context;
use gomoku_app::screens::learn::{
    Exercise, ExerciseEvent, PracticeEvent, PracticePlan, PracticeScreen,
};
use gomoku_catalogue::tr;
use gomoku_coach::problem::Goal;
use gomoku_coach::progress::AttemptResult;
use gomoku_coach::puzzle::OwnProblems;

use super::attempt::{self, ProblemWords};
use super::panel::{Button, Heading, Panel, Side, Talk};
use crate::gui::words::reasons::two_sentences;
use crate::gui::{ui, words};

pub fn panel(practice: &PracticeScreen, cx: &Context) -> Panel<PracticeEvent> {
    let mut panel =
        if practice.is_over { closing_panel(practice, cx) } else { puzzle_panel(practice, cx) };
    if let PracticePlan::File { problems, .. } = &practice.plan {
        let footnote = |text: String| ui::Footnote { text: text.into(), is_comment: false };
        panel.talk.footnotes.extend(remarks_on_file(problems).into_iter().map(footnote));
    }
    panel
}

fn puzzle_panel(practice: &PracticeScreen, cx: &Context) -> Panel<PracticeEvent> {
    let exercise = &practice.exercise;
    let watch_again = PracticeEvent::Exercise(ExerciseEvent::WatchRefutation);
    let next = if exercise.is_solved() {
        Button::new(tr!("Next puzzle"), PracticeEvent::Next).primary()
    } else {
        Button::new(tr!("Skip"), PracticeEvent::Next)
    };
    let mut panel = Panel {
        heading: heading(practice, cx),
        talk: attempt::talk(exercise, problem_words(practice), watch_again),
        answers: Vec::new(),
        extra: None,
        previous: None,
        next,
    };
    if let Some(note) = practice.teachers_note() {
        if !note.comment.is_empty() {
            panel.talk.teaching.push(note.comment.clone());
        }
        if exercise.is_solved() && !note.explanation.is_empty() {
            let text = note.explanation.as_str().into();
            panel.talk.footnotes.push(ui::Footnote { text, is_comment: true });
        }
    }
    if !practice.plan.is_timed() {
        panel.answers = attempt::answers(exercise, PracticeEvent::Exercise);
        panel.previous = (practice.puzzle_number() > 1).then_some(PracticeEvent::Previous);
    }
    panel
}

fn closing_panel(practice: &PracticeScreen, cx: &Context) -> Panel<PracticeEvent> {
    let mut panel = Panel {
        heading: heading(practice, cx),
        talk: Talk::closing(
            tr!("That is all of them"),
            tr!("Any that you got wrong will come back."),
        ),
        answers: Vec::new(),
        extra: None,
        previous: None,
        next: Button::new(tr!("Finish"), PracticeEvent::Next).primary(),
    };
    if practice.plan.is_timed() {
        panel.talk =
            Talk::closing(tr!("Time is up"), tr!("Your best is {}.", cx.progress.best_run));
        let run_again = Button::new(tr!("Run again"), PracticeEvent::RunAgain);
        panel.extra = Some(run_again.with_icon(ui::ExerciseIcon::Timer));
    }
    if let Some(lesson) = practice.next_lesson(cx) {
        let outlook = tr!("The next lesson is “{}”.", words::course::lesson_text(&lesson.title));
        panel.talk = Talk::closing(tr!("That is all of them"), outlook);
        panel.next = Button::new(tr!("Start the lesson"), PracticeEvent::Next).primary();
    }
    panel
}

fn heading(practice: &PracticeScreen, cx: &Context) -> Heading {
    Heading {
        number: practice.puzzle_number(),
        count: practice.puzzle_count(),
        is_over: practice.is_over,
        side: Some(Side::to_move(&practice.exercise.problem.state)),
        ..Heading::new(title(practice, cx), subtitle(practice, cx))
    }
}

fn title(practice: &PracticeScreen, cx: &Context) -> String {
    match &practice.plan {
        PracticePlan::Puzzles(_) => match practice.shown_theme() {
            Some(theme) => words::course::theme(theme),
            None => tr!("Puzzles at your level"),
        },
        PracticePlan::Today => tr!("Today"),
        PracticePlan::Due => tr!("Your mistakes"),
        PracticePlan::Examples(_) => tr!("From your losses"),
        PracticePlan::TimedRun => match practice.time_left(cx.now.instant) {
            Some(time_left) => words::clock(time_left),
            None => tr!("Timed run"),
        },
        PracticePlan::File { name, .. } => {
            let title = practice.teachers_note().map(|note| &note.title);
            let title = title.filter(|title| !title.is_empty() && !practice.is_over);
            words::one_line(title.unwrap_or(name)).into()
        }
    }
}

fn subtitle(practice: &PracticeScreen, cx: &Context) -> String {
    if practice.plan.is_timed() || practice.is_over {
        return tr!("{n} solved" | "{n} solved" % practice.solved_count);
    }
    let puzzle = practice.puzzle();
    if let Some(count) = practice.puzzle_count() {
        let which = tr!("Puzzle {} of {}", practice.puzzle_number(), count);
        let theme = practice.shown_theme().map(words::course::theme).unwrap_or_default();
        return words::dotted(&[&which, &theme]);
    }
    let puzzles_rating = tr!("Rated {}", puzzle.rating.unwrap_or(0));
    match cx.progress.settled_puzzle_rating() {
        Some(players_rating) => words::dotted(&[&puzzles_rating, &tr!("you: {}", players_rating)]),
        None => puzzles_rating,
    }
}

fn problem_words(practice: &PracticeScreen) -> ProblemWords {
    let puzzle = practice.puzzle();
    let problem = &practice.exercise.problem;
    ProblemWords {
        goal: match puzzle.moves() {
            Some(moves) => words::exercises::win_in(moves),
            None => words::exercises::goal(&problem.goal),
        },
        instructions: match practice.shown_theme() {
            Some(theme) => words::exercises::instructions(problem, theme),
            None => words::exercises::task(problem),
        },
        explains_solution: true,
        praise: praise(&practice.exercise),
    }
}

fn praise(exercise: &Exercise) -> String {
    let mut praise = String::new();
    if matches!(exercise.problem.goal, Goal::Hold(_)) {
        praise = tr!("That holds, and nothing else does.");
    }
    if exercise.result != Some(AttemptResult::Solved) {
        praise = two_sentences(&praise, &tr!("This one will come back, turned another way."));
    }
    praise
}

/// What the player should know about how their file was read.
fn remarks_on_file(problems: &OwnProblems) -> Vec<String> {
    let mut remarks = Vec::new();
    if problems.left_out > 0 {
        remarks.push(tr!(
            "{n} position is left out, as it is damaged or has no solution that the coach can find."
            | "{n} positions are left out, as they are damaged or have no solution that the coach can find."
            % problems.left_out
        ));
    }
    if let Some(rule) = problems.assumed_rule {
        remarks.push(tr!("The file names no rule, so {} is assumed.", words::rule(rule)));
    }
    if problems.warnings > 0 {
        remarks.push(tr!("Parts of the file were guessed or passed over. Open it on the study board to see which."));
    }
    remarks
}
