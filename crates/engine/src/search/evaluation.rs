//! What the search knows of a position without trying its moves: the network's value, with a
//! personality's bias and noise, and a short look for a win by continuous fours (VCF). Futility
//! pruning and razoring settle a node by those alone.

use gomoku_rules::Colour;

use super::Searcher;
use super::depth::Depth;
use super::node::Node;
use super::transposition::TableEntry;
use super::value::Value;
use crate::board::{Position, Threat};
use crate::personality::Personality;
use crate::random::splitmix64;
use crate::solver::{VcfScope, VcfSearch};
use crate::tuning::Tuning;

/// Roughly what it is worth to have a cell on which one could make each threat.
const THREAT_VALUES: [(Threat, i32); 7] = [
    (Threat::Three, 15),
    (Threat::OpenThree, 45),
    (Threat::DoubleThree, 150),
    (Threat::Four, 40),
    (Threat::FourPlus, 90),
    (Threat::FourThree, 200),
    (Threat::OpenFour, 150),
];

impl Searcher<'_> {
    /// The static evaluation of the current position, for the side to move.
    #[inline]
    pub(super) fn evaluate(&mut self) -> Value {
        let mut value = self.evaluator.evaluate(&self.position);
        if self.personality.defence != Personality::NEUTRAL_DEFENCE {
            let extra_percent = i32::from(self.personality.defence) - 100;
            let fear = threat_potential(&self.position, !self.root_colour) * extra_percent / 100;
            value += if self.position.to_move() == self.root_colour { -fear } else { fear };
        }
        if self.personality.noise > 0 {
            // The noise comes from the key, so that a position is always misjudged the same way.
            let noise = i32::from(self.personality.noise);
            let roll = i32::from(splitmix64(self.key()) as u16);
            value += roll % (2 * noise + 1) - noise;
        }
        Value::estimate(value)
    }

    /// The node's value if it is a leaf, or if `eval` lies so far outside the window that the depth
    /// left is unlikely to bring it back.
    pub(super) fn settle_by_evaluation(
        &mut self,
        node: Node,
        mut eval: Value,
        entry: Option<TableEntry>,
    ) -> Option<Value> {
        let is_threatened = self.position.can_make(!self.position.to_move(), Threat::OpenFour);
        // The horizon is the depth at which a node becomes a leaf. A side that must answer an open
        // three is searched a little further.
        let horizon = if is_threatened { -self.tuning.defence_past_horizon } else { 0 };
        if node.depth <= Depth::hundredths(horizon) {
            return Some(self.leaf_value(node, eval));
        }
        if node.is_pv() || node.beta.is_decided() {
            return None;
        }
        // An earlier search knows better than the evaluation, as far as its bound goes.
        if let Some(entry) = entry
            && entry.settles(eval, eval)
        {
            eval = entry.value;
        }
        if eval.is_decided() {
            return None;
        }

        let mut futility_margin =
            self.tuning.futility_base + node.depth.times(self.tuning.futility_per_ply);
        if is_threatened {
            futility_margin += self.tuning.futility_threatened;
        }
        if eval - futility_margin >= node.beta {
            return Some(eval);
        }
        let razor_margin = self.tuning.razor_base + node.depth.times(self.tuning.razor_per_ply);
        if eval + razor_margin <= node.alpha {
            return Some(self.leaf_value(node, eval));
        }
        None
    }

    fn leaf_value(&mut self, node: Node, eval: Value) -> Value {
        if eval >= node.beta {
            return eval;
        }
        match self.find_vcf(node.depth) {
            Some(plies) => Value::win_at(self.position.ply() + plies),
            None => eval,
        }
    }

    /// The plies of a VCF for the side to move, if one is found with the effort that suits `depth`.
    #[inline]
    pub(super) fn find_vcf(&mut self, depth: Depth) -> Option<usize> {
        self.vcf.find_quickly(&mut self.position, vcf_nodes(&self.tuning, depth))
    }
}

/// Roughly what a colour's shapes are worth, by the threats that it could make with them.
fn threat_potential(position: &Position, colour: Colour) -> i32 {
    let ways = |threat| i32::from(position.ways_to_make(colour, threat));
    THREAT_VALUES.iter().map(|&(threat, value)| value * ways(threat)).sum()
}

#[inline]
fn vcf_nodes(tuning: &Tuning, depth: Depth) -> u64 {
    let nodes = tuning.vcf_nodes_base + depth.max(Depth::ZERO).times(tuning.vcf_nodes_per_ply);
    nodes.max(0) as u64
}

/// Whether the side to move has a win that even a leaf of the search would find. Call this only if
/// neither side can make five.
pub fn has_shallow_win(position: &mut Position) -> bool {
    let nodes = vcf_nodes(&Tuning::default(), Depth::ZERO);
    position.quick_win().is_some()
        || VcfSearch::new(VcfScope::Connected).find_quickly(position, nodes).is_some()
}
