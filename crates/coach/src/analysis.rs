//! What the engine finds for the study board: its best lines, a heat map, a graph and forced wins.

use std::time::Duration;

use gomoku_engine::{
    Engine, Limits, Score, SearchGoal, SearchRequest, SearchResult, SolverResult, Stop, WinBy,
    solve,
};
use gomoku_rules::{Colour, NodeId, Point, State};
use serde::{Deserialize, Serialize};

/// For a first look at the position shown, and for each position of the graph.
const GLANCE_NODES: u64 = 30_000;
const HEAT_NODES: u64 = 150_000;
/// A move that gives away this share of the best move's chance has no heat.
const COLD: f32 = 0.5;
/// After this long, a window that is left alone goes idle.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);
/// A win by fours is the plainer one, so it is tried first.
const PROOFS: [(WinBy, Duration); 2] =
    [(WinBy::Fours, Duration::from_secs(2)), (WinBy::Threats, Duration::from_secs(20))];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyAnalysis {
    pub state: State,
    /// 0 where an outside engine gives its own.
    pub lines: usize,
    pub heat: bool,
    pub left_out: Vec<Point>,
    /// The positions of the graph that still lack a value.
    pub graph: Vec<(NodeId, State)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AnalysisUpdate {
    Lines(SearchResult),
    Heat(Vec<(Point, f32)>),
    /// Black's.
    BlackChance {
        node: NodeId,
        chance: f32,
    },
    Finished,
}

impl StudyAnalysis {
    /// Tells the quick findings first, and then ever deeper lines.
    pub fn run(&self, engine: &mut Engine, stop: &Stop, tell: &dyn Fn(AnalysisUpdate)) {
        let request =
            |limits, lines| SearchRequest { lines, thorough: true, ..SearchRequest::new(limits) };
        let here =
            |limits, lines| request(limits, lines).leaving_out(self.left_out.iter().copied());
        let mut look = |state, request| engine.analyse(state, &request, stop, |_| {});
        let glance = Limits::nodes(GLANCE_NODES);
        if self.lines > 0 {
            tell(AnalysisUpdate::Lines(look(&self.state, here(glance, self.lines))));
        }
        if self.heat {
            let every_move = here(Limits::nodes(HEAT_NODES), usize::MAX);
            tell(AnalysisUpdate::Heat(heat(&look(&self.state, every_move))));
        }
        for (node, state) in self.graph.iter().take_while(|_| !stop.is_raised()) {
            tell(AnalysisUpdate::BlackChance {
                node: *node,
                chance: black_chance(state, &look(state, request(glance, 1))),
            });
        }
        if self.lines > 0 {
            let long = here(Limits::move_time(LONGEST_SEARCH), self.lines);
            engine.analyse(&self.state, &long, stop, |it| tell(AnalysisUpdate::Lines(it.clone())));
        }
    }
}

/// A search that an analyst has asked for. It has every core, and no limit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeepSearch {
    pub goal: SearchGoal,
    pub lines: usize,
    pub left_out: Vec<Point>,
}

impl DeepSearch {
    const TABLE_BYTES: usize = 256 << 20;

    /// Tells each finished depth.
    pub fn run(&self, state: &State, stop: &Stop, tell: &dyn Fn(AnalysisUpdate)) {
        let threads = Engine::cores();
        let request =
            SearchRequest::new(Limits::default()).leaving_out(self.left_out.iter().copied());
        let request = SearchRequest {
            goal: self.goal,
            lines: self.lines,
            threads,
            thorough: true,
            ..request
        };
        let tell = |found: &SearchResult| tell(AnalysisUpdate::Lines(found.clone()));
        let last = Engine::new(Self::TABLE_BYTES).analyse(state, &request, stop, tell);
        // The first move of a game is answered without a search.
        if last.depth == 0 {
            tell(&last);
        }
    }
}

/// Looks for a forced win for the side to move.
pub fn find_forced_win(state: &State, stop: &Stop) -> SolverResult {
    let mut verdict = SolverResult::Unknown;
    for (kind, time) in PROOFS {
        if !matches!(verdict, SolverResult::Win(_)) {
            verdict = solve(state, kind, &Limits::move_time(time), stop);
        }
    }
    verdict
}

fn heat(found: &SearchResult) -> Vec<(Point, f32)> {
    let best = found.score().map_or(0.0, |score| score.expectation());
    let lines = found.lines.iter().map(|line| {
        let given_away = 1.0 - line.score.expectation() / best.max(f32::EPSILON);
        (line.moves[0], (1.0 - given_away / COLD).min(1.0))
    });
    lines.filter(|&(_, heat)| heat > 0.0).collect()
}

/// From 0 to 1, a draw counting half.
pub fn black_chance(state: &State, found: &SearchResult) -> f32 {
    let (colour, chance) = match state.outcome() {
        Some(outcome) => outcome.winner().map_or((Colour::Black, 0.5), |winner| (winner, 1.0)),
        None => (state.turn(), found.score().map_or(0.5, Score::chance)),
    };
    if colour == Colour::Black { chance } else { 1.0 - chance }
}
