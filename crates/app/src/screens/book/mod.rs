//! An opening book on the board: going through it, adding to it, and marking its lines.

mod ledger;
mod scene;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use encoding_rs::Encoding;
use gomoku_book::{Book, BookEntry, BookLine, BookMove, CommentMatch, SkipReason, SymmetryKeys};
use gomoku_library::BookMetadata;
use gomoku_record::{ExportFormat, Record};
use gomoku_rules::{Action, Colour, Game, Note, Point, Rule, State};
use gomoku_store::{FileContents, Settings};
pub use ledger::Ledger;
pub use work::Work;

use super::game::{Preparation, SparringStart};
use super::study::analysis::{self, Analysis, Proof};
use super::study::{self, Document, Export};
use super::{Behaviour, Nav, Route};
use crate::context::Command;
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::scene::Scene;
use crate::task::{BookTask, MergeSource, Merged};

pub enum Event {
    /// Goes this many moves back, or forward along the last line or else the first.
    Step(isize),
    /// A stone, or a pass. One that the book lacks is added.
    Play(Option<Point>),
    Comment(String),
    Label(String),
    /// Who wins here, in the user's judgement.
    Mark(Option<Colour>),
    /// Takes the last move out of the book.
    Delete,
    /// Puts this move of the list before the one above it.
    Raise(usize),
    Undo,
    Redo,
    Search(String),
    ShowFound(usize),
    /// Sets the engine to work on this branch.
    Examine,
    /// Each acts on the engine's work, wherever that is.
    TogglePause,
    EndWork,
    Merge(MergeSource),
    Rename(String),
    Remove,
    /// Whether the computer plays from this book.
    ToggleUse,
    /// Opens this branch on the study board.
    Study,
    FindPosition,
    SetRule(Rule),
    Analysis(analysis::Event),
    /// Plays the first move of this line of the analysis.
    PlayLine(usize),
    /// Adds the forced win that is shown.
    KeepProof,
    /// Makes a file of the whole book. With no encoding, a library has the one that it came in.
    Prepare(ExportFormat, Option<&'static Encoding>),
}

impl Event {
    /// What the controls that a book shares with the study board mean here.
    pub(super) fn of_study(event: study::Event) -> Option<Self> {
        Some(match event {
            study::Event::Analysis(event) => Self::Analysis(event),
            study::Event::PlayLine(index) => Self::PlayLine(index),
            study::Event::KeepProof => Self::KeepProof,
            study::Event::SetRule(rule) => Self::SetRule(rule),
            study::Event::Prepare(target) => Self::Prepare(target, None),
            _ => return None,
        })
    }
}

/// A book on its way to the screen.
pub struct BookToOpen {
    pub metadata: BookMetadata,
    pub book: Book,
    /// The file that was opened, if any.
    pub contents: Arc<FileContents>,
    /// What is to be merged into it.
    pub material: Option<MergeSource>,
    pub position: Option<Box<State>>,
}

impl BookToOpen {
    pub fn new(metadata: BookMetadata, book: Book) -> Self {
        Self { metadata, book, contents: Arc::default(), material: None, position: None }
    }
}

pub struct BookScreen {
    pub ledger: Ledger,
    /// The file that was just opened or merged, if any.
    pub contents: Arc<FileContents>,
    /// The position shown is the one after `depth` moves of `line`.
    line: BookLine,
    depth: usize,
    /// The moves that are `shown`, as the analysis takes them. It is never edited or saved.
    pub board: Document,
    shown: BookLine,
    note: Note,
    cursor: Cursor,
    pub words: String,
    pub found: Vec<CommentMatch>,
    searching: Option<Pending<Vec<CommentMatch>>>,
    pub work: Option<Work>,
    /// Nothing can be edited meanwhile, as the merge would write over it.
    merging: Option<Pending<Result<Merged, Notice>>>,
    /// The positions that the last merge added, and the games that did not fit.
    pub merged: Option<(isize, BTreeMap<SkipReason, usize>)>,
    /// Whether the move that was just taken out had lines below it.
    pub has_cut_lines: bool,
    unfolding: Option<Pending<Game>>,
    pub analysis: Analysis,
    pub export: Option<Export>,
}

impl BookScreen {
    /// It opens at `position`, if the book has that.
    pub(super) fn new(opening: BookToOpen, cx: &mut Context) -> Self {
        let ledger = Ledger::new(opening.metadata, opening.book, cx);
        let line = opening.position.and_then(|it| ledger.book.line_to(&it)).unwrap_or_default();
        let mut open = Self {
            board: Document::copy(Record::study(ledger.book.game(&[]))),
            shown: BookLine::new(),
            work: ledger.book.unfinished_examination().map(Work::paused),
            ledger,
            contents: opening.contents,
            depth: line.len(),
            line,
            note: Note::default(),
            cursor: Cursor::default(),
            words: String::new(),
            found: Vec::new(),
            searching: None,
            merging: None,
            merged: None,
            has_cut_lines: false,
            unfolding: None,
            analysis: Analysis::default(),
            export: None,
        };
        open.look();
        opening.material.and_then(|it| open.update(Event::Merge(it), cx));
        open
    }

    pub fn name(&self) -> &str {
        &self.ledger.metadata.name
    }

    pub fn game(&self) -> &Game {
        self.board.game()
    }

    pub fn shown_line(&self) -> &[Option<Point>] {
        &self.line[..self.depth]
    }

    pub fn entry(&self) -> Option<&BookEntry> {
        self.ledger.book.get(self.keys().key())
    }

    /// In their order, and without mirror images.
    pub fn moves(&self) -> Vec<BookMove<'_>> {
        self.ledger.book.distinct_moves(self.game().state().board(), self.keys())
    }

    /// Whether it waits for a merge, or for its branch to become a study.
    pub fn is_busy(&self) -> bool {
        self.merging.is_some() || self.unfolding.is_some()
    }

    fn keys(&self) -> SymmetryKeys {
        SymmetryKeys::of(self.game().state())
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        if !matches!(event, Event::Analysis(analysis::Event::Hover(_))) {
            self.cursor.rejection = None;
            self.merged = None;
            self.has_cut_lines = false;
        }
        let mover = !self.game().state().turn();
        let (book, line) = (self.ledger.book.clone(), self.shown_line().to_vec());
        match event {
            Event::Step(by) => self.step(by),
            Event::ShowFound(index) => self.go_to(self.found.get(index)?.line.clone()),
            Event::Search(words) => {
                self.words = words;
                self.search(cx);
            }
            Event::Analysis(event) => self.analysis.update(event, &self.board, cx),
            Event::Prepare(target, encoding) => {
                self.export =
                    Some(Export::of_book(self.ledger.metadata.clone(), book, target, encoding, cx));
            }
            Event::Rename(name) => self.ledger.rename(name, cx),
            Event::ToggleUse => {
                let id = Some(self.ledger.metadata.id.0);
                cx.settings.book = id.filter(|_| cx.settings.book != id);
                cx.ask_disk(gomoku_store::StoreRequest::SaveSettings(cx.settings.clone()));
            }
            Event::Remove => {
                cx.command(Command::RemoveBook(self.ledger.metadata.clone()));
                return Some(Nav::Back);
            }
            Event::FindPosition => return Some(Nav::Push(Route::Find(self.game().clone().into()))),
            Event::Study => {
                self.unfolding =
                    Some(cx.start(|ticket| BookTask::Unfold { book, branch: line, ticket }));
            }
            _ if self.merging.is_some() => {}
            Event::Play(step) => self.play(step, cx),
            Event::Comment(comment) => self.write(|it| BookEntry { comment, ..it }, cx),
            Event::Label(label) => self.write(|it| it.with_label(label, mover), cx),
            Event::Mark(winner) => {
                self.ledger.edit(&line, |it| Some(it.with_hand_verdict(winner, mover)), cx)
            }
            Event::Raise(index) => {
                let mut order: Vec<_> = self.moves().iter().map(|it| it.keys.key()).collect();
                order.get_mut(index.checked_sub(1)?..=index)?.reverse();
                self.ledger.edit(&line, |it| Some(BookEntry { order, ..it }), cx);
                self.line.truncate(self.depth);
            }
            Event::SetRule(rule) => {
                self.work.take().inspect(|work| work.end(&mut self.ledger, cx));
                self.ledger.set_rule(rule, cx);
            }
            Event::PlayLine(index) => self.play(Some(self.analysis.suggestion(index)?), cx),
            Event::KeepProof => {
                let Proof::Found { moves, .. } = self.analysis.proof()? else { return None };
                let moves: Vec<_> = moves.iter().map(|&point| Action::Place(point)).collect();
                self.adopt(&moves, cx);
                self.depth = self.line.len();
            }
            Event::Delete => {
                let (_, before) = line.split_last()?;
                self.has_cut_lines = !self.moves().is_empty();
                self.ledger.edit(&line, |_| None, cx);
                (self.line, self.depth) = (before.into(), before.len());
            }
            Event::Undo => self.ledger.undo(cx).into_iter().for_each(|line| self.go_to(line)),
            Event::Redo => self.ledger.redo(cx).into_iter().for_each(|line| self.go_to(line)),
            Event::Examine if self.work.as_ref().is_some_and(|it| it.left != Some(0)) => {}
            Event::Examine => self.work = Some(Work::begin(line, &mut self.ledger, cx)),
            Event::TogglePause => self.work.as_mut()?.toggle(&self.ledger, cx),
            Event::EndWork => self.work.take()?.end(&mut self.ledger, cx),
            Event::Merge(material) => {
                self.work.iter_mut().for_each(Work::pause);
                self.merging =
                    Some(cx.start(|ticket| BookTask::Merge { book, source: material, ticket }));
            }
        }
        self.look();
        self.analysis.follow(&self.board, cx);
        None
    }

    /// Brings the board up to date. It stops short of a move that is no longer in the book.
    fn look(&mut self) {
        self.depth = self.ledger.book.known_prefix_len(self.shown_line());
        if self.shown != self.shown_line() || self.game().start().rule() != self.ledger.book.rule {
            self.shown = self.shown_line().into();
            self.board = Document::copy(Record::study(self.ledger.book.game(self.shown_line())));
        }
        let (keys, size) = (self.keys(), self.ledger.book.size);
        self.note = self.entry().map(|it| it.note(&keys, size)).unwrap_or_default();
    }

    fn go_to(&mut self, line: BookLine) {
        (self.depth, self.line) = (line.len(), line);
    }

    fn step(&mut self, by: isize) {
        self.depth = self.depth.saturating_add_signed(by.min(0));
        for _ in 0..by {
            if self.ledger.book.known_prefix_len(&self.line) <= self.depth {
                let stones = self.moves().into_iter().filter_map(|it| it.point).next();
                let Some(point) = stones else { return };
                self.line.splice(self.depth.., [Some(point)]);
            }
            self.depth += 1;
            self.look();
        }
    }

    fn play(&mut self, step: Option<Point>, cx: &mut Context) {
        let action = gomoku_book::to_action(step);
        let is_known = self.ledger.book.get(self.keys().after(action).key()).is_some();
        let is_free = step.is_none_or(|point| self.game().state().board().is_free(point));
        match self.game().state().allows(action) {
            Err(illegal) if !is_known || !is_free => {
                return self.cursor.rejection = Some(illegal.into());
            }
            _ => cx.sound(Sound::Stone),
        }
        if self.line.get(self.depth) != Some(&step) {
            self.line.splice(self.depth.., [step]);
        }
        self.depth += 1;
        if !is_known {
            self.ledger.edit(&self.line[..self.depth], Some, cx);
        }
    }

    fn write(&mut self, edit: impl FnOnce(BookEntry) -> BookEntry, cx: &mut Context) {
        self.ledger.write(&self.line[..self.depth], edit, cx);
        self.search(cx);
    }

    fn search(&mut self, cx: &mut Context) {
        let (book, words) = (self.ledger.book.clone(), self.words.trim().to_owned());
        self.found.retain(|_| !words.is_empty());
        self.searching = (!words.is_empty())
            .then(|| cx.start(|ticket| BookTask::Search { book, words, ticket }));
    }
}

impl Behaviour for BookScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(Scene { game: self.game(), cursor: Some(&self.cursor), marks: scene::marks(self) })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let point = self.cursor.handle(input, self.board.game().state())?;
        if self.analysis.is_leaving_out() {
            return self.update(Event::Analysis(analysis::Event::LeaveOut(point)), cx);
        }
        self.update(Event::Play(Some(point)), cx)
    }

    fn escape(&mut self, cx: &mut Context) -> bool {
        let was_searching = !self.words.is_empty();
        let closing = match self.analysis.proof() {
            Some(_) => Some(analysis::Event::ToggleProof),
            None => self.analysis.is_leaving_out().then_some(analysis::Event::ToggleLeavingOut),
        };
        self.cursor.clear_keyboard()
            || closing.is_some_and(|event| self.update(Event::Analysis(event), cx).is_none())
            || self.merging.take().is_some()
            || self.unfolding.take().is_some()
            || was_searching && self.update(Event::Search(String::new()), cx).is_none()
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        self.analysis.on_reply(reply, cx);
        self.analysis.hear_inquiry(reply);
        self.export.iter_mut().for_each(|export| export.on_reply(reply));
        if let Some(found) = reply.complete(&mut self.searching) {
            self.found = found.unwrap_or_default();
        }
        self.work.iter_mut().for_each(|work| work.on_reply(reply, &mut self.ledger, cx));
        match reply.complete(&mut self.merging) {
            Some(Ok(Ok(Merged { revision, skipped, contents }))) => {
                self.contents = contents.into();
                self.merged = Some((revision.growth, skipped));
                self.ledger.revise(self.shown_line().to_vec(), revision, cx);
                self.search(cx);
                self.look();
            }
            Some(Ok(Err(notice))) => cx.notices.show(notice),
            _ => {}
        }
        let game = reply.complete(&mut self.unfolding)?.ok()?;
        let record = Record { title: self.ledger.metadata.name.clone(), ..Record::study(game) };
        Some(Nav::Push(Route::Copy(record.into(), None)))
    }

    fn sparring_start(&self, _: &Settings) -> Option<SparringStart> {
        let book = Some(self.ledger.book.clone());
        Some(SparringStart {
            record: Record::study(self.game().clone()),
            preparation: book.map(Preparation::Book),
        })
    }

    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        let step = |action: &Action| match *action {
            Action::Place(point) => Some(Some(point)),
            action => action.is_move().then_some(None),
        };
        self.line.splice(self.depth.., moves.iter().filter_map(step));
        self.ledger.edit(&self.line, Some, cx);
        true
    }

    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        self.cursor = Cursor::default();
        self.unfolding = None;
        self.analysis = Analysis::default();
        self.export = None;
        if is_shown {
            self.ledger.announce(cx);
        } else {
            cx.save_books_now();
        }
        self.merging.take_if(|_| !is_shown);
        self.work.iter_mut().for_each(Work::pause);
    }
}
