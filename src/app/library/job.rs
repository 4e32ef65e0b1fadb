//! What the library's threads do.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{Event, Work};
use crate::app::{self, Post};
use crate::engine::Stop;
use crate::game::Rule;
use crate::library::{Collection, Hits, ImportedId, Library, Query, Removal, Report, Trouble};
use crate::store::{Folders, SavedGame};

pub enum Job {
    Search {
        query: Box<Query>,
        page: usize,
        held: Vec<SavedGame>,
        refresh: bool,
    },
    Load(ImportedId),
    Edit(Edit),
    /// With the rule for games that name none.
    Work(Work, Rule, Stop),
    /// See [`Library::forget`].
    Forget,
}

pub enum Edit {
    Rename(ImportedId, String),
    Delete(ImportedId),
    Remove(Collection),
    Restore(Removal),
}

impl Job {
    pub(super) fn run(self, library: &mut Library, post: impl Fn(Event)) {
        post(match self {
            Self::Search { query, page, held, refresh } => {
                let hits = guarded(|| {
                    if refresh {
                        library.refresh();
                    }
                    Ok(library.search(&query, page, &held))
                });
                Event::Found(
                    hits.unwrap_or_else(|it| Hits { trouble: Some(it), ..Hits::default() }).into(),
                )
            }
            Self::Load(id) => Event::Loaded(guarded(|| library.load(id)).map(Box::new)),
            Self::Edit(edit) => Event::Edited(guarded(|| match edit {
                Edit::Rename(id, title) => library.rename(id, &title).map(|()| None),
                Edit::Delete(id) => library.delete(id).map(Some),
                Edit::Remove(collection) => library.remove(collection).map(Some),
                Edit::Restore(removal) => library.restore(&removal).map(|()| None),
            })),
            Self::Work(work, rule, stop) => {
                let tell = |report: &Report| post(Event::Progress(report.clone()));
                let report = guarded(|| match work {
                    Work::Import(paths) => Ok(library.import(&paths, rule, &stop, tell)),
                    Work::Rebuild => Ok(library.rebuild(&stop, tell)),
                });
                Event::Finished(
                    report.unwrap_or_else(|it| Report { trouble: Some(it), ..Report::default() }),
                )
            }
            Self::Forget => return library.forget(),
        });
    }

    fn renames(&self) -> Option<ImportedId> {
        if let Self::Edit(Edit::Rename(id, _)) = self { Some(*id) } else { None }
    }
}

/// A panic becomes a message, not a screen that waits for ever.
fn guarded<T>(work: impl FnOnce() -> Result<T, Trouble>) -> Result<T, Trouble> {
    let fault = |_| Err(Trouble::Disk(io::Error::other("an internal error").into()));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault)
}

/// Does short jobs in order on one thread, and long work on a thread of its own. Dropping it waits
/// for the last edit, but not for an import, which is safe to cut off.
pub struct Librarian {
    folders: Folders,
    post: Post,
    desk: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl Librarian {
    pub fn spawn(folders: Folders, post: Post) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (mut library, answer) = (Library::new(folders.clone()), post.clone());
        let thread = thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let mut waiting = [first].into_iter().chain(queue.try_iter()).peekable();
                while let Some(job) = waiting.next() {
                    // Saving can be slower than typing, so only the latest name is saved.
                    let renamed = job.renames();
                    if renamed.is_none() || waiting.peek().and_then(Job::renames) != renamed {
                        job.run(&mut library, |event| answer(app::Event::Library(event)));
                    }
                }
            }
        });
        Self { folders, post, desk: Some((jobs, thread)) }
    }

    pub fn ask(&self, job: Job) {
        if let Job::Work(..) = job {
            let (mut library, post) = (Library::new(self.folders.clone()), self.post.clone());
            thread::spawn(move || job.run(&mut library, |event| post(app::Event::Library(event))));
        } else if let Some((jobs, _)) = &self.desk {
            // The thread lives as long as this sender.
            let _ = jobs.send(job);
        }
    }
}

impl Drop for Librarian {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.desk.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
