//! The way in to the course, the puzzles and the player's progress.

use std::sync::Arc;

use gomoku_coach::course::{Lesson, course};
use gomoku_store::lessons::Lessons;

use super::Event;
use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::FileTask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnTab {
    Lessons,
    Puzzles,
    Progress,
}

pub struct LearnScreen {
    pub tab: LearnTab,
    /// The built-in ones, and then a teacher's.
    pub lessons: Vec<Arc<Lesson>>,
    reading: Option<Pending<Lessons>>,
}

impl LearnScreen {
    pub(in super::super) fn open(tab: LearnTab, cx: &mut Context) -> Self {
        cx.has_unreviewed_games = true;
        Self {
            tab,
            lessons: course().to_vec(),
            reading: Some(cx.start(|ticket| FileTask::ReadLessons { ticket })),
        }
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

impl Behaviour for LearnScreen {
    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        let Lessons { lessons, bad_files } = reply.complete(&mut self.reading)?.ok()?;
        self.lessons.extend(lessons.into_iter().map(Arc::new));
        cx.notices.set_skipped(bad_files);
        None
    }
}
