//! A host's games in SQLite, a row each. A damaged file is rebuilt from what can be read of it.

mod error;
mod game;
mod rows;
mod salvage;
mod schema;

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use error::{StorageError, StorageWarning};
pub use game::{StoredGame, StoredPlayer, StoredStep};
use rows::GameRow;
pub use rows::{IndexedColumns, RowChange};
use rusqlite::Connection;

use crate::secrets::HostedGameId;

/// The database in which a [`Host`](crate::Host) keeps its games.
pub struct Storage {
    db: Connection,
    /// Only a test's database, which is in memory, has no file.
    file: Option<LockedFile>,
    /// The damage that has been found, and that the host has yet to pass on.
    warnings: Vec<StorageWarning>,
    /// Each damaged game is warned of only once.
    damaged_games: HashSet<HostedGameId>,
}

struct LockedFile {
    path: PathBuf,
    /// This lock keeps other hosts out, since two on one database would disagree about its games.
    _lock: File,
}

impl Storage {
    /// Opens the database at `path`, or makes one there, and keeps other hosts out of it.
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().map_err(|_| StorageError::InUse)?;
        let file = LockedFile { path: path.into(), _lock: lock };
        let mut storage = Self::new(schema::connect(path)?, Some(file));
        storage.with_repair(schema::prepare)?;
        Ok(storage)
    }

    /// Makes an empty database with no file.
    #[cfg(any(test, feature = "testing"))]
    pub fn in_memory() -> Self {
        let mut db = Connection::open_in_memory().unwrap();
        schema::prepare(&mut db).unwrap();
        Self::new(db, None)
    }

    /// Runs any SQL, with which a test can damage the database or make it read-only.
    #[cfg(any(test, feature = "testing"))]
    pub fn execute(&self, sql: &str) {
        self.db.execute_batch(sql).unwrap();
    }

    fn new(db: Connection, file: Option<LockedFile>) -> Self {
        Self { db, file, warnings: Vec::new(), damaged_games: HashSet::new() }
    }

    /// Moves SQLite's log into the database's own file, even if another program has that open.
    pub(crate) fn close(self) -> Result<(), StorageError> {
        self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        self.db.close().map_err(|(_, error)| error.into())
    }

    pub(crate) fn take_warnings(&mut self) -> Vec<StorageWarning> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn warn_of_damaged_game(&mut self, id: &str) {
        if self.damaged_games.insert(id.into()) {
            self.warnings.push(StorageWarning::DamagedGame(id.escape_debug().to_string()));
        }
    }

    /// Returns the host's running time over all its runs, as it was last stored.
    pub(crate) fn uptime(&mut self) -> Result<Duration, StorageError> {
        // The table should have one row. `total` gives a number even if it is empty or damaged.
        let sql = "SELECT max(0, CAST(total(uptime) AS INTEGER)) FROM host";
        let millis: i64 = self.with_repair(|db| db.query_one(sql, [], |row| row.get(0)))?;
        Ok(Duration::from_millis(millis as u64))
    }

    pub(crate) fn load(&mut self, id: &str) -> Result<Option<StoredGame>, StorageError> {
        let Some(row) = self.with_repair(|db| rows::find(db, id))? else { return Ok(None) };
        if row.game.is_none() {
            self.warn_of_damaged_game(id);
            return Err(StorageError::Damaged("a game cannot be read".into()));
        }
        Ok(row.game)
    }

    pub(crate) fn for_each_unfinished(
        &mut self,
        mut visit: impl FnMut(HostedGameId, StoredGame),
    ) -> Result<(), StorageError> {
        let mut damaged = Vec::new();
        self.with_repair(|db| {
            // After a repair, this closure runs a second time.
            damaged.clear();
            rows::for_each_unfinished(db, |GameRow { id, game }| match game {
                Some(game) => visit(id, game),
                None => damaged.push(id),
            })
        })?;
        for id in damaged {
            self.warn_of_damaged_game(&id);
        }
        Ok(())
    }

    /// Returns the ids of the unfinished games of the player with this key.
    pub(crate) fn unfinished_ids_of(
        &mut self,
        key: &str,
    ) -> Result<Vec<HostedGameId>, StorageError> {
        self.with_repair(|db| rows::unfinished_ids_of(db, key))
    }

    /// Returns the last `count` games that the player with this key has finished, the newest first.
    pub(crate) fn last_finished_of(
        &mut self,
        key: &str,
        count: usize,
    ) -> Result<Vec<(HostedGameId, StoredGame)>, StorageError> {
        let mut games = Vec::new();
        for row in self.with_repair(|db| rows::last_finished_of(db, key, count))? {
            match row.game {
                Some(game) => games.push((row.id, game)),
                None => self.warn_of_damaged_game(&row.id),
            }
        }
        Ok(games)
    }

    /// Stores the changes, and the uptime if it is given, in one transaction.
    pub(crate) fn write(
        &mut self,
        changes: &[RowChange],
        uptime: Option<Duration>,
    ) -> Result<(), StorageError> {
        self.with_repair(|db| {
            let transaction = db.transaction()?;
            for change in changes {
                rows::apply(&transaction, change)?;
            }
            if let Some(uptime) = uptime {
                let millis = uptime.as_millis() as i64;
                transaction.prepare_cached("UPDATE host SET uptime = ?")?.execute([millis])?;
            }
            transaction.commit()
        })
    }

    /// Deletes the oldest games that are not spared, until there are at most `most`.
    pub(crate) fn delete_oldest(
        &mut self,
        most: usize,
        is_spared: impl Fn(&str) -> bool,
    ) -> Result<(), StorageError> {
        self.with_repair(|db| {
            let transaction = db.transaction()?;
            rows::delete_oldest(&transaction, most, &is_spared)?;
            transaction.commit()
        })
    }

    /// Does `work`. If that finds the file damaged, the file is rebuilt and the work is done again.
    fn with_repair<T, E: Into<StorageError>>(
        &mut self,
        mut work: impl FnMut(&mut Connection) -> Result<T, E>,
    ) -> Result<T, StorageError> {
        let result = work(&mut self.db).map_err(Into::into);
        let (Err(StorageError::Damaged(damage)), Some(file)) = (&result, &self.file) else {
            return result;
        };
        // This closes the file, since Windows cannot replace one that is open.
        self.db = Connection::open_in_memory()?;
        let rebuilt = salvage::rebuild(&file.path, damage);
        self.db = schema::connect(&file.path)?;
        self.warnings.push(rebuilt?);
        schema::prepare(&mut self.db)?;
        work(&mut self.db).map_err(Into::into)
    }
}
