//! The ten levels, from a player who goes by the look of a move to the full search.

use std::time::Duration;

use rand::RngExt;

use super::board::{Cell, Position, Threat};
use super::net::policy::{self, Context};
use super::{Engine, Limits, Request, Stop, Taste, Weights, mix, seeded};
use crate::game::{Computer, Level, Point, State};

/// Until the board has this many stones, even the best level is unsure enough to vary its play.
const OPENING_STONES: usize = 5;
const OPENING_NOISE: u16 = 80;
const FULL_STRENGTH_TIME: Duration = Duration::from_secs(3);

enum Method {
    Glance(Glance),
    /// Bounded by nodes, so that the level is the same on any machine.
    Search {
        nodes: u64,
        noise: u16,
    },
    FullStrength,
}

/// Picks a move by its look, without reading ahead.
#[derive(Clone, Copy)]
pub struct Glance {
    /// The chance of noticing an open three, of either colour.
    pub alertness: f64,
    /// At 1, moves are picked about as often as a search would pick them; above, more wildly.
    pub temperature: f64,
}

fn method(level: Level) -> Method {
    let glance = |alertness, temperature| Method::Glance(Glance { alertness, temperature });
    let search = |nodes, noise| Method::Search { nodes, noise };
    match level.get() {
        1 => glance(0.4, 1.9),
        2 => glance(0.7, 1.3),
        3 => glance(0.9, 0.8),
        4 => search(100, 500),
        5 => search(400, 300),
        6 => search(1_500, 180),
        7 => search(6_000, 100),
        8 => search(30_000, 40),
        9 => search(200_000, 0),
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
        let move_time = (computer.level == Level::MAX).then_some(FULL_STRENGTH_TIME);
        let taste = Taste { seed, ..computer.style.into() };
        let request = Request { taste, ..Request::new(Limits { move_time, ..Limits::default() }) };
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
                let mut position = Position::new(state)?;
                return glance
                    .pick(&mut position, &self.brain.weights, request.taste)
                    .map(Cell::point);
            }
            Method::Search { nodes, noise } => {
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
            request.limits.nodes = request.limits.nodes.or(Some(200_000));
            self.forget();
        }
        self.analyse(state, &request, stop, |_| {}).best()
    }
}

impl Glance {
    pub fn pick(self, position: &mut Position, weights: &Weights, taste: Taste) -> Option<Cell> {
        let mut random = seeded(mix(taste.seed) ^ position.hash());
        let us = position.to_move();
        let (mut moves, mut context) = (position.sensible_moves(), Context::new(position));
        if position.forced().is_none() {
            let open_fours = position.legal_among(position.cells(us, Threat::OpenFour));
            let unhurried = position.legal_among(position.candidates());
            if !random.random_bool(self.alertness) && !unhurried.is_empty() {
                (moves, context) = (unhurried, context.unaware());
            } else if !open_fours.is_empty() {
                moves = open_fours;
            }
        }

        let policy = &weights.role(position.rule(), us).policy;
        let caution = (f64::from(taste.defence) / f64::from(Taste::EVEN)).max(0.01).ln();
        let appeal = |&cell: &Cell| {
            let urgency = |colour| f64::from(position.threat(colour, cell) >= Threat::Three);
            let look = f64::from(policy.score(&context, position, cell)) / f64::from(policy::ONE);
            // Adding this noise and taking the largest is a draw from the softmax.
            let chance = -(-random.random::<f64>().ln()).ln();
            let lean = 4.0 * caution * (urgency(!us) - urgency(us));
            ((look + lean) / self.temperature + chance, cell)
        };
        moves.iter().map(appeal).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }
}
