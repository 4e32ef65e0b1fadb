//! What the engine has learned: the value of a position, and which moves look promising.

mod evaluator;
mod file;
pub mod layers;
pub mod look;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

pub use evaluator::{Evaluator, Odds};
pub use file::WeightsError;
use gomoku_rules::{Colour, Rule};

pub use super::simd::LANES;

/// A policy score is a log-odds in fixed point, and this is its 1.
pub const POLICY_ONE: i32 = 64;

/// Each rule has a set of weights. The colours play alike except under Renju, which has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
    Caro,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Freestyle, Self::Standard, Self::RenjuBlack, Self::RenjuWhite, Self::Caro];

    pub fn of(rule: Rule, colour: Colour) -> Self {
        match (rule, colour) {
            (Rule::Freestyle, _) => Self::Freestyle,
            (Rule::Standard, _) => Self::Standard,
            (Rule::Renju, Colour::Black) => Self::RenjuBlack,
            (Rule::Renju, Colour::White) => Self::RenjuWhite,
            (Rule::Caro | Rule::CaroExact, _) => Self::Caro,
        }
    }
}

pub struct RoleWeights {
    pub network: layers::Weights,
    pub look: look::Weights,
}

pub struct Weights {
    /// The file, without its header.
    body: Cow<'static, [[u8; 2]]>,
    /// Each is unpacked when it is first played, so that a game pays only for its own rule.
    roles: [OnceLock<Box<RoleWeights>>; Role::ALL.len()],
}

impl Weights {
    pub const NUMBERS_A_ROLE: usize = layers::ROWS * LANES + look::FEATURES;

    pub fn built_in() -> Arc<Self> {
        static FILE: &[u8] = include_bytes!("weights.bin");
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let body = file::body(FILE).expect("the built-in weights are of this version");
            Arc::new(Weights::new(body.into()))
        });
        Arc::clone(&WEIGHTS)
    }

    /// Weights that know nothing, from which learning starts.
    pub fn blank() -> Self {
        Self::new(vec![[0; 2]; Role::ALL.len() * Self::NUMBERS_A_ROLE].into())
    }

    pub fn read(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self::new(file::body(bytes)?.to_vec().into()))
    }

    /// The file for these numbers, one role after another.
    pub fn write(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
        file::header().into_iter().chain(numbers.flat_map(i16::to_le_bytes)).collect()
    }

    fn new(body: Cow<'static, [[u8; 2]]>) -> Self {
        Self { body, roles: Default::default() }
    }

    /// A role's numbers: the rows of the network, and then the weights of the look.
    pub fn numbers(&self, role: Role) -> impl Iterator<Item = i16> {
        let own = &self.body[role as usize * Self::NUMBERS_A_ROLE..][..Self::NUMBERS_A_ROLE];
        own.iter().copied().map(i16::from_le_bytes)
    }

    pub(super) fn role(&self, rule: Rule, colour: Colour) -> &RoleWeights {
        let role = Role::of(rule, colour);
        self.roles[role as usize].get_or_init(|| {
            let mut numbers = self.numbers(role);
            let mut next = || numbers.next().unwrap_or(0);
            let network = layers::Weights::from_fn(&mut next);
            Box::new(RoleWeights { network, look: look::Weights::from_fn(&mut next) })
        })
    }
}

/// A table built on the heap, as it may be too large for the stack.
fn boxed<T, const N: usize>(row: impl FnMut() -> T) -> Box<[T; N]> {
    let rows: Box<[T]> = std::iter::repeat_with(row).take(N).collect();
    rows.try_into().unwrap_or_else(|_| unreachable!("N rows were made"))
}
