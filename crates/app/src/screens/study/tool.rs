//! The study board's tools, which decide what a click on a point does.

use gomoku_rules::{Colour, Mark, Note, Point, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Play,
    /// Draws a shape, such as a triangle.
    Mark(Mark),
    Label,
    /// Puts down stones of one colour, to set up a position.
    Stone(Colour),
}

/// Puts `mark` in the place of whatever is written on `point`, or takes it away if it is there.
pub(super) fn toggle_mark(mut note: Note, point: Point, mark: Mark) -> Note {
    note.labels.remove(point);
    let old_mark = note.marks.remove(point);
    if old_mark != Some(mark) {
        note.marks.set(point, mark);
    }
    note
}

/// Puts a label in the place of whatever is written on `point`, or takes it away if it is there. An
/// empty `text` puts down the next letter, and takes any label away.
pub(super) fn toggle_label(mut note: Note, point: Point, text: &str) -> Note {
    note.marks.remove(point);
    let old_label = note.labels.remove(point);
    let was_there = old_label.is_some_and(|old| text.is_empty() || old == text);
    if !was_there {
        let label = if text.is_empty() { next_label(&note) } else { text.to_owned() };
        note.labels.set(point, label);
    }
    note
}

/// The first letter that is not yet a label in `note`. After Z come the numbers.
pub fn next_label(note: &Note) -> String {
    let letters = ('A'..='Z').map(String::from);
    let numbers = (1_u32..).map(|number| number.to_string());
    let is_unused = |label: &String| note.labels.iter().all(|(_, used)| used != label);
    letters.chain(numbers).find(is_unused).unwrap_or_default()
}

/// The position with a stone of `colour` on `point`, or without it if it is there.
pub(super) fn toggle_stone(state: &State, point: Point, colour: Colour) -> State {
    let mut board = state.board().clone();
    let stone = if board.get(point) == Some(colour) { None } else { Some(colour) };
    board.set(point, stone);
    State::set_up(state.rule(), board, state.turn())
}
