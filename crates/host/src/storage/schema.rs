//! The tables of a host's database, and how an older database is brought up to date.
//!
//! | Column | Holds |
//! |---|---|
//! | `games.game` | The whole game, as JSON |
//! | `games.first`, `games.second` | The key of the player in each seat |
//! | `games.ended` | Null while the game goes on, and then a number that grows with each game that ends. It is no date, so that a wrong date cannot decide which games are the oldest |
//! | `host.uptime` | The host's running time over all its runs, in milliseconds |

use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::error::StorageError;

const VERSION: u32 = 2;

/// The migration at index `n` turns version `n` into version `n + 1`.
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

/// Sets the players' columns from the JSON, for rows that come from an older or a damaged file.
pub const FILL_IN_PLAYERS: &str = "UPDATE games
    SET first = game ->> '$.seats[0].key', second = game ->> '$.seats[1].key'
    WHERE json_valid(game)";

/// A write fails if another program holds SQLite's lock for longer than this.
const BUSY_TIMEOUT: Duration = Duration::from_millis(100);

pub fn connect(path: &Path) -> Result<Connection, StorageError> {
    // SQLite would take a relative path that starts with `file:` for a URI.
    Ok(Connection::open(std::path::absolute(path)?)?)
}

/// Makes a database fit for use. Nothing is written to one that is newer, or damaged.
pub fn prepare(db: &mut Connection) -> Result<(), StorageError> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > VERSION {
        return Err(StorageError::Newer(version));
    }
    let report: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if report != "ok" {
        let damage = report.lines().last().unwrap_or_default();
        return Err(StorageError::Damaged(damage.into()));
    }
    // A commit is on the disk when it returns, and a backup can be made meanwhile. Without
    // `fullfsync`, macOS leaves the commit in the drive's cache.
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        PRAGMA cache_size = -16000",
    )?;
    if version < VERSION {
        migrate(db, version)?;
    }
    Ok(db.busy_timeout(BUSY_TIMEOUT)?)
}

fn migrate(db: &mut Connection, old_version: u32) -> rusqlite::Result<()> {
    let transaction = db.transaction()?;
    for migration in &MIGRATIONS[old_version as usize..] {
        transaction.execute_batch(migration)?;
    }
    transaction.execute_batch(FILL_IN_PLAYERS)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

#[test]
fn the_schema_changes_only_with_its_version() {
    use super::game::StoredGame;

    // The frozen sample has every field, so one more or one less would show.
    let sample = include_str!("../../../../tests/samples/hosted-2.sql");
    for json in sample.split('\'').filter(|part| part.starts_with('{')) {
        let game: StoredGame = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&game).unwrap(), json);
    }
    gomoku_record::schema_check::compare("hosted", VERSION, &MIGRATIONS.join("\n"));
}
