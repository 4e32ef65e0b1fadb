//! A depth-first search for a victory by continuous fours (VCF), in which each of the defender's
//! replies is forced.
//!
//! Each function that searches returns the ply at which the attacker makes five, or `None` if it
//! found no win. Its `must_stop` is given the position's node count, and says whether to give up.

use std::mem;

use gomoku_rules::Direction;

use crate::board::{Cell, CellSet, Forced, Position, Threat};
use crate::random::splitmix64;

const REFUTED_SLOTS: usize = 1 << 20;

/// Which fours the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum VcfScope {
    /// It tries only fours that make something else too, each in line with the one before. That is
    /// quick, but misses some wins.
    Connected,
    /// It tries every four.
    All,
}

/// A search that can be run again and again. The win that it last found stays in it until the next
/// run.
pub(crate) struct VcfSearch {
    scope: VcfScope,
    /// The keys of positions that have no win, each in the slot that it picks.
    /// [`VcfScope::Connected`] is too quick to need any slots.
    refuted: Vec<u64>,
    /// No five may come later than this ply.
    last_ply: usize,
    gave_up: bool,
    /// The winning line, last move first.
    reversed_line: Vec<Cell>,
    defence_zone: CellSet,
}

impl VcfSearch {
    pub(crate) fn new(scope: VcfScope) -> Self {
        let slots = if scope == VcfScope::All { REFUTED_SLOTS } else { 0 };
        Self {
            scope,
            refuted: vec![0; slots],
            last_ply: usize::MAX,
            gave_up: false,
            reversed_line: Vec::new(),
            defence_zone: CellSet::EMPTY,
        }
    }

    /// The number of plies in which the side to move wins, if a win is found.
    #[inline]
    pub(crate) fn find(
        &mut self,
        position: &mut Position,
        must_stop: impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.last_ply = usize::MAX;
        self.run(position, must_stop)
    }

    /// Searches as [`VcfSearch::find`] does, for a win in at most `plies`.
    #[inline]
    pub(crate) fn find_within(
        &mut self,
        position: &mut Position,
        plies: usize,
        must_stop: impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.last_ply = position.ply() + plies;
        self.run(position, must_stop)
    }

    /// Searches as [`VcfSearch::find`] does, within a few `nodes`, and only where a win is likely:
    /// where a four would make something else too, or could force a foul.
    #[inline]
    pub(crate) fn find_quickly(&mut self, position: &mut Position, nodes: u64) -> Option<usize> {
        let us = position.to_move();
        if !position.can_make_strong_four(us) && !position.rule().has_fouls(!us) {
            return None;
        }
        let node_limit = position.nodes() + nodes;
        self.find(position, |nodes| nodes > node_limit)
    }

    #[inline]
    fn run(
        &mut self,
        position: &mut Position,
        mut must_stop: impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.gave_up = false;
        let winning_ply = self.attack(position, None, &mut must_stop)?;
        Some(winning_ply - position.ply())
    }

    /// Whether the last search left some fours untried.
    pub(crate) fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// The win last found: the attacker's moves, with the replies.
    pub(crate) fn line(&self) -> impl Iterator<Item = Cell> {
        self.reversed_line.iter().rev().copied()
    }

    /// The cells on which one more stone of the defender's might spoil the win last found. They are
    /// the line's own cells, and those where a stone would give the defender a four on the way.
    #[inline]
    pub(crate) fn defence_zone(&self) -> CellSet {
        self.defence_zone
    }

    /// Searches a position in which the attacker is to move.
    fn attack(
        &mut self,
        position: &mut Position,
        previous_four: Option<Cell>,
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let winning_ply = match position.forced() {
            Some(Forced::Five(five)) => {
                self.reversed_line.clear();
                self.defence_zone = CellSet::EMPTY;
                self.prepend(five);
                self.add_caps_to_zone(position, five);
                position.ply() + 1
            }
            Some(forced) => self.try_blocks(position, forced.blocks(), must_stop)?,
            None => self.try_fours(position, previous_four, must_stop)?,
        };
        self.defence_zone |= position.fours(!position.to_move());
        Some(winning_ply)
    }

    /// Answers a four that the defender has made. The attack goes on only if a block is a four too,
    /// and it fails if there are no `blocks`.
    #[inline]
    fn try_blocks(
        &mut self,
        position: &mut Position,
        blocks: &[Cell],
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        for &block in blocks {
            if position.threat(position.to_move(), block) >= Threat::Four
                && let Some(winning_ply) = self.try_four(position, block, must_stop)
            {
                return Some(winning_ply);
            }
        }
        None
    }

    /// Tries each four that is in scope, the strongest first.
    fn try_fours(
        &mut self,
        position: &mut Position,
        previous_four: Option<Cell>,
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let key = position.hash() ^ splitmix64(self.last_ply as u64);
        let slot = key as usize % REFUTED_SLOTS;
        if self.refuted.get(slot) == Some(&key) {
            return None;
        }
        let us = position.to_move();
        // Against a side that has fouls, even a plain four wins if its block is forbidden.
        let tries_plain_fours = self.scope == VcfScope::All || position.rule().has_fouls(!us);
        for threat in [Threat::OpenFour, Threat::FourThree, Threat::FourPlus, Threat::Four] {
            if !position.can_make(us, threat) || (threat == Threat::Four && !tries_plain_fours) {
                continue;
            }
            for four in position.cells_making(us, threat) {
                if self.is_in_scope(position, four, previous_four)
                    && position.is_legal(four)
                    && let Some(winning_ply) = self.try_four(position, four, must_stop)
                {
                    return Some(winning_ply);
                }
            }
        }
        if !self.gave_up
            && let Some(refuted) = self.refuted.get_mut(slot)
        {
            *refuted = key;
        }
        None
    }

    #[inline]
    fn is_in_scope(&self, position: &Position, four: Cell, previous_four: Option<Cell>) -> bool {
        if self.scope == VcfScope::All {
            return true;
        }
        let us = position.to_move();
        let may_be_forbidden =
            |block| position.threat(!us, block) == Threat::Foul || position.may_be_foul(!us, block);
        match position.threat(us, four) {
            Threat::OpenFour => true,
            Threat::Four => position.fives_after(us, four).any(may_be_forbidden),
            _ => previous_four.is_none_or(|previous| previous.is_in_line_with(four)),
        }
    }

    fn try_four(
        &mut self,
        position: &mut Position,
        four: Cell,
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        // A win by this four takes at least three plies: the four, a block and the five.
        self.gave_up = self.gave_up || must_stop(position.nodes());
        if self.gave_up || position.ply() + 3 > self.last_ply {
            return None;
        }
        let us = position.to_move();
        // A four that was forced on the attacker says nothing of where the attack goes on.
        let was_forced = position.can_make(!us, Threat::Five);
        let previous_four = if was_forced { None } else { Some(four) };

        position.play(four);
        let winning_ply = match position.forced() {
            Some(Forced::Block(block)) => {
                self.attack_after(position, block, previous_four, must_stop)
            }
            Some(Forced::EitherBlock(blocks)) => {
                self.attack_after_both(position, blocks, previous_four, must_stop)
            }
            // The defender has no five of its own here, and so has lost.
            _ => {
                self.record_ending(position);
                Some(position.ply() + 2)
            }
        };
        position.undo();

        if winning_ply.is_some() {
            self.prepend(four);
            self.add_caps_to_zone(position, four);
            if position.may_be_foul(us, four) {
                // A stone far away can turn a false three into a real one, and the four into a
                // foul.
                self.defence_zone = CellSet::ALL;
            }
        }
        winning_ply
    }

    /// Goes on with the attack after the defender's `block`.
    #[inline]
    fn attack_after(
        &mut self,
        position: &mut Position,
        block: Cell,
        previous_four: Option<Cell>,
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        position.play(block);
        let winning_ply = self.attack(position, previous_four, must_stop);
        position.undo();
        if winning_ply.is_some() {
            self.prepend(block);
        }
        winning_ply
    }

    /// Goes on with the attack after each of two blocks. It must win against both, and the longer
    /// line is the one that is kept.
    #[cold]
    fn attack_after_both(
        &mut self,
        position: &mut Position,
        blocks: [Cell; 2],
        previous_four: Option<Cell>,
        must_stop: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let first_ply = self.attack_after(position, blocks[0], previous_four, must_stop)?;
        let first_line = mem::take(&mut self.reversed_line);
        let first_zone = self.defence_zone;
        let second_ply = self.attack_after(position, blocks[1], previous_four, must_stop)?;
        self.defence_zone |= first_zone;
        if first_ply >= second_ply {
            self.reversed_line = first_line;
        }
        Some(first_ply.max(second_ply))
    }

    /// Under Caro, a defender's stone at the end of a row through `stone` can spoil that row.
    #[inline]
    fn add_caps_to_zone(&mut self, position: &Position, stone: Cell) {
        if position.rule().five_can_be_capped() {
            for direction in Direction::ALL {
                self.defence_zone.insert_line(stone, direction);
            }
        }
    }

    /// Puts `cell` at the start of the winning line, and into the defence zone.
    fn prepend(&mut self, cell: Cell) {
        self.reversed_line.push(cell);
        self.defence_zone.insert(cell);
    }

    /// Starts the line and the zone from a position in which the defender cannot stop five.
    fn record_ending(&mut self, position: &mut Position) {
        let attacker = !position.to_move();
        // A single way to five wins only because its block is a foul, which any stone might change.
        let wins_by_foul = position.ways_to_make(attacker, Threat::Five) == 1;
        self.defence_zone =
            if wins_by_foul { CellSet::ALL } else { position.cells_making(attacker, Threat::Five) };
        self.reversed_line.clear();
        if let Some([block, five]) = position.vain_block_and_five() {
            self.reversed_line.extend([five, block]);
        }
    }
}
