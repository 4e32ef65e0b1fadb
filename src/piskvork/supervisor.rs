//! An outside engine at a person's desk: tried before it is trusted, and started again as needed.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::{Fault, OutsideEngine, Program, Turn};
use crate::engine::{Limits, Request, Stop};
use crate::game::{Action, Game, Illegal, Point, Rule, Size, State};

/// How long past its time an engine may answer before it is taken to hang.
const GRACE: Duration = Duration::from_secs(5);
const TRIAL_TIME: Duration = Duration::from_secs(1);
const LONGEST_NAME: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum EngineFailure {
    #[error("it is not among the user's engines")]
    Unknown,
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Illegal(#[from] Illegal),
}

/// What an engine is asked: its action at the game's cursor.
pub struct Question {
    pub path: String,
    pub game: Game,
    pub limits: Limits,
    pub seed: u64,
}

/// Keeps an engine running between its turns, with the time for a move that it was started with.
#[derive(Default)]
pub struct Supervisor(Option<(OutsideEngine, Option<Duration>)>);

impl Supervisor {
    /// A legal action. `hear` gets each of the engine's messages.
    pub fn ask(
        &mut self,
        question: &Question,
        stop: &Stop,
        hear: &dyn Fn(&str),
    ) -> Result<Action, EngineFailure> {
        let Question { path, game, limits, seed } = question;
        let state = game.state();
        // It is put back only after a good answer: otherwise nobody knows what state it is in.
        let mut engine =
            match self.0.take().filter(|(it, time)| it.suits(state) && *time == limits.move_time) {
                Some((engine, _)) => engine,
                None => {
                    OutsideEngine::start(&Program::file(path), state, &Request::new(*limits), stop)?
                }
            };
        engine.rest();
        let time_left = limits.clock.map(|clock| clock.left);
        let patience = limits.move_time.or(time_left).unwrap_or_default() + GRACE;
        let action = engine.act(&Turn { game, time_left, patience, stop, hear }, *limits, *seed)?;
        state.allows(action)?;
        self.0 = Some((engine, limits.move_time));
        Ok(action)
    }
}

#[derive(Debug)]
pub struct TrialPassed {
    /// Made absolute.
    pub path: String,
    pub own_name: Option<String>,
    /// To a stone in the centre.
    pub reply: Point,
}

/// Starts the program at `path`, and has it answer one stone.
pub fn try_out(path: &Path, stop: &Stop) -> Result<TrialPassed, EngineFailure> {
    let launch = |error| EngineFailure::Fault(Fault::Launch(error));
    // A bare name would be looked for among the system's programs.
    let path = std::path::absolute(path).map_err(launch)?.into_os_string().into_string();
    let path = path.map_err(|_| launch(io::ErrorKind::InvalidFilename.into()))?;

    // Some engines play only on the board of the Gomocup's main league.
    let large = Size::new(20).expect("the size is in range");
    try_on(Size::DEFAULT, &path, stop).or_else(|failure| match failure {
        EngineFailure::Fault(Fault::Nonsense(_)) => try_on(large, &path, stop).or(Err(failure)),
        _ => Err(failure),
    })
}

fn try_on(size: Size, path: &str, stop: &Stop) -> Result<TrialPassed, EngineFailure> {
    let mut game = Game::new(State::new(Rule::Freestyle, size));
    game.play(Action::Place(size.centre()))?;
    let limits = Limits::move_time(TRIAL_TIME);
    let start =
        || OutsideEngine::start(&Program::file(path), game.state(), &Request::new(limits), stop);
    // An engine that does not know `ABOUT` may answer it late, so a separate process is asked.
    let own_name = start()?.name(stop);
    let turn =
        Turn { game: &game, time_left: None, patience: TRIAL_TIME + GRACE, stop, hear: &|_| {} };
    let action = start().and_then(|mut engine| engine.act(&turn, limits, 0))?;
    game.play(action)?;

    let tidy =
        |name: String| name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
    let own_name = own_name.map(tidy).filter(|name: &String| !name.is_empty());
    let reply = game.state().last_stone().unwrap_or(size.centre());
    Ok(TrialPassed { path: path.into(), own_name, reply })
}
