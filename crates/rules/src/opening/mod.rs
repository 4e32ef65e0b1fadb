//! The start of a game: the rules that make it fair, and the names of Renju's openings.

mod named;
mod procedure;
mod rule;
#[cfg(test)]
mod tests;

pub use named::Opening;
pub use procedure::{OpeningError, Procedure, are_mirrored};
pub use rule::{Duty, OpeningRule, Waiver, Zone};
