//! The folder of saved games, one file each, which other windows may be using too.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::SystemTime;
use std::{fs, io};

use gomoku_record::{Details, Record};

use super::folder::GameFile;
use super::saver::Saver;
use super::{BadFile, Folders, file, folder};

/// A listing reads this many games, however many there are. The library finds the rest.
pub const RECENT_GAMES: usize = 50;
/// The search for an unfinished game reads this many older files, and then lets saves go first.
const OLDER_AT_ONCE: usize = 20;

/// Names a game within this process. When another window changes a file, the changed game gets a
/// new id here, and the old id goes on naming the game as this window knew it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub i32);

impl GameId {
    pub fn fresh() -> Self {
        static NEXT: AtomicI32 = AtomicI32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub struct SavedGame {
    pub id: GameId,
    /// Its name in the folder, once that is known.
    pub file: Option<OsString>,
    pub record: Arc<Record>,
    pub changed: SystemTime,
}

#[derive(Debug, Default)]
pub struct SavedGameList {
    pub games: Vec<SavedGame>,
    pub bad_files: Vec<BadFile>,
}

/// A file as this window last read or wrote it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Version {
    path: PathBuf,
    fingerprint: u64,
}

impl Version {
    fn new(path: PathBuf, bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { path, fingerprint: hasher.finish() }
    }

    /// Whether writing to the path would destroy nobody else's work.
    fn is_ours(&self) -> bool {
        match file::read(&self.path) {
            Ok(bytes) => Self::new(self.path.clone(), &bytes) == *self,
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }
}

pub struct Games {
    folder: PathBuf,
    trash: PathBuf,
    saver: Saver,
    known: HashMap<GameId, Version>,
    /// Older files that may hold a game to continue, the newest last.
    unsearched: Vec<GameFile>,
    /// Those that were found not to.
    finished: HashSet<GameFile>,
}

impl Games {
    pub fn open(folders: &Folders) -> Self {
        Self {
            folder: folders.games(),
            trash: folders.data.join("trash"),
            saver: Saver::open(&folders.games(), folders.spares("games")),
            known: HashMap::new(),
            unsearched: Vec::new(),
            finished: HashSet::new(),
        }
    }

    /// If the game's file has changed behind our back, the game moves to a new file.
    pub fn save(&mut self, id: GameId, record: &Record) -> io::Result<()> {
        let path = match self.known.get(&id).filter(|version| version.is_ours()) {
            Some(version) => version.path.clone(),
            None => self.new_path(),
        };
        let text = gomoku_record::ron::write_readable(record).map_err(io::Error::other)?;
        self.saver.save(&path, &text)?;
        self.known.insert(id, Version::new(path, text.as_bytes()));
        Ok(())
    }

    /// Makes `name` the file of an online game, which its host has brought up to date. Returns what
    /// is to be saved there, with any title that the user has given it. A finished game stays as it is.
    pub fn adopt(&mut self, id: GameId, name: &OsStr, record: Arc<Record>) -> Option<Arc<Record>> {
        let path = self.folder.join(name);
        let Ok((old, bytes)) = folder::read(&path) else {
            self.known.entry(id).or_insert_with(|| Version::new(path, &[]));
            return Some(record);
        };
        self.known.insert(id, Version::new(path, &bytes));
        if old.study || old.result().is_some() {
            return None;
        }
        let details = Details { result: record.details.result.clone(), ..old.details };
        Some(Record { title: old.title, details, ..Arc::unwrap_or_clone(record) }.into())
    }

    /// Whether the game had a file, which is no longer there.
    pub fn has_vanished(&self, id: GameId) -> bool {
        self.known.get(&id).is_some_and(|version| !version.path.exists())
    }

    fn new_path(&self) -> PathBuf {
        let now = jiff::ZonedDateTime::now();
        let time = now.strftime("%Y-%m-%d-%H%M%S");
        self.folder.join(format!("{time}-{:08x}.ron", rand::random::<u32>()))
    }

    pub fn discard(&mut self, id: GameId) {
        if let Some(version) = self.known.get(&id).filter(|version| version.is_ours()) {
            // A file that cannot be removed keeps its moves, which harms nobody.
            let _ = fs::remove_file(&version.path);
        }
    }

    /// Saving the game again brings it back under its old name.
    pub fn delete(&mut self, id: GameId) -> io::Result<()> {
        let Some(Version { path, .. }) = self.known.get(&id).filter(|known| known.path.exists())
        else {
            return Ok(());
        };
        fs::create_dir_all(&self.trash)?;
        fs::rename(path, self.trash.join(path.file_name().unwrap_or_default()))
    }

    pub fn file_name(&self, id: GameId) -> Option<OsString> {
        Some(self.known.get(&id)?.path.file_name()?.into())
    }

    /// The games that were changed last, and the bad files among them. If none is unfinished, this
    /// starts a [search](Self::search_older) of the others.
    pub fn list(&mut self) -> SavedGameList {
        let mut listing = SavedGameList::default();
        let files = folder::files(&self.folder).map_err(|bad| listing.bad_files.push(bad));
        let mut files = files.unwrap_or_default().into_iter();
        for file in files.by_ref() {
            match self.fetch(&file.name) {
                Ok(game) => listing.games.push(game),
                Err(bad) => listing.bad_files.push(bad),
            }
            if listing.games.len() == RECENT_GAMES {
                break;
            }
        }
        listing.bad_files.sort_by(|one, other| one.name.cmp(&other.name));
        let is_needed = !listing.games.iter().any(|game| game.record.is_unfinished());
        self.unsearched =
            files.filter(|it| is_needed && !self.finished.contains(it)).rev().collect();
        listing.games.extend(self.search_older());
        listing
    }

    pub fn is_searching(&self) -> bool {
        !self.unsearched.is_empty()
    }

    /// Goes a little further in the search for the last unfinished game.
    pub fn search_older(&mut self) -> Option<SavedGame> {
        for _ in 0..OLDER_AT_ONCE {
            let file = self.unsearched.pop()?;
            if folder::read(&self.folder.join(&file.name)).is_ok_and(|it| it.0.is_unfinished()) {
                self.unsearched.clear();
                return self.fetch(&file.name).ok();
            }
            self.finished.insert(file);
        }
        None
    }

    pub fn fetch(&mut self, name: &OsStr) -> Result<SavedGame, BadFile> {
        let path = self.folder.join(name);
        let (record, bytes) = folder::read(&path)?;
        let changed = fs::metadata(&path).and_then(|file| file.modified());
        let version = Version::new(path, &bytes);
        let known = self.known.iter().find(|(_, known)| **known == version);
        let id = known.map_or_else(GameId::fresh, |(&id, _)| id);
        self.known.insert(id, version);
        Ok(SavedGame {
            id,
            file: Some(name.into()),
            record: record.into(),
            changed: changed.unwrap_or(SystemTime::UNIX_EPOCH),
        })
    }
}
