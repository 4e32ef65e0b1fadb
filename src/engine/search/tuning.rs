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
    history: 184 ~ 40,
    /// What a refutation adds to that record, for each ply of depth.
    history_bonus: 275 ~ 40,
    /// The nodes that a leaf may spend on a win by fours.
    leaf_nodes: 36 ~ 20,
    /// How far past the horizon a side may still answer an open three.
    leaf_defence: 111 ~ 50,
    /// A node is cut off if its estimate beats beta by this much, and this much more a ply.
    futility_base: -3 ~ 30,
    futility: 67 ~ 20,
    /// It becomes a leaf if its estimate is under alpha by this much, and this much more a ply.
    razor_base: 119 ~ 40,
    razor: 122 ~ 25,
    /// Hundredths of the moves tried, as a quadratic in the depth.
    moves_base: 310 ~ 80,
    moves_linear: 175 ~ 30,
    moves_square: 7 ~ 5,
    /// No move is tried that scores this far under the best-looking one, and this much further a ply.
    gap_base: 135 ~ 35,
    gap: 49 ~ 12,
    /// A later move's reduction: always; by ln(depth) ln(rank); by its gap; and by the kind of node.
    reduce_base: -29 ~ 30,
    reduce_late: 42 ~ 15,
    reduce_gap: 49 ~ 15,
    reduce_cut: 99 ~ 30,
    reduce_principal: 29 ~ 30,
    /// Taken off a node for which the table has no move.
    no_hint: 93 ~ 30,
    /// Given back for the block of a four, and for the answer to a lesser threat.
    block: -2 ~ 20,
    answer: 61 ~ 20,
    /// From this depth, a move that beats all others by this margin a ply is extended by this much.
    singular_depth: 632 ~ 100,
    singular_margin: 13 ~ 4,
    singular: 117 ~ 30,
    /// The root's first window, on each side of the last value.
    window: 47 ~ 15,
}
