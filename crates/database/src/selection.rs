//! Many games at once: for a file, a book or a player's page.

use std::error::Error;
use std::io;
use std::sync::Arc;

use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, Exporter, Record};
use gomoku_store::{SavedGame, folder};

use super::{Database, GameLocation, LibraryError, PlayerStats, Query, imported};
use crate::Selection;
use crate::StoredBook;

impl Database {
    fn chosen(
        &self,
        selection: &Selection,
        held: &[SavedGame],
    ) -> Result<Vec<GameLocation>, LibraryError> {
        match selection {
            Selection::Games(keys) => Ok(keys.clone()),
            Selection::Hits(query) => self.keys(query, held),
        }
    }

    /// Each game whole, in the order of the list. One that has gone since is passed over.
    pub fn for_each_game<E: From<LibraryError>>(
        &mut self,
        selection: &Selection,
        held: &[SavedGame],
        stop: &Stop,
        mut visit: impl FnMut(Arc<Record>) -> Result<(), E>,
    ) -> Result<(), E> {
        let keys = self.chosen(selection, held)?;
        let db = self.open();
        for key in keys.iter().take_while(|_| !stop.is_raised()) {
            let in_memory =
                held.iter().find(|game| GameLocation::of(game) == *key).map(|it| it.record.clone());
            let record = match key {
                _ if in_memory.is_some() => in_memory,
                GameLocation::File(name) => {
                    folder::read(&self.folders.games().join(name)).ok().map(|it| it.0.into())
                }
                GameLocation::Unsaved(_) => None,
                &GameLocation::Imported(id) => {
                    match imported::whole(db.as_ref().map_err(Clone::clone)?, id) {
                        Err(LibraryError::Gone) => None,
                        whole => Some(self.with_edits(whole?.0, stop)?.into()),
                    }
                }
            };
            record.map(&mut visit).transpose()?;
        }
        Ok(())
    }

    /// An imported tree, as its book has it now.
    fn with_edits(&self, record: Record, stop: &Stop) -> Result<Record, LibraryError> {
        Ok(match self.books().find_by_tree(&record)? {
            Some(StoredBook { metadata: cover, book }) => {
                let (rule_is_assumed, encoding) = (cover.rule_is_assumed, cover.encoding());
                Record { rule_is_assumed, encoding, ..record.with_game(book.to_game(stop)) }
            }
            None => record,
        })
    }

    /// As one file. Several games that `target` cannot hold are written as SGF.
    pub fn export(
        &mut self,
        selection: &Selection,
        held: &[SavedGame],
        target: ExportFormat,
        stop: &Stop,
    ) -> io::Result<Vec<u8>> {
        let keys = self.chosen(selection, held).map_err(io::Error::other)?;
        if let (ExportFormat::Lib, &[GameLocation::Imported(id)]) = (target, &keys[..])
            && let held = self.load_game(id).and_then(|record| self.books().find_by_tree(&record))
            && let Some(StoredBook { metadata: cover, book }) = held.map_err(io::Error::other)?
        {
            return Ok(cover.export(&book, target, None, stop).map_err(io::Error::other)?.0);
        }
        let target = if keys.len() == 1 || target.holds_several_games() {
            target
        } else {
            ExportFormat::Sgf
        };
        let games = &Selection::Games(keys);
        let mut bytes = Vec::new();
        let mut file = Exporter::new(target, &mut bytes)?;
        self.for_each_game::<Box<dyn Error + Send + Sync>>(games, held, stop, |record| {
            Ok(file.add(&record)?)
        })
        .map_err(io::Error::other)?;
        file.finish()?;
        Ok(bytes)
    }

    /// Of the query's player, from the games that fit it.
    pub fn player_stats(
        &mut self,
        query: Query,
        held: &[SavedGame],
        stop: &Stop,
    ) -> Result<PlayerStats, LibraryError> {
        let (name, mut records) = (query.player.clone().unwrap_or_default(), Vec::new());
        self.for_each_game::<LibraryError>(&Selection::Hits(query.into()), held, stop, |record| {
            records.push(record);
            Ok(())
        })?;
        Ok(PlayerStats::of(&name, &records))
    }
}
