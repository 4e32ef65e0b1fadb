//! The ten levels, from a player who goes by the look of a move to the full search.

use gomoku_rules::{Action, Computer, Level, Point, State};

use super::board::{Cell, Position};
use super::opening::Opener;
use super::{Engine, IntuitivePlayer, Limits, Personality, SearchRequest, Stop};

/// Until the board has this many stones, even the best level is unsure enough to vary its play.
const OPENING_STONES: usize = 5;
const OPENING_NOISE: u16 = 80;
const OPENING_NODES: u64 = 200_000;
/// What the app gives the top level.
const FULL_STRENGTH_NODES: u64 = 3_000_000;
/// For each action that an opening rule asks of a lower level.
const DUTY_NODES: u64 = 300_000;
/// By how much the levels that do not search misjudge an opening.
const GLANCE_NOISE: u16 = 700;

/// Each is bounded by work, not time, so that a level is the same on any machine.
enum Method {
    IntuitivePlayer(IntuitivePlayer),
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
        Method::IntuitivePlayer(IntuitivePlayer { alertness, focus, haste, temperature })
    };
    let search = |nodes, breadth, depth, noise| Method::Search { nodes, breadth, depth, noise };
    match level.get() {
        1 => glance(0.7, 0.45, 1.0, 1.72),
        2 => glance(0.87, 0.3, 0.8, 1.15),
        3 => glance(0.97, 0.15, 0.5, 0.59),
        4 => search(60, 6, 1, 1020),
        5 => search(120, 3, 2, 545),
        6 => search(400, 6, 3, 435),
        7 => search(750, 8, 4, 360),
        8 => search(1_400, 10, 6, 325),
        9 => search(2_100, 14, 9, 240),
        _ => Method::FullStrength,
    }
}

impl SearchRequest {
    /// How the app has a `computer` think, within the `limits` of its clock. The `seed` varies its play.
    pub fn for_move(computer: Computer, limits: Limits, seed: u64) -> Self {
        let personality = Personality { seed, ..computer.style.into() };
        Self { personality, ..Self::new(limits.at_most(FULL_STRENGTH_NODES)) }
    }

    /// How the app has it think on a person's time. It ends, so that a game left alone goes idle.
    pub fn for_pondering(computer: Computer) -> Self {
        Self {
            personality: computer.style.into(),
            ..Self::new(Limits::nodes(10 * FULL_STRENGTH_NODES))
        }
    }
}

impl Engine {
    /// What a level does next, in an opening or after it. With no level, the engine does its best.
    pub fn choose_action(
        &mut self,
        state: &State,
        level: Option<Level>,
        mut request: SearchRequest,
        stop: &Stop,
    ) -> Action {
        let action = match (state.duty(), level) {
            (Some(duty), _) => {
                let (nodes, noise) = match level.map(method) {
                    Some(Method::IntuitivePlayer(_)) => (DUTY_NODES, GLANCE_NOISE),
                    Some(Method::Search { noise, .. }) => (DUTY_NODES, noise.min(GLANCE_NOISE)),
                    Some(Method::FullStrength) | None => (FULL_STRENGTH_NODES, 0),
                };
                (request.limits, request.personality.noise) =
                    (request.limits.at_most(nodes), noise);
                Opener::new(self, state, &request, stop).decide(state, duty)
            }
            (None, Some(level)) => self.choose_move(state, level, request, stop).map(Action::Place),
            (None, None) => {
                self.analyse(state, &request, stop, |_| {}).best_move().map(Action::Place)
            }
        };
        action.unwrap_or(Action::Pass)
    }

    /// A level's move, within the limits of `request` as well as its own. `None` if the game is over or
    /// every free point is forbidden.
    pub fn choose_move(
        &mut self,
        state: &State,
        level: Level,
        mut request: SearchRequest,
        stop: &Stop,
    ) -> Option<Point> {
        let stones = state.board().stones().count();
        match method(level) {
            Method::IntuitivePlayer(_) if stones == 0 => {}
            Method::IntuitivePlayer(glance) => {
                let (mut position, last) =
                    (Position::new(state)?, state.last_stone().map(Cell::from));
                let cell =
                    glance.pick(&mut position, last, &self.parameters.weights, request.personality);
                return cell.map(Cell::point);
            }
            Method::Search { nodes, breadth, depth, noise } => {
                request.breadth = breadth;
                request.limits.depth = Some(request.limits.depth.unwrap_or(depth).min(depth));
                // Threats made for their own sake cost strength, which more reading wins back.
                let nodes = if request.personality.aggression > 0 { nodes * 2 } else { nodes };
                request.limits = request.limits.at_most(nodes);
                request.personality.noise = noise;
                request.threads = 1;
                // What earlier moves left in the table would make the level depend on its past.
                self.clear();
            }
            Method::FullStrength => {}
        }
        if stones < OPENING_STONES {
            request.personality.noise = request.personality.noise.max(OPENING_NOISE);
            request.limits = request.limits.at_most(OPENING_NODES);
            self.clear();
        }
        self.analyse(state, &request, stop, |_| {}).best_move()
    }
}
