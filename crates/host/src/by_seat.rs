//! A pair of values that is indexed by seat.

use std::ops::{Index, IndexMut};
use std::slice;

use gomoku_rules::Seat;
use serde::{Deserialize, Serialize};

/// One value for each seat. It is stored as an array of two.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BySeat<T>([T; 2]);

impl<T> BySeat<T> {
    pub fn new(first: T, second: T) -> Self {
        Self([first, second])
    }

    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(value))
    }

    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.0.iter()
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}
