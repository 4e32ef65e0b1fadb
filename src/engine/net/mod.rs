//! What the engine has learned: the value of a position, and which moves look promising.

pub mod policy;
pub mod value;

use std::sync::{Arc, LazyLock};

use crate::game::{Colour, Rule};

/// The colours play alike except under Renju, so there are three sets of weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    RenjuBlack,
    RenjuWhite,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Plain, Self::RenjuBlack, Self::RenjuWhite];

    pub fn of(rule: Rule, colour: Colour) -> Self {
        match (rule.has_fouls(colour), rule.has_fouls(!colour)) {
            (true, _) => Self::RenjuBlack,
            (_, true) => Self::RenjuWhite,
            _ => Self::Plain,
        }
    }
}

pub struct RoleWeights {
    pub value: value::Weights,
    pub policy: policy::Weights,
}

/// The file is [`Weights::MAGIC`], then for each role its value and policy weights as little-endian
/// `i16`s.
pub struct Weights(Vec<RoleWeights>);

#[derive(Debug, thiserror::Error)]
#[error("these are not weights for this version of the engine")]
pub struct WeightsError;

impl Weights {
    const MAGIC: &[u8; 8] = b"GMKNET\x01\0";
    pub const NUMBERS_A_ROLE: usize = value::Weights::NUMBERS + policy::FEATURES;

    pub fn built_in() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let weights = Weights::read(include_bytes!("weights.bin"));
            Arc::new(weights.expect("the built-in weights are of this version"))
        });
        Arc::clone(&WEIGHTS)
    }

    /// Weights that know nothing, from which learning starts.
    pub fn blank() -> Self {
        Self::from_numbers(&mut std::iter::empty())
    }

    pub fn read(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self::from_numbers(&mut Self::numbers(bytes)?))
    }

    /// The numbers in a file.
    pub fn numbers(bytes: &[u8]) -> Result<impl Iterator<Item = i16>, WeightsError> {
        let numbers = bytes.strip_prefix(Self::MAGIC).ok_or(WeightsError)?;
        if numbers.len() != 2 * Role::ALL.len() * Self::NUMBERS_A_ROLE {
            return Err(WeightsError);
        }
        Ok(numbers.as_chunks().0.iter().copied().map(i16::from_le_bytes))
    }

    /// The file for these numbers.
    pub fn write(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
        Self::MAGIC.iter().copied().chain(numbers.flat_map(i16::to_le_bytes)).collect()
    }

    fn from_numbers(numbers: &mut impl Iterator<Item = i16>) -> Self {
        let mut next = || numbers.next().unwrap_or(0);
        let role = |_| RoleWeights {
            value: value::Weights::from_fn(&mut next),
            policy: policy::Weights::from_fn(&mut next),
        };
        Self(Role::ALL.into_iter().map(role).collect())
    }

    pub(super) fn role(&self, rule: Rule, colour: Colour) -> &RoleWeights {
        &self.0[Role::of(rule, colour) as usize]
    }
}

/// A table built on the heap, as it may be too large for the stack.
fn boxed<T, const N: usize>(row: impl FnMut() -> T) -> Box<[T; N]> {
    let rows: Box<[T]> = std::iter::repeat_with(row).take(N).collect();
    rows.try_into().unwrap_or_else(|_| unreachable!("N rows were made"))
}
