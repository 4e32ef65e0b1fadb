//! The thread that analyses for the study board.

use std::time::Duration;

use super::analysis;
use crate::app::search::JobId;
use crate::app::workers::Thinker;
use crate::app::{Event, study};
use crate::engine::{Analysis, Engine, Limits, Request, Score, Stop, Verdict, WinBy, solve};
use crate::game::{Colour, NodeId, Point, State};

const TABLE_BYTES: usize = 32 << 20;
const LINES: usize = 3;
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

pub struct Job {
    pub id: JobId,
    pub stop: Stop,
    pub state: State,
    pub task: Task,
}

pub enum Task {
    /// `graph` has the positions that still lack a value.
    Analyse {
        /// Not where an outside engine gives its own.
        lines: bool,
        heat: bool,
        graph: Vec<(NodeId, State)>,
    },
    Solve,
}

#[derive(Debug)]
pub enum Finding {
    Lines(Analysis),
    Heat(Vec<(Point, f32)>),
    /// Black's.
    Chance(NodeId, f32),
    Proof(Verdict),
    Finished,
    /// The engine panicked.
    Failed,
}

pub type Analyst = Thinker<Job>;

impl Analyst {
    pub fn spawn(post: impl Fn(Event) + Clone + Send + 'static) -> Self {
        let tell = move |job: &Job, finding| {
            post(Event::Study(study::Event::Analysis(analysis::Event::Found(job.id, finding))));
        };
        let meanwhile = tell.clone();
        let work = move |job: &Job, engine: &mut Engine| {
            if !job.stop.is_raised() {
                job.run(engine, &|finding| meanwhile(job, finding));
            }
        };
        Self::new(TABLE_BYTES, work, move |job, done| {
            tell(job, done.map_or(Finding::Failed, |()| Finding::Finished));
        })
    }
}

impl Job {
    fn run(&self, engine: &mut Engine, tell: &dyn Fn(Finding)) {
        let Task::Analyse { lines: wants_lines, heat: wants_heat, graph } = &self.task else {
            return tell(Finding::Proof(self.prove()));
        };
        let request = |limits, lines| Request { lines, thorough: true, ..Request::new(limits) };
        let mut look = |state, nodes, lines| {
            engine.analyse(state, &request(Limits::nodes(nodes), lines), &self.stop, |_| {})
        };
        if *wants_lines {
            tell(Finding::Lines(look(&self.state, GLANCE_NODES, LINES)));
        }
        if *wants_heat {
            tell(Finding::Heat(heat(&look(&self.state, HEAT_NODES, usize::MAX))));
        }
        for (node, state) in graph.iter().take_while(|_| !self.stop.is_raised()) {
            tell(Finding::Chance(*node, black_chance(state, &look(state, GLANCE_NODES, 1))));
        }
        if *wants_lines {
            let long = request(Limits::move_time(LONGEST_SEARCH), LINES);
            engine.analyse(&self.state, &long, &self.stop, |it| tell(Finding::Lines(it.clone())));
        }
    }

    fn prove(&self) -> Verdict {
        let mut verdict = Verdict::Unknown;
        for (kind, time) in PROOFS {
            if !matches!(verdict, Verdict::Win(_)) {
                verdict = solve(&self.state, kind, &Limits::move_time(time), &self.stop);
            }
        }
        verdict
    }
}

fn heat(found: &Analysis) -> Vec<(Point, f32)> {
    let best = found.score().map_or(0.0, |score| score.expectation());
    let lines = found.lines.iter().map(|line| {
        let given_away = 1.0 - line.score.expectation() / best.max(f32::EPSILON);
        (line.moves[0], (1.0 - given_away / COLD).min(1.0))
    });
    lines.filter(|&(_, heat)| heat > 0.0).collect()
}

/// From 0 to 1, a draw counting half.
pub fn black_chance(state: &State, found: &Analysis) -> f32 {
    let (colour, chance) = match state.outcome() {
        Some(outcome) => outcome.winner().map_or((Colour::Black, 0.5), |winner| (winner, 1.0)),
        None => (state.turn(), found.score().map_or(0.5, Score::chance)),
    };
    if colour == Colour::Black { chance } else { 1.0 - chance }
}
