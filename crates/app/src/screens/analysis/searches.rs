//! Starting the engine's searches as the position and the switches change, and taking their
//! replies.
//!
//! The *quick* search runs in any position while analysis is on. The *graph* is that of Black's
//! chances along the game. Setting `position` to `None` makes the analysis start afresh.

use std::collections::HashMap;

use gomoku_coach::analysis::StudyAnalysis;
use gomoku_rules::{Findings, NodeId, SearchGoal};
use gomoku_store::EngineRole;

use super::{
    AnalysedGame, Analysis, ChanceGraph, DeepAnalysis, ForcedWin, Mode, OutsideAnalysis,
    PositionAnalysis,
};
use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::pending::Reply;

impl Analysis {
    /// Starts the analysis afresh if the position or the settings have changed.
    pub(crate) fn follow(&mut self, analysed: AnalysedGame, cx: &mut Context) {
        self.follow_game(analysed);
        self.follow_settings(cx);
        if self.position().is_some_and(|position| position.is_of(analysed)) {
            return;
        }
        // With analysis off, the position is only noted, and no search is started.
        if !self.is_on {
            self.hovered_line = None;
            self.position = Some(PositionAnalysis::new(analysed, Mode::Quick));
            return;
        }
        let mode = match &self.outside_engine {
            Some(engine) => OutsideAnalysis::start(engine, analysed.game, cx).map(Mode::Outside),
            None => DeepAnalysis::latest_kept(analysed.game).map(Mode::Deep),
        };
        self.position = Some(PositionAnalysis::new(analysed, mode.unwrap_or(Mode::Quick)));
        self.start_quick_search(analysed, cx);
    }

    /// Returns the findings of a deep search if the reply has deepened them, for a study to keep.
    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Findings> {
        let position = self.position.as_mut()?;
        let graph = self.graph.as_mut()?;
        position.on_quick_search_reply(reply, &mut graph.chances);
        let findings = position.on_mode_reply(reply);
        self.continue_outside_search(cx);
        findings
    }

    /// Starts an empty graph if `analysed` is another game than before.
    fn follow_game(&mut self, analysed: AnalysedGame) {
        let start = analysed.game.start();
        let is_same_game = self
            .graph
            .as_ref()
            .is_some_and(|graph| graph.game == analysed.id && graph.start == *start);
        if !is_same_game {
            let chances = HashMap::new();
            self.graph = Some(ChanceGraph { game: analysed.id, start: start.clone(), chances });
            self.position = None;
        }
    }

    /// Takes in the number of lines, and the outside engine that is to analyse, if there is one.
    fn follow_settings(&mut self, cx: &Context) {
        if self.lines_wanted != cx.settings.lines() {
            self.lines_wanted = cx.settings.lines();
            self.position = None;
        }
        let analyst = cx.settings.engines.in_role(EngineRole::Analyst).filter(|_| self.is_on);
        if self.outside_engine.as_ref().map(|process| &process.engine) != analyst {
            self.outside_engine = None;
            self.position = None;
        }
        if let Some(engine) = analyst {
            EngineProcess::ensure(&mut self.outside_engine, engine.clone());
        }
    }

    pub(super) fn toggle_forced_win(&mut self, analysed: AnalysedGame, cx: &mut Context) {
        if self.forced_win().is_some() {
            self.position = None;
            return;
        }
        // The caller calls `follow` next, which would drop the new search if it found the game or
        // the settings changed. So any such change is taken in first.
        self.follow_game(analysed);
        self.follow_settings(cx);
        let search = ForcedWin::search(analysed.game.state(), cx);
        self.position = Some(PositionAnalysis::new(analysed, Mode::ForcedWin(search)));
    }

    /// Turns to a deep search with this goal, or with no goal to the quick search.
    pub(super) fn restart_built_in_search(
        &mut self,
        deep_goal: Option<SearchGoal>,
        analysed: AnalysedGame,
        cx: &mut Context,
    ) {
        let Some(position) = self.position_if_built_in_searches() else { return };
        position.mode = match deep_goal {
            Some(goal) => {
                Mode::Deep(DeepAnalysis::new(goal, &position.left_out, analysed.game, cx))
            }
            None => Mode::Quick,
        };
        self.start_quick_search(analysed, cx);
    }

    /// Starts the quick search. It also makes the heat map and fills the gaps in the graph, so it
    /// runs even where the lines come from elsewhere.
    fn start_quick_search(&mut self, analysed: AnalysedGame, cx: &mut Context) {
        let nodes = [NodeId::ROOT].into_iter().chain(analysed.line.iter().copied());
        let gaps_in_graph = nodes
            .filter(|&node| self.black_chance(node).is_none())
            .map(|node| (node, analysed.game.state_at(node).into_owned()))
            .collect();
        let Some(position) = &mut self.position else { return };
        let wants_lines = self.outside_engine.is_none() && matches!(position.mode, Mode::Quick);
        let request = StudyAnalysis {
            state: position.state.clone(),
            lines: if wants_lines { self.lines_wanted } else { 0 },
            heat: self.wants_heat_map,
            left_out: position.left_out.clone(),
            graph: gaps_in_graph,
        };
        position.start_quick_search(request, cx);
    }

    /// Has an outside engine think on if it is to do so until it is stopped, and otherwise stops it
    /// once it has a move.
    pub(super) fn continue_outside_search(&mut self, cx: &mut Context) {
        if let Some(engine) = &self.outside_engine
            && let Some(PositionAnalysis { mode: Mode::Outside(outside), .. }) = &mut self.position
        {
            if self.is_endless {
                outside.think_longer(engine, cx);
            } else {
                outside.stop_if_answered();
            }
        }
    }
}
