//! A weights file: `GMKNET`, then its version, its [`DIMENSIONS`] and each role's numbers, all in
//! two bytes each, little-endian.

use super::{LANES, Role, Weights, layers, look};
use crate::board::{Code, Pattern};

const MAGIC: &[u8] = b"GMKNET";
const VERSION: u16 = 3;
const DIMENSIONS: [(&str, usize); 7] = [
    ("roles", Role::ALL.len()),
    ("lanes", LANES),
    ("line patterns", Pattern::COUNT),
    ("codes", Code::ROWS),
    ("regions", layers::REGIONS),
    ("rows", layers::ROWS),
    ("features of a look", look::FEATURES),
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("these are not weights")]
    Foreign,
    #[error("these weights are of version {0}, not {VERSION}; train again from the same games")]
    Version(u16),
    #[error("these weights have {found} {name}, and this engine has {wanted}")]
    Dimension { name: &'static str, found: u16, wanted: usize },
    #[error("these weights are cut short, or have more after their end")]
    Length,
}

pub fn header() -> Vec<u8> {
    let numbers = [VERSION].into_iter().chain(DIMENSIONS.map(|(_, size)| size as u16));
    MAGIC.iter().copied().chain(numbers.flat_map(u16::to_le_bytes)).collect()
}

/// The numbers after the header, if they are for this engine.
pub fn body(bytes: &[u8]) -> Result<&[[u8; 2]], WeightsError> {
    let (mut rest, odd) = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?.as_chunks();
    let mut next =
        || rest.split_off_first().map(|&it| u16::from_le_bytes(it)).ok_or(WeightsError::Length);
    match next()? {
        VERSION => {}
        other => return Err(WeightsError::Version(other)),
    }
    for (name, wanted) in DIMENSIONS {
        let found = next()?;
        if usize::from(found) != wanted {
            return Err(WeightsError::Dimension { name, found, wanted });
        }
    }
    let is_whole = odd.is_empty() && rest.len() == Role::ALL.len() * Weights::NUMBERS_A_ROLE;
    is_whole.then_some(rest).ok_or(WeightsError::Length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_for_another_engine_is_refused_with_the_difference() {
        let file = include_bytes!("weights.bin");
        let with = |at: usize, byte| {
            let mut bytes = file.to_vec();
            bytes[at] = byte;
            body(&bytes).map(drop).unwrap_err()
        };
        assert_eq!(with(0, b'x'), WeightsError::Foreign);
        assert_eq!(with(6, 1), WeightsError::Version(1));
        assert_eq!(with(10, 64).to_string(), "these weights have 64 lanes, and this engine has 32");
        for length in [7, 9, 100, file.len() - 1] {
            assert_eq!(body(&file[..length]), Err(WeightsError::Length));
        }
    }
}
