//! When a failed puzzle or a mistake of the player's comes back. The schedule is FSRS's.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, UNIX_EPOCH};

use rs_fsrs::{Card, FSRS, Parameters, Rating};

use super::{AttemptResult, ClockResets, Progress, UnixMillis};
use crate::insight::OwnNames;
use crate::puzzle::{Puzzle, PuzzleId, built_in};

const DAY: UnixMillis = 24 * 60 * 60 * 1000;
/// Someone who practises every evening does not do so at the same minute.
const EARLY: UnixMillis = DAY / 4;
/// A longer gap counts as this many days, so that no date can overflow the schedule's arithmetic.
const LONGEST_GAP: u64 = 36_500;

/// An attempt at a position, or with no mark the mistake that made it one to practise.
#[derive(Clone, Copy)]
struct Meeting {
    at: UnixMillis,
    clock_resets: ClockResets,
    result: Option<AttemptResult>,
}

/// The wait that follows the last meeting with a position.
pub struct Wait {
    last: Meeting,
    pub days: u64,
}

impl Wait {
    fn end(&self) -> UnixMillis {
        self.last.at.saturating_add((self.days * DAY).saturating_sub(EARLY))
    }

    /// `None` for a position that was never got wrong.
    fn after(meetings: &[Meeting], fsrs: &FSRS) -> Option<Self> {
        let mut card = Card::new();
        let mut wait = None::<Self>;
        for &meeting in meetings {
            let rating = match meeting.result {
                None | Some(AttemptResult::Failed) => Rating::Again,
                Some(AttemptResult::Solved) if wait.is_some() => Rating::Good,
                Some(AttemptResult::Solved | AttemptResult::SolvedOnRetry) => continue,
            };
            // FSRS drops the part of a day, so it is told whole days only.
            let gap = wait.map_or(0, |wait| wait.days_until(meeting.at));
            card.last_review = UNIX_EPOCH.into();
            let then = UNIX_EPOCH + Duration::from_millis(gap * DAY);
            card = fsrs.next(card, then.into(), rating).card;
            // A mistake in a game has not been worked on at all, so it is due at once.
            let days = meeting.result.map_or(0, |_| card.scheduled_days.unsigned_abs());
            wait = Some(Self { last: meeting, days });
        }
        wait
    }

    /// Where the date was put back meanwhile, the wait is taken to have run its course.
    fn days_until(&self, next: UnixMillis) -> u64 {
        match next.checked_sub(self.last.at) {
            Some(gap) => (gap.saturating_add(EARLY) / DAY).min(LONGEST_GAP),
            None => self.days,
        }
    }
}

impl Progress {
    /// The player's own positions, each with when it was last got wrong in a game or put aside.
    pub fn own_positions(&self, names: &OwnNames) -> HashMap<PuzzleId, (UnixMillis, &Puzzle)> {
        let games = self.reviewed_games.iter().filter(|(_, game)| names.own(game));
        let mistakes = games
            .flat_map(|(key, game)| game.mistakes.iter().map(|it| (key.played_at, &it.puzzle)));
        let mut all: Vec<_> =
            self.kept.values().map(|it| (it.since, &it.puzzle)).chain(mistakes).collect();
        all.sort_by_key(|it| it.0);
        all.into_iter().map(|it| (it.1.id, it)).collect()
    }

    /// The wait of each position that was ever got wrong.
    pub fn schedule(&self, names: &OwnNames, now: UnixMillis) -> BTreeMap<PuzzleId, Wait> {
        let mut meetings = BTreeMap::<_, Vec<_>>::new();
        for (&crate::progress::AttemptKey { at, puzzle: id }, attempt) in self.attempts_in_order() {
            let meeting =
                Meeting { at, clock_resets: attempt.clock_resets, result: Some(attempt.result) };
            meetings.entry(id).or_default().push(meeting);
        }
        for (id, (at, _)) in self.own_positions(names) {
            let meetings = meetings.entry(id).or_default();
            // A mistake whose date is still to come was made before the date was put back.
            let otherwise = if at > now { 0 } else { meetings.len() };
            let place = meetings.iter().position(|it| it.at >= at).unwrap_or(otherwise);
            meetings.insert(place, Meeting { at, clock_resets: 0, result: None });
        }
        let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        meetings.into_iter().filter_map(|(id, it)| Some((id, Wait::after(&it, &fsrs)?))).collect()
    }

    /// The latest to fall due comes first, so that a long break leaves no wall of old work.
    pub fn due_ids(&self, names: &OwnNames, now: UnixMillis) -> Vec<PuzzleId> {
        // The attempts are in the order of their dates, so each era keeps its last.
        let reached: BTreeMap<_, _> = self
            .attempts
            .iter()
            .map(|(&crate::progress::AttemptKey { at, .. }, attempt)| (attempt.clock_resets, at))
            .collect();
        let is_over = |wait: &Wait| {
            let latest = reached.get(&wait.last.clock_resets).map_or(now, |&at| at.max(now));
            // Once the date is put back, nothing tells how long the position has waited.
            let is_untold = wait.last.at > now.saturating_add(DAY);
            wait.days == 0 || wait.end() <= latest || is_untold
        };
        let mut due: Vec<_> = self.schedule(names, now).into_iter().collect();
        due.retain(|(_, wait)| is_over(wait));
        due.sort_by_key(|(_, wait)| Reverse(wait.end()));
        due.into_iter().map(|(id, _)| id).collect()
    }

    pub fn due_puzzles(&self, names: &OwnNames, now: UnixMillis) -> Vec<Puzzle> {
        let own = self.own_positions(names);
        let puzzle = |id| own.get(&id).map(|it| it.1).or_else(|| built_in(id)).cloned();
        self.due_ids(names, now).into_iter().filter_map(puzzle).collect()
    }
}
