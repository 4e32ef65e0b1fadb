//! The flags that several commands share.

mod limits;
mod match_conditions;
mod overwrite;
mod player;
mod position;

pub use limits::LimitFlags;
pub use match_conditions::MatchFlags;
pub use overwrite::OverwriteFlag;
pub use player::{PLAYER_HELP, PlayerSettings};
pub use position::{PositionFlags, play_moves};
