//! Tests that keep the messages from changing by accident.

mod frozen;
mod typescript;
