//! The Smart Game Format, as five-in-a-row programs really write it.

mod lexer;
mod read;
mod write;

pub use lexer::find;
pub use read::read;
pub use write::write;

use crate::game::Mark;

const MARKS: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("MA", Mark::Cross), ("SQ", Mark::Square), ("TR", Mark::Triangle)];
