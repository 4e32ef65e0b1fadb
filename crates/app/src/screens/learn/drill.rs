//! Learning a tree of moves by heart: the app plays one side from it, and asks for the other.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use gomoku_coach::position_graph::{GraphPosition, MoveQuality, PositionGraph, PositionId};
use gomoku_rules::{Action, Colour, Duty, Game, Point};
use gomoku_store::Settings;
use rand::seq::IndexedRandom;

use super::Event;
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::job;
use crate::pending::{Pending, Reply};
use crate::scene::{Highlight, Marks, Scene};
use crate::screens::{Behaviour, Nav};
use crate::task::SearchTask;

const REPLY_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The tree is being charted.
    Reading,
    Move,
    /// The tree does not have this move.
    Unknown(Point),
    /// It has, but as one not to play.
    Wrong(Point, MoveQuality),
    Revealed,
    /// The app moves then.
    Waiting(Instant),
    EndOfLine,
    /// The line ends, as the tree has only wrong moves for the player.
    DeadEnd,
    Finished,
}

pub struct DrillScreen {
    /// The line on the board, which is turned as the player has turned it.
    pub game: Game,
    pub colour: Colour,
    pub prompt: Prompt,
    /// How many lines were played without a slip, and whether this one has had any.
    pub known: usize,
    pub has_slipped: bool,
    /// Where each line starts.
    start: Game,
    graph: Option<PositionGraph>,
    building_graph: Option<Pending<PositionGraph>>,
    /// The positions of this line, each with whether the player was asked there.
    line: Vec<(PositionId, bool)>,
    /// The positions below which nothing is left to ask.
    done: HashSet<PositionId>,
    cursor: Cursor,
}

impl DrillScreen {
    /// From the game's cursor. `None` if the tree ends there.
    pub(in super::super) fn start(tree: Game, colour: Colour, cx: &mut Context) -> Option<Self> {
        tree.tree().children(tree.cursor()).next()?;
        let start = tree.single_line_to(tree.cursor());
        Some(Self {
            game: start.clone(),
            colour,
            prompt: Prompt::Reading,
            known: 0,
            has_slipped: false,
            start,
            graph: None,
            building_graph: Some(
                cx.start(|ticket| SearchTask::BuildGraph(job::BuildGraph { game: tree }, ticket)),
            ),
            line: Vec::new(),
            done: HashSet::new(),
            cursor: Cursor::default(),
        })
    }

    /// Whether no line is left to ask.
    pub fn is_over(&self) -> bool {
        self.line.first().is_some_and(|(root, _)| self.done.contains(root))
    }

    /// What the tree says of a wrong move, or of the end of a line. Earlier, a comment might give the
    /// answer away.
    pub fn comment(&self) -> &str {
        let Some(graph) = &self.graph else { return "" };
        let here = GraphPosition::of(self.game.state());
        let after = |point| graph.comment(here.after(Action::Place(point)).id());
        match self.prompt {
            Prompt::Wrong(point, _) => after(point),
            Prompt::DeadEnd => {
                let mut comments = self.known_moves().into_iter().map(|(point, _)| after(point));
                comments.find(|it| !it.is_empty()).unwrap_or(graph.comment(here.id()))
            }
            Prompt::EndOfLine | Prompt::Finished => graph.comment(here.id()),
            _ => "",
        }
    }

    /// The player's stones that lead to a position of the tree, in every mirror image.
    fn known_moves(&self) -> Vec<(Point, MoveQuality)> {
        let state = self.game.state();
        let is_ours =
            state.turn() == self.colour && matches!(state.duty(), None | Some(Duty::Place(_)));
        let Some(graph) = self.graph.as_ref().filter(|_| is_ours) else { return Vec::new() };
        let here = GraphPosition::of(state);
        let known = |point| {
            let there = here.after(Action::Place(point)).id();
            Some((point, graph.move_quality(here.id(), there, self.colour)?))
        };
        let free = state.size().points().filter(|&point| state.board().is_free(point));
        free.filter_map(known).filter(|&(point, _)| state.check(point).is_ok()).collect()
    }

    /// In a position that is lost anyway, the moves that put up a fight are right.
    fn answers(&self) -> Vec<Point> {
        let moves = self.known_moves();
        let least = moves.iter().map(|it| it.1).min().filter(|&it| it <= MoveQuality::LosesLater);
        moves.into_iter().filter(|it| Some(it.1) == least).map(|it| it.0).collect()
    }

    /// Where the tree leads from the line's position at `depth`, and has something left to ask.
    /// Passes and set-ups can lead in a circle.
    fn open_positions(&self, depth: usize) -> Vec<PositionId> {
        let edges = self.graph.iter().flat_map(|graph| graph.edges_from(self.line[depth].0));
        let mut positions: Vec<_> = edges.map(|edge| edge.to).collect();
        positions.dedup();
        positions.retain(|to| {
            !self.done.contains(to) && self.line[..depth].iter().all(|it| it.0 != *to)
        });
        positions
    }

    fn begin_line(&mut self, cx: &Context) {
        self.game = self.start.clone();
        self.has_slipped = false;
        self.line.clear();
        self.arrive(cx);
    }

    fn arrive(&mut self, cx: &Context) {
        let position = GraphPosition::of(self.game.state()).id();
        let goes_on = self.graph.as_ref().is_some_and(|it| !it.edges_from(position).is_empty());
        let is_asked = goes_on && !self.known_moves().is_empty();
        self.line.push((position, is_asked));
        self.prompt = if is_asked && self.answers().is_empty() {
            self.finish_line();
            Prompt::DeadEnd
        } else if is_asked && !self.done.contains(&position) {
            Prompt::Move
        } else if !is_asked && !self.open_positions(self.line.len() - 1).is_empty() {
            Prompt::Waiting(cx.now.instant + REPLY_PAUSE)
        } else {
            self.finish_line();
            self.known += usize::from(!self.has_slipped);
            if self.is_over() { Prompt::Finished } else { Prompt::EndOfLine }
        };
    }

    /// One answer of the player's will do, but each of the other side's moves must be met.
    fn finish_line(&mut self) {
        for (depth, &(position, is_asked)) in self.line.iter().enumerate().rev() {
            if self.has_slipped || !is_asked && !self.open_positions(depth).is_empty() {
                break;
            }
            self.done.insert(position);
        }
    }

    /// Takes the step that leads to `spot`: the tree's own, unless the board is turned.
    fn reply(&mut self, position: PositionId) {
        let Some(graph) = &self.graph else { return };
        let here = GraphPosition::of(self.game.state());
        let edges = graph.edges_from(here.id()).iter().filter(|edge| edge.to == position);
        let nodes: Vec<_> = edges.map(|edge| edge.node).collect();
        let own = nodes.iter().filter_map(|&node| graph.game.tree().get(node)).map(|it| it.action);
        let actions = own.chain(self.game.state().candidate_actions());
        let mut fitting = actions.filter(|&action| here.after(action).id() == position);
        // Only a set-up is no step that could be taken on the board.
        if !fitting.any(|action| self.game.play_recorded(action).is_ok())
            && let Some(&node) = nodes.first()
        {
            self.game = graph.game.single_line_to(node);
        }
    }

    fn asks(&self) -> bool {
        use Prompt::{Move, Revealed, Unknown, Wrong};
        matches!(self.prompt, Move | Unknown(_) | Wrong(..) | Revealed)
    }

    fn slip(&mut self, prompt: Prompt) {
        self.prompt = prompt;
        self.has_slipped = true;
    }

    fn try_move(&mut self, point: Point, cx: &mut Context) {
        if let Err(why) = self.game.state().check(point) {
            self.cursor.rejection = Some(why.into());
        } else if self.answers().contains(&point) && self.game.play(Action::Place(point)).is_ok() {
            cx.sound(Sound::Stone);
            self.arrive(cx);
        } else {
            let known = self.known_moves().into_iter().find(|it| it.0 == point);
            self.slip(known.map_or(Prompt::Unknown(point), |it| Prompt::Wrong(point, it.1)));
        }
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Next if self.is_over() => return Some(Nav::Back),
            Event::Next if self.graph.is_some() => self.begin_line(cx),
            Event::Reveal if self.asks() => self.slip(Prompt::Revealed),
            _ => {}
        }
        None
    }
}

impl Behaviour for DrillScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let aiming = self.asks().then(|| Marks::aiming(&self.cursor, self.game.state()));
        let mut marks = aiming.unwrap_or_default();
        if self.prompt == Prompt::Revealed {
            marks.targets.extend(self.answers().into_iter().map(Highlight::calm));
            marks.ring = marks.targets.first().map(|target| target.point);
        }
        Some(Scene { game: &self.game, cursor: Some(&self.cursor), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        match (input, self.prompt) {
            (Input::Enter, Prompt::EndOfLine | Prompt::DeadEnd | Prompt::Finished) => {
                return self.update(Event::Next, cx);
            }
            _ if self.asks() || matches!(input, Input::Hover(_)) => {}
            _ => return None,
        }
        let point = self.cursor.handle(input, self.game.state())?;
        self.try_move(point, cx);
        None
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        let Ok(graph) = reply.complete(&mut self.building_graph)? else { return Some(Nav::Back) };
        self.graph = Some(graph);
        self.begin_line(cx);
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        if let Prompt::Waiting(due) = self.prompt { Some(due) } else { None }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline(cx).is_some_and(|due| due <= cx.now.instant)
            && let Some(&position) = self.open_positions(self.line.len() - 1).choose(&mut cx.rng)
        {
            self.reply(position);
            cx.sound(Sound::Stone);
            self.arrive(cx);
        }
    }
}
