//! What the engine has learned: the value of a position, and which moves look promising.
//!
//! There are two models. The *network* gives a position's value and a *policy*, which is a score
//! for each move. The *local policy* is far simpler, and scores a move from its own cell alone.
//! [`Weights`] holds both, and an [`Evaluator`] runs the network along a search.

mod built_in;
mod evaluator;
mod file;
pub mod layout;
mod local_policy;
mod network;
mod recent_moves;
mod weight_set;
mod weights;

pub use evaluator::Evaluator;
pub use file::WeightsError;
pub use local_policy::MoveFeatures;
pub use recent_moves::RecentMoves;
pub use weight_set::WeightSet;
pub use weights::Weights;

/// A policy score is a log-odds in fixed point, and this is its 1.
pub const POLICY_ONE: i32 = 64;

/// Builds an array on the heap, since it may be too large for the stack.
fn boxed_array<T, const N: usize>(element: impl FnMut(usize) -> T) -> Box<[T; N]> {
    let elements: Box<[T]> = (0..N).map(element).collect();
    elements.try_into().unwrap_or_else(|_| unreachable!("N elements were made"))
}
