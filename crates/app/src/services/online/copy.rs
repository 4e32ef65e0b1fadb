//! The app's own copy of an online game, which is saved at every step like any other game.

use std::ffi::OsString;

use gomoku_store::{GameId, StoreRequest};
use sha2::{Digest, Sha256};

use super::game::RemoteGame;
use super::seats::{self, Place};
use crate::context::Context;

#[derive(Default)]
pub struct Copier {
    /// The file of the game that was saved last, and the library's id for it.
    current: Option<(OsString, GameId)>,
    /// A host gets a game into the library only after the user has done something there.
    pub may_start_another: bool,
}

impl Copier {
    pub fn save(&mut self, place: &Place, game: &RemoteGame, cx: &mut Context) {
        let file = file_name(place, &game.snapshot.id);
        // A copy is also kept up to date after its seat has been carried elsewhere.
        let is_ours = game.seat().is_some() || cx.recent.id_of(&file).is_some();
        if !is_ours || game.snapshot.turn == 0 && game.snapshot.steps.is_empty() {
            return;
        }
        let id = match &self.current {
            Some((current, id)) if *current == file => *id,
            _ if self.may_start_another => cx.recent.id_of(&file).unwrap_or_else(GameId::fresh),
            _ => return,
        };
        if self.current.replace((file.clone(), id)).is_none_or(|(old, _)| old != file) {
            self.may_start_another = false;
        }
        // The user may have made notes in a finished game.
        if cx.recent.get(id).is_some_and(|saved| saved.result().is_some()) {
            return;
        }
        cx.ask_disk(match game.is_aborted() || game.snapshot.steps.is_empty() {
            true => StoreRequest::DiscardGame(id),
            false => StoreRequest::SaveOnlineGame {
                id,
                file,
                record: game.referee.record().clone().into(),
            },
        });
    }
}

/// Whether a game in the library is the online one that the menu leads back to.
pub fn is_copy_of_saved_game(id: GameId, cx: &Context) -> bool {
    let Some(place) = seats::saved_game(&cx.settings) else { return false };
    let file = place.link.game.as_ref().map(|game| file_name(&place, game));
    file.and_then(|file| cx.recent.id_of(&file)) == Some(id)
}

/// The same on every visit, so that a game has one file. It gives the game's link away to nobody.
fn file_name(place: &Place, game: &str) -> OsString {
    let hash = Sha256::digest(format!("{}#{game}", place.host_name()));
    let digits: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("online-{digits}.ron").into()
}
