//! The study board: stepping through a game, adding to it, and asking the engine about it.

pub mod analysis;
pub mod analyst;
mod document;
mod excerpt;
mod export;
#[cfg(test)]
mod tests;
mod tool;
pub mod tree;

use std::ops::Range;
use std::time::Instant;

use analysis::{Analysis, Proof};
pub use document::Document;
use excerpt::Excerpt;
pub use export::Export;
pub use tool::{Tool, next_label};

use super::context::beat;
use super::files::{Contents, Documents};
use super::play::{Aim, Play, Refusal};
use super::search::{JobId, Pending};
use super::{Context, Favour, Screen, Sound, guest};
use crate::game::{Board, Colour, Game, Illegal, NodeId, Point, Rule, State, Symmetry};
use crate::library;
use crate::record::{Record, Target};
use crate::store::Settings;

#[derive(Debug)]
pub enum Event {
    Point(Option<Point>),
    Press(Point),
    Type(char),
    Enter,
    Erase,
    /// Drops what was typed, or else the forced win, or else the tool.
    Escape,
    /// Shows the position after this many moves of the line, or the last.
    Seek(usize),
    /// Shows the first place where the game has this position, in any symmetry.
    Locate(Box<State>),
    /// Shows one of the answers to the position after `depth` moves.
    Choose {
        depth: usize,
        index: usize,
    },
    /// Goes this many places along the last move's alternatives.
    Sidestep(isize),
    ToggleAutoplay,
    PlayOn,
    /// Of a file with several.
    ShowGame(usize),
    /// The game that was asked for has been read, with its neighbours.
    Fetched(JobId, usize, Documents),
    Use(Tool),
    /// What the next label says.
    SetLabel(String),
    /// The new text of the part of the comment that is on show.
    Comment(String),
    /// Shows the next page of a long comment, or the one before.
    TurnComment {
        forward: bool,
    },
    SetTurn(Colour),
    ClearBoard,
    SetRule(Rule),
    Promote,
    Delete,
    Turn(Symmetry),
    Undo,
    Redo,
    Analysis(analysis::Event),
    /// Plays the first move of this line of the analysis.
    PlayLine(usize),
    /// Adds the forced win to the tree.
    KeepProof,
    CopyGame,
    CopyPosition,
    Prepare(Target),
    Prepared(JobId, export::Made),
    Tell(Message),
}

/// Shown until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Refused(Refusal),
    SavedAsCopy,
    Copied(Target),
    Exported(String),
}

/// The screen to go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Home,
    Library,
}

pub struct Study {
    document: Document,
    /// Its place among the file's games.
    current: usize,
    /// Those of the file's other games that are in memory.
    others: Documents,
    fetching: Option<Pending>,
    contents: Contents,
    origin: Origin,
    /// During autoplay, when it last stepped.
    stepped: Option<Instant>,
    aim: Aim,
    tool: Tool,
    label: String,
    /// Of the comment on this position. Any other starts at its first page.
    excerpt: Option<(NodeId, Excerpt)>,
    analysis: Analysis,
    export: Option<Export>,
    message: Option<Message>,
}

impl Study {
    pub(super) fn screen(document: Document, origin: Origin) -> Screen {
        Self::of_file([(0, document)].into(), Contents::default(), origin)
    }

    pub(super) fn blank(origin: Origin, cx: &Context) -> Screen {
        let game = Game::new(State::new(cx.settings.rule, cx.settings.size));
        let record = Record { started: Some(cx.now.wall), ..Record::study(game) };
        Self::screen(Document::copy(record), origin)
    }

    pub(super) fn of_file(mut others: Documents, contents: Contents, origin: Origin) -> Screen {
        let Some((current, document)) = others.pop_first() else { return Screen::Home };
        Screen::Study(Self {
            document,
            current,
            others,
            fetching: None,
            contents,
            origin,
            stepped: None,
            aim: Aim::default(),
            tool: Tool::Play,
            label: String::new(),
            excerpt: None,
            analysis: Analysis::default(),
            export: None,
            message: None,
        })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Whether another game of the file is being read.
    pub fn is_fetching(&self) -> bool {
        self.fetching.is_some()
    }

    /// The bytes of the position's comment that are on show.
    pub fn comment_range(&self) -> Range<usize> {
        self.excerpt().range(&self.document.note().comment)
    }

    fn excerpt(&self) -> Excerpt {
        let here = self.excerpt.filter(|&(id, _)| id == self.document.game().cursor());
        here.map(|(_, excerpt)| excerpt).unwrap_or_default()
    }

    pub fn state(&self) -> &State {
        self.document().game().state()
    }

    /// Which of the file's games is shown.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn is_playing(&self) -> bool {
        self.stepped.is_some()
    }

    pub fn aim(&self) -> &Aim {
        &self.aim
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn label(&self) -> &str {
        &self.label
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn export(&self) -> Option<&Export> {
        self.export.as_ref()
    }

    pub fn message(&self) -> Option<&Message> {
        self.message.as_ref()
    }

    pub(super) fn keep(&self, cx: &mut Context) {
        self.others.values().chain([&self.document]).for_each(|document| document.keep(cx));
    }

    /// Stops all that runs, for as long as another screen is in front.
    pub(super) fn rest(&mut self) {
        (self.stepped, self.analysis, self.aim, self.fetching) = Default::default();
    }

    /// Returns the screen to go to, if the event leads to another.
    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Screen> {
        let is_deed = !matches!(
            event,
            Event::Point(_)
                | Event::Prepared(..)
                | Event::Analysis(analysis::Event::Found(..) | analysis::Event::Hover(_))
        );
        let was_playing = self.is_playing();
        if is_deed {
            (self.stepped, self.message) = (None, None);
        }
        let saved_copy =
            |study: &Self| Some(study.document()).filter(|it| it.is_saved_copy()).map(Document::id);
        let (game_before, copy_before) = (self.current, saved_copy(self));
        match event {
            Event::PlayOn => return Play::branch(self.document().record(), cx).map(Screen::Play),
            Event::ToggleAutoplay if was_playing => {}
            event => drop(self.handle(event, cx)),
        }
        if self.current == game_before && saved_copy(self).is_some_and(|id| Some(id) != copy_before)
        {
            self.message = Some(Message::SavedAsCopy);
        }
        self.analysis.follow(&self.document, cx);
        None
    }

    /// Returns `None` where there is nothing to act on.
    fn handle(&mut self, event: Event, cx: &mut Context) -> Option<()> {
        let (state, mut excerpt) = (self.state().clone(), self.excerpt());
        if matches!(event, Event::Undo | Event::Redo) {
            self.excerpt = None;
        }
        let document = &mut self.document;
        let here = document.game().cursor();
        match event {
            Event::Point(point) => self.aim.point_at(point),
            Event::Press(point) => {
                self.aim.drop_keys();
                self.press(point, cx);
            }
            Event::Type(character) => self.aim.push(character),
            Event::Enter => match self.aim.enter()? {
                Ok(point) => self.press(point, cx),
                Err(error) => self.message = Some(Message::Refused(Refusal::NotAPoint(error))),
            },
            Event::Erase => self.aim.erase(),
            Event::Escape if self.aim.uses_keys() => self.aim.drop_keys(),
            Event::Escape if self.analysis.proof().is_some() => {
                self.analysis.update(analysis::Event::ToggleProof, document, cx);
            }
            Event::Escape => self.tool = Tool::Play,
            Event::Seek(moves) => self.seek(moves, cx),
            Event::Locate(position) => document.go_to(library::locate(document.game(), &position)?),
            Event::Choose { depth, index } => {
                let chosen = document.game().tree().children(document.node(depth)).nth(index)?;
                document.go_to(chosen);
            }
            Event::Sidestep(by) => {
                let tree = document.game().tree();
                let all: Vec<_> = tree.children(tree.parent(here)?).collect();
                let index = all.iter().position(|&id| id == here)?.checked_add_signed(by)?;
                document.go_to(*all.get(index)?);
            }
            Event::ToggleAutoplay => {
                if document.shown() == document.line().len() {
                    self.seek(0, cx);
                }
                self.step(cx);
            }
            Event::ShowGame(index) => {
                self.show_game(index.min(self.contents.games.len().checked_sub(1)?), cx);
            }
            Event::Fetched(id, index, mut documents) => {
                self.fetching.take_if(|pending| pending.id() == id)?;
                documents.remove(&self.current);
                documents
                    .extend(self.others.extract_if(.., |_, it| it.can_undo() || it.can_redo()));
                self.others = documents;
                self.show_game(index, cx);
            }
            Event::Use(tool) => self.tool = tool,
            Event::SetLabel(label) => self.label = label,
            Event::Comment(text) => {
                document.comment(excerpt.replace(&document.note().comment, &text), cx);
                self.excerpt = Some((here, excerpt));
            }
            Event::TurnComment { forward } => {
                self.excerpt = Some((here, excerpt.turned(forward, &document.note().comment)));
            }
            Event::SetTurn(turn) if turn != state.turn() => {
                document.set_up(State::set_up(state.rule(), state.board().clone(), turn), cx);
            }
            Event::ClearBoard if state.has_stones() => {
                document.set_up(
                    State::set_up(state.rule(), Board::new(state.size()), state.turn()),
                    cx,
                );
            }
            Event::SetRule(rule) => document.set_rule(rule, cx),
            Event::Promote if !document.is_on_main_line() => {
                let end = document.node(usize::MAX);
                document.edit(|game| Some(game.promote(end)), cx);
            }
            Event::Delete => document.edit(|game| game.delete(here), cx),
            Event::Turn(symmetry) => document.edit(|game| Some(game.turn(symmetry)), cx),
            Event::Undo => document.undo(cx),
            Event::Redo => document.redo(cx),
            Event::Analysis(event) => self.analysis.update(event, document, cx),
            Event::PlayLine(index) => {
                let point = self.analysis.suggestion(index)?;
                self.explore(&[point], cx);
            }
            Event::KeepProof => {
                let Proof::Found { moves, .. } = self.analysis.proof()? else { return None };
                self.explore(&moves.clone(), cx);
            }
            Event::CopyGame => {
                cx.ask_system(Favour::Copy(vec![document.record().clone().into()], Target::Sgf))
            }
            Event::CopyPosition => {
                // A game that is no study ends at its cursor.
                let mut record = Record { study: false, ..document.record().clone() };
                record.game.promote(here);
                cx.ask_system(Favour::Copy(vec![record.into()], Target::Moves));
            }
            Event::Prepare(target) => {
                self.export = Some(Export::prepare(document.record().clone(), target, cx));
            }
            Event::Prepared(id, made) => self.export.as_mut()?.hear(id, made),
            Event::Tell(message) => self.message = Some(message),
            Event::SetTurn(_) | Event::ClearBoard | Event::Promote | Event::PlayOn => return None,
        }
        Some(())
    }

    fn show_game(&mut self, index: usize, cx: &mut Context) {
        self.fetching = None;
        if let Some(document) = self.others.remove(&index) {
            self.others.insert(self.current, std::mem::replace(&mut self.document, document));
            (self.current, self.excerpt) = (index, None);
        } else if index != self.current {
            self.fetching = self.contents.fetch(index, cx);
        }
    }

    fn press(&mut self, point: Point, cx: &mut Context) {
        let (size, document) = (self.state().size(), &mut self.document);
        match self.tool {
            _ if !size.contains(point) => self.refuse(Illegal::OffBoard(point, size)),
            Tool::Play => self.explore(&[point], cx),
            Tool::Mark(mark) => {
                document.annotate(tool::mark(document.note().clone(), point, mark), cx)
            }
            Tool::Label => document
                .annotate(tool::label(document.note().clone(), point, self.label.trim()), cx),
            Tool::Stone(colour) => {
                document.set_up(tool::stone(document.game().state(), point, colour), cx);
                cx.sound(Sound::Stone);
            }
        }
    }

    fn explore(&mut self, points: &[Point], cx: &mut Context) {
        match self.document.explore(points, cx) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(illegal) => self.refuse(illegal),
        }
    }

    fn refuse(&mut self, illegal: Illegal) {
        self.message = Some(Message::Refused(Refusal::Illegal(illegal)));
    }

    pub(super) fn follow_settings(&mut self, cx: &mut Context) {
        self.analysis.follow(&self.document, cx);
    }

    pub(super) fn hear_guest(&mut self, report: guest::Report) {
        self.analysis.hear_guest(report);
    }

    pub(super) fn deadline(&self, settings: &Settings) -> Option<Instant> {
        Some(self.stepped? + beat(settings.pace))
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if self.deadline(&cx.settings).is_some_and(|due| due <= cx.now.instant) {
            self.step(cx);
            self.analysis.follow(&self.document, cx);
        }
    }

    fn step(&mut self, cx: &mut Context) {
        self.seek(self.document().shown() + 1, cx);
        let goes_on = self.document().shown() < self.document().line().len();
        self.stepped = goes_on.then_some(cx.now.instant);
    }

    fn seek(&mut self, moves: usize, cx: &mut Context) {
        let document = &mut self.document;
        let before = document.shown();
        document.go_to(document.node(moves));
        if document.shown() == before + 1 && document.game().state().last_stone().is_some() {
            cx.sound(Sound::Stone);
        }
    }
}
