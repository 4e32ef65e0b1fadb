//! A position, whose turn it is, and how an action changes both.

use super::{Board, Colour, Foul, Point, Rule, Seat, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Place(Point),
    Pass,
    /// A player may resign out of turn.
    Resign(Colour),
}

impl Action {
    /// `h8` or `pass`, as a list of moves has it. A resignation is no move.
    pub fn notation(self) -> Option<String> {
        match self {
            Self::Place(point) => Some(point.to_string()),
            Self::Pass => Some("pass".into()),
            Self::Resign(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing(Colour),
    Over(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Colour, Ending),
    /// The board is full, or both players passed.
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The winning row, end to end.
    Five(Vec<Point>),
    Resignation,
}

impl Outcome {
    pub fn winner(&self) -> Option<Colour> {
        match self {
            Self::Win(winner, _) => Some(*winner),
            Self::Draw => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the game is already over")]
    GameOver,
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("{0} is forbidden to Black: {kind}", kind = .1.kind)]
    Forbidden(Point, Foul),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    rule: Rule,
    board: Board,
    phase: Phase,
    last: Option<Action>,
    /// Whose turn it is, or would be if the game went on.
    turn: Colour,
}

impl State {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::set_up(rule, Board::new(size), Colour::Black)
    }

    /// A composed position. It is over if a colour has won on it, or if it is full.
    pub fn set_up(rule: Rule, board: Board, to_move: Colour) -> Self {
        let won = board.stones().find_map(|(point, colour)| {
            let row = rule.winning_row(&board, point, colour)?;
            Some(Outcome::Win(colour, Ending::Five(row)))
        });
        let outcome = won.or_else(|| board.is_full().then_some(Outcome::Draw));
        let phase = outcome.map_or(Phase::Playing(to_move), Phase::Over);
        Self { rule, board, phase, last: None, turn: to_move }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn has_stones(&self) -> bool {
        self.board.stones().next().is_some()
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn to_move(&self) -> Option<Colour> {
        match self.phase {
            Phase::Playing(colour) => Some(colour),
            Phase::Over(_) => None,
        }
    }

    /// The colour of the next stone, also where a record plays on after the end.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.phase {
            Phase::Playing(_) => None,
            Phase::Over(outcome) => Some(outcome),
        }
    }

    /// The seat that plays `colour`.
    pub fn seat(&self, colour: Colour) -> Seat {
        match colour {
            Colour::Black => Seat::First,
            Colour::White => Seat::Second,
        }
    }

    /// The stone that the last action placed.
    pub fn last_stone(&self) -> Option<Point> {
        match self.last? {
            Action::Place(point) => Some(point),
            Action::Pass | Action::Resign(_) => None,
        }
    }

    /// The free points that the side to move may not play.
    #[cfg(test)]
    pub fn forbidden_points(&self) -> Vec<Point> {
        let forbidden = |&point: &Point| matches!(self.check(point), Err(Illegal::Forbidden(..)));
        self.size().points().filter(forbidden).collect()
    }

    /// Whether the side to move may play `point`; if so, its colour.
    pub fn check(&self, point: Point) -> Result<Colour, Illegal> {
        let colour = self.to_move().ok_or(Illegal::GameOver)?;
        check_room(&self.board, point)?;
        match self.rule.foul(&self.board, point, colour) {
            Some(foul) => Err(Illegal::Forbidden(point, foul)),
            None => Ok(colour),
        }
    }

    /// Carries out `action`; an illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Illegal> {
        match action {
            Action::Place(point) => self.check(point)?,
            Action::Pass | Action::Resign(_) => self.to_move().ok_or(Illegal::GameOver)?,
        };
        self.replay([action]);
        Ok(())
    }

    /// Carries out actions that are known to fit the board. Records hold fouls, and go on after a
    /// five, so only the last action says whether the game is over.
    pub(super) fn replay(&mut self, actions: impl IntoIterator<Item = Action>) {
        let mut before_last = None;
        for action in actions {
            if let Action::Place(point) = action {
                self.board.set(point, Some(self.turn));
            }
            self.turn = !self.turn;
            before_last = Some(self.last.replace(action));
        }
        let (Some(before_last), Some(last)) = (before_last, self.last) else { return };
        let colour = !self.turn;
        let outcome = match last {
            Action::Place(point) => {
                let row = self.rule.winning_row(&self.board, point, colour);
                row.map(|row| Outcome::Win(colour, Ending::Five(row)))
                    .or_else(|| self.board.is_full().then_some(Outcome::Draw))
            }
            Action::Pass => (before_last == Some(Action::Pass)).then_some(Outcome::Draw),
            Action::Resign(loser) => Some(Outcome::Win(!loser, Ending::Resignation)),
        };
        self.phase = outcome.map_or(Phase::Playing(self.turn), Phase::Over);
    }

    /// The foul that the last stone made. Only a record can hold one.
    pub fn last_foul(&self) -> Option<Foul> {
        let point = self.last_stone().filter(|_| self.rule.has_fouls(!self.turn))?;
        let mut before = self.board.clone();
        before.set(point, None);
        self.rule.foul(&before, point, !self.turn)
    }
}

/// Whether a stone fits at `point`, whatever the rule.
pub(super) fn check_room(board: &Board, point: Point) -> Result<(), Illegal> {
    if !board.size().contains(point) {
        Err(Illegal::OffBoard(point, board.size()))
    } else if !board.is_free(point) {
        Err(Illegal::Occupied(point))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{any_game, point, seeded, state};
    use crate::game::{Direction, Symmetry};

    fn winner(rule: Rule, moves: &str) -> Option<Colour> {
        state(rule, moves).outcome().and_then(Outcome::winner)
    }

    #[test]
    fn who_wins_with_six_depends_on_the_rule() {
        let white_six = "o1 a8 o3 b8 o5 c8 o7 e8 o9 f8 o11 d8";
        assert_eq!(winner(Rule::Freestyle, white_six), Some(Colour::White));
        assert_eq!(winner(Rule::Standard, white_six), None);
        assert_eq!(winner(Rule::Renju, white_six), Some(Colour::White));
    }

    #[test]
    fn an_illegal_action_is_named_and_changes_nothing() {
        let before = state(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7");
        for (at, why) in [
            ("f8", "f8 is occupied"),
            ("p1", "p1 is off the 15x15 board"),
            ("h8", "h8 is forbidden to Black: double three"),
        ] {
            let mut after = before.clone();
            assert_eq!(after.apply(Action::Place(point(at))).unwrap_err().to_string(), why);
            assert_eq!(after, before);
        }
        assert_eq!(before.forbidden_points(), [point("h8")]);
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let mut board = Board::new(Size::MIN);
        for point in Size::MIN.points().skip(1) {
            board.set(point, Some(Colour::BOTH[(point.column() / 2 + point.row()) % 2]));
        }
        let mut state = State::set_up(Rule::Freestyle, board, Colour::Black);
        state.apply(Action::Place(point("a1"))).unwrap();
        assert_eq!(state.outcome(), Some(&Outcome::Draw));
        assert_eq!(state.apply(Action::Pass), Err(Illegal::GameOver));
    }

    #[test]
    fn two_passes_in_a_row_draw() {
        let mut state = state(Rule::Renju, "h8");
        state.apply(Action::Pass).unwrap();
        assert_eq!(state.to_move(), Some(Colour::Black));
        state.apply(Action::Pass).unwrap();
        assert_eq!(state.outcome(), Some(&Outcome::Draw));
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn a_game_is_won_just_when_a_window_of_five_says_so(game in any_game()) {
            let state = game.state();
            let wins = |(start, colour): (Point, Colour), direction| {
                let own = |n| start.step(direction, n).and_then(|p| state.board().get(p)) == Some(colour);
                (0..5).all(own) && (state.rule().overline_wins(colour) || !own(-1) && !own(5))
            };
            let mut stones = state.board().stones();
            let winner = stones.find(|&stone| Direction::ALL.into_iter().any(|d| wins(stone, d)));
            prop_assert_eq!(state.outcome().and_then(Outcome::winner), winner.map(|stone| stone.1));
        }

        #[test]
        fn fouls_turn_with_the_board(game in any_game(), turn in 1..8_usize) {
            let (board, size) = (game.state().board(), game.state().size());
            let symmetry = Symmetry::all().nth(turn).unwrap();
            let mut turned = Board::new(size);
            for (point, colour) in board.stones() {
                turned.set(symmetry.apply(point, size), Some(colour));
            }
            let kind = |board, point| Rule::Renju.foul(board, point, Colour::Black).map(|foul| foul.kind);
            for point in size.points() {
                prop_assert_eq!(kind(board, point), kind(&turned, symmetry.apply(point, size)));
            }
        }
    }
}
