//! Reads many games whole: to export them, to merge them into a book, or to sum up a player. `held`
//! is the games that the window has in memory, which are used instead of their files.

use std::error::Error;
use std::io;
use std::sync::Arc;

use gomoku_engine::Stop;
use gomoku_library::{
    GameLocation, ImportedId, LibraryError, PlayerStats, Query, Selection, StoredBook,
};
use gomoku_record::{ExportFormat, Exporter, Record};
use gomoku_store::{SavedGame, game_files};
use rusqlite::Connection;

use crate::error::DbError;
use crate::{Database, games};

impl Database {
    /// Hands each selected game to `visit`, in order. One that has been deleted is passed over.
    pub fn for_each_game<E: From<LibraryError>>(
        &self,
        selection: &Selection,
        held: &[SavedGame],
        stop: &Stop,
        mut visit: impl FnMut(Arc<Record>) -> Result<(), E>,
    ) -> Result<(), E> {
        let locations = self.locations_of(selection, held)?;
        // If the database cannot be opened, that matters only once an imported game is wanted.
        let db = self.open();
        for location in locations.iter().take_while(|_| !stop.is_raised()) {
            let record = match location {
                &GameLocation::Imported(id) => {
                    let db = db.as_ref().map_err(LibraryError::clone)?;
                    self.load_with_book_edits(db, id, stop)?.map(Arc::new)
                }
                own => self.load_own(own, held),
            };
            if let Some(record) = record {
                visit(record)?;
            }
        }
        Ok(())
    }

    /// Returns the selected games as one file. If there are several, and `format` holds only one
    /// game, the file is SGF instead.
    pub fn export(
        &self,
        selection: &Selection,
        held: &[SavedGame],
        format: ExportFormat,
        stop: &Stop,
    ) -> io::Result<Vec<u8>> {
        let locations = self.locations_of(selection, held).map_err(io::Error::other)?;
        // Only a book keeps what it takes to write a RenLib file back as it came.
        if format == ExportFormat::Lib
            && let [GameLocation::Imported(id)] = locations[..]
            && let Some(stored) = self.book_made_from(id).map_err(io::Error::other)?
        {
            let exported = stored.metadata.export(&stored.book, format, None, stop);
            return Ok(exported.map_err(io::Error::other)?.bytes);
        }

        let fits_format = locations.len() == 1 || format.holds_several_games();
        let format = if fits_format { format } else { ExportFormat::Sgf };
        let mut bytes = Vec::new();
        let mut exporter = Exporter::new(format, &mut bytes)?;
        let add = |record: Arc<Record>| -> Result<(), Box<dyn Error + Send + Sync>> {
            Ok(exporter.add(&record)?)
        };
        let selection = Selection::Games(locations);
        self.for_each_game(&selection, held, stop, add).map_err(io::Error::other)?;
        exporter.finish()?;
        Ok(bytes)
    }

    /// Sums up the query's player, from the games that fit the query.
    pub fn player_stats(
        &self,
        query: Query,
        held: &[SavedGame],
        stop: &Stop,
    ) -> Result<PlayerStats, LibraryError> {
        let name = query.player.clone().unwrap_or_default();
        let selection = Selection::Hits(Box::new(query));
        let mut records = Vec::new();
        self.for_each_game::<LibraryError>(&selection, held, stop, |record| {
            records.push(record);
            Ok(())
        })?;
        Ok(PlayerStats::of(&name, &records))
    }

    /// Lists the games of a selection, which may be a query.
    fn locations_of(
        &self,
        selection: &Selection,
        held: &[SavedGame],
    ) -> Result<Vec<GameLocation>, LibraryError> {
        match selection {
            Selection::Games(locations) => Ok(locations.clone()),
            Selection::Hits(query) => self.find_all(query, held),
        }
    }

    /// Returns one of the player's own games, from memory if it is held there.
    fn load_own(&self, location: &GameLocation, held: &[SavedGame]) -> Option<Arc<Record>> {
        if let Some(game) = held.iter().find(|game| GameLocation::of(game) == *location) {
            return Some(game.record.clone());
        }
        let GameLocation::File(name) = location else { return None };
        let record = game_files::read(&self.folders.games().join(name)).ok()?;
        Some(Arc::new(record))
    }

    /// Returns an imported game, unless it has been deleted. If a book has been made of it, the
    /// game has the book's moves, with the user's edits.
    fn load_with_book_edits(
        &self,
        db: &Connection,
        id: ImportedId,
        stop: &Stop,
    ) -> Result<Option<Record>, LibraryError> {
        let record = match games::load(db, id) {
            Ok(record) => record,
            Err(DbError(LibraryError::Gone)) => return Ok(None),
            Err(DbError(error)) => return Err(error),
        };
        let Some(StoredBook { metadata, book }) = self.books().find_by_tree(&record)? else {
            return Ok(Some(record));
        };
        Ok(Some(Record {
            rule_is_assumed: metadata.rule_is_assumed,
            encoding: metadata.encoding(),
            ..record.with_game(book.to_game(stop))
        }))
    }

    fn book_made_from(&self, id: ImportedId) -> Result<Option<StoredBook>, LibraryError> {
        self.books().find_by_tree(&self.load_game(id)?)
    }
}
