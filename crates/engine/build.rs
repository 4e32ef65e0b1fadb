//! Compresses the built-in weights, which would otherwise add 5 MB to every program.
//!
//! Each set of weights becomes a file of its own, so that a game inflates only the set that it
//! plays. `src/net/built_in.rs` reads them back.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use flate2::Compression;
use flate2::write::DeflateEncoder;

const WEIGHTS: &str = "src/net/weights.bin";
/// `src/net/file.rs` describes the file: a header, and then sets of equal size.
const HEADER_BYTES: usize = 22;
const SETS: usize = 5;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={WEIGHTS}");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    // Unoptimised code inflates slowly, and the size of a debug build does not matter.
    let is_debug = env::var("PROFILE").is_ok_and(|profile| profile == "debug");
    let compression = if is_debug { Compression::none() } else { Compression::default() };

    let file = fs::read(WEIGHTS)?;
    let body = &file[HEADER_BYTES..];
    for (index, set) in body.chunks(body.len() / SETS).enumerate() {
        let mut encoder = DeflateEncoder::new(Vec::new(), compression);
        // Most weights are small, so their high bytes compress far better apart from the low ones.
        let low_bytes: Vec<u8> = set.iter().step_by(2).copied().collect();
        let high_bytes: Vec<u8> = set[1..].iter().step_by(2).copied().collect();
        encoder.write_all(&low_bytes)?;
        encoder.write_all(&high_bytes)?;
        fs::write(out_dir.join(format!("weights-{index}.deflate")), encoder.finish()?)?;
    }
    Ok(())
}
