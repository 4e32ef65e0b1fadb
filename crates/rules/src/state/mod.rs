//! A position, whose turn it is, and how an action changes both.
//!
//! Under an opening rule, "whose turn" has two answers. The *turn* is the colour of the next stone,
//! and the *actor* is the colour of the player who must act. They differ when, say, one player
//! places the first three stones. In normal play they are the same.

mod legality;
#[cfg(test)]
mod tests;

pub use legality::ActionError;
pub(crate) use legality::check_free;
use serde::{Deserialize, Serialize};

use crate::{
    Action, Board, Colour, Duty, Ending, OpeningRule, Outcome, Placement, Point, Procedure, Rule,
    Seat, Size,
};

/// A position with all that decides what may happen next. It keeps no history: see
/// [`Game`](crate::Game) for that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    rule: Rule,
    board: Board,
    /// The colour of the next stone, or of the one that would be next if the game went on.
    turn: Colour,
    /// How far the game has come through its opening rule, and which seat has which colour.
    procedure: Procedure,
    outcome: Option<Outcome>,
    last_action: Option<Action>,
    /// The stone that the action before the last one placed.
    stone_before_last: Option<Point>,
}

impl State {
    /// An empty board with Black to move, and no opening rule.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self::set_up(rule, Board::new(size), Colour::Black)
    }

    /// An empty board on which play begins by an opening rule.
    pub fn with_opening_rule(rule: Rule, size: Size, opening: OpeningRule) -> Self {
        Self { procedure: Procedure::new(opening), ..Self::new(rule, size) }
    }

    /// A position that is set up, and not reached by play. It is over if a colour has won on it, or
    /// if it is full.
    pub fn set_up(rule: Rule, board: Board, to_move: Colour) -> Self {
        let win = board.stones().find_map(|(point, colour)| win_at(rule, &board, point, colour));
        let outcome = win.or_else(|| board.is_full().then_some(Outcome::Draw));
        Self {
            rule,
            board,
            turn: to_move,
            procedure: Procedure::default(),
            outcome,
            last_action: None,
            stone_before_last: None,
        }
    }

    /// A set-up position with another rule or board, but with this one's turn and opening rule.
    pub(crate) fn set_up_again(&self, rule: Rule, board: Board) -> Self {
        Self { procedure: self.procedure.clone(), ..Self::set_up(rule, board, self.turn) }
    }

    /// This position in normal play, with nothing more asked by an opening rule.
    pub fn without_opening_rule(&self) -> Self {
        Self { procedure: Procedure::default(), ..self.clone() }
    }

    /// Tells a set-up position its [last stones](Self::last_stones), as far as they are known.
    pub fn with_last_stones(self, [last, before_last]: [Option<Point>; 2]) -> Self {
        Self { last_action: last.map(Action::Place), stone_before_last: before_last, ..self }
    }

    /// The variant that is played.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the board has any stone.
    pub fn has_stones(&self) -> bool {
        self.board.stones().next().is_some()
    }

    /// The colour of the next stone, or `None` once the game is over. An opening rule may ask for
    /// something else first: see [`duty`](Self::duty).
    pub fn to_move(&self) -> Option<Colour> {
        self.outcome.is_none().then_some(self.turn)
    }

    /// The colour of the next stone. Unlike [`to_move`](Self::to_move), this has an answer after
    /// the end too, as a record may play on.
    ///
    /// In an opening, the player who places that stone may have the other colour: see
    /// [`actor`](Self::actor).
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The row that has won the game.
    pub fn five(&self) -> Option<&[Point]> {
        match self.outcome()? {
            Outcome::Win(_, Ending::Five(row)) => Some(row),
            _ => None,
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

    /// How far the game has come through its opening rule.
    pub fn procedure(&self) -> &Procedure {
        &self.procedure
    }

    /// What the opening rule asks of a player next, such as choosing a colour.
    ///
    /// This is `Some` just while the opening lasts. It is `None` without an opening rule, once
    /// normal play has begun, and after the end of the game.
    pub fn duty(&self) -> Option<Duty> {
        if self.outcome.is_some() { None } else { self.procedure.duty() }
    }

    /// The colour of the player who must act next, or `None` once the game is over.
    ///
    /// In normal play this is the [colour of the next stone](Self::turn). In an opening it need not
    /// be: under Swap2, the player who has Black at the start places White's first stone too.
    pub fn actor(&self) -> Option<Colour> {
        self.to_move().map(|turn| self.procedure.actor(turn))
    }

    /// The seat that must act, or `None` once the game is over.
    pub fn acting_seat(&self) -> Option<Seat> {
        self.actor().map(|colour| self.seat(colour))
    }

    /// The action that led to this position.
    pub fn last_action(&self) -> Option<Action> {
        self.last_action
    }

    /// The stone that the last action placed.
    pub fn last_stone(&self) -> Option<Point> {
        self.last_action?.stone()
    }

    /// The stones that the last action and the one before it placed, in that order.
    pub fn last_stones(&self) -> [Option<Point>; 2] {
        [self.last_stone(), self.stone_before_last]
    }

    /// Carries out `action`. An illegal one changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<(), ActionError> {
        self.allows(action)?;
        self.apply_unchecked(action);
        Ok(())
    }

    /// Carries out an action that is known to fit the board. A record may hold a foul, or go on
    /// after a five. The first five decides the game all the same.
    pub(crate) fn apply_unchecked(&mut self, action: Action) {
        if let Action::Place(point) = action {
            self.board.set(point, Some(self.turn));
        }
        if self.five().is_none() {
            self.outcome = self.outcome_of(action);
        }
        self.stone_before_last = self.last_stone();
        self.last_action = Some(action);
        self.turn = self.turn.after(action);
        self.procedure.advance(action);
    }

    /// How `action` ends the game, if it does. Its stone must already be on the board, while `turn`
    /// and `last_action` must still be as they were before it.
    fn outcome_of(&self, action: Action) -> Option<Outcome> {
        match action {
            Action::Place(point) => {
                let win = win_at(self.rule, &self.board, point, self.turn);
                win.or_else(|| self.board.is_full().then_some(Outcome::Draw))
            }
            // Two passes in a row are a draw.
            Action::Pass => (self.last_action == Some(Action::Pass)).then_some(Outcome::Draw),
            Action::Resign(loser) => Some(Outcome::Win(!loser, Ending::Resignation)),
            Action::TimeOut(loser) => Some(Outcome::Win(!loser, Ending::Time)),
            Action::Agree => Some(Outcome::Draw),
            Action::Choose(_)
            | Action::Waive
            | Action::Declare(_)
            | Action::Offer(_)
            | Action::SetUp(_) => None,
        }
    }

    /// Changes the stones. The new position is judged by itself, whatever came before it.
    pub(crate) fn rearrange(&mut self, placements: &[Placement]) {
        let mut board = self.board.clone();
        board.arrange(placements);
        *self = Self { last_action: self.last_action, ..self.set_up_again(self.rule, board) };
    }
}

/// The win that `colour` has by a row through `point`.
fn win_at(rule: Rule, board: &Board, point: Point, colour: Colour) -> Option<Outcome> {
    let row = rule.winning_row(board, point, colour)?;
    Some(Outcome::Win(colour, Ending::Five(row)))
}
