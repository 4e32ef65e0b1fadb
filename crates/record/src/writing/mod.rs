//! What the writers of all formats share.

mod error;
pub mod flatten;
pub mod text;

pub use error::WriteError;
pub(crate) use error::{MOST_PAGE_BYTES, MOST_PAGE_STEPS, require_15x15};
pub use flatten::moves_leading_to;
