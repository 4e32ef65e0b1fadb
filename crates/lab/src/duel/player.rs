//! Who plays in a match: our engine in this process, or any other in its own.

use std::time::Duration;

use gomoku_engine::{Brain, Engine, Request, Score, Stop, Taste};
use gomoku_piskvork::{Fault, OutsideEngine, Turn};
use gomoku_rules::{Action, Game, Level};

const TABLE_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    pub program: Program,
    pub request: Request,
}

#[derive(Clone)]
pub enum Program {
    /// With no level, the engine plays its best.
    Ours {
        level: Option<Level>,
        brain: Brain,
    },
    Outside(gomoku_piskvork::Program),
}

/// A contestant at the board, for one game.
pub(super) enum Player {
    Ours(Box<Engine>, Option<Level>, Taste),
    /// With the seed for what our engine decides in its place.
    Outside(Box<OutsideEngine>, u64),
}

impl Player {
    pub fn sit_down(who: &Contestant, game: &Game, seed: u64, stop: &Stop) -> Result<Self, Fault> {
        Ok(match &who.program {
            Program::Ours { level, brain } => {
                // Touching a large table's pages would take longer than a short search.
                let needed = who.request.limits.nodes.map_or(u64::MAX, |n| n.saturating_mul(64));
                let engine =
                    Engine::with_brain(needed.min(TABLE_BYTES as u64) as usize, brain.clone());
                Self::Ours(engine.into(), *level, Taste { seed, ..who.request.taste })
            }
            Program::Outside(program) => Self::Outside(
                OutsideEngine::start(program, game.state(), &who.request, stop)?.into(),
                seed,
            ),
        })
    }

    /// The player's action, which may be illegal, with its score if our engine searched its best. An outside engine is given up on after `patience`.
    pub fn choose(
        &mut self,
        game: &Game,
        request: Request,
        patience: Duration,
        stop: &Stop,
    ) -> Result<(Action, Option<Score>), Fault> {
        match self {
            Self::Ours(engine, None, taste) if game.state().duty().is_none() => {
                let request = Request { taste: *taste, ..request };
                let analysis = engine.analyse(game.state(), &request, stop, |_| {});
                Ok((analysis.best().map_or(Action::Pass, Action::Place), analysis.score()))
            }
            Self::Ours(engine, level, taste) => Ok((
                engine.act(game.state(), *level, Request { taste: *taste, ..request }, stop),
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
