//! The words of the course and its exercises.

use gomoku_catalogue::{COURSE_CONTEXT, Locale};

/// A lesson's text in the reader's language. A text that is not in the built-in course, such as
/// most of a teacher's own lesson, stays as it is written.
pub fn lesson_text(written: &str) -> &str {
    Locale::current().translate(COURSE_CONTEXT, written)
}
