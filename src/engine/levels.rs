//! The ten levels, from a player who goes by the look of a move to the full search.

use super::board::{Cell, Position};
use super::{Engine, Glance, Limits, Request, Stop, Taste};
use crate::game::{Computer, Level, Point, State};

/// Until the board has this many stones, even the best level is unsure enough to vary its play.
const OPENING_STONES: usize = 5;
const OPENING_NOISE: u16 = 80;
const OPENING_NODES: u64 = 200_000;
/// What the app gives the top level.
const FULL_STRENGTH_NODES: u64 = 3_000_000;

/// Each is bounded by work, not time, so that a level is the same on any machine.
enum Method {
    Glance(Glance),
    /// Thinks of `breadth` moves, reads `depth` plies of quiet play after each, and misjudges
    /// positions by up to `noise`.
    Search {
        nodes: u64,
        breadth: usize,
        depth: usize,
        noise: u16,
    },
    FullStrength,
}

fn method(level: Level) -> Method {
    let glance = |alertness, focus, haste, temperature| {
        Method::Glance(Glance { alertness, focus, haste, temperature })
    };
    let search = |nodes, breadth, depth, noise| Method::Search { nodes, breadth, depth, noise };
    match level.get() {
        1 => glance(0.7, 0.45, 1.0, 1.55),
        2 => glance(0.87, 0.3, 0.8, 1.05),
        3 => glance(0.96, 0.15, 0.5, 0.62),
        4 => search(100, 3, 2, 550),
        5 => search(400, 6, 3, 380),
        6 => search(1_000, 8, 4, 260),
        7 => search(2_000, 10, 6, 190),
        8 => search(4_500, 14, 9, 110),
        9 => search(12_000, 24, 14, 50),
        _ => Method::FullStrength,
    }
}

impl Engine {
    /// The move of a level and style, which `seed` varies. `None` if the game is over or every free
    /// point is forbidden.
    pub fn choose(
        &mut self,
        state: &State,
        computer: Computer,
        seed: u64,
        stop: &Stop,
    ) -> Option<Point> {
        let taste = Taste { seed, ..computer.style.into() };
        let request = Request { taste, ..Request::new(Limits::nodes(FULL_STRENGTH_NODES)) };
        self.choose_within(state, computer.level, request, stop)
    }

    /// The same, within the limits of `request` as well as the level's own.
    pub fn choose_within(
        &mut self,
        state: &State,
        level: Level,
        mut request: Request,
        stop: &Stop,
    ) -> Option<Point> {
        let stones = state.board().stones().count();
        match method(level) {
            Method::Glance(_) if stones == 0 => {}
            Method::Glance(glance) => {
                let (mut position, last) =
                    (Position::new(state)?, state.last_stone().map(Cell::from));
                let cell = glance.pick(&mut position, last, &self.brain.weights, request.taste);
                return cell.map(Cell::point);
            }
            Method::Search { nodes, breadth, depth, noise } => {
                request.breadth = breadth;
                request.limits.depth = Some(request.limits.depth.unwrap_or(depth).min(depth));
                request.limits.nodes = Some(request.limits.nodes.unwrap_or(nodes).min(nodes));
                request.taste.noise = noise;
                request.threads = 1;
                // What earlier moves left in the table would make the level depend on its past.
                self.forget();
            }
            Method::FullStrength => {}
        }
        if stones < OPENING_STONES {
            request.taste.noise = request.taste.noise.max(OPENING_NOISE);
            request.limits.nodes =
                Some(request.limits.nodes.unwrap_or(u64::MAX).min(OPENING_NODES));
            self.forget();
        }
        self.analyse(state, &request, stop, |_| {}).best()
    }
}
