//! The computer player. Nothing here opens a file or prints.

mod board;
mod budget;
mod glance;
pub mod internals;
mod levels;
mod net;
mod opening;
mod request;
mod room;
mod score;
mod search;
mod simd;
mod solver;
#[cfg(test)]
mod tests;

use std::thread;

use board::Position;
use budget::Budget;
pub use budget::{ClockReading, Limits, Stop};
use glance::IntuitivePlayer;
pub use gomoku_rules::{Line, Score, SearchGoal};
use internals::{EngineParameters, seeded};
pub use net::Odds;
use net::Weights;
pub use request::{Personality, PointSet, SearchRequest, SearchResult};
use search::{Claims, Memory, Searcher, Table};
use simd::Simd;
pub use solver::{SolverResult, WinBy, solve, solve_defence};

/// The nodes that `gomoku-cli bench --depth 5` counts. Any change to the search or the weights
/// changes them, and so tells what one engine has found from what another has.
pub const SIGNATURE: u64 = 5700;

use gomoku_rules::{Action, Duty, Point, State, Zone};

pub struct Engine {
    table: Table,
    memories: Vec<Memory>,
    parameters: EngineParameters,
}

impl Engine {
    pub const MAX_THREADS: usize = 256;
    /// For the reply that pondering expects.
    const GUESS_NODES: u64 = 20_000;

    /// How many threads this machine can run at once.
    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn new(table_bytes: usize) -> Self {
        Self::with_parameters(table_bytes, EngineParameters::default())
    }

    pub fn with_parameters(table_bytes: usize, parameters: EngineParameters) -> Self {
        let table = Table::new(table_bytes.min(room::largest_table()));
        Self { table, memories: Vec::new(), parameters }
    }

    /// Drops all that earlier searches found, so that the next is as a new engine's.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.clear();
    }

    /// Searches until a limit is met or `stop` is raised, and reports each finished depth. The first
    /// move is one that the opening rule allows; after it, play is taken to be free.
    pub fn analyse(
        &mut self,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
        report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        self.analyse_among(state, allowed_points(state).as_deref(), request, stop, report)
    }

    /// Thinks on the opponent's time, of the position after the reply that it expects. What it finds
    /// stays in the table, for a search that is then asked for with the same personality.
    pub fn ponder(&mut self, state: &State, request: &SearchRequest, stop: &Stop) {
        let reply = self.analyse(
            state,
            &SearchRequest::new(Limits::nodes(Self::GUESS_NODES)),
            stop,
            |_| {},
        );
        let mut expected = state.clone();
        if reply.best_move().is_some_and(|point| expected.apply(Action::Place(point)).is_ok()) {
            self.analyse(&expected, &SearchRequest { thorough: true, ..*request }, stop, |_| {});
        }
    }

    /// [`analyse`](Self::analyse), with the first move from `among` where that is given.
    fn analyse_among(
        &mut self,
        state: &State,
        among: Option<&[Point]>,
        request: &SearchRequest,
        stop: &Stop,
        mut report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let budget = Budget::start(&request.limits, stop);
        let Some(position) = Position::new(state) else { return SearchResult::default() };
        let centre = [state.size().centre()];
        let opens = !state.has_stones()
            && request.goal == SearchGoal::Best
            && !request.left_out.0.contains(centre[0].into());
        let among = if opens { Some(&centre[..]) } else { among };
        self.table.grow_older();
        if budget.is_ample() {
            self.table.expect_to_fill();
        }
        let threads = match request.threads.min(Self::MAX_THREADS) {
            ..=1 => 1,
            threads => threads.min(room::most_threads(self.table.bytes())),
        };
        let (parameters, table, memories) = (&self.parameters, &self.table, &mut self.memories);
        memories.resize_with(threads.div_ceil(Memory::THREADS), || Memory::new(table));
        memories.iter_mut().for_each(|memory| memory.grow_older(&parameters.tuning));
        let claims = (threads > 1).then(Claims::new);
        let search = |thread: usize, budget, report: &mut dyn FnMut(&SearchResult)| {
            Searcher::new(
                parameters,
                (table, claims.as_ref()),
                &memories[thread / Memory::THREADS],
                position.clone(),
                request.personality,
                budget,
            )
            .run(request, among, report)
        };

        // Helpers search the same position. They share out the moves, and fill the table for one another.
        let finished = Stop::default();
        let help = |thread| search(thread, Budget::start(&request.limits, &finished), &mut |_| {});
        thread::scope(|scope| {
            // A helper that the system will not start is not missed.
            let start = |thread| thread::Builder::new().spawn_scoped(scope, move || help(thread));
            let helpers: Vec<_> = (1..threads).map_while(|thread| start(thread).ok()).collect();
            let mut analysis = search(0, budget, &mut report);
            finished.raise();
            for other in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                let nodes = analysis.nodes + other.nodes;
                if other.is_better_informed_than(&analysis) {
                    analysis = other;
                }
                analysis.nodes = nodes;
            }
            analysis
        })
    }
}

impl SearchResult {
    fn is_better_informed_than(&self, other: &Self) -> bool {
        match (self.score(), other.score()) {
            (Some(Score::WinIn(ours)), Some(Score::WinIn(theirs))) => ours < theirs,
            (Some(Score::WinIn(_)), _) => true,
            (_, Some(Score::WinIn(_))) => false,
            _ => self.depth > other.depth,
        }
    }
}

/// Where the next stone may go, if an opening rule limits that.
fn allowed_points(state: &State) -> Option<Vec<Point>> {
    match state.duty()? {
        Duty::Place(Zone::Anywhere) | Duty::Choose { .. } | Duty::Declare { .. } => None,
        _ => Some(state.size().points().filter(|&point| state.check(point).is_ok()).collect()),
    }
}

/// The free points that the side to move may not play, found quickly.
pub fn forbidden_points(state: &State) -> Vec<Point> {
    let Some(mut position) = Position::new(state) else { return Vec::new() };
    let cells = position.free().into_iter();
    cells.filter(|&cell| !position.is_legal(cell)).map(|cell| cell.point()).collect()
}

/// Scrambles a number into a key (SplitMix64's step).
#[inline]
pub const fn splitmix64(n: u64) -> u64 {
    let n = n.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let n = (n ^ n >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let n = (n ^ n >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    n ^ n >> 31
}
