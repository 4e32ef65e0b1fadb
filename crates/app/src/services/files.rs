//! Opens, pastes and writes the user's own files, from whichever screen.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_coach::puzzle::OwnProblems;
use gomoku_library::Selection;
use gomoku_store::{BadFile, FileError, FileOrText, IoError, user_files};

use crate::context::Context;
use crate::notice::Notice;
use crate::pending::{Panicked, Pending, Reply};
use crate::screens::Route;
use crate::screens::book::BookToOpen;
use crate::screens::learn::PracticePlan;
use crate::task::{ClipboardError, FileTask, LibraryTask, Opened, SystemTask};

/// The tasks on files that are under way.
#[derive(Default)]
pub struct Files {
    pasting: Option<Pending<Result<FileOrText, ClipboardError>>>,
    reading_games: Option<FileInUse<Result<Opened, FileError>>>,
    /// The reading of a file of positions to solve.
    reading_problems: Option<FileInUse<Result<OwnProblems, FileError>>>,
    writing: Vec<FileInUse<Result<(), IoError>>>,
}

/// A file that a task is reading or writing.
struct FileInUse<T> {
    name: String,
    task: Pending<T>,
}

/// A task on a file has succeeded, and the app has something to show for it.
pub(crate) enum FileOutcome {
    /// The file has been read, and this screen shows it.
    Read(Route),
    Written {
        name: String,
    },
}

impl Files {
    /// The name of the file that is being read.
    pub fn reading(&self) -> Option<&str> {
        let games = self.reading_games.as_ref().map(|file| file.name.as_str());
        let problems = self.reading_problems.as_ref().map(|file| file.name.as_str());
        games.or(problems)
    }

    pub(crate) fn open(&mut self, origin: FileOrText, cx: &mut Context) {
        let name = origin.name();
        let usual_rule = cx.settings.rule;
        let task = cx.start(|ticket| FileTask::Open { origin, usual_rule, ticket });
        self.reading_games = Some(FileInUse { name, task });
    }

    pub(crate) fn open_problems(&mut self, path: PathBuf, cx: &mut Context) {
        let name = user_files::display_name(&path);
        let usual_rule = cx.settings.rule;
        let task = cx.start(|ticket| FileTask::ReadProblems { path, usual_rule, ticket });
        self.reading_problems = Some(FileInUse { name, task });
    }

    pub(crate) fn paste(&mut self, cx: &mut Context) {
        self.pasting = Some(cx.start(|ticket| SystemTask::Paste { ticket }));
    }

    pub(crate) fn give_up_reading(&mut self) {
        self.pasting = None;
        self.reading_games = None;
        self.reading_problems = None;
    }

    pub(crate) fn write(&mut self, path: PathBuf, bytes: Arc<[u8]>, cx: &mut Context) {
        let name = user_files::display_name(&path);
        let task = cx.start(|ticket| FileTask::WriteBytes { path, bytes, ticket });
        self.writing.push(FileInUse { name, task });
    }

    pub(crate) fn write_games(&mut self, path: PathBuf, selection: Selection, cx: &mut Context) {
        let name = user_files::display_name(&path);
        // The latest changes to these games may not have reached the disk yet.
        let unsaved = cx.recent.games.clone();
        let task = cx.start(|ticket| LibraryTask::Export { path, selection, unsaved, ticket });
        self.writing.push(FileInUse { name, task });
    }

    /// Handles a task's reply. If the task has failed, a notice tells the user why. For a panic,
    /// the runtime has shown one already.
    pub(crate) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<FileOutcome> {
        match reply.complete(&mut self.pasting) {
            Some(Ok(Ok(origin))) => self.open(origin, cx),
            Some(Ok(Err(ClipboardError))) => cx.notices.show(Notice::NoClipboard),
            Some(Err(Panicked)) | None => {}
        }
        if let Some((_, opened)) = finish_reading(&mut self.reading_games, reply, cx) {
            return Some(FileOutcome::Read(route_to(opened)));
        }
        if let Some((name, problems)) = finish_reading(&mut self.reading_problems, reply, cx) {
            return Some(FileOutcome::Read(Route::Practice(PracticePlan::File { name, problems })));
        }
        self.finish_writing(reply, cx)
    }

    fn finish_writing(&mut self, reply: Reply, cx: &mut Context) -> Option<FileOutcome> {
        let index = self.writing.iter().position(|file| file.task.id() == reply.task)?;
        let FileInUse { name, task } = self.writing.remove(index);
        match task.accept(reply)? {
            Ok(Ok(())) => return Some(FileOutcome::Written { name }),
            Ok(Err(error)) => cx.notices.show(Notice::NotExported(name, error)),
            Err(Panicked) => {}
        }
        None
    }
}

/// Returns the file's name and what it holds, if `reply` is from the task in `slot`. If reading has
/// failed, it shows a notice and returns `None`.
fn finish_reading<T>(
    slot: &mut Option<FileInUse<Result<T, FileError>>>,
    reply: Reply,
    cx: &mut Context,
) -> Option<(String, T)> {
    let FileInUse { name, task } = slot.take_if(|file| file.task.id() == reply.task)?;
    match task.accept(reply)? {
        Ok(Ok(value)) => return Some((name, value)),
        Ok(Err(error)) => cx.notices.show(Notice::NotOpened(BadFile { name, error })),
        Err(Panicked) => {}
    }
    None
}

fn route_to(opened: Opened) -> Route {
    match opened {
        Opened::Games { games, contents } => Route::File(games, contents.into()),
        Opened::Book { metadata, book, contents } => {
            let to_open =
                BookToOpen { contents: contents.into(), ..BookToOpen::new(metadata, book) };
            Route::Book(Box::new(to_open))
        }
    }
}
