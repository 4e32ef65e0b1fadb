//! Runs the engine's and the coach's jobs.
//!
//! The computer's moves queue for the `player` engine's thread, and the quick analysis for the
//! `analyst`'s, so that each engine keeps its table of positions. Any other job gets a thread of
//! its own. A *replier* sends a job's replies to the app, and a *streaming* job sends more than
//! one.

use gomoku_app::job::{ReviewGame, ReviewProgress};
use gomoku_app::task::SearchTask;
use gomoku_coach::Review;
use gomoku_engine::{Engine, Stop};
use gomoku_store::ReviewCache;

use crate::Runtime;

impl Runtime {
    pub(crate) fn start_search(&self, task: SearchTask) {
        match task {
            SearchTask::FindMove(job, ticket) => {
                self.player.run(self.replier(ticket), |engine, stop| job.run(engine, stop));
            }
            SearchTask::Ponder(job, ticket) => {
                self.player.run(self.replier(ticket), |engine, stop| job.run(engine, stop));
            }
            SearchTask::Analyse(job, ticket) => {
                self.analyst.run_streaming(self.replier(ticket), |engine, replier| {
                    job.run(engine, replier.stop(), &|update| replier.send(update));
                });
            }
            SearchTask::SearchDeeply(job, ticket) => {
                self.replier(ticket).spawn_streaming(|replier| {
                    job.run(replier.stop(), &|update| replier.send(update));
                });
            }
            SearchTask::ReviewGame(job, ticket) => {
                let cache = self.folders.reviews();
                self.replier(ticket).spawn_streaming(move |replier| {
                    let report = |progress| replier.send(progress);
                    let review = cached_or_new_review(
                        &job,
                        &cache,
                        Engine::cores(),
                        replier.stop(),
                        &report,
                    );
                    replier.send(ReviewProgress::Finished(Box::new(review)));
                });
            }
            SearchTask::ProveWin(job, ticket) => self.replier(ticket).spawn(|stop| job.run(stop)),
            SearchTask::FindHint(job, ticket) => self.replier(ticket).spawn(|stop| job.run(stop)),
            SearchTask::CheckMove(job, ticket) => self.replier(ticket).spawn(|stop| job.run(stop)),
            SearchTask::WeighDraw(job, ticket) => self.replier(ticket).spawn(|stop| job.run(stop)),
            SearchTask::Adjudicate(job, ticket) => self.replier(ticket).spawn(|stop| job.run(stop)),
            SearchTask::JudgeAttempt(job, ticket) => {
                self.replier(ticket).spawn(|stop| job.run(stop));
            }
            SearchTask::RevealAnswer(job, ticket) => {
                self.replier(ticket).spawn(|stop| job.run(stop));
            }
            SearchTask::BuildGraph(job, ticket) => self.replier(ticket).spawn(|_| job.run()),
        }
    }
}

/// Returns the game's review from `cache`. If there is none yet, it runs the job and keeps the
/// result.
pub(crate) fn cached_or_new_review(
    job: &ReviewGame,
    cache: &ReviewCache,
    threads: usize,
    stop: &Stop,
    report: &dyn Fn(ReviewProgress),
) -> Review {
    if let Some(review) = cache.load(&job.game, job.result) {
        return review;
    }
    let review = job.run(threads, stop, report);
    // A review that was stopped is incomplete, and so is not cached.
    if !stop.is_raised() {
        cache.save(&job.game, job.result, &review);
    }
    review
}
