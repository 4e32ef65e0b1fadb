//! Games, and a home folder to keep them in, for tests.

use std::fs;
use std::path::PathBuf;

use gomoku_engine::Stop;
use gomoku_record::{GameResult, ReadHints, Record, ron};
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Player, Rule};
use tempfile::TempDir;

use super::*;

/// A Renju game from another program. `heading` is `black, white, date, result`.
pub fn played(heading: &str, moves: &str) -> Record {
    let [black, white, date, result] = Vec::from_iter(heading.split(", "))[..] else { panic!() };
    let mut record = Record::study(game(Rule::Renju, moves));
    [record.first, record.second] = [black, white].map(|name| Player::Person(name.into()));
    record.details.date = date.into();
    record.stated_result = match result {
        "1-0" => Some(GameResult::Win(Colour::Black)),
        "0-1" => Some(GameResult::Win(Colour::White)),
        "draw" => Some(GameResult::Draw),
        _ => None,
    };
    record
}

/// Three of them reach one position, each turned or ordered in its own way.
pub fn tournament() -> Vec<Record> {
    vec![
        played("Jüri, Mei, 2021-03-05, 1-0", "h8 h9 i9 g7 j10"),
        played("Mei, 中村, 2020-11, 0-1", "h8 g8 g7 i9 f6"),
        played("Olga, Jüri, 2019-05-17, draw", "i9 g7 h8 h9 i8"),
        played("Olga, Mei, , *", "h8 i9 i7"),
    ]
}

/// As many different games as are asked for.
pub fn many(count: usize) -> Vec<Record> {
    (0..count).map(|n| played(&format!("P{n}, Q, {}, draw", 2000 + n % 7), "h8")).collect()
}

pub struct Home(pub TempDir);

impl Home {
    #[expect(clippy::new_without_default, reason = "it makes a folder")]
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    /// As a new window has it.
    pub fn library(&self) -> Database {
        Database::new(self.folders())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn save(&self, name: &str, games: &[Record]) -> PathBuf {
        self.write(name, ron::write(games))
    }

    pub fn import(&self, path: PathBuf) -> ImportReport {
        self.library().import(&[path], ReadHints::default(), &Stop::default(), |_| {})
    }

    pub fn with(games: &[Record]) -> Self {
        let home = Self::new();
        assert_eq!(home.import(home.save("cup.ron", games)).failure, None);
        home
    }

    pub fn search(&self, query: &Query) -> Hits {
        let mut library = self.library();
        library.refresh();
        library.search(query, 0, &[])
    }

    pub fn all(&self) -> Hits {
        self.search(&Query::default())
    }

    pub fn sql(&self, sql: &str) {
        rusqlite::Connection::open(self.folders().library()).unwrap().execute_batch(sql).unwrap();
    }
}

pub fn names(hits: &Hits) -> String {
    let name = |hit: &Hit| format!("{}-{}", hit.outline.first, hit.outline.second);
    hits.games.iter().map(name).collect::<Vec<_>>().join(" ")
}
