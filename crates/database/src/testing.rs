//! Games for tests, and a temporary home folder to keep them in.

use std::fs;
use std::path::{Path, PathBuf};

use gomoku_engine::Stop;
use gomoku_library::{Hit, Hits, ImportReport, Query};
use gomoku_record::{GameResult, ReadHints, Record, ron};
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Player, Rule};
use gomoku_store::Folders;
use tempfile::TempDir;

use crate::Database;

/// Makes a Renju game as if from another program. `heading` is `black, white, date, result`, where
/// the result is `1-0`, `0-1`, `draw`, or `*` for none.
pub fn played(heading: &str, moves: &str) -> Record {
    let fields: Vec<_> = heading.split(", ").collect();
    let [black, white, date, result] = fields[..] else { panic!("bad heading: {heading}") };
    let mut record = Record::study(game(Rule::Renju, moves));
    record.first = Player::Person(black.into());
    record.second = Player::Person(white.into());
    record.details.date = date.into();
    record.stated_result = match result {
        "1-0" => Some(GameResult::Win(Colour::Black)),
        "0-1" => Some(GameResult::Win(Colour::White)),
        "draw" => Some(GameResult::Draw),
        _ => None,
    };
    record
}

/// Makes four games. The first three reach the position `h8 h9 i9 g7`, each turned or ordered in
/// its own way.
pub fn tournament() -> Vec<Record> {
    vec![
        played("Jüri, Mei, 2021-03-05, 1-0", "h8 h9 i9 g7 j10"),
        played("Mei, 中村, 2020-11, 0-1", "h8 g8 g7 i9 f6"),
        played("Olga, Jüri, 2019-05-17, draw", "i9 g7 h8 h9 i8"),
        played("Olga, Mei, , *", "h8 i9 i7"),
    ]
}

/// Makes `count` games of one move, which differ in their first player.
pub fn many(count: usize) -> Vec<Record> {
    let game = |number| played(&format!("P{number}, Q, {}, draw", 2000 + number % 7), "h8");
    (0..count).map(game).collect()
}

/// Returns the players of each game on the page, as in `Jüri-Mei Olga-Jüri`.
pub fn names(hits: &Hits) -> String {
    let players = |hit: &Hit| format!("{}-{}", hit.outline.first, hit.outline.second);
    hits.games.iter().map(players).collect::<Vec<_>>().join(" ")
}

/// A temporary folder for all of the app's files.
pub struct Home {
    folder: TempDir,
}

impl Home {
    /// Makes an empty home.
    #[expect(clippy::new_without_default, reason = "it makes a folder")]
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// Makes a home in which `games` have been imported from the file `cup.ron`.
    pub fn with(games: &[Record]) -> Self {
        let home = Self::new();
        let report = home.import(home.save("cup.ron", games));
        assert_eq!(report.failure, None);
        home
    }

    /// Returns the folder's path.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Returns the app's folders in this home.
    pub fn folders(&self) -> Folders {
        Folders::under(self.path())
    }

    /// Returns the library as a new window has it.
    pub fn library(&self) -> Database {
        Database::new(self.folders())
    }

    /// Writes a file below the home, and returns its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes `games` to a file below the home in the app's own format, and returns its path.
    pub fn save(&self, name: &str, games: &[Record]) -> PathBuf {
        self.write(name, ron::write(games))
    }

    /// Imports a file or a folder.
    pub fn import(&self, path: PathBuf) -> ImportReport {
        self.library().import(&[path], ReadHints::default(), &Stop::default(), |_| {})
    }

    /// Returns the first page of what a new window finds.
    pub fn search(&self, query: &Query) -> Hits {
        let mut library = self.library();
        library.refresh();
        library.search(query, 0, &[])
    }

    /// Returns the first page of all games.
    pub fn all(&self) -> Hits {
        self.search(&Query::default())
    }

    /// Runs statements on `library.db` behind the app's back.
    pub fn sql(&self, sql: &str) {
        let db = rusqlite::Connection::open(self.folders().library()).unwrap();
        db.execute_batch(sql).unwrap();
    }
}
