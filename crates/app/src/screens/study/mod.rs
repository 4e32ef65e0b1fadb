//! The study board, where the user steps through a game, adds variations and notes to it, and asks
//! the engine about it.
//!
//! A game is a tree of *steps*: moves, and also such things as swaps and resignations. The board
//! follows one *line* through the tree at a time. [`GameEditor`] holds the game and saves each
//! edit. Start at [`Event`], which lists what the user can do.

mod board_input;
mod clipboard;
mod comment_page;
mod editing;
mod editor;
mod event;
mod navigation;
mod open_file;
mod scene;
mod scoresheet;
mod tool;
pub mod tree;

use std::sync::Arc;
use std::time::Instant;

use clipboard::Copying;
use comment_page::CommentBookmark;
pub use editor::GameEditor;
pub use event::{Annotation, Copyable, Event, GameEdit, ScoresheetEntry};
use gomoku_rules::{Action, OpeningRule, State};
use gomoku_store::{FileContents, GameId, LoadedGames, Settings};
pub use open_file::OpenFile;
pub use scoresheet::Scoresheet;
pub use tool::{Tool, next_label};

use super::analysis::{self, Analysis, ChosenMoves};
use super::export::{self, Export};
use super::{Behaviour, Nav, Route};
use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::pending::Reply;
use crate::scene::Scene;

/// A line of news in the panel, which stays until the user does something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The first edit has made a new saved game of one that was only being looked at.
    SavedAsCopy,
    Copied(Copyable),
    /// The file of this name has been written.
    Exported(String),
    /// The moves break the opening rule that the user has chosen.
    BreaksOpeningRule(OpeningRule),
}

/// The state of the study board.
pub struct Study {
    pub editor: GameEditor,
    /// A replay only steps through the game, and its board takes no stones.
    pub is_replay: bool,
    /// The file that the game came from. A game from elsewhere has an empty one.
    pub file: OpenFile,
    /// What the user has entered of an opening's swaps and fifth moves, and the game lacks so far.
    pub scoresheet: Scoresheet,
    pub analysis: Analysis,
    pub export: Option<Export>,
    /// What a click on the board does.
    pub tool: Tool,
    /// The text of the labels that are put down next. If it is empty, they are lettered.
    pub label_text: String,
    pub message: Option<Message>,
    /// The user's input on the board.
    pub cursor: Cursor,
    /// When autoplay last stepped, while it runs.
    last_autoplay_step: Option<Instant>,
    /// The page that the user has turned to in a very long comment.
    comment_bookmark: Option<CommentBookmark>,
    /// What is on its way to the clipboard.
    copying: Option<Copying>,
}

impl Study {
    /// If the game reaches `position` in any symmetry, the board opens there, turned the way that
    /// `position` lies.
    pub(super) fn new(mut editor: GameEditor, position: Option<&State>) -> Self {
        if let Some(position) = position
            && let Some((node, symmetry)) = gomoku_library::locate(editor.game(), position)
        {
            editor = editor.transformed(symmetry);
            editor.go_to(node);
        }
        Self {
            editor,
            is_replay: false,
            file: OpenFile::default(),
            scoresheet: Scoresheet::default(),
            analysis: Analysis::default(),
            export: None,
            tool: Tool::Play,
            label_text: String::new(),
            message: None,
            cursor: Cursor::default(),
            last_autoplay_step: None,
            comment_bookmark: None,
            copying: None,
        }
    }

    pub(super) fn replay(editor: GameEditor) -> Self {
        Self { is_replay: true, ..Self::new(editor, None) }
    }

    /// Opens at the first of `games`. Returns `None` if there are none.
    pub(super) fn of_file(games: LoadedGames, contents: Arc<FileContents>) -> Option<Self> {
        let (file, first_game) = OpenFile::new(games, contents)?;
        Some(Self { file, ..Self::new(first_game, None) })
    }

    /// The game on the board. That is the edited one, unless its opening is being entered again.
    pub fn on_board(&self) -> &GameEditor {
        self.scoresheet.preview().unwrap_or(&self.editor)
    }

    /// The position on the board.
    pub fn state(&self) -> &State {
        self.on_board().game().state()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match event {
            Event::Seek(steps) => self.act(cx, |study, cx| study.seek(steps, cx)),
            Event::Step(by) => self.act(cx, |study, cx| study.step(by, cx)),
            Event::ChooseVariation { depth, index } => {
                self.act(cx, |study, _| study.choose_variation(depth, index));
            }
            Event::SwitchVariation(by) => self.act(cx, |study, _| study.switch_variation(by)),
            Event::ToggleAutoplay if self.is_autoplaying() => self.last_autoplay_step = None,
            Event::ToggleAutoplay => self.act(cx, Self::start_autoplay),

            Event::ShowGame(index) => self.act(cx, |study, cx| study.show_game(index, cx)),
            Event::LeaveReplay => self.act(cx, |study, _| study.is_replay = false),
            Event::UseTool(tool) => self.act(cx, |study, _| study.tool = tool),
            Event::SetLabelText(text) => self.act(cx, |study, _| study.label_text = text),
            Event::Annotate(annotation) => self.act(cx, |study, cx| study.annotate(annotation, cx)),
            Event::Edit(edit) => self.act_keeping_scoresheet(cx, |study, cx| study.edit(edit, cx)),
            Event::Scoresheet(entry) => {
                self.act_keeping_scoresheet(cx, |study, cx| study.enter_on_scoresheet(entry, cx))
            }

            Event::Copy(what) => self.act(cx, |study, cx| study.copy_to_clipboard(what, cx)),
            Event::Exported(name) => {
                self.act(cx, |study, _| study.message = Some(Message::Exported(name)));
            }

            Event::Review => {
                let record = Box::new(self.editor.record().clone());
                return Some(Nav::Replace(Route::Review(record)));
            }
            Event::Drill(colour) => {
                let game = Box::new(self.editor.game().clone());
                return Some(Nav::Push(Route::Drill(game, colour)));
            }
            Event::FindPosition => {
                let game = Box::new(self.editor.game().clone());
                return Some(Nav::Push(Route::Find(game)));
            }
        }
        None
    }

    pub(super) fn update_analysis(
        &mut self,
        event: analysis::Event,
        cx: &mut Context,
    ) -> Option<Nav> {
        // Merely moving the pointer must not stop autoplay or clear a message.
        if matches!(event, analysis::Event::HoverLine(_)) {
            self.analysis.update(event, self.editor.analysed(), cx);
            return None;
        }
        self.act(cx, |study, cx| match study.analysis.update(event, study.editor.analysed(), cx) {
            Some(ChosenMoves::Move(point)) => study.play_moves(&[point], cx),
            Some(ChosenMoves::ForcedWin(moves)) => study.play_moves(&moves, cx),
            None => {}
        });
        None
    }

    pub(super) fn update_export(&mut self, event: export::Event, cx: &mut Context) -> Option<Nav> {
        let export::Event::Prepare(format) = event;
        self.act(cx, |study, cx| {
            study.export = Some(Export::of_game(study.editor.record().clone(), format, cx));
        });
        None
    }

    /// Carries out what the user has asked for, after dropping any opening that is half entered on
    /// the scoresheet.
    fn act(&mut self, cx: &mut Context, action: impl FnOnce(&mut Self, &mut Context)) {
        self.scoresheet.abandon_opening();
        self.act_keeping_scoresheet(cx, action);
    }

    /// Carries out what the user has asked for, and keeps a half-entered opening, which the action
    /// may be part of. It stops autoplay and clears the last message.
    fn act_keeping_scoresheet(
        &mut self,
        cx: &mut Context,
        action: impl FnOnce(&mut Self, &mut Context),
    ) {
        self.last_autoplay_step = None;
        self.message = None;
        self.cursor.rejection = None;
        self.track_change(cx, action);
    }

    /// Makes a change, says so if it has saved a copy of the game, and lets the analysis follow.
    fn track_change(&mut self, cx: &mut Context, change: impl FnOnce(&mut Self, &mut Context)) {
        let game_index_before = self.file.current;
        let copy_before = self.saved_copy_id();
        change(self, cx);
        let is_new_copy = self.saved_copy_id().is_some() && self.saved_copy_id() != copy_before;
        // Going to another of the file's games changes the id too, but saves nothing.
        if is_new_copy && self.file.current == game_index_before {
            self.message = Some(Message::SavedAsCopy);
        }
        self.analysis.follow(self.editor.analysed(), cx);
    }

    /// The game's id, if it was only being looked at until an edit made a new saved game of it.
    fn saved_copy_id(&self) -> Option<GameId> {
        self.editor.is_saved_copy().then_some(self.editor.id())
    }
}

impl Behaviour for Study {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        Some(scene::scene(self))
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        self.on_board_input(input, cx);
        None
    }

    /// Closes the first of these that is open: typed text, a new opening rule, the forced win, a
    /// tool, and leaving points out.
    fn escape(&mut self, cx: &mut Context) -> bool {
        if self.cursor.is_keyboard_in_use() {
            self.cursor.clear_keyboard();
            return true;
        }
        if self.scoresheet.is_reopening() {
            self.update(Event::Scoresheet(ScoresheetEntry::KeepOpeningRule), cx);
        } else if self.tool != Tool::Play && self.analysis.forced_win().is_none() {
            self.update(Event::UseTool(Tool::Play), cx);
        } else if let Some(event) = self.analysis.event_for_escape() {
            self.update_analysis(event, cx);
        } else {
            return false;
        }
        true
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(findings) = self.analysis.on_reply(reply, cx) {
            self.track_change(cx, |study, cx| study.editor.add_findings(findings, cx));
        }
        if let Some(export) = &mut self.export {
            export.on_reply(reply);
        }
        self.on_clipboard_reply(reply, cx);
        match self.file.on_reply(reply) {
            Some(loaded_index) => self.update(Event::ShowGame(loaded_index), cx),
            None => None,
        }
    }

    fn deadline(&self, cx: &Context) -> Option<Instant> {
        Some(self.last_autoplay_step? + cx.settings.speed.time_between_moves())
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline(cx).is_some_and(|due| due <= cx.now.instant) {
            self.autoplay_step(cx);
            self.analysis.follow(self.editor.analysed(), cx);
        }
    }

    fn follow_settings(&mut self, _: &Settings, cx: &mut Context) {
        self.analysis.follow(self.editor.analysed(), cx);
    }

    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        self.is_replay = false;
        self.track_change(cx, |study, cx| study.editor.add_variation(moves, cx));
        true
    }

    fn save(&self, cx: &mut Context) {
        for editor in self.file.other_loaded_games().chain([&self.editor]) {
            editor.save_if_missing(cx);
        }
    }

    /// Stops the board's work, so that none goes on while another screen is in front.
    fn set_shown(&mut self, _: bool, _: &mut Context) {
        self.last_autoplay_step = None;
        self.analysis = Analysis::default();
        self.cursor = Cursor::default();
        self.file.stop_loading();
        self.scoresheet.abandon_opening();
    }
}
