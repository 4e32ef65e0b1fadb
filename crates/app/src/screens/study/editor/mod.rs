//! A game under study: the line that is being followed, and the edits that have been made.
//!
//! Every edit is saved at once, and can be undone. One of the user's finished games, or a study, is
//! saved in its own file. Anything else is a *copy*, which becomes a new saved game with its first
//! edit.

mod edits;
mod history;

use std::sync::LazyLock;

use gomoku_record::Record;
use gomoku_rules::{Game, NodeId, Note, State, Symmetry};
use gomoku_store::GameId;
use history::EditHistory;

use crate::context::Context;
use crate::screens::analysis::AnalysedGame;

/// A game, with its cursor at the position shown.
#[derive(Debug)]
pub struct GameEditor {
    edited: EditedGame,
    /// The steps from the first one, through the cursor, to an end. Stepping back keeps this line,
    /// so that stepping forward returns along it.
    line: Vec<NodeId>,
    history: EditHistory,
}

/// A game's record, and where it is saved.
#[derive(Debug)]
struct EditedGame {
    id: GameId,
    record: Record,
    /// A copy is saved only while it has edits, and is removed if they are all undone.
    is_copy: bool,
}

impl EditedGame {
    fn copy(record: Record) -> Self {
        Self { id: GameId::fresh(), record, is_copy: true }
    }

    /// The same saved game, with other contents.
    fn with_record(&self, record: Record) -> Self {
        Self { id: self.id, record, is_copy: self.is_copy }
    }
}

impl GameEditor {
    /// Opens a game whose edits are saved as a new one.
    pub(crate) fn copy(record: Record) -> Self {
        Self::new(EditedGame::copy(record))
    }

    /// Opens an empty board, of the size and the rule in the settings.
    pub(crate) fn blank(cx: &Context) -> Self {
        let game = Game::new(State::new(cx.settings.rule, cx.settings.size));
        Self::copy(new_study(game, cx))
    }

    /// Opens one of the user's saved games. An unfinished one is copied, since resuming the game
    /// later would delete any variations that had been added to it.
    pub(crate) fn saved(id: GameId, record: Record) -> Self {
        let is_finished = record.game.state().outcome().is_some();
        if record.study || is_finished {
            Self::new(EditedGame { id, record, is_copy: false })
        } else {
            Self::copy(record)
        }
    }

    /// Turns a played game into a *study*, whose cursor can be moved without changing where it
    /// ends.
    fn new(mut edited: EditedGame) -> Self {
        if !edited.record.study {
            delete_taken_back_moves(&mut edited.record);
            edited.record.study = true;
        }
        let mut editor = Self { edited, line: Vec::new(), history: EditHistory::default() };
        editor.trace_line();
        editor
    }

    /// The game rotated or mirrored. That makes it a copy, since merely looking at a saved game
    /// must not change it.
    pub(super) fn transformed(mut self, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::IDENTITY {
            return self;
        }
        self.edited.record.game.transform(symmetry);
        Self::copy(self.edited.record)
    }

    pub fn id(&self) -> GameId {
        self.edited.id
    }

    pub fn record(&self) -> &Record {
        &self.edited.record
    }

    pub fn game(&self) -> &Game {
        &self.edited.record.game
    }

    /// The steps of the line that is being followed.
    pub fn line(&self) -> &[NodeId] {
        &self.line
    }

    /// The position after this many steps of the line, or its last position.
    pub fn node_after(&self, steps: usize) -> NodeId {
        let steps_taken = &self.line[..steps.min(self.line.len())];
        steps_taken.last().copied().unwrap_or(NodeId::ROOT)
    }

    pub fn end_of_line(&self) -> NodeId {
        self.node_after(self.line.len())
    }

    /// How many steps of the line lead to the position shown.
    pub fn steps_shown(&self) -> usize {
        let cursor = self.game().cursor();
        self.line.iter().position(|&node| node == cursor).map_or(0, |index| index + 1)
    }

    pub fn is_at_end_of_line(&self) -> bool {
        self.steps_shown() == self.line.len()
    }

    /// Whether the tree goes on from the position shown, on this line or on another.
    pub fn has_next_step(&self) -> bool {
        self.game().tree().children(self.game().cursor()).next().is_some()
    }

    pub fn is_on_main_line(&self) -> bool {
        let game = self.game();
        game.cursor() == NodeId::ROOT || game.tree().path_to(game.end()).contains(&game.cursor())
    }

    /// The comment, labels and marks of the position shown.
    pub fn note(&self) -> &Note {
        static BLANK: LazyLock<Note> = LazyLock::new(Note::default);
        self.game().note(self.game().cursor()).unwrap_or(&BLANK)
    }

    pub(super) fn analysed(&self) -> AnalysedGame<'_> {
        AnalysedGame { id: self.id(), game: self.game(), line: &self.line }
    }

    /// Shows the position at `node`. If that is off the line, the line changes to pass through it.
    pub(super) fn go_to(&mut self, node: NodeId) {
        self.game_mut().go_to(node);
        if node != NodeId::ROOT && !self.line.contains(&node) {
            self.trace_line();
        }
    }

    fn game_mut(&mut self) -> &mut Game {
        &mut self.edited.record.game
    }

    /// Makes the line run through the cursor, and on from there by each position's first reply. It
    /// stops where the game ended, even if variations go on.
    fn trace_line(&mut self) {
        let game = &self.edited.record.game;
        let game_end = game.end();
        self.line = game.tree().path_to(game.cursor());
        let mut last = game.cursor();
        for node in game.tree().line_after(last) {
            if last == game_end {
                break;
            }
            self.line.push(node);
            last = node;
        }
    }
}

/// The record of a study that is begun at this moment.
fn new_study(game: Game, cx: &Context) -> Record {
    Record { started: Some(cx.now.wall), ..Record::study(game) }
}

/// Moves that were taken back stay in the record of a game, for redo, but are no part of the game.
fn delete_taken_back_moves(record: &mut Record) {
    let end = record.end();
    let taken_back: Vec<_> = record.game.tree().children(end).collect();
    for node in taken_back {
        record.game.delete(node);
    }
}
