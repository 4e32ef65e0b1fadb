//! What the engine has found about the position shown and the line that it is on.

use std::collections::HashMap;

use gomoku_coach::analysis::{AnalysisUpdate, StudyAnalysis, black_chance};
use gomoku_engine::{Line, SolverResult};
use gomoku_rules::{Findings, NodeId, Point, SearchGoal, State};
use gomoku_store::{EngineRole, GameId};

use super::inquiry::Probe;
use super::{Document, Opinion};
use crate::context::Context;
use crate::engine_process::EngineProcess;
use crate::job;
use crate::pending::{Pending, Reply};
use crate::scene::{Fate, Marks};
use crate::task::SearchTask;

#[derive(Debug)]
pub enum Event {
    Toggle,
    ToggleHeat,
    /// The pointer is over this line of the list.
    Hover(Option<usize>),
    /// Looks for a forced win, or puts the search and its result away.
    ToggleProof,
    /// Shows this many moves of the forced win.
    ShowProof(usize),
    /// Turns to a search with this aim, or from it back to the quick analysis.
    Inquire(SearchGoal),
    /// Stops that search, or starts it again.
    ToggleInquiry,
    /// Whether an outside engine thinks until it is stopped.
    ToggleEndless,
    /// Whether a click on the board leaves a point out.
    ToggleLeavingOut,
    /// Leaves this point out of the analysis, or takes it in again.
    LeaveOut(Point),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Proof {
    Seeking,
    Found { moves: Vec<Point>, shown: usize },
    None,
    Unknown,
}

#[derive(Default)]
pub struct Analysis {
    pub is_on: bool,
    pub is_endless: bool,
    heat_on: bool,
    /// How many lines are wanted.
    breadth: usize,
    /// Black's chances, for the game that has this id and start.
    chances: HashMap<NodeId, f32>,
    game: Option<(GameId, State)>,
    here: Option<Here>,
    hovered: Option<usize>,
    /// The outside engine that analyses in the built-in one's place.
    process: Option<EngineProcess>,
}

/// All that a change of position sweeps away.
struct Here {
    node: NodeId,
    state: State,
    line_end: NodeId,
    survey: Option<Pending<AnalysisUpdate>>,
    proving: Option<Pending<SolverResult>>,
    found: gomoku_engine::SearchResult,
    heat: Vec<(Point, f32)>,
    proof: Option<Proof>,
    opinion: Option<Opinion>,
    /// What is shown in place of the quick analysis.
    probe: Option<Probe>,
    /// In order.
    left_out: Vec<Point>,
    is_leaving_out: bool,
    failed: bool,
}

impl Analysis {
    pub fn shows_heat(&self) -> bool {
        self.is_on && self.heat_on
    }

    pub fn is_searching(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.survey.is_some() || here.proving.is_some())
    }

    /// Whether the built-in engine is analysing a position that has moves.
    pub fn takes_inquiries(&self) -> bool {
        let is_open = |here: &Here| here.state.to_move().is_some() && here.proof.is_none();
        self.is_on && self.process.is_none() && self.here.as_ref().is_some_and(is_open)
    }

    pub fn probe(&self) -> Option<&Probe> {
        self.here.as_ref()?.probe.as_ref()
    }

    pub fn left_out(&self) -> &[Point] {
        self.here.as_ref().map_or(&[], |here| &here.left_out)
    }

    pub fn is_leaving_out(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.is_leaving_out)
    }

    pub fn has_failed(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.failed)
    }

    pub fn depth(&self) -> usize {
        if let Some(opinion) = self.opinion() {
            return opinion.best.as_ref().map_or(0, |best| best.1);
        }
        let quick = || self.here.as_ref().map_or(0, |here| here.found.depth);
        self.probe().map_or_else(quick, |probe| probe.findings.depth)
    }

    /// The best first.
    pub fn lines(&self) -> &[Line] {
        match (self.probe(), &self.here) {
            _ if let Some(Opinion { best: Some((line, _)), .. }) = self.opinion() => {
                std::slice::from_ref(line)
            }
            (Some(Probe { findings: Findings { lines, .. }, .. }), _) => {
                &lines[..lines.len().min(self.breadth)]
            }
            (None, here) => here.as_ref().map_or(&[], |here| &here.found.lines),
        }
    }

    /// The line whose row or whose first point the pointer is over.
    pub fn preview(&self, pointer: Option<Point>) -> Option<&Line> {
        let pointed = || self.lines().iter().find(|line| line.moves.first() == pointer.as_ref());
        self.hovered.and_then(|index| self.lines().get(index)).or_else(pointed)
    }

    /// Each sensible move, from 1 for the best down to 0.
    pub fn heat(&self) -> &[(Point, f32)] {
        self.here.as_ref().map_or(&[], |here| &here.heat)
    }

    pub fn chance(&self, node: NodeId) -> Option<f32> {
        self.chances.get(&node).copied()
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.here.as_ref()?.proof.as_ref()
    }

    pub fn opinion(&self) -> Option<&Opinion> {
        self.here.as_ref()?.opinion.as_ref()
    }

    /// The first move of a line, or the move of an outside engine that gives no line.
    pub fn suggestion(&self, index: usize) -> Option<Point> {
        let answer = || self.opinion()?.answer.as_ref()?.as_ref().ok();
        self.lines().get(index).and_then(|line| line.moves.first()).or_else(answer).copied()
    }

    /// Marks the forced win that is shown, or else the line that the pointer is over.
    pub(crate) fn draw_line(&self, marks: &mut Marks, pointer: Option<Point>) {
        marks.rings_last_ghost = self.proof().is_some();
        marks.ghosts.extend(match self.proof() {
            Some(Proof::Found { moves, shown }) => &moves[..*shown],
            _ => self.preview(pointer).map_or(&[][..], |line| &line.moves),
        });
    }

    /// Marks the candidates, the heat and the defences.
    pub(crate) fn draw_moves<'a>(&'a self, marks: &mut Marks<'a>) {
        let scored = self.lines().iter().map(|line| (line.moves[0], Some(line.score)));
        let bare = self.suggestion(0).filter(|_| self.lines().is_empty());
        marks.candidates = scored.chain(bare.map(|point| (point, None))).collect();
        marks.heat = self.heat();
        let defences = self.probe().into_iter().flat_map(Probe::defences);
        let left_out = self.left_out().iter().map(|&at| (at, Fate::LeftOut));
        marks.fates = defences.chain(left_out).collect();
        // A disc would make a defence that loses look like one that holds.
        marks.candidates.retain(|it| !marks.fates.contains(&(it.0, Fate::Loses)));
    }

    pub(crate) fn update(&mut self, event: Event, document: &Document, cx: &mut Context) {
        match event {
            Event::Toggle => (self.is_on, self.here) = (!self.is_on, None),
            Event::ToggleHeat => {
                (self.heat_on, self.is_on, self.here) = (!self.shows_heat(), true, None)
            }
            Event::ToggleEndless => {
                self.is_endless ^= true;
                self.think_on(cx);
            }
            Event::Hover(index) => self.hovered = index,
            Event::ToggleProof if self.proof().is_some() => self.here = None,
            Event::ToggleProof => {
                self.follow(document, cx);
                let mut here = Here::new(document);
                here.proof = Some(Proof::Seeking);
                here.proving = Some(cx.start(|ticket| {
                    SearchTask::ProveWin(job::ProveWin { state: here.state.clone() }, ticket)
                }));
                self.here = Some(here);
            }
            Event::ShowProof(count) => {
                if let Some(Here { proof: Some(Proof::Found { moves, shown }), .. }) =
                    &mut self.here
                {
                    *shown = count.clamp(1, moves.len());
                }
            }
            Event::Inquire(_)
            | Event::ToggleInquiry
            | Event::ToggleLeavingOut
            | Event::LeaveOut(_) => {
                self.inquire(event, document, cx);
            }
        }
    }

    fn think_on(&mut self, cx: &mut Context) -> Option<()> {
        let opinion = self.here.as_mut()?.opinion.as_mut()?;
        opinion.think_on(self.is_endless, self.process.as_ref()?, cx);
        Some(())
    }

    fn inquire(&mut self, event: Event, document: &Document, cx: &mut Context) -> Option<()> {
        let is_taken = self.takes_inquiries();
        let here = self.here.as_mut().filter(|_| is_taken)?;
        let shown = here.probe.as_ref().map(|probe| probe.findings.goal);
        let goal = match event {
            Event::Inquire(chosen) => Some(chosen).filter(|_| shown != Some(chosen)),
            Event::LeaveOut(point) => {
                here.state.check(point).ok()?;
                match here.left_out.binary_search(&point) {
                    Ok(index) => drop(here.left_out.remove(index)),
                    Err(index) => here.left_out.insert(index, point),
                }
                shown
            }
            Event::ToggleLeavingOut => {
                here.is_leaving_out ^= true;
                return None;
            }
            _ => return here.probe.as_mut().map(|probe| probe.toggle(&here.state, cx)),
        };
        let (note, state) = (document.note(), &here.state);
        here.probe = goal.map(|goal| Probe::new(goal, &here.left_out, note, state, cx));
        self.survey(document, cx)
    }

    /// Starts the quick analysis of the position, with whatever the graph lacks.
    fn survey(&mut self, document: &Document, cx: &mut Context) -> Option<()> {
        let here = self.here.as_mut()?;
        let nodes = (0..=document.line.len()).map(|moves| document.node(moves));
        let unknown = nodes.filter(|node| !self.chances.contains_key(node));
        let graph = unknown.map(|node| (node, document.game().state_at(node).into_owned()));
        let survey = StudyAnalysis {
            state: here.state.clone(),
            lines: if self.process.is_none() && here.probe.is_none() { self.breadth } else { 0 },
            heat: self.heat_on,
            left_out: here.left_out.clone(),
            graph: graph.collect(),
        };
        (here.found, here.survey) = (
            Default::default(),
            Some(cx.start(|ticket| SearchTask::Analyse(job::Analyse { survey }, ticket))),
        );
        Some(())
    }

    /// Drops what belongs to the position, as its note may have changed.
    pub(super) fn forget_inquiry(&mut self) {
        self.here.take_if(|here| here.probe.is_some());
    }

    /// Starts again if the position has changed.
    pub(crate) fn follow(&mut self, document: &Document, cx: &mut Context) {
        let game = Some((document.id(), document.game().start().clone()));
        if self.game != game {
            (self.game, self.here) = (game, None);
            self.chances.clear();
        }
        if self.breadth != cx.settings.lines() {
            (self.breadth, self.here) = (cx.settings.lines(), None);
        }
        let analyst =
            cx.settings.engines.in_role(EngineRole::Analyst).filter(|_| self.is_on).cloned();
        if self.process.as_ref().map(|it| &it.engine) != analyst.as_ref() {
            (self.process, self.here) = (None, None);
        }
        let process = analyst.map(|engine| EngineProcess::ensure(&mut self.process, engine));
        if self.here.as_ref().is_some_and(|here| here.is_shown(document)) {
            return;
        }
        let mut here = Here::new(document);
        match process {
            _ if !self.is_on => self.hovered = None,
            Some(process) => here.opinion = Opinion::ask(process, document.game(), cx),
            None => here.probe = Probe::latest(document.note(), &here.state),
        }
        here.left_out.extend(here.probe.iter().flat_map(|probe| &probe.findings.left_out));
        here.left_out.sort_unstable();
        self.here = Some(here);
        if self.is_on {
            self.survey(document, cx);
        }
    }

    /// New findings of the analyst's search, to be kept with the study.
    pub(crate) fn hear_inquiry(&mut self, reply: Reply) -> Option<Findings> {
        let here = self.here.as_mut()?;
        let probe = here.probe.as_mut()?;
        let is_news = probe.on_reply(reply)?;
        here.failed = is_news.is_err();
        is_news.ok()?.then(|| probe.findings.clone())
    }

    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<()> {
        let here = self.here.as_mut()?;
        if here.opinion.as_mut().and_then(|opinion| opinion.on_reply(reply)).is_some() {
            return self.think_on(cx);
        }
        if let Some(verdict) = reply.complete(&mut here.proving) {
            here.failed = verdict.is_err();
            here.proof = verdict.ok().map(|verdict| match verdict {
                SolverResult::Win(moves) if !moves.is_empty() => Proof::Found { moves, shown: 1 },
                SolverResult::NoWin => Proof::None,
                _ => Proof::Unknown,
            });
        }
        match here.survey.as_ref()?.accept(reply)? {
            // The long search begins from depth 1, after a first look that went further.
            Ok(AnalysisUpdate::Lines(found)) if found.depth < here.found.depth => {}
            Ok(AnalysisUpdate::Lines(found)) => {
                if here.left_out.is_empty() {
                    self.chances.insert(here.node, black_chance(&here.state, &found));
                }
                here.found = found;
            }
            Ok(AnalysisUpdate::Heat(heat)) => here.heat = heat,
            Ok(AnalysisUpdate::BlackChance { node, chance }) => {
                self.chances.entry(node).or_insert(chance);
            }
            last @ (Ok(AnalysisUpdate::Finished) | Err(_)) => {
                (here.survey, here.failed) = (None, last.is_err())
            }
        }
        Some(())
    }
}

impl Here {
    fn new(document: &Document) -> Self {
        let (game, line_end) = (document.game(), document.node(usize::MAX));
        let (survey, proving, found, heat, proof, opinion, failed) = Default::default();
        let (node, state) = (game.cursor(), game.state().clone());
        let (probe, left_out, is_leaving_out) = Default::default();
        Self {
            node,
            state,
            line_end,
            survey,
            proving,
            found,
            heat,
            proof,
            opinion,
            probe,
            left_out,
            is_leaving_out,
            failed,
        }
    }

    fn is_shown(&self, document: &Document) -> bool {
        let game = document.game();
        (self.node, &self.state, self.line_end)
            == (game.cursor(), game.state(), document.node(usize::MAX))
    }
}
