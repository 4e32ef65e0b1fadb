//! What the engine finds for the study board: its best lines, a heat map of the good moves, a graph
//! of Black's chances over the game, and forced wins.
//!
//! Unlike the rest of the coach, these searches go on for a time, or until they are stopped.

use std::time::Duration;

use gomoku_engine::{
    Engine, Limits, Score, SearchGoal, SearchRequest, SearchResult, SolverResult, Stop, WinBy,
    solve_and_shorten,
};
use gomoku_rules::{Colour, NodeId, Point, State};
use serde::{Deserialize, Serialize};

use crate::search::{best_line, thorough_request};
use crate::win::ForcedWin;

/// How many nodes are searched for a first look at the position, and for each position of the
/// graph.
const QUICK_NODES: u64 = 30_000;
const HEAT_MAP_NODES: u64 = 150_000;
/// A move has no heat if it gives away this share of the best move's expected result.
const COLD_SHARE: f32 = 0.5;
/// The automatic search ends after this long, so that an unattended window stops using the
/// processor.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// The nodes for the search's look for a forced win, and for making a win shorter.
const FORCED_WIN_NODES: u64 = 500_000;
const WIN_BY_FOURS_TIME: Duration = Duration::from_secs(2);
const WIN_BY_THREATS_TIME: Duration = Duration::from_secs(20);

/// The analysis that the study board starts by itself for each position that it shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyAnalysis {
    /// The position that is shown.
    pub state: State,
    /// How many best lines are wanted. It is 0 while an outside engine gives the lines in this
    /// one's place.
    pub lines: usize,
    /// Whether a heat map is wanted.
    pub heat: bool,
    /// The first moves that the user has ruled out.
    pub left_out: Vec<Point>,
    /// The positions of the game for which the graph still lacks Black's chance.
    pub graph: Vec<(NodeId, State)>,
}

/// A search that the user has asked for. It takes every core, and has no limit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeepSearch {
    /// What kind of move it looks for.
    pub goal: SearchGoal,
    /// How many lines are wanted.
    pub lines: usize,
    /// The first moves that the user has ruled out.
    pub left_out: Vec<Point>,
}

/// What a running [`StudyAnalysis`] or [`DeepSearch`] has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AnalysisUpdate {
    /// The best lines so far.
    Lines(SearchResult),
    /// The good moves, each with its heat: 1 for the best, and towards 0 for the barely playable.
    Heat(Vec<(Point, f32)>),
    /// One value of the graph.
    BlackChance {
        /// The position's node in the game.
        node: NodeId,
        /// Black's expected result there, from 0 to 1.
        chance: f32,
    },
    /// No more will follow. Whoever calls `run` sends this after it has returned.
    Finished,
}

/// What [`find_forced_win`] has found out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WinVerdict {
    /// The side to move has this win.
    Found(ForcedWin),
    /// It has no win by fours and threes. One that needs a quiet move may still exist.
    Disproved,
    /// The time ran out, or the search was stopped.
    Unknown,
}

impl StudyAnalysis {
    /// Reports the quick results first, and then ever deeper lines.
    pub fn run(&self, engine: &mut Engine, stop: &Stop, report: &dyn Fn(AnalysisUpdate)) {
        if self.lines > 0 {
            let request = self.request(Limits::nodes(QUICK_NODES), self.lines);
            let first_look = engine.analyse(&self.state, &request, stop, |_| {});
            report(AnalysisUpdate::Lines(first_look));
        }
        if self.heat {
            let request = self.request(Limits::nodes(HEAT_MAP_NODES), usize::MAX);
            let every_move = engine.analyse(&self.state, &request, stop, |_| {});
            report(AnalysisUpdate::Heat(heat_map(&every_move)));
        }
        for (node, state) in &self.graph {
            if stop.is_raised() {
                break;
            }
            let request = thorough_request(Limits::nodes(QUICK_NODES));
            let result = engine.analyse(state, &request, stop, |_| {});
            let chance = black_chance(state, &result);
            report(AnalysisUpdate::BlackChance { node: *node, chance });
        }
        if self.lines > 0 {
            let request = self.request(Limits::move_time(LONGEST_SEARCH), self.lines);
            engine.analyse(&self.state, &request, stop, |result| {
                report(AnalysisUpdate::Lines(result.clone()));
            });
        }
    }

    /// A request for the given number of best `lines` in the position that is shown.
    fn request(&self, limits: Limits, lines: usize) -> SearchRequest {
        let request = SearchRequest { lines, ..thorough_request(limits) };
        request.leaving_out(self.left_out.iter().copied())
    }
}

impl DeepSearch {
    const TABLE_BYTES: usize = 256 << 20;

    /// Searches until `stop` is raised or nothing is left to find, and reports each finished depth.
    pub fn run(&self, state: &State, stop: &Stop, report: &dyn Fn(AnalysisUpdate)) {
        let request = SearchRequest {
            goal: self.goal,
            lines: self.lines,
            threads: Engine::cores(),
            ..thorough_request(Limits::default())
        };
        let request = request.leaving_out(self.left_out.iter().copied());
        let report_lines = |result: &SearchResult| report(AnalysisUpdate::Lines(result.clone()));
        let last = Engine::new(Self::TABLE_BYTES).analyse(state, &request, stop, report_lines);
        // The first move of a game is found without a search, so no depth was reported.
        if last.depth == 0 {
            report_lines(&last);
        }
    }
}

/// Looks for a short forced win for the side to move. The solver and the search each have a quick
/// look, and only then does the solver take its time.
pub fn find_forced_win(state: &State, stop: &Stop) -> WinVerdict {
    if let Some(win) = ForcedWin::find(state, stop) {
        return WinVerdict::Found(win.shorten_within(FORCED_WIN_NODES, state, stop));
    }
    let best = best_line(state, FORCED_WIN_NODES, stop);
    if let Some(win) = best.and_then(|best| ForcedWin::from_search(state, &best, stop)) {
        return WinVerdict::Found(win);
    }

    let solve =
        |by, time| solve_and_shorten(state, by, &Limits::move_time(time), FORCED_WIN_NODES, stop);
    let mut result = solve(WinBy::Fours, WIN_BY_FOURS_TIME);
    if !matches!(result, SolverResult::Win(_)) {
        result = solve(WinBy::Threats, WIN_BY_THREATS_TIME);
    }
    match result {
        SolverResult::Win(line) => {
            ForcedWin::named(state, line, stop).map_or(WinVerdict::Unknown, WinVerdict::Found)
        }
        SolverResult::NoWin => WinVerdict::Disproved,
        SolverResult::Unknown => WinVerdict::Unknown,
    }
}

/// Black's expected result in a position that has been searched, from 0 to 1. A draw counts half.
pub fn black_chance(state: &State, result: &SearchResult) -> f32 {
    if let Some(outcome) = state.outcome() {
        return match outcome.winner() {
            Some(Colour::Black) => 1.0,
            Some(Colour::White) => 0.0,
            None => 0.5,
        };
    }
    let movers_chance = result.score().map_or(0.5, Score::chance);
    if state.turn() == Colour::Black { movers_chance } else { 1.0 - movers_chance }
}

fn heat_map(every_move: &SearchResult) -> Vec<(Point, f32)> {
    let best = every_move.score().map_or(0.0, |score| score.expectation());
    let mut map = Vec::new();
    for line in &every_move.lines {
        let share_given_away = 1.0 - line.score.expectation() / best.max(f32::EPSILON);
        let heat = (1.0 - share_given_away / COLD_SHARE).min(1.0);
        if heat > 0.0 {
            map.push((line.moves[0], heat));
        }
    }
    map
}
