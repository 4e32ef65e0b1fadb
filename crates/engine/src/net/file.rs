//! The format of a weights file.
//!
//! After the letters `GMKNET`, everything is a little-endian number of two bytes: the version, the
//! [`DIMENSIONS`], and then the numbers of each [`WeightSet`] in turn. A set has the rows of the
//! network, and then the weights of the *local policy*, a small model that scores a move from its
//! own cell. Each set serves one kind of rule, or under Renju one colour.

use super::layout::{self, LANES};
use super::local_policy::MoveFeatures;
use super::weight_set::WeightSet;
use crate::board::{LinePattern, ShapeCode};

const MAGIC: &[u8] = b"GMKNET";
const VERSION: u16 = 3;

/// The sizes that a file must share with this engine, each with its name for an error. Those names
/// call a set of weights a *role*, and the local policy a *look*.
const DIMENSIONS: [(&str, usize); 7] = [
    ("roles", WeightSet::ALL.len()),
    ("lanes", LANES),
    ("line patterns", LinePattern::COUNT),
    ("codes", ShapeCode::ROWS),
    ("regions", layout::REGIONS),
    ("rows", layout::ROWS),
    ("features of a look", MoveFeatures::COUNT),
];

pub(crate) const NETWORK_NUMBERS: usize = layout::ROWS * LANES;
pub(crate) const NUMBERS_PER_SET: usize = NETWORK_NUMBERS + MoveFeatures::COUNT;

/// Why a file cannot be read as weights.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// The file does not start as a weights file does.
    #[error("these are not weights")]
    NotWeights,
    /// The file has this other version of the format.
    #[error("these weights are of version {0}, not {VERSION}; train again from the same games")]
    Version(u16),
    /// The file is for a network of another size.
    #[error("these weights have {found} {name}, and this engine has {wanted}")]
    Dimension {
        /// What is counted.
        name: &'static str,
        /// How many the file has.
        found: u16,
        /// How many this engine has.
        wanted: usize,
    },
    /// The file is not as long as its header says.
    #[error("these weights are cut short, or have more after their end")]
    Length,
}

/// The file that holds `numbers`, which are those of every set in turn.
pub(crate) fn write(numbers: &[i16]) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(VERSION.to_le_bytes());
    for (_, size) in DIMENSIONS {
        bytes.extend((size as u16).to_le_bytes());
    }
    bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    bytes
}

/// The numbers of every set in turn, if the file is for this engine.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<i16>, WeightsError> {
    let mut rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
    let version = take_u16(&mut rest)?;
    if version != VERSION {
        return Err(WeightsError::Version(version));
    }
    for (name, wanted) in DIMENSIONS {
        let found = take_u16(&mut rest)?;
        if usize::from(found) != wanted {
            return Err(WeightsError::Dimension { name, found, wanted });
        }
    }
    if rest.len() != size_of::<i16>() * NUMBERS_PER_SET * WeightSet::ALL.len() {
        return Err(WeightsError::Length);
    }
    let (pairs, _) = rest.as_chunks();
    Ok(pairs.iter().copied().map(i16::from_le_bytes).collect())
}

fn take_u16(bytes: &mut &[u8]) -> Result<u16, WeightsError> {
    let (pair, rest) = bytes.split_first_chunk().ok_or(WeightsError::Length)?;
    *bytes = rest;
    Ok(u16::from_le_bytes(*pair))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_for_another_engine_is_refused_with_the_difference() {
        let file = include_bytes!("weights.bin");
        let error_with_byte = |index: usize, byte| {
            let mut bytes = file.to_vec();
            bytes[index] = byte;
            read(&bytes).err().unwrap()
        };
        // The letters start at byte 0, the version at byte 6, and the number of lanes at byte 10.
        assert_eq!(error_with_byte(0, b'x'), WeightsError::NotWeights);
        assert_eq!(error_with_byte(6, 1), WeightsError::Version(1));
        assert_eq!(
            error_with_byte(10, 64).to_string(),
            "these weights have 64 lanes, and this engine has 32"
        );
        for length in [7, 9, 100, file.len() - 1] {
            assert_eq!(read(&file[..length]), Err(WeightsError::Length));
        }
    }
}
