//! A screen's hold on the process of an *outside engine*, which is a program that the user has
//! added.

use std::sync::Arc;

use gomoku_engine::Limits;
use gomoku_piskvork::{MoveRequest, Resources};
use gomoku_rules::Game;
use gomoku_store::KnownEngine;
use rand::RngExt;

use crate::context::Context;
use crate::pending::Pending;
use crate::task::{EngineReply, OutsideEngineTask, ProcessHandle};

/// An outside engine's process, which starts when it is first asked and ends when this is dropped.
pub(crate) struct EngineProcess {
    pub engine: KnownEngine,
    /// The runtime holds a weak reference to this in a [`ProcessHandle`], and ends the process once
    /// it is dropped.
    alive: Arc<()>,
}

impl EngineProcess {
    /// Returns the process of `engine` in `slot`, replacing that of any other engine.
    pub fn ensure(slot: &mut Option<Self>, engine: KnownEngine) -> &Self {
        if slot.as_ref().is_some_and(|process| process.engine != engine) {
            *slot = None;
        }
        slot.get_or_insert_with(|| Self { engine, alive: Arc::new(()) })
    }

    /// Asks for the action at the game's cursor. With no `limits`, the settings give the time.
    pub fn ask(
        &self,
        game: Game,
        limits: Option<Limits>,
        cx: &mut Context,
    ) -> Pending<EngineReply> {
        let request = MoveRequest {
            path: self.engine.path.clone(),
            game,
            limits: limits.unwrap_or(Limits::move_time(cx.settings.engine_time())),
            resources: Resources {
                threads: cx.settings.engine_threads.get().into(),
                bytes: u64::from(cx.settings.engine_megabytes.get()) << 20,
            },
            seed: cx.rng.random(),
        };
        let process = ProcessHandle(Arc::downgrade(&self.alive));
        cx.start(|ticket| OutsideEngineTask::Ask { process, request, ticket })
    }
}
