//! The coach's screens: a review, a run of puzzles and the lesson.

mod exercise;
mod lesson;
mod practice;
mod review;

pub use exercise::{Exercise, Stage};
pub use lesson::LessonScreen;
pub use practice::{Practice, tally};
pub use review::{Reviewing, Work};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Shows the reviewed game after this many moves.
    Seek(usize),
    /// Stops a review, or starts it again.
    ToggleWork,
    /// Goes back to before the wrong move.
    TryAgain,
    Reveal,
    /// On to the next mistake, puzzle or step.
    Next,
    Previous,
}
