//! Turns the proof of a win by threats (VCT) into one line that a player can follow.
//!
//! The attacker takes the quickest win that can be found. The defender takes the most *stubborn* of
//! the [natural replies](super::replies), which is the one after which that win is slowest. The
//! length of a win counts the fours with which the defender could delay it, although the line
//! leaves those out.

use super::replies::natural_replies;
use super::vct::{ProvedWin, VctOutcome, VctSearch};
use crate::board::{Cell, Forced};

/// The nodes for finding the win by fours (VCF) that follows a reply which the proof passed over as
/// useless.
const USELESS_REPLY_NODES: u64 = 100_000;

/// Plays out the win that a search has proved.
pub(super) struct LineBuilder<'a, 'b> {
    search: &'a mut VctSearch<'b>,
    /// No quicker win is looked for once the position's node count has reached this.
    node_limit: u64,
}

impl<'a, 'b> LineBuilder<'a, 'b> {
    /// A builder that may spend `shortening_nodes` on quicker wins than the search has proved.
    pub(super) fn new(search: &'a mut VctSearch<'b>, shortening_nodes: u64) -> Self {
        let node_limit = search.position.nodes().saturating_add(shortening_nodes);
        search.budget.set_max_nodes(node_limit);
        Self { search, node_limit }
    }

    /// The moves of both sides, up to five or to a four that Black may not block. It is `None` if
    /// the search has proved no win.
    pub(super) fn build(mut self) -> Option<Vec<Cell>> {
        let start = self.search.position.ply();
        if self.search.is_attackers_turn() {
            self.shorten();
        }
        let ending = self.play_until_ending();
        let mut line: Vec<Cell> = self.search.position.moves_since(start).collect();
        for _ in &line {
            self.search.position.undo();
        }
        line.extend(ending?);
        Some(line)
    }

    /// Plays on until a VCF starts or a five cannot be stopped, and returns the moves from there.
    fn play_until_ending(&mut self) -> Option<Vec<Cell>> {
        loop {
            let win = self.search.proved_win()?;
            let cell = if self.search.is_attackers_turn() {
                let Some(attack) = win.next else { return self.fours_within(win.plies) };
                attack
            } else if self.search.position.forced() == Some(Forced::Lost) {
                let ending = self.search.position.vain_block_and_five();
                return Some(ending.map(Vec::from).unwrap_or_default());
            } else {
                self.most_stubborn_reply().or(win.next)?
            };
            self.search.position.play(cell);
        }
    }

    /// The line of a VCF that is known to take at most `plies`.
    fn fours_within(&mut self, plies: usize) -> Option<Vec<Cell>> {
        self.search.vcf.find_within(self.search.position, plies, |_| false)?;
        Some(self.search.vcf.line().collect())
    }

    /// Of equally stubborn replies, this is the best-looking one.
    fn most_stubborn_reply(&mut self) -> Option<Cell> {
        let mut replies = natural_replies(self.search.position, &mut self.search.vcf);
        self.search.sort_best_first(&mut replies);
        let mut best = None;
        let mut longest = 0;
        for reply in replies {
            self.search.position.play(reply);
            if let Some(plies) = self.quickest_win_beyond(longest) {
                best = Some(reply);
                longest = plies;
            }
            self.search.position.undo();
        }
        best
    }

    /// The plies of the attacker's quickest win, if a win is proved and none is found within
    /// `plies`.
    fn quickest_win_beyond(&mut self, plies: usize) -> Option<usize> {
        let known = self.search.proved_win().or_else(|| self.win_after_useless_reply())?;
        if known.plies <= plies {
            return None;
        }
        if self.search.run_within(plies, self.limit_for_share(4)) == VctOutcome::AttackerWins {
            return None;
        }
        self.shorten();
        self.search.proved_win().map(|win| win.plies).filter(|&quickest| quickest > plies)
    }

    fn win_after_useless_reply(&mut self) -> Option<ProvedWin> {
        let node_limit = self.search.position.nodes() + USELESS_REPLY_NODES;
        let plies = self.search.vcf.find(self.search.position, |nodes| nodes > node_limit)?;
        let win = ProvedWin { plies, next: None };
        self.search.keep_win(win);
        Some(win)
    }

    /// Looks for a quicker win than the one that is proved, with the attacker to move.
    ///
    /// It first allows ever more plies, which finds the very quickest win if that is short. If the
    /// nodes for that run out, it allows ever fewer plies than the proved win takes.
    fn shorten(&mut self) {
        let Some(known) = self.search.proved_win() else { return };
        let node_limit = self.limit_for_share(4);
        // The attacker makes five after an odd number of plies.
        let mut outcomes =
            (1..known.plies).step_by(2).map(|plies| self.search.run_within(plies, node_limit));
        let last_outcome = outcomes.find(|&outcome| outcome != VctOutcome::DefenderHolds);
        if last_outcome != Some(VctOutcome::Unfinished) {
            return;
        }

        let node_limit = self.limit_for_share(2);
        while let Some(fewer) = self.search.proved_win().and_then(|win| win.plies.checked_sub(2)) {
            if self.search.run_within(fewer, node_limit) != VctOutcome::AttackerWins {
                return;
            }
        }
    }

    /// The node count at which a search has had the nodes that are left, divided by `divisor`.
    fn limit_for_share(&self, divisor: u64) -> u64 {
        let nodes = self.search.position.nodes();
        nodes + self.node_limit.saturating_sub(nodes) / divisor
    }
}
