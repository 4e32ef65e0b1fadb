//! The folder of saved games, one file each, which other windows may be using too.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::SystemTime;
use std::{fs, io};

use super::{BadFile, Fault, Problem, file};
use crate::record::{self, ReadError, Record};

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
    pub record: Arc<Record>,
    pub changed: SystemTime,
}

#[derive(Debug, Default)]
pub struct Listing {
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
    known: HashMap<GameId, Version>,
}

impl Games {
    pub fn new(folder: PathBuf, trash: PathBuf) -> Self {
        Self { folder, trash, known: HashMap::new() }
    }

    /// If the game's file has changed behind our back, the game moves to a new file.
    pub fn save(&mut self, id: GameId, record: &Record) -> io::Result<()> {
        let path = match self.known.get(&id).filter(|version| version.is_ours()) {
            Some(version) => version.path.clone(),
            None => self.new_path(),
        };
        let text = record::ron::write(std::slice::from_ref(record));
        file::write(&path, &text)?;
        self.known.insert(id, Version::new(path, text.as_bytes()));
        Ok(())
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

    pub fn list(&mut self) -> Listing {
        let mut listing = Listing::default();
        let mut paths: Vec<_> = match fs::read_dir(&self.folder) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return listing,
            Err(error) => {
                listing.bad_files.push(BadFile::new(&self.folder, Fault::from(error)));
                return listing;
            }
        };
        let is_ron = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("ron"));
        paths.retain(|path| is_ron(path) && path.is_file());
        paths.sort();

        let ids: HashMap<_, _> = self.known.iter().map(|(&id, file)| (file.clone(), id)).collect();
        for path in paths {
            match self.load(&path, &ids) {
                Ok(game) => listing.games.push(game),
                Err(problem) => listing.bad_files.push(BadFile::new(&path, problem)),
            }
        }
        listing
    }

    fn load(&mut self, path: &Path, ids: &HashMap<Version, GameId>) -> Result<SavedGame, Problem> {
        let bytes = file::read(path).map_err(Fault::from)?;
        // Saving one game of several would drop the others.
        let (record, None) = parse(&bytes)? else { return Err(Problem::SeveralGames) };
        let version = Version::new(path.into(), &bytes);
        let id = ids.get(&version).copied().unwrap_or_else(GameId::fresh);
        self.known.insert(id, version);
        let changed = fs::metadata(path).and_then(|file| file.modified());
        Ok(SavedGame {
            id,
            record: record.into(),
            changed: changed.unwrap_or(SystemTime::UNIX_EPOCH),
        })
    }
}

/// The first game, with a problem if there are more.
fn parse(bytes: &[u8]) -> Result<(Record, Option<Problem>), Problem> {
    let mut records = record::ron::read(bytes)?.into_iter();
    let first = records.next().ok_or(ReadError::Empty)?;
    Ok((first, records.next().map(|_| Problem::SeveralGames)))
}
