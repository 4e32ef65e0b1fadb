//! The coach's screens: the overview of the player's progress, reviews, puzzles and the lesson.

mod exercise;
mod lesson;
mod practice;
mod review;
#[cfg(test)]
mod tests;

pub use exercise::{Exercise, Stage};
pub use lesson::{Goal, Lesson, Topic};
pub use practice::{Practice, tally};
pub use review::{Reviewing, Work};

use super::play::{Aim, Refusal};
use super::study::Origin;
use super::tutor::Response;
use super::{Context, Screen};
use crate::coach::puzzle::Theme;
use crate::game::{Game, Point};
use crate::record::Record;

pub enum Page {
    Overview,
    Review(Box<Reviewing>),
    Practice(Box<Practice>),
    Lesson(Box<Lesson>),
}

/// Where the coach's screens begin.
#[derive(Debug)]
pub enum Entrance {
    Overview,
    Review(Box<Record>, Origin),
    Practice(Theme),
    Lesson,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Point(Option<Point>),
    Press(Point),
    Type(char),
    Nudge {
        right: isize,
        up: isize,
    },
    Enter,
    Erase,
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

pub struct Learn {
    page: Page,
    aim: Aim,
    refusal: Option<Refusal>,
}

impl Learn {
    pub(super) fn enter(entrance: Entrance, cx: &mut Context) -> Self {
        Self::at(match entrance {
            Entrance::Overview => Page::Overview,
            Entrance::Review(record, origin) => {
                Page::Review(Box::new(Reviewing::start(*record, origin, cx)))
            }
            Entrance::Practice(theme) => Practice::start(theme, &cx.progress)
                .map_or(Page::Overview, |practice| Page::Practice(Box::new(practice))),
            Entrance::Lesson => Page::Lesson(Box::new(Lesson::at(0))),
        })
    }

    fn at(page: Page) -> Self {
        Self { page, aim: Aim::default(), refusal: None }
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        match &self.page {
            Page::Review(reviewing) => reviewing.retry.as_ref(),
            Page::Practice(practice) => Some(&practice.exercise),
            Page::Overview | Page::Lesson(_) => None,
        }
    }

    fn exercise_mut(&mut self) -> Option<&mut Exercise> {
        match &mut self.page {
            Page::Review(reviewing) => reviewing.retry.as_mut(),
            Page::Practice(practice) => Some(&mut practice.exercise),
            Page::Overview | Page::Lesson(_) => None,
        }
    }

    /// What is on the board.
    pub fn game(&self) -> Option<&Game> {
        self.exercise().map(Exercise::game).or(match &self.page {
            Page::Review(reviewing) => Some(&reviewing.record().game),
            Page::Lesson(lesson) => Some(lesson.game()),
            Page::Overview | Page::Practice(_) => None,
        })
    }

    pub fn awaits_move(&self) -> bool {
        match &self.page {
            Page::Lesson(lesson) => lesson.goal().is_some(),
            _ => self.exercise().is_some_and(Exercise::awaits_move),
        }
    }

    /// Steps back within these screens, or returns the one to leave for.
    pub(super) fn back(&mut self) -> Option<Screen> {
        match &mut self.page {
            Page::Review(reviewing) if reviewing.retry.is_some() => reviewing.retry = None,
            Page::Review(it) if it.origin() == Origin::Library => return Some(Screen::Library),
            Page::Overview | Page::Review(_) => return Some(Screen::Home),
            Page::Practice(_) | Page::Lesson(_) => *self = Self::at(Page::Overview),
        }
        None
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) {
        if !matches!(event, Event::Point(_)) {
            self.refusal = None;
        }
        let state = self.game().filter(|_| self.awaits_move()).map(|game| game.state().clone());
        match (event, state) {
            (Event::Point(point), _) => self.aim.point_at(point),
            (Event::Press(point), Some(_)) => {
                self.aim.drop_keys();
                self.refusal = self.place(point, cx).err();
            }
            (Event::Type(character), Some(_)) => self.aim.push(character),
            (Event::Nudge { right, up }, Some(state)) => self.aim.nudge(right, up, &state),
            (Event::Erase, _) => self.aim.erase(),
            (Event::Enter, Some(_)) => {
                let point = self.aim.enter().map(|point| point.map_err(Refusal::NotAPoint));
                self.refusal = point.and_then(|point| point.and_then(|p| self.place(p, cx)).err());
            }
            (Event::Enter, None) if self.exercise().is_some_and(Exercise::went_wrong) => {
                self.steer(Event::TryAgain, cx);
            }
            (Event::Enter, None) => self.steer(Event::Next, cx),
            (Event::Press(_) | Event::Type(_) | Event::Nudge { .. }, None) => {}
            _ => self.steer(event, cx),
        }
    }

    fn place(&mut self, point: Point, cx: &mut Context) -> Result<(), Refusal> {
        let placed = match &mut self.page {
            Page::Lesson(lesson) => lesson.place(point, cx),
            _ => self.exercise_mut().map_or(Ok(()), |exercise| exercise.place(point, cx)),
        };
        placed.map_err(Refusal::Illegal)
    }

    fn steer(&mut self, event: Event, cx: &mut Context) {
        self.aim.drop_keys();
        match (event, self.exercise_mut()) {
            (Event::TryAgain, Some(exercise)) => return exercise.try_again(),
            (Event::Reveal, Some(exercise)) => return exercise.reveal(cx),
            _ => {}
        }
        let goes_on = match &mut self.page {
            Page::Review(reviewing) => return reviewing.update(event, cx),
            Page::Practice(practice) => practice.update(event),
            Page::Lesson(lesson) => lesson.update(event, cx),
            Page::Overview => true,
        };
        if !goes_on {
            self.page = Page::Overview;
        }
    }

    pub(super) fn hear(&mut self, response: &Response, cx: &mut Context) {
        if let Some(exercise) = self.exercise_mut() {
            exercise.hear(response, cx);
        }
        if let Page::Review(reviewing) = &mut self.page {
            reviewing.hear(response, cx);
        }
    }
}
