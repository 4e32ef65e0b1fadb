//! The exact stones on the four cells to each side of a point, as the network reads them.
//!
//! A *side* is those four cells. It is *trimmed* by taking everything as wall that lies past the
//! edge, or past stones of both colours, since no five through the point reaches that far. A
//! pattern is two trimmed sides in no order, so that it is the same in a mirror.

use std::array;

use gomoku_rules::Colour;

use super::square::{Square, colours_swapped, reversed};

/// The number of different trimmed sides.
const SIDES: usize = 79;
const SIDE_LENGTH: usize = 4;

/// The squares on one side of a point, nearest first.
pub type PatternSide = [Square; SIDE_LENGTH];

/// Trims a side whose [`Square`]s are packed with the nearest in the lowest bits.
const fn trimmed(side: u8) -> u8 {
    let mut stones_seen = 0;
    let mut index = 0;
    while index < SIDE_LENGTH {
        // The bits of an own stone and of the opponent's together are those of the wall.
        if stones_seen == Square::Wall as u8 {
            return side | (u8::MAX << (2 * index));
        }
        stones_seen |= Square::unpack(side as usize, index) as u8;
        index += 1;
    }
    side
}

/// For each packed side, the place of its trimmed form among all trimmed sides.
static SIDE_NUMBERS: [u8; 256] = {
    let mut numbers = [0; _];
    let mut unused = SIDES as u8;
    // Trimming only sets bits, so counting down meets a side's trimmed form before the side.
    let mut side = numbers.len();
    while side > 0 {
        side -= 1;
        let trimmed = trimmed(side as u8) as usize;
        if trimmed == side {
            unused -= 1;
            numbers[side] = unused;
        } else {
            numbers[side] = numbers[trimmed];
        }
    }
    numbers
};

/// The pattern of two sides, at the first one's number times [`SIDES`] plus the second one's.
static PATTERNS: [LinePattern; (SIDES * SIDES).next_power_of_two()] = {
    let mut patterns = [LinePattern(0); _];
    let mut high = 0;
    let mut count = 0;
    while high < SIDES {
        let mut low = 0;
        while low <= high {
            patterns[high * SIDES + low] = LinePattern(count);
            patterns[low * SIDES + high] = LinePattern(count);
            count += 1;
            low += 1;
        }
        high += 1;
    }
    patterns
};

/// The stones along one line through a point, as one colour sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinePattern(u16);

impl LinePattern {
    /// The number of different patterns.
    pub(crate) const COUNT: usize = SIDES * (SIDES + 1) / 2;

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        // The remainder changes nothing, but lets the compiler drop a bounds check.
        usize::from(self.0) % Self::COUNT.next_power_of_two()
    }

    /// The two sides of every pattern, in the order in which the network has their rows.
    pub fn all() -> Vec<[PatternSide; 2]> {
        let unpack = |side: u8| array::from_fn(|index| Square::unpack(side.into(), index));
        let sides: Vec<PatternSide> =
            (0..=u8::MAX).filter(|&side| trimmed(side) == side).map(unpack).collect();
        let mut patterns = Vec::new();
        for (number, &high) in sides.iter().enumerate() {
            patterns.extend(sides[..=number].iter().map(|&low| [high, low]));
        }
        patterns
    }
}

/// Where both colours' patterns for one line stand in [`PATTERNS`], with Black's in the low half.
///
/// A line's key is the sum of the keys of the side [behind](Self::behind) the point and the side
/// [ahead](Self::ahead) of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PatternKey(pub u32);

impl PatternKey {
    /// The key of the side behind a point. The board packs its `squares` with the nearest in the
    /// highest bits.
    pub(crate) fn behind(squares: u8) -> Self {
        let nearest_lowest = reversed(squares.into(), SIDE_LENGTH) as u8;
        Self(Self::ahead(nearest_lowest).0 * SIDES as u32)
    }

    /// The key of the side ahead of a point. The board packs its `squares` with the nearest in the
    /// lowest bits.
    pub(crate) fn ahead(squares: u8) -> Self {
        let black = SIDE_NUMBERS[usize::from(squares)];
        let white = SIDE_NUMBERS[colours_swapped(squares.into())];
        Self(u32::from(black) | (u32::from(white) << 16))
    }

    #[inline(always)]
    pub(crate) fn pattern(self, colour: Colour) -> LinePattern {
        let index = (self.0 >> (16 * colour as u32)) as u16;
        PATTERNS[usize::from(index) % PATTERNS.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::Square::{Empty, Opponent, Own, Wall};
    use super::*;
    use crate::board::square::packed;

    /// The pattern at the `*` of a diagram, in which `x` is black, `o` white, `.` empty and `#` the
    /// wall.
    fn pattern(diagram: &str, colour: Colour) -> LinePattern {
        let (behind, ahead) = diagram.split_once('*').unwrap();
        let behind = PatternKey::behind(packed(behind) as u8);
        let ahead = PatternKey::ahead(packed(ahead) as u8);
        PatternKey(behind.0 + ahead.0).pattern(colour)
    }

    #[test]
    fn a_pattern_is_the_same_mirrored_or_with_the_colours_swapped() {
        let plain = pattern("#.x.*xx.o", Colour::Black);
        assert_eq!(plain, pattern("o.xx*.x.#", Colour::Black));
        assert_eq!(plain, pattern("#.o.*oo.x", Colour::White));
        assert_ne!(plain, pattern("#.x.*x.xo", Colour::Black));

        let all = LinePattern::all();
        assert_eq!(all[plain.index()], [[Empty, Own, Empty, Wall], [Own, Own, Empty, Opponent]]);
        assert_eq!(all.len(), LinePattern::COUNT);
    }

    #[test]
    fn stones_that_no_five_could_reach_make_no_difference() {
        assert_eq!(pattern("....*xo..", Colour::Black), pattern("....*xoxo", Colour::Black));
    }
}
