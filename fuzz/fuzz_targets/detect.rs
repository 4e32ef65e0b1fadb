//! Fuzzes all readers of files at once, with the format told by the content.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gomoku_fuzz::check_file(bytes, None));
