//! The SQL that reads and writes games. The columns are explained in [`super::schema`].

use gomoku_rules::Seat;
use rusqlite::{Connection, OptionalExtension, Result, Row};

use super::game::StoredGame;
use crate::by_seat::BySeat;
use crate::secrets::{HostedGameId, PlayerKey};

/// What the database looks a game up by, other than its id. A *key* identifies a player.
#[derive(Clone, PartialEq)]
pub struct IndexedColumns {
    pub keys: BySeat<Option<PlayerKey>>,
    pub is_over: bool,
}

impl IndexedColumns {
    pub fn new(game: &StoredGame, is_over: bool) -> Self {
        Self { keys: BySeat::from_fn(|seat| game.key(seat).map(PlayerKey::from)), is_over }
    }
}

/// What is to become of a game's row.
pub enum RowChange<'a> {
    Save {
        id: &'a str,
        game: &'a StoredGame,
        /// This is `None` if they are unchanged, as after most moves. The indexes are then not
        /// written.
        new_columns: Option<IndexedColumns>,
    },
    Delete {
        id: &'a str,
    },
}

pub struct GameRow {
    pub id: HostedGameId,
    /// This is `None` if the row is damaged.
    pub game: Option<StoredGame>,
}

pub fn find(db: &Connection, id: &str) -> Result<Option<GameRow>> {
    let mut query = db.prepare_cached("SELECT id, game FROM games WHERE id = ?")?;
    query.query_row([id], read_game_row).optional()
}

pub fn for_each_unfinished(db: &Connection, mut visit: impl FnMut(GameRow)) -> Result<()> {
    let mut query = db.prepare("SELECT id, game FROM games WHERE ended IS NULL")?;
    for row in query.query_map([], read_game_row)? {
        visit(row?);
    }
    Ok(())
}

pub fn unfinished_ids_of(db: &Connection, key: &str) -> Result<Vec<HostedGameId>> {
    let mut query = db.prepare_cached(
        "SELECT id FROM games WHERE first = ?1 AND ended IS NULL
        UNION ALL SELECT id FROM games WHERE second = ?1 AND ended IS NULL",
    )?;
    query.query_map([key], read_id)?.collect()
}

/// Returns the last `count` games that a player has finished, the newest first.
pub fn last_finished_of(db: &Connection, key: &str, count: usize) -> Result<Vec<GameRow>> {
    let mut query = db.prepare_cached(
        "SELECT id, game, ended FROM games WHERE first = ?1 AND ended NOT NULL
        UNION ALL SELECT id, game, ended FROM games WHERE second = ?1 AND ended NOT NULL
        ORDER BY ended DESC LIMIT ?2",
    )?;
    query.query_map((key, count as i64), read_game_row)?.collect()
}

pub fn apply(db: &Connection, change: &RowChange) -> Result<()> {
    match change {
        RowChange::Save { id, game, new_columns } => {
            save(db, id, game)?;
            match new_columns {
                Some(columns) => update_columns(db, id, columns),
                None => Ok(()),
            }
        }
        RowChange::Delete { id } => delete(db, id),
    }
}

/// Deletes games until there are at most `most`: those that finished first and, only when no
/// finished one is left, the oldest of the others.
pub fn delete_oldest(db: &Connection, most: usize, is_spared: impl Fn(&str) -> bool) -> Result<()> {
    let count: i64 = db.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    let surplus = (count as usize).saturating_sub(most);
    let mut doomed = Vec::new();
    for oldest_first in [
        "SELECT id FROM games WHERE ended NOT NULL ORDER BY ended",
        "SELECT id FROM games WHERE ended IS NULL ORDER BY rowid",
    ] {
        let mut query = db.prepare(oldest_first)?;
        let mut rows = query.query([])?;
        while doomed.len() < surplus
            && let Some(row) = rows.next()?
        {
            let id = read_id(row)?;
            if !is_spared(&id) {
                doomed.push(id);
            }
        }
    }
    doomed.iter().try_for_each(|id| delete(db, id))
}

fn save(db: &Connection, id: &str, game: &StoredGame) -> Result<()> {
    let json = serde_json::to_string(game).expect("a game has only plain values");
    let mut upsert = db.prepare_cached(
        "INSERT INTO games (id, game, first, second) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET game = ?2",
    )?;
    upsert.execute((id, json, game.key(Seat::First), game.key(Seat::Second)))?;
    Ok(())
}

/// A game that has just ended gets the next number in `ended`, and keeps it from then on.
fn update_columns(db: &Connection, id: &str, columns: &IndexedColumns) -> Result<()> {
    let mut update = db.prepare_cached(
        "UPDATE games SET first = ?2, second = ?3,
        ended = iif(?4, coalesce(ended, (SELECT max(ended) + 1 FROM games), 1), NULL)
        WHERE id = ?1",
    )?;
    let IndexedColumns { keys, is_over } = columns;
    update.execute((id, &keys[Seat::First], &keys[Seat::Second], is_over))?;
    Ok(())
}

fn delete(db: &Connection, id: &str) -> Result<()> {
    db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])?;
    Ok(())
}

/// Reads the first column. A damaged row may hold anything there, and must not fail the query.
fn read_id(row: &Row) -> Result<HostedGameId> {
    let bytes = row.get_ref(0)?.as_bytes().unwrap_or_default();
    Ok(String::from_utf8_lossy(bytes).into())
}

/// Reads the id from the first column, and the game from the second.
fn read_game_row(row: &Row) -> Result<GameRow> {
    let json = row.get_ref(1)?.as_bytes().unwrap_or_default();
    Ok(GameRow { id: read_id(row)?, game: serde_json::from_slice(json).ok() })
}
