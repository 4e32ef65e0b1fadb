//! Learning a tree of moves by heart: the app plays one side from it, and asks for the other.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rand::seq::IteratorRandom;

use super::Event;
use crate::app::aim::{Aim, Input};
use crate::app::context::{Context, Sound};
use crate::app::scene::{Marks, Scene};
use crate::app::screens::{Behaviour, Nav};
use crate::game::{Action, Colour, Game, NodeId, Point};
use crate::store::Settings;

const REPLY_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Move,
    /// The tree does not have this move.
    Wrong(Point),
    Revealed,
    /// The app moves then.
    Waiting(Instant),
    EndOfLine,
    Finished,
}

pub struct Drill {
    pub game: Game,
    pub colour: Colour,
    pub prompt: Prompt,
    /// How many lines were played without a slip, and whether this one has had any.
    pub known: usize,
    pub has_slipped: bool,
    root: NodeId,
    /// The positions below which nothing is left to ask.
    done: HashSet<NodeId>,
    aim: Aim,
}

impl Drill {
    /// From the game's cursor. `None` if the tree ends there.
    pub(in super::super) fn start(game: Game, colour: Colour, cx: &Context) -> Option<Self> {
        let (root, (known, has_slipped, done, aim)) = (game.cursor(), Default::default());
        game.tree().children(root).next()?;
        let mut drill =
            Self { game, colour, prompt: Prompt::Move, known, has_slipped, root, done, aim };
        drill.go_to(root, cx);
        Some(drill)
    }

    /// The stones that the player could be asked for at `id`.
    fn answers(&self, id: NodeId) -> Vec<(Point, NodeId)> {
        let (tree, is_ours) = (self.game.tree(), self.game.state_at(id).turn() == self.colour);
        let stone = |next| match tree.get(next)?.action {
            Action::Place(point) if is_ours => Some((point, next)),
            _ => None,
        };
        tree.children(id).filter_map(stone).collect()
    }

    fn go_to(&mut self, id: NodeId, cx: &Context) {
        self.game.go_to(id);
        self.prompt = if self.game.tree().children(id).next().is_none() {
            self.finish_line()
        } else if self.answers(id).is_empty() {
            Prompt::Waiting(cx.now.instant + REPLY_PAUSE)
        } else {
            Prompt::Move
        };
    }

    /// One answer of the player's will do, but each of the other side's moves must be met.
    fn finish_line(&mut self) -> Prompt {
        let mut finished = Some(self.game.cursor()).filter(|_| !self.has_slipped);
        self.known += usize::from(finished.is_some());
        while let Some(id) = finished {
            self.done.insert(id);
            let is_met =
                |&up: &NodeId| self.open_moves(up).next().is_none() || !self.answers(up).is_empty();
            finished = self.game.tree().parent(id).filter(|_| id != self.root).filter(is_met);
        }
        if self.done.contains(&self.root) { Prompt::Finished } else { Prompt::EndOfLine }
    }

    fn open_moves(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.game.tree().children(id).filter(|next| !self.done.contains(next))
    }

    fn asks(&self) -> bool {
        matches!(self.prompt, Prompt::Move | Prompt::Wrong(_) | Prompt::Revealed)
    }

    pub(in super::super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Next if self.prompt == Prompt::Finished => return Some(Nav::Back),
            Event::Next => {
                self.has_slipped = false;
                self.go_to(self.root, cx);
            }
            Event::Reveal if self.asks() => {
                (self.prompt, self.has_slipped) = (Prompt::Revealed, true)
            }
            _ => {}
        }
        None
    }
}

impl Behaviour for Drill {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let aiming = self.asks().then(|| Marks::aiming(&self.aim, self.game.state()));
        let mut marks = aiming.unwrap_or_default();
        if self.prompt == Prompt::Revealed {
            marks.targets.extend(self.answers(self.game.cursor()).iter().map(|it| (it.0, false)));
            marks.ring = marks.targets.first().map(|it| it.0);
        }
        Some(Scene { game: &self.game, aim: Some(&self.aim), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        match (input, self.prompt) {
            (Input::Enter, Prompt::EndOfLine | Prompt::Finished) => {
                return self.update(Event::Next, cx);
            }
            _ if self.asks() || matches!(input, Input::Hover(_)) => {}
            _ => return None,
        }
        let point = self.aim.handle(input, self.game.state())?;
        let answer = self.answers(self.game.cursor()).into_iter().find(|it| it.0 == point);
        match (answer, self.game.state().check(point)) {
            (Some((_, next)), _) => {
                cx.sound(Sound::Stone);
                self.go_to(next, cx);
            }
            (None, Ok(_)) => (self.prompt, self.has_slipped) = (Prompt::Wrong(point), true),
            (None, Err(why)) => self.aim.rebuff = Some(why.into()),
        }
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        if let Prompt::Waiting(due) = self.prompt { Some(due) } else { None }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline(cx).is_some_and(|due| due <= cx.now.instant)
            && let Some(next) = self.open_moves(self.game.cursor()).choose(&mut cx.rng)
        {
            cx.sound(Sound::Stone);
            self.go_to(next, cx);
        }
    }
}
