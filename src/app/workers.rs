//! The two threads that do what is slow. Each hands its results to `post`, as events.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::search::{Job, Reply};
use super::{Event, play};
use crate::engine::Engine;
use crate::game::Action;
use crate::store::{Request, Store};

const TABLE_BYTES: usize = 16 << 20;
const RETRY: Duration = Duration::from_secs(2);

/// Hands an event to the UI thread.
pub type Post = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Searcher(Sender<Job>);

impl Searcher {
    pub fn spawn(post: impl Fn(Event) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || {
            // Made when first needed: two people at the board need no engine.
            let mut engine = None;
            for job in queue {
                let chosen = catch_unwind(AssertUnwindSafe(|| {
                    // Taken out, so that a panic leaves no broken engine behind.
                    let mut own = engine.take().unwrap_or_else(|| Engine::new(TABLE_BYTES));
                    let point = own.choose(&job.state, job.computer, job.seed, &job.stop);
                    engine = Some(own);
                    point.map_or(Action::Pass, Action::Place)
                }));
                post(Event::Play(play::Event::Reply(Reply { id: job.id, action: chosen.ok() })));
            }
        });
        Self(jobs)
    }

    pub fn ask(&self, job: Job) {
        // The thread lives as long as this sender.
        let _ = self.0.send(job);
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
                let next = queue.recv_timeout(patience);
                let closed = matches!(next, Err(RecvTimeoutError::Disconnected));
                // Taking all that waits lets a slow disk skip to the latest state of a game.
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
