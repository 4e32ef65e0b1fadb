//! The network's weights and arithmetic, in integers, so that every machine agrees.
//!
//! It sees the board as the side to move does. Every stage is a vector of [`LANES`] numbers:
//!
//! | Stage | Made from |
//! |---|---|
//! | A free point | The rows of its four line patterns and of both colours' codes, added, clipped and squared |
//! | A region, 3x3 to the board | The sum of its points, through a layer that all regions share |
//! | A quarter | The sum of 2x2 regions, through a layer that all quarters share |
//! | The whole | Four [pools](POOLS) of those, through a layer |
//! | The value, and the share of draws | The whole, through one more layer. What each lane of that is worth depends on the whole too |
//! | A move's score | Its point and the [rings](Cell::rings) around it, dotted with what is wanted there. That depends on the whole, the region, and the offsets from the last two moves |

use std::array::from_fn;

use gomoku_rules::{Colour, Size};

use super::{LANES, POLICY_ONE, boxed};
use crate::board::{Cell, Code, Pattern, Position};
use crate::simd::{Matrix, Simd, Vector};

/// Weights and activations are fixed-point numbers, and this is their 1.
pub const ONE: i32 = 256;
/// A point's sum `x` is clipped here, and becomes `x (x + SLOPE)`. That stays under 8, which keeps a
/// ring's sum within what [`Simd::scale`] takes.
pub const CEILING: i16 = 691;
pub const SLOPE: i16 = 64;
pub const REGIONS: usize = 9;
/// The regions of each quarter. They overlap, so that threats on two sides of a border meet in one.
pub const QUARTERS: [[usize; 4]; 4] = [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]];
/// The sum of the points, the sum of the regions, their largest in each lane, and the sum of the quarters.
pub const POOLS: usize = 4;
/// Sums are divided by these powers of two, to be of about the size of a single activation.
pub const REGION_SHIFT: u32 = 2;
pub const BOARD_SHIFT: u32 = 3;
pub const POOL_SHIFT: u32 = 2;
pub const QUARTER_SHIFT: u32 = 1;
/// And the whole's say in what the value's lanes are worth, by this one.
pub const WORTH_SHIFT: u32 = 2;

/// Where each table starts among a role's rows. A matrix has a row for each input.
pub mod row {
    use super::{Cell, Code, LANES, POOLS, Pattern};
    use crate::net::look::OFFSET_KINDS;

    /// Before these come the patterns of rows and columns.
    pub const DIAGONALS: usize = Pattern::COUNT;
    pub const OUR_CODES: usize = DIAGONALS + Pattern::COUNT;
    pub const THEIR_CODES: usize = OUR_CODES + Code::ROWS;
    /// The rows before this one describe points.
    pub const REGION: usize = THEIR_CODES + Code::ROWS;
    pub const QUARTER: usize = REGION + LANES;
    /// A matrix for each pool.
    pub const WHOLE: usize = QUARTER + LANES;
    pub const JUDGE: usize = WHOLE + POOLS * LANES;
    pub const WORTH: usize = JUDGE + LANES;
    pub const WANT_FROM_WHOLE: usize = WORTH + LANES;
    pub const WANT_FROM_REGION: usize = WANT_FROM_WHOLE + LANES;
    /// The rows from this one on are single vectors.
    pub const REGION_BIAS: usize = WANT_FROM_REGION + LANES;
    pub const QUARTER_BIAS: usize = REGION_BIAS + 1;
    pub const WHOLE_BIAS: usize = QUARTER_BIAS + 1;
    pub const JUDGE_BIAS: usize = WHOLE_BIAS + 1;
    pub const WANT_BIAS: usize = JUDGE_BIAS + 1;
    pub const WORTH_BIAS: usize = WANT_BIAS + 1;
    pub const DRAW: usize = WORTH_BIAS + 1;
    /// A move's convolution: of its own point, and then of each ring.
    pub const KERNEL: usize = DRAW + 1;
    pub const KERNEL_BIAS: usize = KERNEL + 1 + Cell::RINGS;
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
    let (c, d) = (row::DIAGONALS + c.index(), row::DIAGONALS + d.index());
    [a.index(), b.index(), c, d, row::OUR_CODES + ours, row::THEIR_CODES + theirs]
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
        let sum = simd.add(simd.sum(rows, [a, b, c, d]), simd.add(rows[e], rows[f]));
        let clipped = simd.min(simd.positive(sum), Vector([CEILING; _]));
        simd.scale(clipped, simd.add(clipped, Vector([SLOPE; _])))
    }

    #[inline(always)]
    fn layer(&self, matrix: usize, bias: usize, input: &Vector, simd: Simd) -> Vector {
        simd.positive(simd.add(self.times(matrix, input, simd), self.rows[bias]))
    }

    /// `sums` are those of each region's points, without a sign: games on the largest boards take
    /// them past half of that range.
    #[inline(always)]
    pub fn summarise(&self, sums: &[Vector; REGIONS], summary: &mut Summary, simd: Simd) {
        let [mut points, mut regions, mut peaks, mut quarters] = [Vector::ZERO; POOLS];
        for (&sum, region) in sums.iter().zip(&mut summary.regions) {
            let input = simd.shrink_unsigned::<REGION_SHIFT>(sum);
            *region = self.layer(row::REGION, row::REGION_BIAS, &input, simd);
            points = simd.add(points, simd.shrink_unsigned::<BOARD_SHIFT>(sum));
            regions = simd.add(regions, simd.shrink::<POOL_SHIFT>(*region));
            peaks = simd.max(peaks, *region);
        }
        for quarter in QUARTERS {
            let input = simd.shrink::<QUARTER_SHIFT>(simd.sum(&summary.regions, quarter));
            let quarter = self.layer(row::QUARTER, row::QUARTER_BIAS, &input, simd);
            quarters = simd.add(quarters, simd.shrink::<QUARTER_SHIFT>(quarter));
        }
        let mut whole = self.rows[row::WHOLE_BIAS];
        for (index, pool) in [points, regions, peaks, quarters].iter().enumerate() {
            whole = simd.add(whole, self.times(row::WHOLE + index * LANES, pool, simd));
        }
        summary.whole = simd.positive(whole);
        summary.judged = self.layer(row::JUDGE, row::JUDGE_BIAS, &summary.whole, simd);
    }

    /// The log-odds of winning, in units of 1/[`ONE`].
    #[inline(always)]
    pub fn value(&self, summary: &Summary, simd: Simd) -> i32 {
        let worth = simd.shrink::<WORTH_SHIFT>(self.times(row::WORTH, &summary.whole, simd));
        simd.dot(summary.judged, simd.add(worth, self.rows[row::WORTH_BIAS])) / ONE
    }

    /// The log-odds of the share of draws, in the same units.
    pub fn draw_logit(&self, summary: &Summary, simd: Simd) -> i32 {
        simd.dot(summary.judged, self.rows[row::DRAW]) / ONE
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

    /// The score of a move on `cell`, among the vectors of all `points`.
    #[inline(always)]
    pub fn score(
        &self,
        (points, cell): (&[Vector; Cell::COUNT], Cell),
        want: Vector,
        offsets: [usize; 2],
        simd: Simd,
    ) -> i32 {
        let own = simd.scale(points[cell.index()], self.rows[row::KERNEL]);
        let mut look = simd.add(own, self.rows[row::KERNEL_BIAS]);
        for (ring, &kernel) in cell.rings().into_iter().zip(&self.rows[row::KERNEL + 1..]) {
            look = simd.add(look, simd.scale(simd.sum(points, ring), kernel));
        }
        let near =
            simd.add(self.rows[row::OFFSETS + offsets[0]], self.rows[row::OFFSETS + offsets[1]]);
        simd.dot(simd.positive(look), simd.add(want, near)) / (ONE * ONE / POLICY_ONE)
    }
}
