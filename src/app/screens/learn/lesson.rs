//! Going through the lesson.

use super::Event;
use crate::app::aim::{Aim, Input};
use crate::app::context::{Context, Sound};
use crate::app::scene::{Marks, Scene};
use crate::app::screens::{Behaviour, Nav};
use crate::coach::lesson::Lesson;
use crate::store::{Progress, Settings};

pub struct LessonScreen {
    pub lesson: Lesson,
    aim: Aim,
}

impl LessonScreen {
    pub(in super::super) fn at(step: usize) -> Self {
        Self { lesson: Lesson::at(step), aim: Aim::default() }
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match (event, self.lesson.step()) {
            (Event::Next, step) if step + 1 == Lesson::STEPS => {
                cx.achieve(Progress { lesson_done: true, ..Progress::default() });
                return Some(Nav::Back);
            }
            (Event::Next, step) => *self = Self::at(step + 1),
            (Event::Previous, step) => *self = Self::at(step.saturating_sub(1)),
            _ => {}
        }
        None
    }
}

impl Behaviour for LessonScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let (game, state) = (self.lesson.game(), self.lesson.game().state());
        let mut marks =
            self.lesson.goal().map(|_| Marks::aiming(&self.aim, state)).unwrap_or_default();
        (marks.ring, marks.traps) = (self.lesson.clue(), self.lesson.traps());
        if state.to_move().is_some() {
            marks.add_threats(state);
            // Finding the point is the learner's part.
            marks.targets.clear();
        }
        Some(Scene { game, aim: Some(&self.aim), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        match (input, self.lesson.goal()) {
            (Input::Enter, None) => return self.update(Event::Next, cx),
            (Input::Hover(_), None) | (_, Some(_)) => {}
            (_, None) => return None,
        }
        let point = self.aim.handle(input, self.lesson.game().state())?;
        match self.lesson.place(point) {
            Ok(()) if self.lesson.miss().is_none() => cx.sound(Sound::Stone),
            placed => self.aim.rebuff = placed.err().map(Into::into),
        }
        None
    }
}
