//! The way in to the course, the puzzles and the player's progress.

use std::sync::Arc;

use super::Event;
use crate::app::context::Context;
use crate::app::pending::{Pending, Reply};
use crate::app::screens::{Behaviour, Nav, Route};
use crate::app::task::Task;
use crate::coach::course::{Lesson, course};
use crate::store::lessons::Lessons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Lessons,
    Puzzles,
    Progress,
}

pub struct Hub {
    pub tab: Tab,
    /// The built-in ones, and then a teacher's.
    pub lessons: Vec<Arc<Lesson>>,
    reading: Option<Pending<Lessons>>,
}

impl Hub {
    pub(in super::super) fn open(tab: Tab, cx: &mut Context) -> Self {
        cx.has_homework = true;
        Self { tab, lessons: course().to_vec(), reading: Some(cx.start(Task::ReadLessons)) }
    }

    pub(in super::super) fn update(&mut self, event: Event) -> Option<Nav> {
        match event {
            Event::Show(tab) => self.tab = tab,
            Event::OpenLesson(place) => {
                return Some(Nav::Push(Route::Lesson(self.lessons.get(place)?.clone())));
            }
            _ => {}
        }
        None
    }
}

impl Behaviour for Hub {
    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        let Lessons { lessons, bad_files } = reply.settle(&mut self.reading)?.ok()?;
        self.lessons.extend(lessons.into_iter().map(Arc::new));
        cx.notices.set_skipped(bad_files);
        None
    }
}
