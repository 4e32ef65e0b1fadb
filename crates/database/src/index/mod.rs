//! The search index: all that a search needs to know of each game, packed to be read in one pass.
//!
//! Each game has an [`Entry`], whose moves are [`Tokens`]. The entries of imported games are stored
//! end to end in *blocks*. All these bytes are on users' disks, so a change to them needs a new
//! version of the database. The index can always be rebuilt from the games.

mod block;
mod encode;
mod entry;
mod token;

pub use block::{BlockWriter, GAMES_PER_BLOCK, regroup_block, replace_entry};
pub use entry::{Entry, TextField, opening_code, pack_entry, rule_code};
pub use token::{Token, Tokens};
