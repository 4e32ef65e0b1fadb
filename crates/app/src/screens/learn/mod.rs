//! The coach's screens: a review, the course, runs of puzzles, and a drill.

mod drill;
mod exercise;
mod hub;
mod lesson;
mod placement;
mod playback;
mod practice;
mod review;

pub use drill::{DrillScreen, Prompt};
pub use exercise::{Exercise, Stage};
use gomoku_rules::Colour;
pub use hub::{LearnScreen, LearnTab};
pub use lesson::{LessonScreen, Showing};
pub use placement::PlacementTest;
pub use practice::{PracticePlan, PracticeScreen};
pub use review::{ReviewScreen, Work};

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Show(LearnTab),
    /// By its place among the hub's lessons.
    OpenLesson(usize),
    /// Shows the reviewed game after this many moves.
    Seek(usize),
    /// Stops a review, or starts it again.
    ToggleWork,
    /// Lists every mistake, or only the key moments.
    ListAll(bool),
    /// Goes back to before the wrong move, or starts a run again.
    TryAgain,
    Reveal,
    /// Plays a line out on the board, from its start.
    Watch,
    Choose(Colour),
    /// Starts a game from the better move.
    PlayOn,
    /// Opens the puzzles that go with a lesson.
    Practise,
    /// On to the next mistake, puzzle or step.
    Next,
    Previous,
}
