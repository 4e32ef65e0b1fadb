//! One pass over the entries of all games, for a page of those that fit.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use gomoku_record::Record;
use gomoku_store::{BadFile, GameId, SavedGame};
use rusqlite::{Connection, TransactionBehavior};

use super::completions::Completions;
use super::copies::Copies;
use super::entry::{self, Entry};
use super::position::Pattern;
use super::query::Filter;
use super::{
    Collection, Finish, ImportedId, Library, LibraryError, Next, Order, Query, Reached, Scope,
    Score, imported,
};

pub const PAGE: usize = 50;
/// How many new files one search reads, so that the first answer comes soon.
const FILES_AT_ONCE: usize = 500;

/// Where a game is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    File(OsString),
    /// One of the player's that has no file yet.
    Unsaved(GameId),
    Imported(ImportedId),
}

impl Key {
    pub fn of(game: &SavedGame) -> Self {
        game.file.clone().map_or(Self::Unsaved(game.id), Self::File)
    }
}

#[derive(Clone, Debug)]
pub struct Hit {
    pub key: Key,
    /// Of a large game, only the heading and the main line.
    pub outline: Arc<Record>,
    /// Where it has the position that was asked for.
    pub reached: Option<Reached>,
    /// Of an imported opening book, how many moves it has.
    pub book: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Hits {
    /// The page that was asked for, or the last. The first is 0.
    pub page: usize,
    pub games: Vec<Hit>,
    /// Of all the games that fit.
    pub score: Score,
    pub next: Vec<Next>,
    /// The rows of all pages. A book has one, though it is no game.
    pub listed: usize,
    /// The players whose names have the words, with their games. A whole name comes first, and then those with most.
    pub players: Vec<(String, usize)>,
    pub collections: Vec<Collection>,
    pub own_games: usize,
    /// The player's files that are not yet indexed. The next search reads more of them.
    pub unread: usize,
    pub bad_files: Vec<BadFile>,
    /// Why imported games are missing. The player's own never depend on the database.
    pub failure: Option<LibraryError>,
}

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
    reached: Option<Reached>,
}

struct Sieve {
    filter: Filter,
    pattern: Option<Pattern>,
    order: Order,
    copies: Copies,
    found: Vec<Found>,
    score: Score,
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
            let (rank, source) = (self.order.rank(&entry), source(entry.id));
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
            self.score.add(if in_variation { Finish::Unfinished } else { entry.finish }, 1);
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
        let mut blocks = db.prepare(sql).map_err(LibraryError::in_index)?;
        let mut blocks = blocks.query([only]).map_err(LibraryError::in_index)?;
        while let Some(block) = blocks.next().map_err(LibraryError::in_index)? {
            let entries = block.get_ref(0)?.as_blob().map_err(|_| LibraryError::Index)?;
            self.pour(entries, |id| Source::Imported(ImportedId(id)))?;
        }
        Ok(())
    }

    /// The number of the page, and its games. Only those are sorted.
    fn page(&mut self, page: usize) -> (usize, &[Found]) {
        let page = page.min(self.found.len().saturating_sub(1) / PAGE);
        let (mut games, order) = (&mut self.found[..], |it: &Found| (it.rank, it.source));
        if page > 0 {
            games = games.select_nth_unstable_by_key(page * PAGE - 1, order).2;
        }
        if games.len() > PAGE {
            games = games.select_nth_unstable_by_key(PAGE, order).0;
        }
        games.sort_unstable_by_key(order);
        (page, games)
    }
}

enum OwnGame<'a> {
    Held(&'a SavedGame),
    File(&'a OsStr),
}

impl Library {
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
        hits.score = sieve.score;
        hits.listed = sieve.found.len();
        hits.next = sieve.pattern.as_ref().map(Pattern::next_moves).unwrap_or_default();

        let read = |source, hits: &mut Hits| match source {
            Source::Own(index) => self.describe(&own[index as usize]),
            Source::Imported(id) => match db.clone().and_then(|db| imported::outline(db, id)) {
                Ok(outline) => Some((Key::Imported(id), outline.into())),
                // A rebuild leaves such a game out, and says so.
                Err(LibraryError::Gone | LibraryError::Damaged(_)) => {
                    hits.fail(LibraryError::Index)
                }
                Err(failure) => hits.fail(failure),
            },
        };
        hits.players = sieve.players.best(&query.words, |source| Some(read(source, &mut hits)?.1));
        let found;
        (hits.page, found) = sieve.page(page);
        for &Found { source, reached, book, .. } in found {
            let game = read(source, &mut hits);
            hits.games.extend(game.map(|(key, outline)| Hit { key, outline, reached, book }));
        }
        hits
    }

    /// Of all the games that fit, in order.
    pub(super) fn keys(&self, query: &Query, held: &[SavedGame]) -> Result<Vec<Key>, LibraryError> {
        let mut sieve = Sieve::new(query);
        let own = self.pour_own(&mut sieve, query.scope, held);
        sieve.pour_imported(&self.open()?, query.scope)?;
        sieve.found.sort_unstable_by_key(|it| (it.rank, it.source));
        let key = |found: &Found| match found.source {
            Source::Own(index) => own[index as usize].key(),
            Source::Imported(id) => Key::Imported(id),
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

    fn describe(&self, game: &OwnGame) -> Option<(Key, Arc<Record>)> {
        let outline = match *game {
            OwnGame::Held(game) => game.record.clone(),
            OwnGame::File(name) => self.own.outline(name)?.into(),
        };
        Some((game.key(), outline))
    }
}

impl OwnGame<'_> {
    fn key(&self) -> Key {
        match *self {
            Self::Held(game) => Key::of(game),
            Self::File(name) => Key::File(name.into()),
        }
    }
}

impl Hits {
    fn fail<T>(&mut self, failure: LibraryError) -> Option<T> {
        self.failure.get_or_insert(failure);
        None
    }
}
