//! Searches the player's own games and the imported ones.
//!
//! A search reads the index's entry for every game, in one [`Scan`]. Only the games on the page
//! that was asked for are then loaded. `held` is the games that the window has in memory, which are
//! used instead of their files.

mod copies;
mod filter;
mod order;
pub(crate) mod position;
mod scan;
mod suggestions;

use std::collections::HashSet;
use std::ffi::OsStr;
use std::sync::Arc;

use gomoku_library::{GameLocation, Hit, Hits, ImportedId, LibraryError, Query, Scope};
use gomoku_record::Record;
use gomoku_store::SavedGame;
use rusqlite::Connection;
use scan::Scan;

use crate::error::{DbError, DbResult};
use crate::own_games::OwnGames;
use crate::{Database, collections, games, index};

/// One search reads no more than this many new files, so that the first answer comes soon.
const FILES_PER_SEARCH: usize = 500;

/// Names a game within one search. Games that tie in the order of a list are in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum GameRef {
    /// This is an index into the list that [`Database::scan_own_games`] returns.
    Own(u32),
    Imported(ImportedId),
}

/// One of the player's own games.
enum OwnGame<'a> {
    /// The window has the game in memory.
    Held(&'a SavedGame),
    File(&'a OsStr),
}

impl Database {
    /// Returns one page of the games that fit `query`. If [`Hits::unread`] is not 0, some of the
    /// player's files have yet to be read, and searching again finds more.
    pub fn search(&mut self, query: &Query, page: usize, held: &[SavedGame]) -> Hits {
        let mut db = self.open();
        self.own_games.read_some(FILES_PER_SEARCH);
        if let Ok(db) = &mut db {
            self.own_games.save_unless_busy(db);
        }
        let db = db.and_then(begin_snapshot);

        let mut hits = Hits::default();
        let mut scan = Scan::new(query);
        let own = self.scan_own_games(&mut scan, query.scope, held);
        let failure = match &db {
            Ok(db) => list_and_scan_imported(db, query.scope, &mut scan, &mut hits).err(),
            Err(error) => Some(DbError(error.clone())),
        };
        hits.own_games = own.len();
        hits.unread = self.own_games.unread_count();
        hits.bad_files = self.own_games.bad_files.clone();
        hits.listed = scan.match_count();
        hits.results = scan.results;
        hits.next_moves = scan.next_moves();
        hits.page = page.min(scan.last_page());

        let mut loader = OutlineLoader {
            own_index: &self.own_games,
            own: &own,
            db: db.as_ref().ok(),
            failure: failure.map(LibraryError::from),
        };
        hits.players = scan.suggestions.best_players(&query.words, |game| loader.load(game));
        for found in scan.page(hits.page) {
            if let Some(outline) = loader.load(found.game) {
                hits.games.push(Hit {
                    location: location_of(found.game, &own),
                    outline,
                    position_match: found.position_match,
                    book_moves: found.book_moves,
                });
            }
        }
        hits.failure = loader.failure;
        hits
    }

    /// Returns all the games that fit `query`, in its order.
    pub(crate) fn find_all(
        &self,
        query: &Query,
        held: &[SavedGame],
    ) -> Result<Vec<GameLocation>, LibraryError> {
        let mut scan = Scan::new(query);
        let own = self.scan_own_games(&mut scan, query.scope, held);
        scan_imported(&self.open()?, query.scope, &mut scan)?;
        Ok(scan.all_pages().iter().map(|found| location_of(found.game, &own)).collect())
    }

    /// Adds the player's games to `scan` if they are in `scope`, and in any case returns them all.
    fn scan_own_games<'a>(
        &'a self,
        scan: &mut Scan,
        scope: Scope,
        held: &'a [SavedGame],
    ) -> Vec<OwnGame<'a>> {
        let is_in_scope = matches!(scope, Scope::All | Scope::Own);
        let mut own = Vec::new();
        let mut add = |game: OwnGame<'a>, entry: &[u8]| {
            let game_ref = GameRef::Own(own.len() as u32);
            own.push(game);
            if is_in_scope {
                // This cannot fail, since the entry was either just packed or checked when loaded.
                let _ = scan.add_entries(entry, |_| game_ref);
            }
        };

        for game in held {
            add(OwnGame::Held(game), &index::pack_entry(&game.record));
        }
        let held_files: HashSet<_> = held.iter().filter_map(|game| game.file.as_ref()).collect();
        for (name, file) in &self.own_games.indexed {
            if !held_files.contains(name) {
                add(OwnGame::File(name), &file.index_entry);
            }
        }
        own
    }
}

/// Makes `db` see one state of the database until it is closed, whatever another window writes
/// meanwhile.
fn begin_snapshot(db: Connection) -> Result<Connection, LibraryError> {
    db.execute_batch("BEGIN DEFERRED").map_err(DbError::from)?;
    Ok(db)
}

fn list_and_scan_imported(
    db: &Connection,
    scope: Scope,
    scan: &mut Scan,
    hits: &mut Hits,
) -> DbResult<()> {
    hits.collections = collections::list(db)?;
    scan_imported(db, scope, scan)
}

fn scan_imported(db: &Connection, scope: Scope, scan: &mut Scan) -> DbResult<()> {
    let only_collection = match scope {
        Scope::Own => return Ok(()),
        Scope::All => None,
        Scope::Collection(id) => Some(id.0),
    };
    let sql = "SELECT entries FROM blocks WHERE collection IN
        (SELECT id FROM collections WHERE NOT removed AND id = coalesce(?, id))";
    let mut select = db.prepare(sql).map_err(DbError::in_index)?;
    let mut blocks = select.query([only_collection]).map_err(DbError::in_index)?;
    while let Some(block) = blocks.next().map_err(DbError::in_index)? {
        let entries = block.get_ref(0)?.as_blob().map_err(|_| LibraryError::DamagedIndex)?;
        scan.add_entries(entries, |id| GameRef::Imported(ImportedId(id)))?;
    }
    Ok(())
}

fn location_of(game: GameRef, own: &[OwnGame]) -> GameLocation {
    match game {
        GameRef::Imported(id) => GameLocation::Imported(id),
        GameRef::Own(index) => match own[index as usize] {
            OwnGame::Held(game) => GameLocation::of(game),
            OwnGame::File(name) => GameLocation::File(name.into()),
        },
    }
}

/// Loads each game's *outline*, which is enough of it for a list, and remembers the first error.
struct OutlineLoader<'a> {
    /// The player's files, as they have been read.
    own_index: &'a OwnGames,
    /// What each [`GameRef::Own`] of this search stands for.
    own: &'a [OwnGame<'a>],
    db: Option<&'a Connection>,
    failure: Option<LibraryError>,
}

impl OutlineLoader<'_> {
    fn load(&mut self, game: GameRef) -> Option<Arc<Record>> {
        match game {
            GameRef::Imported(id) => self.load_imported(id).map(Arc::new),
            GameRef::Own(index) => match self.own[index as usize] {
                OwnGame::Held(game) => Some(game.record.clone()),
                OwnGame::File(name) => self.own_index.outline(name).map(Arc::new),
            },
        }
    }

    fn load_imported(&mut self, id: ImportedId) -> Option<Record> {
        let error = match games::load_outline(self.db?, id) {
            Ok(outline) => return Some(outline),
            // The index names a game that cannot be read. A rebuild leaves it out, and says so.
            Err(DbError(LibraryError::Gone | LibraryError::Damaged(_))) => {
                LibraryError::DamagedIndex
            }
            Err(DbError(error)) => error,
        };
        self.failure.get_or_insert(error);
        None
    }
}
