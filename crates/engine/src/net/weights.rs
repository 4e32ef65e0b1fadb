//! The weights for every rule, each set unpacked only when it is first played.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock, OnceLock};

use gomoku_rules::{Colour, Rule};

use super::built_in;
use super::file::{self, NETWORK_NUMBERS, NUMBERS_PER_SET, WeightsError};
use super::local_policy::LocalPolicy;
use super::network::Network;
use super::weight_set::WeightSet;

/// The network and the local policy, for every rule.
pub struct Weights {
    source: Source,
    unpacked: [OnceLock<UnpackedSet>; WeightSet::ALL.len()],
}

enum Source {
    BuiltIn,
    /// The numbers of every set in turn.
    Numbers(Vec<i16>),
}

struct UnpackedSet {
    network: Network,
    local_policy: LocalPolicy,
}

impl Weights {
    /// The weights that ship with the engine.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> =
            LazyLock::new(|| Arc::new(Weights::new(Source::BuiltIn)));
        Arc::clone(&BUILT_IN)
    }

    /// Weights that are all zero, from which learning starts.
    pub fn blank() -> Self {
        Self::new(Source::Numbers(vec![0; WeightSet::ALL.len() * NUMBERS_PER_SET]))
    }

    /// Reads a weights file.
    pub fn read(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self::new(Source::Numbers(file::read(bytes)?)))
    }

    /// Makes a weights file from the [numbers](Self::numbers) of every set in turn.
    pub fn write(numbers: &[i16]) -> Vec<u8> {
        file::write(numbers)
    }

    fn new(source: Source) -> Self {
        Self { source, unpacked: [const { OnceLock::new() }; _] }
    }

    /// One set's numbers: the rows of the network, and then the weights of the local policy.
    pub fn numbers(&self, set: WeightSet) -> Cow<'_, [i16]> {
        match &self.source {
            Source::BuiltIn => Cow::Owned(built_in::numbers(set)),
            Source::Numbers(all) => {
                let start = set as usize * NUMBERS_PER_SET;
                Cow::Borrowed(&all[start..start + NUMBERS_PER_SET])
            }
        }
    }

    pub(super) fn network(&self, rule: Rule, colour: Colour) -> &Network {
        &self.unpacked(WeightSet::of(rule, colour)).network
    }

    pub(crate) fn local_policy(&self, rule: Rule, colour: Colour) -> &LocalPolicy {
        &self.unpacked(WeightSet::of(rule, colour)).local_policy
    }

    fn unpacked(&self, set: WeightSet) -> &UnpackedSet {
        self.unpacked[set as usize].get_or_init(|| {
            let numbers = self.numbers(set);
            let (network, local_policy) = numbers.split_at(NETWORK_NUMBERS);
            UnpackedSet {
                network: Network::new(network),
                local_policy: LocalPolicy::new(local_policy),
            }
        })
    }
}
