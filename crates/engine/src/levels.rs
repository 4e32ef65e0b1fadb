//! The ten levels of play, from a player who does not search at all to the full search.
//!
//! A level is bounded by nodes and not by time, so that it is equally strong on any machine. The
//! levels below the top play only where [a person would look](super::attention).

use gomoku_rules::{Action, Computer, Level, Point, State};
use rand::seq::IndexedRandom;

use crate::attention::{answers_to_first_stone, cells_in_view, sensible_moves_in_view};
use crate::board::{Cell, CellSet, Position};
use crate::engine::Engine;
use crate::intuition::IntuitivePlayer;
use crate::limits::Limits;
use crate::opening::Opener;
use crate::personality::Personality;
use crate::random::seeded_rng;
use crate::request::SearchRequest;
use crate::stop::Stop;

/// The nodes for a move of the top level.
const FULL_STRENGTH_NODES: u64 = 3_000_000;
/// The nodes for pondering. There is a limit, so that the processor goes idle if the game is left
/// alone.
const PONDER_NODES: u64 = 10 * FULL_STRENGTH_NODES;

/// Until the board has this many stones, even the top level adds noise, so that its games vary.
const EARLY_STONES: usize = 5;
const EARLY_NOISE: u16 = 80;
const EARLY_NODES: u64 = 200_000;
/// The middle levels choose freely among the early moves that a person would play: they consider
/// this many, with their noise multiplied by the factor below.
const EARLY_BREADTH: usize = 16;
const EARLY_NOISE_FACTOR: u16 = 3;
/// The levels that do not search choose their early moves with at least this temperature.
const EARLY_TEMPERATURE: f64 = 1.5;

/// The nodes for each action that an opening rule asks of a level below the top.
const OPENING_RULE_NODES: u64 = 300_000;
/// The most by which any level misjudges a choice that an opening rule gives it.
const OPENING_RULE_MAX_NOISE: u16 = 700;

/// How a level finds its move.
enum Strength {
    Intuitive(IntuitivePlayer),
    Limited(Handicap),
    Full,
}

/// What weakens the search of a middle level.
struct Handicap {
    nodes: u64,
    /// How many of the best-looking moves it considers.
    breadth: usize,
    /// How many plies of quiet play it reads.
    depth: usize,
    /// The most by which it misjudges a position, in the units of a score.
    noise: u16,
}

impl Strength {
    #[rustfmt::skip]
    fn of(level: Level) -> Self {
        use Strength::{Full, Intuitive, Limited};
        match level.get() {
            1 => Intuitive(IntuitivePlayer { alertness: 0.70, focus: 0.45, haste: 1.0, temperature: 1.72 }),
            2 => Intuitive(IntuitivePlayer { alertness: 0.87, focus: 0.30, haste: 0.8, temperature: 1.15 }),
            3 => Intuitive(IntuitivePlayer { alertness: 0.98, focus: 0.15, haste: 0.5, temperature: 0.52 }),
            4 => Limited(Handicap { nodes: 60, breadth: 6, depth: 1, noise: 1020 }),
            5 => Limited(Handicap { nodes: 120, breadth: 3, depth: 2, noise: 545 }),
            6 => Limited(Handicap { nodes: 400, breadth: 6, depth: 3, noise: 465 }),
            7 => Limited(Handicap { nodes: 750, breadth: 8, depth: 4, noise: 395 }),
            8 => Limited(Handicap { nodes: 1_400, breadth: 10, depth: 6, noise: 325 }),
            9 => Limited(Handicap { nodes: 2_100, breadth: 14, depth: 9, noise: 240 }),
            _ => Full,
        }
    }

    /// Limits `request` for a decision under an opening rule, which every level makes by searching.
    fn limit_opening_decision(&self, request: &mut SearchRequest) {
        let nodes = match self {
            Self::Intuitive(_) | Self::Limited(_) => OPENING_RULE_NODES,
            Self::Full => FULL_STRENGTH_NODES,
        };
        request.limits = request.limits.with_max_nodes(nodes);
        request.personality.noise = match self {
            Self::Intuitive(_) => OPENING_RULE_MAX_NOISE,
            Self::Limited(handicap) => handicap.noise.min(OPENING_RULE_MAX_NOISE),
            Self::Full => 0,
        };
    }
}

impl Handicap {
    /// Weakens `request`, which is for a board with this many `stones`.
    fn apply_to(&self, request: &mut SearchRequest, stones: usize) {
        // Threats made for their own sake cost strength, so an aggressive style gets twice the
        // nodes to make up for them.
        let nodes = if request.personality.aggression > 0 { 2 * self.nodes } else { self.nodes };
        let depth = request.limits.depth.map_or(self.depth, |depth| depth.min(self.depth));
        request.limits = Limits { depth: Some(depth), ..request.limits.with_max_nodes(nodes) };
        if stones < EARLY_STONES {
            request.breadth = Some(EARLY_BREADTH);
            request.personality.noise = EARLY_NOISE_FACTOR * self.noise;
        } else {
            request.breadth = Some(self.breadth);
            request.personality.noise = self.noise;
        }
        request.threads = 1;
    }
}

impl SearchRequest {
    /// The request for a move in the style of `computer`, within `limits` and the nodes of the top
    /// level. Each `seed` gives other play.
    pub fn for_move(computer: Computer, limits: Limits, seed: u64) -> Self {
        let personality = Personality { seed, ..computer.style.into() };
        Self { personality, ..Self::new(limits.with_max_nodes(FULL_STRENGTH_NODES)) }
    }

    /// The request with which `computer` [ponders](Engine::ponder).
    pub fn for_pondering(computer: Computer) -> Self {
        Self { personality: computer.style.into(), ..Self::new(Limits::nodes(PONDER_NODES)) }
    }
}

impl Engine {
    /// Decides whatever the game asks for next, under an opening rule or after it. With no `level`,
    /// the engine does its best. It passes if nothing else is legal.
    pub fn choose_action(
        &mut self,
        state: &State,
        level: Option<Level>,
        mut request: SearchRequest,
        stop: &Stop,
    ) -> Action {
        // A duty is what the opening rule asks for next. There is none once the opening is over.
        if let Some(duty) = state.duty() {
            let strength = level.map_or(Strength::Full, Strength::of);
            strength.limit_opening_decision(&mut request);
            let opener = Opener::new(self, state, &request, stop);
            return opener.decide(state, duty).unwrap_or(Action::Pass);
        }
        let point = match level {
            Some(level) => self.choose_move(state, level, request, stop),
            None => self.analyse_for_play(state, &request, stop, |_| {}).best_move(),
        };
        point.map_or(Action::Pass, Action::Place)
    }

    /// The stone that `level` plays, within the limits of `request` as well as its own. Returns
    /// `None` if the game is over or every free point is forbidden.
    pub fn choose_move(
        &mut self,
        state: &State,
        level: Level,
        mut request: SearchRequest,
        stop: &Stop,
    ) -> Option<Point> {
        let mut position = Position::new(state)?;
        let stones = state.board().stones().count();
        if level < Level::MAX
            && let Some(answer) = answer_first_stone(state, request.personality.seed)
        {
            return Some(answer);
        }
        match Strength::of(level) {
            Strength::Intuitive(mut player) if stones > 0 => {
                if stones < EARLY_STONES {
                    player.temperature = player.temperature.max(EARLY_TEMPERATURE);
                }
                let in_view = cells_in_view(state, &position);
                let last_stone = state.last_stone().map(Cell::from);
                let weights = &self.parameters.weights;
                let personality = request.personality;
                let cell = player.choose_in_view(
                    &mut position,
                    in_view,
                    last_stone,
                    weights,
                    personality,
                )?;
                return Some(cell.point());
            }
            Strength::Limited(handicap) => {
                handicap.apply_to(&mut request, stones);
                request = leaving_out_the_unseen(request, state, &mut position);
                // What earlier moves left in the table would make the level depend on its past.
                self.clear();
            }
            // An empty board gives intuition nothing to go by, so even those levels search for the
            // first stone.
            Strength::Intuitive(_) | Strength::Full => {}
        }
        if stones < EARLY_STONES {
            request.personality.noise = request.personality.noise.max(EARLY_NOISE);
            request.limits = request.limits.with_max_nodes(EARLY_NODES);
            self.clear();
        }
        self.analyse_for_play(state, &request, stop, |_| {}).best_move()
    }
}

/// One of the answers that people give, if the board has just one stone. It is drawn at random,
/// since a search would run from a stone that it thinks has the better game.
fn answer_first_stone(state: &State, seed: u64) -> Option<Point> {
    let mut stones = state.board().stones();
    let (Some((stone, _)), None) = (stones.next(), stones.next()) else { return None };
    let mut answers = answers_to_first_stone(stone, state.size());
    answers.retain(|&point| state.check(point).is_ok());
    answers.choose(&mut seeded_rng(seed)).copied()
}

/// Keeps the search from playing where a person would not look. `position` is that of `state`.
fn leaving_out_the_unseen(
    request: SearchRequest,
    state: &State,
    position: &mut Position,
) -> SearchRequest {
    let in_view = cells_in_view(state, position);
    let seen = CellSet::from_iter(sensible_moves_in_view(position, in_view));
    let unseen = CellSet::from_iter(position.sensible_moves()) - seen;
    let left_out = unseen | request.left_out.cells();
    request.leaving_out(left_out.into_iter().map(Cell::point))
}
