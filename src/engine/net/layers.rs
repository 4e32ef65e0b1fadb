//! The network's weights and arithmetic, in integers, so that every machine agrees.
//!
//! It sees the board as the side to move does. Every stage is a vector of [`LANES`] numbers:
//!
//! | Stage | Made from |
//! |---|---|
//! | A free point | The rows of its four line patterns and of both colours' codes, added and clipped |
//! | A region, 3x3 to the board | The sum of its points, through a layer that all regions share |
//! | The whole | The sum of all points and the sum of all regions, through a layer |
//! | The value, and the share of draws | The whole, through one more layer |
//! | A move's score | Its point and the eight around it, dotted with what is wanted there. That depends on the whole, the region, and the offsets from the last two moves |

use std::array::from_fn;

use super::{LANES, POLICY_ONE, boxed};
use crate::engine::board::{Cell, Code, Pattern, Position};
use crate::engine::simd::{Matrix, Simd, Vector};
use crate::game::{Colour, Size};

/// Weights and activations are fixed-point numbers, and this is their 1.
pub const ONE: i32 = 256;
/// A point's activations stop here, which keeps a region's sum within an `i16`.
pub const CEILING: i16 = 1023;
pub const REGIONS: usize = 9;
/// Sums are divided by these powers of two, to be of about the size of a single activation.
pub const REGION_SHIFT: u32 = 2;
pub const BOARD_SHIFT: u32 = 3;
pub const POOL_SHIFT: u32 = 2;

/// Where each table starts among a role's rows. A matrix has a row for each input.
pub mod row {
    use super::{Code, LANES, Pattern};
    use crate::engine::net::look::OFFSET_KINDS;

    pub const OUR_CODES: usize = Pattern::COUNT;
    pub const THEIR_CODES: usize = OUR_CODES + Code::ROWS;
    /// The rows before this one describe points.
    pub const REGION: usize = THEIR_CODES + Code::ROWS;
    pub const WHOLE_FROM_POINTS: usize = REGION + LANES;
    pub const WHOLE_FROM_REGIONS: usize = WHOLE_FROM_POINTS + LANES;
    pub const JUDGE: usize = WHOLE_FROM_REGIONS + LANES;
    pub const WANT_FROM_WHOLE: usize = JUDGE + LANES;
    pub const WANT_FROM_REGION: usize = WANT_FROM_WHOLE + LANES;
    /// The rows from this one on are single vectors.
    pub const REGION_BIAS: usize = WANT_FROM_REGION + LANES;
    pub const WHOLE_BIAS: usize = REGION_BIAS + 1;
    pub const JUDGE_BIAS: usize = WHOLE_BIAS + 1;
    pub const WANT_BIAS: usize = JUDGE_BIAS + 1;
    pub const VALUE: usize = WANT_BIAS + 1;
    pub const DRAW: usize = VALUE + 1;
    /// A move's convolution: of its own point, the four beside it, and the four at its corners.
    pub const KERNEL: usize = DRAW + 1;
    pub const KERNEL_BIAS: usize = KERNEL + 3;
    /// By the offset from the opponent's last move, and then from our own.
    pub const OFFSETS: usize = KERNEL_BIAS + 1;
    pub const END: usize = OFFSETS + 2 * OFFSET_KINDS;
}

pub const ROWS: usize = row::END;

/// The six rows that make a point's vector, as `us` sees it.
#[inline(always)]
pub fn point_rows(position: &Position, us: Colour, cell: Cell) -> [usize; 6] {
    let [a, b, c, d] = position.patterns(us, cell);
    let (ours, theirs) = (position.code(us, cell).index(), position.code(!us, cell).index());
    [a.index(), b.index(), c.index(), d.index(), row::OUR_CODES + ours, row::THEIR_CODES + theirs]
}

/// Which region each cell lies in, by the third of the board that each coordinate does.
pub struct Regions([u8; 32]);

impl Regions {
    pub fn new(size: Size) -> Self {
        let third = |line: usize| ((2 * line + 1) * 3 / (2 * size.get())).min(2) as u8;
        Self(from_fn(|at| third(at.saturating_sub(Cell::MARGIN))))
    }

    #[inline(always)]
    pub fn of(&self, cell: Cell) -> usize {
        usize::from(3 * self.0[cell.y()] + self.0[cell.x()])
    }
}

pub struct Weights {
    rows: Box<[Vector; ROWS]>,
    matrices: Box<[Matrix; (row::REGION_BIAS - row::REGION) / LANES]>,
}

/// What the layers above the points make of a position.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    regions: [Vector; REGIONS],
    whole: Vector,
    judged: Vector,
}

impl Weights {
    pub(super) fn from_fn(next: &mut impl FnMut() -> i16) -> Self {
        let rows: Box<[Vector; ROWS]> = boxed(|| Vector(from_fn(|_| next())));
        let mut starts = (row::REGION..).step_by(LANES);
        let matrices = boxed(|| Matrix::new(&rows[starts.next().unwrap_or(0)..]));
        Self { rows, matrices }
    }

    #[inline(always)]
    fn times(&self, matrix: usize, input: &Vector, simd: Simd) -> Vector {
        simd.multiply(&self.matrices[(matrix - row::REGION) / LANES], input)
    }

    #[inline(always)]
    pub fn point(&self, [a, b, c, d, e, f]: [usize; 6], simd: Simd) -> Vector {
        let rows = &*self.rows;
        let lines = simd.add(simd.add(rows[a], rows[b]), simd.add(rows[c], rows[d]));
        let sum = simd.add(lines, simd.add(rows[e], rows[f]));
        simd.min(simd.positive(sum), Vector([CEILING; _]))
    }

    /// `sums` are those of each region's points.
    #[inline(always)]
    pub fn summarise(&self, sums: &[Vector; REGIONS], summary: &mut Summary, simd: Simd) {
        let (mut points, mut regions) = (Vector::ZERO, Vector::ZERO);
        for (&sum, region) in sums.iter().zip(&mut summary.regions) {
            let mixed = self.times(row::REGION, &simd.shrink::<REGION_SHIFT>(sum), simd);
            *region = simd.positive(simd.add(mixed, self.rows[row::REGION_BIAS]));
            points = simd.add(points, simd.shrink::<BOARD_SHIFT>(sum));
            regions = simd.add(regions, simd.shrink::<POOL_SHIFT>(*region));
        }
        let points = self.times(row::WHOLE_FROM_POINTS, &points, simd);
        let both = simd.add(points, self.times(row::WHOLE_FROM_REGIONS, &regions, simd));
        summary.whole = simd.positive(simd.add(both, self.rows[row::WHOLE_BIAS]));
        let judged = self.times(row::JUDGE, &summary.whole, simd);
        summary.judged = simd.positive(simd.add(judged, self.rows[row::JUDGE_BIAS]));
    }

    /// The log-odds of an `output`, [`row::VALUE`] or [`row::DRAW`], in units of 1/[`ONE`].
    #[inline(always)]
    pub fn output(&self, output: usize, summary: &Summary, simd: Simd) -> i32 {
        simd.dot(summary.judged, self.rows[output]) / ONE
    }

    /// What a good move looks like in each region.
    #[inline(always)]
    pub fn wants(&self, summary: &Summary, simd: Simd) -> [Vector; REGIONS] {
        let anywhere = self.times(row::WANT_FROM_WHOLE, &summary.whole, simd);
        let mut wants = [simd.add(anywhere, self.rows[row::WANT_BIAS]); _];
        for (want, region) in wants.iter_mut().zip(&summary.regions) {
            *want = simd.add(*want, self.times(row::WANT_FROM_REGION, region, simd));
        }
        wants
    }

    /// `around` is the move's own vector, the sum of those beside it, and the sum of those at its
    /// corners.
    #[inline(always)]
    pub fn score(&self, around: [Vector; 3], want: Vector, offsets: [usize; 2], simd: Simd) -> i32 {
        let mut look = self.rows[row::KERNEL_BIAS];
        for (points, &kernel) in around.into_iter().zip(&self.rows[row::KERNEL..]) {
            look = simd.add(look, simd.scale(points, kernel));
        }
        let near =
            simd.add(self.rows[row::OFFSETS + offsets[0]], self.rows[row::OFFSETS + offsets[1]]);
        simd.dot(simd.positive(look), simd.add(want, near)) / (ONE * ONE / POLICY_ONE)
    }
}
