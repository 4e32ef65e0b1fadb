//! The engine: what it keeps between searches, and how it starts a search on one or more threads.

use std::thread;

use gomoku_rules::{Action, Duty, Point, SearchGoal, State, Zone};

use crate::board::Position;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::memory;
use crate::parameters::EngineParameters;
use crate::request::SearchRequest;
use crate::result::SearchResult;
use crate::search::{BusyPositions, Heuristics, Searcher, Shared, TranspositionTable};
use crate::stop::Stop;

/// The nodes for guessing the opponent's reply, before pondering on it.
pub(crate) const PONDER_GUESS_NODES: u64 = 20_000;

/// A computer player. It remembers what its searches have found, which makes later ones quicker.
///
/// The [crate's documentation](crate) has examples.
pub struct Engine {
    table: TranspositionTable,
    /// What searches learn besides the transposition table. Each group of threads shares one entry.
    heuristics: Vec<Heuristics>,
    pub(crate) parameters: EngineParameters,
}

impl Engine {
    /// The most threads that one search uses.
    pub const MAX_THREADS: usize = 256;

    /// How many threads this machine can run at once.
    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    /// Makes an engine whose transposition table takes about `table_bytes`, and at least 64 KiB.
    /// 16 MiB suits a second of thought.
    pub fn new(table_bytes: usize) -> Self {
        Self::with_parameters(table_bytes, EngineParameters::default())
    }

    /// Makes an engine with other weights or search constants than the built-in ones.
    pub fn with_parameters(table_bytes: usize, parameters: EngineParameters) -> Self {
        let table = TranspositionTable::new(table_bytes.min(memory::max_table_bytes()));
        Self { table, heuristics: Vec::new(), parameters }
    }

    /// Forgets all that earlier searches found, so that the next one runs as a new engine's would.
    pub fn clear(&mut self) {
        self.table.clear();
        self.heuristics.clear();
    }

    /// Searches until a limit is met or `stop` is raised, and calls `report` after each depth.
    ///
    /// The first move is one that the opening rule allows. The later moves are searched as if there
    /// were no opening rule.
    pub fn analyse(
        &mut self,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
        report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let allowed = points_allowed_by_opening(state);
        self.analyse_among(state, allowed.as_deref(), request, stop, report)
    }

    /// Thinks on the opponent's time. `state` has the opponent to move.
    ///
    /// The engine guesses the reply, and searches the position after it. If the guess was right,
    /// the next search with the same personality finds that work in the table.
    pub fn ponder(&mut self, state: &State, request: &SearchRequest, stop: &Stop) {
        let guess_request = SearchRequest::new(Limits::nodes(PONDER_GUESS_NODES));
        let Some(reply) = self.analyse(state, &guess_request, stop, |_| {}).best_move() else {
            return;
        };
        let mut expected = state.clone();
        if expected.apply(Action::Place(reply)).is_ok() {
            self.analyse(&expected, &SearchRequest { thorough: true, ..*request }, stop, |_| {});
        }
    }

    /// Searches as [`Engine::analyse`] does, but takes the first move from `first_moves` if they
    /// are given, whatever the opening rule says.
    pub(crate) fn analyse_among(
        &mut self,
        state: &State,
        first_moves: Option<&[Point]>,
        request: &SearchRequest,
        stop: &Stop,
        mut report: impl FnMut(&SearchResult),
    ) -> SearchResult {
        let budget = Budget::start(&request.limits, stop);
        let Some(position) = Position::new(state) else { return SearchResult::default() };

        // On an empty board, the best move is taken to be the centre.
        let centre = state.size().centre();
        let opens_in_centre = !state.has_stones()
            && request.goal == SearchGoal::Best
            && !request.left_out.cells().contains(centre.into());
        let first_moves = if opens_in_centre { Some(&[centre][..]) } else { first_moves };

        let threads = self.threads_that_fit(request.threads);
        self.prepare_tables(threads, &budget);
        // Threads tell each other which positions they are searching, so as not to repeat the work.
        let busy = (threads > 1).then(BusyPositions::new);
        let search = |thread: usize, budget, report: &mut dyn FnMut(&SearchResult)| {
            let shared = Shared {
                parameters: &self.parameters,
                table: &self.table,
                heuristics: &self.heuristics[thread / Heuristics::THREADS_PER_GROUP],
                busy: busy.as_ref(),
            };
            let mut searcher = Searcher::new(shared, position.clone(), request.personality, budget);
            searcher.run(request, first_moves, report)
        };

        with_helpers(
            threads,
            || search(0, budget, &mut report),
            |thread, stop| search(thread, Budget::start(&request.limits, stop), &mut |_| {}),
        )
    }

    fn threads_that_fit(&self, wanted: usize) -> usize {
        if wanted <= 1 {
            return 1;
        }
        wanted.min(Self::MAX_THREADS).min(memory::max_threads(self.table.bytes()))
    }

    fn prepare_tables(&mut self, threads: usize, budget: &Budget) {
        self.table.start_new_search();
        if budget.is_long() {
            self.table.use_huge_pages();
        }
        let groups = threads.div_ceil(Heuristics::THREADS_PER_GROUP);
        self.heuristics.resize_with(groups, || Heuristics::new(self.table.bytes()));
        for heuristics in &mut self.heuristics {
            heuristics.start_new_search(&self.parameters.tuning);
        }
    }
}

/// Runs `main` on this thread, and `helper` on each further thread until `main` returns. They all
/// search the same position, and fill the table for one another.
///
/// Returns the result with the quickest win, or else from the deepest search. Its node count is
/// that of all the threads.
fn with_helpers(
    threads: usize,
    main: impl FnOnce() -> SearchResult,
    helper: impl Fn(usize, &Stop) -> SearchResult + Sync,
) -> SearchResult {
    let main_finished = &Stop::default();
    let helper = &helper;
    thread::scope(|scope| {
        let spawn = |index| {
            thread::Builder::new().spawn_scoped(scope, move || helper(index, main_finished))
        };
        // If the system will start no more threads, the search goes on with those that it has.
        let helpers: Vec<_> = (1..threads).map_while(|index| spawn(index).ok()).collect();
        let mut best = main();
        main_finished.raise();

        let mut nodes = best.nodes;
        for result in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            nodes += result.nodes;
            if result.is_better_informed_than(&best) {
                best = result;
            }
        }
        SearchResult { nodes, ..best }
    })
}

/// Where the next stone may go, or `None` if no opening rule restricts it. A *duty* is what the
/// opening rule asks for next.
pub(crate) fn points_allowed_by_opening(state: &State) -> Option<Vec<Point>> {
    match state.duty()? {
        Duty::Place(Zone::Anywhere) | Duty::Choose { .. } | Duty::Declare { .. } => None,
        Duty::Place(_) | Duty::Offer(_) | Duty::Pick => {
            Some(state.size().points().filter(|&point| state.check(point).is_ok()).collect())
        }
    }
}
