//! Reading a teacher's lessons, and knowing which of them are done.

use std::fs;

use super::{Home, sample};
use crate::lessons;

fn add_lesson(home: &Home, name: &str) {
    home.write(&format!("lessons/{name}.ron"), &sample("lesson-1.ron"));
}

/// Returns whether each lesson is done, in the order of their names.
fn done_lessons(home: &Home) -> Vec<bool> {
    let done = home.progress().done_lessons;
    let found = lessons::read_all(&home.folders().lessons());
    found.lessons.iter().map(|lesson| done.contains(&lesson.id)).collect()
}

#[test]
fn a_teachers_lessons_are_read_in_order_and_a_bad_one_is_reported() {
    let home = Home::new();
    add_lesson(&home, "2-fours");
    add_lesson(&home, "1-b");
    home.write("lessons/3.ron", &sample("lesson-1.ron").replace("f6 g6", "f6 f6"));

    let found = lessons::read_all(&home.folders().lessons());
    let ids: Vec<_> = found.lessons.iter().map(|lesson| &lesson.id).collect();
    assert_eq!(ids, ["own/1-b", "own/2-fours"]);
    assert_eq!(found.bad_files[0].to_string(), r#""3.ron": step 1: f6 is occupied"#);
}

#[test]
fn lessons_that_differ_only_in_their_numbers_each_have_their_own_progress() {
    // Version 2 of the progress has a lesson's name without its number.
    let old_progress =
        sample("progress-2.ron").replace("lessons: [", r#"lessons: ["own/week", "own/forks","#);
    let home = Home::with_file("progress.ron", &old_progress);
    for name in ["01-week", "02-week", "03-forks"] {
        add_lesson(&home, name);
    }
    // An old name goes to the first lesson that has it. The rest of the sample is kept.
    assert_eq!(done_lessons(&home), [true, false, true]);
    assert_eq!(home.progress().attempts.len(), 3);
    assert_eq!(home.progress().reviewed_games.len(), 1);

    fs::remove_file(home.path("lessons/01-week.ron")).unwrap();
    add_lesson(&home, "00-forks");
    // The lessons are now 00-forks, 02-week and 03-forks. The ids were upgraded once, above.
    assert_eq!(done_lessons(&home), [false, false, true]);
}
