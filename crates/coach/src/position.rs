//! A position as one line of text, as puzzles are stored.
//!
//! The line has five words: the rule, the size, the side to move, Black's stones and White's
//! stones. A side with no stones has `-`. The last move, where it is known, has a capital letter.
//!
//! ```text
//! renju 15 white h8I9 h9
//! ```

use std::fmt::Display;

use gomoku_rules::{
    ActionError, Board, Colour, Point, PointError, Rule, Size, SizeError, State, parse_moves,
};

const NO_STONES: &str = "-";

/// Why a text is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// It does not have five words, or one of the first three is not understood.
    #[error("a position is a rule, a size, the side to move, Black's stones and White's")]
    Malformed,
    /// No board has that size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A list of stones has something that is no point.
    #[error(transparent)]
    Point(#[from] PointError),
    /// A stone is off the board, or on another stone.
    #[error(transparent)]
    Stone(#[from] ActionError),
}

/// Reads a position from its five words.
pub fn read(text: &str) -> Result<State, PositionError> {
    let words: Vec<_> = text.split(' ').collect();
    let &[rule, size, to_move, black, white] = &words[..] else {
        return Err(PositionError::Malformed);
    };
    let rule = find_by_name(Rule::ALL, rule)?;
    let to_move = find_by_name(Colour::BOTH, to_move)?;
    let size = size.parse().map_err(|_| PositionError::Malformed)?;
    let black = black.trim_start_matches(NO_STONES);
    let white = white.trim_start_matches(NO_STONES);
    let board = board_with_stones(Size::new(size)?, black, white)?;
    let last_move = capitalised_point(black).or_else(|| capitalised_point(white));
    Ok(State::set_up(rule, board, to_move).with_last_stones([last_move, None]))
}

/// Writes a position as five words.
pub fn write(state: &State) -> String {
    let black = stones_as_word(state, Colour::Black);
    let white = stones_as_word(state, Colour::White);
    format!("{} {} {} {black} {white}", state.rule(), state.size().get(), state.turn())
}

/// A board with the stones of two lists of points, such as `h8 i9`.
pub(crate) fn board_with_stones(
    size: Size,
    black: &str,
    white: &str,
) -> Result<Board, PositionError> {
    let mut board = Board::new(size);
    for (colour, stones) in [(Colour::Black, black), (Colour::White, white)] {
        for point in parse_moves(stones)? {
            if !size.contains(point) {
                return Err(ActionError::OffBoard(point, size).into());
            }
            if !board.is_free(point) {
                return Err(ActionError::Occupied(point).into());
            }
            board.set(point, Some(colour));
        }
    }
    Ok(board)
}

fn find_by_name<T: Display>(
    values: impl IntoIterator<Item = T>,
    name: &str,
) -> Result<T, PositionError> {
    values.into_iter().find(|value| value.to_string() == name).ok_or(PositionError::Malformed)
}

/// The first point in a word of stones that has a capital letter.
fn capitalised_point(word: &str) -> Option<Point> {
    let start = word.find(|letter: char| letter.is_ascii_uppercase())?;
    parse_moves(&word[start..]).ok()?.first().copied()
}

fn stones_as_word(state: &State, colour: Colour) -> String {
    let name = |point: Point| {
        let name = point.to_string();
        if state.last_stone() == Some(point) { name.to_uppercase() } else { name }
    };
    let stones = state.board().stones().filter(|&(_, owner)| owner == colour);
    let word: String = stones.map(|(point, _)| name(point)).collect();
    if word.is_empty() { NO_STONES.to_owned() } else { word }
}
