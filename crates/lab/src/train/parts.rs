//! Which parts each row of weights is made of, and how each part starts and learns.

use std::sync::LazyLock;

use gomoku_engine::internals::board::{Code, Pattern, Shape};
use gomoku_engine::internals::net::Role;
use gomoku_engine::internals::net::layers::row;
use gomoku_engine::internals::net::look::BLOCK;

use super::table::Part;

const POINT: Part = Part { name: [0; 4], rate: 0.008, decay: 4e-4, mean: 0.0, spread: 0.0 };
const LAYER: Part = Part { rate: 0.003, decay: 6e-5, ..POINT };
const LOOK: Part = Part { rate: 0.012, decay: 1e-4, ..POINT };

static CODES: LazyLock<Vec<[Shape; 4]>> = LazyLock::new(|| Code::combinations().collect());
static PATTERNS: LazyLock<Vec<[[u8; 4]; 2]>> = LazyLock::new(|| Pattern::all().collect());

/// Keeps the names of different kinds of part apart.
#[derive(Clone, Copy)]
enum Kind {
    Row,
    /// One colour's stones along a line.
    Stones,
    /// What is different if that line is a diagonal.
    Diagonal,
    /// Two of a code's shapes.
    Pair,
    /// A code's strongest two, three or four shapes.
    Strongest,
}

impl Part {
    /// The part of this kind that all rows with the same `family` and `key` share.
    fn named(self, kind: Kind, family: usize, key: [usize; 2]) -> Self {
        Self { name: [kind as usize, family, key[0], key[1]], ..self }
    }

    /// For what is particular to a few rows, which should learn only what the shared parts cannot.
    fn slow(self) -> Self {
        Self { rate: 0.3 * self.rate, ..self }
    }

    fn within(self, spread: f32) -> Self {
        Self { spread, ..self }
    }

    fn pairs(self, family: usize, shapes: [Shape; 4]) -> [Self; 6] {
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
            .map(|(a, b)| self.named(Kind::Pair, family, [shapes[a] as usize, shapes[b] as usize]))
    }

    fn strongest(self, family: usize, shapes: &[Shape]) -> Self {
        let key = shapes.iter().fold(0, |key, &shape| key << 4 | shape as usize);
        self.named(Kind::Strongest, family, [shapes.len(), key])
    }
}

/// The families of what every role shares and of what `role` has alone, for one of two colours.
fn families(role: Role, whose: usize) -> (usize, usize) {
    (whose, 2 + 2 * role as usize + whose)
}

pub fn network(role: Role, row: usize) -> Vec<Part> {
    match row {
        ..row::DIAGONALS => pattern(role, row, false),
        row::DIAGONALS..row::OUR_CODES => pattern(role, row - row::DIAGONALS, true),
        row::OUR_CODES..row::THEIR_CODES => code(role, 0, row - row::OUR_CODES),
        row::THEIR_CODES..row::REGION => code(role, 1, row - row::THEIR_CODES),
        _ => layer(role, row),
    }
}

fn pattern(role: Role, row: usize, is_diagonal: bool) -> Vec<Part> {
    let mut parts = vec![POINT.slow().named(Kind::Row, 0, [row, 0])];
    for (whose, stone) in [(0, 1), (1, 2)] {
        let room = |side: [u8; 4]| side.into_iter().take_while(move |&it| it == 0 || it == stone);
        let bits = |side| room(side).fold(1, |bits, cell| 2 * bits + usize::from(cell == stone));
        let mut key = PATTERNS[row].map(bits);
        key.sort_unstable();
        let (shared, own) = families(role, whose);
        parts.push(POINT.within(0.03).named(Kind::Stones, shared, key));
        parts.push(POINT.slow().named(Kind::Stones, own, key));
        parts.extend(is_diagonal.then(|| POINT.slow().named(Kind::Diagonal, shared, key)));
    }
    parts
}

fn code(role: Role, whose: usize, code: usize) -> Vec<Part> {
    let (Some(shapes), (shared, own)) = (CODES.get(code), families(role, whose)) else {
        return Vec::new();
    };
    let strongest = [
        POINT.within(0.03).strongest(shared, &shapes[..2]),
        POINT.strongest(shared, &shapes[..3]),
        POINT.slow().strongest(shared, shapes),
        POINT.strongest(own, &shapes[..2]),
        POINT.slow().strongest(own, &shapes[..3]),
    ];
    [&POINT.slow().within(0.01).pairs(shared, *shapes)[..], &strongest].concat()
}

fn layer(role: Role, row: usize) -> Vec<Part> {
    let (mean, spread) = match row {
        row::QUARTER..row::JUDGE => (0.0, 0.15),
        row::WORTH..row::WANT_FROM_WHOLE => (0.0, 0.0),
        row::WANT_FROM_WHOLE..row::REGION_BIAS => (0.0, 0.03),
        row::REGION_BIAS..row::WANT_BIAS => (0.1, 0.0),
        row::WANT_BIAS => (0.0, 0.5),
        row::KERNEL => (0.7, 0.3),
        row::KERNEL_BIAS.. => (0.0, 0.0),
        _ => (0.0, 0.2),
    };
    let (shared, own) = families(role, 0);
    let start = Part { mean, spread, ..LAYER };
    vec![start.named(Kind::Row, shared, [row, 0]), LAYER.slow().named(Kind::Row, own, [row, 0])]
}

pub fn look(role: Role, feature: usize) -> Vec<Part> {
    let (pressure, within) = (feature / BLOCK, feature % BLOCK);
    let whose = within / Code::ROWS;
    let (shared, own) = families(role, whose % 2);
    if whose >= 2 {
        return [shared, own].map(|family| LOOK.named(Kind::Row, family, [feature, 0])).into();
    }
    let Some(shapes) = CODES.get(within % Code::ROWS) else { return Vec::new() };
    let by_pressure = 2 * (Role::ALL.len() + 1 + pressure) + whose;
    let mut parts = [shared, by_pressure].map(|family| LOOK.pairs(family, *shapes)).concat();
    parts.extend([by_pressure, own].map(|family| LOOK.strongest(family, &shapes[..3])));
    parts.extend([LOOK.strongest(own, &shapes[..2]), LOOK.strongest(shared, shapes)]);
    parts
}
