//! Waiting for a task, and knowing its reply when it comes.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use gomoku_engine::Stop;
use gomoku_library::LibraryError;

/// The task hit a bug. The user is told so, whatever its owner does about it.
#[derive(Debug)]
pub struct Panicked;

impl From<Panicked> for LibraryError {
    fn from(_: Panicked) -> Self {
        Self::Disk(std::io::Error::other("an internal error").into())
    }
}

/// A task under way, whose replies are of type `T`. Dropping it stops the task, and shuts out any
/// reply that is on its way.
pub struct Pending<T> {
    identity: Arc<()>,
    stop: Stop,
    reply: PhantomData<fn(T)>,
}

/// The half of a [`Pending`] that goes with the task.
pub struct Ticket<T> {
    owner: Weak<()>,
    pub stop: Stop,
    reply: PhantomData<fn(T)>,
}

/// Every owner of a [`Pending`] is shown it, and only the one that waits for it can take it.
pub struct Reply {
    owner: Weak<()>,
    value: Option<Box<dyn Any + Send>>,
}

impl<T: 'static> Pending<T> {
    #[expect(clippy::new_without_default, reason = "each one is different")]
    pub fn new() -> Self {
        Self { identity: Arc::default(), stop: Stop::default(), reply: PhantomData }
    }

    pub fn ticket(&self) -> Ticket<T> {
        Ticket {
            owner: Arc::downgrade(&self.identity),
            stop: self.stop.clone(),
            reply: PhantomData,
        }
    }

    pub fn accept(&self, reply: &mut Reply) -> Option<Result<T, Panicked>> {
        let is_ours = reply.owner.as_ptr() == Arc::as_ptr(&self.identity);
        reply.value.take_if(|_| is_ours)?.downcast().ok().map(|value| *value)
    }

    /// Stops the task, but still takes its last reply.
    pub fn cancel(&self) {
        self.stop.raise();
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl<T: Send + 'static> Ticket<T> {
    pub fn is_awaited(&self) -> bool {
        self.owner.strong_count() > 0
    }

    pub fn twin(&self) -> Self {
        Self { owner: self.owner.clone(), stop: self.stop.clone(), reply: PhantomData }
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.owner.ptr_eq(&other.owner)
    }

    pub fn reply(&self, value: Result<T, Panicked>) -> Reply {
        Reply { owner: self.owner.clone(), value: Some(Box::new(value)) }
    }
}

impl Reply {
    /// Accepts the only reply of the task in `slot`, and empties the slot.
    pub fn settle<T: 'static>(
        &mut self,
        slot: &mut Option<Pending<T>>,
    ) -> Option<Result<T, Panicked>> {
        slot.as_ref()?.accept(self).inspect(|_| *slot = None)
    }

    /// The same for any of several tasks, each with a tag that says what it is for.
    pub fn settle_one_of<Tag, T: 'static>(
        &mut self,
        tasks: &mut Vec<(Tag, Pending<T>)>,
    ) -> Option<(Tag, Result<T, Panicked>)> {
        let (index, value) =
            tasks.iter().enumerate().find_map(|(at, it)| Some((at, it.1.accept(self)?)))?;
        Some((tasks.remove(index).0, value))
    }
}
