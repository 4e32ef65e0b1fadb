//! The list of outside engines in the settings. An engine joins it only after a trial.

use std::path::PathBuf;

use gomoku_piskvork::{OutsideEngineError, ProcessError, TrialReport};
use gomoku_rules::Point;
use gomoku_store::{EngineRole, KnownEngine, Settings, user_files};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::OutsideEngineTask;

/// What the user does with the list. Each number is an engine's index in it.
pub enum Event {
    /// Starts another trial of an engine that is in the list.
    Test(usize),
    Remove(usize),
    /// Gives a role to an outside engine or, with `None`, back to the built-in one.
    Assign(EngineRole, Option<usize>),
}

/// A check that a program is an engine: it is started, and asked to answer a stone in the centre.
pub struct Trial {
    /// The name that the engine gives itself or, until it has answered, the name of its file.
    pub name: String,
    pub stage: Stage,
}

/// How far a trial has come.
pub enum Stage {
    Running(Pending<Result<TrialReport, OutsideEngineError>>),
    /// The engine has answered with this move.
    Passed(Point),
    Failed(OutsideEngineError),
}

/// Handles `event`, and returns the settings as they are to be.
pub(crate) fn update(trial: &mut Option<Trial>, event: Event, cx: &mut Context) -> Settings {
    let mut settings = cx.settings.clone();
    match event {
        Event::Test(index) => {
            if let Some(KnownEngine { name, path }) = settings.engines.known.get(index).cloned() {
                *trial = Some(Trial { name, ..Trial::of_file(path.into(), cx) });
            }
        }
        Event::Remove(index) => {
            settings.engines.remove(index);
            *trial = None;
        }
        Event::Assign(role, index) => settings.engines.assign(role, index),
    }
    settings
}

impl Trial {
    /// Starts the trial of the program at `path`.
    pub(crate) fn of_file(path: PathBuf, cx: &mut Context) -> Self {
        let name = user_files::display_name(&path);
        let task = cx.start(|ticket| OutsideEngineTask::Try { path, ticket });
        Self { name, stage: Stage::Running(task) }
    }

    /// Returns the settings with the engine added, if it has passed.
    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &Context) -> Option<Settings> {
        let Stage::Running(task) = &self.stage else { return None };
        // A panic in the trial's task is reported as a crash of the engine.
        let result = task.accept(reply)?.unwrap_or(Err(ProcessError::Crashed.into()));
        match result {
            Ok(TrialReport { path, own_name, reply: point }) => {
                let mut settings = cx.settings.clone();
                self.name = settings.engines.add(own_name.as_ref().unwrap_or(&self.name), path);
                self.stage = Stage::Passed(point);
                Some(settings)
            }
            Err(failure) => {
                self.stage = Stage::Failed(failure);
                None
            }
        }
    }
}
