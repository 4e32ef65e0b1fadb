//! A position, whose turn it is, and how an action changes both.

use super::{
    Action, Board, Colour, Duty, Foul, OpeningError, OpeningRule, Placement, Point, Procedure,
    Rule, Seat, Size,
};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
enum Phase {
    /// With the colour of the next stone. An opening rule may ask for something else first.
    Playing(Colour),
    Over(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Outcome {
    Win(Colour, Ending),
    /// The board is full, or both players passed or agreed.
    Draw,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    /// The winning row, end to end.
    Five(Vec<Point>),
    Resignation,
    Time,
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
pub enum ActionError {
    #[error("the game is already over")]
    GameOver,
    #[error("{0} is off the {1} board")]
    OffBoard(Point, Size),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("{0} is forbidden to Black: {kind}", kind = .1.kind)]
    Forbidden(Point, Foul),
    #[error(transparent)]
    Opening(#[from] OpeningError),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct State {
    rule: Rule,
    board: Board,
    phase: Phase,
    last: Option<Action>,
    /// The stone that the action before the last placed.
    stone_before: Option<Point>,
    /// Whose turn it is, or would be if the game went on.
    turn: Colour,
    procedure: Procedure,
}

impl State {
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::set_up(rule, Board::new(size), Colour::Black)
    }

    /// An empty board, to be opened by a rule.
    pub fn with_opening_rule(rule: Rule, size: Size, opening: OpeningRule) -> Self {
        Self { procedure: Procedure::new(opening), ..Self::new(rule, size) }
    }

    /// A composed position. It is over if a colour has won on it, or if it is full.
    pub fn set_up(rule: Rule, board: Board, to_move: Colour) -> Self {
        let won = board.stones().find_map(|(point, colour)| {
            let row = rule.winning_row(&board, point, colour)?;
            Some(Outcome::Win(colour, Ending::Five(row)))
        });
        let outcome = won.or_else(|| board.is_full().then_some(Outcome::Draw));
        let phase = outcome.map_or(Phase::Playing(to_move), Phase::Over);
        Self {
            rule,
            board,
            phase,
            last: None,
            stone_before: None,
            turn: to_move,
            procedure: Procedure::default(),
        }
    }

    /// The start of a game, with another rule or other stones.
    pub(super) fn restarted(&self, rule: Rule, board: Board) -> Self {
        Self { procedure: self.procedure.clone(), ..Self::set_up(rule, board, self.turn) }
    }

    /// The same position, in normal play.
    pub fn without_opening_rule(&self) -> Self {
        Self { procedure: Procedure::default(), ..self.clone() }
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
        self.procedure.seat(colour)
    }

    /// The colour that `seat` plays.
    pub fn colour(&self, seat: Seat) -> Colour {
        if self.seat(Colour::Black) == seat { Colour::Black } else { Colour::White }
    }

    pub fn procedure(&self) -> &Procedure {
        &self.procedure
    }

    /// What the opening rule asks for next.
    pub fn duty(&self) -> Option<Duty> {
        self.to_move().and(self.procedure.duty())
    }

    /// The colour of the player who must act. In an opening, it need not be the next stone's.
    pub fn actor(&self) -> Option<Colour> {
        Some(self.procedure.actor(self.to_move()?))
    }

    /// The seat that must act.
    pub fn acting_seat(&self) -> Option<Seat> {
        Some(self.seat(self.actor()?))
    }

    pub fn last_action(&self) -> Option<Action> {
        self.last
    }

    /// What pointing at `point` means: an offer where one is asked for, or else a stone.
    pub fn action_at(&self, point: Point) -> Action {
        match self.duty() {
            Some(Duty::Offer(_)) => Action::Offer(point),
            _ => Action::Place(point),
        }
    }

    /// All that could be done here but to end the game, legal or not.
    pub fn candidate_actions(&self) -> Vec<Action> {
        match self.duty() {
            Some(Duty::Choose { .. }) => {
                Colour::BOTH.map(Action::Choose).into_iter().chain([Action::Waive]).collect()
            }
            Some(Duty::Declare { most }) => (1..=most).map(Action::Declare).collect(),
            _ => {
                let free = self.size().points().filter(|&point| self.board.is_free(point));
                free.map(|point| self.action_at(point)).chain([Action::Pass]).collect()
            }
        }
    }

    /// The stone that the last action placed.
    pub fn last_stone(&self) -> Option<Point> {
        match self.last? {
            Action::Place(point) => Some(point),
            _ => None,
        }
    }

    /// The stones that the last action and the one before it placed.
    pub fn last_stones(&self) -> [Option<Point>; 2] {
        [self.last_stone(), self.stone_before]
    }

    /// A position that was set up, with what is known of its [last stones](Self::last_stones).
    pub fn with_last_stones(self, [last, stone_before]: [Option<Point>; 2]) -> Self {
        Self { last: last.map(Action::Place), stone_before, ..self }
    }

    /// The free points that the side to move may not play.
    pub fn forbidden_points(&self) -> Vec<Point> {
        let forbidden =
            |&point: &Point| matches!(self.check(point), Err(ActionError::Forbidden(..)));
        self.size().points().filter(forbidden).collect()
    }

    /// Whether the [action at](Self::action_at) `point` is legal; if so, the stone's colour.
    pub fn check(&self, point: Point) -> Result<Colour, ActionError> {
        self.allows(self.action_at(point)).map(|()| self.turn)
    }

    pub fn allows(&self, action: Action) -> Result<(), ActionError> {
        let colour = self.to_move().ok_or(ActionError::GameOver)?;
        if let Action::Place(point) | Action::Offer(point) = action {
            check_room(&self.board, point)?;
            if let Some(foul) = self.rule.foul(&self.board, point, colour) {
                return Err(ActionError::Forbidden(point, foul));
            }
        }
        Ok(self.procedure.check(&self.board, action)?)
    }

    /// Carries out `action`; an illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        self.allows(action)?;
        self.replay(action);
        Ok(())
    }

    /// Carries out an action that is known to fit the board. A record may hold a foul, or go on
    /// after a five; the first five decides the game all the same.
    pub(super) fn replay(&mut self, action: Action) {
        self.stone_before = self.last_stone();
        let (colour, before) = (self.turn, self.last.replace(action));
        if let Action::Place(point) = action {
            self.board.set(point, Some(colour));
        }
        self.turn = colour.after(action);
        self.procedure.advance(action);
        if self.five().is_some() {
            return;
        }
        let outcome = match action {
            Action::Place(point) => {
                let row = self.rule.winning_row(&self.board, point, colour);
                row.map(|row| Outcome::Win(colour, Ending::Five(row)))
                    .or_else(|| self.board.is_full().then_some(Outcome::Draw))
            }
            Action::Pass => (before == Some(Action::Pass)).then_some(Outcome::Draw),
            Action::Resign(loser) => Some(Outcome::Win(!loser, Ending::Resignation)),
            Action::TimeOut(loser) => Some(Outcome::Win(!loser, Ending::Time)),
            Action::Agree => Some(Outcome::Draw),
            Action::Choose(_)
            | Action::Waive
            | Action::Declare(_)
            | Action::Offer(_)
            | Action::SetUp(_) => None,
        };
        self.phase = outcome.map_or(Phase::Playing(self.turn), Phase::Over);
    }

    /// Changes the stones. The new position is judged by itself, whatever came before it.
    pub(super) fn rearrange(&mut self, placements: &[Placement]) {
        let mut board = self.board.clone();
        placements.iter().for_each(|&Placement { point, stone }| board.set(point, stone));
        *self = Self { last: self.last, ..self.restarted(self.rule, board) };
    }

    /// The row that has won the game.
    pub fn five(&self) -> Option<&[Point]> {
        match self.outcome()? {
            Outcome::Win(_, Ending::Five(row)) => Some(row),
            _ => None,
        }
    }

    /// The foul that the last stone made, unless a five had decided the game before. Only a record
    /// can hold a foul.
    pub fn last_foul(&self) -> Option<Foul> {
        let can_foul = self.rule.has_fouls(!self.turn) && self.five().is_none();
        let point = self.last_stone().filter(|_| can_foul)?;
        let mut before = self.board.clone();
        before.set(point, None);
        self.rule.foul(&before, point, !self.turn)
    }
}

/// Whether a stone fits at `point`, whatever the rule.
pub(super) fn check_room(board: &Board, point: Point) -> Result<(), ActionError> {
    if !board.size().contains(point) {
        Err(ActionError::OffBoard(point, board.size()))
    } else if !board.is_free(point) {
        Err(ActionError::Occupied(point))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_game, point, seeded, state};
    use crate::{Direction, Symmetry};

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
    fn under_caro_a_five_with_a_foe_at_each_end_does_not_win() {
        let capped = "b8 a8 c8 g8 d8 o1 e8 o3 f8";
        let at_the_edge = "a8 f8 b8 o1 c8 o3 d8 o5 e8";
        let capped_six = "b8 a8 c8 h8 d8 o1 f8 o3 g8 o5 e8";
        let wins = |rule| [capped, at_the_edge, capped_six].map(|it| winner(rule, it).is_some());
        assert_eq!(wins(Rule::Caro), [false, true, true]);
        assert_eq!(wins(Rule::CaroExact), [false, true, false]);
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
        assert_eq!(state.apply(Action::Pass), Err(ActionError::GameOver));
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
                let foe = |n| start.step(direction, n).and_then(|p| state.board().get(p)) == Some(!colour);
                (0..5).all(own)
                    && (state.rule().overline_wins(colour) || !own(-1) && !own(5))
                    && !(state.rule().five_can_be_capped() && foe(-1) && foe(5))
            };
            let mut stones = state.board().stones();
            let winner = stones.find(|&stone| Direction::ALL.into_iter().any(|d| wins(stone, d)));
            prop_assert_eq!(state.outcome().and_then(Outcome::winner), winner.map(|stone| stone.1));
        }

        #[test]
        fn fouls_turn_with_the_board(game in any_game(), turn in 1..8_usize) {
            let (board, size) = (game.state().board(), game.state().size());
            let symmetry = Symmetry::all().nth(turn).unwrap();
            let turned = board.transformed(symmetry);
            let kind = |board, point| Rule::Renju.foul(board, point, Colour::Black).map(|foul| foul.kind);
            for point in size.points() {
                prop_assert_eq!(kind(board, point), kind(&turned, symmetry.apply(point, size)));
            }
        }
    }
}
