//! The study board: stepping through a game, adding to it, and asking the engine about it.

pub mod analysis;
pub mod analyst;
mod document;
mod export;
#[cfg(test)]
mod tests;
mod tool;
pub mod tree;

use std::time::Instant;

use analysis::{Analysis, Proof};
pub use document::Document;
pub use export::Export;
pub use tool::{Tool, next_label};

use super::context::beat;
use super::files::Contents;
use super::play::{Aim, Play, Refusal};
use super::search::JobId;
use super::{Context, Favour, Screen, Sound, guest};
use crate::game::{Board, Colour, Game, Illegal, Point, Rule, State, Symmetry};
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
    Use(Tool),
    /// What the next label says.
    SetLabel(String),
    Comment(String),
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
    /// One for each game of the file, and at least one.
    documents: Vec<Document>,
    current: usize,
    contents: Contents,
    origin: Origin,
    /// During autoplay, when it last stepped.
    stepped: Option<Instant>,
    aim: Aim,
    tool: Tool,
    label: String,
    analysis: Analysis,
    export: Option<Export>,
    message: Option<Message>,
}

impl Study {
    pub(super) fn screen(document: Document, origin: Origin) -> Screen {
        Self::of_file(vec![document], Contents::default(), origin)
    }

    pub(super) fn blank(settings: &Settings, origin: Origin) -> Screen {
        let game = Game::new(State::new(settings.rule, settings.size));
        Self::screen(Document::copy(Record::study(game)), origin)
    }

    pub(super) fn of_file(documents: Vec<Document>, contents: Contents, origin: Origin) -> Screen {
        let (current, stepped, aim, label, analysis, export, message) = Default::default();
        let tool = Tool::Play;
        Screen::Study(Self {
            documents,
            current,
            contents,
            origin,
            stepped,
            aim,
            tool,
            label,
            analysis,
            export,
            message,
        })
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.current]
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

    /// Stops all that runs, for as long as another screen is in front.
    pub(super) fn rest(&mut self) {
        (self.stepped, self.analysis, self.aim) = Default::default();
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
        self.analysis.follow(&self.documents[self.current], cx);
        None
    }

    /// Returns `None` where there is nothing to act on.
    fn handle(&mut self, event: Event, cx: &mut Context) -> Option<()> {
        let (state, count) = (self.state().clone(), self.documents.len());
        let document = &mut self.documents[self.current];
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
            Event::ShowGame(index) => self.current = index.min(count - 1),
            Event::Use(tool) => self.tool = tool,
            Event::SetLabel(label) => self.label = label,
            Event::Comment(comment) => document.comment(comment, cx),
            Event::SetTurn(turn) if turn != state.turn() => {
                document.set_up(State::set_up(state.rule(), state.board().clone(), turn), cx);
            }
            Event::ClearBoard if state.has_stones() => {
                document.set_up(
                    State::set_up(state.rule(), Board::new(state.size()), state.turn()),
                    cx,
                );
            }
            Event::SetRule(rule) if rule != state.rule() => {
                document.edit(|game| Some(game.change_rule(rule)), cx);
            }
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
                cx.ask_system(Favour::Copy(document.record().clone().into(), Target::Sgf))
            }
            Event::CopyPosition => {
                // A game that is no study ends at its cursor.
                let mut record = Record { study: false, ..document.record().clone() };
                record.game.promote(here);
                cx.ask_system(Favour::Copy(record.into(), Target::Moves));
            }
            Event::Prepare(target) => {
                self.export = Some(Export::prepare(document.record().clone(), target, cx));
            }
            Event::Prepared(id, made) => self.export.as_mut()?.hear(id, made),
            Event::Tell(message) => self.message = Some(message),
            Event::SetTurn(_)
            | Event::ClearBoard
            | Event::SetRule(_)
            | Event::Promote
            | Event::PlayOn => return None,
        }
        Some(())
    }

    fn press(&mut self, point: Point, cx: &mut Context) {
        let (size, document) = (self.state().size(), &mut self.documents[self.current]);
        match self.tool {
            _ if !size.contains(point) => self.refuse(Illegal::OffBoard(point, size)),
            Tool::Play => self.explore(&[point], cx),
            Tool::Mark(mark) => document.annotate(tool::mark(document.note(), point, mark), cx),
            Tool::Label => {
                document.annotate(tool::label(document.note(), point, self.label.trim()), cx)
            }
            Tool::Stone(colour) => {
                document.set_up(tool::stone(document.game().state(), point, colour), cx);
                cx.sound(Sound::Stone);
            }
        }
    }

    fn explore(&mut self, points: &[Point], cx: &mut Context) {
        match self.documents[self.current].explore(points, cx) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(illegal) => self.refuse(illegal),
        }
    }

    fn refuse(&mut self, illegal: Illegal) {
        self.message = Some(Message::Refused(Refusal::Illegal(illegal)));
    }

    pub(super) fn follow_settings(&mut self, cx: &mut Context) {
        self.analysis.follow(&self.documents[self.current], cx);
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
            self.analysis.follow(&self.documents[self.current], cx);
        }
    }

    fn step(&mut self, cx: &mut Context) {
        self.seek(self.document().shown() + 1, cx);
        let goes_on = self.document().shown() < self.document().line().len();
        self.stepped = goes_on.then_some(cx.now.instant);
    }

    fn seek(&mut self, moves: usize, cx: &mut Context) {
        let document = &mut self.documents[self.current];
        let before = document.shown();
        document.go_to(document.node(moves));
        if document.shown() == before + 1 && document.game().state().last_stone().is_some() {
            cx.sound(Sound::Stone);
        }
    }
}
