//! The window, its globals and their types, as Slint generates them from `ui/`.
//!
//! This code takes minutes to compile. It has a crate of its own, so that only a change in `ui/`
//! compiles it again.

slint::include_modules!();
