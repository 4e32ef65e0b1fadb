//! The folder of saved games, with one file for each game. Other windows may be using it too, so a
//! file is replaced only if it is still as this window last saw it.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::SystemTime;
use std::{fs, io};

use gomoku_record::{Details, Record};

use crate::error::BadFile;
use crate::file;
use crate::folders::Folders;
use crate::game_files::{self, FileStamp, RecordWithBytes};
use crate::saver::Saver;

/// A list of the recent games has about this many at most, however many are saved. The library
/// finds the rest.
pub const RECENT_GAMES: usize = 50;
/// The search for an unfinished game reads this many older files at a time, so that it never holds
/// up a save for long.
const OLDER_FILES_AT_ONCE: usize = 20;

/// Names a game within this process. When another window changes a file, the changed game gets a
/// new id here, and the old id goes on naming the game as this window knew it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub i32);

impl GameId {
    /// Returns an id that no other game has.
    pub fn fresh() -> Self {
        static NEXT: AtomicI32 = AtomicI32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One of the player's own games.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The id by which this window knows the game.
    pub id: GameId,
    /// The name of the game's file. A game that has not been written yet has none.
    pub file: Option<OsString>,
    /// The game itself.
    pub record: Arc<Record>,
    /// When the game was last saved.
    pub changed: SystemTime,
}

/// The games that were changed last.
#[derive(Debug, Default)]
pub struct SavedGameList {
    /// The games, in no promised order.
    pub games: Vec<SavedGame>,
    /// The files among them that could not be read, in the order of their names.
    pub bad_files: Vec<BadFile>,
}

/// A file as this window last read or wrote it.
#[derive(PartialEq, Eq)]
struct SeenFile {
    path: PathBuf,
    content_hash: u64,
}

impl SeenFile {
    fn new(path: PathBuf, content: &[u8]) -> Self {
        Self { path, content_hash: hash(content) }
    }

    /// Whether the file is unchanged or gone, so that writing it destroys nobody else's work.
    fn may_be_replaced(&self) -> bool {
        match file::read(&self.path) {
            Ok(content) => hash(&content) == self.content_hash,
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }
}

fn hash(content: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    hasher.finish()
}

/// One window's view of the folder of saved games.
pub struct GameFolder {
    path: PathBuf,
    trash: PathBuf,
    saver: Saver,
    /// The file of each game that this window has read or written.
    seen: HashMap<GameId, SeenFile>,
    /// Older files that may hold a game to continue, the newest last.
    files_to_search: Vec<FileStamp>,
    /// Older files that hold no game to continue, and so need not be read again.
    ruled_out_files: HashSet<FileStamp>,
}

impl GameFolder {
    pub fn open(folders: &Folders) -> Self {
        Self {
            path: folders.games(),
            trash: folders.trash(),
            saver: Saver::open(&folders.games(), folders.spares("games")),
            seen: HashMap::new(),
            files_to_search: Vec::new(),
            ruled_out_files: HashSet::new(),
        }
    }

    /// Writes a game to its file. If another window has changed that file, the game moves to a new
    /// one.
    pub fn save(&mut self, id: GameId, record: &Record) -> io::Result<()> {
        let path = match self.seen.get(&id) {
            Some(seen) if seen.may_be_replaced() => seen.path.clone(),
            _ => self.new_path(),
        };
        let text = gomoku_record::ron::write_readable(record).map_err(io::Error::other)?;
        self.saver.save(&path, &text)?;
        self.seen.insert(id, SeenFile::new(path, text.as_bytes()));
        Ok(())
    }

    /// A path for a new file, named by the local time and a random number.
    fn new_path(&self) -> PathBuf {
        let now = jiff::ZonedDateTime::now();
        let time = now.strftime("%Y-%m-%d-%H%M%S");
        self.path.join(format!("{time}-{:08x}.ron", rand::random::<u32>()))
    }

    /// Makes `name` the file of an online game, and returns what is to be saved there: the host's
    /// `record`, with the title and the details that the user has given the saved copy. Returns
    /// `None` if the saved copy is finished or has become a study, and so must stay as it is.
    pub fn attach_online_game(
        &mut self,
        id: GameId,
        name: &OsStr,
        record: Arc<Record>,
    ) -> Option<Arc<Record>> {
        let path = self.path.join(name);
        let Ok(RecordWithBytes { record: saved, bytes }) = game_files::read_with_bytes(&path)
        else {
            // There is no readable copy. Noting the file as empty lets `save` use this name if the
            // file is missing, and choose another if it has content.
            self.seen.entry(id).or_insert_with(|| SeenFile::new(path, &[]));
            return Some(record);
        };
        self.seen.insert(id, SeenFile::new(path, &bytes));
        if saved.study || saved.result().is_some() {
            return None;
        }
        // How the game ended is the one detail that the host knows better.
        let details = Details { result: record.details.result.clone(), ..saved.details };
        Some(Arc::new(Record { title: saved.title, details, ..Arc::unwrap_or_clone(record) }))
    }

    /// Whether the game had a file, which has since gone.
    pub fn has_vanished(&self, id: GameId) -> bool {
        self.seen.get(&id).is_some_and(|seen| !seen.path.exists())
    }

    /// The name of the game's file, if this window has read or written one.
    pub fn file_name(&self, id: GameId) -> Option<OsString> {
        let name = self.seen.get(&id)?.path.file_name()?;
        Some(name.into())
    }

    /// Removes a game's file, unless another window has changed it.
    pub fn discard(&mut self, id: GameId) {
        if let Some(seen) = self.seen.get(&id)
            && seen.may_be_replaced()
        {
            // If the file cannot be removed, it merely stays in the list of games.
            let _ = fs::remove_file(&seen.path);
        }
    }

    /// Moves a game's file to the trash. Saving the game again brings it back under its old name.
    pub fn trash(&mut self, id: GameId) -> io::Result<()> {
        if let Some(seen) = self.seen.get(&id)
            && seen.path.exists()
        {
            let name = seen.path.file_name().unwrap_or_default();
            fs::create_dir_all(&self.trash)?;
            fs::rename(&seen.path, self.trash.join(name))?;
        }
        Ok(())
    }

    /// Reads a game by its file's name. A file that this window has seen unchanged keeps its id.
    pub fn load(&mut self, name: &OsStr) -> Result<SavedGame, BadFile> {
        let path = self.path.join(name);
        let RecordWithBytes { record, bytes } = game_files::read_with_bytes(&path)?;
        let changed = fs::metadata(&path).and_then(|metadata| metadata.modified());
        let changed = changed.unwrap_or(SystemTime::UNIX_EPOCH);

        let file = SeenFile::new(path, &bytes);
        let id = match self.seen.iter().find(|(_, seen)| **seen == file) {
            Some((&id, _)) => id,
            None => GameId::fresh(),
        };
        self.seen.insert(id, file);
        Ok(SavedGame { id, file: Some(name.into()), record: Arc::new(record), changed })
    }

    /// Reads the games that were changed last. If none of them is unfinished, this also starts a
    /// [search](Self::search_older) of the older files for one that is.
    pub fn list(&mut self) -> SavedGameList {
        self.files_to_search.clear();
        let mut files = match game_files::list(&self.path) {
            Ok(files) => files.into_iter(),
            Err(bad_folder) => {
                return SavedGameList { games: Vec::new(), bad_files: vec![bad_folder] };
            }
        };

        let mut list = SavedGameList::default();
        while list.games.len() < RECENT_GAMES
            && let Some(file) = files.next()
        {
            match self.load(&file.name) {
                Ok(game) => list.games.push(game),
                Err(bad_file) => list.bad_files.push(bad_file),
            }
        }
        list.bad_files.sort_by(|one, other| one.name.cmp(&other.name));

        if !list.games.iter().any(|game| game.record.is_unfinished()) {
            self.files_to_search =
                files.rev().filter(|file| !self.ruled_out_files.contains(file)).collect();
            if let Some(unfinished) = self.search_older() {
                list.games.push(unfinished);
            }
        }
        list
    }

    /// Whether [`search_older`](Self::search_older) has files left to read.
    pub fn is_searching(&self) -> bool {
        !self.files_to_search.is_empty()
    }

    /// Reads a few more of the older files. The first unfinished game ends the search.
    pub fn search_older(&mut self) -> Option<SavedGame> {
        for _ in 0..OLDER_FILES_AT_ONCE {
            let file = self.files_to_search.pop()?;
            let record = game_files::read(&self.path.join(&file.name));
            if record.is_ok_and(|record| record.is_unfinished()) {
                self.files_to_search.clear();
                return self.load(&file.name).ok();
            }
            self.ruled_out_files.insert(file);
        }
        None
    }
}
