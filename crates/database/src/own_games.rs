//! The search index of the player's own games, which are files in a folder.
//!
//! Only the files are authoritative. The table `own` in the database only spares reading them again
//! at each start, and this index works without it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::hash::Hasher;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use gomoku_record::Record;
use gomoku_store::BadFile;
use gomoku_store::game_files::{self, FileStamp};
use rusqlite::{Connection, params};
use siphasher::sip::SipHasher13;

use crate::compression::{compress_outline, decompress};
use crate::identity::{Identity, identity_of};
use crate::index::{Entry, pack_entry};
use crate::sqlite::BUSY_TIMEOUT;

/// What is known of one file.
pub struct IndexedFile {
    /// A hash of the file's time and length, which shows when it changes.
    stamp_hash: i64,
    /// A hash that is equal for two copies of the game.
    pub identity: Identity,
    /// All that a search needs to know of the game, packed as bytes.
    pub index_entry: Vec<u8>,
    /// A large game's heading and main line, compressed.
    outline: Option<Vec<u8>>,
}

pub struct OwnGames {
    folder: PathBuf,
    /// The files are in the order of their names, so that games of the same moment keep their
    /// places from page to page.
    pub indexed: BTreeMap<OsString, IndexedFile>,
    /// The files that are new or have changed, the newest last.
    unread: Vec<FileStamp>,
    /// The files that could not be read, each with the reason.
    pub bad_files: Vec<BadFile>,
    /// The names of the files whose rows in the database are out of date.
    stale_rows: Vec<OsString>,
}

impl OwnGames {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            indexed: BTreeMap::new(),
            unread: Vec::new(),
            bad_files: Vec::new(),
            stale_rows: Vec::new(),
        }
    }

    /// Finds out which files have come, gone or changed, without reading any.
    pub fn refresh(&mut self, db: Option<&Connection>) {
        let mut known = std::mem::take(&mut self.indexed);
        // At the first look, what earlier runs have read is in the database.
        if known.is_empty()
            && let Some(db) = db
        {
            known = load_rows(db).unwrap_or_default();
        }
        self.unread.clear();
        self.bad_files.clear();

        let files = match game_files::list(&self.folder) {
            Ok(files) => files,
            Err(bad_folder) => {
                self.bad_files.push(bad_folder);
                Vec::new()
            }
        };
        for file in files.into_iter().rev() {
            match known.remove(&file.name) {
                Some(indexed) if indexed.stamp_hash == hash_stamp(&file) => {
                    self.indexed.insert(file.name, indexed);
                }
                _ => self.unread.push(file),
            }
        }
        // Whatever is left has gone from the folder.
        self.stale_rows.extend(known.into_keys());
    }

    pub fn unread_count(&self) -> usize {
        self.unread.len()
    }

    /// Reads up to `count` of the unread files, the newest of them.
    pub fn read_some(&mut self, count: usize) {
        let newest = self.unread.split_off(self.unread.len().saturating_sub(count));
        for file in newest {
            match game_files::read(&self.folder.join(&file.name)) {
                Ok(record) => self.add(file, &record),
                Err(bad_file) => self.bad_files.push(bad_file),
            }
        }
        self.bad_files.sort_by(|one, other| one.name.cmp(&other.name));
    }

    fn add(&mut self, file: FileStamp, record: &Record) {
        let indexed = IndexedFile {
            stamp_hash: hash_stamp(&file),
            identity: identity_of(record),
            index_entry: pack_entry(record),
            outline: compress_outline(record),
        };
        self.stale_rows.push(file.name.clone());
        self.indexed.insert(file.name, indexed);
    }

    /// Brings the database up to date. No search should wait for that, so if another window is
    /// writing, the work is left for the next call.
    pub fn save_unless_busy(&mut self, db: &mut Connection) {
        if self.stale_rows.is_empty() || db.busy_timeout(Duration::ZERO).is_err() {
            return;
        }
        if self.write_stale_rows(db).is_ok() {
            self.stale_rows.clear();
        }
        // The caller's later writes are to wait for other windows as usual.
        let _ = db.busy_timeout(BUSY_TIMEOUT);
    }

    fn write_stale_rows(&self, db: &mut Connection) -> rusqlite::Result<()> {
        let transaction = db.transaction()?;
        for name in &self.stale_rows {
            // A name that is not Unicode gets no row, so each window reads that file anew.
            let Some(name_text) = name.to_str() else { continue };
            if let Some(file) = self.indexed.get(name) {
                let values = params![
                    name_text,
                    file.stamp_hash,
                    file.identity,
                    file.index_entry,
                    file.outline
                ];
                let sql = "REPLACE INTO own (name, stamp, identity, entry, outline)
                    VALUES (?, ?, ?, ?, ?)";
                transaction.prepare_cached(sql)?.execute(values)?;
            } else {
                transaction
                    .prepare_cached("DELETE FROM own WHERE name = ?")?
                    .execute([name_text])?;
            }
        }
        transaction.commit()
    }

    /// Returns enough of a game for a list, unless its file has just gone.
    pub fn outline(&self, name: &OsStr) -> Option<Record> {
        if let Some(bytes) = &self.indexed.get(name)?.outline
            && let Ok(outline) = decompress(bytes)
        {
            return Some(outline);
        }
        game_files::read(&self.folder.join(name)).ok()
    }
}

fn hash_stamp(file: &FileStamp) -> i64 {
    let changed = file.changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let mut hasher = SipHasher13::new();
    hasher.write(&changed.as_nanos().to_le_bytes());
    hasher.write(&file.length.to_le_bytes());
    hasher.finish().cast_signed()
}

/// Loads the table `own`, without the rows whose entries are damaged.
fn load_rows(db: &Connection) -> rusqlite::Result<BTreeMap<OsString, IndexedFile>> {
    let mut select = db.prepare("SELECT name, stamp, identity, entry, outline FROM own")?;
    let rows = select.query_map([], |row| {
        let (name, stamp_hash, identity, index_entry, outline): (String, _, _, _, _) =
            row.try_into()?;
        Ok((name.into(), IndexedFile { stamp_hash, identity, index_entry, outline }))
    })?;
    let mut files: BTreeMap<OsString, IndexedFile> = rows.collect::<Result<_, _>>()?;
    files.retain(|_, file| Entry::read(&mut file.index_entry.as_slice()).is_ok());
    Ok(files)
}
