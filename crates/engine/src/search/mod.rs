//! One thread's search: a principal variation search with iterative deepening.
//!
//! [`Searcher`] holds the thread's state, and its methods are spread over these files:
//!
//! | File | Job |
//! |---|---|
//! | `deepening` | Searches one depth after another, and decides when to stop |
//! | `root` | Searches the root's moves to one depth |
//! | `alpha_beta` | Searches every position below the root |
//! | `picker` | Chooses and orders a node's moves |
//! | `evaluation` | Values a position without searching it |
//!
//! The terms are those of chess programming. A *VCF* is a win by continuous fours, and takes the
//! place that a quiescence search has in chess.

mod alpha_beta;
mod busy;
mod corrections;
mod deepening;
mod depth;
mod eval_cache;
mod evaluation;
mod history;
mod node;
mod picker;
mod pruning;
mod root;
mod transposition;
mod value;

pub(crate) use busy::BusyPositions;
use corrections::CorrectionHistory;
use eval_cache::EvalCache;
pub use evaluation::has_shallow_win;
use gomoku_rules::Colour;
use history::History;
use picker::MovePicker;
pub(crate) use transposition::TranspositionTable;

use crate::board::{Cell, Position};
use crate::budget::Budget;
use crate::net::Evaluator;
use crate::parameters::EngineParameters;
use crate::personality::Personality;
use crate::simd::Simd;
use crate::solver::{VcfScope, VcfSearch};
use crate::tuning::Tuning;

const MAX_PLY: usize = 160;

/// What searches learn besides the transposition table. It is kept from one search to the next.
pub(crate) struct Heuristics {
    history: History,
    eval_cache: EvalCache,
    corrections: CorrectionHistory,
}

impl Heuristics {
    /// The number of threads that share their heuristics. They then order and prune moves alike, so
    /// that each can use more of what the other has stored. More threads than this would keep
    /// evicting each other's cache lines.
    pub(crate) const THREADS_PER_GROUP: usize = 2;

    /// Makes heuristics of a size that suits a transposition table of `table_bytes`.
    pub(crate) fn new(table_bytes: usize) -> Self {
        Self {
            history: History::new(),
            eval_cache: EvalCache::new(table_bytes / 8),
            corrections: CorrectionHistory::new(),
        }
    }

    /// Lets what the last search learned count for less in the next.
    pub(crate) fn start_new_search(&mut self, tuning: &Tuning) {
        self.history.fade(tuning.history_kept);
    }
}

/// What a thread shares with the other threads of its search.
pub(crate) struct Shared<'a> {
    pub parameters: &'a EngineParameters,
    pub table: &'a TranspositionTable,
    pub heuristics: &'a Heuristics,
    /// This is `None` if the thread searches alone.
    pub busy: Option<&'a BusyPositions>,
}

/// The lists that the search needs at one ply. They are kept, so that they are allocated only once.
#[derive(Clone, Default)]
struct Frame {
    /// The principal variation from this ply on.
    pv: Vec<Cell>,
    picker: MovePicker,
}

pub(crate) struct Searcher<'a> {
    position: Position,
    table: &'a TranspositionTable,
    busy: Option<&'a BusyPositions>,
    history: &'a History,
    eval_cache: &'a EvalCache,
    corrections: &'a CorrectionHistory,
    budget: Budget,
    evaluator: Evaluator<'a>,
    tuning: Tuning,
    personality: Personality,
    /// The colour to move at the root, whose personality it is.
    root_colour: Colour,
    /// This is mixed into every key, to keep the values of different personalities apart.
    hash_salt: u64,
    vcf: VcfSearch,
    frames: Vec<Frame>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        shared: Shared<'a>,
        position: Position,
        personality: Personality,
        budget: Budget,
    ) -> Self {
        Self {
            table: shared.table,
            busy: shared.busy,
            history: &shared.heuristics.history,
            eval_cache: &shared.heuristics.eval_cache,
            corrections: &shared.heuristics.corrections,
            budget,
            evaluator: Evaluator::new(&shared.parameters.weights, &position, Simd::in_use()),
            tuning: shared.parameters.tuning,
            personality,
            root_colour: position.to_move(),
            hash_salt: personality.hash_salt(position.to_move()),
            vcf: VcfSearch::new(VcfScope::Connected),
            frames: vec![Frame::default(); MAX_PLY + 2],
            position,
        }
    }

    /// The key under which the tables keep the current position.
    #[inline]
    fn key(&self) -> u64 {
        self.position.hash() ^ self.hash_salt
    }

    /// The key of the position after a move on `cell`.
    #[inline]
    fn key_after(&self, cell: Cell) -> u64 {
        self.position.hash_after(cell) ^ self.hash_salt
    }

    /// Makes `cell`, followed by the line that was found after it, this ply's principal variation.
    fn update_pv(&mut self, cell: Cell) {
        let [frame, child, ..] = &mut self.frames[self.position.ply()..] else { return };
        frame.pv.clear();
        frame.pv.push(cell);
        frame.pv.extend(&child.pv);
    }
}
