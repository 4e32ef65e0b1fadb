//! Tests of the store on real files. Each test has a temporary home folder, and each [`Store`] that
//! it opens there stands for one window of the app.

mod games;
mod lessons;
mod progress;
mod reviews;
mod settings;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gomoku_coach::progress::Progress;
use gomoku_record::Record;
use gomoku_rules::testing::game;
use gomoku_rules::{Game, Player, Rule};
use tempfile::TempDir;

use crate::{Folders, GameId, OpenedStore, Store, StoreReply, StoreRequest};

/// Returns the text of a frozen file in `tests/samples`.
fn sample(name: &str) -> String {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/samples");
    fs::read_to_string(samples.join(name)).unwrap()
}

/// A temporary folder for all of the app's files.
struct Home {
    folder: TempDir,
}

impl Home {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    fn with_file(name: &str, text: &str) -> Self {
        let home = Self::new();
        home.write(name, text);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        crate::file::create_parent(&self.path(name)).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn folders(&self) -> Folders {
        Folders::under(self.folder.path())
    }

    fn open(&self) -> OpenedStore {
        Store::open(self.folders())
    }

    fn new_window(&self) -> Store {
        self.open().store
    }

    fn game_files(&self) -> Vec<PathBuf> {
        files_in(&self.path("games"))
    }

    /// Returns the progress that a new window finds.
    fn progress(&self) -> Progress {
        let mut window = self.new_window();
        // Saving empty progress adds nothing, and makes the store reply with what the file has.
        window.handle(StoreRequest::SaveProgress(Progress::default()));
        match window.flush().pop() {
            Some(StoreReply::Progress(progress)) => progress,
            other => panic!("{other:?}"),
        }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Makes a record of a game between two people with no names.
fn record_of(game: Game) -> Arc<Record> {
    Arc::new(Record::new(Player::Person(String::new()), Player::Person(String::new()), game))
}

fn save_game(window: &mut Store, id: GameId, moves: &str) -> Vec<StoreReply> {
    window.handle(StoreRequest::SaveGame(id, record_of(game(Rule::Freestyle, moves))));
    window.flush()
}

#[test]
fn every_kind_of_file_is_mended_after_a_power_cut() {
    let home = Home::with_file("settings.ron", &sample("settings-1.ron"));
    let OpenedStore { mut store, settings, .. } = home.open();
    save_game(&mut store, GameId::fresh(), "h8 i9");
    store.handle(StoreRequest::SaveProgress(Progress { best_run: 3, ..Progress::default() }));
    store.handle(StoreRequest::SaveSettings(settings));
    store.flush();
    drop(store);

    for (kind, path) in [
        ("games", home.game_files().remove(0)),
        ("settings", home.path("settings.ron")),
        ("progress", home.path("progress.ron")),
    ] {
        let spares_folder = home.folders().spares(kind);
        assert!(files_in(&spares_folder).is_empty());

        // A power cut leaves half of the file, and its spare.
        let whole = fs::read(&path).unwrap();
        let spare = spares_folder.join(path.file_name().unwrap()).with_added_extension("1");
        fs::write(spare, &whole).unwrap();
        fs::write(&path, &whole[..whole.len() / 2]).unwrap();

        // Opening the store mends the file.
        home.open();
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}
