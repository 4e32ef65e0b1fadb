#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gomoku_fuzz::check(
    bytes,
    Some(gomoku_fuzz::Format::Zip)
));
