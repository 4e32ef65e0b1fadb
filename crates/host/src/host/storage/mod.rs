//! A host's games in SQLite, a row each. A damaged file is rebuilt from what can be read of it.

mod salvage;
mod schema;

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gomoku_rules::Seat;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row};

use super::stored::Stored;

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("it comes from a newer Gomoku (version {0}) and is left as it is")]
    Newer(u32),
    #[error("another host is using it")]
    InUse,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Sql(rusqlite::Error),
}

impl From<rusqlite::Error> for StorageError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Sql(error),
        }
    }
}

/// What a host's keeper should know, though the host goes on.
#[derive(Debug, thiserror::Error)]
pub enum StorageWarning {
    #[error("cannot save, so the clocks are stopped: {0}")]
    NotSaved(StorageError),
    #[error("cannot remove the oldest games: {0}")]
    NotTrimmed(StorageError),
    #[error("the game {0} is damaged, and is left as it is")]
    DamagedGame(String),
    #[error(
        "the file was damaged ({why}); {saved} games were saved, and {}; the old file is kept as {}",
        if *.is_whole { "none was lost" } else { "some could not be read" },
        .kept.display(),
    )]
    DamagedFile { why: String, saved: u32, is_whole: bool, kept: PathBuf },
}

pub struct Storage {
    db: Connection,
    /// The database's path, and a lock: two hosts would each hold their own idea of a game.
    file: Option<(PathBuf, File)>,
    damage: Vec<StorageWarning>,
    reported_games: HashSet<String>,
}

/// What a game is looked up by, other than its id.
#[derive(Clone, PartialEq)]
pub struct Filing {
    pub keys: [Option<String>; 2],
    pub is_over: bool,
}

/// What is to become of a game's row.
pub enum Change<'a> {
    /// With no `refiling`, as at most moves, the indexes are left alone.
    Save {
        id: &'a str,
        game: &'a Stored,
        refiling: Option<Filing>,
    },
    Delete {
        id: &'a str,
    },
}

impl Filing {
    pub fn of(game: &Stored, is_over: bool) -> Self {
        Self { keys: Seat::BOTH.map(|seat| game.key(seat).map(Into::into)), is_over }
    }
}

impl Storage {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock().map_err(|_| StorageError::InUse)?;
        let mut storage = Self::of(schema::connect(path)?, Some((path.into(), lock)));
        storage.attempt(schema::prepare)?;
        Ok(storage)
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn in_memory() -> Self {
        let mut db = Connection::open_in_memory().unwrap();
        schema::prepare(&mut db).unwrap();
        Self::of(db, None)
    }

    #[cfg(any(test, feature = "testing"))]
    pub fn execute(&self, sql: &str) {
        self.db.execute_batch(sql).unwrap();
    }

    fn of(db: Connection, file: Option<(PathBuf, File)>) -> Self {
        Self { db, file, damage: Vec::new(), reported_games: HashSet::new() }
    }

    /// Moves the log into the database's own file, even if another program has that open.
    pub fn close(self) -> Result<(), StorageError> {
        self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        self.db.close().map_err(|(_, error)| error.into())
    }

    /// The damage that has been found since this was last asked.
    pub fn take_damage(&mut self) -> Vec<StorageWarning> {
        std::mem::take(&mut self.damage)
    }

    pub fn report_game(&mut self, id: &str) {
        if self.reported_games.insert(id.into()) {
            self.damage.push(StorageWarning::DamagedGame(id.escape_debug().to_string()));
        }
    }

    pub fn uptime(&mut self) -> Result<Duration, StorageError> {
        let sql = "SELECT max(0, CAST(total(uptime) AS INTEGER)) FROM host";
        let millis = self.attempt(|db| Ok(db.query_one(sql, [], |row| row.get::<_, i64>(0))?))?;
        Ok(Duration::from_millis(millis as u64))
    }

    pub fn for_each_unfinished(
        &mut self,
        mut visit: impl FnMut(String, Stored),
    ) -> Result<(), StorageError> {
        let damaged = self.attempt(|db| {
            let mut damaged = Vec::new();
            let mut all = db.prepare("SELECT id, game FROM games WHERE ended IS NULL")?;
            for row in all.query_map([], read_row)? {
                match row? {
                    (id, Some(game)) => visit(id, game),
                    (id, None) => damaged.push(id),
                }
            }
            Ok(damaged)
        })?;
        damaged.iter().for_each(|id| self.report_game(id));
        Ok(())
    }

    /// The ids of a player's unfinished games.
    pub fn unfinished_of(&mut self, key: &str) -> Result<Vec<String>, StorageError> {
        let sql = "SELECT id FROM games WHERE first = ?1 AND ended IS NULL
            UNION ALL SELECT id FROM games WHERE second = ?1 AND ended IS NULL";
        self.attempt(|db| {
            let mut query = db.prepare_cached(sql)?;
            Ok(query.query_map([key], read_id)?.collect::<Result<_, _>>()?)
        })
    }

    /// A player's last finished games, the newest first.
    pub fn finished_of(
        &mut self,
        key: &str,
        most: usize,
    ) -> Result<Vec<(String, Stored)>, StorageError> {
        let sql = "SELECT id, game, ended FROM games WHERE first = ?1 AND ended NOT NULL
            UNION ALL SELECT id, game, ended FROM games WHERE second = ?1 AND ended NOT NULL
            ORDER BY ended DESC LIMIT ?2";
        let rows: Vec<_> = self.attempt(|db| {
            let mut query = db.prepare_cached(sql)?;
            Ok(query.query_map((key, most as i64), read_row)?.collect::<Result<_, _>>()?)
        })?;
        let mut games = Vec::new();
        for (id, game) in rows {
            match game {
                Some(game) => games.push((id, game)),
                None => self.report_game(&id),
            }
        }
        Ok(games)
    }

    pub fn load(&mut self, id: &str) -> Result<Option<Stored>, StorageError> {
        let sql = "SELECT id, game FROM games WHERE id = ?";
        let row =
            self.attempt(|db| Ok(db.prepare_cached(sql)?.query_row([id], read_row).optional()?))?;
        let Some((_, game)) = row else { return Ok(None) };
        if game.is_none() {
            self.report_game(id);
            return Err(StorageError::Damaged("a game cannot be read".into()));
        }
        Ok(game)
    }

    /// Stores all of it or none.
    pub fn write(
        &mut self,
        changes: &[Change],
        uptime: Option<Duration>,
    ) -> Result<(), StorageError> {
        self.attempt(|db| {
            let all = db.transaction()?;
            for change in changes {
                match change {
                    Change::Save { id, game, refiling } => save(&all, id, game, refiling.as_ref())?,
                    Change::Delete { id } => delete(&all, id)?,
                }
            }
            if let Some(uptime) = uptime {
                let millis = uptime.as_millis() as i64;
                all.prepare_cached("UPDATE host SET uptime = ?")?.execute([millis])?;
            }
            Ok(all.commit()?)
        })
    }

    /// Deletes games until there are at most so many: those that finished first and, only when no
    /// finished one is left, the oldest of the others.
    pub fn trim(
        &mut self,
        most: usize,
        is_spared: impl Fn(&str) -> bool,
    ) -> Result<(), StorageError> {
        self.attempt(|db| {
            let count: i64 = db.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
            let mut surplus = (count as usize).saturating_sub(most);
            let all = db.transaction()?;
            for oldest_first in [
                "SELECT id FROM games WHERE ended NOT NULL ORDER BY ended",
                "SELECT id FROM games WHERE ended IS NULL ORDER BY rowid",
            ] {
                let mut query = all.prepare(oldest_first)?;
                let ids = query.query_map([], read_id)?;
                let ids = ids.filter(|id| !id.as_ref().is_ok_and(|id| is_spared(id)));
                let doomed: Vec<_> = ids.take(surplus).collect::<Result<_, _>>()?;
                surplus -= doomed.len();
                doomed.iter().try_for_each(|id| delete(&all, id))?;
            }
            Ok(all.commit()?)
        })
    }

    /// Does `work`. If that finds the file damaged, it is rebuilt, and the work is done again.
    fn attempt<T>(
        &mut self,
        mut work: impl FnMut(&mut Connection) -> Result<T, StorageError>,
    ) -> Result<T, StorageError> {
        match (work(&mut self.db), &self.file) {
            (Err(StorageError::Damaged(why)), Some((path, _))) => {
                // Windows cannot replace a file that is open.
                self.db = Connection::open_in_memory()?;
                let salvaged = salvage::run(path, why);
                self.db = schema::connect(path)?;
                self.damage.push(salvaged?);
                schema::prepare(&mut self.db)?;
                work(&mut self.db)
            }
            (result, _) => result,
        }
    }
}

fn read_id(row: &Row) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes().unwrap_or_default()).into())
}

/// A game's id, and the game unless it is damaged.
fn read_row(row: &Row) -> rusqlite::Result<(String, Option<Stored>)> {
    let json = row.get_ref(1)?.as_bytes().unwrap_or_default();
    Ok((read_id(row)?, serde_json::from_slice(json).ok()))
}

fn save(
    db: &Connection,
    id: &str,
    game: &Stored,
    refiling: Option<&Filing>,
) -> rusqlite::Result<()> {
    let json = serde_json::to_string(game).expect("a game has only plain values");
    let [first, second] = Seat::BOTH.map(|seat| game.key(seat));
    let upsert = "INSERT INTO games (id, game, first, second) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET game = ?2";
    db.prepare_cached(upsert)?.execute((id, json, first, second))?;
    if let Some(filing) = refiling {
        let refile = "UPDATE games SET first = ?2, second = ?3,
            ended = iif(?4, coalesce(ended, (SELECT max(ended) + 1 FROM games), 1), NULL)
            WHERE id = ?1";
        db.prepare_cached(refile)?.execute((id, first, second, filing.is_over))?;
    }
    Ok(())
}

fn delete(db: &Connection, id: &str) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id]).map(drop)
}
