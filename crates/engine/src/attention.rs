//! Where on the board a person looks for a move. The levels below the top play only there, so their
//! mistakes are moves that they overlooked, and never a stone far from the fight.
//!
//! Distances are in *steps*, as a king moves in chess. A *quiet* move neither makes nor blocks a
//! three or anything stronger.

use gomoku_rules::{Colour, Point, Size, State};

use crate::board::{Cell, CellSet, Position, Threat};

/// No move is considered that is more steps than this from every stone.
const REACH: usize = 2;
/// A first stone with fewer lines than this between it and the edge has little room around it.
const CRAMPED_MARGIN: usize = 2;

/// The free cells that catch a person's eye. A cell does if it lies within reach of a stone and is
/// not quiet. A quiet one must touch a stone or lie within reach of both colours, and be off the
/// edge. `position` is that of `state`.
pub(crate) fn cells_in_view(state: &State, position: &Position) -> CellSet {
    let near_black = cells_near(state, Colour::Black, REACH);
    let near_white = cells_near(state, Colour::White, REACH);
    let touching = cells_near(state, Colour::Black, 1) | cells_near(state, Colour::White, 1);
    let in_the_fight = touching | (near_black & near_white);

    let catches_the_eye = |&cell: &Cell| {
        let makes_three = |colour| position.threat(colour, cell) >= Threat::Three;
        let is_quiet = !Colour::BOTH.into_iter().any(makes_three);
        let is_on_edge = margin(cell.point(), state.size()) == 0;
        !is_quiet || (in_the_fight.contains(cell) && !is_on_edge)
    };
    let within_reach = (near_black | near_white) & position.free();
    within_reach.into_iter().filter(catches_the_eye).collect()
}

/// The moves that are worth a thought, which the opponent's threats may narrow to a few. Those out
/// of view are left out, unless there is no other.
pub(crate) fn sensible_moves_in_view(position: &mut Position, in_view: CellSet) -> Vec<Cell> {
    let sensible = position.sensible_moves();
    let seen: Vec<Cell> = sensible.iter().copied().filter(|&cell| in_view.contains(cell)).collect();
    // Under Caro, the block of a four can lie at the far end of a gap, out of reach.
    if seen.is_empty() { sensible } else { seen }
}

/// The points on which people answer the game's first `stone`. They touch it, and are not on its
/// side towards the edge. A stone at the edge is answered from within reach, further in.
pub(crate) fn answers_to_first_stone(stone: Point, size: Size) -> Vec<Point> {
    let stones_margin = margin(stone, size);
    let is_cramped = stones_margin < CRAMPED_MARGIN;
    let is_central = stone.distance(size.centre()) <= 1;
    let is_answer = |&point: &Point| {
        if is_cramped {
            point.distance(stone) <= REACH && margin(point, size) > stones_margin
        } else {
            point.distance(stone) == 1 && (is_central || margin(point, size) >= stones_margin)
        }
    };
    size.points().filter(is_answer).collect()
}

/// The cells within `steps` of one of `colour`'s stones.
fn cells_near(state: &State, colour: Colour, steps: usize) -> CellSet {
    let steps = steps as isize;
    let mut cells = CellSet::EMPTY;
    for (stone, _) in state.board().stones().filter(|&(_, owner)| owner == colour) {
        for columns in -steps..=steps {
            let column = (-steps..=steps).filter_map(|rows| stone.offset(columns, rows));
            let on_board = column.filter(|&point| state.size().contains(point));
            cells |= on_board.map(Cell::from).collect();
        }
    }
    cells
}

/// How many lines lie between `point` and the outside of the board. It is 0 on the edge.
fn margin(point: Point, size: Size) -> usize {
    let last_line = size.get() - 1;
    let margin_along = |line: usize| line.min(last_line - line);
    margin_along(point.column()).min(margin_along(point.row()))
}
