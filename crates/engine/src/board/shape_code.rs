//! A stone's shapes along all four lines, packed so that a move can update them in a few
//! instructions.
//!
//! A [`Shape`] is what a stone would make along one line, such as an open three. A [`Threat`] is
//! what all four amount to, such as a four-three. A *row* here is an entry of a table.

use std::cmp::Reverse;
use std::sync::LazyLock;

use gomoku_rules::{ByColour, Colour, Direction, Rule};

use super::shape::Shape;
use super::threat::{Fouls, Threat};

/// A shape for each direction, in four bits each.
#[derive(Clone, Copy)]
struct PackedShapes(u16);

impl PackedShapes {
    fn pack(shapes: [Shape; 4]) -> Self {
        Self(shapes.iter().rev().fold(0, |bits, &shape| (bits << 4) | shape as u16))
    }

    #[inline]
    fn unpack(self) -> [Shape; 4] {
        Direction::ALL.map(|direction| {
            let number = (self.0 >> (4 * direction as u16)) & 0xf;
            Shape::ALL[usize::from(number)]
        })
    }
}

/// Four shapes in no particular order.
///
/// The low 12 bits number the combination, and the high four hold the [`Threat`] that it amounts
/// to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShapeCode(u16);

impl ShapeCode {
    const THREAT_SHIFT: u32 = 12;
    /// The size of a table with a row for each combination, of which there are 3,876.
    pub const ROWS: usize = 1 << Self::THREAT_SHIFT;

    /// The combination's row in a table, without the threat's bits.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::ROWS
    }

    /// The threat's row in a table. Unlike `self.threat() as usize`, this takes no branch.
    #[inline]
    pub(crate) fn threat_row(self) -> usize {
        usize::from(self.0 >> Self::THREAT_SHIFT)
    }

    #[inline]
    pub(super) fn threat(self) -> Threat {
        Threat::from_row(self.threat_row())
    }

    /// Every combination, in the order of its row. Each lists its strongest shape first.
    pub fn combinations() -> Vec<[Shape; 4]> {
        let up_to = |strongest: Shape| Shape::ALL.into_iter().take(strongest as usize + 1);
        let mut combinations = Vec::new();
        for first in Shape::ALL {
            for second in up_to(first) {
                for third in up_to(second) {
                    for fourth in up_to(third) {
                        combinations.push([first, second, third, fourth]);
                    }
                }
            }
        }
        combinations
    }
}

/// The code of any four shapes.
pub(crate) struct CodeTable([ShapeCode; 1 << 16]);

impl CodeTable {
    pub(crate) fn of(rule: Rule, colour: Colour) -> &'static Self {
        type Lazy = LazyLock<Box<CodeTable>>;
        static WITH_FOULS: Lazy = Lazy::new(|| CodeTable::new(Fouls::Apply));
        static WITHOUT_FOULS: Lazy = Lazy::new(|| CodeTable::new(Fouls::DoNotApply));
        if rule.has_fouls(colour) { &WITH_FOULS } else { &WITHOUT_FOULS }
    }

    fn new(fouls: Fouls) -> Box<Self> {
        let slot = |shapes| usize::from(PackedShapes::pack(shapes).0);
        let mut codes = vec![ShapeCode::default(); 1 << 16];
        for (index, shapes) in ShapeCode::combinations().into_iter().enumerate() {
            let threat = Threat::of(shapes, fouls) as u16;
            codes[slot(shapes)] = ShapeCode((threat << ShapeCode::THREAT_SHIFT) | index as u16);
        }
        // Every other order of the same shapes gets the code of the sorted one.
        for bits in 0..=u16::MAX {
            let mut shapes = PackedShapes(bits).unpack();
            shapes.sort_unstable_by_key(|&shape| Reverse(shape));
            codes[usize::from(bits)] = codes[slot(shapes)];
        }
        Box::new(Self(codes.try_into().expect("there is a code for each u16")))
    }

    #[inline]
    fn code(&self, shapes: PackedShapes) -> ShapeCode {
        self.0[usize::from(shapes.0)]
    }
}

/// What each colour would make on one cell. The default, which makes nothing, is an occupied
/// cell's.
///
/// From the lowest bit, in 16 bits each: Black's shapes, White's shapes, Black's code, White's
/// code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellShapes(u64);

impl CellShapes {
    /// Replaces the shapes along one line, and looks the codes up again.
    #[inline(always)]
    pub(crate) fn with_line(
        self,
        direction: Direction,
        line: ByColour<Shape>,
        tables: ByColour<&CodeTable>,
    ) -> Self {
        const BOTH_COLOURS: u32 = 0x000f_000f;
        let shift = 4 * direction as u32;
        let other_lines = self.0 as u32 & !(BOTH_COLOURS << shift);
        let this_line = line[Colour::Black] as u32 | ((line[Colour::White] as u32) << 16);
        let shapes = other_lines | (this_line << shift);

        let black = tables[Colour::Black].code(PackedShapes(shapes as u16));
        let white = tables[Colour::White].code(PackedShapes((shapes >> 16) as u16));
        Self(u64::from(shapes) | (u64::from(black.0) << 32) | (u64::from(white.0) << 48))
    }

    #[inline(always)]
    pub(crate) fn shapes(self, colour: Colour) -> [Shape; 4] {
        PackedShapes((self.0 >> (16 * colour as u32)) as u16).unpack()
    }

    #[inline(always)]
    pub(crate) fn code(self, colour: Colour) -> ShapeCode {
        ShapeCode((self.0 >> (32 + 16 * colour as u32)) as u16)
    }

    /// Whether either colour's threat differs between the two.
    #[inline(always)]
    pub(crate) fn threats_differ_from(self, other: Self) -> bool {
        const THREAT_BITS: u64 = 0xf000_f000_0000_0000;
        (self.0 ^ other.0) & THREAT_BITS != 0
    }
}
