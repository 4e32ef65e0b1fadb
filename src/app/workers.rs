//! The threads that do what is slow. Each hands its results to `post`, as events.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::search::{self, Reply};
use super::{Event, play};
use crate::engine::Engine;
use crate::store::{Request, Store};

const TABLE_BYTES: usize = 16 << 20;
const RETRY: Duration = Duration::from_secs(2);

/// Hands an event to the UI thread.
pub type Post = Arc<dyn Fn(Event) + Send + Sync>;

/// A thread with an engine of its own, which does one job after another.
pub struct Thinker<Job>(Sender<Job>);

impl<Job: Send + 'static> Thinker<Job> {
    /// `finish` gets what `work` returned, or `None` if the engine panicked.
    pub(super) fn new<T>(
        table_bytes: usize,
        work: impl Fn(&Job, &mut Engine) -> T + Send + 'static,
        finish: impl Fn(&Job, Option<T>) + Send + 'static,
    ) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || {
            // Made when first needed: two people at the board need no engine.
            let mut engine = None;
            for job in queue {
                let done = catch_unwind(AssertUnwindSafe(|| {
                    // Taken out, so that a panic leaves no broken engine behind.
                    let mut own = engine.take().unwrap_or_else(|| Engine::new(table_bytes));
                    let done = work(&job, &mut own);
                    engine = Some(own);
                    done
                }));
                finish(&job, done.ok());
            }
        });
        Self(jobs)
    }

    pub fn ask(&self, job: Job) {
        // The thread lives as long as this sender.
        let _ = self.0.send(job);
    }
}

/// Finds the computer's moves.
pub type Searcher = Thinker<search::Job>;

impl Searcher {
    pub fn spawn(post: impl Fn(Event) + Send + 'static) -> Self {
        let act = |job: &search::Job, engine: &mut Engine| {
            let request = job.computer.request(job.limits, job.seed);
            engine.act(&job.state, Some(job.computer.level), request, &job.stop)
        };
        Self::new(TABLE_BYTES, act, move |job, action| {
            post(Event::Play(play::Event::Reply(Reply { id: job.id, action })));
        })
    }
}

/// Dropping it waits for the last save.
pub struct Disk(Option<(Sender<Request>, JoinHandle<()>)>);

impl Disk {
    pub fn spawn(mut store: Store, post: impl Fn(Event) + Send + 'static) -> Self {
        let (requests, queue) = mpsc::channel();
        let thread = thread::spawn(move || {
            loop {
                let patience = if store.is_behind() { RETRY } else { Duration::MAX };
                let next =
                    queue.recv_timeout(if store.is_busy() { Duration::ZERO } else { patience });
                let closed = matches!(next, Err(RecvTimeoutError::Disconnected));
                // Take every waiting request, so that a slow disk writes only a game's last state.
                let waiting = next.into_iter().chain(queue.try_iter());
                let mut reports: Vec<_> = waiting.filter_map(|next| store.accept(next)).collect();
                reports.extend(store.flush());
                reports.into_iter().map(Event::Disk).for_each(&post);
                if closed {
                    break;
                }
            }
        });
        Self(Some((requests, thread)))
    }

    pub fn ask(&self, request: Request) {
        if let Some((requests, _)) = &self.0 {
            // The thread lives as long as this sender.
            let _ = requests.send(request);
        }
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.0.take() {
            drop(requests);
            let _ = thread.join();
        }
    }
}
