//! A long search on every core, which the user asks for in one position.
//!
//! Its result is a set of [`Findings`]. A study keeps those in the position's note, so they show
//! again whenever the user comes back to the position. Its *goal* may be a scan of the *defences*,
//! which tries every legal point to see which of them hold.

use gomoku_coach::analysis::{AnalysisUpdate, DeepSearch};
use gomoku_rules::{Findings, Game, Point, Score, SearchGoal, State};

use crate::context::Context;
use crate::job;
use crate::pending::{Panicked, Pending, Reply};
use crate::scene::Fate;
use crate::task::SearchTask;

/// A defence with less of a chance is not said to hold, though it is not yet proved to lose.
const LEAST_CHANCE_TO_HOLD: f32 = 0.1;

/// A deep search, running or stopped, with its findings so far.
pub struct DeepAnalysis {
    /// The findings have no lines until the first depth is finished.
    findings: Findings,
    search: Option<Pending<AnalysisUpdate>>,
}

impl DeepAnalysis {
    /// Shows the latest findings in the note at the game's cursor that were made under the game's
    /// present rule, if there are any.
    pub(super) fn latest_kept(game: &Game) -> Option<Self> {
        let rule = game.state().rule();
        let findings = kept_findings(game).iter().rfind(|kept| kept.rule == rule)?;
        Some(Self { findings: findings.clone(), search: None })
    }

    /// Shows the findings of the same search if they are kept at the game's cursor, or else starts
    /// it.
    pub(super) fn new(goal: SearchGoal, left_out: &[Point], game: &Game, cx: &mut Context) -> Self {
        let findings = Findings {
            rule: game.state().rule(),
            goal,
            left_out: left_out.to_vec(),
            depth: 0,
            lines: Vec::new(),
        };
        if let Some(kept) = kept_findings(game).iter().find(|kept| kept.is_same_search(&findings)) {
            return Self { findings: kept.clone(), search: None };
        }
        let search = start_search(&findings, game.state(), cx);
        Self { findings, search: Some(search) }
    }

    pub fn goal(&self) -> SearchGoal {
        self.findings.goal
    }

    pub fn is_running(&self) -> bool {
        self.search.is_some()
    }

    /// Each defence and what becomes of it, if the search is a scan of the defences.
    pub fn defences(&self) -> Vec<(Point, Fate)> {
        if self.goal() != SearchGoal::Defences {
            return Vec::new();
        }
        let lines = self.findings.lines.iter();
        lines.filter_map(|line| Some((*line.moves.first()?, fate(line.score)))).collect()
    }

    pub(super) fn findings(&self) -> &Findings {
        &self.findings
    }

    /// Stops the search, or starts it again.
    pub(super) fn toggle(&mut self, state: &State, cx: &mut Context) {
        self.search =
            if self.is_running() { None } else { Some(start_search(&self.findings, state, cx)) };
    }

    /// Returns `None` if the reply is from another task, `Some(Ok(Some(_)))` if it brings new
    /// findings, and `Some(Ok(None))` if it brings none.
    pub(super) fn on_reply(&mut self, reply: Reply) -> Option<Result<Option<Findings>, Panicked>> {
        let outcome = match self.search.as_ref()?.accept(reply)? {
            // A restarted search begins shallow, and is ignored until it reaches the old depth.
            Ok(AnalysisUpdate::Lines(result)) if result.depth < self.findings.depth => Ok(None),
            Ok(AnalysisUpdate::Lines(result)) => {
                self.findings.depth = result.depth;
                self.findings.lines = result.lines;
                Ok(Some(self.findings.clone()))
            }
            // Any other reply is the search's last.
            Ok(_) => {
                self.search = None;
                Ok(None)
            }
            Err(Panicked) => {
                self.search = None;
                Err(Panicked)
            }
        };
        Some(outcome)
    }
}

/// The findings in the note at the game's cursor.
fn kept_findings(game: &Game) -> &[Findings] {
    game.note(game.cursor()).map_or(&[], |note| &note.findings)
}

/// Starts the search whose goal and left-out points are those of `findings`.
fn start_search(findings: &Findings, state: &State, cx: &mut Context) -> Pending<AnalysisUpdate> {
    let request = DeepSearch {
        goal: findings.goal,
        lines: cx.settings.lines(),
        left_out: findings.left_out.clone(),
    };
    let job = job::SearchDeeply { state: state.clone(), request };
    cx.start(|ticket| SearchTask::SearchDeeply(job, ticket))
}

/// What becomes of a defence that has this score.
fn fate(score: Score) -> Fate {
    if matches!(score, Score::LossIn(_)) {
        Fate::Loses
    } else if score.chance() < LEAST_CHANCE_TO_HOLD {
        Fate::Unclear
    } else {
        Fate::Holds
    }
}
