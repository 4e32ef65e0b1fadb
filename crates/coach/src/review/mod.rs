//! A whole game, judged move by move, and what follows from the judgements: each player's accuracy,
//! the key moments, and the move that lost.
//!
//! A *step* is one action of the game, counted from 0. Most steps are moves, but a pass or a choice
//! of colour is a step too, and has no judgement.

mod run;

use std::cmp::Reverse;

use gomoku_engine::Score;
use gomoku_rules::{Action, Colour, Game};
pub use run::{ReviewEffort, review};
use serde::{Deserialize, Serialize};

use crate::grade::Grade;
use crate::judgement::Judgement;

/// A player who expects this result, where a win is 1, is still in the game.
const FIGHTING_CHANCE: f32 = 0.35;
/// A review has as many key moments as grave oversights, but no more than the maximum. Lesser
/// oversights, if there are any, make up the minimum.
const MIN_KEY_MOMENTS: usize = 2;
const MAX_KEY_MOMENTS: usize = 3;

/// The judgements of a game's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// One for each step. It is `None` if the step placed no stone, or has not been judged yet.
    pub judgements: Vec<Option<Judgement>>,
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
struct JudgedMove<'a> {
    step: usize,
    judgement: &'a Judgement,
}

/// How much an oversight did to decide the game. An earlier field outweighs all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Importance {
    lost_the_game: bool,
    grade: Grade,
    cost_in_thousandths: i32,
}

impl Review {
    /// A review of the given number of steps, none of which is judged yet.
    pub fn unjudged(steps: usize) -> Self {
        Self { judgements: vec![None; steps] }
    }

    /// Whether this can be a review of the steps up to the game's cursor. A review that was read
    /// from a file must pass this check before it is shown, since the file may be damaged.
    pub fn fits(&self, game: &Game) -> bool {
        if self.judgements.len() != game.past().count() {
            return false;
        }
        self.judgements.iter().zip(game.past()).all(|(judgement, step)| {
            let Some(judgement) = judgement else { return true };
            step.action == Action::Place(judgement.played)
                && judgement.is_well_formed(game.start().size())
        })
    }

    /// How well a colour played, from 0 to 100: the mean of its grades, in which an oversight
    /// counts only once. It is `None` if none of the colour's moves is judged.
    pub fn accuracy(&self, colour: Colour) -> Option<u32> {
        let oversights = self.oversights(Some(colour), None);
        let is_repeat =
            |step| oversights.iter().any(|oversight| oversight.steps[1..].contains(&step));
        let mut counted = self.moves_of(colour);
        counted.retain(|judged| !is_repeat(judged.step));
        let sum: u32 = counted.iter().map(|judged| judged.judgement.grade.accuracy_percent()).sum();
        sum.checked_div(counted.len() as u32)
    }

    /// The oversights of one `colour`, or of both, in the order of the game. `winner` is the
    /// game's, if that is known.
    pub fn oversights(&self, colour: Option<Colour>, winner: Option<Colour>) -> Vec<Oversight> {
        let losing_step = self.losing_move(winner);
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

    /// The few [oversights](Self::oversights) that did most to decide the game, in the order in
    /// which they were played.
    pub fn key_moments(&self, colour: Option<Colour>, winner: Option<Colour>) -> Vec<Oversight> {
        let losing_step = self.losing_move(winner);
        let importance = |oversight: &Oversight| self.importance(oversight, losing_step);

        let mut moments = self.oversights(colour, winner);
        let grave_count =
            moments.iter().filter_map(importance).filter(Importance::is_grave).count();
        moments.sort_by_key(|oversight| Reverse(importance(oversight)));
        moments.truncate(grave_count.clamp(MIN_KEY_MOMENTS, MAX_KEY_MOMENTS));
        moments.sort_by_key(|oversight| oversight.main_step);
        moments
    }

    /// An oversight is as important as the worst of its moves.
    fn importance(&self, oversight: &Oversight, losing_step: Option<usize>) -> Option<Importance> {
        let judgements = oversight.steps.iter().filter_map(|&step| self.judgements[step].as_ref());
        let of_each_move = judgements.map(|judgement| Importance {
            lost_the_game: Some(oversight.main_step) == losing_step,
            grade: judgement.grade,
            cost_in_thousandths: (1000.0 * judgement.cost()) as i32,
        });
        of_each_move.max()
    }

    /// The step that lost the game: the loser's costliest mistake since they last had a fighting
    /// chance, or last escaped from a forced loss.
    ///
    /// Where no `winner` is known, the loser is whoever is lost by force at the end, if anybody.
    pub fn losing_move(&self, winner: Option<Colour>) -> Option<usize> {
        let loser = match winner {
            Some(winner) => !winner,
            None => self.side_lost_by_force()?,
        };
        let moves = self.moves_of(loser);
        let last_chance = (1..moves.len())
            .rfind(|&index| had_a_chance(moves[index - 1].judgement, moves[index].judgement))
            .unwrap_or(0);
        let mistakes =
            moves[last_chance..].iter().filter(|judged| judged.judgement.advice.is_some());
        let costliest =
            mistakes.max_by(|a, b| a.judgement.cost().total_cmp(&b.judgement.cost()))?;
        Some(costliest.step)
    }

    /// The side that is lost by force after the last judged move.
    fn side_lost_by_force(&self) -> Option<Colour> {
        let last = self.judgements.iter().flatten().last()?;
        match last.after {
            Score::WinIn(_) => Some(!last.colour),
            Score::LossIn(_) => Some(last.colour),
            Score::Value(_) => None,
        }
    }

    fn moves_of(&self, colour: Colour) -> Vec<JudgedMove<'_>> {
        let mut moves = Vec::new();
        for (step, judgement) in self.judgements.iter().enumerate() {
            if let Some(judgement) = judgement
                && judgement.colour == colour
            {
                moves.push(JudgedMove { step, judgement });
            }
        }
        moves
    }
}

impl Importance {
    fn is_grave(&self) -> bool {
        self.lost_the_game || self.grade >= Grade::Mistake
    }
}

/// Whether two moves of a player are both mistakes, and overlook the same thing.
fn overlook_the_same(first: &JudgedMove, second: &JudgedMove) -> bool {
    match (&first.judgement.advice, &second.judgement.advice) {
        (Some(first), Some(second)) => first.is_same_oversight(second),
        _ => false,
    }
}

/// Whether a player had a chance before their `current` move: either a fighting one, or the
/// opponent had just let them off the forced loss that their `previous` move had led to.
fn had_a_chance(previous: &Judgement, current: &Judgement) -> bool {
    let is_lost = |score| matches!(score, Score::LossIn(_));
    let was_let_off = is_lost(previous.after) && !is_lost(current.before);
    was_let_off || current.before.expectation() >= FIGHTING_CHANCE
}
