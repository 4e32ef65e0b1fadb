//! The opening rules, which make the start of a game fair.
//!
//! An [`OpeningRule`] is a list of stages, each with a [`Duty`]: the one thing that a player must
//! do at that stage, such as placing a stone or choosing a colour. A [`Procedure`] runs through
//! that list as a game is played.

mod duty;
mod procedure;
mod rule;
mod stages;
#[cfg(test)]
mod tests;

pub use duty::{Duty, Waiver, Zone};
pub use procedure::{OpeningError, Procedure, are_mirrored};
pub use rule::OpeningRule;
