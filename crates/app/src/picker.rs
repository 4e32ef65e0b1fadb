//! Asking the user for files or a folder: in the system's dialog, or else in a browser of our own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use gomoku_library::Selection;
use gomoku_store::Fault;
use gomoku_store::outside::{Entry, Sight};

use super::context::Context;
use super::pending::{Pending, Reply};
use super::task::{Task, Want};

/// What the paths are for. Where a file is to be made, this has a name to suggest.
pub enum Purpose {
    Open,
    Export(String, Arc<[u8]>),
    ExportGames(String, Selection),
    MergeIntoBook,
    ImportFiles,
    ImportFolder,
    AddEngine,
    Problems,
    /// For the games that keep the app from quitting.
    Rescue(String),
}

impl Purpose {
    fn want(&self) -> Want {
        match self {
            Self::Open | Self::AddEngine | Self::Problems | Self::MergeIntoBook => Want::File,
            Self::ImportFiles => Want::Files,
            Self::ImportFolder => Want::Folder,
            Self::Export(name, _) | Self::ExportGames(name, _) | Self::Rescue(name) => {
                Want::Save(name.clone())
            }
        }
    }
}

pub type Picked = (Purpose, Vec<PathBuf>);

/// What the user does in our own browser.
pub enum Event {
    /// Opens this entry of the folder.
    Enter(usize),
    Up,
    /// A name or a path was typed.
    Submit(String),
    /// Takes the folder, or every file in it, or agrees to replace a file.
    Accept,
    Cancel,
}

#[derive(Default)]
pub struct Picker {
    purpose: Option<Purpose>,
    dialog: Option<Pending<Option<Vec<PathBuf>>>>,
    /// Where the user last was.
    pub folder: Option<PathBuf>,
    pub browser: Option<Browser>,
}

pub struct Browser {
    pub want: Want,
    pub folder: PathBuf,
    pub entries: Arc<[Entry]>,
    pub fault: Option<Fault>,
    /// The file that saving would replace, until the user has agreed.
    pub replacing: Option<PathBuf>,
    looking: Option<Pending<Result<Sight, Fault>>>,
}

impl Picker {
    /// One question is asked at a time.
    pub(super) fn ask(&mut self, purpose: Purpose, cx: &mut Context) {
        if self.purpose.is_none() {
            self.dialog =
                Some(cx.start(|to| Task::ShowDialog(purpose.want(), self.folder.clone(), to)));
            self.purpose = Some(purpose);
        }
    }

    pub fn update(&mut self, event: Event, cx: &mut Context) -> Option<Picked> {
        let paths = self.browser.as_mut()?.update(event, cx)?;
        self.finish(paths)
    }

    pub fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Picked> {
        let paths = match reply.settle(&mut self.dialog) {
            Some(Ok(Some(paths))) => paths,
            Some(_) => {
                let folder = self.folder.clone().or_else(env::home_dir).unwrap_or(".".into());
                self.browser = Some(Browser::new(self.purpose.as_ref()?.want(), folder, cx));
                return None;
            }
            None => {
                let browser = self.browser.as_mut()?;
                let sight = reply.settle(&mut browser.looking)?.ok()?;
                vec![browser.see(sight)?]
            }
        };
        self.finish(paths)
    }

    /// With no paths, the user has cancelled.
    fn finish(&mut self, paths: Vec<PathBuf>) -> Option<Picked> {
        let (purpose, _) = (self.purpose.take()?, self.browser.take());
        self.folder = paths.first()?.parent().map(Path::to_owned);
        Some((purpose, paths))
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
            Event::Cancel => return Some(Vec::new()),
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
        self.looking = Some(cx.start(|to| Task::Look(path, completed, to)));
        (self.fault, self.replacing) = (None, None);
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
