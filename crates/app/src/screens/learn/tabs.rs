//! The way in to learning: the lessons, the puzzles and the player's progress, in three tabs.

use std::sync::Arc;

use gomoku_coach::course::{Lesson, course};
use gomoku_store::lessons::Lessons;

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::screens::{Behaviour, Nav, Route};
use crate::task::FileTask;

/// A page of the [`LearnScreen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnTab {
    Lessons,
    Puzzles,
    Progress,
}

/// What the user does on the [`LearnScreen`].
#[derive(Clone, Copy, Debug)]
pub enum LearnEvent {
    ShowTab(LearnTab),
    /// Opens the lesson with this index in [`LearnScreen::lessons`].
    OpenLesson(usize),
}

/// The screen from which lessons and puzzles are chosen.
pub struct LearnScreen {
    pub tab: LearnTab,
    /// The built-in lessons, followed by a teacher's own once they have been read from the disk.
    pub lessons: Vec<Arc<Lesson>>,
    reading_own_lessons: Option<Pending<Lessons>>,
}

impl LearnScreen {
    pub(crate) fn open(tab: LearnTab, cx: &mut Context) -> Self {
        // This starts a background review, so that the progress tab also counts games that were
        // imported, or played in another window.
        cx.has_unreviewed_games = true;
        let reading = cx.start(|ticket| FileTask::ReadLessons { ticket });
        Self { tab, lessons: course().to_vec(), reading_own_lessons: Some(reading) }
    }

    pub(crate) fn update(&mut self, event: LearnEvent) -> Option<Nav> {
        match event {
            LearnEvent::ShowTab(tab) => {
                self.tab = tab;
                None
            }
            LearnEvent::OpenLesson(index) => {
                let lesson = self.lessons.get(index)?;
                Some(Nav::Push(Route::Lesson(lesson.clone())))
            }
        }
    }
}

impl Behaviour for LearnScreen {
    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(Ok(own)) = reply.complete(&mut self.reading_own_lessons) {
            self.lessons.extend(own.lessons.into_iter().map(Arc::new));
            cx.notices.set_skipped(own.bad_files);
        }
        None
    }
}
