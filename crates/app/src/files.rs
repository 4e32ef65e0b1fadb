//! Opening, pasting and writing the user's own files, from whichever screen.

use std::path::PathBuf;
use std::sync::Arc;

use gomoku_coach::puzzle::OwnProblems;
use gomoku_library::Selection;
use gomoku_store::opened::Origin;
use gomoku_store::{BadFile, Fault, Problem, outside};

use super::context::Context;
use super::notice::Notice;
use super::pending::{Pending, Reply};
use super::screens::Route;
use super::screens::book::Opening;
use super::screens::learn::Plan;
use super::task::{Opened, Task};

/// A task, with the name of its file.
type Named<T> = (String, Pending<T>);

#[derive(Default)]
pub struct Files {
    pasting: Option<Pending<Option<Origin>>>,
    reading: Option<Named<Result<Opened, Problem>>>,
    posing: Option<Named<Result<OwnProblems, Problem>>>,
    writing: Vec<Named<Result<(), Fault>>>,
}

impl Files {
    pub(super) fn open(&mut self, origin: Origin, cx: &mut Context) {
        let rule = cx.settings.rule;
        self.reading = Some((origin.name(), cx.start(|to| Task::Open(origin, rule, to))));
    }

    pub fn pose(&mut self, path: PathBuf, cx: &mut Context) {
        let rule = cx.settings.rule;
        self.posing =
            Some((outside::name(&path), cx.start(|to| Task::ReadProblems(path, rule, to))));
    }

    /// The name of the file that is being read.
    pub fn reading(&self) -> Option<&str> {
        self.reading.as_ref().map(|it| &*it.0).or(self.posing.as_ref().map(|it| &*it.0))
    }

    pub(super) fn paste(&mut self, cx: &mut Context) {
        self.pasting = Some(cx.start(Task::Paste));
    }

    pub(super) fn give_up_reading(&mut self) {
        (self.pasting, self.reading, self.posing) = (None, None, None);
    }

    pub(super) fn write(&mut self, path: PathBuf, bytes: Arc<[u8]>, cx: &mut Context) {
        self.writing.push((outside::name(&path), cx.start(|to| Task::WriteBytes(path, bytes, to))));
    }

    pub(super) fn write_games(&mut self, path: PathBuf, selection: Selection, cx: &mut Context) {
        let (name, held) = (outside::name(&path), cx.recent.games.clone());
        self.writing.push((name, cx.start(|to| Task::WriteSelection(path, selection, held, to))));
    }

    /// Returns the screen for what was read.
    pub(super) fn hear_read(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Route> {
        match reply.settle(&mut self.pasting) {
            Some(Ok(Some(origin))) => self.open(origin, cx),
            Some(Ok(None)) => cx.notices.show(Notice::NoClipboard),
            _ => {}
        }
        if let Some((name, problems)) = read(&mut self.posing, reply, cx) {
            return Some(Route::Practice(Plan::File(name, problems)));
        }
        Some(match read(&mut self.reading, reply, cx)?.1 {
            Opened::Games(games, contents) => Route::File(games, contents.into()),
            Opened::Book(cover, book, contents) => Route::Book(
                Opening { contents: contents.into(), ..Opening::of(cover, book) }.into(),
            ),
        })
    }

    /// Returns the name of the file that was written.
    pub(super) fn hear_written(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<String> {
        let (name, written) = reply.settle_one_of(&mut self.writing)?;
        let Err(fault) = written.ok()? else { return Some(name) };
        cx.notices.show(Notice::NotExported(name, fault));
        None
    }
}

/// With the file's name. If it could not be read, the user is told why.
fn read<T: 'static>(
    slot: &mut Option<Named<Result<T, Problem>>>,
    reply: &mut Reply,
    cx: &mut Context,
) -> Option<(String, T)> {
    match (slot.as_ref()?.1.accept(reply)?, slot.take()?.0) {
        (Ok(Ok(value)), name) => return Some((name, value)),
        (Ok(Err(problem)), name) => cx.notices.show(Notice::NotOpened(BadFile { name, problem })),
        (Err(_), _) => {}
    }
    None
}
