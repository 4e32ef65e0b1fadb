//! Reading files into the database, a batch to a transaction, so that a crash costs one batch.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gomoku_engine::Stop;
use gomoku_record::{ReadHints, Record};
use gomoku_rules::Rule;
use rusqlite::Connection;

use super::identity::identity;
use super::imported::{self, BLOCK, Row};
use super::walk::{self, Candidate};
use super::{BookStore, Database, LibraryError, RenlibFile, sharing};
use crate::{ImportIssue, ImportIssueKind, ImportReport};

const BATCH_BYTES: usize = 8 << 20;
/// Past this many, remarks are only counted.
const REMARKS_KEPT: usize = 200;
const NEWS_EVERY: Duration = Duration::from_millis(100);

struct Import<'a> {
    db: Connection,
    shelf: BookStore,
    /// The file or the folder that the collection is made from.
    source: PathBuf,
    hints: ReadHints,
    /// The identities of the player's own games.
    own: HashSet<i64>,
    batch: Vec<Row>,
    batch_bytes: usize,
    /// The identities of the games that were passed over since the last commit, as duplicates.
    known: Vec<i64>,
    stop: &'a Stop,
    report: &'a mut ImportReport,
    tell: &'a mut dyn FnMut(&ImportReport),
}

impl Database {
    /// Adds the games in these files and folders that the library lacks. After a cancel, those
    /// read so far stay, and importing again adds the rest.
    pub fn import(
        &mut self,
        paths: &[PathBuf],
        hints: ReadHints,
        stop: &Stop,
        tell: impl FnMut(&ImportReport),
    ) -> ImportReport {
        crate::import::reporting(stop, tell, |report, tell| {
            let mut db = self.open()?;
            imported::purge(&db)?;
            self.own.refresh(Some(&db));
            while self.own.unread() > 0 && !stop.is_raised() {
                self.own.read(100);
            }
            self.own.save(&mut db);
            let own = self.own.known.values().map(|known| known.identity).collect();
            let (source, batch) = (walk::source(paths), Vec::new());
            let shelf = self.books();
            let known = Vec::new();
            Import {
                db,
                shelf,
                source,
                hints,
                own,
                batch,
                batch_bytes: 0,
                known,
                stop,
                report,
                tell,
            }
            .run(paths)
        })
    }
}

impl Import<'_> {
    fn run(mut self, paths: &[PathBuf]) -> Result<(), LibraryError> {
        let (mut files, stop) = (Vec::new(), self.stop);
        for found in walk::walk(paths).take_while(|_| !stop.is_raised()) {
            match found {
                Ok(file) => files.push(file),
                Err((path, fault)) => {
                    add_issue(self.report, &path, ImportIssueKind::LeftOut(fault.into()))
                }
            }
        }
        let total = files.iter().map(|file| file.length as f64).sum::<f64>().max(1.0);
        let mut before = 0.0;
        for file in files.iter().take_while(|_| !stop.is_raised()) {
            let length = file.length as f64;
            self.read(file, |share| ((before + f64::from(share) * length) / total) as f32)?;
            before += length;
        }
        self.commit()
    }

    /// `done` turns a share of the file into a share of the import.
    fn read(&mut self, file: &Candidate, done: impl Fn(f32) -> f32) -> Result<(), LibraryError> {
        let source = match file.open(self.hints) {
            Ok(Some(source)) => source,
            Ok(None) => {
                add_issue(self.report, &file.path, ImportIssueKind::NoGame);
                return Ok(());
            }
            Err(problem) => {
                add_issue(self.report, &file.path, ImportIssueKind::LeftOut(problem));
                return Ok(());
            }
        };
        let mut games = source.games();
        while !self.stop.is_raised()
            && let Some(game) = games.next()
        {
            match game {
                Ok(found) => {
                    let warnings = found.warnings.into_iter().map(ImportIssueKind::Warning);
                    warnings.for_each(|remark| add_issue(self.report, &file.path, remark));
                    if let Some(bytes) = source.as_renlib() {
                        self.shelve(bytes, &file.path, &found.record);
                    }
                    self.add(found.record, &file.path)?;
                }
                Err(error) => {
                    add_issue(self.report, &file.path, ImportIssueKind::LeftOut(error.into()))
                }
            }
            self.report.fraction_done = done(games.progress());
            (self.tell)(self.report);
        }
        Ok(())
    }

    fn add(&mut self, mut record: Record, path: &Path) -> Result<(), LibraryError> {
        let identity = identity(&record);
        for same in [identity].into_iter().chain(identity_as_renju(&mut record)) {
            if self.has(same)? {
                self.report.duplicates += 1;
                self.known.push(same);
                return Ok(());
            }
        }
        record.name_after(path);
        let row = match Row::new(&record, identity) {
            Ok(row) => row,
            Err(error) => {
                add_issue(self.report, path, ImportIssueKind::LeftOut(error.into()));
                return Ok(());
            }
        };
        let users_rule = self.hints.rule.or(self.hints.usual_rule).unwrap_or_default();
        if record.rule_is_assumed && record.game.start().rule() == users_rule {
            self.report.without_rule += 1;
        } else if record.rule_is_assumed {
            self.report.taken_for_renju += 1;
        }
        self.batch_bytes += row.record.len();
        self.batch.push(row);
        if self.batch.len() == BLOCK || self.batch_bytes > BATCH_BYTES {
            self.commit()?;
        }
        Ok(())
    }

    fn has(&self, identity: i64) -> Result<bool, LibraryError> {
        Ok(self.own.contains(&identity) || imported::has(&self.db, identity)?)
    }

    /// A library becomes a book at once, while its own bytes are at hand. If the shelf cannot be
    /// written now, the book is made from the row when that is opened.
    fn shelve(&self, bytes: &[u8], path: &Path, record: &Record) {
        let file = RenlibFile { bytes, path, encoding: self.hints.encoding, rule: self.hints.rule };
        let _ = self.shelf.open_renlib(&file, Some(identity(record)));
    }

    fn commit(&mut self) -> Result<(), LibraryError> {
        if !self.batch.is_empty() || !self.known.is_empty() {
            let db = self.db.transaction()?;
            let collection = imported::collection_for(&db, &self.source)?;
            let added = imported::add(&db, collection, &self.batch)?;
            sharing::share(&db, collection, &std::mem::take(&mut self.known))?;
            db.commit()?;
            self.report.added += added;
            // Twice in this batch, or just added by another window.
            self.report.duplicates += self.batch.len() - added;
            (self.batch, self.batch_bytes) = (Vec::new(), 0);
        }
        Ok(())
    }
}

/// What a game's identity would be if it stated Renju, where that is only assumed.
fn identity_as_renju(record: &mut Record) -> Option<i64> {
    if !record.rule_is_assumed || record.game.start().rule() != Rule::Renju {
        return None;
    }
    record.rule_is_assumed = false;
    let stated = identity(record);
    record.rule_is_assumed = true;
    Some(stated)
}

/// Runs `work`, which may tell of its progress as often as it likes.
pub(super) fn reporting(
    stop: &Stop,
    mut tell: impl FnMut(&ImportReport),
    work: impl FnOnce(&mut ImportReport, &mut dyn FnMut(&ImportReport)) -> Result<(), LibraryError>,
) -> ImportReport {
    let (mut report, mut told) = (ImportReport::default(), None::<Instant>);
    let outcome = work(&mut report, &mut |report| {
        if told.is_none_or(|told| told.elapsed() >= NEWS_EVERY) {
            told = Some(Instant::now());
            tell(report);
        }
    });
    ImportReport { cancelled: stop.is_raised(), failure: outcome.err(), ..report }
}

fn add_issue(report: &mut ImportReport, path: &Path, remark: ImportIssueKind) {
    report.left_out += usize::from(matches!(remark, ImportIssueKind::LeftOut(_)));
    report.other_files += usize::from(remark == ImportIssueKind::NoGame);
    // A folder full of pictures must leave room for the real faults.
    let is_crowding = remark == ImportIssueKind::NoGame && report.other_files > REMARKS_KEPT / 2;
    if report.issues.len() < REMARKS_KEPT && !is_crowding {
        report.issues.push(ImportIssue { path: path.into(), kind: remark });
    } else {
        report.more_issues += 1;
    }
}
