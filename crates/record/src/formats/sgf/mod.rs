//! The Smart Game Format, as five-in-a-row programs really write it.
//!
//! ```text
//! (;GM[4]SZ[15]PB[Ann];B[hh](;W[ig]C[A comment])(;W[hg]))
//! ```
//!
//! Round brackets enclose a game or a variation, and a semicolon begins a *node*. A node has
//! *properties*, each a name with one or more *values* in square brackets. A point is two letters:
//! its column and its row, from `a` at the top left.

mod game_info;
mod lexer;
mod node;
mod offers;
mod properties;
mod read;
mod write;

pub use lexer::{declared_encoding, find_start};
pub use properties::is_inert;
pub use read::read;
pub use write::write;
