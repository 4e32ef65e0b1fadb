//! Which parts each row of weights is the sum of, and how each part starts and learns.
//!
//! Rows share a part if they name the same [`PartId`]. The row of a shape code, for example, shares
//! one part with all codes that have the same two strongest shapes under any rule, and another with
//! those that have them under its own rule.
//!
//! - A *shape* is what a stone would make along one line, such as an open three.
//! - A *shape code* stands for its shapes along all four lines.
//! - A *pattern* is the exact stones along one line.
//! - A *weight set* is the weights for one rule, or under Renju for one colour.
//! - The *local policy* is a small model beside the network, with one weight in each row.

use std::sync::LazyLock;

use gomoku_engine::internals::board::{LinePattern, PatternSide, Shape, ShapeCode, Square};
use gomoku_engine::internals::net::layout::row;
use gomoku_engine::internals::net::{MoveFeatures, WeightSet};

use super::table::{PartSettings, PartSpec};

/// The settings for the rows that describe a point.
const POINT: PartSettings =
    PartSettings { learning_rate: 0.008, weight_decay: 4e-4, mean: 0.0, spread: 0.0 };
/// The settings for the rows of the layers above the points.
const LAYER: PartSettings = PartSettings { learning_rate: 0.003, weight_decay: 6e-5, ..POINT };
const LOCAL_POLICY: PartSettings =
    PartSettings { learning_rate: 0.012, weight_decay: 1e-4, ..POINT };

static CODES: LazyLock<Vec<[Shape; 4]>> = LazyLock::new(ShapeCode::combinations);
static PATTERNS: LazyLock<Vec<[PatternSide; 2]>> = LazyLock::new(LinePattern::all);

/// Whose stones a part describes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Whose {
    Ours,
    Theirs,
}

/// Which rows may share a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SharedBy {
    AllWeightSets,
    OneWeightSet(WeightSet),
    /// The local policy's rows for one degree of *pressure*, in all weight sets. Pressure is how
    /// much the opponent threatens, and each degree has a *block* of features.
    OnePressure(usize),
}

/// What the rows that share a part have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness {
    /// They have this index.
    Row(usize),
    /// One colour has these stones along the line, as [`stone_bits`] gives each side.
    Stones(Whose, [u8; 2]),
    /// One colour has these stones along the line, and the line is a diagonal.
    DiagonalStones(Whose, [u8; 2]),
    /// These are two of one colour's four shapes.
    TwoShapes(Whose, [Shape; 2]),
    /// These are one colour's strongest two, three or four shapes.
    StrongestShapes(Whose, [Option<Shape>; 4]),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct PartId {
    shared_by: SharedBy,
    common: Likeness,
}

type Parts = Vec<PartSpec<PartId>>;

impl PartSettings {
    /// These settings with a lower learning rate. That suits a part that few rows share, which
    /// should learn only what the commoner parts cannot.
    fn slow(self) -> Self {
        Self { learning_rate: 0.3 * self.learning_rate, ..self }
    }

    fn with_spread(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    fn part(self, shared_by: SharedBy, common: Likeness) -> PartSpec<PartId> {
        PartSpec { id: PartId { shared_by, common }, settings: self }
    }

    /// A part for each of the six pairs among four shapes.
    fn pairs(self, shared_by: SharedBy, whose: Whose, shapes: [Shape; 4]) -> Parts {
        let [a, b, c, d] = shapes;
        let pairs = [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]];
        pairs
            .into_iter()
            .map(|pair| self.part(shared_by, Likeness::TwoShapes(whose, pair)))
            .collect()
    }
}

/// The likeness of having the first `count` of `shapes`, which are sorted with the strongest first.
fn strongest(count: usize, whose: Whose, shapes: [Shape; 4]) -> Likeness {
    let kept = std::array::from_fn(|index| (index < count).then_some(shapes[index]));
    Likeness::StrongestShapes(whose, kept)
}

/// The parts of one of the network's rows.
pub(crate) fn of_network(weight_set: WeightSet, row: usize) -> Parts {
    match row {
        ..row::OUR_CODES => of_pattern(weight_set, row),
        row::OUR_CODES..row::THEIR_CODES => of_code(weight_set, Whose::Ours, row - row::OUR_CODES),
        row::THEIR_CODES..row::MATRICES => {
            of_code(weight_set, Whose::Theirs, row - row::THEIR_CODES)
        }
        row::MATRICES.. => of_layer(weight_set, row),
    }
}

fn of_pattern(weight_set: WeightSet, row: usize) -> Parts {
    let is_diagonal = row >= row::DIAGONAL_PATTERNS;
    let pattern = if is_diagonal { row - row::DIAGONAL_PATTERNS } else { row };
    let mut parts = vec![POINT.slow().part(SharedBy::AllWeightSets, Likeness::Row(pattern))];
    for (whose, stone) in [(Whose::Ours, Square::Own), (Whose::Theirs, Square::Opponent)] {
        let mut sides = PATTERNS[pattern].map(|side| stone_bits(side, stone));
        // A line and its mirror image share their parts.
        sides.sort_unstable();
        parts.push(
            POINT.with_spread(0.03).part(SharedBy::AllWeightSets, Likeness::Stones(whose, sides)),
        );
        parts.push(
            POINT.slow().part(SharedBy::OneWeightSet(weight_set), Likeness::Stones(whose, sides)),
        );
        if is_diagonal {
            parts.push(
                POINT.slow().part(SharedBy::AllWeightSets, Likeness::DiagonalStones(whose, sides)),
            );
        }
    }
    parts
}

/// One side of a pattern as one colour can use it. After a leading 1, there is a bit for each
/// square up to the first that blocks the colour, which is set for a `stone`.
fn stone_bits(side: PatternSide, stone: Square) -> u8 {
    let usable = side.into_iter().take_while(|&square| square == Square::Empty || square == stone);
    usable.fold(1, |bits, square| 2 * bits + u8::from(square == stone))
}

fn of_code(weight_set: WeightSet, whose: Whose, code: usize) -> Parts {
    // The table has more rows than there are codes.
    let Some(&shapes) = CODES.get(code) else { return Vec::new() };
    let mut parts = POINT.slow().with_spread(0.01).pairs(SharedBy::AllWeightSets, whose, shapes);
    parts.extend([
        POINT.with_spread(0.03).part(SharedBy::AllWeightSets, strongest(2, whose, shapes)),
        POINT.part(SharedBy::AllWeightSets, strongest(3, whose, shapes)),
        POINT.slow().part(SharedBy::AllWeightSets, strongest(4, whose, shapes)),
        POINT.part(SharedBy::OneWeightSet(weight_set), strongest(2, whose, shapes)),
        POINT.slow().part(SharedBy::OneWeightSet(weight_set), strongest(3, whose, shapes)),
    ]);
    parts
}

fn of_layer(weight_set: WeightSet, row: usize) -> Parts {
    let around = |mean, spread| PartSettings { mean, spread, ..LAYER };
    // These are the mean and the spread of each layer's first, random weights.
    let start = match row {
        row::QUARTER..row::HEAD => around(0.0, 0.15),
        row::OUTPUT_WEIGHTS..row::QUERY_FROM_TRUNK => around(0.0, 0.0),
        row::QUERY_FROM_TRUNK..row::VECTORS => around(0.0, 0.03),
        row::REGION_BIAS..=row::HEAD_BIAS => around(0.1, 0.0),
        row::QUERY_BIAS => around(0.0, 0.5),
        row::KERNEL_CENTRE => around(0.7, 0.3),
        row::KERNEL_BIAS.. => around(0.0, 0.0),
        _ => around(0.0, 0.2),
    };
    vec![
        start.part(SharedBy::AllWeightSets, Likeness::Row(row)),
        LAYER.slow().part(SharedBy::OneWeightSet(weight_set), Likeness::Row(row)),
    ]
}

/// The parts of the weight of one of the local policy's features.
pub(crate) fn of_local_policy(weight_set: WeightSet, feature: usize) -> Parts {
    let own_weight_set = SharedBy::OneWeightSet(weight_set);
    let own_pressure = SharedBy::OnePressure(feature / MoveFeatures::PER_BLOCK);
    // A block has a table for our shape codes, one for the opponent's, and then some small tables.
    let index_in_block = feature % MoveFeatures::PER_BLOCK;
    let whose = match index_in_block / ShapeCode::ROWS {
        0 => Whose::Ours,
        1 => Whose::Theirs,
        _ => {
            return vec![
                LOCAL_POLICY.part(SharedBy::AllWeightSets, Likeness::Row(feature)),
                LOCAL_POLICY.part(own_weight_set, Likeness::Row(feature)),
            ];
        }
    };
    let Some(&shapes) = CODES.get(index_in_block % ShapeCode::ROWS) else { return Vec::new() };
    let mut parts = LOCAL_POLICY.pairs(SharedBy::AllWeightSets, whose, shapes);
    parts.extend(LOCAL_POLICY.pairs(own_pressure, whose, shapes));
    parts.extend([
        LOCAL_POLICY.part(own_pressure, strongest(3, whose, shapes)),
        LOCAL_POLICY.part(own_weight_set, strongest(3, whose, shapes)),
        LOCAL_POLICY.part(own_weight_set, strongest(2, whose, shapes)),
        LOCAL_POLICY.part(SharedBy::AllWeightSets, strongest(4, whose, shapes)),
    ]);
    parts
}
