//! The replies that a person would think of in a lost position.
//!
//! Every move loses there, and the one that loses last is often a four that merely delays the end.
//! A *natural* reply works against what the attacker threatens. That is a five, or else the
//! quickest win by continuous fours (VCF) that would follow a pass, such as an open three's.

use super::vcf::VcfSearch;
use crate::board::{Cell, CellSet, Forced, Position, Threat};

/// The nodes for each search for a VCF.
const VCF_NODES: u64 = 2_000;

/// The quickest VCF that the attacker would have after a pass.
struct ThreatenedVcf {
    plies: usize,
    line: Vec<Cell>,
    /// The cells on which a defender's stone might spoil it.
    zone: CellSet,
}

/// The natural replies of the side to move. There are none only if every free cell is forbidden.
pub(crate) fn natural_replies(position: &mut Position, vcf: &mut VcfSearch) -> Vec<Cell> {
    let replies = if position.forced().is_some() {
        Vec::new()
    } else if let Some(threat) = threatened_vcf(position, vcf) {
        replies_to(&threat, position, vcf)
    } else {
        blocks_of_twos_and_threes(position)
    };
    if replies.is_empty() { position.sensible_moves() } else { replies }
}

fn threatened_vcf(position: &mut Position, vcf: &mut VcfSearch) -> Option<ThreatenedVcf> {
    let node_limit = position.nodes() + VCF_NODES;
    let must_stop = |nodes| nodes > node_limit;
    let mut quickest = None;
    position.pass();
    let mut found = vcf.find(position, must_stop);
    while let Some(plies) = found {
        let line = vcf.line().collect();
        quickest = Some(ThreatenedVcf { plies, line, zone: vcf.defence_zone() });
        found = plies.checked_sub(2).and_then(|fewer| vcf.find_within(position, fewer, must_stop));
    }
    position.pass();
    quickest
}

/// The moves that stop `threat`. If none does, they are the ones that stop a part of it.
fn replies_to(threat: &ThreatenedVcf, position: &mut Position, vcf: &mut VcfSearch) -> Vec<Cell> {
    let cells = threat.zone & position.defences().unwrap_or(position.candidates());
    let mut replies = position.legal_among(cells);
    replies.retain(|&reply| stops(reply, threat, position, vcf));
    if replies.is_empty() {
        replies = blocks_of_open_threes(position);
    }
    if replies.is_empty() {
        replies.extend(threat.line.iter().find(|&&cell| position.is_legal(cell)));
    }
    replies
}

/// Whether `reply` leaves the attacker no VCF that is as quick as `threat`. A four is judged after
/// its block, so that one which only delays the threat does not count.
fn stops(
    reply: Cell,
    threat: &ThreatenedVcf,
    position: &mut Position,
    vcf: &mut VcfSearch,
) -> bool {
    let node_limit = position.nodes() + VCF_NODES;
    let mut has_vcf = |position: &mut Position| {
        vcf.find_within(position, threat.plies, |nodes| nodes > node_limit).is_some()
    };
    position.play(reply);
    let threat_remains = match position.forced() {
        Some(Forced::Block(block) | Forced::EitherBlock([block, _])) => {
            position.play(block);
            position.pass();
            let threat_remains = has_vcf(position);
            position.pass();
            position.undo();
            threat_remains
        }
        _ => has_vcf(position),
    };
    position.undo();
    !threat_remains
}

/// The blocks that leave the attacker the fewest ways to an open four.
fn blocks_of_open_threes(position: &mut Position) -> Vec<Cell> {
    let attacker = !position.to_move();
    let mut cells = CellSet::EMPTY;
    for open_four in position.cells_making(attacker, Threat::OpenFour) {
        cells |= position.cells_spoiling(open_four);
    }
    let mut blocks = Vec::new();
    for block in position.legal_among(cells & position.free()) {
        position.play(block);
        blocks.push((block, position.ways_to_make(attacker, Threat::OpenFour)));
        position.undo();
    }
    let fewest = blocks.iter().map(|&(_, ways)| ways).min();
    blocks.retain(|&(_, ways)| Some(ways) == fewest);
    blocks.into_iter().map(|(block, _)| block).collect()
}

/// The cells on which the attacker would make a three or a four.
fn blocks_of_twos_and_threes(position: &mut Position) -> Vec<Cell> {
    let attacker = !position.to_move();
    position.legal_among(position.threes(attacker) | position.fours(attacker))
}
