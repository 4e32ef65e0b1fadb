//! An import's progress and report, and failure with the database.

use gomoku_app::services::library::{Library, Run};
use gomoku_library::{ImportIssue, ImportIssueKind, LibraryError};
use gomoku_record::ReadError;
use gomoku_store::user_files;

use super::sync;
use crate::gui::ui::{self, LibraryErrorKind as Kind};
use crate::gui::words::file_errors::{self, Access};
use crate::gui::words::{self, one_line};

pub fn show(view: &ui::LibraryView, library: &Library) {
    view.set_task(library.run.as_ref().map(describe).unwrap_or_default());
    let ended = library.run.iter().filter(|run| run.pending.is_none());
    let remarks = ended.flat_map(|run| &run.report.issues);
    view.set_remarks(sync(view.get_remarks(), remarks.map(remark)));
    let lasting = library.hits.as_ref().and_then(|hits| hits.failure.as_ref());
    view.set_failure(library.failure.as_ref().or(lasting).map(failure).unwrap_or_default());
    view.set_failure_passes(library.failure.is_some());
}

fn describe(run: &Run) -> ui::LibraryTask {
    let report = &run.report;
    ui::LibraryTask {
        stage: match (run.pending.is_some(), report.cancelled) {
            (true, _) => ui::TaskStage::Running,
            (false, true) => ui::TaskStage::Cancelled,
            (false, false) => ui::TaskStage::Done,
        },
        rebuild: run.is_rebuild,
        done: report.fraction_done,
        added: report.added as i32,
        duplicates: report.duplicates as i32,
        left_out: report.left_out as i32,
        other_files: report.other_files as i32,
        without_rule: report.without_rule as i32,
        taken_for_renju: report.taken_for_renju as i32,
        rule: words::rule(run.rule).into(),
        set_aside: one_line(
            &report.set_aside.as_deref().map(user_files::display_name).unwrap_or_default(),
        ),
        more_remarks: report.more_issues as i32,
        failure: report.failure.as_ref().map(failure).unwrap_or_default(),
    }
}

fn remark(ImportIssue { path, kind: remark }: &ImportIssue) -> ui::ImportRemark {
    let cause = match remark {
        ImportIssueKind::LeftOut(error) => file_errors::file_error(error),
        ImportIssueKind::Warning(warning) => file_errors::warning(warning),
        ImportIssueKind::NoGame => file_errors::read_error(&ReadError::NoGame),
    };
    ui::ImportRemark {
        left_out: matches!(remark, ImportIssueKind::LeftOut(_)),
        file: one_line(&user_files::display_name(path)),
        cause: cause.into(),
    }
}

fn failure(failure: &LibraryError) -> ui::LibraryError {
    let plain = |kind| ui::LibraryError { kind, ..Default::default() };
    match failure {
        LibraryError::Newer(_) => plain(Kind::Newer),
        LibraryError::DamagedIndex => plain(Kind::Index),
        LibraryError::Busy => plain(Kind::Busy),
        LibraryError::Gone => plain(Kind::Gone),
        LibraryError::Damaged(detail) => {
            ui::LibraryError { kind: Kind::Damaged, cause: one_line(detail) }
        }
        LibraryError::Disk(fault) => ui::LibraryError {
            kind: Kind::Disk,
            cause: file_errors::disk_error(fault, Access::Write).into(),
        },
    }
}
