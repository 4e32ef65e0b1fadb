//! Reviews the player's finished games, while nothing else needs the processor.

use gomoku_coach::progress::Progress;

use crate::context::Context;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::{Backlog, BacklogProgress, LibraryTask};

/// The task that works through the *backlog*, which is the player's games that have no review yet.
#[derive(Default)]
pub struct BackgroundReview {
    task: Option<Pending<BacklogProgress>>,
    /// How many games are still to be reviewed, as far as is known.
    pub games_left: usize,
}

impl BackgroundReview {
    /// Starts the work while the app is idle, and breaks it off when it is not. Work that was
    /// broken off starts again at the game that it had reached.
    pub(crate) fn update(&mut self, is_app_idle: bool, cx: &mut Context) {
        if is_app_idle && cx.has_unreviewed_games {
            cx.has_unreviewed_games = false;
            self.start(cx);
        } else if !is_app_idle && self.task.is_some() {
            cx.has_unreviewed_games = true;
            self.task = None;
        }
    }

    fn start(&mut self, cx: &mut Context) {
        let backlog = Backlog {
            names: cx.settings.names(),
            // The latest changes to these games may not have reached the disk yet.
            unsaved: cx.recent.games.clone(),
            reviewed: cx.progress.reviewed_games.keys().copied().collect(),
        };
        self.task = Some(cx.start(|ticket| LibraryTask::ReviewBacklog { backlog, ticket }));
    }

    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) {
        let Some(progress) = self.task.as_ref().and_then(|task| task.accept(reply)) else { return };
        match progress {
            Ok(BacklogProgress::GamesLeft(count)) => self.games_left = count,
            Ok(BacklogProgress::Reviewed(key, game)) => {
                let reviewed_games = [(key, game)].into();
                cx.save_progress(Progress { reviewed_games, ..Progress::default() });
            }
            Ok(BacklogProgress::Finished) | Err(Panicked) => *self = Self::default(),
        }
    }
}
