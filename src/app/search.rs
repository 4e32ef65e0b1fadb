//! Asking the engine for a move, and knowing its answer when it comes.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::RngExt;

use super::Context;
use crate::engine::{Limits, Stop};
use crate::game::{Action, Computer, State};

/// No two searches share one. A position would not do: undo and redo bring it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

pub struct Job {
    pub id: JobId,
    pub state: State,
    pub computer: Computer,
    /// What the game's clock allows.
    pub limits: Limits,
    pub seed: u64,
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub id: JobId,
    /// `None` if the engine panicked.
    pub action: Option<Action>,
}

/// A search under way. Dropping it stops the search, and with it goes the only id that would have
/// let its reply in.
#[derive(Debug)]
pub struct Pending {
    id: JobId,
    stop: Stop,
}

impl Pending {
    /// For any work that another thread does, and that may come too late.
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: JobId(NEXT.fetch_add(1, Ordering::Relaxed)), stop: Stop::default() }
    }

    pub fn start(state: &State, computer: Computer, limits: Limits, cx: &mut Context) -> Self {
        let (pending, seed) = (Self::new(), cx.rng.random());
        let (id, stop) = (pending.id(), pending.stop());
        cx.ask_engine(Job { id, state: state.clone(), computer, limits, seed, stop });
        pending
    }

    pub fn id(&self) -> JobId {
        self.id
    }

    pub fn stop(&self) -> Stop {
        self.stop.clone()
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
