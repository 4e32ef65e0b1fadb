//! Fuzzes the reader of [`Format::Diagram`].

#![no_main]

use gomoku_fuzz::check_file;
use gomoku_record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_file(bytes, Some(Format::Diagram)));
