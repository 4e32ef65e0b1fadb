//! An import of games into the library, or a rebuilding of its database, which reports in the same
//! way.

use gomoku_library::{ImportReport, LibraryError};
use gomoku_rules::Rule;

use crate::context::Context;
use crate::pending::{Pending, Reply};
use crate::task::{ImportJob, ImportProgress, LibraryTask};

/// An import or a rebuild, under way or ended.
pub struct ImportStatus {
    pub is_rebuild: bool,
    /// The rule that a game is judged by if its file names none.
    pub usual_rule: Rule,
    /// What has been done so far.
    pub report: ImportReport,
    running: Option<Pending<ImportProgress>>,
}

impl ImportStatus {
    pub(super) fn start(job: ImportJob, cx: &mut Context) -> Self {
        let usual_rule = cx.settings.rule;
        Self {
            is_rebuild: job == ImportJob::Rebuild,
            usual_rule,
            report: ImportReport::default(),
            running: Some(cx.start(|ticket| LibraryTask::Import { job, usual_rule, ticket })),
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Asks the import to stop. It still sends its last report.
    pub(super) fn cancel(&self) {
        if let Some(task) = &self.running {
            task.cancel();
        }
    }

    /// Returns `true` if the import has ended with this reply.
    pub(super) fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> bool {
        let Some(task) = &self.running else { return false };
        let Some(progress) = task.accept(reply) else { return false };
        self.report = match progress {
            // This is the one reply after which more follow.
            Ok(ImportProgress::Running(report)) => {
                self.report = report;
                return false;
            }
            Ok(ImportProgress::Finished(report)) => report,
            Err(panicked) => ImportReport {
                failure: Some(LibraryError::from(panicked)),
                ..ImportReport::default()
            },
        };
        self.running = None;
        if self.is_rebuild {
            // The rebuild ran on a thread of its own, so what the searches remember is out of date.
            cx.start_without_reply(LibraryTask::ClearCache);
        }
        true
    }
}
