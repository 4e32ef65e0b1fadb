//! What searches have found, shared between threads without locks: an entry is one atomic word.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Depth;
use crate::board::Cell;
use crate::score::Value;
use crate::simd::{prefer_huge_pages, prefetch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true value is at most this.
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Cell>,
    pub value: Value,
    pub bound: Bound,
    pub depth: Depth,
}

impl Entry {
    /// Whether this shows a forced win or loss, which holds at any depth.
    #[inline]
    pub fn is_proof(&self) -> bool {
        self.value.is_win() && self.bound != Bound::Upper
            || self.value.is_loss() && self.bound != Bound::Lower
    }

    /// Whether this is all that a search of the window needs to know of the value.
    #[inline]
    pub fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Upper => self.value <= alpha,
            Bound::Lower => self.value >= beta,
            Bound::Exact => true,
        }
    }
}

/// From the lowest bit: the value (16 bits), the move (10), the bound (2), the depth in quarter
/// plies (9), the age (3), and the low bits of the key (24). An empty slot is 0.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    #[inline]
    fn field(self, start: u32, bits: u32) -> u64 {
        self.0 >> start & ((1 << bits) - 1)
    }

    #[inline]
    fn holds(self, key: u64) -> bool {
        self.0 >> 40 == key & 0xff_ffff && self.0 != 0
    }

    #[inline]
    fn cell(self) -> u64 {
        self.field(16, 10)
    }

    #[inline]
    fn quarters(self) -> u64 {
        self.field(28, 9)
    }

    /// What would be lost by writing over this: deep entries are dear, old ones cheap.
    #[inline]
    fn worth(self, age: u64) -> i64 {
        self.quarters() as i64 - 16 * (age.wrapping_sub(self.field(37, 3)) % 8) as i64
    }
}

type Bucket = [AtomicU64; 4];

pub struct Table {
    words: Vec<AtomicU64>,
    /// The words before the first bucket, which starts where it will not straddle a cache line.
    skip: usize,
    /// A bit for each page that has been written. Reading a fresh page first would make the system
    /// map it twice, and interrupt every other thread the second time.
    written: Vec<AtomicU64>,
    age: u64,
}

impl Table {
    const SMALLEST: usize = 1 << 16;
    const PAGE: usize = 1 << 12;

    /// A table of about `bytes`, or a smaller one if the system has no more to give. The system
    /// hands over zeroed pages only as they are touched, so even a large one is ready at once.
    pub fn new(bytes: usize) -> Self {
        let mut count = bytes.max(Self::SMALLEST) / size_of::<AtomicU64>();
        let words: Vec<AtomicU64> = loop {
            match bytemuck::allocation::try_zeroed_vec(count) {
                Ok(words) => break words,
                Err(()) => count = (count / 2).max(Self::SMALLEST / size_of::<AtomicU64>()),
            }
        };
        let skip = words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / size_of::<u64>();
        let written = bytemuck::zeroed_vec(size_of_val(&words[..]) / Self::PAGE / 64 + 2);
        Self { words, skip, written, age: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub fn clear(&mut self) {
        let bytes = self.bytes();
        // The old memory goes back first, so that the two are never held at once.
        self.words = Vec::new();
        *self = Self::new(bytes);
    }

    /// Makes look-ups quicker, at the price of having the whole table in memory almost at once.
    pub fn expect_to_fill(&self) {
        prefer_huge_pages(&self.words);
    }

    /// Marks what is here as left over from an earlier search.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    #[inline]
    fn slots(&self, key: u64) -> &Bucket {
        let count = self.words.len() / 4 - 1;
        let index = ((u128::from(key) * count as u128) >> 64) as usize;
        &self.words[self.skip..].as_chunks().0[index]
    }

    /// Where `written` has the bit for the page of `slots`.
    #[inline]
    fn page(&self, slots: &Bucket) -> (&AtomicU64, u64) {
        let page = slots.as_ptr().addr() / Self::PAGE - self.words.as_ptr().addr() / Self::PAGE;
        (&self.written[page / 64], 1 << (page % 64))
    }

    /// Starts bringing a key's slots into the cache, for the next move's work to hide the wait.
    #[inline]
    pub fn warm(&self, key: u64) {
        prefetch(self.slots(key));
    }

    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let slots = self.slots(key);
        let (pages, page) = self.page(slots);
        if pages.load(Relaxed) & page == 0 {
            return None;
        }
        let word = slots.iter().map(|s| Word(s.load(Relaxed))).find(|w| w.holds(key))?;
        Some(Entry {
            best: (word.cell() != 0).then(|| Cell::from_index(word.cell() as usize)),
            value: Value::unpack(word.0 as u16, ply),
            bound: match word.field(26, 2) {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: Depth::from_quarters(word.quarters()),
        })
    }

    #[inline]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let slots = self.slots(key);
        let (pages, page) = self.page(slots);
        if pages.load(Relaxed) & page == 0 {
            slots[0].store(0, Relaxed);
            pages.fetch_or(page, Relaxed);
        }
        let slots = slots.each_ref().map(|slot| (slot, Word(slot.load(Relaxed))));
        let mut cell = entry.best.map_or(0, |cell| cell.index() as u64);
        // A proof holds at any depth, so its depth only says how dear it is.
        let quarters = (entry.depth.quarters() + if entry.is_proof() { 24 } else { 0 }).min(511);
        let slot = if let Some(&(slot, old)) = slots.iter().find(|(_, word)| word.holds(key)) {
            let is_news = entry.bound == Bound::Exact || entry.is_proof();
            if !is_news && quarters as i64 + 8 < old.worth(self.age) {
                return;
            }
            if cell == 0 {
                cell = old.cell();
            }
            slot
        } else {
            let cheaper = |a: usize, b: usize| {
                if slots[b].1.worth(self.age) < slots[a].1.worth(self.age) { b } else { a }
            };
            slots[cheaper(cheaper(0, 1), cheaper(2, 3))].0
        };
        let low = u64::from(entry.value.pack(ply)) | cell << 16 | (entry.bound as u64) << 26;
        slot.store(low | quarters << 28 | self.age << 37 | key << 40, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_keeps_its_distance_when_met_at_another_ply() {
        let table = Table::new(0);
        let best = Some(Cell::from_index(400));
        let entry =
            Entry { best, value: Value::win_at(9), bound: Bound::Lower, depth: Depth::plies(7) };
        table.put(0xdead_beef_0123_4567, 4, entry);
        let found = table.get(0xdead_beef_0123_4567, 2);
        assert_eq!(found.map(|it| (it.best, it.value)), Some((best, Value::win_at(7))));
        assert_eq!(table.get(0xdead_beef_0123_4568, 2), None);
    }
}
