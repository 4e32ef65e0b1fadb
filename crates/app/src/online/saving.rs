//! The app's own copy of an online game, which is saved at every step like any other game.

use std::ffi::OsString;

use gomoku_store::{GameId, StoreRequest};
use sha2::{Digest, Sha256};

use super::game::RemoteGame;
use super::seats::{self, HostLink};
use crate::context::Context;

/// Saves the games of one session. A host must not be able to fill the library with games that the
/// user never asked for, so each new file has to be allowed by something that the user does.
pub(super) struct GameSaver {
    last_saved: Option<SavedCopy>,
    may_start_new_file: bool,
}

struct SavedCopy {
    file: OsString,
    id: GameId,
}

impl GameSaver {
    /// The first file is allowed, since the user has chosen the host.
    pub fn new() -> Self {
        Self { last_saved: None, may_start_new_file: true }
    }

    pub fn allow_new_file(&mut self) {
        self.may_start_new_file = true;
    }

    pub fn save(&mut self, host: &HostLink, game: &RemoteGame, cx: &mut Context) {
        let file = file_name(host, game.id());
        // A copy is also kept up to date after its seat has been moved to another device.
        let is_users_game = game.seat().is_some() || cx.recent.id_of(&file).is_some();
        let is_empty = game.snapshot.steps.is_empty();
        let has_never_had_steps = is_empty && game.snapshot.turn == 0;
        if !is_users_game || has_never_had_steps {
            return;
        }
        let Some(id) = self.id_for(&file, cx) else { return };
        // The user may have made notes in a finished game.
        if cx.recent.get(id).is_some_and(|saved| saved.result().is_some()) {
            return;
        }
        if game.is_aborted() || is_empty {
            cx.ask_disk(StoreRequest::DiscardGame(id));
        } else {
            let record = game.referee.record().clone().into();
            cx.ask_disk(StoreRequest::SaveOnlineGame { id, file, record });
        }
    }

    /// The id under which to save to `file`, unless that is another file and none is allowed.
    fn id_for(&mut self, file: &OsString, cx: &Context) -> Option<GameId> {
        if let Some(last) = self.last_saved.as_ref().filter(|last| last.file == *file) {
            return Some(last.id);
        }
        if !self.may_start_new_file {
            return None;
        }
        let id = cx.recent.id_of(file).unwrap_or_else(GameId::fresh);
        self.last_saved = Some(SavedCopy { file: file.clone(), id });
        self.may_start_new_file = false;
        Some(id)
    }
}

/// Whether a game in the library is the copy of the online one that the menu leads back to.
pub fn is_copy_of_saved_game(id: GameId, cx: &Context) -> bool {
    let Some(host) = seats::saved_game(&cx.settings) else { return false };
    let Some(game_id) = &host.link.game else { return false };
    cx.recent.id_of(&file_name(&host, game_id)) == Some(id)
}

/// The name is the same on every visit, so that a game has one file. It is a hash, so that it gives
/// the game's link away to nobody.
fn file_name(host: &HostLink, game_id: &str) -> OsString {
    let hash = Sha256::digest(format!("{}#{game_id}", host.host_key()));
    let digits: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("online-{digits}.ron").into()
}
