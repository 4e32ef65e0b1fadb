//! The screens on which the player learns. Each has its own type of event.
//!
//! | Screen | What it is |
//! |---|---|
//! | [`LearnScreen`] | The way in: the lessons, the puzzles and the player's progress, in three tabs |
//! | [`LessonScreen`] | One lesson, step by step |
//! | [`PlacementTest`] | A few problems that find where in the course to start |
//! | [`PracticeScreen`] | A series of puzzles |
//! | [`ReviewScreen`] | A game, with the coach's opinion of each move |
//! | [`DrillScreen`] | A tree of moves, to be learnt by heart |
//!
//! Wherever one of them sets a problem, an [`Exercise`] looks after the attempts to solve it.

mod drill;
mod exercise;
mod exercise_marks;
mod lesson;
mod placement;
mod playback;
mod practice;
mod review;
mod tabs;

pub use drill::{DrillEvent, DrillScreen, DrillStage};
pub use exercise::{Exercise, ExerciseEvent, ExerciseStage};
pub use lesson::{LessonBoard, LessonEvent, LessonScreen, LessonSequel};
pub use placement::{PlacementEvent, PlacementTest};
pub use practice::{PracticeEvent, PracticePlan, PracticeScreen};
pub use review::{Card, ReviewEvent, ReviewList, ReviewScreen, ReviewStage};
pub use tabs::{LearnEvent, LearnScreen, LearnTab};
