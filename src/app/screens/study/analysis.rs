//! What the engine has found about the position shown and the line that it is on.

use std::collections::HashMap;

use super::Document;
use crate::app::context::Context;
use crate::app::engines::EngineProcess;
use crate::app::pending::{Pending, Reply};
use crate::app::task::{Task, Thought};
use crate::coach::survey::{Finding, Survey, black_chance};
use crate::engine::{self, Line, Verdict};
use crate::game::{Action, Game, NodeId, Point, State};
use crate::piskvork::EngineFailure;
use crate::store::{GameId, Role};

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
    heat_on: bool,
    /// Black's chances, for the game that has this id and start.
    chances: HashMap<NodeId, f32>,
    game: Option<(GameId, State)>,
    here: Option<Here>,
    hovered: Option<usize>,
    /// The outside engine that analyses in the built-in one's place.
    process: Option<EngineProcess>,
}

/// What an outside engine says of a position. The protocol has no score, so its messages are all.
#[derive(Default)]
pub struct Opinion {
    pub name: String,
    pub talk: Vec<String>,
    pub answer: Option<Result<Point, EngineFailure>>,
    pending: Option<Pending<Thought>>,
}

/// All that a change of position sweeps away.
struct Here {
    node: NodeId,
    state: State,
    line_end: NodeId,
    survey: Option<Pending<Finding>>,
    proving: Option<Pending<Verdict>>,
    found: engine::Analysis,
    heat: Vec<(Point, f32)>,
    proof: Option<Proof>,
    opinion: Option<Opinion>,
    failed: bool,
}

impl Analysis {
    pub fn shows_heat(&self) -> bool {
        self.is_on && self.heat_on
    }

    pub fn is_searching(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.survey.is_some() || here.proving.is_some())
    }

    pub fn has_failed(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.failed)
    }

    pub fn depth(&self) -> usize {
        self.here.as_ref().map_or(0, |here| here.found.depth)
    }

    /// The best first.
    pub fn lines(&self) -> &[Line] {
        self.here.as_ref().map_or(&[], |here| &here.found.lines)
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

    /// The first move of a line, or the outside engine's move.
    pub fn suggestion(&self, index: usize) -> Option<Point> {
        match self.opinion() {
            Some(opinion) => opinion.answer.as_ref()?.as_ref().ok().copied(),
            None => self.lines().get(index)?.moves.first().copied(),
        }
    }

    pub(super) fn update(&mut self, event: Event, document: &Document, cx: &mut Context) {
        match event {
            Event::Toggle => (self.is_on, self.here) = (!self.is_on, None),
            Event::ToggleHeat => {
                (self.heat_on, self.is_on, self.here) = (!self.shows_heat(), true, None)
            }
            Event::Hover(index) => self.hovered = index,
            Event::ToggleProof if self.proof().is_some() => self.here = None,
            Event::ToggleProof => {
                self.follow(document, cx);
                let mut here = Here::new(document);
                here.proof = Some(Proof::Seeking);
                here.proving = Some(cx.start(|to| Task::Prove(here.state.clone(), to)));
                self.here = Some(here);
            }
            Event::ShowProof(count) => {
                if let Some(Here { proof: Some(Proof::Found { moves, shown }), .. }) =
                    &mut self.here
                {
                    *shown = count.clamp(1, moves.len());
                }
            }
        }
    }

    /// Starts again if the position has changed.
    pub(super) fn follow(&mut self, document: &Document, cx: &mut Context) {
        let game = Some((document.id(), document.game().start().clone()));
        if self.game != game {
            (self.game, self.here) = (game, None);
            self.chances.clear();
        }
        let analyst = cx.settings.engines.in_role(Role::Analyst).filter(|_| self.is_on).cloned();
        if self.process.as_ref().map(|it| &it.engine) != analyst.as_ref() {
            (self.process, self.here) = (None, None);
        }
        let process = analyst.map(|engine| EngineProcess::ensure(&mut self.process, engine));
        if self.here.as_ref().is_some_and(|here| here.is_shown(document)) {
            return;
        }
        let mut here = Here::new(document);
        if self.is_on {
            let nodes = (0..=document.line.len()).map(|moves| document.node(moves));
            let unknown = nodes.filter(|node| !self.chances.contains_key(node));
            let graph = unknown.map(|node| (node, document.game().state_at(node).into_owned()));
            let (state, lines) = (here.state.clone(), process.is_none());
            let survey = Survey { state, lines, heat: self.heat_on, graph: graph.collect() };
            here.survey = Some(cx.start(|to| Task::Survey(survey, to)));
            here.opinion = process.and_then(|process| Opinion::ask(process, document.game(), cx));
        } else {
            self.hovered = None;
        }
        self.here = Some(here);
    }

    pub(super) fn hear(&mut self, reply: &mut Reply) -> Option<()> {
        let here = self.here.as_mut()?;
        here.opinion.as_mut().and_then(|opinion| opinion.hear(reply));
        if let Some(verdict) = reply.settle(&mut here.proving) {
            here.failed = verdict.is_err();
            here.proof = verdict.ok().map(|verdict| match verdict {
                Verdict::Win(moves) if !moves.is_empty() => Proof::Found { moves, shown: 1 },
                Verdict::None => Proof::None,
                _ => Proof::Unknown,
            });
        }
        match here.survey.as_ref()?.accept(reply)? {
            // The long search begins from depth 1, after a first look that went further.
            Ok(Finding::Lines(found)) if found.depth < here.found.depth => {}
            Ok(Finding::Lines(found)) => {
                self.chances.insert(here.node, black_chance(&here.state, &found));
                here.found = found;
            }
            Ok(Finding::Heat(heat)) => here.heat = heat,
            Ok(Finding::Chance(node, chance)) => drop(self.chances.entry(node).or_insert(chance)),
            last @ (Ok(Finding::Finished) | Err(_)) => {
                (here.survey, here.failed) = (None, last.is_err())
            }
        }
        Some(())
    }
}

impl Opinion {
    /// There is none on a game that is over.
    fn ask(process: &EngineProcess, game: &Game, cx: &mut Context) -> Option<Self> {
        game.state().to_move()?;
        let pending = Some(process.ask(game.bare_line_to(game.cursor()), None, cx));
        Some(Self { name: process.engine.name.clone(), pending, ..Self::default() })
    }

    fn hear(&mut self, reply: &mut Reply) -> Option<()> {
        match self.pending.as_ref()?.accept(reply)?.ok()? {
            Thought::Talk(lines) => self.talk = lines,
            Thought::Acted(Action::Place(point)) => self.answer = Some(Ok(point)),
            Thought::Acted(_) => {}
            Thought::Failed(failure) => self.answer = Some(Err(failure)),
        }
        Some(())
    }
}

impl Here {
    fn new(document: &Document) -> Self {
        let (game, line_end) = (document.game(), document.node(usize::MAX));
        let (survey, proving, found, heat, proof, opinion, failed) = Default::default();
        let (node, state) = (game.cursor(), game.state().clone());
        Self { node, state, line_end, survey, proving, found, heat, proof, opinion, failed }
    }

    fn is_shown(&self, document: &Document) -> bool {
        let game = document.game();
        (self.node, &self.state, self.line_end)
            == (game.cursor(), game.state(), document.node(usize::MAX))
    }
}
