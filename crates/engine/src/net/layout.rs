//! The network's architecture, and where each of its weights is kept. The engine's integer network
//! and the trainer's floating-point one both follow it.
//!
//! The network sees the board as the side to move does. Every stage is a vector of [`LANES`]
//! numbers. A *layer* multiplies by a matrix, adds a bias, and sets what is negative to zero
//! (ReLU). A point's *line patterns* are the exact stones along its four lines, and its *shape
//! code* stands for what a stone there would make along them. A *ring* is four points at the same
//! distance from a move, and the weights of the convolution over the rings are its *kernel*.
//!
//! | Stage | How it is made |
//! |---|---|
//! | A free point | The rows of its four line patterns and of both colours' shape codes are added, clipped and squared |
//! | A region, 3x3 to the board | The sum of its points passes through a layer that all regions share |
//! | A quarter | The sum of 2x2 regions passes through a layer that all quarters share |
//! | The trunk | Four [pools](POOLS) of the above pass through a layer |
//! | The value | The trunk passes through the *head* layer. The result is dotted with *output weights*, which depend on the trunk too |
//! | The share of draws | The head is dotted with a fixed row |
//! | A move's score | A convolution of its point and the [rings](Cell::rings) around it gives its *key*. That is dotted with a *query*, which depends on the trunk, the region, and the offsets from the last two moves |

use std::array;

use gomoku_rules::{Colour, Direction, Size};

use crate::board::{Cell, Position};
pub use crate::simd::LANES;

/// Weights and activations are fixed-point numbers, and this is their 1.
pub const ONE: i32 = 256;
/// A point's sum `x` is clipped to between 0 and this, and then becomes `x (x + POINT_SLOPE)`. That
/// stays under 8, so that the sum of a ring of four points can be multiplied in 16 bits.
pub const POINT_CEILING: i16 = 691;
/// The slope of a point's activation at zero.
pub const POINT_SLOPE: i16 = 64;

/// The number of regions, which are numbered row by row.
pub const REGIONS: usize = 9;
/// The regions of each quarter. They overlap, so that threats on two sides of a border meet in one.
pub const QUARTERS: [[usize; 4]; 4] = [[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]];
/// The number of inputs to the trunk. They are the sum of the points, the sum of the regions, the
/// regions' largest value in each lane, and the sum of the quarters.
pub const POOLS: usize = 4;

/// The powers of two by which sums are divided, to be about as large as a single activation.
pub mod shift {
    /// For a region's points, on their way into its layer.
    pub const REGION_INPUT: u32 = 2;
    /// For the pool of all points.
    pub const POINT_POOL: u32 = 3;
    /// For the pool of all regions.
    pub const REGION_POOL: u32 = 2;
    /// For a quarter's regions on their way into its layer, and for the pool of all quarters.
    pub const QUARTER: u32 = 1;
    /// For the trunk's part in the output weights.
    pub const OUTPUT_WEIGHTS: u32 = 2;
}

/// Where each table starts among the rows of a set of weights. A row has [`LANES`] numbers, and a
/// matrix has a row for each of its inputs.
pub mod row {
    use super::{LANES, POOLS};
    use crate::board::{Cell, LinePattern, ShapeCode};
    use crate::net::recent_moves::OFFSET_KINDS;

    /// A row for each pattern along a row or a column of the board.
    pub const STRAIGHT_PATTERNS: usize = 0;
    /// A row for each pattern along a diagonal.
    pub const DIAGONAL_PATTERNS: usize = STRAIGHT_PATTERNS + LinePattern::COUNT;
    /// A row for each shape code of the side to move.
    pub const OUR_CODES: usize = DIAGONAL_PATTERNS + LinePattern::COUNT;
    /// A row for each shape code of its opponent.
    pub const THEIR_CODES: usize = OUR_CODES + ShapeCode::ROWS;

    /// The first row of the matrices. The rows before it describe points.
    pub const MATRICES: usize = THEIR_CODES + ShapeCode::ROWS;
    /// The matrix of the regions' layer.
    pub const REGION: usize = MATRICES;
    /// The matrix of the quarters' layer.
    pub const QUARTER: usize = REGION + LANES;
    /// The trunk's matrices, one for each pool.
    pub const TRUNK: usize = QUARTER + LANES;
    /// The matrix of the head's layer.
    pub const HEAD: usize = TRUNK + POOLS * LANES;
    /// The matrix from the trunk to the output weights.
    pub const OUTPUT_WEIGHTS: usize = HEAD + LANES;
    /// The matrix from the trunk to a query.
    pub const QUERY_FROM_TRUNK: usize = OUTPUT_WEIGHTS + LANES;
    /// The matrix from a region to its query.
    pub const QUERY_FROM_REGION: usize = QUERY_FROM_TRUNK + LANES;

    /// The first row after the matrices. From here on, each row is a vector of its own.
    pub const VECTORS: usize = QUERY_FROM_REGION + LANES;
    /// The bias of the regions' layer.
    pub const REGION_BIAS: usize = VECTORS;
    /// The bias of the quarters' layer.
    pub const QUARTER_BIAS: usize = REGION_BIAS + 1;
    /// The bias of the trunk.
    pub const TRUNK_BIAS: usize = QUARTER_BIAS + 1;
    /// The bias of the head's layer.
    pub const HEAD_BIAS: usize = TRUNK_BIAS + 1;
    /// The bias of a query.
    pub const QUERY_BIAS: usize = HEAD_BIAS + 1;
    /// The bias of the output weights.
    pub const OUTPUT_BIAS: usize = QUERY_BIAS + 1;
    /// The weights from the head to the share of draws.
    pub const DRAW: usize = OUTPUT_BIAS + 1;
    /// The convolution's weights for a move's own point.
    pub const KERNEL_CENTRE: usize = DRAW + 1;
    /// The convolution's weights for each ring around a move.
    pub const KERNEL_RINGS: usize = KERNEL_CENTRE + 1;
    /// The bias of the convolution.
    pub const KERNEL_BIAS: usize = KERNEL_RINGS + Cell::RINGS;
    /// What a query gains for each kind of offset from the opponent's last move, and then from
    /// ours.
    pub const OFFSETS: usize = KERNEL_BIAS + 1;

    pub(super) const END: usize = OFFSETS + 2 * OFFSET_KINDS;
}

/// The number of rows in a set of weights.
pub const ROWS: usize = row::END;

/// The six rows whose sum describes the free `cell`, as `us` sees it.
#[inline(always)]
pub fn point_rows(position: &Position, us: Colour, cell: Cell) -> [usize; 6] {
    [
        row::STRAIGHT_PATTERNS + position.pattern(us, cell, Direction::Across).index(),
        row::STRAIGHT_PATTERNS + position.pattern(us, cell, Direction::Up).index(),
        row::DIAGONAL_PATTERNS + position.pattern(us, cell, Direction::Rising).index(),
        row::DIAGONAL_PATTERNS + position.pattern(us, cell, Direction::Falling).index(),
        row::OUR_CODES + position.code(us, cell).index(),
        row::THEIR_CODES + position.code(!us, cell).index(),
    ]
}

/// The division of a board into its regions.
pub struct Regions {
    /// Which third of the board each of a cell's coordinates lies in.
    thirds: [u8; Cell::WIDTH],
}

impl Regions {
    /// Divides a board of this size.
    pub fn new(size: Size) -> Self {
        let thirds = array::from_fn(|coordinate| {
            let line = coordinate.saturating_sub(Cell::MARGIN);
            // A line counts from its middle, so that the division is symmetric.
            let third = (2 * line + 1) * 3 / (2 * size.get());
            third.min(2) as u8
        });
        Self { thirds }
    }

    /// The number of the region that holds `cell`.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> usize {
        usize::from(3 * self.thirds[cell.y()] + self.thirds[cell.x()])
    }
}
