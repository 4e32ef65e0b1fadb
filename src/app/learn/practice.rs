//! A run of puzzles on one theme.

use super::{Event, Exercise};
use crate::coach::puzzle::{Puzzle, Theme, bank};
use crate::store::Progress;

pub struct Practice {
    /// Fixed at the start, so that solving one does not renumber the rest.
    puzzles: Vec<Puzzle>,
    index: usize,
    pub(super) exercise: Exercise,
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
    pub(super) fn start(theme: Theme, progress: &Progress) -> Option<Self> {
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

    /// Says whether the run goes on.
    pub(super) fn update(&mut self, event: Event) -> bool {
        self.index = match event {
            Event::Next => self.index + 1,
            Event::Previous => self.index.saturating_sub(1),
            _ => return true,
        };
        let next = self.puzzles.get(self.index).cloned();
        next.map(|puzzle| self.exercise = Exercise::new(puzzle)).is_some()
    }
}
