//! Reads files of games into the database. The games are written in batches, each in a transaction
//! of its own, so that a crash costs one batch at most.
//!
//! A game's *identity* is a hash that is equal for two copies of it. The player's *own* games are
//! the ones that the app has saved as files, outside the database.

mod files;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use files::ImportFile;
use gomoku_engine::Stop;
use gomoku_library::{ImportIssueKind, ImportReport};
use gomoku_record::{ParsedRecord, ReadHints, Record};
use gomoku_rules::Rule;
use rusqlite::Connection;

use crate::books::{BookStore, RenlibFile};
use crate::error::DbResult;
use crate::games::PreparedGame;
use crate::identity::{Identity, identity_of};
use crate::index::GAMES_PER_BLOCK;
use crate::reporter::Reporter;
use crate::{Database, collections, games, sqlite};

/// A batch is written once its compressed games are larger than this, even if they are few.
const MAX_BATCH_BYTES: usize = 8 << 20;
/// This many of the player's own files are read between two checks for a cancel.
const OWN_FILES_AT_ONCE: usize = 100;

impl Database {
    /// Adds the games in these files and folders that the library lacks, as one collection. After
    /// a cancel, the games read so far stay, and importing again adds the rest.
    pub fn import(
        &mut self,
        paths: &[PathBuf],
        hints: ReadHints,
        stop: &Stop,
        mut on_progress: impl FnMut(&ImportReport),
    ) -> ImportReport {
        let mut reporter = Reporter::new(stop, &mut on_progress);
        let outcome = self.try_import(paths, hints, &mut reporter);
        reporter.finish(outcome)
    }

    fn try_import(
        &mut self,
        paths: &[PathBuf],
        hints: ReadHints,
        reporter: &mut Reporter,
    ) -> DbResult<()> {
        let mut db = self.open()?;
        // The games of a removed collection would otherwise count as duplicates.
        collections::purge_removed(&db)?;

        // The player's own games are not imported again, so all of them must be known.
        self.own_games.refresh(Some(&db));
        while self.own_games.unread_count() > 0 && !reporter.is_cancelled() {
            self.own_games.read_some(OWN_FILES_AT_ONCE);
        }
        self.own_games.save_unless_busy(&mut db);

        let files = files::find_all(paths, reporter);
        let import = Import {
            db,
            books: self.books(),
            collection_source: files::common_source(paths),
            hints,
            own_games: self.own_games.indexed.values().map(|file| file.identity).collect(),
            batch: Batch::default(),
            reporter,
        };
        import.run(&files)
    }
}

/// What waits for the next transaction.
#[derive(Default)]
struct Batch {
    new_games: Vec<PreparedGame>,
    compressed_bytes: usize,
    /// The games that the library has already, and that this collection is to share.
    duplicates: Vec<Identity>,
}

/// An import that is under way.
struct Import<'a, 'r> {
    db: Connection,
    books: BookStore,
    /// The file or folder that the collection is named after.
    collection_source: PathBuf,
    hints: ReadHints,
    own_games: HashSet<Identity>,
    batch: Batch,
    reporter: &'a mut Reporter<'r>,
}

impl Import<'_, '_> {
    fn run(mut self, files: &[ImportFile]) -> DbResult<()> {
        let total_bytes = files.iter().map(|file| file.length as f64).sum::<f64>().max(1.0);
        let mut bytes_done = 0.0;
        for file in files {
            if self.reporter.is_cancelled() {
                break;
            }
            let length = file.length as f64;
            let fraction_of_import = |fraction_of_file: f32| {
                ((bytes_done + f64::from(fraction_of_file) * length) / total_bytes) as f32
            };
            self.read_file(file, fraction_of_import)?;
            bytes_done += length;
        }
        self.write_batch()
    }

    fn read_file(
        &mut self,
        file: &ImportFile,
        fraction_of_import: impl Fn(f32) -> f32,
    ) -> DbResult<()> {
        let source = match file.open(self.hints) {
            Ok(source) => source,
            Err(issue) => {
                self.reporter.add_issue(&file.path, issue);
                return Ok(());
            }
        };
        let mut games = source.games();
        while !self.reporter.is_cancelled()
            && let Some(game) = games.next()
        {
            match game {
                Ok(ParsedRecord { record, warnings, .. }) => {
                    for warning in warnings {
                        self.reporter.add_issue(&file.path, ImportIssueKind::Warning(warning));
                    }
                    if let Some(bytes) = source.as_renlib() {
                        self.store_as_book(bytes, &file.path, &record);
                    }
                    self.add_game(record, &file.path)?;
                }
                Err(error) => {
                    self.reporter.add_issue(&file.path, ImportIssueKind::LeftOut(error.into()));
                }
            }
            self.reporter.set_fraction_done(fraction_of_import(games.progress()));
        }
        Ok(())
    }

    /// A RenLib file becomes a book at once, while its own bytes are at hand.
    fn store_as_book(&self, bytes: &[u8], path: &Path, record: &Record) {
        let file = RenlibFile { bytes, path, encoding: self.hints.encoding, rule: self.hints.rule };
        // If this fails, the book is made from the imported game when the user opens that.
        let _ = self.books.open_renlib(&file, Some(identity_of(record)));
    }

    fn add_game(&mut self, mut record: Record, path: &Path) -> DbResult<()> {
        let identity = identity_of(&record);
        if let Some(known) = self.find_duplicate(&mut record, identity)? {
            self.reporter.report.duplicates += 1;
            self.batch.duplicates.push(known);
            return Ok(());
        }
        record.name_after(path);
        let game = match PreparedGame::new(&record, identity) {
            Ok(game) => game,
            Err(error) => {
                self.reporter.add_issue(path, ImportIssueKind::LeftOut(error.into()));
                return Ok(());
            }
        };
        if record.rule_is_assumed {
            self.count_assumed_rule(record.game.start().rule());
        }

        self.batch.compressed_bytes += game.compressed.whole.len();
        self.batch.new_games.push(game);
        if self.batch.new_games.len() == GAMES_PER_BLOCK
            || self.batch.compressed_bytes > MAX_BATCH_BYTES
        {
            self.write_batch()?;
        }
        Ok(())
    }

    /// Returns the identity under which the library has this game already, if it does.
    fn find_duplicate(
        &self,
        record: &mut Record,
        identity: Identity,
    ) -> DbResult<Option<Identity>> {
        if self.is_known(identity)? {
            return Ok(Some(identity));
        }
        if let Some(as_renju) = identity_if_renju_were_stated(record)
            && self.is_known(as_renju)?
        {
            return Ok(Some(as_renju));
        }
        Ok(None)
    }

    fn is_known(&self, identity: Identity) -> DbResult<bool> {
        Ok(self.own_games.contains(&identity) || games::contains(&self.db, identity)?)
    }

    /// Counts a game that names no rule. If it was not given the user's rule, it was given Renju,
    /// as is the custom in its format.
    fn count_assumed_rule(&mut self, assumed: Rule) {
        let users_rule = self.hints.rule.or(self.hints.usual_rule).unwrap_or_default();
        if assumed == users_rule {
            self.reporter.report.without_rule += 1;
        } else {
            self.reporter.report.taken_for_renju += 1;
        }
    }

    fn write_batch(&mut self) -> DbResult<()> {
        let batch = std::mem::take(&mut self.batch);
        if batch.new_games.is_empty() && batch.duplicates.is_empty() {
            return Ok(());
        }
        let added = sqlite::in_transaction(&mut self.db, |db| {
            let collection = collections::find_or_create(db, &self.collection_source)?;
            let added = games::insert(db, collection, &batch.new_games)?;
            collections::share_games(db, collection, &batch.duplicates)?;
            Ok(added)
        })?;
        self.reporter.report.added += added;
        // The games that were not added occurred twice in this batch, or have just been added by
        // another window.
        self.reporter.report.duplicates += batch.new_games.len() - added;
        Ok(())
    }
}

/// A game that is only assumed to be Renju is the same as one whose file says so. Returns the
/// identity that such a game would have if it stated the rule. `record` is left as it was.
fn identity_if_renju_were_stated(record: &mut Record) -> Option<Identity> {
    if !record.rule_is_assumed || record.game.start().rule() != Rule::Renju {
        return None;
    }
    record.rule_is_assumed = false;
    let identity = identity_of(record);
    record.rule_is_assumed = true;
    Some(identity)
}
