//! Finds the mistakes that a player has most to learn from.
//!
//! - A *slip* is a move that lets the opponent win by force.
//! - A *way out* is a move after which the coach finds no forced win for the opponent.
//! - A player's *sight* is the longest win that they could find, in plies: moves of either side.

use gomoku_engine::Score;

use super::attack::{Attack, LONG_WIN_PLIES, Pace};
use super::ending::Ending;
use super::last_chance::explain_slip;
use super::prover::Prover;
use super::save::Danger;
use super::slip::{Slip, SlipCause};
use super::{JudgedMove, Lesson, way_out};
use crate::comparison::{Benefit, Drawback, MoveComparison};
use crate::grade::{Grade, is_useful_delay};
use crate::judgement::Advice;
use crate::reason::Reason;
use crate::threat::threats_of;
use crate::win::ForcedWin;

/// A player who expects this result is still in the game. A win is 1, and a loss is 0.
const FIGHTING_CHANCE: f32 = 0.35;
/// The plies of a four-three or a double three, which is the longest win that is plain to see.
const PLAIN_WIN_PLIES: usize = 5;
/// At most this many plain slips in a lost game are examined, since each takes a few searches.
const MAX_PLAIN_SLIPS_TRIED: usize = 4;

/// A lesson, with the step of the game that it is about.
pub(super) type StepLesson = (usize, Lesson);

/// Goes through one player's moves.
pub(super) struct Teacher<'a, 'p> {
    /// The player's own moves.
    pub moves: &'a [JudgedMove<'a>],
    pub sight_plies: usize,
    pub prover: &'a mut Prover<'p>,
}

impl<'a> Teacher<'a, '_> {
    /// The lessons of a game that the player has lost by force, the one that explains it first.
    pub fn explain_loss(
        &mut self,
        last_chance: Option<(usize, Slip)>,
        ending: &Ending,
    ) -> Vec<StepLesson> {
        let lost_from = last_chance.as_ref().map_or(0, |(step, _)| step + 1);
        // The longer the attack after the last chance, the more a later and plainer one teaches.
        let attack = last_chance.as_ref().and_then(|(_, slip)| slip.attack.as_ref());
        let is_long = attack.is_none_or(Attack::is_long);
        let plain_plies = if is_long { LONG_WIN_PLIES } else { PLAIN_WIN_PLIES };
        let mut lessons = Vec::new();
        match (self.plain_slip_in_lost_game(lost_from, plain_plies), last_chance) {
            (Some((step, slip)), last_chance) => {
                lessons.push((step, Lesson::Overlooked(slip)));
                // The loss has been explained, so a way out that is hard to follow adds nothing.
                if let Some((step, slip)) = last_chance.filter(|(_, slip)| slip.is_plain()) {
                    lessons.push((step, Lesson::LastChance(slip)));
                }
            }
            (None, Some((step, slip))) => {
                if is_long && let Some(signs) = self.warning_signs(lost_from, ending) {
                    lessons.push(signs);
                }
                lessons.push((step, Lesson::LastChance(slip)));
                if let Some(trouble) = self.trouble_before(step) {
                    lessons.push(trouble);
                }
            }
            (None, None) => {}
        }
        lessons
    }

    /// What there was to see at the player's last free move, which came just before the final
    /// attack. It is `None` if that move is before `first_step`.
    fn warning_signs(&mut self, first_step: usize, ending: &Ending) -> Option<StepLesson> {
        let last = ending
            .attack()
            .filter(|last| last.plies_played > 0 && last.attack.pace != Pace::Quiet)?;
        let free_move = self.moves.iter().find(|played| played.step() + 1 == last.steps_before)?;
        let before = free_move.before();
        let was_threatened = !threats_of(before, last.attack.winner).is_empty();
        if free_move.step() < first_step || was_threatened {
            return None;
        }
        let danger = Danger { before, after: &free_move.game_move.after, attack: &last.attack };
        // A block of the decisive shape is the easiest to see. No block is worth showing if it would
        // have lost as quickly as the move that was played.
        let plies = self.prover.win(danger.after)?.line.len();
        let (save, _) = [danger.defences_of_finish(), danger.plain_defences()]
            .into_iter()
            .filter_map(|moves| way_out::longest_defence(danger, moves, self.prover))
            .find(|&(_, delayed_plies)| delayed_plies > plies)?;
        let slip = Slip { cause: SlipCause::Unprepared, attack: Some(last.attack.clone()), save };
        Some((free_move.step(), Lesson::WarningSigns(slip)))
    }

    /// The last move from `first_step` on that made a plain loss out of one that the opponent would
    /// have had to work for. A plain loss has at most `most_plies`.
    fn plain_slip_in_lost_game(
        &mut self,
        first_step: usize,
        most_plies: usize,
    ) -> Option<(usize, Slip)> {
        let lost_moves = self.moves.iter().rev().take_while(|played| played.step() >= first_step);
        let hastens_loss =
            |played: &&JudgedMove| match (played.judgement.before, played.judgement.after) {
                // A foul loses in no plies at all, and has no attack to show.
                (Score::LossIn(best), Score::LossIn(plies @ 1..)) => {
                    played.judgement.is_choice && is_useful_delay(plies - 1, best.saturating_sub(1))
                }
                _ => false,
            };
        let mut candidates = lost_moves.filter(hastens_loss).take(MAX_PLAIN_SLIPS_TRIED);
        candidates.find_map(|&played| Some((played.step(), self.plain_slip(played, most_plies)?)))
    }

    fn plain_slip(&mut self, played: JudgedMove, most_plies: usize) -> Option<Slip> {
        let before = played.before();
        let after = &played.game_move.after;
        let win = ForcedWin::find(after, self.prover.stop)?.shorten(after, self.prover.stop);
        if win.line.len() > most_plies {
            return None;
        }
        let attack = Attack::describe(after, &win.line)?;
        let danger = Danger { before, after, attack: &attack };
        let (save, delayed_plies) =
            way_out::longest_defence(danger, danger.plain_defences(), self.prover)?;
        is_useful_delay(win.line.len(), delayed_plies)
            .then(|| Slip::new(before, played.judgement.played, attack, save))
    }

    /// The costliest mistake since the player last had a fighting chance, if they had none left at
    /// `step`. It must be one whose harm can be shown on the board.
    pub fn trouble_before(&mut self, step: usize) -> Option<StepLesson> {
        let is_fighting =
            |played: &JudgedMove| played.judgement.before.expectation() >= FIGHTING_CHANCE;
        let moves = &self.moves[..self.moves.partition_point(|played| played.step() <= step)];
        let last_fighting = moves.iter().rposition(is_fighting).unwrap_or(0);
        let candidates = moves[last_fighting..].iter().filter(|played| {
            let judgement = played.judgement;
            let is_shown = judgement.advice.as_ref().is_some_and(is_instructive);
            played.step() < step && judgement.grade >= Grade::Mistake && is_shown
        });
        let costliest =
            *candidates.max_by(|a, b| a.judgement.cost().total_cmp(&b.judgement.cost()))?;

        let advice = costliest.judgement.advice.as_ref()?;
        if !matches!(advice.reason, Reason::Differs(_)) {
            if advice.continuation.len() > self.sight_plies {
                return None;
            }
            return Some((
                costliest.step(),
                Lesson::CloseCall(explain_slip(costliest.game_move, None, self.prover)?),
            ));
        }
        Some((costliest.step(), Lesson::Trouble(advice.clone())))
    }

    /// The plainest slip that the player got away with, if the opponent's win was within sight.
    pub fn close_call(&mut self) -> Option<StepLesson> {
        let played = self.shortest_in_sight(|played| {
            let advice = played.judgement.advice.as_ref()?;
            let had_way_out = !matches!(played.judgement.before, Score::LossIn(_));
            let loses = matches!(advice.reason, Reason::Allows(_) | Reason::Unblocked(_));
            (had_way_out && loses).then_some(advice.continuation.len())
        })?;
        Some((played.step(), Lesson::CloseCall(explain_slip(played.game_move, None, self.prover)?)))
    }

    /// The shortest win that the player missed at a step that `is_untold`, if it was within sight.
    pub fn missed_win(&self, is_untold: impl Fn(usize) -> bool) -> Option<StepLesson> {
        let played = self.shortest_in_sight(|played| {
            let win = played.judgement.advice.as_ref()?.missed_win()?;
            is_untold(played.step()).then_some(win.line.len())
        })?;
        let win = played.judgement.advice.as_ref()?.missed_win()?;
        Some((played.step(), Lesson::MissedWin(Attack::describe(played.before(), &win.line)?)))
    }

    /// The first of the moves for which `plies_of` gives the shortest win, if that is within sight.
    fn shortest_in_sight(
        &self,
        plies_of: impl Fn(&JudgedMove) -> Option<usize>,
    ) -> Option<JudgedMove<'a>> {
        let with_plies = self.moves.iter().filter_map(|played| Some((*played, plies_of(played)?)));
        let (played, plies) = with_plies.min_by_key(|&(_, plies)| plies)?;
        (plies <= self.sight_plies).then_some(played)
    }
}

/// Whether the reason for a mistake explains a loss: it names a forced win, or else an attack that
/// the mistake invites and a row that the better move blocks.
fn is_instructive(advice: &Advice) -> bool {
    match &advice.reason {
        Reason::Allows(_) | Reason::Unblocked(_) => true,
        Reason::Differs(MoveComparison { drawback, benefit }) => {
            let invites_attack = matches!(
                drawback,
                Some(Drawback::AllowsFork { .. } | Drawback::LosesInitiative { .. })
            );
            invites_attack
                && matches!(benefit, Some(Benefit::Blocks(_) | Benefit::MakesAndBlocks { .. }))
        }
        Reason::Missed(_) | Reason::Foul { .. } | Reason::Preference => false,
    }
}
