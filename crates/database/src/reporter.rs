//! Gathers the report of an import or a rebuild, and passes it on while the work runs.

use std::path::Path;
use std::time::{Duration, Instant};

use gomoku_engine::Stop;
use gomoku_library::{ImportIssue, ImportIssueKind, ImportReport, LibraryError};

use crate::error::DbResult;

/// Beyond this many, issues are only counted.
const MAX_LISTED_ISSUES: usize = 200;
/// Files that hold no game may fill only part of the list, so that a folder full of pictures leaves
/// room for the real faults.
const MAX_LISTED_OTHER_FILES: usize = MAX_LISTED_ISSUES / 2;
const TIME_BETWEEN_UPDATES: Duration = Duration::from_millis(100);

/// A long job's link to the user, who watches its progress and may cancel it.
pub struct Reporter<'a> {
    pub report: ImportReport,
    stop: &'a Stop,
    on_progress: &'a mut dyn FnMut(&ImportReport),
    last_update: Option<Instant>,
}

impl<'a> Reporter<'a> {
    pub fn new(stop: &'a Stop, on_progress: &'a mut dyn FnMut(&ImportReport)) -> Self {
        Self { report: ImportReport::default(), stop, on_progress, last_update: None }
    }

    pub fn is_cancelled(&self) -> bool {
        self.stop.is_raised()
    }

    /// Notes how far the job has come. Call it as often as you like: the user gets an update only
    /// now and then.
    pub fn set_fraction_done(&mut self, fraction: f32) {
        self.report.fraction_done = fraction;
        if self.last_update.is_none_or(|time| time.elapsed() >= TIME_BETWEEN_UPDATES) {
            self.last_update = Some(Instant::now());
            (self.on_progress)(&self.report);
        }
    }

    pub fn add_issue(&mut self, path: &Path, kind: ImportIssueKind) {
        let report = &mut self.report;
        let mut is_listed = report.issues.len() < MAX_LISTED_ISSUES;
        match kind {
            ImportIssueKind::LeftOut(_) => report.left_out += 1,
            ImportIssueKind::NoGame => {
                report.other_files += 1;
                is_listed = is_listed && report.other_files <= MAX_LISTED_OTHER_FILES;
            }
            // Warnings have no count of their own.
            ImportIssueKind::Warning(_) => {}
        }
        if is_listed {
            report.issues.push(ImportIssue { path: path.into(), kind });
        } else {
            report.more_issues += 1;
        }
    }

    /// Returns the final report of a job that ended with `outcome`.
    pub fn finish(self, outcome: DbResult<()>) -> ImportReport {
        let failure = outcome.err().map(LibraryError::from);
        ImportReport { cancelled: self.stop.is_raised(), failure, ..self.report }
    }
}
