//! When a failed puzzle or a mistake of the player's comes back. The schedule is FSRS's.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, UNIX_EPOCH};

use rs_fsrs::{Card, FSRS, Parameters, Rating};

use super::{Mark, Moment, Progress, moment};
use crate::coach::insight::Names;
use crate::coach::puzzle::{Puzzle, PuzzleId, built_in};

/// Someone who practises every evening does not do so at the same minute.
const EARLY: Moment = 6 * 60 * 60 * 1000;
/// In the year 5138. The schedule's arithmetic overflows at some time after it.
const LATEST: Moment = 100_000_000_000_000;

impl Progress {
    /// The player's own positions, each with when it was last got wrong in a game or put aside.
    pub fn own_positions(&self, names: &Names) -> HashMap<PuzzleId, (Moment, &Puzzle)> {
        let games = self.games.iter().filter(|(_, game)| names.own(game));
        let lapses = games.flat_map(|(key, game)| game.lapses.iter().map(|it| (key.0, &it.1)));
        let mut all: Vec<_> = self.kept.values().map(|it| (it.0, &it.1)).chain(lapses).collect();
        all.sort_by_key(|it| it.0);
        all.into_iter().map(|it| (it.1.id, it)).collect()
    }

    /// When each position that was ever got wrong is next due.
    pub fn schedule(&self, names: &Names) -> BTreeMap<PuzzleId, Moment> {
        let fsrs = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
        let own = self.own_positions(names);
        let made = own.iter().map(|(&id, &(made, _))| (made, id, None));
        let tried = self.attempts.iter().map(|(&(at, id), it)| (at, id, Some(it.mark)));
        let mut events: Vec<_> = made.chain(tried).collect();
        events.sort_by_key(|event| event.0);

        let mut cards = BTreeMap::<PuzzleId, (Card, Moment)>::new();
        for (at, id, mark) in events {
            let rating = match mark {
                None | Some(Mark::Failed) => Rating::Again,
                Some(Mark::Solved) if cards.contains_key(&id) => Rating::Good,
                Some(Mark::Solved | Mark::Mended) => continue,
            };
            let (card, time) = (cards.remove(&id), Duration::from_millis(at.min(LATEST)));
            let card = card.map_or_else(Card::new, |it| it.0);
            let card = fsrs.next(card, (UNIX_EPOCH + time).into(), rating).card;
            // A mistake in a game has not been worked on at all, so it waits from the start.
            let due =
                if mark.is_none() { at } else { moment(card.due.into()).saturating_sub(EARLY) };
            cards.insert(id, (card, due));
        }
        cards.into_iter().map(|(id, (_, due))| (id, due)).collect()
    }

    /// The latest to fall due comes first, so that a long break leaves no wall of old work.
    pub fn due(&self, names: &Names, now: Moment) -> Vec<Puzzle> {
        let own = self.own_positions(names);
        let mut due: Vec<_> = self.schedule(names).into_iter().filter(|it| it.1 <= now).collect();
        due.sort_by_key(|it| Reverse(it.1));
        let puzzle = |(id, _)| own.get(&id).map(|it| it.1).or_else(|| built_in(id)).cloned();
        due.into_iter().filter_map(puzzle).collect()
    }
}
