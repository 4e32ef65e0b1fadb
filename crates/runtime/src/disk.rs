//! The thread that keeps the games, the settings and the progress, in the order asked.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use gomoku_app::Event;
use gomoku_store::{Store, StoreRequest};

use crate::worker::{Mailbox, Thread};

/// How soon what the disk has refused is tried again.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// The handle of the disk's thread. Dropping it waits until the last request has been carried out.
pub struct DiskThread {
    queue: Sender<Queued>,
    /// Declared after the queue, which must be closed before the thread can be waited for.
    _thread: Thread,
}

struct Queued {
    request: StoreRequest,
    /// The runtime counts the copies of its mailbox to tell whether work is left. This copy keeps
    /// it from seeming idle until the request's report is posted.
    mailbox: Mailbox,
}

impl DiskThread {
    pub fn spawn(store: Store, mailbox: Mailbox) -> Self {
        let (queue, waiting) = mpsc::channel();
        let handle = thread::spawn(move || serve(store, &waiting, &mailbox));
        Self { queue, _thread: Thread::joined_on_drop(handle) }
    }

    pub fn ask(&self, request: StoreRequest, mailbox: Mailbox) {
        // Sending cannot fail, since the thread lives as long as the queue.
        let _ = self.queue.send(Queued { request, mailbox });
    }
}

/// The thread's loop. It ends once the queue is closed and its last requests are carried out.
fn serve(mut store: Store, queue: &Receiver<Queued>, mailbox: &Mailbox) {
    let mut timeout = Duration::MAX;
    loop {
        let first = queue.recv_timeout(timeout);
        let is_closed = matches!(first, Err(RecvTimeoutError::Disconnected));
        // Every waiting request is taken at once, so that a slow disk writes only a game's last
        // state.
        let batch: Vec<_> = first.into_iter().chain(queue.try_iter()).collect();
        timeout = carry_out(&mut store, batch, mailbox);
        if is_closed {
            return;
        }
    }
}

/// Carries out `batch` and posts the reports. Returns how long to wait for a request before the
/// store goes on with work of its own. `Duration::MAX` means that it has none.
fn carry_out(store: &mut Store, batch: Vec<Queued>, mailbox: &Mailbox) -> Duration {
    let mut reports = Vec::new();
    let mut held_until_posted = Vec::new();
    for queued in batch {
        if let Ok(Some(report)) = mailbox.catch_panic(|| store.handle(queued.request)) {
            reports.push(report);
        }
        held_until_posted.push(queued.mailbox);
    }
    // `handle` leaves all saving to `flush`, which returns reports of its own.
    let flushed = mailbox.catch_panic(|| store.flush());
    let has_panicked = flushed.is_err();
    reports.extend(flushed.unwrap_or_default());
    for report in reports {
        mailbox.post(Event::Disk(report));
    }

    if has_panicked {
        // Trying again unasked would only repeat the panic.
        Duration::MAX
    } else if store.is_searching() {
        // The store is still looking through older files for an unfinished game.
        Duration::ZERO
    } else if store.has_unsaved() {
        RETRY_DELAY
    } else {
        Duration::MAX
    }
}
