//! The app's own file browser.

use std::io;
use std::path::PathBuf;

use gomoku_app::Effect;
use gomoku_app::services::picker::{Event, Purpose};
use gomoku_app::task::{FileTask, ImportJob, LibraryTask, Task};
use gomoku_store::FileOrText;

use super::{Home, Rig, Settings};

/// Browses a folder that holds `b.sgf`, `.hidden` and `sub/c.sgf`. Returns the paths that the app
/// then goes on to use, relative to that folder, and the rig. The folder's entry 0 is `sub`, and
/// its entry 1 is `b.sgf`.
fn browse(purpose: Purpose, events: Vec<Event>) -> (Option<String>, Rig) {
    let mut rig = Rig::at(Home::new(), Settings::default());
    let file = rig.home.write("b.sgf", "");
    rig.home.write(".hidden", "");
    rig.home.write("sub/c.sgf", "");
    let root = file.parent().unwrap().canonicalize().unwrap();
    rig.pick(purpose, &root);

    let mut paths = None;
    for event in events {
        rig.send(gomoku_app::Event::Picker(event));
        while let Some(effect) = rig.queued_effects.front() {
            paths = paths.or(paths_used_by(effect));
            let replies = rig.run_next_effect().unwrap();
            rig.send_all(replies);
        }
    }
    let relative = |path: &PathBuf| {
        let within_root = path.strip_prefix(&root).unwrap();
        within_root.to_string_lossy().replace('\\', "/")
    };
    (paths.map(|paths| paths.iter().map(relative).collect::<Vec<_>>().join(" ")), rig)
}

fn paths_used_by(effect: &Effect) -> Option<Vec<PathBuf>> {
    let Effect::Start(task) = effect else { return None };
    match task.as_ref() {
        Task::File(FileTask::Open { origin: FileOrText::File { path, .. }, .. })
        | Task::File(FileTask::WriteBytes { path, .. }) => Some(vec![path.clone()]),
        Task::Library(LibraryTask::Import { job: ImportJob::Import(paths), .. }) => {
            Some(paths.clone())
        }
        _ => None,
    }
}

/// The paths that [`browse`] returns. `Enter(n)` clicks entry `n` of the folder that is shown.
fn picked(purpose: Purpose, events: Vec<Event>) -> Option<String> {
    browse(purpose, events).0
}

fn typed(text: &str) -> Event {
    Event::Submit(text.into())
}

#[test]
fn files_and_folders_are_picked_by_clicking_or_typing() {
    use Event::{Accept, Enter, Up};
    assert_eq!(picked(Purpose::Open, vec![Enter(0), Enter(0)]).unwrap(), "sub/c.sgf");
    assert_eq!(picked(Purpose::Open, vec![Enter(0), Up, Enter(1)]).unwrap(), "b.sgf");
    assert_eq!(picked(Purpose::Open, vec![typed("sub/.."), typed("b.sgf")]).unwrap(), "b.sgf");
    assert_eq!(picked(Purpose::ImportFiles, vec![Accept]).unwrap(), "b.sgf");
    assert_eq!(picked(Purpose::ImportFolder, vec![Enter(1), Enter(0), Accept]).unwrap(), "sub");
    assert_eq!(picked(Purpose::Open, vec![Event::Cancel, Enter(1)]), None);
}

#[test]
fn a_missing_file_is_reported_and_the_browser_stays() {
    for name in ["nothing.sgf", "no/such/folder"] {
        let (paths, rig) = browse(Purpose::Open, vec![typed(name)]);
        let error = rig.app.picker.browser.as_ref().unwrap().error.as_ref().unwrap();
        assert_eq!((paths, error.kind), (None, io::ErrorKind::NotFound));
    }
}

#[test]
fn saving_adds_the_extension_and_asks_before_it_replaces() {
    let save = |events| picked(Purpose::Export("game.sgf".into(), [].into()), events);
    assert_eq!(save(vec![typed("sub"), typed("new")]).unwrap(), "sub/new.sgf");
    // `b.sgf` exists. It is replaced only by an Accept that directly answers the question.
    assert_eq!(save(vec![typed("b")]), None);
    assert_eq!(save(vec![typed("b"), Event::Accept]).unwrap(), "b.sgf");
    assert_eq!(save(vec![typed("b"), Event::Enter(0), Event::Accept]), None);
}
