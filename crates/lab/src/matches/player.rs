//! Who plays in a match: our engine in this process, or any other in its own.

use std::time::Duration;

use gomoku_engine::internals::EngineParameters;
use gomoku_engine::{Engine, Personality, Score, SearchRequest, Stop};
use gomoku_piskvork::{OutsideEngine, ProcessError, Turn};
use gomoku_rules::{Action, Game, Level};

const TABLE_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    pub program: ContestantEngine,
    pub request: SearchRequest,
}

#[derive(Clone)]
pub enum ContestantEngine {
    /// With no level, the engine plays its best.
    BuiltIn {
        level: Option<Level>,
        parameters: EngineParameters,
    },
    Outside(gomoku_piskvork::EngineCommand),
}

/// A contestant at the board, for one game.
pub(super) enum Player {
    Ours(Box<Engine>, Option<Level>, Personality),
    /// With the seed for what our engine decides in its place.
    Outside(Box<OutsideEngine>, u64),
}

impl Player {
    pub fn sit_down(
        who: &Contestant,
        game: &Game,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, ProcessError> {
        Ok(match &who.program {
            ContestantEngine::BuiltIn { level, parameters } => {
                // Touching a large table's pages would take longer than a short search.
                let needed = who.request.limits.nodes.map_or(u64::MAX, |n| n.saturating_mul(64));
                let engine = Engine::with_parameters(
                    needed.min(TABLE_BYTES as u64) as usize,
                    parameters.clone(),
                );
                Self::Ours(engine.into(), *level, Personality { seed, ..who.request.personality })
            }
            ContestantEngine::Outside(program) => Self::Outside(
                OutsideEngine::start(program, game.state(), &who.request, stop)?.into(),
                seed,
            ),
        })
    }

    /// The player's action, which may be illegal, with its score if our engine searched its best. An outside engine is given up on after `patience`.
    pub fn choose(
        &mut self,
        game: &Game,
        request: SearchRequest,
        patience: Duration,
        stop: &Stop,
    ) -> Result<(Action, Option<Score>), ProcessError> {
        match self {
            Self::Ours(engine, None, personality) if game.state().duty().is_none() => {
                let request = SearchRequest { personality: *personality, ..request };
                let analysis = engine.analyse(game.state(), &request, stop, |_| {});
                Ok((analysis.best_move().map_or(Action::Pass, Action::Place), analysis.score()))
            }
            Self::Ours(engine, level, personality) => Ok((
                engine.choose_action(
                    game.state(),
                    *level,
                    SearchRequest { personality: *personality, ..request },
                    stop,
                ),
                None,
            )),
            Self::Outside(engine, seed) => {
                let time_left = request.limits.clock.map(|clock| clock.left);
                let turn = Turn { game, time_left, patience, stop, hear: &|_| {} };
                Ok((engine.act(&turn, request.limits, *seed)?, None))
            }
        }
    }
}
