//! The threads that tasks run on, and their way back to the app.
//!
//! A panic in a task is caught. The user gets a notice, the task's owner gets [`Panicked`], and the
//! thread goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use gomoku_app::pending::{Panicked, Ticket};
use gomoku_app::{Event, Notice};
use gomoku_engine::Stop;

/// Posts events to the app from any thread.
///
/// Every piece of work holds a copy until it is done, so counting the copies tells whether any work
/// is left.
#[derive(Clone)]
pub struct Mailbox {
    post: Arc<dyn Fn(Event) + Send + Sync>,
    /// The file that the notice of a panic names.
    crash_log: PathBuf,
    /// Its reference count is the number of copies that stand for work, plus the runtime's own.
    copies: Arc<()>,
}

impl Mailbox {
    pub fn new(post: impl Fn(Event) + Send + Sync + 'static, crash_log: PathBuf) -> Self {
        Self { post: Arc::new(post), crash_log, copies: Arc::default() }
    }

    /// A copy that does not count as work under way, for a thread that keeps it for ever.
    pub fn uncounted(&self) -> Self {
        Self { copies: Arc::default(), ..self.clone() }
    }

    /// Asked of the runtime's own mailbox, this says whether no work is left.
    pub fn is_the_only_copy(&self) -> bool {
        Arc::strong_count(&self.copies) == 1
    }

    pub fn post(&self, event: Event) {
        (self.post)(event);
    }

    /// Does `work`, and posts a notice if it panics.
    pub fn catch_panic<T>(&self, work: impl FnOnce() -> T) -> Result<T, Panicked> {
        let result = catch_unwind(AssertUnwindSafe(work));
        if result.is_err() {
            self.post(Event::Notify(Notice::Panicked(self.crash_log.clone())));
        }
        result.map_err(|_| Panicked)
    }
}

/// Sends one task's replies to the app.
pub struct Replier<T> {
    ticket: Ticket<T>,
    mailbox: Mailbox,
}

impl<T> Replier<T> {
    pub fn new(ticket: Ticket<T>, mailbox: Mailbox) -> Self {
        Self { ticket, mailbox }
    }

    /// The signal that is raised when the task is to stop.
    pub fn stop(&self) -> &Stop {
        self.ticket.stop()
    }

    pub fn send(&self, value: T) {
        self.post(Ok(value));
    }

    /// Replies, unless the task's owner has stopped waiting.
    fn post(&self, result: Result<T, Panicked>) {
        if self.ticket.is_awaited() {
            self.mailbox.post(Event::Reply(self.ticket.reply(result)));
        }
    }

    /// Does `work` on this thread, and replies with [`Panicked`] if it panics.
    fn run(self, work: impl FnOnce(&Self)) {
        if self.mailbox.catch_panic(|| work(&self)).is_err() {
            self.post(Err(Panicked));
        }
    }
}

impl<T: Send + 'static> Replier<T> {
    /// Does `work` on a thread of its own, and replies with its result.
    pub fn spawn(self, work: impl FnOnce(&Stop) -> T + Send + 'static) {
        self.spawn_streaming(|replier| replier.send(work(replier.stop())));
    }

    /// Does `work` on a thread of its own. It sends as many replies as it likes.
    pub fn spawn_streaming(self, work: impl FnOnce(&Self) + Send + 'static) {
        thread::spawn(move || self.run(work));
    }
}

/// A resource that is made when it is first needed, and again after a panic that may have spoiled
/// it.
struct Lazy<Resource> {
    make: Box<dyn Fn() -> Resource + Send>,
    made: Option<Resource>,
}

impl<Resource> Lazy<Resource> {
    fn lend(&mut self, work: impl FnOnce(&mut Resource)) {
        // The resource is put back only after the work, so a panic drops it.
        let mut resource = self.made.take().unwrap_or_else(&self.make);
        work(&mut resource);
        self.made = Some(resource);
    }
}

type Work<Resource> = Box<dyn FnOnce(&mut Lazy<Resource>) + Send>;

/// A thread that does one piece of work after another, with a resource of its own such as an
/// engine. The thread ends when this is dropped and its queue is done.
pub struct Worker<Resource> {
    queue: Sender<Work<Resource>>,
    /// Declared after the queue, which must be closed before the thread can be waited for.
    thread: Thread,
}

impl<Resource: 'static> Worker<Resource> {
    pub fn spawn(make_resource: impl Fn() -> Resource + Send + 'static) -> Self {
        let (queue, waiting) = mpsc::channel::<Work<Resource>>();
        let handle = thread::spawn(move || {
            let mut resource = Lazy { make: Box::new(make_resource), made: None };
            for work in waiting {
                work(&mut resource);
            }
        });
        Self { queue, thread: Thread { handle: Some(handle), is_joined_on_drop: false } }
    }

    /// Makes dropping the worker wait until its queue is done.
    pub fn joined_on_drop(mut self) -> Self {
        self.thread.is_joined_on_drop = true;
        self
    }

    /// Queues `work`, and replies with its result.
    pub fn run<T: Send + 'static>(
        &self,
        replier: Replier<T>,
        work: impl FnOnce(&mut Resource, &Stop) -> T + Send + 'static,
    ) {
        self.run_streaming(replier, |resource, replier| {
            replier.send(work(resource, replier.stop()));
        });
    }

    /// Queues `work`, which sends as many replies as it likes.
    pub fn run_streaming<T: Send + 'static>(
        &self,
        replier: Replier<T>,
        work: impl FnOnce(&mut Resource, &Replier<T>) + Send + 'static,
    ) {
        self.enqueue(Box::new(move |lazy| {
            replier.run(|replier| lazy.lend(|resource| work(resource, replier)));
        }));
    }

    /// Queues `work`, which has no reply.
    pub fn run_silently(
        &self,
        mailbox: Mailbox,
        work: impl FnOnce(&mut Resource) + Send + 'static,
    ) {
        self.enqueue(Box::new(move |lazy| {
            // Beyond the notice, nobody waits to be told of a panic.
            let _ = mailbox.catch_panic(|| lazy.lend(work));
        }));
    }

    fn enqueue(&self, work: Work<Resource>) {
        // Sending cannot fail, since the thread lives as long as the queue.
        let _ = self.queue.send(work);
    }
}

/// A thread, and whether dropping this waits for it to end.
pub struct Thread {
    handle: Option<JoinHandle<()>>,
    is_joined_on_drop: bool,
}

impl Thread {
    pub fn joined_on_drop(handle: JoinHandle<()>) -> Self {
        Self { handle: Some(handle), is_joined_on_drop: true }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if self.is_joined_on_drop
            && let Some(handle) = self.handle.take()
        {
            // A panic on the thread has been reported already.
            let _ = handle.join();
        }
    }
}
