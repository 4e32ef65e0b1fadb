//! The tab of lessons: a grid of tiles, in which each chapter starts a new row.

use std::sync::Arc;

use gomoku_app::screens::Route;
use gomoku_app::screens::learn::LearnEvent;
use gomoku_coach::course::Lesson;
use gomoku_coach::progress::Progress;
use slint::{ComponentHandle, SharedString};

use super::open;
use crate::gui::port::Port;
use crate::gui::ui::{self, LessonState};
use crate::gui::views::sync;
use crate::gui::words::course::lesson_text;
use crate::gui::words::one_line;

const COLUMNS: usize = 3;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::LessonsView>();
    view.on_open_lesson(port.on_value(|index: i32| LearnEvent::OpenLesson(index as usize)));
    view.on_take_test(port.on(|| open(Route::PlacementTest)));
}

pub fn show(window: &ui::AppWindow, lessons: &[Arc<Lesson>], progress: &Progress) {
    let view = window.global::<ui::LessonsView>();
    let mut tiles = tiles(lessons, progress);
    // The first lesson that is neither done nor skipped is the next one. The markup takes -1 for
    // none.
    match tiles.iter().position(|tile| tile.state == LessonState::Open) {
        Some(next) => {
            tiles[next].state = LessonState::Next;
            view.set_next_index(next as i32);
        }
        None => view.set_next_index(-1),
    }
    let done = tiles.iter().filter(|tile| tile.state == LessonState::Done);
    view.set_done_count(done.count() as i32);
    view.set_lessons(sync(view.get_lessons(), tiles));
}

fn tiles(lessons: &[Arc<Lesson>], progress: &Progress) -> Vec<ui::LessonInfo> {
    let mut tiles = Vec::new();
    let mut first_row = 0;
    let chapters = lessons.chunk_by(|lesson, next| lesson.chapter == next.chapter);
    for (chapter, chapter_number) in chapters.zip(1..) {
        for (index, lesson) in chapter.iter().enumerate() {
            let is_first = index == 0;
            tiles.push(ui::LessonInfo {
                title: one_line(lesson_text(&lesson.title)),
                heading: if is_first {
                    one_line(lesson_text(&lesson.chapter))
                } else {
                    SharedString::new()
                },
                state: state(lesson, progress),
                row: (first_row + index / COLUMNS) as i32,
                column: (index % COLUMNS) as i32,
                chapter_number,
            });
        }
        first_row += chapter.len().div_ceil(COLUMNS);
    }
    tiles
}

fn state(lesson: &Lesson, progress: &Progress) -> LessonState {
    if progress.done_lessons.contains(&lesson.id) {
        LessonState::Done
    } else if progress.skipped_lessons.contains(&lesson.id) {
        LessonState::Skipped
    } else {
        LessonState::Open
    }
}
