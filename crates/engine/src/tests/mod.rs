//! The engine as a player.

mod faults;
mod levels;
mod openings;
mod search;

use gomoku_rules::testing::board;
use gomoku_rules::{Action, Board, Colour, Point, Rule, Size, State, Symmetry, parse_moves};

use super::{Engine, Limits, SearchRequest, SearchResult, Stop};

const NODES: u64 = 1500;

fn ask(state: &State, request: &SearchRequest) -> SearchResult {
    Engine::new(1 << 18).analyse(state, request, &Stop::default(), |_| {})
}

fn analyse(state: &State) -> SearchResult {
    ask(state, &SearchRequest::new(Limits::nodes(NODES)))
}

fn after(state: &State, point: Point) -> State {
    let mut state = state.clone();
    state.apply(Action::Place(point)).expect("the move is legal");
    state
}

/// A position, seen in one symmetry.
struct Case {
    state: State,
    symmetry: Symmetry,
}

impl Case {
    fn points(&self, names: &str) -> Vec<Point> {
        let points = parse_moves(names).unwrap().into_iter();
        points.map(|point| self.symmetry.apply(point, Size::DEFAULT)).collect()
    }

    #[track_caller]
    fn assert_plays(&self, one_of: &str) {
        let (best, wanted) = (analyse(&self.state).best_move().unwrap(), self.points(one_of));
        assert!(wanted.contains(&best), "{best} is not among {wanted:?} in {:?}", self.state);
    }
}

/// Who is to move, under which rule.
type Side = (Rule, Colour);

const RENJU_BLACK: Side = (Rule::Renju, Colour::Black);
const RENJU_WHITE: Side = (Rule::Renju, Colour::White);
const FREESTYLE: [Side; 2] = [(Rule::Freestyle, Colour::Black), (Rule::Freestyle, Colour::White)];
const STANDARD: [Side; 2] = [(Rule::Standard, Colour::Black), (Rule::Standard, Colour::White)];
const ANYONE: [Side; 6] =
    [FREESTYLE[0], FREESTYLE[1], STANDARD[0], STANDARD[1], RENJU_BLACK, RENJU_WHITE];

/// Our stones and theirs, for each of `sides` in all eight symmetries.
fn cases(sides: &[Side], ours: &str, theirs: &str) -> Vec<Case> {
    let stones = board(ours, theirs);
    let case = |(rule, us): Side, symmetry: Symmetry| {
        let mut board = Board::new(Size::DEFAULT);
        for (point, colour) in stones.stones() {
            let colour = if colour == Colour::Black { us } else { !us };
            board.set(symmetry.apply(point, Size::DEFAULT), Some(colour));
        }
        Case { state: State::set_up(rule, board, us), symmetry }
    };
    sides.iter().flat_map(|&side| Symmetry::all().map(move |way| case(side, way))).collect()
}

/// The same for a game's moves, after which Black is to move.
fn cases_after(sides: &[Side], moves: &str) -> Vec<Case> {
    let moves = parse_moves(moves).unwrap();
    let stones = |first| moves[first..].iter().step_by(2).map(Point::to_string).collect::<String>();
    cases(sides, &stones(0), &stones(1))
}
