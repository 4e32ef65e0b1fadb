//! The parts of the app that outlive any screen.
//!
//! The [`App`](crate::App) holds one of each, and passes it its events and its tasks' replies. The
//! library's screen only shows what is kept here.

pub(crate) mod adjudicator;
pub mod background_review;
pub mod engines;
pub mod files;
pub mod library;
pub mod picker;
pub mod quit;
