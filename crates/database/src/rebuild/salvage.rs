//! Copies every game that can still be read from a damaged `library.db` into a new one.
//!
//! Each game is first asked for by its id. If SQLite fails on any, the file's raw bytes are also
//! searched for compressed games, which is known as *carving*.

use std::path::Path;

use gomoku_library::CollectionId;
use gomoku_store::sqlite_files;
use rusqlite::{Connection, OpenFlags, params};

use crate::compression::{ZLIB_HEADER, decompress};
use crate::error::{DbError, DbResult};
use crate::games::PreparedGame;
use crate::identity::{Identity, identity_of};
use crate::reporter::Reporter;
use crate::schema::{APPLICATION_ID, PAGE_SIZE};
use crate::{collections, games, reindex, schema, sqlite};

/// The name of the collection for games whose own collection is not known.
const SALVAGED_COLLECTION: &str = "Salvaged";
/// If the last id is not known, this many consecutive missing ids are taken for the end.
const MAX_GAP: u32 = 20_000;

/// Replaces the file at `path`, and keeps the damaged one under another name. A file that does not
/// seem to be ours stays as it is, and `damage` is returned.
pub fn run(path: &Path, damage: DbError, reporter: &mut Reporter) -> DbResult<()> {
    let old = sqlite::connect_to_damaged(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let application_id: Option<i32> =
        old.pragma_query_value(None, "application_id", |row| row.get(0)).ok();
    if application_id.is_some_and(|id| id != APPLICATION_ID) {
        return Err(damage);
    }

    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path)?;
    let mut new = schema::open(&new_path)?;
    let games_found = sqlite::in_transaction(&mut new, |new| {
        Salvage { old_path: path, old: &old, new, reporter }.copy_and_index()
    })?;
    // The files are closed before they are moved.
    drop(old);
    drop(new);

    let is_foreign = application_id.is_none() && games_found == 0;
    if is_foreign {
        sqlite_files::remove(&new_path)?;
        return Err(damage);
    }
    if reporter.is_cancelled() {
        sqlite_files::remove(&new_path)?;
    } else {
        reporter.report.set_aside = Some(sqlite_files::replace(path, &new_path)?);
    }
    Ok(())
}

struct Salvage<'a, 'r> {
    old_path: &'a Path,
    old: &'a Connection,
    new: &'a Connection,
    reporter: &'a mut Reporter<'r>,
}

impl Salvage<'_, '_> {
    /// Returns how many games were found.
    fn copy_and_index(self) -> DbResult<u32> {
        // The old search index, in the table `blocks`, knows how many games there were.
        let expected = self.read_old_number("SELECT sum(games) FROM blocks").unwrap_or(0);
        let has_answered_for_all = self.copy_by_id()?;
        if !has_answered_for_all {
            self.carve()?;
        }
        let found: u32 = self.new.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
        collections::purge_removed(self.new)?;
        reindex::run(self.new, self.reporter)?;
        self.reporter.report.left_out += expected.saturating_sub(found) as usize;
        Ok(found)
    }

    fn read_old_number(&self, sql: &str) -> Option<u32> {
        self.old.query_row(sql, [], |row| row.get(0)).ok()
    }

    /// Asks for each game by its id, so that a damaged page costs only the games on it. Returns
    /// `true` if SQLite could answer for every id, even if only that there is no such game.
    fn copy_by_id(&self) -> DbResult<bool> {
        let sql = "SELECT collection, identity, outline, record FROM games WHERE id = ?";
        let Ok(mut select) = self.old.prepare(sql) else { return Ok(false) };
        let last_id = self.read_old_number("SELECT max(id) FROM games").or_else(|| {
            self.read_old_number("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
        });

        let mut has_answered_for_all = true;
        let mut last_found = 0;
        for id in 1..=last_id.unwrap_or(u32::MAX) {
            if self.reporter.is_cancelled() {
                break;
            }
            match select.query_row([id], GameRow::read) {
                Ok(row) => {
                    self.copy_game(id, row)?;
                    last_found = id;
                }
                // An id with no row is no damage, since games get deleted.
                Err(rusqlite::Error::QueryReturnedNoRows) => {}
                Err(_) => has_answered_for_all = false,
            }
            if last_id.is_none() && id - last_found > MAX_GAP {
                break;
            }
        }
        Ok(has_answered_for_all)
    }

    fn copy_game(&self, id: u32, row: GameRow) -> DbResult<()> {
        if !collections::exists(self.new, row.collection)? {
            self.copy_collection(row.collection)?;
        }
        let sql = "INSERT OR IGNORE INTO games (id, collection, identity, outline, record)
            VALUES (?, ?, ?, ?, ?)";
        let values = params![id, row.collection.0, row.identity, row.outline, row.record];
        self.new.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }

    /// Copies a collection's row, or makes one up if it is lost.
    fn copy_collection(&self, CollectionId(id): CollectionId) -> DbResult<()> {
        let select = "SELECT * FROM collections WHERE id = ?";
        let row = self.old.query_row(select, [id], CollectionRow::read).unwrap_or_else(|_| {
            let name = format!("{SALVAGED_COLLECTION} {id}");
            CollectionRow { name, is_removed: false, source: None }
        });
        let insert = "INSERT INTO collections (id, name, removed, source) VALUES (?, ?, ?, ?)";
        self.new.execute(insert, params![id, row.name, row.is_removed, row.source])?;
        Ok(())
    }

    /// Finds the games that SQLite can no longer reach, by looking through the file's bytes. A
    /// compressed game has a checksum, so whatever decompresses is sound.
    fn carve(&self) -> DbResult<()> {
        let mut select = self.new.prepare("SELECT outline FROM games WHERE outline NOT NULL")?;
        let outlines: Vec<Vec<u8>> =
            select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;

        for page in sqlite::raw_pages(self.old_path, PAGE_SIZE)? {
            if self.reporter.is_cancelled() {
                break;
            }
            for start in memchr::memmem::find_iter(&page, ZLIB_HEADER) {
                let bytes = &page[start..];
                // A large game's outline (a copy of its main line) also decompresses as a game, but
                // must not be added as one.
                if !outlines.iter().any(|outline| bytes.starts_with(outline)) {
                    self.add_if_new_game(bytes)?;
                }
            }
        }
        Ok(())
    }

    fn add_if_new_game(&self, bytes: &[u8]) -> DbResult<()> {
        let Ok(record) = decompress(bytes) else { return Ok(()) };
        let identity = identity_of(&record);
        if !games::contains(self.new, identity)?
            && let Ok(game) = PreparedGame::new(&record, identity)
        {
            let collection = collections::find_or_create(self.new, Path::new(SALVAGED_COLLECTION))?;
            games::insert(self.new, collection, &[game])?;
        }
        Ok(())
    }
}

/// A row of the table `games`, without its id.
struct GameRow {
    collection: CollectionId,
    identity: Identity,
    outline: Option<Vec<u8>>,
    record: Vec<u8>,
}

impl GameRow {
    fn read(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        let (collection, identity, outline, record) = row.try_into()?;
        Ok(Self { collection: CollectionId(collection), identity, outline, record })
    }
}

/// A row of the table `collections`, without its id.
struct CollectionRow {
    name: String,
    is_removed: bool,
    source: Option<String>,
}

impl CollectionRow {
    fn read(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            is_removed: row.get("removed")?,
            // A file of version 1 has no such column.
            source: row.get("source").ok(),
        })
    }
}
