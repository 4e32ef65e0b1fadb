//! The story of a game, as a teacher would tell it: how it ended, and then the few moments that each
//! player has most to learn from.
//!
//! A *step* is one action of a game, counted from 0. Every claim of a story comes from the rules, or
//! from a forced win that the solver or the search has found.

mod attack;
mod ending;
mod last_chance;
mod lessons;
mod merit;
mod prover;
mod save;
mod skill;
mod slip;
mod way_out;
mod weak_link;

pub use attack::{Attack, Finish, FinishShape, Pace};
pub use ending::{Ending, FinalAttack};
use gomoku_record::GameResult;
use gomoku_rules::{Colour, Point, State};
pub(crate) use last_chance::find_last_chance;
use lessons::{StepLesson, Teacher};
pub use merit::Merit;
pub(crate) use prover::Prover;
pub use save::{Save, SaveIdea};
use serde::{Deserialize, Serialize};
use skill::Skill;
pub use slip::{Slip, SlipCause};
pub use weak_link::{LinkFailure, WeakLink};

use crate::game_move::GameMove;
use crate::judgement::{Advice, Judgement};

/// The story of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    /// It is `None` until it is known, and for a game with no moves.
    pub ending: Option<Ending>,
    /// The side that lost, by the game's result or else by force.
    pub loser: Option<Colour>,
    /// The step of the loser's last move that had a way out, with what went wrong there. It is a
    /// moment too, unless a plainer one explains the loss better.
    pub last_chance: Option<(usize, Slip)>,
    /// Both players' moments. Each player's are in the order in which they are told.
    pub moments: Vec<Moment>,
}

/// A move that the story stops at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    /// The move's step.
    pub step: usize,
    /// The side that made it.
    pub colour: Colour,
    /// What there is to learn from it.
    pub lesson: Lesson,
}

/// What there is to learn from a [`Moment`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lesson {
    /// It is the loser's last move in a position that had a way out.
    LastChance(Slip),
    /// The game was lost already, but only to a long attack, and this move lost it plainly.
    Overlooked(Slip),
    /// The game was lost already, and this was the loser's last move before the final attack. It is
    /// not to blame, but that attack was there to be seen.
    WarningSigns(Slip),
    /// The loser never recovered from this mistake, though it forced nothing.
    Trouble(Advice),
    /// The move could have lost by force, but the opponent let the win go.
    CloseCall(Slip),
    /// The player had this win, and could have found it.
    MissedWin(Attack),
    /// It is the best thing that the player did.
    WellPlayed(Merit),
}

impl Lesson {
    /// What went wrong, if the move let the opponent win by force.
    pub fn slip(&self) -> Option<&Slip> {
        match self {
            Self::LastChance(slip)
            | Self::Overlooked(slip)
            | Self::CloseCall(slip)
            | Self::WarningSigns(slip) => Some(slip),
            Self::Trouble(_) | Self::MissedWin(_) | Self::WellPlayed(_) => None,
        }
    }

    /// The move that should have been played. It is `None` if the played one is not to blame.
    pub fn better_move(&self) -> Option<Point> {
        match self {
            Self::LastChance(slip) | Self::Overlooked(slip) | Self::CloseCall(slip) => {
                Some(slip.save.point())
            }
            Self::Trouble(advice) => Some(advice.better),
            Self::MissedWin(attack) => Some(attack.line[0]),
            Self::WarningSigns(_) | Self::WellPlayed(_) => None,
        }
    }
}

/// A move of the game, with the coach's judgement of it.
#[derive(Clone, Copy)]
struct JudgedMove<'a> {
    game_move: &'a GameMove,
    judgement: &'a Judgement,
}

impl<'a> JudgedMove<'a> {
    fn step(&self) -> usize {
        self.game_move.step
    }

    fn before(&self) -> &'a State {
        &self.game_move.before
    }
}

impl Story {
    /// Finds the moments of a game that had this `ending` and `last_chance`. `judgements` has one for each step.
    pub(crate) fn tell(
        moves: &[GameMove],
        result: Option<GameResult>,
        judgements: &[Option<Judgement>],
        ending: Ending,
        last_chance: Option<(usize, Slip)>,
        prover: &mut Prover,
    ) -> Self {
        let loser = match result {
            Some(GameResult::Win(winner)) => ending.beaten_side().or(Some(!winner)),
            Some(GameResult::Draw) | None => ending.beaten_side(),
        };
        let mut moments = Vec::new();
        for colour in Colour::BOTH {
            let own_moves = judged_moves_of(colour, moves, judgements);
            let sight_plies = Skill::of(judgements, colour).sight_plies();
            let mut teacher = Teacher { moves: &own_moves, sight_plies, prover };

            // After the last chance nothing can be praised, whatever the judge made of it.
            let mut praiseworthy = &own_moves[..];
            let mut lessons: Vec<StepLesson> = if ending.beaten_side() == Some(colour) {
                if let Some((lost_at, _)) = last_chance {
                    praiseworthy =
                        &own_moves[..own_moves.partition_point(|own| own.step() < lost_at)];
                }
                teacher.explain_loss(last_chance.clone(), &ending)
            } else if loser == Some(colour) && is_behind_at_end(colour, &ending) {
                Vec::from_iter(teacher.trouble_before(usize::MAX))
            } else {
                // A side that was lost by force at the end has been let off, and not played well.
                if ending.attack().is_some_and(|last| last.attack.winner != colour) {
                    praiseworthy = &[];
                }
                Vec::from_iter(teacher.close_call())
            };

            let is_untold = |step| {
                lessons.iter().all(|&(told, _)| told != step) && !is_in_wasted_attack(step, &ending)
            };
            if let Some(missed_win) = teacher.missed_win(is_untold) {
                lessons.push(missed_win);
            }
            if let Some((step, merit)) = merit::find(praiseworthy, &ending, prover) {
                lessons.push((step, Lesson::WellPlayed(merit)));
            }
            for (step, lesson) in lessons {
                moments.push(Moment { step, colour, lesson });
            }
        }
        Self { ending: Some(ending), loser, last_chance, moments }
    }

    /// The moments that are told to the `reader`, after the ending. A winner first learns where the
    /// opponent lost. A reader who did not play gets the loser's story, or else both players'
    /// mistakes.
    pub fn moments_for(&self, reader: Option<Colour>) -> Vec<&Moment> {
        let Some(reader) = reader.or(self.loser) else {
            let mut mistakes: Vec<_> = self.mistakes().collect();
            mistakes.sort_by_key(|moment| moment.step);
            return mistakes;
        };
        let opponents_loss = self.losing_moment().filter(|moment| moment.colour != reader);
        let own = self.moments.iter().filter(|moment| moment.colour == reader);
        opponents_loss.into_iter().chain(own).collect()
    }

    /// Both players' moments that have a better move.
    pub fn mistakes(&self) -> impl Iterator<Item = &Moment> {
        self.moments.iter().filter(|moment| moment.lesson.better_move().is_some())
    }

    /// The moment that best explains why the game was lost. It is `None` if nobody lost, or if no
    /// move was to blame.
    pub fn losing_moment(&self) -> Option<&Moment> {
        let first = self.mistakes().find(|moment| Some(moment.colour) == self.loser)?;
        let is_to_blame = matches!(
            first.lesson,
            Lesson::LastChance(_) | Lesson::Overlooked(_) | Lesson::Trouble(_)
        );
        is_to_blame.then_some(first)
    }
}

fn judged_moves_of<'a>(
    colour: Colour,
    moves: &'a [GameMove],
    judgements: &'a [Option<Judgement>],
) -> Vec<JudgedMove<'a>> {
    let own_moves = moves.iter().filter(|game_move| game_move.before.turn() == colour);
    let judged = |game_move: &'a GameMove| {
        Some(JudgedMove { game_move, judgement: judgements[game_move.step].as_ref()? })
    };
    own_moves.filter_map(judged).collect()
}

fn is_behind_at_end(colour: Colour, ending: &Ending) -> bool {
    *ending == Ending::Undecided { better_side: Some(!colour) }
}

/// Whether a step belongs to a win that the game's result threw away, which the ending tells of.
fn is_in_wasted_attack(step: usize, ending: &Ending) -> bool {
    match ending {
        Ending::DrawnWithWin(last) | Ending::LostWithWin(last) => step >= last.steps_before,
        _ => false,
    }
}
