//! The study board: stepping through a game, adding to it, and asking the engine about it.

pub mod analysis;
mod document;
mod excerpt;
mod export;
mod inquiry;
mod opening;
mod opinion;
mod scene;
mod tool;
pub mod tree;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use analysis::{Analysis, Proof};
pub use document::Document;
use excerpt::Excerpt;
pub use export::Export;
use gomoku_record::{ExportFormat, Heading, Record};
use gomoku_rules::{
    Action, ActionError, Board, Colour, Duty, Game, NodeId, OpeningRule, Point, Reopening, Rule,
    Sign, State, Symmetry,
};
use gomoku_store::{FileContents, LoadedGames, Settings};
pub use opinion::Opinion;
pub use tool::{Tool, next_label};

use super::{Behaviour, Nav, Route};
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::fifth_moves::FifthMoves;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::scene::{Marks, Scene};
use crate::task::{ClipboardError, FileTask, SystemTask};

#[derive(Debug)]
pub enum Event {
    /// Shows the position after this many moves of the line, or the last.
    Seek(usize),
    /// Goes this many moves along the line.
    Step(isize),
    /// Shows one of the answers to the position after `depth` moves.
    Choose {
        depth: usize,
        index: usize,
    },
    /// Goes this many places along the last move's alternatives.
    Sidestep(isize),
    ToggleAutoplay,
    Review,
    /// Turns a plain replay into the whole study board.
    Edit,
    /// Has the tree below this position asked for, as this colour.
    Drill(Colour),
    /// Searches the library for the position shown.
    FindPosition,
    /// Of a file with several.
    ShowGame(usize),
    Use(Tool),
    /// What the next label says.
    SetLabel(String),
    /// The new text of the part of the comment that is on show.
    Comment(String),
    /// Shows the next page of a long comment, or the one before.
    TurnComment {
        forward: bool,
    },
    /// Gives the last move this sign, or takes it away if it has it.
    Sign(Sign),
    /// Adds `!` or `?` to the last move's sign.
    TypeSign(char),
    /// Passes, or makes one of an opening's choices.
    Act(Action),
    ConfirmFifthMoves,
    SetOpeningRule(OpeningRule),
    /// Gives up the change of the opening rule.
    KeepOpening,
    SetTurn(Colour),
    ClearBoard,
    SetRule(Rule),
    Describe(Box<Heading>),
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
    Prepare(ExportFormat),
    /// The file of this name is written.
    Exported(String),
}

impl Event {
    /// Whether the event only shows another position of the game.
    pub fn is_navigation(&self) -> bool {
        matches!(self, Self::Seek(_) | Self::Step(_) | Self::Sidestep(_) | Self::Choose { .. })
    }
}

/// Shown until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    SavedAsCopy,
    Copied(ExportFormat),
    Exported(String),
    /// The moves break this opening rule.
    Misfit(OpeningRule),
}

pub struct Study {
    pub document: Document,
    /// It only steps through the game, and its board takes no stones.
    pub is_replay: bool,
    /// Its place among the file's games.
    pub current: usize,
    /// Those of the file's other games that are in memory.
    others: BTreeMap<usize, Document>,
    /// The game that is being read again, with its neighbours.
    pub fetching: Option<(usize, Pending<LoadedGames>)>,
    pub contents: Arc<FileContents>,
    /// During autoplay, when it last stepped.
    pub stepped: Option<Instant>,
    cursor: Cursor,
    /// The foul that was last refused. A scoresheet may have one, so a second try enters it.
    refused: Option<(NodeId, Point)>,
    pub fifth_moves: FifthMoves,
    /// While the user gives the swaps and offers that a new opening rule asks for: those so far, and
    /// the same to be shown.
    pub reopening: Option<(Reopening, Document)>,
    pub tool: Tool,
    pub label: String,
    /// Of the comment on this position. Any other starts at its first page.
    excerpt: Option<(NodeId, Excerpt)>,
    pub analysis: Analysis,
    pub export: Option<Export>,
    copying: Option<(ExportFormat, Pending<Result<(), ClipboardError>>)>,
    pub message: Option<Message>,
}

impl Study {
    /// It opens at `position`, and turned as that lies, if the game has it in any symmetry.
    pub(super) fn new(mut document: Document, position: Option<&State>) -> Self {
        if let Some((id, turn)) =
            position.and_then(|it| gomoku_library::locate(document.game(), it))
        {
            document = document.turned(turn);
            document.go_to(id);
        }
        let (current, others, fetching, contents, stepped, cursor) = Default::default();
        let (label, excerpt, analysis, export, copying, message) = Default::default();
        Self {
            document,
            is_replay: false,
            current,
            others,
            fetching,
            contents,
            stepped,
            cursor,
            refused: None,
            fifth_moves: FifthMoves::default(),
            reopening: None,
            tool: Tool::Play,
            label,
            excerpt,
            analysis,
            export,
            copying,
            message,
        }
    }

    pub(super) fn replay(document: Document) -> Self {
        Self { is_replay: true, ..Self::new(document, None) }
    }

    pub(super) fn of_file(games: LoadedGames, contents: Arc<FileContents>) -> Option<Self> {
        let mut others = documents(games);
        let (current, document) = others.pop_first()?;
        Some(Self { current, others, contents, ..Self::new(document, None) })
    }

    /// The bytes of the position's comment that are on show.
    pub fn comment_range(&self) -> Range<usize> {
        match self.reopening {
            Some(_) => 0..0,
            None => self.excerpt().range(&self.document.note().comment),
        }
    }

    fn excerpt(&self) -> Excerpt {
        let here = self.excerpt.filter(|&(id, _)| id == self.document.game().cursor());
        here.map(|(_, excerpt)| excerpt).unwrap_or_default()
    }

    /// What is on the board. That is the document, unless its opening is being entered again.
    pub fn on_board(&self) -> &Document {
        self.reopening.as_ref().map_or(&self.document, |(_, preview)| preview)
    }

    fn game(&self) -> &Game {
        self.on_board().game()
    }

    pub fn state(&self) -> &State {
        self.game().state()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        let record = || Box::new(self.document.record().clone());
        match event {
            Event::Review => return Some(Nav::Replace(Route::Review(record()))),
            Event::Drill(colour) => {
                return Some(Nav::Push(Route::Drill(record().game.into(), colour)));
            }
            Event::FindPosition => return Some(Nav::Push(Route::Find(record().game.into()))),
            Event::Analysis(hover @ analysis::Event::Hover(_)) => {
                self.analysis.update(hover, &self.document, cx)
            }
            Event::ToggleAutoplay if self.stepped.is_some() => self.stepped = None,
            event => self.act(cx, |study, cx| study.handle(event, cx)),
        }
        None
    }

    /// Whatever the user does ends autoplay and the last message, and the analysis follows it.
    fn act(
        &mut self,
        cx: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context) -> Option<()>,
    ) {
        (self.stepped, self.message, self.cursor.rejection) = (None, None, None);
        self.edit(cx, action);
    }

    /// Says so if the action has made a saved copy of the game.
    fn edit<T>(&mut self, cx: &mut Context, action: impl FnOnce(&mut Self, &mut Context) -> T) {
        let saved_copy = |it: &Self| it.document.is_saved_copy().then(|| it.document.id());
        let (game_before, copy_before) = (self.current, saved_copy(self));
        action(self, cx);
        if self.current == game_before && saved_copy(self).is_some_and(|id| Some(id) != copy_before)
        {
            self.message = Some(Message::SavedAsCopy);
        }
        self.analysis.follow(&self.document, cx);
    }

    /// Returns `None` where there is nothing to act on.
    fn handle(&mut self, event: Event, cx: &mut Context) -> Option<()> {
        if self.settle_opening(&event) {
            return None;
        }
        let (state, mut excerpt) = (self.state().clone(), self.excerpt());
        if matches!(event, Event::Undo | Event::Redo) {
            self.excerpt = None;
            self.analysis.forget_inquiry();
        }
        let document = &mut self.document;
        let here = document.game().cursor();
        match event {
            Event::Seek(moves) => self.seek(moves, cx),
            Event::Step(by) => self.seek(self.document.shown().saturating_add_signed(by), cx),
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
                if document.shown() == document.line.len() {
                    self.seek(0, cx);
                }
                self.step(cx);
            }
            Event::ShowGame(index) => {
                self.show_game(index.min(self.contents.games.len().checked_sub(1)?), cx);
            }
            Event::Edit => self.is_replay = false,
            Event::Use(tool) => self.tool = tool,
            Event::SetLabel(label) => self.label = label,
            Event::Comment(text) => {
                document.comment(excerpt.replace(&document.note().comment, &text), cx);
                self.excerpt = Some((here, excerpt));
            }
            Event::TurnComment { forward } => {
                self.excerpt = Some((here, excerpt.turned(forward, &document.note().comment)));
            }
            Event::Sign(sign) => {
                document.sign(Some(sign).filter(|&it| document.note().sign() != Some(it)), cx)
            }
            Event::TypeSign(key) => document.sign(Sign::after_key(document.note().sign(), key), cx),
            Event::Act(action) => self.take_steps(&[action], cx),
            Event::ConfirmFifthMoves => self.confirm_offers(cx),
            Event::SetOpeningRule(rule) => self.set_opening_rule(rule, cx),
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
            Event::Describe(heading) => document.describe(&heading, cx),
            Event::Promote if !document.is_on_main_line() => {
                let end = document.node(usize::MAX);
                document.edit(|game| Some(game.promote(end)), cx);
            }
            Event::Delete => document.edit(|game| game.delete(here), cx),
            Event::Turn(symmetry) => document.edit(|game| Some(game.transform(symmetry)), cx),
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
            Event::CopyGame => self.copy(self.document.record().clone(), ExportFormat::Sgf, cx),
            Event::CopyPosition => {
                // A game that is no study ends at its cursor.
                let mut record = Record { study: false, ..document.record().clone() };
                record.game.promote(here);
                self.copy(record, ExportFormat::Moves, cx);
            }
            Event::Prepare(target) => {
                self.export = Some(Export::prepare(document.record().clone(), target, cx));
            }
            Event::Exported(name) => self.message = Some(Message::Exported(name)),
            Event::SetTurn(_) | Event::ClearBoard | Event::Promote | Event::KeepOpening => {}
            Event::Review | Event::FindPosition | Event::Drill(_) => {}
        }
        Some(())
    }

    fn show_game(&mut self, index: usize, cx: &mut Context) {
        self.fetching = None;
        if let Some(document) = self.others.remove(&index) {
            self.others.insert(self.current, std::mem::replace(&mut self.document, document));
            (self.current, self.excerpt) = (index, None);
        } else if index != self.current {
            self.fetching = Some((
                index,
                cx.start(|ticket| FileTask::ReadAround {
                    contents: self.contents.clone(),
                    index,
                    ticket,
                }),
            ));
        }
    }

    fn copy(&mut self, record: Record, target: ExportFormat, cx: &mut Context) {
        self.copying = Some((
            target,
            cx.start(|ticket| SystemTask::CopyGames { games: vec![record.into()], target, ticket }),
        ));
    }

    fn press(&mut self, point: Point, cx: &mut Context) {
        let is_offering = self.asks() && matches!(self.state().duty(), Some(Duty::Offer(_)));
        let (size, document) = (self.state().size(), &mut self.document);
        match self.tool {
            _ if !size.contains(point) => {
                self.cursor.rejection = Some(ActionError::OffBoard(point, size).into())
            }
            Tool::Play if self.analysis.is_leaving_out() => {
                self.analysis.update(analysis::Event::LeaveOut(point), document, cx)
            }
            Tool::Play if is_offering => self.offer(point, cx),
            Tool::Play if self.reopening.is_some() => self.take_steps(&[Action::Place(point)], cx),
            Tool::Play => self.play(point, cx),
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

    fn play(&mut self, point: Point, cx: &mut Context) {
        let attempt = (self.document.game().cursor(), point);
        if self.refused.take() == Some(attempt) {
            self.document.edit(|game| game.commit_foul(point), cx);
        }
        if self.document.game().cursor() == attempt.0 {
            self.explore(&[point], cx);
        }
        if let Some(ActionError::Forbidden(..)) = self.cursor.illegal() {
            self.refused = Some(attempt);
        }
    }

    fn explore(&mut self, points: &[Point], cx: &mut Context) {
        match self.document.explore(points, State::action_at, cx) {
            Ok(()) => cx.sound(Sound::Stone),
            Err(illegal) => self.cursor.rejection = Some(illegal.into()),
        }
    }

    fn step(&mut self, cx: &mut Context) {
        self.seek(self.document.shown() + 1, cx);
        let goes_on = self.document.shown() < self.document.line.len();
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

fn documents(games: LoadedGames) -> BTreeMap<usize, Document> {
    games.into_iter().map(|(place, record)| (place, Document::copy(record))).collect()
}

impl Behaviour for Study {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let mut marks = match self.reopening {
            Some(_) => Marks::aiming(&self.cursor, self.state()),
            None => scene::marks(self),
        };
        self.fifth_moves.mark(&mut marks, self.state());
        Some(Scene { game: self.game(), cursor: (!self.is_replay).then_some(&self.cursor), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let cursor = |it: &mut Self| {
            let state = it.state().clone();
            it.cursor.handle(input, &state)
        };
        match input {
            _ if self.is_replay => {}
            Input::Hover(_) => drop(cursor(self)),
            _ => self.act(cx, |study, cx| cursor(study).map(|point| study.press(point, cx))),
        }
        None
    }

    /// Drops what was typed, or else a new opening rule, the forced win, the tool or leaving points out.
    fn escape(&mut self, cx: &mut Context) -> bool {
        if self.cursor.clear_keyboard() {
            return true;
        }
        let event = match self.analysis.proof() {
            _ if self.reopening.is_some() => Event::KeepOpening,
            Some(_) => Event::Analysis(analysis::Event::ToggleProof),
            None if self.tool != Tool::Play => Event::Use(Tool::Play),
            None if self.analysis.is_leaving_out() => {
                Event::Analysis(analysis::Event::ToggleLeavingOut)
            }
            None => return false,
        };
        self.update(event, cx).is_none()
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        self.analysis.on_reply(reply, cx);
        if let Some(findings) = self.analysis.hear_inquiry(reply) {
            self.edit(cx, |study, cx| study.document.add_findings(findings, cx));
        }
        self.export.iter_mut().for_each(|export| export.on_reply(reply));
        match self.copying.as_ref().and_then(|(target, it)| Some((*target, it.accept(reply)?))) {
            Some((target, Ok(Ok(())))) => self.message = Some(Message::Copied(target)),
            Some(_) => cx.notices.show(Notice::NoClipboard),
            None => {}
        }
        let (games, (index, _)) = (self.fetching.as_ref()?.1.accept(reply)?, self.fetching.take()?);
        let mut fetched = documents(games.ok().filter(|games| games.contains_key(&index))?);
        fetched.remove(&self.current);
        fetched.extend(self.others.extract_if(.., |_, it| it.can_undo() || it.can_redo()));
        self.others = fetched;
        self.update(Event::ShowGame(index), cx)
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        Some(self.stepped? + cx.settings.speed.time_between_moves())
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline(cx).is_some_and(|due| due <= cx.now.instant) {
            self.step(cx);
            self.analysis.follow(&self.document, cx);
        }
    }

    fn follow_settings(&mut self, _: &Settings, cx: &mut Context) {
        self.analysis.follow(&self.document, cx);
    }

    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        self.is_replay = false;
        self.edit(cx, |study, cx| study.document.add_line(moves, cx));
        true
    }

    fn save(&self, cx: &mut Context) {
        self.others.values().chain([&self.document]).for_each(|document| document.keep(cx));
    }

    /// Nothing runs while another screen is in front.
    fn set_shown(&mut self, _: bool, _: &mut Context) {
        (self.stepped, self.analysis, self.cursor, self.fetching) = Default::default();
        self.settle_opening(&Event::KeepOpening);
    }
}
