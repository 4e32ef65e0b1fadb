//! The engine's and the coach's work, as plain data.
//!
//! A job needs nothing but the processor. It and its replies can be serialised, so a shell may run
//! it on a thread, or send it to a worker that shares no memory with the app. Each job's `run`
//! blocks until it is done, or until `stop` is raised.

use gomoku_coach::analysis::{self, AnalysisUpdate, DeepSearch, StudyAnalysis};
use gomoku_coach::position_graph::PositionGraph;
use gomoku_coach::problem::{Answer, Problem, RightMove};
use gomoku_coach::{Hint, Judge, Reason, Review, ReviewEffort, ReviewUpdate};
use gomoku_engine::{Engine, SearchRequest, Stop};
use gomoku_record::{GameResult, Record};
use gomoku_rules::{Action, Colour, Computer, Game, Level, Point, State};
use serde::{Deserialize, Serialize};

/// Chooses the computer's next action.
#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
pub struct Analyse {
    pub request: StudyAnalysis,
}

impl Analyse {
    pub fn run(self, engine: &mut Engine, stop: &Stop, report: &dyn Fn(AnalysisUpdate)) {
        if !stop.is_raised() {
            self.request.run(engine, stop, report);
        }
        report(AnalysisUpdate::Finished);
    }
}

/// Searches one position at length, on an engine of its own, and reports ever deeper findings.
#[derive(Serialize, Deserialize)]
pub struct SearchDeeply {
    pub state: State,
    pub request: DeepSearch,
}

impl SearchDeeply {
    pub fn run(self, stop: &Stop, report: &(dyn Fn(AnalysisUpdate) + Sync)) {
        self.request.run(&self.state, stop, report);
        report(AnalysisUpdate::Finished);
    }
}

/// Looks for a forced win for the side to move.
#[derive(Serialize, Deserialize)]
pub struct ProveWin {
    pub state: State,
}

impl ProveWin {
    pub fn run(self, stop: &Stop) -> analysis::WinVerdict {
        analysis::find_forced_win(&self.state, stop)
    }
}

/// Judges every move of a game up to its cursor, and tells its story.
#[derive(Serialize, Deserialize)]
pub struct ReviewGame {
    pub game: Game,
    pub result: Option<GameResult>,
}

/// What a [`ReviewGame`] replies with.
#[derive(Serialize, Deserialize)]
pub enum ReviewProgress {
    /// Something has been found, and more replies will follow.
    Update(Box<ReviewUpdate>),
    Finished(Box<Review>),
}

impl ReviewGame {
    /// The job for the whole of a record's game.
    pub fn of(record: &Record) -> Self {
        let mut game = record.game.clone();
        game.go_to(record.end());
        Self { game, result: record.result() }
    }

    pub fn run(&self, threads: usize, stop: &Stop, report: &dyn Fn(ReviewProgress)) -> Review {
        let effort = ReviewEffort { nodes: Judge::NODES, threads };
        gomoku_coach::review(&self.game, self.result, effort, stop, |update| {
            report(ReviewProgress::Update(Box::new(update.clone())));
        })
    }
}

/// Finds a hint for the side to move.
#[derive(Serialize, Deserialize)]
pub struct FindHint {
    pub state: State,
}

impl FindHint {
    pub fn run(self, stop: &Stop) -> Option<Hint> {
        Hint::find(&self.state, stop)
    }
}

/// Finds why playing `point` in `state` loses by force, if it does.
#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
pub struct WeighDraw {
    pub state: State,
}

impl WeighDraw {
    pub fn run(self, stop: &Stop) -> bool {
        gomoku_coach::accepts_draw(&self.state, stop)
    }
}

/// Decides whether a `person` who has broken off a game against `level` stood lost.
#[derive(Serialize, Deserialize)]
pub struct Adjudicate {
    pub state: State,
    pub person: Colour,
    pub level: Level,
}

impl Adjudicate {
    pub fn run(self, stop: &Stop) -> bool {
        gomoku_coach::stands_lost(&self.state, self.person, self.level, stop)
    }
}

/// Judges the `action` that the player has tried in a problem. `state` is the position before it.
#[derive(Serialize, Deserialize)]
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
#[derive(Serialize, Deserialize)]
pub struct RevealAnswer {
    pub problem: Problem,
    pub state: State,
}

impl RevealAnswer {
    pub fn run(self, stop: &Stop) -> Option<RightMove> {
        self.problem.right_move(&self.state, stop)
    }
}

/// Lists the positions of a tree of variations, for a drill.
#[derive(Serialize, Deserialize)]
pub struct BuildGraph {
    pub game: Game,
}

impl BuildGraph {
    pub fn run(self) -> PositionGraph {
        PositionGraph::of(self.game)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::fmt::Debug;

    use gomoku_coach::problem::{Goal, Method};
    use gomoku_engine::Limits;
    use gomoku_rules::Rule;
    use gomoku_rules::testing::{game, point, state};
    use serde::de::DeserializeOwned;

    use super::*;

    /// Black has an open three, and is to move.
    const OPEN_THREE: &str = "h8 a1 i8 a3 j8 a5";

    /// What arrives when `value` is sent to a worker, or back from one.
    fn round_trip<T: Serialize + DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }

    /// Checks that a job gives the same reply in a worker as it does here.
    #[track_caller]
    fn assert_same_in_a_worker<Job, Reply>(job: Job, run: impl Fn(Job) -> Reply)
    where
        Job: Serialize + DeserializeOwned,
        Reply: Serialize + DeserializeOwned + Debug,
    {
        let job_in_worker = round_trip(&job);
        let from_worker = round_trip(&run(job_in_worker));
        assert_eq!(format!("{from_worker:?}"), format!("{:?}", run(job)));
    }

    #[test]
    fn the_engines_jobs_and_replies_can_cross_to_a_worker() {
        let stop = &Stop::default();
        let state = state(Rule::Renju, OPEN_THREE);
        let computer = Computer::default();
        let seed = 1;
        let request = SearchRequest::for_move(computer, Limits::default(), seed);
        let find_move = FindMove { state: state.clone(), computer, request };
        assert_same_in_a_worker(find_move, |job| job.run(&mut Engine::new(1 << 20), stop));
        assert_same_in_a_worker(ProveWin { state: state.clone() }, |job| job.run(stop));

        let request =
            StudyAnalysis { state, lines: 0, heat: true, left_out: Vec::new(), graph: Vec::new() };
        assert_same_in_a_worker(Analyse { request }, |job| {
            let updates = RefCell::new(Vec::new());
            job.run(&mut Engine::new(1 << 20), stop, &|update| updates.borrow_mut().push(update));
            updates.into_inner()
        });
    }

    #[test]
    fn the_coachs_jobs_and_replies_can_cross_to_a_worker() {
        let stop = &Stop::default();
        let whites_turn = state(Rule::Renju, "h8 a1 i8 a3 j8");
        let check = CheckMove { state: whites_turn, point: point("a5") };
        assert_same_in_a_worker(check, |job| job.run(stop).unwrap());

        let state = state(Rule::Renju, OPEN_THREE);
        assert_same_in_a_worker(FindHint { state: state.clone() }, |job| job.run(stop).unwrap());

        let problem = Problem {
            state: state.clone(),
            goal: Goal::WinIn(2),
            method: Method::Any,
            solution: None,
        };
        let attempt = JudgeAttempt { problem, state, action: Action::Place(point("k8")) };
        assert_same_in_a_worker(attempt, |job| job.run(stop));

        let review = ReviewGame { game: game(Rule::Renju, "h8 h9"), result: None };
        let threads = 1;
        assert_same_in_a_worker(review, |job| job.run(threads, stop, &|_| {}));
    }
}
