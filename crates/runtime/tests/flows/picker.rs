//! The app's own file browser.

use std::io;

use gomoku_app::picker::{Event, Purpose};

use super::{Home, Rig, Settings};

/// What is picked, relative to a folder that holds `b.sgf`, `.hidden` and `sub/c.sgf`.
fn browse(purpose: Purpose, events: Vec<Event>) -> (Option<String>, Rig) {
    let (mut rig, mut picked) = (Rig::at(Home::new(), Settings::default()), None);
    let [file, ..] = ["b.sgf", ".hidden", "sub/c.sgf"].map(|name| rig.home.write(name, ""));
    let root = file.parent().unwrap().canonicalize().unwrap();
    rig.app.picker.folder = Some(root.clone());
    rig.send(gomoku_app::Event::Pick(purpose));
    rig.work();
    // The picker is asked directly, so that nothing is done with its answer.
    for event in events {
        picked = picked.or(rig.app.picker.update(event, &mut rig.app.cx));
        rig.send(gomoku_app::Event::Tick);
        for event in rig.run_next().unwrap_or_default() {
            let gomoku_app::Event::Reply(mut reply) = event else { panic!() };
            picked = picked.or(rig.app.picker.hear(&mut reply, &mut rig.app.cx));
        }
    }
    let relative = |path: &std::path::PathBuf| {
        path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/")
    };
    (picked.map(|(_, paths)| paths.iter().map(relative).collect::<Vec<_>>().join(" ")), rig)
}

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
fn a_missing_file_is_named_and_the_browser_stays() {
    for name in ["nothing.sgf", "no/such/folder"] {
        let (paths, rig) = browse(Purpose::Open, vec![typed(name)]);
        let fault = rig.app.picker.browser.as_ref().unwrap().fault.as_ref().unwrap();
        assert_eq!((paths, fault.kind), (None, io::ErrorKind::NotFound));
    }
}

#[test]
fn saving_adds_the_extension_and_asks_before_it_replaces() {
    let save = |events| picked(Purpose::Rescue("game.sgf".into()), events);
    assert_eq!(save(vec![typed("sub"), typed("new")]).unwrap(), "sub/new.sgf");
    assert_eq!(save(vec![typed("b")]), None);
    assert_eq!(save(vec![typed("b"), Event::Accept]).unwrap(), "b.sgf");
    assert_eq!(save(vec![typed("b"), Event::Enter(0), Event::Accept]), None);
}
