//! Helps to read a `books.db` that may be damaged, of either version.

use gomoku_book::Book;
use gomoku_library::{BookId, BookMetadata};
use gomoku_rules::{Rule, Size};
use rusqlite::Connection;

use crate::error::DbResult;

/// If the last row is not known, this many consecutive missing rows are taken for the end.
const MAX_GAP: i64 = 20_000;

/// Hands each readable row of `table` to `visit`. It asks for each by its number, so that a damaged
/// page costs only the rows on it. Returns `true` if no row was lost.
pub fn for_each_row(
    db: &Connection,
    table: &str,
    columns: &str,
    mut visit: impl FnMut(&rusqlite::Row) -> DbResult<()>,
) -> DbResult<bool> {
    let Ok(mut select) = db.prepare(&format!("SELECT {columns} FROM {table} WHERE rowid = ?"))
    else {
        return Ok(false);
    };
    let select_last = format!("SELECT coalesce(max(rowid), 0) FROM {table}");
    let last = db.query_one(&select_last, [], |row| row.get(0)).unwrap_or(i64::MAX);
    // A damaged page may name any number as the last.
    let is_last_plausible = last <= i64::from(u32::MAX);

    let mut is_complete = true;
    let mut last_found = 0;
    for number in 1..=last {
        match select.query_row([number], |row| Ok(visit(row))) {
            Ok(visit_result) => {
                visit_result?;
                last_found = number;
            }
            // A number with no row is no damage, since rows get deleted.
            Err(rusqlite::Error::QueryReturnedNoRows) => {}
            Err(_) => is_complete = false,
        }
        if !is_last_plausible && number - last_found > MAX_GAP {
            return Ok(false);
        }
    }
    Ok(is_complete)
}

/// Makes up the metadata for a book whose own is lost.
pub fn stand_in_metadata(id: BookId) -> BookMetadata {
    let name = format!("Salvaged {}", id.0);
    let empty_book = Book::new(Rule::Renju, Size::DEFAULT);
    BookMetadata { id, rule_is_assumed: true, ..BookMetadata::new(&name, &empty_book) }
}
