//! An opening book on the board: going through it, adding to it, and marking who wins its lines.
//!
//! A book is a set of positions, not a tree: a position is the same whichever moves lead to it, and
//! however the board is turned. [`BookEditor`] holds the book and saves each edit, and
//! [`BookBoard`] is the user's place in it. Start at [`Event`], which lists what the user can do.

mod board;
mod changes;
mod comment_search;
mod editor;
mod event;
mod examination;
mod scene;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use board::BookBoard;
pub use comment_search::CommentSearch;
pub use editor::BookEditor;
use encoding_rs::Encoding;
pub use event::{Change, Event};
pub use examination::{Examination, ExaminationStage};
use gomoku_book::{Book, BookEntry, BookMove, SkipReason};
use gomoku_library::BookMetadata;
use gomoku_record::{ExportFormat, Record};
use gomoku_rules::{Action, Game, State};
use gomoku_store::{FileContents, Settings, StoreRequest};

use super::analysis::{self, Analysis, ChosenMoves};
use super::export::{self, Export};
use super::game::{Preparation, SparringStart};
use super::{Behaviour, Nav, Route};
use crate::context::{Command, Context};
use crate::cursor::{Cursor, Input};
use crate::notice::Notice;
use crate::pending::{Pending, Reply};
use crate::scene::Scene;
use crate::task::{BookTask, MergeSource, Merged};

/// A book on its way to the screen.
pub struct BookToOpen {
    pub metadata: BookMetadata,
    pub book: Book,
    /// Describes the file that the book has just been read from. It is empty for a stored book.
    pub contents: Arc<FileContents>,
    /// What is to be merged into the book at once.
    pub merge_source: Option<MergeSource>,
    /// The screen opens at this position, if the book has it.
    pub position: Option<Box<State>>,
}

impl BookToOpen {
    pub fn new(metadata: BookMetadata, book: Book) -> Self {
        Self { metadata, book, contents: Arc::default(), merge_source: None, position: None }
    }
}

/// A line of news in the panel, which stays until the user does something else.
pub enum Message {
    Merged {
        /// By how many positions the book has grown.
        growth: isize,
        /// How many games were left out, whole or in part, for each reason.
        skipped: BTreeMap<SkipReason, usize>,
    },
    /// The move that was just taken out had lines below it.
    LinesDeleted,
}

/// The state of the book screen.
pub struct BookScreen {
    pub editor: BookEditor,
    pub board: BookBoard,
    /// Describes the file that was last opened or merged here, if any was.
    pub contents: Arc<FileContents>,
    pub comment_search: CommentSearch,
    /// The engine's search for forced wins at the ends of a branch's lines, if one has been begun.
    pub examination: Option<Examination>,
    pub analysis: Analysis,
    pub export: Option<Export>,
    pub message: Option<Message>,
    /// The user's input on the board.
    pub cursor: Cursor,
    /// The task that works out what a merge adds to the book.
    merging: Option<Pending<Result<Merged, Notice>>>,
    /// The task that makes a tree of a branch, for the study board.
    unfolding: Option<Pending<Game>>,
}

impl BookScreen {
    pub(super) fn new(to_open: BookToOpen, cx: &mut Context) -> Self {
        let editor = BookEditor::new(to_open.metadata, to_open.book, cx);
        let line = to_open.position.and_then(|position| editor.book().line_to(&position));
        let mut screen = Self {
            board: BookBoard::new(editor.book(), line.unwrap_or_default()),
            examination: editor.book().unfinished_examination().map(Examination::paused),
            editor,
            contents: to_open.contents,
            comment_search: CommentSearch::default(),
            analysis: Analysis::default(),
            export: None,
            message: None,
            cursor: Cursor::default(),
            merging: None,
            unfolding: None,
        };
        if let Some(source) = to_open.merge_source {
            screen.start_merge(source, cx);
        }
        screen
    }

    pub fn name(&self) -> &str {
        &self.editor.metadata().name
    }

    /// What the book says of the position shown.
    pub fn entry(&self) -> Option<&BookEntry> {
        self.board.entry(self.editor.book())
    }

    /// The book's moves in the position shown, in their order and without mirror images.
    pub fn moves(&self) -> Vec<BookMove<'_>> {
        self.board.distinct_moves(self.editor.book())
    }

    /// Whether the screen waits for a merge, or for its branch to become a study.
    pub fn is_busy(&self) -> bool {
        self.merging.is_some() || self.unfolding.is_some()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        self.clear_messages();
        match event {
            Event::Step(by) => self.board.step(by, self.editor.book()),
            Event::SearchComments(words) => {
                self.comment_search.set_words(words, self.editor.book(), cx)
            }
            Event::ShowMatch(index) => {
                if let Some(found) = self.comment_search.matches.get(index) {
                    self.board.go_to(found.line.clone());
                }
            }
            Event::Change(change) => self.change(change, cx),
            Event::Merge(source) => self.start_merge(source, cx),
            Event::Rename(name) => self.editor.rename(&name, cx),
            Event::ToggleUse => self.toggle_use(cx),
            Event::ExportInEncoding(encoding) => {
                self.prepare_export(ExportFormat::Lib, encoding, cx)
            }
            Event::Remove => {
                cx.command(Command::RemoveBook(self.editor.metadata().clone()));
                return Some(Nav::Back);
            }
            Event::StudyBranch => {
                let book = self.editor.book().clone();
                let branch = self.board.shown_line().to_vec();
                self.unfolding = Some(cx.start(|ticket| BookTask::Unfold { book, branch, ticket }));
            }
            Event::FindPosition => {
                return Some(Nav::Push(Route::Find(Box::new(self.board.game().clone()))));
            }
        }
        self.refresh_board(cx);
        None
    }

    pub(super) fn update_analysis(
        &mut self,
        event: analysis::Event,
        cx: &mut Context,
    ) -> Option<Nav> {
        if !matches!(event, analysis::Event::HoverLine(_)) {
            self.clear_messages();
        }
        match self.analysis.update(event, self.board.analysed(), cx) {
            Some(ChosenMoves::Move(point)) => self.change(Change::Play(Some(point)), cx),
            Some(ChosenMoves::ForcedWin(moves)) => self.add_forced_win(&moves, cx),
            None => {}
        }
        self.refresh_board(cx);
        None
    }

    pub(super) fn update_export(&mut self, event: export::Event, cx: &mut Context) -> Option<Nav> {
        let export::Event::Prepare(format) = event;
        self.clear_messages();
        self.prepare_export(format, None, cx);
        None
    }

    fn clear_messages(&mut self) {
        self.cursor.rejection = None;
        self.message = None;
    }

    /// Brings the board and its analysis up to date with the book and the user's place in it.
    fn refresh_board(&mut self, cx: &mut Context) {
        self.board.refresh(self.editor.book());
        self.analysis.follow(self.board.analysed(), cx);
    }

    /// Switches whether the computer plays from this book.
    fn toggle_use(&self, cx: &mut Context) {
        let this_book = Some(self.editor.metadata().id.0);
        cx.settings.book = if cx.settings.book == this_book { None } else { this_book };
        cx.ask_disk(StoreRequest::SaveSettings(cx.settings.clone()));
    }

    fn prepare_export(
        &mut self,
        format: ExportFormat,
        encoding: Option<&'static Encoding>,
        cx: &mut Context,
    ) {
        let metadata = self.editor.metadata().clone();
        let book = self.editor.book().clone();
        self.export = Some(Export::of_book(metadata, book, format, encoding, cx));
    }
}

impl Behaviour for BookScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(scene::scene(self))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let point = self.cursor.handle(input, self.board.game().state())?;
        if self.analysis.is_leaving_out() {
            self.clear_messages();
            self.analysis.toggle_left_out(point, self.board.analysed(), cx);
            return None;
        }
        self.update(Event::Change(Change::Play(Some(point))), cx)
    }

    /// Ends the first of these that there is: typed text, what is open in the analysis, a merge,
    /// the making of a study, and the search of the comments.
    fn escape(&mut self, cx: &mut Context) -> bool {
        if self.cursor.is_keyboard_in_use() {
            self.cursor.clear_keyboard();
            return true;
        }
        if let Some(event) = self.analysis.event_for_escape() {
            self.update_analysis(event, cx);
        } else if self.merging.is_some() {
            self.merging = None;
        } else if self.unfolding.is_some() {
            self.unfolding = None;
        } else if !self.comment_search.words.is_empty() {
            self.update(Event::SearchComments(String::new()), cx);
        } else {
            return false;
        }
        true
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        // The findings that this call returns are dropped, since a book has no place to keep them.
        self.analysis.on_reply(reply, cx);
        self.comment_search.on_reply(reply);
        if let Some(export) = &mut self.export {
            export.on_reply(reply);
        }
        if let Some(examination) = &mut self.examination {
            examination.on_reply(reply, &mut self.editor, cx);
        }
        // An `Err` from either of these tasks is a panic, of which the user has had a notice.
        if let Some(Ok(result)) = reply.complete(&mut self.merging) {
            self.finish_merge(result, cx);
        }
        let Some(Ok(branch)) = reply.complete(&mut self.unfolding) else { return None };
        let record = Record { title: self.name().to_owned(), ..Record::study(branch) };
        Some(Nav::Push(Route::Copy(Box::new(record), None)))
    }

    fn sparring_start(&self, _: &Settings) -> Option<SparringStart> {
        Some(SparringStart {
            record: Record::study(self.board.game().clone()),
            preparation: Some(Preparation::Book(self.editor.book().clone())),
        })
    }

    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        self.add_line(moves, cx);
        true
    }

    /// Stops the screen's tasks, so that none runs while another screen is in front.
    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {
        self.cursor = Cursor::default();
        self.analysis = Analysis::default();
        self.unfolding = None;
        self.export = None;
        if let Some(examination) = &mut self.examination {
            examination.pause();
        }
        if is_shown {
            self.editor.show_pending_notice(cx);
        } else {
            self.merging = None;
            cx.save_books_now();
        }
    }
}
