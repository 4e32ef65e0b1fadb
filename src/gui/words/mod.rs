//! Puts the app's values into words, in the reader's language.
//!
//! Each enum is worded by an exhaustive `match`, so a variant with no words does not compile. Fixed
//! labels are not here: they stay in the markup, as `@tr`.
