//! One pass over the entries of all games, for a page of those that fit.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::sync::Arc;

use gomoku_record::Record;
use gomoku_store::SavedGame;
use rusqlite::{Connection, TransactionBehavior};

use super::completions::Completions;
use super::copies::Copies;
use super::entry::{self, Entry};
use super::position::Pattern;
use super::query::Filter;
use super::{
    Database, GameCounts, ImportedId, LibraryError, PositionMatch, Query, ResultKind, Scope,
    SortOrder, imported,
};
use crate::{GAMES_PER_PAGE, GameLocation, Hit, Hits};

/// How many new files one search reads, so that the first answer comes soon.
const FILES_AT_ONCE: usize = 500;

/// Among games of the same moment, this is their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// Counts through the player's games.
    Own(u32),
    Imported(ImportedId),
}

struct Found {
    rank: u128,
    source: Source,
    book: Option<u32>,
    reached: Option<PositionMatch>,
}

struct Sieve {
    filter: Filter,
    pattern: Option<Pattern>,
    order: SortOrder,
    copies: Copies,
    found: Vec<Found>,
    score: GameCounts,
    players: Completions<Source>,
}

impl Sieve {
    fn new(query: &Query) -> Self {
        let (filter, pattern) = (Filter::new(query), query.position.as_ref().map(Pattern::new));
        Self {
            filter,
            pattern,
            order: query.order,
            copies: Default::default(),
            found: Default::default(),
            score: Default::default(),
            players: Completions::new(),
        }
    }

    /// `source` turns the entry's id into the game's place.
    fn pour(
        &mut self,
        mut entries: &[u8],
        source: impl Fn(u32) -> Source,
    ) -> Result<(), LibraryError> {
        while !entries.is_empty() {
            let entry = Entry::take(&mut entries)?;
            if !self.filter.admits(&entry) {
                continue;
            }
            // The user's annotated copy of a game stands for it, and a second copy is listed but not counted.
            let (is_own, is_copy) =
                (matches!(source(entry.id), Source::Own(_)), self.copies.has(&entry));
            if is_copy && !is_own && !entry.is_book {
                continue;
            }
            let counts = !is_copy && !entry.is_book;
            let reached = match self.pattern.as_mut().map(|pattern| pattern.find(&entry, counts)) {
                Some(None) => continue,
                found => found.flatten(),
            };
            let (rank, source) = (crate::order::rank(self.order, &entry), source(entry.id));
            let book =
                (entry.is_book && matches!(source, Source::Imported(_))).then_some(entry.moves);
            self.found.push(Found { rank, source, book, reached });
            if !counts {
                continue;
            }
            if is_own {
                self.copies.add(&entry);
            }
            if self.filter.has_words() {
                self.players.note(&entry, source, &self.filter);
            }
            // A game's result says nothing about a position that was never played in it.
            let in_variation = reached.is_some_and(|it| it.in_variation);
            self.score.add(if in_variation { ResultKind::Unfinished } else { entry.finish }, 1);
        }
        Ok(())
    }

    fn pour_imported(&mut self, db: &Connection, scope: Scope) -> Result<(), LibraryError> {
        let only = match scope {
            Scope::Own => return Ok(()),
            Scope::All => None,
            Scope::Collection(id) => Some(id.0),
        };
        let sql = "SELECT entries FROM blocks WHERE collection IN
            (SELECT id FROM collections WHERE NOT removed AND id = coalesce(?, id))";
        let mut blocks = db.prepare(sql).map_err(crate::database::in_index)?;
        let mut blocks = blocks.query([only]).map_err(crate::database::in_index)?;
        while let Some(block) = blocks.next().map_err(crate::database::in_index)? {
            let entries = block.get_ref(0)?.as_blob().map_err(|_| LibraryError::DamagedIndex)?;
            self.pour(entries, |id| Source::Imported(ImportedId(id)))?;
        }
        Ok(())
    }

    /// The number of the page, and its games. Only those are sorted.
    fn page(&mut self, page: usize) -> (usize, &[Found]) {
        let page = page.min(self.found.len().saturating_sub(1) / GAMES_PER_PAGE);
        let (mut games, order) = (&mut self.found[..], |it: &Found| (it.rank, it.source));
        if page > 0 {
            games = games.select_nth_unstable_by_key(page * GAMES_PER_PAGE - 1, order).2;
        }
        if games.len() > GAMES_PER_PAGE {
            games = games.select_nth_unstable_by_key(GAMES_PER_PAGE, order).0;
        }
        games.sort_unstable_by_key(order);
        (page, games)
    }
}

enum OwnGame<'a> {
    Held(&'a SavedGame),
    File(&'a OsStr),
}

impl Database {
    /// Looks at the folder of the player's games. Searches see it as it was at the last look.
    pub fn refresh(&mut self) {
        self.own.refresh(self.open().ok().as_ref());
    }

    /// `held` are games that this window has in memory, which count in place of their files.
    pub fn search(&mut self, query: &Query, page: usize, held: &[SavedGame]) -> Hits {
        let mut db = self.open();
        self.own.read(FILES_AT_ONCE);
        db.iter_mut().for_each(|db| self.own.save(db));
        // One view of the database, whatever another window writes meanwhile.
        let db = db.as_mut().map_err(|failure| failure.clone());
        let db = db.and_then(|db| Ok(db.transaction_with_behavior(TransactionBehavior::Deferred)?));
        let db = db.as_deref().map_err(LibraryError::clone);

        let mut sieve = Sieve::new(query);
        let own = self.pour_own(&mut sieve, query.scope, held);
        let mut hits = Hits {
            own_games: own.len(),
            unread: self.own.unread(),
            bad_files: self.own.bad_files.clone(),
            ..Hits::default()
        };
        let poured = db.clone().and_then(|db| {
            hits.collections = imported::collections(db)?;
            sieve.pour_imported(db, query.scope)
        });
        hits.failure = poured.err();
        hits.results = sieve.score;
        hits.listed = sieve.found.len();
        hits.next_moves = sieve.pattern.as_ref().map(Pattern::next_moves).unwrap_or_default();

        let read = |source, hits: &mut Hits| match source {
            Source::Own(index) => self.describe(&own[index as usize]),
            Source::Imported(id) => match db.clone().and_then(|db| imported::outline(db, id)) {
                Ok(outline) => Some((GameLocation::Imported(id), outline.into())),
                // A rebuild leaves such a game out, and says so.
                Err(LibraryError::Gone | LibraryError::Damaged(_)) => {
                    fail(hits, LibraryError::DamagedIndex)
                }
                Err(failure) => fail(hits, failure),
            },
        };
        hits.players = sieve.players.best(&query.words, |source| Some(read(source, &mut hits)?.1));
        let found;
        (hits.page, found) = sieve.page(page);
        for &Found { source, reached, book, .. } in found {
            let game = read(source, &mut hits);
            hits.games.extend(game.map(|(key, outline)| Hit {
                location: key,
                outline,
                position_match: reached,
                book_moves: book,
            }));
        }
        hits
    }

    /// Of all the games that fit, in order.
    pub(super) fn keys(
        &self,
        query: &Query,
        held: &[SavedGame],
    ) -> Result<Vec<GameLocation>, LibraryError> {
        let mut sieve = Sieve::new(query);
        let own = self.pour_own(&mut sieve, query.scope, held);
        sieve.pour_imported(&self.open()?, query.scope)?;
        sieve.found.sort_unstable_by_key(|it| (it.rank, it.source));
        let key = |found: &Found| match found.source {
            Source::Own(index) => own[index as usize].key(),
            Source::Imported(id) => GameLocation::Imported(id),
        };
        Ok(sieve.found.iter().map(key).collect())
    }

    /// Returns all of the player's games, as [`Source::Own`] counts them.
    fn pour_own<'a>(
        &'a self,
        sieve: &mut Sieve,
        scope: Scope,
        held: &'a [SavedGame],
    ) -> Vec<OwnGame<'a>> {
        let in_memory: HashSet<_> = held.iter().filter_map(|game| game.file.as_ref()).collect();
        let packed: Vec<_> = held.iter().map(|game| entry::pack(&game.record)).collect();
        let files = self.own.known.iter().filter(|(name, _)| !in_memory.contains(name));
        let files = files.map(|(name, known)| (OwnGame::File(name), &known.entry));
        let all = held.iter().map(OwnGame::Held).zip(&packed).chain(files);
        let pour = |((game, entry), index): ((_, &Vec<u8>), _)| {
            if !matches!(scope, Scope::Collection(_)) {
                // These entries were checked as they were loaded.
                let _ = sieve.pour(entry, |_| Source::Own(index));
            }
            game
        };
        all.zip(0..).map(pour).collect()
    }

    fn describe(&self, game: &OwnGame) -> Option<(GameLocation, Arc<Record>)> {
        let outline = match *game {
            OwnGame::Held(game) => game.record.clone(),
            OwnGame::File(name) => self.own.outline(name)?.into(),
        };
        Some((game.key(), outline))
    }
}

impl OwnGame<'_> {
    fn key(&self) -> GameLocation {
        match *self {
            Self::Held(game) => GameLocation::of(game),
            Self::File(name) => GameLocation::File(name.into()),
        }
    }
}

fn fail<T>(hits: &mut Hits, failure: LibraryError) -> Option<T> {
    hits.failure.get_or_insert(failure);
    None
}
