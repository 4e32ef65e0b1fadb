//! A host's games in SQLite, a row each.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension};

use super::table::Stored;
use crate::online::limits;

pub const VERSION: u32 = 1;
const SCHEMA: &str = "
    CREATE TABLE games (id TEXT NOT NULL UNIQUE, ended INTEGER, game TEXT NOT NULL);
    CREATE INDEX by_end ON games (ended);
    PRAGMA user_version = 1;";

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("it comes from a newer Gomoku (version {0}) and is left as it is")]
    Newer(u32),
    #[error("another host is using it")]
    InUse,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
}

pub struct Storage {
    db: Connection,
    /// Two hosts would each hold their own idea of a game.
    _lock: Option<std::fs::File>,
}

/// What is to become of a game's row.
pub enum Change<'a> {
    Save { game: &'a Stored, is_over: bool },
    Delete,
}

impl Storage {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let lock = std::fs::File::create(path.with_extension("lock"))?;
        lock.try_lock().map_err(|_| StorageError::InUse)?;
        Self::prepare(Connection::open(path)?, Some(lock))
    }

    #[cfg(test)]
    pub fn in_memory() -> Self {
        Self::prepare(Connection::open_in_memory().unwrap(), None).unwrap()
    }

    #[cfg(test)]
    pub fn execute(&self, sql: &str) {
        self.db.execute_batch(sql).unwrap();
    }

    fn prepare(db: Connection, lock: Option<std::fs::File>) -> Result<Self, StorageError> {
        let version = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > VERSION {
            return Err(StorageError::Newer(version));
        }
        // A commit is on the disk when it returns, and a backup can be made meanwhile.
        db.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -32000",
        )?;
        if version == 0 {
            db.execute_batch(&format!("BEGIN; {SCHEMA} COMMIT"))?;
        }
        Ok(Self { db, _lock: lock })
    }

    /// A row that cannot be read is left out, and left alone.
    pub fn unfinished(&self) -> rusqlite::Result<Vec<(String, Stored)>> {
        let mut all = self.db.prepare("SELECT id, game FROM games WHERE ended IS NULL")?;
        let rows = all.query_map([], |row| <(String, String)>::try_from(row))?;
        let rows = rows.collect::<rusqlite::Result<Vec<_>>>()?.into_iter();
        Ok(rows.filter_map(|(id, game)| Some((id, serde_json::from_str(&game).ok()?))).collect())
    }

    pub fn load(&self, id: &str) -> rusqlite::Result<Option<Stored>> {
        let mut one = self.db.prepare_cached("SELECT game FROM games WHERE id = ?")?;
        let game: Option<String> = one.query_row([id], |row| row.get(0)).optional()?;
        Ok(game.and_then(|game| serde_json::from_str(&game).ok()))
    }

    /// All of them or none.
    pub fn write<'a>(
        &mut self,
        changes: impl Iterator<Item = (&'a str, Change<'a>)>,
    ) -> rusqlite::Result<()> {
        let all = self.db.transaction()?;
        for (id, change) in changes {
            let Change::Save { game, is_over } = change else {
                all.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
                continue;
            };
            let game = serde_json::to_string(game).expect("a game has only plain values");
            // Naming `ended` only at the end leaves its index alone at every other move.
            let save = "INSERT INTO games (id, game) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET game = ?2";
            all.prepare_cached(save)?.execute((id, game))?;
            if is_over {
                all.prepare_cached(
                    "UPDATE games SET ended = unixepoch() WHERE id = ? AND ended IS NULL",
                )?
                .execute([id])?;
            }
        }
        all.commit()
    }

    /// Deletes the finished games that are too old, or too many.
    pub fn purge(&self) -> rusqlite::Result<()> {
        let oldest_kept =
            "SELECT ended FROM games WHERE ended NOT NULL ORDER BY ended DESC LIMIT 1 OFFSET ?2";
        let purge = format!(
            "DELETE FROM games WHERE ended < max(unixepoch() - ?1 * 86400, coalesce(({oldest_kept}), 0))"
        );
        self.db.execute(&purge, (limits::FINISHED_DAYS, limits::FINISHED_GAMES)).map(drop)
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    // The frozen sample has every field, so one more or one less would show.
    let sample = include_str!("../../../tests/samples/hosted-1.sql");
    for json in sample.split('\'').filter(|part| part.starts_with('{')) {
        assert_eq!(
            serde_json::to_string(&serde_json::from_str::<Stored>(json).unwrap()).unwrap(),
            json
        );
    }
    crate::record::schema_check::compare("hosted", VERSION, SCHEMA);
}
