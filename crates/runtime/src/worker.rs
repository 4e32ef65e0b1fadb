//! The app's threads. Each catches a panic, so that it becomes a message.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use gomoku_app::pending::{Panicked, Ticket};
use gomoku_app::{Event, Notice};
use gomoku_engine::Stop;

/// The way back to the app. Every piece of work holds a copy until it is done.
#[derive(Clone)]
pub struct Post {
    pub send: Arc<dyn Fn(Event) + Send + Sync>,
    pub crash_log: PathBuf,
}

impl Post {
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T, Panicked> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
            (self.send)(Event::Notify(Notice::Panicked(self.crash_log.clone())));
            Panicked
        })
    }
}

type Work<Tool> = Box<dyn FnOnce(&mut Option<Tool>) + Send>;

/// A thread that does one piece of work after another, with a tool of its own such as an engine.
/// It ends when this is dropped and its queue is done.
pub struct Worker<Tool> {
    queue: Sender<Work<Tool>>,
    pub thread: Option<JoinHandle<()>>,
    make_tool: Arc<dyn Fn() -> Tool + Send + Sync>,
}

impl<Tool: 'static> Worker<Tool> {
    /// The tool is made when it is first needed, and again after a panic.
    pub fn spawn(make_tool: impl Fn() -> Tool + Send + Sync + 'static) -> Self {
        let (queue, waiting) = mpsc::channel::<Work<Tool>>();
        let thread = thread::spawn(move || {
            let mut tool = None;
            waiting.into_iter().for_each(|work| work(&mut tool));
        });
        Self { queue, thread: Some(thread), make_tool: Arc::new(make_tool) }
    }

    /// What `work` returns is the ticket's last reply. It may `tell` others before that.
    pub fn run<T: Send + 'static>(
        &self,
        (ticket, post): (Ticket<T>, Post),
        work: impl FnOnce(&mut Tool, &Stop, &(dyn Fn(T) + Sync)) -> T + Send + 'static,
    ) {
        let make_tool = self.make_tool.clone();
        // The thread lives as long as this sender.
        let _ = self.queue.send(Box::new(move |slot| {
            let tell = |value| {
                if ticket.is_awaited() {
                    (post.send)(Event::Reply(ticket.reply(value)));
                }
            };
            tell(post.guard(|| {
                let mut tool = slot.take().unwrap_or_else(&*make_tool);
                let last = work(&mut tool, &ticket.stop, &|value| tell(Ok(value)));
                *slot = Some(tool);
                last
            }));
        }));
    }
}

/// Dropping it waits for these threads to end.
pub struct Joined(pub Vec<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Does `work` on a thread of its own, so that it waits behind nothing.
pub fn alone<T: Send + 'static>(
    to: (Ticket<T>, Post),
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) {
    Worker::spawn(|| ()).run(to, |(), stop, _| work(stop));
}
