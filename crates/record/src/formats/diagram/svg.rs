//! The position at a game's cursor as SVG, with numbered stones and its labels and marks.

use gomoku_rules::{Colour, Game, Point};

use super::drawing::Drawing;
use crate::Losses;

/// A stone that was played, with the number of its move.
pub struct NumberedStone {
    pub point: Point,
    pub colour: Colour,
    pub number: usize,
}

/// The stones of the moves that lead to the cursor.
pub fn numbered_stones(game: &Game) -> impl Iterator<Item = NumberedStone> {
    game.played().into_iter().filter_map(|step| {
        Some(NumberedStone { point: step.action.stone()?, colour: step.turn, number: step.number })
    })
}

pub fn svg(game: &Game, losses: &mut Losses) -> String {
    let line = game.plain_line_to(game.cursor());
    let note = game.note(game.cursor()).cloned().unwrap_or_default();
    let mut drawing = Drawing::board(line.start());
    for NumberedStone { point, colour, number } in numbered_stones(&line) {
        // A label or a mark takes the place of the stone's number.
        let is_noted = note.labels.get(point).is_some() || note.marks.get(point).is_some();
        drawing.stone(point, colour, if is_noted { None } else { Some(number) });
    }
    drawing.note(&note, game.state().board(), losses);
    drawing.finish()
}
