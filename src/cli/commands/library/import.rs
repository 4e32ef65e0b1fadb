//! `gomoku-cli library import` and `library rebuild`. A rebuild is an import of the library's own
//! games.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use gomoku_database::Database;
use gomoku_engine::Stop;
use gomoku_library::{ImportIssue, ImportIssueKind, ImportReport, LibraryError};
use gomoku_record::ReadHints;
use gomoku_rules::Rule;

use crate::cli::game_file::WARNINGS_SHOWN;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{print_message, print_warning, progress_bar};
use crate::cli::values;

#[derive(clap::Args)]
pub struct ImportArgs {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The rule of the games that name none [default: freestyle, with a warning]
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    rule: Option<Rule>,
}

impl ImportArgs {
    /// Imports the games, and returns the library's failure if that has ended the import early.
    pub fn run(
        self,
        library: &mut Database,
        out: &mut impl Write,
    ) -> anyhow::Result<Option<LibraryError>> {
        let hints = ReadHints { rule: self.rule, ..ReadHints::default() };
        let report =
            run_import(|stop, progress| library.import(&self.paths, hints, stop, progress))?;
        if self.rule.is_none() {
            warn_of_assumed_rule(report.without_rule, Rule::default());
            warn_of_assumed_rule(report.taken_for_renju, Rule::Renju);
        }
        let ImportReport { added, duplicates, left_out, other_files, .. } = report;
        writeln!(
            out,
            "{added} added, {duplicates} already there, {left_out} left out, \
             {other_files} files with no game"
        )?;
        ensure!(!report.cancelled, "cancelled; import again to add the rest");
        ensure!(added + duplicates > 0 || report.failure.is_some(), "no game could be read");
        Ok(report.failure)
    }
}

/// Rebuilds the library, and returns its failure if that has ended the work early.
pub fn rebuild(
    library: &mut Database,
    out: &mut impl Write,
) -> anyhow::Result<Option<LibraryError>> {
    let report = run_import(|stop, progress| library.rebuild(stop, progress))?;
    ensure!(!report.cancelled, "cancelled; the index is as it was");
    if report.failure.is_none() {
        writeln!(out, "{} indexed, {} damaged", report.added, report.left_out)?;
    }
    if let Some(path) = &report.set_aside {
        let path = path.display();
        print_message(&format!("The library was damaged. The old file is kept as {path}"));
    }
    Ok(report.failure)
}

/// Runs an import behind a progress bar, lets Ctrl-C cancel it, and then prints its warnings.
/// `import` gets the flag that Ctrl-C raises, and a function to report its progress to.
fn run_import(
    import: impl FnOnce(&Stop, &dyn Fn(&ImportReport)) -> ImportReport,
) -> anyhow::Result<ImportReport> {
    let bar = progress_bar(100);
    let stop = stop_on_ctrl_c()?;
    let report = import(&stop, &|so_far| bar.set_position((so_far.fraction_done * 100.0) as u64));
    bar.finish_and_clear();
    print_issues(&report);
    Ok(report)
}

/// Prints the first few warnings of each file, and counts the rest.
fn print_issues(report: &ImportReport) {
    let mut warnings_not_shown = report.more_issues;
    for issues_of_file in report.issues.chunk_by(|one, next| one.path == next.path) {
        for issue in issues_of_file.iter().take(WARNINGS_SHOWN) {
            print_issue(issue);
        }
        warnings_not_shown += issues_of_file.len().saturating_sub(WARNINGS_SHOWN);
    }
    if warnings_not_shown > 0 {
        print_warning(&format!(
            "{warnings_not_shown} more warnings; info --all-warnings lists those of a file"
        ));
    }
}

fn print_issue(issue: &ImportIssue) {
    let text = match &issue.kind {
        ImportIssueKind::LeftOut(error) => format!("left out: {error}"),
        ImportIssueKind::NoGame => "it holds no game".to_owned(),
        ImportIssueKind::Warning(warning) => warning.to_string(),
    };
    print_warning(&format!("{}: {text}", issue.path.display()));
}

fn warn_of_assumed_rule(games: usize, rule: Rule) {
    if games > 0 {
        print_warning(&format!(
            "no rule is named in {games} of the games, and {rule} is assumed; see --rule"
        ));
    }
}
