//! The thread that keeps the games, the settings and the progress, in the order asked.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use gomoku_app::Event;
use gomoku_store::{Request, Store};

use super::worker::Post;

/// How soon what the disk has refused is tried again.
const RETRY: Duration = Duration::from_secs(2);

/// The thread ends after the last request, once the sender is dropped.
pub fn spawn(mut store: Store, post: Post) -> (Sender<(Request, Post)>, JoinHandle<()>) {
    let (requests, queue) = mpsc::channel();
    let thread = thread::spawn(move || {
        let mut patience = Duration::MAX;
        loop {
            let next = queue.recv_timeout(patience);
            let is_closed = matches!(next, Err(RecvTimeoutError::Disconnected));
            // Take every waiting request, so that a slow disk writes only a game's last state.
            let (waiting, _held): (Vec<_>, Vec<_>) =
                next.into_iter().chain(queue.try_iter()).unzip();
            let accept = |request| post.guard(|| store.accept(request)).ok().flatten();
            let reports: Vec<_> = waiting.into_iter().filter_map(accept).collect();
            let flushed = post.guard(|| store.flush());
            patience = match &flushed {
                Ok(_) if store.is_busy() => Duration::ZERO,
                Ok(_) if store.is_behind() => RETRY,
                _ => Duration::MAX,
            };
            reports
                .into_iter()
                .chain(flushed.unwrap_or_default())
                .map(Event::Disk)
                .for_each(&*post.send);
            if is_closed {
                break;
            }
        }
    });
    (requests, thread)
}
