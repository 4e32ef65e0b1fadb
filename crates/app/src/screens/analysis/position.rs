//! What has been found in one position. All of it is dropped when another position is shown.
//!
//! The *quick* search is the one that runs in any position while analysis is on. It also fills in
//! the *graph* of Black's chances along the line that is being followed.

use std::collections::HashMap;

use gomoku_coach::analysis::{AnalysisUpdate, StudyAnalysis, black_chance};
use gomoku_engine::SearchResult;
use gomoku_rules::{Findings, Line, NodeId, Point, State};

use super::{AnalysedGame, DeepAnalysis, ForcedWin, OutsideAnalysis};
use crate::context::Context;
use crate::job;
use crate::pending::{Panicked, Pending, Reply};
use crate::task::SearchTask;

/// Which search the panel shows.
pub enum Mode {
    Quick,
    Deep(DeepAnalysis),
    Outside(Box<OutsideAnalysis>),
    ForcedWin(ForcedWin),
}

/// The searches in one position, and their results so far.
pub struct PositionAnalysis {
    pub mode: Mode,
    /// The moves that the built-in engine is not to consider, sorted.
    pub left_out: Vec<Point>,
    /// Whether a search has run into a bug.
    pub has_failed: bool,
    /// Whether a click on the board changes `left_out`, instead of playing the point.
    pub(super) is_leaving_out: bool,
    pub(super) state: State,
    /// How good each sensible move is, from 1 for the best down to 0.
    pub(super) heat_map: Vec<(Point, f32)>,
    /// The position's place in its game.
    node: NodeId,
    /// The end of the line whose graph the quick search fills in.
    line_end: NodeId,
    quick_search: Option<Pending<AnalysisUpdate>>,
    quick_result: SearchResult,
}

impl PositionAnalysis {
    pub(super) fn new(analysed: AnalysedGame, mode: Mode) -> Self {
        let mut left_out = match &mode {
            Mode::Deep(deep) => deep.findings().left_out.clone(),
            _ => Vec::new(),
        };
        left_out.sort_unstable();
        Self {
            mode,
            left_out,
            has_failed: false,
            is_leaving_out: false,
            state: analysed.game.state().clone(),
            heat_map: Vec::new(),
            node: analysed.game.cursor(),
            line_end: analysed.line_end(),
            quick_search: None,
            quick_result: SearchResult::default(),
        }
    }

    /// The depth that the lines were found at, or 0 if there are none yet.
    pub fn depth(&self) -> usize {
        match &self.mode {
            Mode::Quick => self.quick_result.depth,
            Mode::Deep(deep) => deep.findings().depth,
            Mode::Outside(outside) => outside.best.as_ref().map_or(0, |best| best.depth),
            Mode::ForcedWin(_) => 0,
        }
    }

    /// The lines that have been found, the best first.
    pub(super) fn lines(&self) -> &[Line] {
        match &self.mode {
            Mode::Quick => &self.quick_result.lines,
            Mode::Deep(deep) => &deep.findings().lines,
            Mode::Outside(outside) => match &outside.best {
                Some(best) => std::slice::from_ref(&best.line),
                None => &[],
            },
            Mode::ForcedWin(_) => &[],
        }
    }

    pub(super) fn deep(&self) -> Option<&DeepAnalysis> {
        match &self.mode {
            Mode::Deep(deep) => Some(deep),
            _ => None,
        }
    }

    /// Whether `analysed` still shows this position, on the same line.
    pub(super) fn is_of(&self, analysed: AnalysedGame) -> bool {
        self.node == analysed.game.cursor()
            && self.state == *analysed.game.state()
            && self.line_end == analysed.line_end()
    }

    pub(super) fn toggle_left_out(&mut self, point: Point) {
        match self.left_out.binary_search(&point) {
            Ok(index) => {
                self.left_out.remove(index);
            }
            Err(index) => self.left_out.insert(index, point),
        }
    }

    pub(super) fn start_quick_search(&mut self, request: StudyAnalysis, cx: &mut Context) {
        let job = job::Analyse { request };
        self.quick_result = SearchResult::default();
        self.quick_search = Some(cx.start(|ticket| SearchTask::Analyse(job, ticket)));
    }

    /// Takes a reply of the quick search, and adds what it says of Black's chances to `chances`.
    pub(super) fn on_quick_search_reply(
        &mut self,
        reply: Reply,
        chances: &mut HashMap<NodeId, f32>,
    ) {
        let Some(search) = &self.quick_search else { return };
        let Some(update) = search.accept(reply) else { return };
        match update {
            // The engine takes a first look, and then starts again from depth 1. Its results are
            // ignored until they are as deep as the one that is shown.
            Ok(AnalysisUpdate::Lines(result)) if result.depth < self.quick_result.depth => {}
            Ok(AnalysisUpdate::Lines(result)) => {
                // With moves left out, the score is not that of the position.
                if self.left_out.is_empty() {
                    chances.insert(self.node, black_chance(&self.state, &result));
                }
                self.quick_result = result;
            }
            Ok(AnalysisUpdate::Heat(heat_map)) => self.heat_map = heat_map,
            Ok(AnalysisUpdate::BlackChance { node, chance }) => {
                chances.entry(node).or_insert(chance);
            }
            Ok(AnalysisUpdate::Finished) | Err(Panicked) => {
                self.quick_search = None;
                self.has_failed = update.is_err();
            }
        }
    }

    /// Takes a reply of the search that is shown in the quick one's place. Returns a deep search's
    /// findings if the reply has deepened them.
    pub(super) fn on_mode_reply(&mut self, reply: Reply) -> Option<Findings> {
        match &mut self.mode {
            // The quick search's replies go to `on_quick_search_reply`.
            Mode::Quick => {}
            Mode::Outside(outside) => outside.on_reply(reply),
            Mode::Deep(deep) => {
                let outcome = deep.on_reply(reply)?;
                self.has_failed = outcome.is_err();
                let deepened_findings = outcome.ok().flatten();
                return deepened_findings;
            }
            Mode::ForcedWin(forced_win) => {
                if forced_win.on_reply(reply).is_err() {
                    self.mode = Mode::Quick;
                    self.has_failed = true;
                }
            }
        }
        None
    }
}
