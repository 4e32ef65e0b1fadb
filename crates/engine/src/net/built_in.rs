//! The weights that ship with the engine. `build.rs` compresses them from `weights.bin`.

use std::io::Read;

use flate2::bufread::DeflateDecoder;

use super::file::NUMBERS_PER_SET;
use super::weight_set::WeightSet;

/// Each set, deflated. It inflates to the low bytes of all its numbers, and then their high bytes.
static DEFLATED: [&[u8]; WeightSet::ALL.len()] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/weights-0.deflate")),
    include_bytes!(concat!(env!("OUT_DIR"), "/weights-1.deflate")),
    include_bytes!(concat!(env!("OUT_DIR"), "/weights-2.deflate")),
    include_bytes!(concat!(env!("OUT_DIR"), "/weights-3.deflate")),
    include_bytes!(concat!(env!("OUT_DIR"), "/weights-4.deflate")),
];

/// Inflates one set's numbers, which takes a few milliseconds.
pub(crate) fn numbers(set: WeightSet) -> Vec<i16> {
    let mut bytes = vec![0; 2 * NUMBERS_PER_SET];
    DeflateDecoder::new(DEFLATED[set as usize])
        .read_exact(&mut bytes)
        .expect("the built-in weights have this engine's dimensions");
    let (low_bytes, high_bytes) = bytes.split_at(NUMBERS_PER_SET);
    low_bytes.iter().zip(high_bytes).map(|(&low, &high)| i16::from_le_bytes([low, high])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::file;

    #[test]
    fn the_built_in_weights_are_exactly_those_of_the_file() {
        let all: Vec<i16> = WeightSet::ALL.into_iter().flat_map(numbers).collect();
        assert!(file::write(&all) == include_bytes!("weights.bin"));
    }
}
