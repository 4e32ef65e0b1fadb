//! Copying every game that can still be read from a damaged database into a new one.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use gomoku_engine::Stop;
use gomoku_store::{IoError, sqlite_files};
use rusqlite::{Connection, OpenFlags, params};

use super::identity::identity;
use super::imported::{self, CollectionId, Row};
use super::{ImportReport, LibraryError, database, index, stored};

/// The collection for games whose own is no longer known.
const ORPHANS: &str = "Salvaged";
/// After so many unreadable ids in a row with no last id known, there are taken to be no more.
const LONGEST_GAP: u32 = 20_000;

/// Replaces the file at `path`, and keeps it under another name. If it is not our database and
/// holds no game, it stays as it is, and `damage` is returned.
pub fn run(
    path: &Path,
    damage: LibraryError,
    stop: &Stop,
    report: &mut ImportReport,
    tell: &mut dyn FnMut(&ImportReport),
) -> Result<(), LibraryError> {
    let old = Connection::open_with_flags(
        std::path::absolute(path).map_err(IoError::from)?,
        OpenFlags::SQLITE_OPEN_READ_ONLY,
    )?;
    // Lets SQLite read what there is of a file that has been cut short.
    let _ = old.pragma_update(None, "writable_schema", true);
    let owner = old.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0));
    if owner.as_ref().is_ok_and(|&id| id != database::APPLICATION) {
        return Err(damage);
    }

    let new_path = path.with_extension("new");
    sqlite_files::remove(&new_path).map_err(IoError::from)?;
    let mut new = database::open(&new_path)?;
    let copy = new.transaction()?;
    let salvage = Salvage { old: &old, new: &copy, stop };
    let expected = old.query_one("SELECT sum(games) FROM blocks", [], |row| row.get::<_, u32>(0));
    if !salvage.copy_rows()? {
        salvage.carve(path)?;
    }
    let found: u32 = copy.query_one("SELECT count(*) FROM games", [], |row| row.get(0))?;
    imported::purge(&copy)?;
    index::index(&copy, stop, report, tell)?;
    report.left_out += expected.unwrap_or(0).saturating_sub(found) as usize;
    copy.commit()?;
    drop((old, new));

    let is_worthless = found == 0 && owner.is_err();
    if stop.is_raised() || is_worthless {
        sqlite_files::remove(&new_path).map_err(IoError::from)?;
        return if is_worthless { Err(damage) } else { Ok(()) };
    }
    report.set_aside = Some(sqlite_files::replace(path, &new_path).map_err(IoError::from)?);
    Ok(())
}

struct Salvage<'a> {
    old: &'a Connection,
    new: &'a Connection,
    stop: &'a Stop,
}

impl Salvage<'_> {
    /// Asks for each game by its id, so that a damaged page costs only the games on it. Says
    /// whether every id could be asked for.
    fn copy_rows(&self) -> Result<bool, LibraryError> {
        let sql = "SELECT collection, identity, outline, record FROM games WHERE id = ?";
        let Ok(mut read) = self.old.prepare(sql) else { return Ok(false) };
        let last =
            ["SELECT max(id) FROM games", "SELECT seq FROM sqlite_sequence WHERE name = 'games'"]
                .into_iter()
                .find_map(|sql| self.old.query_row(sql, [], |row| row.get::<_, u32>(0)).ok());
        let (mut is_whole, mut gap) = (true, 0);
        for id in (1..=last.unwrap_or(u32::MAX)).take_while(|_| !self.stop.is_raised()) {
            match read.query_row([id], |row| <(u32, i64, Option<Vec<u8>>, Vec<u8>)>::try_from(row))
            {
                Ok((collection, identity, outline, record)) => {
                    let collection = self.copy_collection(collection)?.0;
                    let insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?)";
                    let values = params![id, collection, identity, outline, record];
                    self.new.prepare_cached(insert)?.execute(values)?;
                    gap = 0;
                }
                Err(error) => {
                    is_whole &= error == rusqlite::Error::QueryReturnedNoRows;
                    gap += 1;
                }
            }
            if last.is_none() && gap > LONGEST_GAP {
                break;
            }
        }
        Ok(is_whole)
    }

    fn copy_collection(&self, id: u32) -> Result<CollectionId, LibraryError> {
        if !self.new.prepare_cached("SELECT 1 FROM collections WHERE id = ?")?.exists([id])? {
            let read = |row: &rusqlite::Row| {
                Ok((row.get("name")?, row.get("removed")?, row.get("source").ok()))
            };
            let (name, removed, source): (String, bool, Option<String>) = self
                .old
                .query_row("SELECT * FROM collections WHERE id = ?", [id], read)
                .unwrap_or_else(|_| (format!("{ORPHANS} {id}"), false, None));
            let insert = "INSERT INTO collections (id, name, removed, source) VALUES (?, ?, ?, ?)";
            self.new.execute(insert, params![id, name, removed, source])?;
        }
        Ok(CollectionId(id))
    }

    /// Finds the games that SQLite has lost its way to, by looking through the file's bytes. A packed
    /// game has a checksum, so whatever unpacks is sound.
    fn carve(&self, path: &Path) -> Result<(), LibraryError> {
        const ZLIB_HEADER: &[u8] = b"\x78\x01";
        let mut file = File::open(path).map_err(IoError::from)?;
        let length = file.metadata().map_err(IoError::from)?.len();
        let mut read = self.new.prepare("SELECT outline FROM games WHERE outline NOT NULL")?;
        let outlines: Vec<Vec<u8>> =
            read.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let mut page = Vec::new();
        for offset in
            (0..length).step_by(database::PAGE_SIZE).take_while(|_| !self.stop.is_raised())
        {
            page.clear();
            // A page that the disk cannot read is lost like any other.
            let _ = file.seek(SeekFrom::Start(offset)).and_then(|_| {
                file.by_ref().take(database::PAGE_SIZE as u64).read_to_end(&mut page)
            });
            let streams = memchr::memmem::find_iter(&page, ZLIB_HEADER).map(|at| &page[at..]);
            let records = streams.filter_map(|bytes| Some((bytes, stored::unpack(bytes).ok()?)));
            for (bytes, record) in records {
                // A large game's outline unpacks as a game too, but is none of its own.
                let identity = identity(&record);
                if outlines.iter().any(|it| bytes.starts_with(it))
                    || imported::has(self.new, identity)?
                {
                    continue;
                }
                let Ok(row) = Row::new(&record, identity) else { continue };
                imported::add(
                    self.new,
                    imported::collection_for(self.new, ORPHANS.as_ref())?,
                    &[row],
                )?;
            }
        }
        Ok(())
    }
}
