//! The numbers that shape the search. `gomoku-cli tune`, built with `--features tune`, fits them.
//!
//! Depths are in hundredths of a ply, margins in the units of `Score::Value`, and gaps in those of
//! the policy.

#[cfg(feature = "tune")]
pub struct TunableNumber<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    pub step: i32,
}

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
            pub fn numbers(&mut self) -> Vec<TunableNumber<'_>> {
                vec![$(TunableNumber { name: stringify!($name), value: &mut self.$name, step: $step },)*]
            }
        }
    };
}

tuning! {
    /// The most that a cell's record in this search adds to its policy score.
    history: 118 ~ 40,
    /// What a refutation adds to that record, for each ply of depth.
    history_bonus: 266 ~ 40,
    /// The percentage of each record that is kept for the next move's search.
    history_kept: 55 ~ 30,
    /// How far, in the policy's units for each of log-odds, a gap grows with the number of likely moves.
    spread: 26 ~ 25,
    /// The nodes that a leaf may spend on a win by fours.
    leaf_nodes: 41 ~ 20,
    /// And how many more for each ply of depth.
    ply_nodes: 12 ~ 6,
    /// From this depth, a node looks for a win by fours before it tries its moves.
    fours_depth: 680 ~ 150,
    /// How far past the horizon a side may still answer an open three.
    leaf_defence: 120 ~ 50,
    /// A node is cut off if its estimate beats beta by this much, and this much more a ply.
    futility_base: 18 ~ 30,
    futility: 86 ~ 20,
    /// And by this much more, if it has an open three to answer.
    futility_threatened: 450 ~ 100,
    /// It becomes a leaf if its estimate is under alpha by this much, and this much more a ply.
    razor_base: 182 ~ 40,
    razor: 127 ~ 25,
    /// Hundredths of the moves tried, as a quadratic in the depth.
    moves_base: 276 ~ 80,
    moves_linear: 176 ~ 30,
    moves_square: 10 ~ 5,
    /// No move is tried that scores this far under the best-looking one, and this much further a ply.
    gap_base: 145 ~ 35,
    gap: 55 ~ 12,
    /// A later move's reduction: always; by ln(depth) ln(rank); by its gap; and by the kind of node.
    reduce_base: -28 ~ 30,
    reduce_late: 40 ~ 15,
    reduce_gap: 59 ~ 15,
    reduce_cut: 83 ~ 30,
    reduce_principal: 60 ~ 30,
    /// And for a four, and for an open three.
    reduce_four: 18 ~ 40,
    reduce_three: 28 ~ 40,
    /// The percentage of its gap that counts at the root.
    reduce_root_gap: 46 ~ 35,
    /// Taken off the moves after one that has raised alpha.
    improved: 20 ~ 40,
    /// Taken off a node on a best line, if the table's move is from a much shallower search.
    stale_hint: 25 ~ 40,
    /// Taken off a node for which the table has no move.
    no_hint: 62 ~ 30,
    /// Given back for the block of a four, for the answer to an open three, and for the answer to
    /// a win by fours.
    block: 0 ~ 20,
    answer: 66 ~ 20,
    answer_to_fours: 42 ~ 25,
    /// From this depth, a move that beats all others by this margin a ply is extended by this much.
    singular_depth: 720 ~ 100,
    singular_margin: 15 ~ 4,
    singular: 70 ~ 30,
    /// And by this much instead, if it beats them by this much more.
    sole: 150 ~ 30,
    sole_margin: 100 ~ 30,
    /// A reduced move that beats alpha by this margin is searched again with this much added.
    surprise_margin: 150 ~ 40,
    surprise: 85 ~ 30,
    /// The percentage of its correction that is added to an estimate.
    correction: 55 ~ 20,
    /// The root's first window, on each side of the last value.
    window: 49 ~ 15,
    /// With a clock, how strongly the time for a move follows the doubt about it, as a percentage.
    doubt: 100 ~ 30,
}
