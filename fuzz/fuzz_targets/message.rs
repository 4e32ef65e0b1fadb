//! Fuzzes the messages of online play, in both directions.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gomoku_fuzz::check_message(bytes));
