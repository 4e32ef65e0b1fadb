//! Our own file browser, for a system that has no file dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use gomoku_store::IoError;
use gomoku_store::user_files::{FolderEntry, PathKind};

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::{DialogKind, FileTask};

/// What the user does in the browser.
pub enum Event {
    /// Opens the folder's entry with this index.
    Enter(usize),
    Up,
    /// A name or a path was typed.
    Submit(String),
    /// Takes the folder, or every file in it, or agrees to replace a file.
    Accept,
    Cancel,
}

/// The folder that is shown, and what the user is asked for.
pub struct Browser {
    pub kind: DialogKind,
    pub folder: PathBuf,
    pub entries: Arc<[FolderEntry]>,
    /// What is wrong with the last path that was entered.
    pub error: Option<IoError>,
    /// The file that saving would replace, until the user has agreed.
    pub replacing: Option<PathBuf>,
    /// The task that finds out what is at the last path that was entered.
    inspecting: Option<Pending<Result<PathKind, IoError>>>,
}

impl Browser {
    pub(super) fn new(kind: DialogKind, folder: PathBuf, cx: &mut Context) -> Self {
        let mut browser = Self {
            kind,
            folder: folder.clone(),
            entries: Arc::default(),
            error: None,
            replacing: None,
            inspecting: None,
        };
        browser.inspect(folder, cx);
        browser
    }

    /// Returns the chosen paths once the user is done, and no paths if they have cancelled.
    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Vec<PathBuf>> {
        let path = match event {
            Event::Enter(index) => self.entries.get(index)?.path.clone(),
            Event::Up => self.folder.parent()?.to_owned(),
            Event::Submit(text) if text.trim().is_empty() => return None,
            Event::Submit(text) => self.resolve(text.trim()),
            Event::Accept => return self.accept(),
            Event::Cancel => return Some(Vec::new()),
        };
        self.inspect(path, cx);
        None
    }

    /// Acts on what is at the path that was entered. Returns the path if it is of the kind that is
    /// asked for, and needs no confirmation.
    pub(super) fn on_reply(&mut self, reply: Reply) -> Option<PathBuf> {
        let found = reply.complete(&mut self.inspecting)?.ok()?;
        match (found, &self.kind) {
            (Ok(PathKind::Folder { path: folder, entries }), _) => {
                self.folder = folder;
                self.entries = entries.into();
            }
            (Ok(PathKind::File(path)), DialogKind::File | DialogKind::Files) => return Some(path),
            (Ok(PathKind::File(path)), DialogKind::Save(_)) => self.replacing = Some(path),
            (Ok(PathKind::File(_)), DialogKind::Folder) => self.fail(io::ErrorKind::NotADirectory),
            // A path is *vacant* if nothing is there yet.
            (Ok(PathKind::Vacant(path)), DialogKind::Save(_)) => return Some(path),
            (Ok(PathKind::Vacant(_)), _) => self.fail(io::ErrorKind::NotFound),
            (Err(error), _) => self.error = Some(error),
        }
        None
    }

    /// The paths that [`Event::Accept`] chooses, if it chooses any at present.
    fn accept(&mut self) -> Option<Vec<PathBuf>> {
        match self.kind {
            DialogKind::Folder => Some(vec![self.folder.clone()]),
            DialogKind::Files => {
                let files = self.entries.iter().filter(|entry| !entry.is_folder);
                Some(files.map(|entry| entry.path.clone()).collect())
            }
            DialogKind::File | DialogKind::Save(_) => self.replacing.take().map(|path| vec![path]),
        }
    }

    /// The path that the user means by `typed`, which may be relative or start with `~`.
    fn resolve(&self, typed: &str) -> PathBuf {
        if let Ok(within_home) = Path::new(typed).strip_prefix("~")
            && let Some(home) = env::home_dir()
        {
            return home.join(within_home);
        }
        self.folder.join(typed)
    }

    /// Starts finding out what is at `path`.
    fn inspect(&mut self, path: PathBuf, cx: &mut Context) {
        // A new file's name may be typed without the extension of the name that was suggested.
        let extension = match &self.kind {
            DialogKind::Save(name) if path.extension().is_none() => Path::new(name).extension(),
            _ => None,
        };
        let fallback = extension.map(|extension| path.with_extension(extension));
        self.inspecting = Some(cx.start(|ticket| FileTask::Inspect { path, fallback, ticket }));
        self.error = None;
        self.replacing = None;
    }

    fn fail(&mut self, kind: io::ErrorKind) {
        self.error = Some(io::Error::from(kind).into());
    }
}
