//! A whole game, judged move by move, with its story.
//!
//! A *step* is one action of the game, counted from 0. Most steps are moves, but a choice of colour
//! or a resignation is a step too, and has no judgement.

mod run;

use gomoku_rules::Colour;
pub use run::{ReviewEffort, ReviewUpdate, review};
use serde::{Deserialize, Serialize};

use crate::accuracy::accuracy;
use crate::judgement::Judgement;
use crate::story::Story;

/// What the coach makes of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// One for each step. It is `None` if the step is no move, or has not been judged yet.
    pub judgements: Vec<Option<Judgement>>,
    /// How the game ended, and what there is to learn from it.
    pub story: Story,
}

/// One thing that a player overlooked, in one move or in several of their moves in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oversight {
    /// The steps at which it was overlooked. There is at least one.
    pub steps: Vec<usize>,
    /// The step that shows it best: the one that lost the game, or else the first.
    pub main_step: usize,
}

/// A judgement, with the step that it is about.
#[derive(Clone, Copy)]
struct JudgedStep<'a> {
    step: usize,
    judgement: &'a Judgement,
}

impl Review {
    /// A review of the given number of steps, none of which is judged yet.
    pub fn unjudged(steps: usize) -> Self {
        Self { judgements: vec![None; steps], story: Story::default() }
    }

    /// Takes in what a running review of the same game has reported.
    pub fn apply(&mut self, update: ReviewUpdate) {
        match update {
            ReviewUpdate::Ending(ending) => self.story.ending = Some(ending),
            ReviewUpdate::Judged { step, judgement } => self.judgements[step] = Some(judgement),
        }
    }

    /// How well a colour played, from 0 to 100. It is `None` if it has had no real choice to make.
    pub fn accuracy(&self, colour: Colour) -> Option<u32> {
        accuracy(&self.judgements, colour)
    }

    /// The step that lost the game. It is `None` if nobody lost, or if no move was to blame.
    pub fn losing_move(&self) -> Option<usize> {
        Some(self.story.losing_moment()?.step)
    }

    /// The oversights of one `colour`, or of both, in the order of the game.
    pub fn oversights(&self, colour: Option<Colour>) -> Vec<Oversight> {
        let losing_step = self.losing_move();
        let colours = match colour {
            Some(colour) => vec![colour],
            None => Colour::BOTH.to_vec(),
        };
        let mut oversights = Vec::new();
        for colour in colours {
            for run in self.moves_of(colour).chunk_by(overlook_the_same) {
                // A move without advice was no mistake, and is always a run by itself.
                if run[0].judgement.advice.is_none() {
                    continue;
                }
                let steps: Vec<_> = run.iter().map(|judged| judged.step).collect();
                let main_step = losing_step.filter(|step| steps.contains(step)).unwrap_or(steps[0]);
                oversights.push(Oversight { steps, main_step });
            }
        }
        oversights.sort_by_key(|oversight| oversight.main_step);
        oversights
    }

    fn moves_of(&self, colour: Colour) -> Vec<JudgedStep<'_>> {
        let mut moves = Vec::new();
        for (step, judgement) in self.judgements.iter().enumerate() {
            if let Some(judgement) = judgement
                && judgement.colour == colour
            {
                moves.push(JudgedStep { step, judgement });
            }
        }
        moves
    }
}

/// Whether two moves of a player are both mistakes, and overlook the same thing.
fn overlook_the_same(first: &JudgedStep, second: &JudgedStep) -> bool {
    match (&first.judgement.advice, &second.judgement.advice) {
        (Some(first), Some(second)) => first.is_same_oversight(second),
        _ => false,
    }
}
