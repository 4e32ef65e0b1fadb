//! The tables of a host's database, and how an older one is brought up to date.

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::StorageError;

pub const VERSION: u32 = 2;

/// Each makes the next version from the one before.
///
/// `ended` is null for an unfinished game, and otherwise grows with each game that ends. It is no
/// date, so that a wrong one cannot decide which games are the oldest. `first` and `second` are the
/// keys of the players. `uptime` is the host's own time, in milliseconds.
const MIGRATIONS: [&str; VERSION as usize] = [
    "CREATE TABLE games (id TEXT NOT NULL UNIQUE, ended INTEGER, game TEXT NOT NULL);
    CREATE INDEX by_end ON games (ended);",
    "ALTER TABLE games ADD COLUMN first TEXT;
    ALTER TABLE games ADD COLUMN second TEXT;
    CREATE INDEX by_first ON games (first, ended);
    CREATE INDEX by_second ON games (second, ended);
    CREATE TABLE host (uptime INTEGER NOT NULL);
    INSERT INTO host VALUES (0);",
];

/// Fills in the players of rows that came from elsewhere.
pub const FILE_PLAYERS: &str = "UPDATE games
    SET first = game ->> '$.seats[0].key', second = game ->> '$.seats[1].key'
    WHERE json_valid(game)";

/// Another program that holds the lock for longer than this counts as a disk that refuses.
const PATIENCE: Duration = Duration::from_millis(100);

pub fn connect(path: &Path) -> Result<Connection, StorageError> {
    // A relative path could pass for a URI.
    Ok(Connection::open(std::path::absolute(path)?)?)
}

/// Makes a database fit for use. Nothing is written to one that is newer, or damaged.
pub fn prepare(db: &mut Connection) -> Result<(), StorageError> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > VERSION {
        return Err(StorageError::Newer(version));
    }
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StorageError::Damaged(verdict.lines().last().unwrap_or_default().into()));
    }
    // A commit is on the disk when it returns, and a backup can be made meanwhile. Without
    // `fullfsync`, macOS leaves the commit in the drive's cache.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        PRAGMA cache_size = -16000",
    )?;
    if version < VERSION {
        let upgrade = db.transaction()?;
        for migration in &MIGRATIONS[version as usize..] {
            upgrade.execute_batch(migration)?;
        }
        upgrade.execute_batch(FILE_PLAYERS)?;
        upgrade.pragma_update(None, "user_version", VERSION)?;
        upgrade.commit()?;
    }
    Ok(db.busy_timeout(PATIENCE)?)
}

#[test]
fn the_schema_changes_only_with_its_version() {
    use crate::host::stored::Stored;

    // The frozen sample has every field, so one more or one less would show.
    let sample = include_str!("../../../../../tests/samples/hosted-2.sql");
    for json in sample.split('\'').filter(|part| part.starts_with('{')) {
        let stored: Stored = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&stored).unwrap(), json);
    }
    gomoku_record::schema_check::compare("hosted", VERSION, &MIGRATIONS.join("\n"));
}
