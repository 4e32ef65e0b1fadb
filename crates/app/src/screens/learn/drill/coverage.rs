//! Keeps track of which parts of a drill's tree the player has shown that they know.

use std::collections::HashSet;

use gomoku_coach::position_graph::PositionId;

use super::tree::DrillTree;

/// A position of the line that is being played.
pub(super) struct Visit {
    pub position: PositionId,
    /// Whether the player has to find a move here. Otherwise the app moves, or the line ends.
    pub asks_player: bool,
}

#[derive(Default)]
pub(super) struct Coverage {
    /// The line that is being played, from the start of the drill.
    line: Vec<Visit>,
    /// The positions below which nothing is left to ask.
    learnt: HashSet<PositionId>,
}

impl Coverage {
    pub(super) fn is_learnt(&self, position: PositionId) -> bool {
        self.learnt.contains(&position)
    }

    /// Whether no line is left to ask.
    pub(super) fn is_complete(&self) -> bool {
        self.line.first().is_some_and(|start| self.is_learnt(start.position))
    }

    pub(super) fn begin_line(&mut self) {
        self.line.clear();
    }

    pub(super) fn extend_line(&mut self, visit: Visit) {
        self.line.push(visit);
    }

    /// The positions that follow the end of the line, and still have something to ask.
    pub(super) fn open_successors(&self, tree: &DrillTree) -> Vec<PositionId> {
        self.open_successors_of(&self.line, tree)
    }

    fn open_successors_of(&self, line: &[Visit], tree: &DrillTree) -> Vec<PositionId> {
        let Some((end, earlier)) = line.split_last() else { return Vec::new() };
        // Passes and set-up stones can lead back to an earlier position, which must not be entered
        // again.
        let is_repeated = |position| earlier.iter().any(|visit| visit.position == position);
        let mut successors = tree.successors(end.position);
        successors.retain(|&position| !self.is_learnt(position) && !is_repeated(position));
        successors
    }

    /// Counts the line as learnt, from its end back to the last position where the app has another
    /// move to try. The player needs to know only one right move in a position, but must answer
    /// each of the app's moves.
    pub(super) fn learn_line(&mut self, tree: &DrillTree) {
        for (index, visit) in self.line.iter().enumerate().rev() {
            let line_so_far = &self.line[..=index];
            if !visit.asks_player && !self.open_successors_of(line_so_far, tree).is_empty() {
                break;
            }
            self.learnt.insert(visit.position);
        }
    }
}
