//! Reviewing the player's finished games, while nothing else needs the processor.

use gomoku_coach::progress::Progress;

use super::context::Context;
use super::pending::{Pending, Reply};
use super::task::{Backlog, Marked, Task};

#[derive(Default)]
pub struct Homework {
    work: Option<Pending<Marked>>,
    /// How many games are still to be reviewed, as far as is known.
    pub left: usize,
}

impl Homework {
    /// Work that is broken off starts again at the game that it had reached.
    pub(super) fn tend(&mut self, is_free: bool, cx: &mut Context) {
        if !is_free {
            cx.has_homework |= self.work.take().is_some();
        } else if std::mem::take(&mut cx.has_homework) {
            let (names, held) = (cx.settings.names(), cx.recent.games.clone());
            let known = cx.progress.reviewed_games.keys().copied().collect();
            self.work =
                Some(cx.start(|to| Task::ReviewBacklog(Backlog { names, held, known }, to)));
        }
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<()> {
        match self.work.as_ref()?.accept(reply)? {
            Ok(Marked::Left(games)) => self.left = games,
            Ok(Marked::Game(key, digest)) => {
                cx.achieve(Progress {
                    reviewed_games: [(key, digest)].into(),
                    ..Progress::default()
                });
            }
            Ok(Marked::Finished) | Err(_) => *self = Self::default(),
        }
        Some(())
    }
}
