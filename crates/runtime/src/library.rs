//! Runs the tasks on the library of games.

use std::path::Path;

use gomoku_app::job::ReviewGame;
use gomoku_app::task::{
    Backlog, BacklogProgress, ImportJob, ImportProgress, LibraryEdit, LibraryTask,
};
use gomoku_coach::insight::ReviewedGame;
use gomoku_database::{Database, PlayedGame};
use gomoku_engine::Stop;
use gomoku_library::{DeletedItem, ImportReport, LibraryError, Selection};
use gomoku_record::{ExportFormat, ReadHints};
use gomoku_rules::Rule;
use gomoku_store::{Folders, IoError, SavedGame, user_files};

use crate::Runtime;
use crate::search::cached_or_new_review;
use crate::worker::Replier;

/// The *backlog* is the player's games that have no review yet. Only so many of the latest games
/// are looked at for it.
const LONGEST_BACKLOG: usize = 50;

impl Runtime {
    pub(crate) fn start_library_task(&self, task: LibraryTask) {
        let folders = self.folders.clone();
        match task {
            LibraryTask::Search { request, ticket } => {
                self.library.run(self.replier(ticket), move |library, _| {
                    if request.refresh {
                        library.refresh();
                    }
                    library.search(&request.query, request.page, &request.unsaved)
                });
            }
            LibraryTask::CountPlayerStats { query, unsaved, ticket } => {
                self.library.run(self.replier(ticket), move |library, stop| {
                    library.player_stats(query, &unsaved, stop)
                });
            }
            LibraryTask::LoadImported { id, ticket } => {
                self.library.run(self.replier(ticket), move |library, _| library.load_game(id));
            }
            LibraryTask::Edit { edit, ticket } => {
                self.library.run(self.replier(ticket), |library, _| apply(edit, library));
            }
            LibraryTask::Export { path, selection, unsaved, ticket } => {
                self.library.run(self.replier(ticket), move |library, stop| {
                    export(library, &path, &selection, &unsaved, stop)
                });
            }
            // The player's own games are all that is remembered, and a rebuilt index lacks them.
            LibraryTask::ClearCache => {
                self.library
                    .run_silently(self.mailbox.clone(), |library| library.forget_own_games());
            }
            // An import and the review of the backlog take long, so each opens the library on a
            // thread of its own.
            LibraryTask::Import { job, usual_rule, ticket } => {
                let replier = self.replier(ticket);
                replier.spawn_streaming(move |replier| import(folders, job, usual_rule, replier));
            }
            LibraryTask::ReviewBacklog { backlog, ticket } => {
                let replier = self.replier(ticket);
                replier.spawn_streaming(move |replier| review_backlog(&folders, &backlog, replier));
            }
        }
    }
}

/// Makes the edit. Returns what is needed to undo it, if it has removed something.
fn apply(edit: LibraryEdit, library: &mut Database) -> Result<Option<DeletedItem>, LibraryError> {
    match edit {
        LibraryEdit::SetHeading(id, heading) => {
            library.set_heading(id, &heading)?;
            Ok(None)
        }
        LibraryEdit::DeleteGame(id) => Ok(Some(library.delete_game(id)?)),
        LibraryEdit::RemoveCollection(collection) => {
            Ok(Some(library.remove_collection(collection)?))
        }
        LibraryEdit::RemoveBook(metadata) => {
            library.books().delete(metadata.id)?;
            Ok(Some(DeletedItem::Book(metadata)))
        }
        LibraryEdit::Restore(deleted) => {
            library.restore(&deleted)?;
            Ok(None)
        }
    }
}

fn export(
    library: &mut Database,
    path: &Path,
    selection: &Selection,
    unsaved: &[SavedGame],
    stop: &Stop,
) -> Result<(), IoError> {
    let target = ExportFormat::for_path(path).unwrap_or(ExportFormat::Sgf);
    let bytes = library.export(selection, unsaved, target, stop)?;
    // An export that was stopped has only some of the games, and is not written.
    if !stop.is_raised() {
        user_files::write(path, &bytes)?;
    }
    Ok(())
}

fn import(folders: Folders, job: ImportJob, usual_rule: Rule, replier: &Replier<ImportProgress>) {
    let mut library = Database::new(folders);
    let on_progress = |report: &ImportReport| replier.send(ImportProgress::Running(report.clone()));
    let report = match job {
        ImportJob::Import(paths) => {
            let hints = ReadHints { usual_rule: Some(usual_rule), ..ReadHints::default() };
            library.import(&paths, hints, replier.stop(), on_progress)
        }
        ImportJob::Rebuild => library.rebuild(replier.stop(), on_progress),
    };
    replier.send(ImportProgress::Finished(report));
}

/// Reviews the games of the backlog, the newest first, and replies with each.
fn review_backlog(folders: &Folders, backlog: &Backlog, replier: &Replier<BacklogProgress>) {
    // The other cores are left to the window.
    const THREADS: usize = 1;

    let stop = replier.stop();
    let mut library = Database::new(folders.clone());
    let mut games = library.latest_played(&backlog.names, &backlog.unsaved, LONGEST_BACKLOG, stop);
    // The reviews take long, and need no database.
    drop(library);
    games.retain(|game| !backlog.reviewed.contains(&game.key));
    while let Some(PlayedGame { key, seat, record }) = games.pop() {
        if stop.is_raised() {
            return;
        }
        replier.send(BacklogProgress::GamesLeft(games.len() + 1));
        let job = ReviewGame::of(&record);
        let review = cached_or_new_review(&job, &folders.reviews(), THREADS, stop, &|_| {});
        if !stop.is_raised()
            && let Some(reviewed) = ReviewedGame::new(&record, seat, &review)
        {
            replier.send(BacklogProgress::Reviewed(key, reviewed));
        }
    }
    replier.send(BacklogProgress::Finished);
}
