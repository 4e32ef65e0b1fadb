//! The index of the player's own games. The files are the truth: the database only spares reading
//! them again, and the index works without it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::hash::Hasher;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use gomoku_record::Record;
use gomoku_store::BadFile;
use gomoku_store::folder::{self, GameFile};
use rusqlite::{Connection, params};
use siphasher::sip::SipHasher13;

use super::database::PATIENCE;
use super::entry::{self, Entry};
use super::identity::identity;
use super::stored;

pub struct Known {
    stamp: i64,
    pub identity: i64,
    pub entry: Vec<u8>,
    outline: Option<Vec<u8>>,
}

pub struct Own {
    folder: PathBuf,
    /// In order, so that games of the same moment keep their places from page to page.
    pub known: BTreeMap<OsString, Known>,
    /// New and changed files, the newest last.
    unread: Vec<GameFile>,
    pub bad_files: Vec<BadFile>,
    /// Names whose rows in the database are out of date.
    unsaved: Vec<OsString>,
}

impl Own {
    pub fn new(folder: PathBuf) -> Self {
        let (known, unread, bad_files, unsaved) = Default::default();
        Self { folder, known, unread, bad_files, unsaved }
    }

    /// Finds out which files have come, gone or changed.
    pub fn refresh(&mut self, db: Option<&Connection>) {
        let mut old = std::mem::take(&mut self.known);
        if let Some(db) = db.filter(|_| old.is_empty()) {
            old = load(db).unwrap_or_default();
        }
        (self.known, self.unread) = (BTreeMap::new(), Vec::new());
        self.bad_files.clear();
        let files = folder::files(&self.folder).map_err(|bad| self.bad_files.push(bad));
        for file in files.unwrap_or_default().into_iter().rev() {
            match old.remove(&file.name).filter(|known| known.stamp == stamp(&file)) {
                Some(known) => drop(self.known.insert(file.name, known)),
                None => self.unread.push(file),
            }
        }
        self.unsaved.extend(old.into_keys());
    }

    pub fn unread(&self) -> usize {
        self.unread.len()
    }

    /// Reads up to `count` of the files that are not yet known, the newest first.
    pub fn read(&mut self, count: usize) {
        for file in self.unread.split_off(self.unread.len().saturating_sub(count)) {
            match folder::read(&self.folder.join(&file.name)) {
                Ok((record, _)) => {
                    let (entry, outline) = (entry::pack(&record), stored::outline(&record));
                    let known =
                        Known { stamp: stamp(&file), identity: identity(&record), entry, outline };
                    self.unsaved.push(file.name.clone());
                    self.known.insert(file.name, known);
                }
                Err(bad) => self.bad_files.push(bad),
            }
        }
        self.bad_files.sort_by(|one, other| one.name.cmp(&other.name));
    }

    /// No search should wait for this, so what cannot be written at once is left for the next time.
    pub fn save(&mut self, db: &mut Connection) {
        if !self.unsaved.is_empty() && db.busy_timeout(Duration::ZERO).is_ok() {
            if self.write(db).is_ok() {
                self.unsaved.clear();
            }
            let _ = db.busy_timeout(PATIENCE);
        }
    }

    fn write(&self, db: &mut Connection) -> rusqlite::Result<()> {
        let db = db.transaction()?;
        // A name that is not Unicode is read anew by each window.
        for name in self.unsaved.iter().filter_map(|name| name.to_str()) {
            match self.known.get(OsStr::new(name)) {
                Some(Known { stamp, identity, entry, outline }) => db
                    .prepare_cached("REPLACE INTO own VALUES (?, ?, ?, ?, ?)")?
                    .execute(params![name, stamp, identity, entry, outline]),
                None => db.prepare_cached("DELETE FROM own WHERE name = ?")?.execute([name]),
            }?;
        }
        db.commit()
    }

    /// Enough of a game for a list, unless its file has just gone.
    pub fn outline(&self, name: &OsStr) -> Option<Record> {
        let packed = self.known.get(name)?.outline.as_ref();
        let outline = packed.and_then(|bytes| stored::unpack(bytes).ok());
        outline.or_else(|| Some(folder::read(&self.folder.join(name)).ok()?.0))
    }
}

/// Changes when the file does.
fn stamp(file: &GameFile) -> i64 {
    let age = file.changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let mut hasher = SipHasher13::new();
    hasher.write(&age.as_nanos().to_le_bytes());
    hasher.write(&file.length.to_le_bytes());
    hasher.finish().cast_signed()
}

fn load(db: &Connection) -> rusqlite::Result<BTreeMap<OsString, Known>> {
    let mut all = db.prepare("SELECT name, stamp, identity, entry, outline FROM own")?;
    let rows = all.query_map([], |row| {
        let (name, stamp, identity, entry, outline) = <(String, _, _, _, _)>::try_from(row)?;
        Ok((name.into(), Known { stamp, identity, entry, outline }))
    })?;
    let mut known: BTreeMap<_, Known> = rows.collect::<Result<_, _>>()?;
    known.retain(|_, known| Entry::take(&mut &known.entry[..]).is_ok());
    Ok(known)
}
