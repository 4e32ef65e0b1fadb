//! A search that the analyst has asked for in one position, and what is kept of it.

use gomoku_coach::analysis::{AnalysisUpdate, DeepSearch};
use gomoku_rules::{Findings, Line, Note, Point, Score, SearchGoal, State};

use crate::context::Context;
use crate::job;
use crate::pending::{Panicked, Pending, Reply};
use crate::scene::Fate;
use crate::task::SearchTask;

/// A defence with less of a chance is not said to hold, though it is not yet proved to lose.
const HOPELESS: f32 = 0.1;

pub struct Probe {
    /// With no lines until the first depth is finished.
    pub findings: Findings,
    search: Option<Pending<AnalysisUpdate>>,
}

impl Probe {
    /// The latest that `note` has kept for this position.
    pub fn latest(note: &Note, state: &State) -> Option<Self> {
        let kept = note.findings.iter().rfind(|kept| kept.rule == state.rule())?;
        Some(Self { findings: kept.clone(), search: None })
    }

    /// Shows what `note` has kept of the same search, or else starts it.
    pub fn new(
        goal: SearchGoal,
        left_out: &[Point],
        note: &Note,
        state: &State,
        cx: &mut Context,
    ) -> Self {
        let (rule, left_out) = (state.rule(), left_out.to_vec());
        let findings = Findings { rule, goal, left_out, depth: 0, lines: Vec::new() };
        if let Some(kept) = note.findings.iter().find(|kept| kept.is_same_search(&findings)) {
            return Self { findings: kept.clone(), search: None };
        }
        let mut probe = Self { findings, search: None };
        probe.toggle(state, cx);
        probe
    }

    pub fn is_running(&self) -> bool {
        self.search.is_some()
    }

    /// Stops the search, or starts it again.
    pub fn toggle(&mut self, state: &State, cx: &mut Context) {
        if self.search.take().is_none() {
            let (goal, left_out) = (self.findings.goal, self.findings.left_out.clone());
            let inquiry = DeepSearch { goal, lines: cx.settings.lines(), left_out };
            self.search = Some(cx.start(|ticket| {
                SearchTask::SearchDeeply(
                    job::SearchDeeply { state: state.clone(), inquiry },
                    ticket,
                )
            }));
        }
    }

    /// Whether the reply has brought deeper findings.
    pub fn on_reply(&mut self, reply: Reply) -> Option<Result<bool, Panicked>> {
        Some(match self.search.as_ref()?.accept(reply)? {
            // A search that was started again has to catch up first.
            Ok(AnalysisUpdate::Lines(found)) if found.depth < self.findings.depth => Ok(false),
            Ok(AnalysisUpdate::Lines(found)) => {
                (self.findings.depth, self.findings.lines) = (found.depth, found.lines);
                Ok(true)
            }
            last => {
                self.search = None;
                last.map(|_| false)
            }
        })
    }

    /// In a scan of defences, each point and what becomes of it.
    pub fn defences(&self) -> impl Iterator<Item = (Point, Fate)> {
        let fate = |line: &Line| match line.score {
            Score::LossIn(_) => Fate::Loses,
            score if score.chance() < HOPELESS => Fate::Unclear,
            _ => Fate::Holds,
        };
        let lines =
            self.findings.lines.iter().filter(|_| self.findings.goal == SearchGoal::Defences);
        lines.map(move |line| (line.moves[0], fate(line)))
    }
}
