//! What the engine has found about the position shown and the line that it is on.

use std::collections::HashMap;

use super::Document;
use super::analyst::{Finding, Job, Task, black_chance};
use crate::app::Context;
use crate::app::guest::{Guest, Mishap, News, Report};
use crate::app::search::{JobId, Pending};
use crate::engine::{self, Limits, Line, Verdict};
use crate::game::{Action, Game, NodeId, Point, State};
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
    Found(JobId, Finding),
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
    on: bool,
    heat_on: bool,
    /// Black's chances, for the game that has this id and start.
    chances: HashMap<NodeId, f32>,
    game: Option<(GameId, State)>,
    here: Option<Here>,
    hovered: Option<usize>,
    /// The outside engine that analyses in the built-in one's place.
    guest: Option<Guest>,
}

/// What an outside engine says of a position. The protocol has no score, so its messages are all.
#[derive(Default)]
pub struct Opinion {
    pub name: String,
    pub talk: Vec<String>,
    pub answer: Option<Result<Point, Mishap>>,
    pending: Option<Pending>,
}

/// All that a change of position sweeps away.
struct Here {
    node: NodeId,
    state: State,
    line_end: NodeId,
    pending: Option<Pending>,
    found: engine::Analysis,
    heat: Vec<(Point, f32)>,
    proof: Option<Proof>,
    opinion: Option<Opinion>,
    failed: bool,
}

impl Analysis {
    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn shows_heat(&self) -> bool {
        self.on && self.heat_on
    }

    pub fn is_searching(&self) -> bool {
        self.here.as_ref().is_some_and(|here| here.pending.is_some())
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
            Event::Toggle => (self.on, self.here) = (!self.on, None),
            Event::ToggleHeat => {
                (self.heat_on, self.on, self.here) = (!self.shows_heat(), true, None)
            }
            Event::Hover(index) => self.hovered = index,
            Event::ToggleProof if self.proof().is_some() => self.here = None,
            Event::ToggleProof => {
                self.follow(document, cx);
                let mut here = Here::new(document);
                here.proof = Some(Proof::Seeking);
                here.ask(Task::Solve, cx);
                self.here = Some(here);
            }
            Event::ShowProof(count) => {
                if let Some(Here { proof: Some(Proof::Found { moves, shown }), .. }) =
                    &mut self.here
                {
                    *shown = count.clamp(1, moves.len());
                }
            }
            Event::Found(id, finding) => self.hear(id, finding),
        }
    }

    /// Starts again if the position has changed.
    pub(super) fn follow(&mut self, document: &Document, cx: &mut Context) {
        let game = Some((document.id(), document.game().start().clone()));
        if self.game != game {
            (self.game, self.here) = (game, None);
            self.chances.clear();
        }
        let analyst = cx.settings.engines.in_role(Role::Analyst).filter(|_| self.on).cloned();
        if self.guest.as_ref().map(Guest::name) != analyst.as_ref().map(|it| &*it.name) {
            (self.guest, self.here) = (None, None);
        }
        let guest = analyst.map(|engine| Guest::seat(&mut self.guest, engine, cx));
        if self.here.as_ref().is_some_and(|here| here.is_shown(document)) {
            return;
        }
        let mut here = Here::new(document);
        if self.on {
            let nodes = (0..=document.line().len()).map(|moves| document.node(moves));
            let unknown = nodes.filter(|node| !self.chances.contains_key(node));
            let graph = unknown.map(|node| (node, document.game().state_at(node).into_owned()));
            let (lines, heat) = (guest.is_none(), self.heat_on);
            here.ask(Task::Analyse { lines, heat, graph: graph.collect() }, cx);
            here.opinion = guest.and_then(|guest| Opinion::ask(guest, document.game(), cx));
        } else {
            self.hovered = None;
        }
        self.here = Some(here);
    }

    pub(super) fn hear_guest(&mut self, Report { id, news }: Report) {
        let awaits = |it: &&mut Opinion| it.pending.as_ref().is_some_and(|it| it.id() == id);
        let opinion = self.here.as_mut().and_then(|here| here.opinion.as_mut());
        let Some(opinion) = opinion.filter(awaits) else { return };
        match news {
            News::Talk(lines) => opinion.talk = lines,
            News::Acted(Action::Place(point)) => opinion.answer = Some(Ok(point)),
            News::Acted(_) => {}
            News::Failed(mishap) => opinion.answer = Some(Err(mishap)),
        }
    }

    fn hear(&mut self, id: JobId, finding: Finding) {
        let awaits = |here: &&mut Here| here.pending.as_ref().is_some_and(|it| it.id() == id);
        let Some(here) = self.here.as_mut().filter(awaits) else { return };
        match finding {
            // The long search begins from depth 1, after a first look that went further.
            Finding::Lines(found) if found.depth < here.found.depth => {}
            Finding::Lines(found) => {
                self.chances.insert(here.node, black_chance(&here.state, &found));
                here.found = found;
            }
            Finding::Heat(heat) => here.heat = heat,
            Finding::Chance(node, chance) => drop(self.chances.entry(node).or_insert(chance)),
            Finding::Proof(Verdict::Win(moves)) if !moves.is_empty() => {
                here.proof = Some(Proof::Found { moves, shown: 1 });
            }
            Finding::Proof(Verdict::None) => here.proof = Some(Proof::None),
            Finding::Proof(_) => here.proof = Some(Proof::Unknown),
            Finding::Finished => here.pending = None,
            Finding::Failed => (here.pending, here.proof, here.failed) = (None, None, true),
        }
    }
}

impl Opinion {
    /// There is none on a game that is over.
    fn ask(guest: &Guest, game: &Game, cx: &mut Context) -> Option<Self> {
        game.state().to_move()?;
        let limits = Limits::move_time(cx.settings.engines.move_time);
        let pending = Some(guest.ask(game.bare_line_to(game.cursor()), limits, cx));
        Some(Self { name: guest.name().into(), pending, ..Self::default() })
    }
}

impl Here {
    fn new(document: &Document) -> Self {
        let (game, line_end) = (document.game(), document.node(usize::MAX));
        let (pending, found, heat, proof, opinion, failed) = Default::default();
        let (node, state) = (game.cursor(), game.state().clone());
        Self { node, state, line_end, pending, found, heat, proof, opinion, failed }
    }

    fn is_shown(&self, document: &Document) -> bool {
        let game = document.game();
        (self.node, &self.state, self.line_end)
            == (game.cursor(), game.state(), document.node(usize::MAX))
    }

    fn ask(&mut self, task: Task, cx: &mut Context) {
        let pending = self.pending.insert(Pending::new());
        cx.ask_analyst(Job {
            id: pending.id(),
            stop: pending.stop(),
            state: self.state.clone(),
            task,
        });
    }
}
