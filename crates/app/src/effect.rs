//! What the app asks of its *shell*: the program around it, which has the window and the threads.

use gomoku_store::StoreRequest;

use crate::pending::{self, Owner, Pending, TaskId, Ticket};
use crate::task::Task;

/// One thing for the shell to do.
#[expect(clippy::large_enum_variant, reason = "there are only ever a few")]
pub enum Effect {
    /// Starts a piece of slow work.
    Start(Box<Task>),
    /// Requests are carried out in order, and are answered by [`Event::Disk`](crate::Event::Disk).
    Disk(StoreRequest),
    Sound(Sound),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    /// A player at this computer has won.
    Victory,
    /// A game has ended in any other way.
    End,
    LowTime,
    /// An online game needs the user.
    Call,
}

/// Collects the effects of the event that is being handled.
#[derive(Default)]
pub(crate) struct Effects {
    queue: Vec<Effect>,
    /// This count gives each task its id.
    tasks_started: u64,
}

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.queue.push(effect);
    }

    /// Starts the task that `make_task` builds around a ticket, and sends its replies to `owner`.
    pub fn start<T, Kind: Into<Task>>(
        &mut self,
        owner: Owner,
        make_task: impl FnOnce(Ticket<T>) -> Kind,
    ) -> Pending<T> {
        self.tasks_started += 1;
        let (ticket, pending) = pending::channel(owner, TaskId(self.tasks_started));
        let task = make_task(ticket).into();
        self.push(Effect::Start(Box::new(task)));
        pending
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.queue)
    }
}
