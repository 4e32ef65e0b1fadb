//! Loads, edits, deletes and restores imported games. Each change to the games and their index is
//! one transaction.

use gomoku_library::{Collection, CollectionId, DeletedItem, ImportedId, LibraryError};
use gomoku_record::{Heading, Record};
use rusqlite::Connection;

use crate::compression::CompressedGame;
use crate::error::{DbError, DbResult};
use crate::games::PreparedGame;
use crate::identity::identity_of;
use crate::{Database, collections, games, index};

impl Database {
    /// Loads an imported game, with all its variations.
    pub fn load_game(&self, id: ImportedId) -> Result<Record, LibraryError> {
        Ok(games::load(&self.open()?, id)?)
    }

    /// Changes an imported game's players, title and other details. The game keeps its identity
    /// (the hash by which duplicates are recognised), so importing its file again adds no second
    /// copy.
    pub fn set_heading(&self, id: ImportedId, heading: &Heading) -> Result<(), LibraryError> {
        self.write(|db| {
            let mut record = games::load(db, id)?;
            record.set_heading(heading);
            let compressed = CompressedGame::new(&record).map_err(DbError::damaged)?;
            games::replace(db, id, &compressed)?;
            index::replace_entry(db, id, Some(&index::pack_entry(&record)))
        })
    }

    /// Deletes an imported game, and returns what [`restore`](Self::restore) needs.
    pub fn delete_game(&self, id: ImportedId) -> Result<DeletedItem, LibraryError> {
        self.write(|db| {
            let record = Box::new(games::load(db, id)?);
            let collection = games::collection_of(db, id)?;
            games::delete(db, id)?;
            // Having no new entry takes the game out of the index.
            index::replace_entry(db, id, None)?;
            Ok(DeletedItem::Game { collection, record })
        })
    }

    /// Hides a collection's games, except those that another collection has too. They stay in the
    /// file, and can be [restored](Self::restore), until the next import or rebuild.
    pub fn remove_collection(&self, collection: Collection) -> Result<DeletedItem, LibraryError> {
        self.write(|db| collections::remove(db, collection.id))?;
        Ok(DeletedItem::Collection(collection))
    }

    /// Brings back a game, a collection or a book.
    pub fn restore(&self, item: &DeletedItem) -> Result<(), LibraryError> {
        match item {
            DeletedItem::Game { collection, record } => {
                self.write(|db| restore_game(db, *collection, record))
            }
            DeletedItem::Collection(collection) => {
                self.write(|db| collections::restore(db, collection.id))
            }
            DeletedItem::Book(metadata) => self.books().restore(metadata.id),
        }
    }
}

fn restore_game(db: &Connection, collection: CollectionId, record: &Record) -> DbResult<()> {
    if !collections::exists(db, collection)? {
        return Err(LibraryError::Gone.into());
    }
    let game = PreparedGame::new(record, identity_of(record)).map_err(DbError::damaged)?;
    // Unlike `games::replace` and `games::delete`, this updates the search index too.
    games::insert(db, collection, &[game])?;
    Ok(())
}
