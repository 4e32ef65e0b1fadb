//! The numbers that shape the search. `gomoku-cli tune`, built with `--features tune`, fits them.
//!
//! Depths are in hundredths of a ply, margins in the units of `Score::Value`, and gaps in those of
//! the policy.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $value:literal ~ $step:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "tune")]
        impl Tuning {
            /// Each number with its name, and a step that is large enough to show in a match.
            pub fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tuning! {
    /// The most that a cell's record in this search adds to its policy score.
    history: 100 ~ 40,
    /// What a refutation adds to that record, for each ply of depth.
    history_bonus: 100 ~ 40,
    /// The nodes that a leaf may spend on a win by fours.
    leaf_nodes: 64 ~ 20,
    /// How far past the horizon a side may still answer an open three.
    leaf_defence: 0 ~ 50,
    /// A node is cut off if its estimate beats beta by this much, and this much more a ply.
    futility_base: 20 ~ 30,
    futility: 70 ~ 20,
    /// It becomes a leaf if its estimate is under alpha by this much, and this much more a ply.
    razor_base: 100 ~ 40,
    razor: 90 ~ 25,
    /// Hundredths of the moves tried, as a quadratic in the depth.
    moves_base: 300 ~ 80,
    moves_linear: 100 ~ 30,
    moves_square: 10 ~ 5,
    /// No move is tried that scores this far under the best-looking one, and this much further a ply.
    gap_base: 150 ~ 35,
    gap: 40 ~ 12,
    /// A later move's reduction: always; by ln(depth) ln(rank); by its gap; and by the kind of node.
    reduce_base: 0 ~ 30,
    reduce_late: 40 ~ 15,
    reduce_gap: 50 ~ 15,
    reduce_cut: 50 ~ 30,
    reduce_principal: 50 ~ 30,
    /// Taken off a node for which the table has no move.
    no_hint: 50 ~ 30,
    /// Given back for the block of a four, and for the answer to a lesser threat.
    block: 30 ~ 20,
    answer: 50 ~ 20,
    /// From this depth, a move that beats all others by this margin a ply is extended by this much.
    singular_depth: 700 ~ 100,
    singular_margin: 8 ~ 4,
    singular: 100 ~ 30,
    /// The root's first window, on each side of the last value.
    window: 40 ~ 15,
}
