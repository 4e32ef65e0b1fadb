//! What a click on the board does.

use gomoku_rules::{Colour, Mark, Note, Point, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Play,
    Mark(Mark),
    Label,
    /// Sets up a position.
    Stone(Colour),
}

/// Puts `mark` in the place of whatever is written on `point`, or takes it away.
pub fn mark(mut note: Note, point: Point, mark: Mark) -> Note {
    note.labels.remove(point);
    if note.marks.remove(point) != Some(mark) {
        note.marks.set(point, mark);
    }
    note
}

/// The same for a label. With no `text`, it is the next letter.
pub fn label(mut note: Note, point: Point, text: &str) -> Note {
    note.marks.remove(point);
    match note.labels.remove(point) {
        Some(old) if text.is_empty() || old == text => {}
        _ if text.is_empty() => note.labels.set(point, next_label(&note)),
        _ => note.labels.set(point, text.into()),
    }
    note
}

pub fn next_label(note: &Note) -> String {
    let mut labels = ('A'..='Z').map(String::from).chain((1_u32..).map(|n| n.to_string()));
    labels.find(|new| note.labels.iter().all(|(_, old)| old != new)).unwrap_or_default()
}

/// The same for a stone.
pub fn stone(state: &State, point: Point, colour: Colour) -> State {
    let mut board = state.board().clone();
    board.set(point, Some(colour).filter(|_| board.get(point) != Some(colour)));
    State::set_up(state.rule(), board, state.turn())
}
