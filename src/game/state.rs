//! A position, whose turn it is, and how an action changes both.

use super::{Board, Colour, Foul, Point, Rule, Seat, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Place(Point),
    Pass,
    /// A player may resign out of turn.
    Resign(Colour),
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
        Self { rule, board, phase, last: None }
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

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn to_move(&self) -> Option<Colour> {
        match self.phase {
            Phase::Playing(colour) => Some(colour),
            Phase::Over(_) => None,
        }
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
    pub fn forbidden_points(&self) -> Vec<Point> {
        let forbidden = |&point: &Point| matches!(self.check(point), Err(Illegal::Forbidden(..)));
        self.size().points().filter(forbidden).collect()
    }

    /// Whether the side to move may play `point`; if so, its colour.
    pub fn check(&self, point: Point) -> Result<Colour, Illegal> {
        let colour = self.to_move().ok_or(Illegal::GameOver)?;
        if !self.size().contains(point) {
            return Err(Illegal::OffBoard(point, self.size()));
        }
        if !self.board.is_free(point) {
            return Err(Illegal::Occupied(point));
        }
        match self.rule.foul(&self.board, point, colour) {
            Some(foul) => Err(Illegal::Forbidden(point, foul)),
            None => Ok(colour),
        }
    }

    /// Carries out `action`; an illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), Illegal> {
        let colour = self.to_move().ok_or(Illegal::GameOver)?;
        let outcome = match action {
            Action::Place(point) => {
                self.check(point)?;
                self.board.set(point, Some(colour));
                let row = self.rule.winning_row(&self.board, point, colour);
                row.map(|row| Outcome::Win(colour, Ending::Five(row)))
                    .or_else(|| self.board.is_full().then_some(Outcome::Draw))
            }
            Action::Pass => (self.last == Some(Action::Pass)).then_some(Outcome::Draw),
            Action::Resign(loser) => Some(Outcome::Win(!loser, Ending::Resignation)),
        };
        self.phase = outcome.map_or(Phase::Playing(!colour), Phase::Over);
        self.last = Some(action);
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
