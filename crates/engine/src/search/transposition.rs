//! The transposition table: what searches have found, by the position's hash key.
//!
//! Threads share it without locks, because an entry is one atomic word. A key picks a *bucket* of
//! four words, and a new entry replaces the least valuable of them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::depth::Depth;
use super::value::Value;
use crate::board::Cell;
use crate::memory::{prefer_huge_pages, prefetch};

const MIN_BYTES: usize = 1 << 16;
const PAGE_BYTES: usize = 1 << 12;
const BUCKET_WORDS: usize = 4;
/// Searches are numbered modulo this, to tell how old an entry is.
const GENERATIONS: u64 = 8;

// An entry's priority is counted in quarter plies of depth.
/// What an entry loses for each search since it was written.
const AGE_PENALTY: i64 = 16;
/// What a proved win or loss gains. Such an entry holds at any depth, so its depth says only how
/// much work it took.
const PROOF_BONUS: u64 = 24;
/// A mere bound does not replace an entry for the same position whose priority is higher by more
/// than this.
const REPLACEMENT_MARGIN: i64 = 8;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// The true value is at most the stored one.
    Upper = 1,
    /// The true value is at least the stored one.
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableEntry {
    pub best_move: Option<Cell>,
    pub value: Value,
    pub bound: Bound,
    pub depth: Depth,
}

impl TableEntry {
    /// Whether this shows a forced win or loss, which holds at any depth.
    #[inline]
    pub(crate) fn is_proof(&self) -> bool {
        (self.value.is_win() && self.bound != Bound::Upper)
            || (self.value.is_loss() && self.bound != Bound::Lower)
    }

    /// Whether this is all that a search between `alpha` and `beta` needs to know of the value.
    #[inline]
    pub(crate) fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }
}

/// A run of bits in a [`PackedEntry`].
#[derive(Clone, Copy)]
struct BitField {
    start: u32,
    width: u32,
}

impl BitField {
    const VALUE: Self = Self { start: 0, width: 16 };
    /// The best move's index. It is 0, a cell of the margin, if there is none.
    const CELL: Self = Self { start: 16, width: 10 };
    const BOUND: Self = Self { start: 26, width: 2 };
    const QUARTER_PLIES: Self = Self { start: 28, width: 9 };
    const GENERATION: Self = Self { start: 37, width: 3 };
    /// The low bits of the key. Its high bits pick the bucket.
    const KEY: Self = Self { start: 40, width: 24 };

    #[inline]
    const fn max(self) -> u64 {
        (1 << self.width) - 1
    }

    #[inline]
    const fn pack(self, bits: u64) -> u64 {
        bits << self.start
    }
}

/// An entry as one word. An empty slot is 0.
#[derive(Clone, Copy)]
struct PackedEntry(u64);

impl PackedEntry {
    #[inline]
    fn load(slot: &AtomicU64) -> Self {
        Self(slot.load(Relaxed))
    }

    #[inline]
    fn get(self, field: BitField) -> u64 {
        (self.0 >> field.start) & field.max()
    }

    #[inline]
    fn is_for(self, key: u64) -> bool {
        self.get(BitField::KEY) == key & BitField::KEY.max() && self.0 != 0
    }

    /// What would be lost by overwriting this entry. A deeper entry is worth more, and an older one
    /// less.
    #[inline]
    fn priority(self, generation: u64) -> i64 {
        let age = generation.wrapping_sub(self.get(BitField::GENERATION)) % GENERATIONS;
        self.get(BitField::QUARTER_PLIES) as i64 - AGE_PENALTY * age as i64
    }

    #[inline]
    fn unpack(self, ply: usize) -> TableEntry {
        let cell = self.get(BitField::CELL) as usize;
        TableEntry {
            best_move: (cell != 0).then(|| Cell::from_index(cell)),
            value: Value::unpack(self.get(BitField::VALUE) as u16, ply),
            bound: match self.get(BitField::BOUND) {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: Depth::from_quarters(self.get(BitField::QUARTER_PLIES)),
        }
    }
}

type Bucket = [AtomicU64; BUCKET_WORDS];

pub(crate) struct TranspositionTable {
    words: Vec<AtomicU64>,
    /// The index of the word at which the buckets start, so that none straddles two cache lines.
    first_word: usize,
    /// A bit for each page of memory that has been written. Reading a fresh page before writing it
    /// would make the system map it twice, and interrupt every other thread the second time.
    written_pages: Vec<AtomicU64>,
    generation: u64,
}

impl TranspositionTable {
    /// Makes a table of about `bytes`, or a smaller one if the system has no more to give. The
    /// system hands over zeroed pages only as they are touched, so even a large table is ready at
    /// once.
    pub(crate) fn new(bytes: usize) -> Self {
        const MIN_WORDS: usize = MIN_BYTES / size_of::<AtomicU64>();
        let mut word_count = (bytes / size_of::<AtomicU64>()).max(MIN_WORDS);
        let words: Vec<AtomicU64> = loop {
            match bytemuck::allocation::try_zeroed_vec(word_count) {
                Ok(words) => break words,
                Err(()) => word_count = (word_count / 2).max(MIN_WORDS),
            }
        };
        let bytes_to_alignment = words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>();
        let pages = size_of_val(&words[..]) / PAGE_BYTES;
        Self {
            words,
            first_word: bytes_to_alignment / size_of::<AtomicU64>(),
            // The spare bits are for the pages that the table only partly covers.
            written_pages: bytemuck::zeroed_vec(pages / 64 + 2),
            generation: 0,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub(crate) fn clear(&mut self) {
        let bytes = self.bytes();
        // The old table is freed first, so that two tables are never held at once.
        self.words = Vec::new();
        *self = Self::new(bytes);
    }

    /// Makes look-ups quicker, at the price of having the whole table in memory almost at once.
    pub(crate) fn use_huge_pages(&self) {
        prefer_huge_pages(&self.words);
    }

    /// Marks every entry as one search older.
    pub(crate) fn start_new_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        // Alignment may cost one bucket. The multiplication scales the key to an index.
        let bucket_count = self.words.len() / BUCKET_WORDS - 1;
        let index = ((u128::from(key) * bucket_count as u128) >> 64) as usize;
        let (buckets, _) = self.words[self.first_word..].as_chunks();
        &buckets[index]
    }

    /// The word of `written_pages` for the page that holds `bucket`, and the page's bit in that
    /// word.
    #[inline]
    fn page_flag(&self, bucket: &Bucket) -> (&AtomicU64, u64) {
        let page = bucket.as_ptr().addr() / PAGE_BYTES - self.words.as_ptr().addr() / PAGE_BYTES;
        (&self.written_pages[page / 64], 1 << (page % 64))
    }

    /// Starts bringing a key's bucket into the cache, so that playing the move hides the wait.
    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// The entry for a position that is met at `ply`.
    #[inline]
    pub(crate) fn get(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let bucket = self.bucket(key);
        let (flags, page_bit) = self.page_flag(bucket);
        if flags.load(Relaxed) & page_bit == 0 {
            return None;
        }
        let packed = bucket.iter().map(PackedEntry::load).find(|packed| packed.is_for(key))?;
        Some(packed.unpack(ply))
    }

    /// Stores the entry for a position that was searched at `ply`, unless the table has a better
    /// one.
    #[inline]
    pub(crate) fn put(&self, key: u64, ply: usize, entry: TableEntry) {
        let bucket = self.bucket(key);
        let (flags, page_bit) = self.page_flag(bucket);
        if flags.load(Relaxed) & page_bit == 0 {
            // A fresh page is written before it is read.
            bucket[0].store(0, Relaxed);
            flags.fetch_or(page_bit, Relaxed);
        }

        let bonus = if entry.is_proof() { PROOF_BONUS } else { 0 };
        let quarter_plies = (entry.depth.quarters() + bonus).min(BitField::QUARTER_PLIES.max());
        let mut cell = entry.best_move.map_or(0, |cell| cell.index() as u64);
        let old = bucket.each_ref().map(PackedEntry::load);
        let priority = |slot: usize| old[slot].priority(self.generation);

        let slot = if let Some(slot) = old.iter().position(|packed| packed.is_for(key)) {
            let is_mere_bound = entry.bound != Bound::Exact && !entry.is_proof();
            if is_mere_bound && quarter_plies as i64 + REPLACEMENT_MARGIN < priority(slot) {
                return;
            }
            // An entry with no best move keeps that of the entry which it replaces.
            if cell == 0 {
                cell = old[slot].get(BitField::CELL);
            }
            slot
        } else {
            let cheaper = |a, b| if priority(b) < priority(a) { b } else { a };
            cheaper(cheaper(0, 1), cheaper(2, 3))
        };

        let packed = BitField::VALUE.pack(entry.value.pack(ply).into())
            | BitField::CELL.pack(cell)
            | BitField::BOUND.pack(entry.bound as u64)
            | BitField::QUARTER_PLIES.pack(quarter_plies)
            | BitField::GENERATION.pack(self.generation)
            | BitField::KEY.pack(key);
        bucket[slot].store(packed, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_when_met_at_another_ply() {
        const KEY: u64 = 0xdead_beef_0123_4567;
        let table = TranspositionTable::new(0);
        let entry = TableEntry {
            best_move: Some(Cell::from_index(400)),
            value: Value::win_at(9),
            bound: Bound::Lower,
            depth: Depth::plies(7),
        };
        // The win is five plies from the position: at ply 9 from ply 4, and at ply 7 from ply 2.
        table.put(KEY, 4, entry);

        let found = table.get(KEY, 2).unwrap();
        assert_eq!(found.best_move, entry.best_move);
        assert_eq!(found.value, Value::win_at(7));
        assert_eq!(table.get(KEY + 1, 2), None);
    }
}
