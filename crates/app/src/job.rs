//! The engine's and the coach's work, as plain data.
//!
//! A job needs nothing but the processor. It and its replies can be serialised, so a shell may run
//! it on a thread, or send it to a worker that shares no memory with the app. Each job's `run` blocks
//! until it is done, or until `stop` is raised.

use gomoku_coach::analysis::{self, AnalysisUpdate, DeepSearch, StudyAnalysis};
use gomoku_coach::position_graph::PositionGraph;
use gomoku_coach::problem::{Answer, Problem};
use gomoku_coach::{Hint, Judge, Judgement, Reason, Review, ReviewEffort};
use gomoku_engine::{Engine, SearchRequest, SolverResult, Stop};
use gomoku_rules::{Action, Computer, Game, Point, State};

/// Chooses the computer's next action.
pub struct FindMove {
    pub state: State,
    pub computer: Computer,
    pub request: SearchRequest,
}

impl FindMove {
    pub fn run(self, engine: &mut Engine, stop: &Stop) -> Action {
        engine.choose_action(&self.state, Some(self.computer.level), self.request, stop)
    }
}

/// Thinks on a person's time, so that the same engine finds its next move sooner.
pub struct Ponder {
    pub state: State,
    pub computer: Computer,
}

impl Ponder {
    pub fn run(self, engine: &mut Engine, stop: &Stop) {
        engine.ponder(&self.state, &SearchRequest::for_pondering(self.computer), stop);
    }
}

/// Analyses the position on the study board, and reports ever deeper findings.
pub struct Analyse {
    pub survey: StudyAnalysis,
}

impl Analyse {
    pub fn run(self, engine: &mut Engine, stop: &Stop, report: &dyn Fn(AnalysisUpdate)) {
        if !stop.is_raised() {
            self.survey.run(engine, stop, report);
        }
        report(AnalysisUpdate::Finished);
    }
}

/// Searches one position at length, on an engine of its own, and reports ever deeper findings.
pub struct SearchDeeply {
    pub state: State,
    pub inquiry: DeepSearch,
}

impl SearchDeeply {
    pub fn run(self, stop: &Stop, report: &(dyn Fn(AnalysisUpdate) + Sync)) {
        self.inquiry.run(&self.state, stop, report);
        report(AnalysisUpdate::Finished);
    }
}

/// Looks for a forced win for the side to move.
pub struct ProveWin {
    pub state: State,
}

impl ProveWin {
    pub fn run(self, stop: &Stop) -> SolverResult {
        analysis::find_forced_win(&self.state, stop)
    }
}

/// Judges every move of a game up to its cursor.
pub struct ReviewGame {
    pub game: Game,
}

/// What a [`ReviewGame`] replies with.
pub enum ReviewProgress {
    /// One step has been judged, and more replies will follow.
    Step {
        index: usize,
        judgement: Judgement,
    },
    Finished(Review),
}

impl ReviewGame {
    pub fn run(&self, threads: usize, stop: &Stop, report: &dyn Fn(ReviewProgress)) -> Review {
        gomoku_coach::review(
            &self.game,
            ReviewEffort { nodes: Judge::NODES, threads },
            stop,
            |index, judgement| {
                report(ReviewProgress::Step { index, judgement: judgement.clone() });
            },
        )
    }
}

/// Finds a hint for the side to move.
pub struct FindHint {
    pub state: State,
}

impl FindHint {
    pub fn run(self, stop: &Stop) -> Option<Hint> {
        Hint::find(&self.state, stop)
    }
}

/// Finds why playing `point` in `state` loses by force, if it does.
pub struct CheckMove {
    pub state: State,
    pub point: Point,
}

impl CheckMove {
    pub fn run(self, stop: &Stop) -> Option<Reason> {
        gomoku_coach::why_move_loses(&self.state, self.point, stop)
    }
}

/// Decides whether the computer accepts the draw that the side to move offers.
pub struct WeighDraw {
    pub state: State,
}

impl WeighDraw {
    pub fn run(self, stop: &Stop) -> bool {
        gomoku_coach::accepts_draw(&self.state, stop)
    }
}

/// Judges the `action` that the player has tried in a problem, which has reached `state`.
pub struct JudgeAttempt {
    pub problem: Problem,
    pub state: State,
    pub action: Action,
}

impl JudgeAttempt {
    pub fn run(self, stop: &Stop) -> Answer {
        self.problem.answer(&self.state, self.action, stop)
    }
}

/// Finds the right move in a problem that has reached `state`.
pub struct RevealAnswer {
    pub problem: Problem,
    pub state: State,
}

impl RevealAnswer {
    pub fn run(self, stop: &Stop) -> Option<Point> {
        self.problem.reveal(&self.state, stop)
    }
}

/// Lists the positions of a tree of variations, for a drill.
pub struct BuildGraph {
    pub game: Game,
}

impl BuildGraph {
    pub fn run(self) -> PositionGraph {
        PositionGraph::of(self.game)
    }
}
