//! Lessons, and the built-in course of them.
//!
//! A lesson is written as a file, which `docs/lessons.md` describes. A [`LessonFile`] is such a
//! file as it was parsed, and becomes a [`Lesson`] once its steps are checked to be playable.
//! [`prove`] goes further, and checks that what the steps claim is true.

mod file;
mod proof;
mod read;

use std::sync::{Arc, LazyLock};

use file::Claim;
pub use file::{LessonFile, VERSION};
use gomoku_rules::{Point, State};
use include_dir::{Dir, include_dir};
pub use proof::prove;
pub use read::unnumbered_name;

use crate::problem::Problem;
use crate::puzzle::Theme;

/// The id of the built-in lesson that assumes no knowledge of the game.
pub const FIRST_LESSON: &str = "five-in-a-row";

static BUILT_IN_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../course");

/// A lesson that is ready to be shown. Its texts are as its file has them, untranslated.
#[derive(Debug)]
pub struct Lesson {
    /// What the player's progress knows it by. For a built-in lesson, that is its file's
    /// [`unnumbered_name`].
    pub id: String,
    /// Its name in the list of lessons.
    pub title: String,
    /// The heading that it is listed under.
    pub chapter: String,
    /// The theme of the puzzles that practise it.
    pub theme: Option<Theme>,
    /// The steps that teach, and then the problems. There is at least one step.
    pub steps: Vec<LessonStep>,
}

/// One page of a lesson.
#[derive(Debug)]
pub struct LessonStep {
    /// What the coach says at its start.
    pub text: String,
    /// What the coach says once it is done.
    pub praise: String,
    /// Whether it is one of the problems at the end, in which the board marks no threats.
    pub is_problem: bool,
    /// The points that the text refers to by letter. The first is A.
    pub marks: Vec<Point>,
    /// What happens on the board.
    pub activity: StepActivity,
    /// What the text says of the position, in a form that can be proved.
    claims: Vec<Claim>,
}

/// What happens on the board during a step.
#[derive(Debug)]
pub enum StepActivity {
    /// The player watches moves being played.
    Watch {
        /// The position before the moves.
        start: State,
        /// The moves. With none, the player only looks at the position.
        line: Vec<Point>,
    },
    /// The player solves a problem.
    Solve {
        /// The position, and what to do in it.
        problem: Problem,
        /// The kind of win, if the problem asks for one.
        theme: Option<Theme>,
    },
}

/// What is wrong with a step of a lesson.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {number}: {why}")]
pub struct StepError {
    /// The step's number, from 1. The problems are counted after the steps that teach.
    pub number: usize,
    /// The explanation, in English.
    pub why: String,
}

impl LessonStep {
    /// The kind of win that the step asks for, if it asks for one.
    pub fn theme(&self) -> Option<Theme> {
        match self.activity {
            StepActivity::Watch { .. } => None,
            StepActivity::Solve { theme, .. } => theme,
        }
    }

    /// The position with which the step begins.
    pub fn start(&self) -> &State {
        match &self.activity {
            StepActivity::Watch { start, .. } => start,
            StepActivity::Solve { problem, .. } => &problem.state,
        }
    }
}

/// The built-in lessons, in the order of their files' names.
pub fn course() -> &'static [Arc<Lesson>] {
    static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let mut files: Vec<_> = BUILT_IN_FILES.files().collect();
        files.sort_by_key(|file| file.path());
        files.into_iter().map(read_built_in).collect()
    });
    &COURSE
}

/// The built-in lesson that has this id, if any has.
pub fn find(id: &str) -> Option<Arc<Lesson>> {
    course().iter().find(|lesson| lesson.id == id).cloned()
}

fn read_built_in(file: &include_dir::File) -> Arc<Lesson> {
    let parsed: LessonFile =
        ron::de::from_bytes(file.contents()).expect("a built-in lesson parses");
    let lesson = parsed.into_lesson(file.path()).expect("a built-in lesson can be played");
    Arc::new(lesson)
}
