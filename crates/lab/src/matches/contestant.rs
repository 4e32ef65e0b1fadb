//! Who plays in a match: our engine in this process, or any other engine in a process of its own.

use std::time::Duration;

use gomoku_engine::internals::EngineParameters;
use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_piskvork::{ActionRequest, EngineCommand, OutsideEngine, ProcessError};
use gomoku_rules::{Action, Game, Level, Score, State};

const MAX_TABLE_BYTES: u64 = 32 << 20;
const TABLE_BYTES_PER_NODE: u64 = 64;

/// One side of a match.
#[derive(Clone)]
pub struct Contestant {
    /// Its name in the results and the saved games.
    pub name: String,
    /// The engine that plays for it.
    pub program: ContestantEngine,
    /// What it is asked for each move. A clock in the limits is its time for a whole game.
    pub request: SearchRequest,
}

/// The engine that plays for a contestant.
#[derive(Clone)]
pub enum ContestantEngine {
    /// Our own engine.
    BuiltIn {
        /// The level that it plays as. With none, it plays its best.
        level: Option<Level>,
        /// Its weights and search constants.
        parameters: EngineParameters,
    },
    /// A program that speaks the Piskvork protocol.
    Outside(EngineCommand),
}

/// A contestant's engine, started for one game.
pub(super) struct RunningContestant {
    engine: RunningEngine,
    /// The contestant's request, with this game's seed.
    pub(super) request: SearchRequest,
}

enum RunningEngine {
    BuiltIn { engine: Box<Engine>, level: Option<Level> },
    Outside(Box<OutsideEngine>),
}

/// What a contestant has decided to do.
pub(super) struct ChosenAction {
    /// The action, which an outside engine may have got wrong.
    pub(super) action: Action,
    /// The search's score, if our own engine found the move at full strength.
    pub(super) score: Option<Score>,
}

impl RunningContestant {
    pub(super) fn start(
        contestant: &Contestant,
        state: &State,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, ProcessError> {
        let mut request = contestant.request;
        request.personality.seed = seed;
        let engine = match &contestant.program {
            ContestantEngine::BuiltIn { level, parameters } => {
                let engine =
                    Engine::with_parameters(table_bytes(request.limits), parameters.clone());
                RunningEngine::BuiltIn { engine: Box::new(engine), level: *level }
            }
            ContestantEngine::Outside(command) => RunningEngine::Outside(Box::new(
                OutsideEngine::start(command, state, &request, stop)?,
            )),
        };
        Ok(Self { engine, request })
    }

    /// Waits until the contestant can be asked. Call this before its clock starts.
    pub(super) fn wait_until_ready(&self) {
        if let RunningEngine::Outside(engine) = &self.engine {
            engine.wait_until_ready();
        }
    }

    /// Thinks within `limits`. An outside engine that has not answered after `timeout` is given up
    /// on.
    pub(super) fn choose(
        &mut self,
        game: &Game,
        limits: Limits,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<ChosenAction, ProcessError> {
        let state = game.state();
        let request = SearchRequest { limits, ..self.request };
        let is_opening_over = state.duty().is_none();
        match &mut self.engine {
            // Only `analyse` gives a score, which makes the move one to train on.
            RunningEngine::BuiltIn { engine, level: None } if is_opening_over => {
                let result = engine.analyse(state, &request, stop, |_| {});
                let action = result.best_move().map_or(Action::Pass, Action::Place);
                Ok(ChosenAction { action, score: result.score() })
            }
            RunningEngine::BuiltIn { engine, level } => {
                let action = engine.choose_action(state, *level, request, stop);
                Ok(ChosenAction { action, score: None })
            }
            RunningEngine::Outside(engine) => {
                let seed = request.personality.seed;
                let request = ActionRequest { game, limits, seed, timeout, stop };
                let action = engine.choose_action(&request, &mut |_| {})?;
                Ok(ChosenAction { action, score: None })
            }
        }
    }
}

/// A short search gets a small transposition table, since touching a large one's pages would take
/// longer than the search.
fn table_bytes(limits: Limits) -> usize {
    let needed = limits.nodes.unwrap_or(u64::MAX).saturating_mul(TABLE_BYTES_PER_NODE);
    needed.min(MAX_TABLE_BYTES) as usize
}
