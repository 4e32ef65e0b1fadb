//! The report of an import of games or of a rebuild of the library's index, and errors of the
//! library's database.

use gomoku_app::services::library::{ImportStatus, Library};
use gomoku_catalogue::tr;
use gomoku_library::{ImportIssueKind, ImportReport, LibraryError};
use gomoku_store::user_files;
use slint::ComponentHandle;

use crate::gui::ui;
use crate::gui::views::sync;
use crate::gui::words::{self, game_count, number, one_line};

pub fn show(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::ImportView>();
    let database_path = window.global::<ui::LibraryView>().get_database_path();
    show_error(&view, library, &database_path);
    view.set_is_running(library.is_importing());
    let Some(import) = &library.import else {
        view.set_headline("".into());
        return;
    };
    view.set_headline(headline(import).into());
    view.set_has_failed(import.report.failure.is_some());
    view.set_progress(import.report.fraction_done);
    view.set_summary(sync(view.get_summary(), summary(import, &database_path)));
    let details = if import.is_running() { Vec::new() } else { details(&import.report) };
    view.set_details(sync(view.get_details(), details));
}

/// Shows why the last action failed, or else why games are missing from the list.
fn show_error(view: &ui::ImportView, library: &Library, database_path: &str) {
    let lasting_error = library.hits().and_then(|hits| hits.failure.as_ref());
    let error = library.error.as_ref().or(lasting_error);
    let import_error = library.import.as_ref().and_then(|import| import.report.failure.as_ref());
    let text = error.map(|error| words::library::error(error, database_path));
    // An error that the import's report gives already is not shown a second time.
    let is_in_report =
        text == import_error.map(|error| words::library::error(error, database_path));
    view.set_error(text.filter(|_| !is_in_report).unwrap_or_default().into());
    view.set_can_rebuild(matches!(
        error,
        Some(LibraryError::Damaged(_) | LibraryError::DamagedIndex)
    ));
    view.set_can_dismiss_error(library.error.is_some());
}

fn headline(import: &ImportStatus) -> String {
    let report = &import.report;
    let is_complete = !report.cancelled && report.failure.is_none();
    if import.is_rebuild {
        if import.is_running() {
            tr!("Rebuilding the index…")
        } else if is_complete {
            tr!("The index is rebuilt")
        } else {
            tr!("The index is as it was")
        }
    } else if import.is_running() {
        tr!("Importing…")
    } else if !is_complete {
        tr!("Stopped after {}", game_count(report.added))
    } else if report.added == 0 {
        tr!("No new games")
    } else {
        tr!("Imported {}", game_count(report.added))
    }
}

/// The sentences under the headline.
fn summary(import: &ImportStatus, database_path: &str) -> Vec<ui::ReportLine> {
    let report = &import.report;
    let mut lines = Vec::new();
    let counts = counts(import);
    if !counts.is_empty() {
        lines.push(plain(counts));
    }
    if let Some(path) = &report.set_aside {
        let name = one_line(&user_files::display_name(path));
        lines.push(plain(tr!("The damaged file is kept as “{}”.", name)));
    } else if report.without_rule > 0 {
        lines.push(plain(tr!(
            "{0} game names no rule, so yours is assumed: {1}."
                | "{0} games name no rule, so yours is assumed: {1}." % report.without_rule,
            number(report.without_rule),
            words::rule(import.usual_rule)
        )));
    }
    if report.taken_for_renju > 0 {
        lines.push(plain(tr!(
            "Renju is assumed where a format names no rule but is made for it (games: {}).",
            number(report.taken_for_renju)
        )));
    }
    if let Some(error) = &report.failure {
        let text = words::library::error(error, database_path).into();
        lines.push(ui::ReportLine { text, is_serious: true });
    }
    lines
}

/// The numbers of games and files that the headline does not give.
fn counts(import: &ImportStatus) -> String {
    let report = &import.report;
    let mut parts = Vec::new();
    if import.is_running() || (import.is_rebuild && !report.cancelled) {
        parts.push(game_count(report.added));
    }
    if report.duplicates > 0 {
        parts.push(tr!("{} already in the library", number(report.duplicates)));
    }
    if report.left_out > 0 {
        parts.push(tr!("{} left out", number(report.left_out)));
    }
    if report.other_files > 0 {
        let files = report.other_files;
        parts.push(tr!("{} file with no game" | "{} files with no game" % files, number(files)));
    }
    parts.join(" · ")
}

/// What was amiss in which file.
fn details(report: &ImportReport) -> Vec<ui::ReportLine> {
    let describe = |issue| ui::ReportLine {
        text: words::library::import_issue(issue).into(),
        is_serious: matches!(issue.kind, ImportIssueKind::LeftOut(_)),
    };
    let mut lines: Vec<_> = report.issues.iter().map(describe).collect();
    if report.more_issues > 0 {
        lines.push(plain(tr!("And {} more.", number(report.more_issues))));
    }
    lines
}

fn plain(text: String) -> ui::ReportLine {
    ui::ReportLine { text: text.into(), is_serious: false }
}
