//! The lessons. Each is a file, which `docs/lessons.md` describes.

mod file;
mod proof;

use std::sync::{Arc, LazyLock};

pub use file::{Claim, LessonFile, StepError, VERSION, unnumbered_name};
use gomoku_rules::{Point, State};
use include_dir::{Dir, include_dir};
pub use proof::prove;

use super::problem::Problem;
use super::puzzle::Theme;

/// The id of the lesson that starts from nothing.
pub const FIRST_LESSON: &str = "five-in-a-row";

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../course");

#[derive(Debug)]
pub struct Lesson {
    /// Progress is kept under it. A built-in lesson's is its file's name, without the number in front.
    pub id: String,
    pub title: String,
    pub chapter: String,
    /// The puzzles that practise it.
    pub theme: Option<Theme>,
    /// Those that teach, and then the problems. There is at least one.
    pub steps: Vec<LessonStep>,
}

#[derive(Debug)]
pub struct LessonStep {
    pub text: String,
    /// Said once the step is done.
    pub praise: String,
    /// Whether the player is on their own, with no rings on the threats.
    pub is_problem: bool,
    /// Points with a letter each, from A.
    pub marks: Vec<Point>,
    pub activity: StepActivity,
    claims: Vec<Claim>,
}

#[derive(Debug)]
pub enum StepActivity {
    /// These moves are played out from this position.
    Watch { start: State, line: Vec<Point> },
    /// With what a win turns on.
    Solve { problem: Problem, theme: Option<Theme> },
}

impl LessonStep {
    pub fn start(&self) -> &State {
        match &self.activity {
            StepActivity::Watch { start: state, .. }
            | StepActivity::Solve { problem: Problem { state, .. }, .. } => state,
        }
    }
}

/// The built-in lessons, in the order of their files' names.
pub fn course() -> &'static [Arc<Lesson>] {
    static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let mut files: Vec<_> = FILES.files().collect();
        files.sort_by_key(|file| file.path());
        let read = |file: &include_dir::File| {
            let read: LessonFile = ron::de::from_bytes(file.contents()).ok()?;
            Some(read.into_lesson(file.path()).ok()?.into())
        };
        files.into_iter().map(|it| read(it).expect("the built-in lessons are sound")).collect()
    });
    &COURSE
}

pub fn find(id: &str) -> Option<Arc<Lesson>> {
    course().iter().find(|lesson| lesson.id == id).cloned()
}
