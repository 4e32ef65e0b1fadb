//! What the analysis draws on the board.

use gomoku_rules::{Line, Point};

use super::{Analysis, ForcedWin};
use crate::scene::{Fate, Marks};

impl Analysis {
    /// The line whose row in the panel is under the pointer, or else the one that starts at
    /// `pointed`, which is the point that the user aims at on the board.
    pub fn previewed_line(&self, pointed: Option<Point>) -> Option<&Line> {
        let lines = self.lines();
        let hovered = self.hovered_line.and_then(|index| lines.get(index));
        hovered.or_else(|| lines.iter().find(|line| line.moves.first() == pointed.as_ref()))
    }

    /// Draws the forced win, or else the [previewed line](Self::previewed_line), as *ghosts*:
    /// stones that are shown but not played.
    pub(crate) fn draw_line(&self, marks: &mut Marks, pointed: Option<Point>) {
        marks.rings_last_ghost = self.forced_win().is_some();
        if let Some(ForcedWin::Found { moves, shown, .. }) = self.forced_win() {
            marks.ghosts.extend(&moves[..*shown]);
        } else if let Some(line) = self.previewed_line(pointed) {
            marks.ghosts.extend(&line.moves);
        }
    }

    /// Draws each line's first move as a *candidate*, the heat map of how good each move is, and
    /// the points' *fates*: whether a defence there holds or loses, or the point is left out.
    pub(crate) fn draw_moves<'a>(&'a self, marks: &mut Marks<'a>) {
        let Some(position) = self.position() else { return };
        marks.heat = &position.heat_map;
        marks.fates = position.deep().map(|deep| deep.defences()).unwrap_or_default();
        marks.fates.extend(position.left_out.iter().map(|&point| (point, Fate::LeftOut)));

        for line in self.lines() {
            // A candidate's disc would make a defence that loses look like one that holds.
            if let Some(&point) = line.moves.first()
                && !marks.fates.contains(&(point, Fate::Loses))
            {
                marks.candidates.push((point, Some(line.score)));
            }
        }
        // An outside engine whose messages are not understood has a move, but no score.
        if self.lines().is_empty()
            && let Some(point) = self.suggested_move(0)
        {
            marks.candidates.push((point, None));
        }
    }
}
