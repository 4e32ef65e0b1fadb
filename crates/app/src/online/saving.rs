//! The app's own copy of an online game, which is saved at every step like any other game.

use std::ffi::OsString;

use gomoku_store::{GameId, StoreRequest};
use sha2::{Digest, Sha256};

use super::game::RemoteGame;
use super::seats::{self, HostLink};
use crate::context::Context;

/// Saves the games of one session. A host must not be able to fill the library with games that the
/// user never asked for. So the saver starts on another file only with a permit, which each of the
/// user's own actions renews.
pub(super) struct GameSaver {
    /// The copy that is being kept up to date, which needs no further permit.
    current_copy: Option<LocalCopy>,
    /// Whether the saver holds a permit.
    may_start_new_file: bool,
}

/// The file of an online game, and its id among the user's games.
struct LocalCopy {
    file: OsString,
    id: GameId,
}

impl GameSaver {
    /// The first file is allowed, since the user has chosen the host.
    pub fn new() -> Self {
        Self { current_copy: None, may_start_new_file: true }
    }

    /// Renews the permit.
    pub fn allow_new_file(&mut self) {
        self.may_start_new_file = true;
    }

    /// Brings the copy of `game` up to date, or removes it if the game is aborted or has no steps
    /// left.
    pub fn save(&mut self, host: &HostLink, game: &RemoteGame, cx: &mut Context) {
        let file = file_name(host, game.id());
        // A copy is also kept up to date after its seat has been moved to another device.
        let is_users_game = game.seat().is_some() || cx.recent.id_of(&file).is_some();
        let is_empty = game.snapshot.steps.is_empty();
        // The host's `turn` counts the changes of position, takebacks included.
        let position_changes = game.snapshot.turn;
        let has_never_had_steps = is_empty && position_changes == 0;
        if !is_users_game || has_never_had_steps {
            return;
        }
        let Some(id) = self.switch_to_file(&file, cx) else { return };
        // A finished copy is never overwritten, since that would lose any notes that the user has
        // added to it.
        let is_copy_finished = cx.recent.get(id).is_some_and(|copy| copy.result().is_some());
        if is_copy_finished {
            return;
        }
        if game.is_aborted() || is_empty {
            cx.ask_disk(StoreRequest::DiscardGame(id));
        } else {
            let mut record = game.referee.record().clone();
            // The game stays the user's own after its seat has been moved to another device.
            record.own_seat = record.own_seat.or_else(|| cx.recent.get(id)?.own_seat);
            cx.ask_disk(StoreRequest::SaveOnlineGame { id, file, record: record.into() });
        }
    }

    /// Makes `file` the current copy, and returns the id to save it under. Changing to another file
    /// uses up the permit, and returns `None` if there is no permit.
    fn switch_to_file(&mut self, file: &OsString, cx: &Context) -> Option<GameId> {
        if let Some(copy) = self.current_copy.as_ref().filter(|copy| copy.file == *file) {
            return Some(copy.id);
        }
        if !self.may_start_new_file {
            return None;
        }
        let id = cx.recent.id_of(file).unwrap_or_else(GameId::fresh);
        self.current_copy = Some(LocalCopy { file: file.clone(), id });
        self.may_start_new_file = false;
        Some(id)
    }
}

/// Whether a game in the library is the copy of the *remembered game*: the unfinished online game
/// that the menu leads back to.
pub fn is_copy_of_remembered_game(id: GameId, cx: &Context) -> bool {
    let Some(remembered) = seats::remembered_link(&cx.settings) else { return false };
    let Some(game_id) = &remembered.link.game else { return false };
    cx.recent.id_of(&file_name(&remembered, game_id)) == Some(id)
}

/// The name of the file for a game's copy. It is the same on every visit, so that a game has one
/// file. It is a hash, so that the game's link cannot be read from it.
fn file_name(host: &HostLink, game_id: &str) -> OsString {
    let hash = Sha256::digest(format!("{}#{game_id}", host.host_key()));
    let digits: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("online-{digits}.ron").into()
}
