//! Spaced repetition: when a failed puzzle, or a mistake from one of the player's games, comes
//! back.
//!
//! Nothing of the schedule is stored. It is worked out from the player's *encounters* with each
//! position, by the FSRS algorithm: a failure brings the position back soon, and each success makes
//! the wait longer. The computer's clock may have been put back at any time, by any amount.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, UNIX_EPOCH};

use rs_fsrs::{Card, FSRS, Parameters, Rating};

use super::{AttemptResult, ClockResets, Progress};
use crate::insight::OwnNames;
use crate::puzzle::{Puzzle, PuzzleId, built_in};
use crate::time::UnixMillis;

const DAY: UnixMillis = 24 * 60 * 60 * 1000;
/// A position falls due this much early, as nobody practises at the same minute every evening.
const LEEWAY: UnixMillis = DAY / 4;
/// A longer gap counts as this many days, so that no date can overflow FSRS's arithmetic.
const MAX_GAP_DAYS: u64 = 36_500;

/// One occasion on which the player faced a position.
#[derive(Clone, Copy)]
struct Encounter {
    at: UnixMillis,
    clock_resets: ClockResets,
    kind: EncounterKind,
}

#[derive(Clone, Copy)]
enum EncounterKind {
    /// The player went wrong there, which made it one of their own positions to practise.
    OriginalMistake,
    Attempt(AttemptResult),
}

/// A position of the player's own, as opposed to a built-in one.
struct OwnPosition<'a> {
    puzzle: &'a Puzzle,
    last_got_wrong: UnixMillis,
}

/// How long a position is to wait after the last encounter that counted.
pub(crate) struct Interval {
    start: Encounter,
    pub days: u64,
}

impl Interval {
    /// The interval after these `encounters`, which are in order. It is `None` if the player never
    /// got the position wrong.
    fn after(encounters: &[Encounter], fsrs: &FSRS) -> Option<Self> {
        let mut card = Card::new();
        let mut interval: Option<Self> = None;
        for &encounter in encounters {
            use EncounterKind::{Attempt, OriginalMistake};
            let rating = match encounter.kind {
                OriginalMistake | Attempt(AttemptResult::Failed) => Rating::Again,
                Attempt(AttemptResult::Solved) if interval.is_some() => Rating::Good,
                Attempt(AttemptResult::Solved | AttemptResult::SolvedOnRetry) => continue,
            };
            // FSRS rounds the gap between two reviews down to whole days, with no leeway. So the
            // gap is worked out here, and FSRS is given two made-up dates that far apart.
            let gap_days = interval.map_or(0, |interval| interval.days_passed_by(encounter.at));
            card.last_review = UNIX_EPOCH.into();
            let review_time = UNIX_EPOCH + Duration::from_millis(gap_days * DAY);
            card = fsrs.next(card, review_time.into(), rating).card;

            let days = match encounter.kind {
                // The player has not worked on it at all yet, so it is due at once.
                OriginalMistake => 0,
                Attempt(_) => card.scheduled_days.unsigned_abs(),
            };
            interval = Some(Self { start: encounter, days });
        }
        interval
    }

    /// How many days after its start `time` is. If the clock was put back meanwhile, the interval
    /// is taken to have just run out.
    fn days_passed_by(&self, time: UnixMillis) -> u64 {
        match time.checked_sub(self.start.at) {
            Some(gap) => (gap.saturating_add(LEEWAY) / DAY).min(MAX_GAP_DAYS),
            None => self.days,
        }
    }

    fn end(&self) -> UnixMillis {
        self.start.at.saturating_add((self.days * DAY).saturating_sub(LEEWAY))
    }
}

impl Progress {
    /// The puzzles that are due `now`, in the order of [`due_ids`](Self::due_ids).
    pub fn due_puzzles(&self, names: &OwnNames, now: UnixMillis) -> Vec<Puzzle> {
        let own_positions = self.own_positions(names);
        let puzzle_of = |id| match own_positions.get(&id) {
            Some(own) => Some(own.puzzle),
            None => built_in(id),
        };
        self.due_ids(names, now).into_iter().filter_map(puzzle_of).cloned().collect()
    }

    /// The ids of the puzzles that are due `now`. The last to have fallen due comes first, so that
    /// a player who has had a long break does not start with a wall of old work.
    pub fn due_ids(&self, names: &OwnNames, now: UnixMillis) -> Vec<PuzzleId> {
        // What had fallen due before the clock was put back stays due. So for each setting of the
        // clock, this has the latest time that it is known to have shown.
        let mut latest_times = BTreeMap::new();
        // The attempts are sorted by time, so the last one inserted for a setting is its latest.
        for (key, attempt) in &self.attempts {
            latest_times.insert(attempt.clock_resets, key.at);
        }
        let is_over = |interval: &Interval| {
            let start = interval.start;
            let latest_time = latest_times.get(&start.clock_resets).map_or(now, |&at| at.max(now));
            // With a start that lies in the future, nothing tells how long the position has waited.
            let starts_in_future = start.at > now.saturating_add(DAY);
            interval.days == 0 || interval.end() <= latest_time || starts_in_future
        };

        let mut due: Vec<_> = self.intervals(names, now).into_iter().collect();
        due.retain(|(_, interval)| is_over(interval));
        due.sort_by_key(|(_, interval)| Reverse(interval.end()));
        due.into_iter().map(|(id, _)| id).collect()
    }

    /// The present interval of each position that the player has ever got wrong.
    pub(crate) fn intervals(
        &self,
        names: &OwnNames,
        now: UnixMillis,
    ) -> BTreeMap<PuzzleId, Interval> {
        let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let mut intervals = BTreeMap::new();
        for (id, encounters) in self.encounters(names, now) {
            if let Some(interval) = Interval::after(&encounters, &fsrs) {
                intervals.insert(id, interval);
            }
        }
        intervals
    }

    /// The player's encounters with each position, in their true order.
    fn encounters(&self, names: &OwnNames, now: UnixMillis) -> BTreeMap<PuzzleId, Vec<Encounter>> {
        let mut by_position = BTreeMap::<_, Vec<_>>::new();
        for (key, attempt) in self.attempts_in_order() {
            by_position.entry(key.puzzle).or_default().push(Encounter {
                at: key.at,
                clock_resets: attempt.clock_resets,
                kind: EncounterKind::Attempt(attempt.result),
            });
        }
        for (id, own) in self.own_positions(names) {
            let encounters = by_position.entry(id).or_default();
            let at = own.last_got_wrong;
            let index = match encounters.iter().position(|attempt| attempt.at >= at) {
                Some(first_later_attempt) => first_later_attempt,
                // A mistake whose time is still to come was made before the clock was put back.
                None if at > now => 0,
                None => encounters.len(),
            };
            let mistake = Encounter { at, clock_resets: 0, kind: EncounterKind::OriginalMistake };
            encounters.insert(index, mistake);
        }
        by_position
    }

    /// The positions that were kept for practice, and the mistakes in the player's games.
    fn own_positions(&self, names: &OwnNames) -> HashMap<PuzzleId, OwnPosition<'_>> {
        let mut positions = Vec::new();
        for kept in self.kept.values() {
            positions.push(OwnPosition { puzzle: &kept.puzzle, last_got_wrong: kept.since });
        }
        for (key, game) in self.reviewed_games.iter().filter(|(_, game)| game.belongs_to(names)) {
            for mistake in &game.mistakes {
                positions
                    .push(OwnPosition { puzzle: &mistake.puzzle, last_got_wrong: key.played_at });
            }
        }
        // Where a position occurs twice, the map keeps the one inserted last: the latest mistake.
        positions.sort_by_key(|position| position.last_got_wrong);
        positions.into_iter().map(|position| (position.puzzle.id, position)).collect()
    }
}
