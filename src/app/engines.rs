//! The user's list of outside engines. Each is tried before it is added.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Context;
use super::guest::{GRACE, Mishap};
use super::search::{JobId, Pending};
use crate::engine::{Limits, Request, Stop};
use crate::game::{Action, Game, Point, Rule, Size, State};
use crate::piskvork::{Fault, OutsideEngine, Program, Turn};
use crate::store::{Role, Settings, outside};

const TRIAL_TIME: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

#[derive(Debug)]
pub enum Event {
    Add(PathBuf),
    /// Each index is into the list.
    Test(usize),
    Remove(usize),
    /// Gives a role to an engine, or back to the built-in one.
    Cast(Role, Option<usize>),
    Tried(JobId, Result<Passed, Mishap>),
}

#[derive(Debug)]
pub struct Passed {
    path: String,
    own_name: Option<String>,
    reply: Point,
}

pub struct Trial {
    /// The name that the engine gives itself or, until it has answered, the name of its file.
    pub name: String,
    pub stage: Stage,
}

pub enum Stage {
    Running(Pending),
    /// With its reply to a stone in the centre.
    Passed(Point),
    Failed(Mishap),
}

/// Returns the settings, if they are to change.
pub(super) fn update(
    trial: &mut Option<Trial>,
    event: Event,
    cx: &mut Context,
) -> Option<Settings> {
    let mut settings = cx.settings.clone();
    let engines = &mut settings.engines;
    match event {
        Event::Add(path) => *trial = Some(Trial::start(outside::name(&path), path, cx)),
        Event::Test(index) => {
            let engine = engines.known.get(index)?;
            *trial = Some(Trial::start(engine.name.clone(), engine.path.clone().into(), cx));
        }
        Event::Remove(index) => {
            engines.remove(index);
            *trial = None;
        }
        Event::Cast(role, index) => engines.cast(role, index),
        Event::Tried(id, result) => {
            let awaits =
                |it: &&mut Trial| matches!(&it.stage, Stage::Running(run) if run.id() == id);
            let trial = trial.as_mut().filter(awaits)?;
            trial.stage = result.map_or_else(Stage::Failed, |Passed { path, own_name, reply }| {
                trial.name = engines.add(own_name.as_ref().unwrap_or(&trial.name), path);
                Stage::Passed(reply)
            });
        }
    }
    Some(settings)
}

impl Trial {
    fn start(name: String, path: PathBuf, cx: &mut Context) -> Self {
        let pending = Pending::new();
        let (id, stop) = (pending.id(), pending.stop());
        cx.run(move || super::Event::Engines(Event::Tried(id, try_out(&path, &stop))));
        Self { name, stage: Stage::Running(pending) }
    }
}

fn try_out(path: &Path, stop: &Stop) -> Result<Passed, Mishap> {
    let launch = |error| Mishap::Fault(Fault::Launch(error));
    // A bare name would be looked for among the system's programs.
    let path = std::path::absolute(path).map_err(launch)?.into_os_string().into_string();
    let path = path.map_err(|_| launch(io::ErrorKind::InvalidFilename.into()))?;

    // Some engines play only on the board of the Gomocup's main league.
    let large = Size::new(20).expect("the size is in range");
    try_on(Size::DEFAULT, &path, stop).or_else(|mishap| match mishap {
        Mishap::Fault(Fault::Nonsense(_)) => try_on(large, &path, stop).or(Err(mishap)),
        _ => Err(mishap),
    })
}

fn try_on(size: Size, path: &str, stop: &Stop) -> Result<Passed, Mishap> {
    let mut game = Game::new(State::new(Rule::Freestyle, size));
    game.play(Action::Place(size.centre())).map_err(Mishap::Illegal)?;
    let limits = Limits::move_time(TRIAL_TIME);
    let start =
        || OutsideEngine::start(&Program::file(path), game.state(), &Request::new(limits), stop);
    // An engine that does not know `ABOUT` may answer it late, so a separate process is asked.
    let own_name = start().map_err(Mishap::Fault)?.name(stop);
    let turn =
        Turn { game: &game, time_left: None, patience: TRIAL_TIME + GRACE, stop, hear: &|_| {} };
    let action =
        start().and_then(|mut engine| engine.act(&turn, limits, 0)).map_err(Mishap::Fault)?;
    game.play(action).map_err(Mishap::Illegal)?;

    let tidy =
        |name: String| name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
    let own_name = own_name.map(tidy).filter(|name: &String| !name.is_empty());
    let reply = game.state().last_stone().unwrap_or(size.centre());
    Ok(Passed { path: path.into(), own_name, reply })
}
