//! Carries out the app's effects on a desktop, and posts the replies back as events.
//!
//! [`Runtime::run`] never blocks: it hands each effect to a thread. Work that needs a long-lived
//! resource, such as an engine or the database, queues for that resource's thread. Any other task
//! gets a thread of its own. Each kind of [`Task`] has a module here.

mod book;
pub mod client;
mod disk;
mod file;
mod library;
mod network;
mod outside_engine;
mod search;
mod system;
mod worker;

use std::sync::Arc;

use disk::DiskThread;
use gomoku_app::pending::Ticket;
use gomoku_app::task::Task;
use gomoku_app::{Effect, Event};
use gomoku_database::Database;
use gomoku_engine::Engine;
use gomoku_store::{Folders, Store};
use network::Sockets;
use outside_engine::Processes;
pub use system::{BareSystem, System};
use worker::{Mailbox, Replier, Worker};

/// The sizes of the engines' transposition tables.
const PLAYER_TABLE_BYTES: usize = 16 << 20;
const ANALYST_TABLE_BYTES: usize = 32 << 20;

/// The app's threads.
///
/// Dropping the runtime waits for the last save, for the last edit of the library, and for the host
/// to close its database. An import is safe to cut off, and is not waited for.
pub struct Runtime {
    /// Posts events to the app. Each piece of work holds a copy of it until it is done.
    mailbox: Mailbox,
    folders: Folders,
    system: Arc<dyn System>,
    /// The thread of the engine that finds the computer's moves.
    player: Worker<Engine>,
    /// The thread of the engine that analyses on the study board.
    analyst: Worker<Engine>,
    /// The thread that plays sounds.
    speaker: Worker<()>,
    outside_engines: Processes,
    sockets: Sockets,
    disk: DiskThread,
    /// The thread that searches and edits the library of games.
    library: Worker<Database>,
    /// The books have a thread of their own, so that saving an edit waits for no search.
    books: Worker<Database>,
}

impl Runtime {
    /// Starts the threads. They give the app its events by calling `post`.
    pub fn new(
        folders: Folders,
        store: Store,
        system: Arc<dyn System>,
        post: impl Fn(Event) + Send + Sync + 'static,
    ) -> Self {
        let mailbox = Mailbox::new(post, folders.crash_log().path);
        let library_worker = || {
            let folders = folders.clone();
            Worker::spawn(move || Database::new(folders.clone())).joined_on_drop()
        };
        Self {
            player: Worker::spawn(|| Engine::new(PLAYER_TABLE_BYTES)),
            analyst: Worker::spawn(|| Engine::new(ANALYST_TABLE_BYTES)),
            speaker: Worker::spawn(|| ()),
            outside_engines: Processes::default(),
            sockets: Sockets::new(),
            disk: DiskThread::spawn(store, mailbox.uncounted()),
            library: library_worker(),
            books: library_worker(),
            mailbox,
            folders,
            system,
        }
    }

    /// Sets each effect going. Returns `false` if one of them asks the app to end.
    pub fn run(&mut self, effects: impl IntoIterator<Item = Effect>) -> bool {
        self.outside_engines.end_unwanted();
        let mut goes_on = true;
        for effect in effects {
            match effect {
                Effect::Start(task) => self.start(*task),
                Effect::Disk(request) => self.disk.ask(request, self.mailbox.clone()),
                Effect::Sound(sound) => self.play(sound),
                Effect::Quit => goes_on = false,
            }
        }
        // A connection is closed only after the effects, so that its last message is sent first.
        self.sockets.close_unwanted();
        goes_on
    }

    /// Whether all that was asked for is done, and its replies are posted.
    pub fn is_idle(&self) -> bool {
        self.mailbox.is_the_only_copy()
    }

    fn start(&mut self, task: Task) {
        match task {
            Task::Search(task) => self.start_search(task),
            Task::OutsideEngine(task) => self.start_outside_engine_task(task),
            Task::File(task) => self.start_file_task(task),
            Task::System(task) => self.start_system_task(task),
            Task::Library(task) => self.start_library_task(task),
            Task::Book(task) => self.start_book_task(task),
            Task::Network(task) => self.start_network_task(task),
        }
    }

    /// Joins a task's ticket to the mailbox, so that the task can reply from any thread.
    fn replier<T>(&self, ticket: Ticket<T>) -> Replier<T> {
        Replier::new(ticket, self.mailbox.clone())
    }
}
