//! Asking the user for files or a folder: in the system's dialog, or else in a browser of our own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt, io};

use super::search::{JobId, Pending};
use super::{Context, Favour};
use crate::store::Fault;
use crate::store::outside::{self, Entry, Sight};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Want {
    File,
    Files,
    Folder,
    /// A place for a new file, with a name to suggest.
    Save(String),
}

/// A question, and the event that its answer leads to. There is no answer without a path.
pub struct Pick {
    want: Want,
    then: Box<dyn FnOnce(Vec<PathBuf>) -> super::Event + Send>,
}

impl fmt::Debug for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.want.fmt(f)
    }
}

impl super::Event {
    /// Asks the user for paths. Unless they cancel, the event that `then` makes of them follows.
    pub fn pick(want: Want, then: impl FnOnce(Vec<PathBuf>) -> Self + Send + 'static) -> Self {
        Self::Picker(Event::Ask(Pick { want, then: Box::new(then) }))
    }
}

#[derive(Debug)]
pub enum Event {
    Ask(Pick),
    /// None if the user cancelled.
    Picked(Vec<PathBuf>),
    /// The system has no dialog.
    Browse,
    /// Opens this entry of the folder.
    Enter(usize),
    Up,
    /// A name or a path was typed.
    Submit(String),
    /// Takes the folder, or every file in it, or agrees to replace a file.
    Accept,
    Seen(JobId, Result<Sight, Fault>),
}

#[derive(Default)]
pub struct Picker {
    pick: Option<Pick>,
    /// Where the user last was.
    folder: Option<PathBuf>,
    browser: Option<Browser>,
}

pub struct Browser {
    pub want: Want,
    pub folder: PathBuf,
    pub entries: Arc<[Entry]>,
    pub fault: Option<Fault>,
    /// The file that saving would replace, until the user has agreed.
    pub replacing: Option<PathBuf>,
    looking: Option<Pending>,
}

impl Picker {
    pub fn browser(&self) -> Option<&Browser> {
        self.browser.as_ref()
    }

    /// Returns the event that the answer leads to, once there is one.
    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<super::Event> {
        let paths = match event {
            // One question at a time.
            Event::Ask(_) if self.pick.is_some() => return None,
            Event::Ask(pick) => {
                cx.ask_system(Favour::Dialog(pick.want.clone(), self.folder.clone()));
                self.pick = Some(pick);
                return None;
            }
            Event::Browse => {
                let folder = self.folder.clone().or_else(env::home_dir).unwrap_or(".".into());
                self.browser = Some(Browser::new(self.pick.as_ref()?.want.clone(), folder, cx));
                return None;
            }
            Event::Picked(paths) => paths,
            event => self.browser.as_mut()?.update(event, cx)?,
        };
        let (pick, _) = (self.pick.take()?, self.browser.take());
        self.folder = paths.first()?.parent().map(Path::to_owned);
        Some((pick.then)(paths))
    }
}

impl Browser {
    fn new(want: Want, folder: PathBuf, cx: &mut Context) -> Self {
        let (entries, fault, replacing, looking) = Default::default();
        let mut browser = Self { want, folder, entries, fault, replacing, looking };
        browser.look(browser.folder.clone(), cx);
        browser
    }

    /// Returns the answer, once there is one.
    fn update(&mut self, event: Event, cx: &mut Context) -> Option<Vec<PathBuf>> {
        match event {
            Event::Enter(index) => self.look(self.entries.get(index)?.path.clone(), cx),
            Event::Up => self.look(self.folder.parent()?.to_owned(), cx),
            Event::Submit(text) if text.trim().is_empty() => {}
            Event::Submit(text) => self.look(self.resolve(text.trim()), cx),
            Event::Accept => {
                let files = self.entries.iter().filter(|entry| !entry.is_folder);
                return match self.want {
                    Want::Folder => Some(vec![self.folder.clone()]),
                    Want::Files => Some(files.map(|entry| entry.path.clone()).collect()),
                    Want::File | Want::Save(_) => self.replacing.take().map(|path| vec![path]),
                };
            }
            Event::Seen(id, sight) if self.looking.as_ref().is_some_and(|it| it.id() == id) => {
                return self.see(sight).map(|path| vec![path]);
            }
            _ => {}
        }
        None
    }

    fn resolve(&self, typed: &str) -> PathBuf {
        let at_home = || Some(env::home_dir()?.join(Path::new(typed).strip_prefix("~").ok()?));
        at_home().unwrap_or_else(|| self.folder.join(typed))
    }

    fn look(&mut self, path: PathBuf, cx: &mut Context) {
        let extension = match &self.want {
            Want::Save(name) if path.extension().is_none() => Path::new(name).extension(),
            _ => None,
        };
        let completed = extension.map(|extension| path.with_extension(extension));
        let id = self.looking.insert(Pending::new()).id();
        (self.fault, self.replacing) = (None, None);
        cx.run(move || {
            let sight = match (outside::look(&path), completed) {
                (Ok(Sight::Room(_)), Some(completed)) => outside::look(&completed),
                (sight, _) => sight,
            };
            super::Event::Picker(Event::Seen(id, sight))
        });
    }

    fn see(&mut self, sight: Result<Sight, Fault>) -> Option<PathBuf> {
        let fault = |kind| Some(io::Error::from(kind).into());
        match (sight, &self.want) {
            (Ok(Sight::Folder(folder, entries)), _) => {
                (self.folder, self.entries) = (folder, entries.into());
            }
            (Ok(Sight::File(path)), Want::Save(_)) => self.replacing = Some(path),
            (Ok(Sight::File(_)), Want::Folder) => self.fault = fault(io::ErrorKind::NotADirectory),
            (Ok(Sight::File(path)), _) | (Ok(Sight::Room(path)), Want::Save(_)) => {
                return Some(path);
            }
            (Ok(Sight::Room(_)), _) => self.fault = fault(io::ErrorKind::NotFound),
            (Err(fault), _) => self.fault = Some(fault),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;

    use tempfile::TempDir;

    use super::*;
    use crate::app::{self, Effect, Now};
    use crate::store::Settings;

    /// What is picked, relative to a folder that holds `b.sgf`, `.hidden` and `sub/c.sgf`.
    fn browse(want: Want, events: Vec<Event>) -> (Option<Vec<String>>, Picker) {
        let home = TempDir::new().unwrap();
        let root = home.path().canonicalize().unwrap();
        fs::create_dir(root.join("sub")).unwrap();
        for name in ["b.sgf", ".hidden", "sub/c.sgf"] {
            fs::write(root.join(name), "").unwrap();
        }
        let (answer, answers) = mpsc::channel();
        let then = Box::new(move |paths: Vec<PathBuf>| {
            answer.send(paths).unwrap();
            app::Event::Tick
        });
        let mut picker = Picker { folder: Some(root.clone()), ..Picker::default() };
        let mut cx = Context::new(Settings::default(), 0, Now::read());
        for event in [Event::Ask(Pick { want, then }), Event::Browse].into_iter().chain(events) {
            picker.update(event, &mut cx);
            for effect in cx.take_effects() {
                if let Effect::Errand(errand) = effect
                    && let app::Event::Picker(seen) = errand()
                {
                    picker.update(seen, &mut cx);
                }
            }
        }
        let relative =
            |path: &PathBuf| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (answers.try_recv().ok().map(|paths| paths.iter().map(relative).collect()), picker)
    }

    fn picked(want: Want, events: Vec<Event>) -> Option<String> {
        browse(want, events).0.map(|paths| paths.join(" "))
    }

    fn typed(text: &str) -> Event {
        Event::Submit(text.into())
    }

    #[test]
    fn files_and_folders_are_picked_by_clicking_or_typing() {
        use Event::{Accept, Enter, Up};
        assert_eq!(picked(Want::File, vec![Enter(0), Enter(0)]).unwrap(), "sub/c.sgf");
        assert_eq!(picked(Want::File, vec![Enter(0), Up, Enter(1)]).unwrap(), "b.sgf");
        assert_eq!(picked(Want::File, vec![typed("sub/.."), typed("b.sgf")]).unwrap(), "b.sgf");
        assert_eq!(picked(Want::Files, vec![Accept]).unwrap(), "b.sgf");
        assert_eq!(picked(Want::Folder, vec![Enter(1), Enter(0), Accept]).unwrap(), "sub");
        assert_eq!(picked(Want::File, vec![Event::Picked(vec![]), Enter(1)]), None);
    }

    #[test]
    fn a_missing_file_is_named_and_the_browser_stays() {
        for name in ["nothing.sgf", "no/such/folder"] {
            let (paths, picker) = browse(Want::File, vec![typed(name)]);
            let fault = picker.browser().unwrap().fault.as_ref().unwrap();
            assert_eq!((paths, fault.kind), (None, io::ErrorKind::NotFound));
        }
    }

    #[test]
    fn saving_adds_the_extension_and_asks_before_it_replaces() {
        let save = |events| picked(Want::Save("game.sgf".into()), events);
        assert_eq!(save(vec![typed("sub"), typed("new")]).unwrap(), "sub/new.sgf");
        assert_eq!(save(vec![typed("b")]), None);
        assert_eq!(save(vec![typed("b"), Event::Accept]).unwrap(), "b.sgf");
        assert_eq!(save(vec![typed("b"), Event::Enter(0), Event::Accept]), None);
    }
}
