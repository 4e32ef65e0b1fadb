//! The constants that shape the search. `gomoku-cli tune`, built with `--features tune`, fits them.
//!
//! Depths are in hundredths of a ply, and margins in the units of `Score::Value`.
//!
//! - A move's *policy score* is how promising the network finds it.
//! - Its *gap* is how far that lies below the best-looking move's, in the policy's units.
//! - A *reduction* takes depth from a move's search, and an *extension* adds depth.
//! - The *table move* is the best move that the transposition table remembers for a position.
//! - *VCF* is a win by continuous fours.

/// One of the search's constants, open to change.
#[cfg(feature = "tune")]
pub struct TunableNumber<'a> {
    /// The name by which a match's player sets it.
    pub name: &'static str,
    /// The constant itself.
    pub value: &'a mut i32,
    /// A change that is large enough to show in a match.
    pub step: i32,
}

/// Defines [`Tuning`] from lines of the form `name = default, step size;`. The step is how far the
/// tuner moves the constant to try another value.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $default:literal, step $step:literal;)*) => {
        /// The constants that shape the search.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        #[cfg(feature = "tune")]
        impl Tuning {
            /// Every constant, always in the same order.
            pub fn numbers(&mut self) -> Vec<TunableNumber<'_>> {
                vec![$(
                    TunableNumber { name: stringify!($name), value: &mut self.$name, step: $step },
                )*]
            }
        }
    };
}

tuning! {
    /// The most that a cell's history adds to its policy score.
    history_weight = 118, step 40;
    /// What a beta cutoff adds to its move's history, for each ply of depth.
    history_bonus = 266, step 40;
    /// The percentage of the history that is kept for the next search.
    history_kept = 55, step 30;
    /// How much every gap grows when the number of likely moves grows by a factor of e.
    gap_spread = 26, step 25;

    /// The nodes that a leaf may spend on looking for a VCF.
    vcf_nodes_base = 41, step 20;
    /// The further nodes that a look for a VCF may spend, for each ply of depth.
    vcf_nodes_per_ply = 12, step 6;
    /// The depth from which a node looks for a VCF before it tries its moves.
    vcf_min_depth = 680, step 150;
    /// How far past the horizon a side may still answer an open three.
    defence_past_horizon = 120, step 50;

    /// Futility pruning cuts a node off if its evaluation beats beta by this margin.
    futility_base = 18, step 30;
    /// What the futility margin gains for each ply of depth.
    futility_per_ply = 86, step 20;
    /// What the futility margin gains if the side to move has an open three to answer.
    futility_threatened = 450, step 100;
    /// Razoring makes a node a leaf if its evaluation is under alpha by this margin.
    razor_base = 182, step 40;
    /// What the razoring margin gains for each ply of depth.
    razor_per_ply = 127, step 25;

    /// The most moves that a node of no depth tries, in hundredths.
    move_count_base = 276, step 80;
    /// The further hundredths of a move that a node tries, for each ply of depth.
    move_count_per_ply = 176, step 30;
    /// The further hundredths of a move that a node tries, times the square of its depth.
    move_count_per_ply_squared = 10, step 5;
    /// The largest gap of a move that a node of no depth tries.
    max_gap_base = 145, step 35;
    /// What the largest gap gains for each ply of depth.
    max_gap_per_ply = 55, step 12;

    /// The reduction of every move but a node's first.
    reduction_base = -28, step 30;
    /// What a reduction gains, times ln(depth) ln(rank of the move).
    reduction_late = 40, step 15;
    /// What a reduction gains for each unit of log-odds in the move's gap.
    reduction_gap = 59, step 15;
    /// What a reduction gains at a node that is expected to be cut off.
    reduction_cut_node = 83, step 30;
    /// What a reduction loses at a node on the principal variation.
    reduction_pv_node = 60, step 30;
    /// What a reduction gains if the move makes a four.
    reduction_four = 18, step 40;
    /// What a reduction gains if the move makes an open three.
    reduction_three = 28, step 40;
    /// The percentage of a move's gap that counts towards its reduction at the root.
    reduction_root_gap = 46, step 35;
    /// The reduction of the moves after one that has raised alpha.
    reduction_after_improvement = 20, step 40;
    /// The reduction of a node on the principal variation whose table move is from a much shallower
    /// search.
    reduction_stale_table_move = 25, step 40;
    /// The reduction of a node for which the table has no move.
    reduction_no_table_move = 62, step 30;

    /// The extension for the only block of a four. A choice of two blocks is reduced by as much.
    extension_block = 0, step 20;
    /// The extension for an answer to an open three.
    extension_defence = 66, step 20;
    /// The extension for an answer to the threat of a VCF.
    extension_vcf_defence = 42, step 25;
    /// The depth from which a node tests whether its table move is singular, or far better than the
    /// rest.
    singular_min_depth = 720, step 100;
    /// A move is singular if it beats all others by this margin for each ply of depth.
    singular_margin_per_ply = 15, step 4;
    /// The extension for a singular move.
    extension_singular = 70, step 30;
    /// The extension for a singular move that also clears `double_singular_margin`.
    extension_double_singular = 150, step 30;
    /// The further margin by which a move must beat all others to get `extension_double_singular`.
    double_singular_margin = 100, step 30;
    /// A reduced move that beats alpha by this margin is searched again with `extension_surprise`.
    surprise_margin = 150, step 40;
    /// The extension for a reduced move that turns out far better than expected.
    extension_surprise = 85, step 30;

    /// The percentage of the correction history that is added to an evaluation.
    correction_weight = 55, step 20;
    /// The first aspiration window, on each side of the last value.
    aspiration_window = 49, step 15;
    /// With a clock, how strongly a move's time follows the doubt about it, as a percentage.
    doubt = 100, step 30;
}
