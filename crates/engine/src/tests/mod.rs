//! Tests of the engine as a player, and the helpers that they share.
//!
//! A position is written once, as *our* stones (the engine's, which is to move) and *theirs*, and
//! [`cases`] tries it for several rules and colours in all eight symmetries.

mod levels;
mod lost;
mod openings;
mod search;
mod tactics;

use gomoku_rules::testing::board;
use gomoku_rules::{Action, Board, Colour, Point, Rule, Size, State, Symmetry, parse_moves};

use crate::{Engine, Limits, SearchRequest, SearchResult, Stop};

const NODES: u64 = 1500;
const TABLE_BYTES: usize = 1 << 18;

/// What a new engine answers.
fn search(state: &State, request: &SearchRequest) -> SearchResult {
    Engine::new(TABLE_BYTES).analyse(state, request, &Stop::default(), |_| {})
}

/// What a new engine finds in a short search.
fn analyse(state: &State) -> SearchResult {
    search(state, &SearchRequest::new(Limits::nodes(NODES)))
}

fn after(state: &State, point: Point) -> State {
    let mut state = state.clone();
    state.apply(Action::Place(point)).expect("the move is legal");
    state
}

/// The colour that the engine plays, and the rule.
#[derive(Clone, Copy)]
struct Side {
    rule: Rule,
    colour: Colour,
}

const FREESTYLE_BLACK: Side = Side { rule: Rule::Freestyle, colour: Colour::Black };
const FREESTYLE_WHITE: Side = Side { rule: Rule::Freestyle, colour: Colour::White };
const STANDARD_BLACK: Side = Side { rule: Rule::Standard, colour: Colour::Black };
const STANDARD_WHITE: Side = Side { rule: Rule::Standard, colour: Colour::White };
const RENJU_BLACK: Side = Side { rule: Rule::Renju, colour: Colour::Black };
const RENJU_WHITE: Side = Side { rule: Rule::Renju, colour: Colour::White };

const FREESTYLE: &[Side] = &[FREESTYLE_BLACK, FREESTYLE_WHITE];
const STANDARD: &[Side] = &[STANDARD_BLACK, STANDARD_WHITE];
const ANYONE: &[Side] =
    &[FREESTYLE_BLACK, FREESTYLE_WHITE, STANDARD_BLACK, STANDARD_WHITE, RENJU_BLACK, RENJU_WHITE];

/// A position with the engine to move, seen in one symmetry.
struct Case {
    state: State,
    symmetry: Symmetry,
}

impl Case {
    /// Where a point of the position as it was written lies in this symmetry.
    fn point(&self, name: &str) -> Point {
        self.symmetry.apply(name.parse().unwrap(), Size::DEFAULT)
    }

    #[track_caller]
    fn assert_plays(&self, one_of: &str) {
        let best = analyse(&self.state).best_move().unwrap();
        let wanted: Vec<_> = one_of.split(' ').map(|name| self.point(name)).collect();
        assert!(wanted.contains(&best), "{best} is not among {wanted:?} in {:?}", self.state);
    }
}

/// The position with our stones and theirs, for each of `sides` in all eight symmetries.
fn cases(sides: &[Side], ours: &str, theirs: &str) -> Vec<Case> {
    let ours_as_black = board(ours, theirs);
    let mut cases = Vec::new();
    for side in sides {
        for symmetry in Symmetry::all() {
            let mut board = Board::new(Size::DEFAULT);
            for (point, colour) in ours_as_black.stones() {
                let colour = if colour == Colour::Black { side.colour } else { !side.colour };
                board.set(symmetry.apply(point, Size::DEFAULT), Some(colour));
            }
            cases.push(Case { state: State::set_up(side.rule, board, side.colour), symmetry });
        }
    }
    cases
}

/// The [`cases`] for the position after a game's moves, of which the first was ours.
fn cases_after(sides: &[Side], moves: &str) -> Vec<Case> {
    let moves = parse_moves(moves).unwrap();
    let ours: String = moves.iter().step_by(2).map(Point::to_string).collect();
    let theirs: String = moves[1..].iter().step_by(2).map(Point::to_string).collect();
    cases(sides, &ours, &theirs)
}
