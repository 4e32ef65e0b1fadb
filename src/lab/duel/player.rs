//! Who plays in a match: our engine in this process, or any other in its own.

use std::time::Duration;

use crate::engine::{Brain, Engine, Request, Stop, Taste};
use crate::game::{Action, Game, Level, Point};
use crate::piskvork::{Fault, OutsideEngine};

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
    Outside {
        path: String,
        arguments: Vec<String>,
    },
}

/// A contestant at the board, for one game.
pub(super) enum Player {
    Ours(Engine, Option<Level>, Taste),
    Outside(OutsideEngine),
}

impl Player {
    pub fn sit_down(who: &Contestant, game: &Game, seed: u64, stop: &Stop) -> Result<Self, Fault> {
        Ok(match &who.program {
            Program::Ours { level, brain } => {
                // Touching a large table's pages would take longer than a short search.
                let needed = who.request.limits.nodes.map_or(u64::MAX, |n| n.saturating_mul(64));
                let engine =
                    Engine::with_brain(needed.min(TABLE_BYTES as u64) as usize, brain.clone());
                Self::Ours(engine, *level, Taste { seed, ..who.request.taste })
            }
            Program::Outside { path, arguments } => {
                let board = (game.state().rule(), game.state().size());
                Self::Outside(OutsideEngine::start((path, arguments), board, &who.request, stop)?)
            }
        })
    }

    /// The player's move, which may be illegal. An outside engine is given up on after `patience`.
    pub fn choose(
        &mut self,
        game: &Game,
        request: Request,
        patience: Duration,
        stop: &Stop,
    ) -> Result<Action, Fault> {
        let point = match self {
            Self::Ours(engine, level, taste) => {
                let request = Request { taste: *taste, ..request };
                match level {
                    Some(level) => engine.choose_within(game.state(), *level, request, stop),
                    None => engine.analyse(game.state(), &request, stop, |_| {}).best(),
                }
            }
            Self::Outside(engine) => {
                let left = request.limits.clock.map(|clock| clock.left);
                Some(engine.choose(&stones(game), left, patience, stop)?)
            }
        };
        Ok(point.map_or(Action::Pass, Action::Place))
    }
}

fn stones(game: &Game) -> Vec<Point> {
    let placed = |action| if let Action::Place(point) = action { Some(point) } else { None };
    game.past().filter_map(|step| placed(step.action)).collect()
}
