//! Judges the rated games that the user breaks off, and counts those that stood lost as losses.
//!
//! A game is *broken off* when the user takes help in it, changes its opponent, deletes it, or goes
//! on to another game against the computer. Without this, only the games that go well would count.
//! Going to the menu or closing the app breaks nothing off, since the game can be continued.

use gomoku_coach::progress::{Progress, RatedGame, UnixMillis, unix_millis};
use gomoku_record::Record;
use gomoku_rules::Level;
use gomoku_store::GameId;

use crate::computer_game::ComputerGame;
use crate::context::Context;
use crate::job;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::task::SearchTask;

#[derive(Default)]
pub struct Adjudicator {
    cases: Vec<Case>,
    /// The game that was last found left behind, with its number of steps then. It is judged once.
    last_left: Option<(GameId, usize)>,
}

/// A game that is being judged.
struct Case {
    /// The key of its result in the user's progress.
    key: UnixMillis,
    level: Level,
    stands_lost: Pending<bool>,
}

impl Adjudicator {
    /// Judges the game in `record` where it stands, if it is a rated one that has no result yet.
    pub fn judge(&mut self, record: &Record, cx: &mut Context) {
        let Some(game) = ComputerGame::of(record) else { return };
        let Some(key) = game.key() else { return };
        let is_open = record.is_unfinished() && !cx.progress.rated_games.contains_key(&key);
        if !is_open || !game.is_rated() || game.is_hardly_played() {
            return;
        }
        let ComputerGame { level, person, .. } = game;
        let job = job::Adjudicate { state: record.game.state().clone(), person, level };
        let stands_lost = cx.start(|ticket| SearchTask::Adjudicate(job, ticket));
        self.cases.push(Case { key, level, stands_lost });
    }

    /// Judges the rated game that the user played before the `current` one. It is taken from the
    /// saved games, so it is found even if the app was killed in between.
    pub fn judge_game_before(&mut self, current: GameId, cx: &mut Context) {
        let is_rated = |record| ComputerGame::of(record).is_some_and(ComputerGame::is_rated);
        let others = cx.recent.games.iter().filter(|saved| saved.id != current);
        let rated = others.filter(|saved| is_rated(&saved.record));
        // Of games that were changed at the same time, this takes the one that was begun last.
        let Some(left) = rated.rev().max_by_key(|saved| saved.changed) else { return };
        let position = Some((left.id, left.record.game.past().count()));
        if self.last_left != position {
            self.last_left = position;
            let record = left.record.clone();
            self.judge(&record, cx);
        }
    }

    pub fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        self.cases.retain(|case| {
            let Some(verdict) = case.stands_lost.accept(reply) else { return true };
            if matches!(verdict, Ok(true)) {
                case.count_as_loss(cx);
            }
            false
        });
    }
}

impl Case {
    fn count_as_loss(&self, cx: &mut Context) {
        if cx.progress.rated_games.contains_key(&self.key) {
            return;
        }
        let loss = RatedGame { ended: unix_millis(cx.now.wall), level: self.level, half_points: 0 };
        let rated_games = [(self.key, loss)].into();
        cx.save_progress(Progress { rated_games, ..Progress::default() });
        cx.notices.show(Notice::CountedAsLoss(self.level));
    }
}
