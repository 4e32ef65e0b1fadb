//! The user's outside engines: trying one before it joins the list, and keeping one running.

use std::path::PathBuf;

use gomoku_engine::Limits;
use gomoku_piskvork::{MoveRequest, OutsideEngineError, ProcessError, Resources, TrialReport};
use gomoku_rules::{Game, Point};
use gomoku_store::{KnownEngine, Role, Settings, outside};
use rand::RngExt;

use super::context::Context;
use super::pending::{Pending, Reply};
use super::task::{Task, Thought};

/// Each index is into the list.
pub enum Event {
    Test(usize),
    Remove(usize),
    /// Gives a role to an engine, or back to the built-in one.
    Cast(Role, Option<usize>),
}

pub struct Trial {
    /// The name that the engine gives itself or, until it has answered, the name of its file.
    pub name: String,
    pub stage: Stage,
}

pub enum Stage {
    Running(Pending<Result<TrialReport, OutsideEngineError>>),
    /// With its reply to a stone in the centre.
    Passed(Point),
    Failed(OutsideEngineError),
}

/// Returns the settings as they are to be.
pub(super) fn update(
    trial: &mut Option<Trial>,
    event: Event,
    cx: &mut Context,
) -> Option<Settings> {
    let mut settings = cx.settings.clone();
    match event {
        Event::Test(index) => {
            let KnownEngine { name, path } = settings.engines.known.get(index)?.clone();
            *trial = Some(Trial { name, ..Trial::of_file(path.into(), cx) });
        }
        Event::Remove(index) => {
            settings.engines.remove(index);
            *trial = None;
        }
        Event::Cast(role, index) => settings.engines.cast(role, index),
    }
    Some(settings)
}

impl Trial {
    pub(super) fn of_file(path: PathBuf, cx: &mut Context) -> Self {
        Self {
            name: outside::name(&path),
            stage: Stage::Running(cx.start(|to| Task::TryEngine(path, to))),
        }
    }

    /// Returns the settings with the engine added, once it has answered.
    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &Context) -> Option<Settings> {
        let Stage::Running(pending) = &self.stage else { return None };
        let (result, mut settings) = (pending.accept(reply)?, cx.settings.clone());
        self.stage = match result.unwrap_or(Err(ProcessError::Crashed.into())) {
            Ok(TrialReport { path, own_name, reply }) => {
                self.name = settings.engines.add(own_name.as_ref().unwrap_or(&self.name), path);
                Stage::Passed(reply)
            }
            Err(failure) => Stage::Failed(failure),
        };
        Some(settings)
    }
}

/// An outside engine's process, which starts when it is first asked and ends when this is dropped.
pub(super) struct EngineProcess {
    pub engine: KnownEngine,
    life: Pending<()>,
}

impl EngineProcess {
    /// The process in `slot`, once that is `engine`'s.
    pub fn ensure(slot: &mut Option<Self>, engine: KnownEngine) -> &Self {
        slot.take_if(|process| process.engine != engine);
        slot.get_or_insert_with(|| Self { engine, life: Pending::new() })
    }

    /// Asks for the action at the game's cursor. With no limits, it has the time that is set.
    pub fn ask(&self, game: Game, limits: Option<Limits>, cx: &mut Context) -> Pending<Thought> {
        let limits = limits.unwrap_or(Limits::move_time(cx.settings.engine_time()));
        let resources = Resources {
            threads: cx.settings.engine_threads.get().into(),
            bytes: u64::from(cx.settings.engine_megabytes.get()) << 20,
        };
        let (path, seed) = (self.engine.path.clone(), cx.rng.random());
        let request = MoveRequest { path, game, limits, resources, seed };
        cx.start(|to| Task::AskEngine(self.life.ticket(), request, to))
    }
}
