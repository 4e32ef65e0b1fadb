//! How a task's replies find their way back to whoever started it.
//!
//! Starting a task makes a channel of the replies' type. Its sending half, the [`Ticket`], goes
//! with the task. Its receiving half, the [`Pending`], stays with the task's [`Owner`]. For each
//! value that the task sends, the runtime also posts a [`Reply`], which names the owner and the
//! task but holds no value. The app hands the `Reply` to the owner alone, who uses it to take the
//! value from the `Pending`.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};

use gomoku_engine::Stop;
use gomoku_library::LibraryError;

/// Identifies one screen among all that have been opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScreenId(pub u64);

/// The screen or the service that has started a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Screen(ScreenId),
    Adjudicator,
    BackgroundReview,
    BookSaves,
    EngineTrial,
    Files,
    Library,
    Online,
    Picker,
    Quit,
}

/// Identifies one task among all that have been started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskId(pub(crate) u64);

/// Says that one value from a task is waiting in its [`Pending`].
#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub(crate) owner: Owner,
    pub(crate) task: TaskId,
}

/// What a task replies with if it has hit a bug. The user gets a notice, whatever the owner does.
#[derive(Debug)]
pub struct Panicked;

impl From<Panicked> for LibraryError {
    fn from(_: Panicked) -> Self {
        Self::Disk(io::Error::other("an internal error").into())
    }
}

/// A task under way, whose replies are of type `T`. Dropping it stops the task, and discards any
/// reply that is on its way.
pub struct Pending<T> {
    id: TaskId,
    values: Receiver<Result<T, Panicked>>,
    stop: Stop,
    /// The ticket watches this, to learn when nobody waits any more.
    _alive: Arc<()>,
}

/// What a task replies through.
pub struct Ticket<T> {
    /// Announces each of the task's values to its owner.
    announcement: Reply,
    values: Sender<Result<T, Panicked>>,
    stop: Stop,
    /// This can be upgraded for as long as the [`Pending`] exists.
    pending: Weak<()>,
}

/// Makes the two halves for one task.
pub(crate) fn channel<T>(owner: Owner, task: TaskId) -> (Ticket<T>, Pending<T>) {
    let (sender, receiver) = mpsc::channel();
    let stop = Stop::default();
    let alive = Arc::new(());
    let ticket = Ticket {
        announcement: Reply { owner, task },
        values: sender,
        stop: stop.clone(),
        pending: Arc::downgrade(&alive),
    };
    let pending = Pending { id: task, values: receiver, stop, _alive: alive };
    (ticket, pending)
}

impl<T> Pending<T> {
    pub fn id(&self) -> TaskId {
        self.id
    }

    /// Takes the value that `reply` announces, if it comes from this task.
    pub(crate) fn accept(&self, reply: Reply) -> Option<Result<T, Panicked>> {
        if reply.task != self.id {
            return None;
        }
        self.values.try_recv().ok()
    }

    /// Asks the task to stop, and goes on waiting for its last reply.
    pub(crate) fn cancel(&self) {
        self.stop.raise();
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl<T> Ticket<T> {
    pub fn id(&self) -> TaskId {
        self.announcement.task
    }

    /// The signal that is raised when the task is to stop.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Whether the task's owner still waits for its replies.
    pub fn is_awaited(&self) -> bool {
        self.pending.strong_count() > 0
    }

    /// Sends `value` to the task's owner, who takes it once the app is given the [`Reply`].
    #[must_use]
    pub fn reply(&self, value: Result<T, Panicked>) -> Reply {
        // Sending fails only if nobody waits any more.
        let _ = self.values.send(value);
        self.announcement
    }
}

impl<T> Clone for Ticket<T> {
    fn clone(&self) -> Self {
        Self {
            announcement: self.announcement,
            values: self.values.clone(),
            stop: self.stop.clone(),
            pending: self.pending.clone(),
        }
    }
}

impl Reply {
    /// Completes a task that replies only once: if this reply is from the task in `slot`, it
    /// empties the slot and returns the value.
    pub(crate) fn complete<T>(self, slot: &mut Option<Pending<T>>) -> Option<Result<T, Panicked>> {
        let value = slot.as_ref()?.accept(self)?;
        *slot = None;
        Some(value)
    }

    /// Completes whichever of `tasks` this reply is from: removes it, and returns the value.
    pub(crate) fn complete_any<T>(
        self,
        tasks: &mut Vec<Pending<T>>,
    ) -> Option<Result<T, Panicked>> {
        let index = tasks.iter().position(|pending| pending.id == self.task)?;
        tasks.remove(index).accept(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_taken_only_by_its_own_task_and_in_order() {
        let (ticket, pending) = channel(Owner::Files, TaskId(1));
        let (other_ticket, other) = channel(Owner::Files, TaskId(2));
        let first = ticket.reply(Ok("first"));
        let second = ticket.reply(Ok("second"));
        let _ = other_ticket.reply(Ok("other"));

        assert!(other.accept(first).is_none());
        assert_eq!(pending.accept(first).unwrap().unwrap(), "first");
        assert_eq!(pending.accept(second).unwrap().unwrap(), "second");
    }

    #[test]
    fn a_cancelled_task_is_still_awaited_and_a_dropped_one_is_not() {
        let (ticket, pending) = channel::<()>(Owner::Files, TaskId(1));
        pending.cancel();
        assert!(ticket.stop().is_raised());
        assert!(ticket.is_awaited());

        let (ticket, pending) = channel::<()>(Owner::Files, TaskId(2));
        drop(pending);
        assert!(ticket.stop().is_raised());
        assert!(!ticket.is_awaited());
    }
}
