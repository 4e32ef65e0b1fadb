//! A composed position as five words: the rule, the size, the side to move, Black's stones and
//! White's. A side with no stones has `-`.
//!
//!     renju 15 white h8i9 h9

use gomoku_rules::{
    ActionError, Board, Colour, PointError, Rule, Size, SizeError, State, parse_moves,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("a position is a rule, a size, the side to move, Black's stones and White's")]
    Malformed,
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Illegal(#[from] ActionError),
}

/// A board with Black's stones and White's.
pub fn compose(size: Size, stones: [&str; 2]) -> Result<Board, PositionError> {
    let mut board = Board::new(size);
    for (colour, stones) in Colour::BOTH.into_iter().zip(stones) {
        for point in parse_moves(stones)? {
            if !size.contains(point) {
                return Err(ActionError::OffBoard(point, size).into());
            } else if !board.is_free(point) {
                return Err(ActionError::Occupied(point).into());
            }
            board.set(point, Some(colour));
        }
    }
    Ok(board)
}

pub fn read(text: &str) -> Result<State, PositionError> {
    let words: Vec<_> = text.split(' ').collect();
    let &[rule, size, to_move, black, white] = &words[..] else {
        return Err(PositionError::Malformed);
    };
    let rule = Rule::ALL.into_iter().find(|known| known.to_string() == rule);
    let to_move = Colour::BOTH.into_iter().find(|known| known.to_string() == to_move);
    let ((rule, to_move), size) =
        rule.zip(to_move).zip(size.parse().ok()).ok_or(PositionError::Malformed)?;
    let board = compose(Size::new(size)?, [black, white].map(|it| it.trim_start_matches('-')))?;
    Ok(State::set_up(rule, board, to_move))
}

pub fn write(state: &State) -> String {
    let [black, white] = Colour::BOTH.map(|colour| {
        let stones = state.board().stones().filter(|stone| stone.1 == colour);
        let stones: String = stones.map(|stone| stone.0.to_string()).collect();
        if stones.is_empty() { "-".into() } else { stones }
    });
    format!("{} {} {} {black} {white}", state.rule(), state.size().get(), state.turn())
}
