//! The file that is open on the study board, which may hold many games.
//!
//! Of a large file, only the games near the one shown are in memory, with any that have been
//! edited. The others are read again when the user goes to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use gomoku_store::{FileContents, LoadedGames};

use super::{GameEditor, Study};
use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::FileTask;

/// A file, or pasted text, and its games other than the one on the board.
#[derive(Default)]
pub struct OpenFile {
    pub contents: Arc<FileContents>,
    /// The index of the game that is on the board.
    pub current: usize,
    /// The other games that are in memory, by their index.
    others: BTreeMap<usize, GameEditor>,
    loading: Option<Loading>,
}

/// The reading of a game that the user has asked for, together with its neighbours.
struct Loading {
    index: usize,
    pending: Pending<LoadedGames>,
}

impl OpenFile {
    /// Returns the file and its first game, or `None` if it has no games.
    pub(super) fn new(
        games: LoadedGames,
        contents: Arc<FileContents>,
    ) -> Option<(Self, GameEditor)> {
        let mut others = editors(games);
        let (current, first_game) = others.pop_first()?;
        Some((Self { contents, current, others, loading: None }, first_game))
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub(super) fn stop_loading(&mut self) {
        self.loading = None;
    }

    /// The file's games that are in memory, but not on the board.
    pub(super) fn other_loaded_games(&self) -> impl Iterator<Item = &GameEditor> {
        self.others.values()
    }

    /// Returns the index of the game that the user asked for, if the reply has brought it into
    /// memory.
    pub(super) fn on_reply(&mut self, reply: Reply) -> Option<usize> {
        let loading = self.loading.as_ref()?;
        let index = loading.index;
        let result = loading.pending.accept(reply)?;
        self.loading = None;
        let games = result.ok().filter(|games| games.contains_key(&index))?;

        // The games just read replace the others in memory, except the one on the board and any
        // that have edits.
        let mut loaded = editors(games);
        loaded.remove(&self.current);
        let edited = self.others.extract_if(.., |_, editor| editor.can_undo() || editor.can_redo());
        loaded.extend(edited);
        self.others = loaded;
        Some(index)
    }
}

impl Study {
    /// Puts the game with this index, or else the last one, on the board. It is read first if need
    /// be.
    pub(super) fn show_game(&mut self, index: usize, cx: &mut Context) {
        let file = &mut self.file;
        let Some(last_index) = file.contents.games.len().checked_sub(1) else { return };
        let index = index.min(last_index);
        file.stop_loading();
        if let Some(editor) = file.others.remove(&index) {
            let left_behind = std::mem::replace(&mut self.editor, editor);
            file.others.insert(file.current, left_behind);
            file.current = index;
            self.comment_bookmark = None;
        } else if index != file.current {
            let contents = file.contents.clone();
            let pending = cx.start(|ticket| FileTask::ReadAround { contents, index, ticket });
            file.loading = Some(Loading { index, pending });
        }
    }
}

fn editors(games: LoadedGames) -> BTreeMap<usize, GameEditor> {
    games.into_iter().map(|(index, record)| (index, GameEditor::copy(record))).collect()
}
