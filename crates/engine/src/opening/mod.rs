//! How the engine starts a game.

mod book;
mod duties;
mod random;
mod survey;

use book::Book;
pub(super) use duties::Opener;

/// Within this of zero, a score counts as even.
const EVEN: i32 = 60;
