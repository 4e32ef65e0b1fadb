//! A run of puzzles on one theme.

use super::{Event, Exercise};
use crate::app::aim::Input;
use crate::app::context::Context;
use crate::app::pending::Reply;
use crate::app::scene::Scene;
use crate::app::screens::{Behaviour, Nav};
use crate::coach::puzzle::{Puzzle, Theme, bank};
use crate::store::{Progress, Settings};

pub struct Practice {
    /// Fixed at the start, so that solving one does not renumber the rest.
    puzzles: Vec<Puzzle>,
    index: usize,
    pub exercise: Exercise,
}

fn built_in(theme: Theme) -> impl Iterator<Item = &'static Puzzle> {
    bank().iter().filter(move |puzzle| puzzle.theme == theme)
}

/// How many of a theme's puzzles are solved, and how many there are.
pub fn tally(theme: Theme, progress: &Progress) -> (usize, usize) {
    if theme == Theme::OwnMistake {
        let all = progress.mistakes.len();
        return (all - progress.open_mistakes().len(), all);
    }
    let solved = built_in(theme).filter(|puzzle| progress.solved.contains_key(&puzzle.id()));
    (solved.count(), built_in(theme).count())
}

impl Practice {
    /// At the easiest unsolved puzzle. `None` if the theme has none at all.
    pub(in super::super) fn start(theme: Theme, progress: &Progress) -> Option<Self> {
        let (puzzles, index): (Vec<_>, _) = if theme == Theme::OwnMistake {
            (progress.open_mistakes(), None)
        } else {
            let is_open = |puzzle: &Puzzle| !progress.solved.contains_key(&puzzle.id());
            (built_in(theme).collect(), built_in(theme).position(is_open))
        };
        let (puzzles, index): (Vec<_>, _) =
            (puzzles.into_iter().cloned().collect(), index.unwrap_or(0));
        Some(Self { exercise: Exercise::new(puzzles.get(index)?.clone()), puzzles, index })
    }

    /// Which puzzle this is, from 1, and of how many.
    pub fn place(&self) -> (usize, usize) {
        (self.index + 1, self.puzzles.len())
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::TryAgain | Event::Reveal => {
                self.exercise.try_again(matches!(event, Event::Reveal), cx)
            }
            Event::Next if self.index + 1 == self.puzzles.len() => return Some(Nav::Back),
            Event::Next => self.go_to(self.index + 1),
            Event::Previous => self.go_to(self.index.saturating_sub(1)),
            Event::Seek(_) | Event::ToggleWork => {}
        }
        None
    }

    fn go_to(&mut self, index: usize) {
        (self.index, self.exercise) = (index, Exercise::new(self.puzzles[index].clone()));
    }
}

impl Behaviour for Practice {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(self.exercise.scene())
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        self.exercise.input(input, cx).and_then(|event| self.update(event, cx))
    }

    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        self.exercise.hear(reply, cx);
        None
    }
}
