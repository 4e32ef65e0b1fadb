//! Rebuilds the library when the user asks: its search index, and the whole file if that is
//! damaged.

mod salvage;

use std::path::Path;

use gomoku_engine::Stop;
use gomoku_library::{ImportReport, LibraryError};
use rusqlite::Connection;

use crate::error::{DbError, DbResult};
use crate::reporter::Reporter;
use crate::schema::CREATE_INDEX;
use crate::{Database, collections, reindex, schema, upgrade};

impl Database {
    /// Makes the search index anew. A damaged file is replaced by one with every game that can
    /// still be read. Until the work is complete, every window sees the library as it was.
    pub fn rebuild(
        &mut self,
        stop: &Stop,
        mut on_progress: impl FnMut(&ImportReport),
    ) -> ImportReport {
        self.forget_own_games();
        let path = self.folders.library();
        let mut reporter = Reporter::new(stop, &mut on_progress);
        let outcome = match open_and_check(&path) {
            Ok(db) => rebuild_index(db, &mut reporter),
            Err(damage @ DbError(LibraryError::Damaged(_))) => {
                salvage::run(&path, damage, &mut reporter)
            }
            Err(error) => Err(error),
        };
        reporter.finish(outcome)
    }
}

fn open_and_check(path: &Path) -> DbResult<Connection> {
    let mut db = schema::open(path)?;
    let first_fault: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if first_fault != "ok" {
        return Err(DbError::damaged(first_fault));
    }
    upgrade::run(&mut db)?;
    Ok(db)
}

fn rebuild_index(mut db: Connection, reporter: &mut Reporter) -> DbResult<()> {
    let transaction = db.transaction()?;
    // Purging a collection also deletes its rows from the index, which may be damaged. So the index
    // is replaced by an empty one first.
    transaction.execute_batch(CREATE_INDEX)?;
    collections::purge_removed(&transaction)?;
    reindex::run(&transaction, reporter)?;
    if !reporter.is_cancelled() {
        transaction.commit()?;
    }
    Ok(())
}
