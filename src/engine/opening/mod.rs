//! How the engine starts a game.

mod duties;
mod random;

pub(super) use duties::Opener;

/// Within this of zero, a score counts as even.
const EVEN: i32 = 60;
