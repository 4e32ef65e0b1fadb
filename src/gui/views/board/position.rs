//! The position on the board: its stones, and what the rules have to show among them.

use gomoku_app::cursor::Cursor;
use gomoku_app::scene::Scene;
use gomoku_rules::{
    Action, ActionError, Colour, Duty, Ending, Game, OpeningError, Outcome, Point, Size, State,
    Zone,
};

use super::spot;
use crate::gui::mirror::Mirror;
use crate::gui::ui;
use crate::gui::views::sync;

pub fn show(view: &ui::BoardView, scene: &Scene, forbidden: &[Point]) {
    let state = scene.game.state();
    let size = state.size();
    let stones = stones(scene.game);
    let last = stones.iter().find(|stone| stone.last).cloned();
    let offers = offers(scene, stones.len() as i32 + 1);
    // The preview is the stone that a click would place.
    let preview = scene.marks.preview.map(|(point, colour)| stone(size, point, colour));
    let stars = size.stars().map(|star| spot(size, star));

    let mark = |kind, point| ui::Mark { at: spot(size, point), kind };
    let crosses = forbidden.iter().map(|&point| mark(ui::MarkKind::Forbidden, point));
    let cursor = scene.marks.cursor.map(|point| mark(ui::MarkKind::Cursor, point));

    view.set_lines(size.get() as i32);
    view.set_stars(sync(view.get_stars(), stars));
    view.set_zone(sync(view.get_zone(), zone(state)));
    view.set_stones(sync(view.get_stones(), stones));
    view.set_last(sync(view.get_last(), last));
    view.set_preview(sync(view.get_preview(), preview));
    view.set_offers(sync(view.get_offers(), offers));
    view.set_marks(sync(view.get_marks(), crosses.chain(cursor)));
    view.set_foul_lines(sync(view.get_foul_lines(), foul_lines(scene)));
    view.set_winning_line(sync(view.get_winning_line(), span(size, winning_five(state))));
}

/// A stone with no number and no mark.
fn stone(size: Size, point: Point, colour: Colour) -> ui::Stone {
    ui::Stone {
        at: spot(size, point),
        colour: colour.mirror(),
        number: 0,
        last: false,
        winning: false,
    }
}

/// The stones on the board: first those with no number, and then the others in the order of play.
fn stones(game: &Game) -> Vec<ui::Stone> {
    let state = game.state();
    let five = winning_five(state);
    let placed = |point, colour| ui::Stone {
        winning: five.contains(&point),
        ..stone(state.size(), point, colour)
    };

    // A set-up may have moved or removed earlier stones, so only the stones that were played after
    // the last set-up have numbers.
    let steps = game.played();
    let last_set_up = steps.iter().rposition(|step| matches!(step.action, Action::SetUp(_)));
    let numbered_steps = &steps[last_set_up.map_or(0, |index| index + 1)..];

    let mut unnumbered = state.board().clone();
    let mut numbered = Vec::new();
    for step in numbered_steps {
        if let Action::Place(point) = step.action {
            unnumbered.set(point, None);
            numbered.push(ui::Stone { number: step.number as i32, ..placed(point, step.turn) });
        }
    }
    if let Some(stone) = numbered.last_mut() {
        stone.last = true;
    }
    // A problem has no moves yet, but its position may know the one that led to it.
    let last_before_start = state.last_stone().filter(|_| steps.is_empty());
    let unnumbered = unnumbered.stones().map(|(point, colour)| ui::Stone {
        last: last_before_start == Some(point),
        ..placed(point, colour)
    });
    unnumbered.chain(numbered).collect()
}

/// The fifth moves that Black offers under an opening rule, each with the `number` that it would
/// have. If a refused offer mirrors one of them, that one is ringed.
fn offers(scene: &Scene, number: i32) -> Vec<ui::Stone> {
    let state = scene.game.state();
    let mirrored = match scene.cursor.and_then(Cursor::illegal) {
        Some(ActionError::Opening(OpeningError::Mirrors { twin, .. })) => Some(*twin),
        _ => None,
    };
    let offer = |&point| ui::Stone {
        number,
        // The markup rings the stone that is marked as `last`.
        last: mirrored == Some(point),
        ..stone(state.size(), point, state.turn())
    };
    state.procedure().offers().iter().chain(&scene.marks.offers).map(offer).collect()
}

/// The lines that make the last refused move a foul.
fn foul_lines(scene: &Scene) -> Vec<ui::Span> {
    let Some(ActionError::Forbidden(_, foul)) = scene.cursor.and_then(Cursor::illegal) else {
        return Vec::new();
    };
    let size = scene.game.state().size();
    foul.lines.iter().filter_map(|line| span(size, line)).collect()
}

/// The five that has won the game. It is empty if there is none.
fn winning_five(state: &State) -> &[Point] {
    match state.outcome() {
        Some(Outcome::Win(_, Ending::Five(row))) => row,
        _ => &[],
    }
}

/// The two ends of a straight row of points, unless it is empty.
fn span(size: Size, row: &[Point]) -> Option<ui::Span> {
    let from = spot(size, *row.iter().min()?);
    let to = spot(size, *row.iter().max()?);
    Some(ui::Span { from, to })
}

/// The rectangles in which the opening rule lets the next stone go. There are none if it may go
/// anywhere.
fn zone(state: &State) -> Vec<ui::Span> {
    let Some(Duty::Place(zone)) = state.duty() else { return Vec::new() };
    let size = state.size();
    let square = state.procedure().square(zone, size).map(|point| spot(size, point));
    let square: Vec<_> = square.map(|spot| (spot.x, spot.y)).collect();
    // The least pair is the square's top left corner, and the greatest its bottom right.
    let (Some(&(left, top)), Some(&(right, bottom))) = (square.iter().min(), square.iter().max())
    else {
        return Vec::new();
    };

    let rectangle = |left, top, right, bottom| ui::Span {
        from: ui::Spot { x: left, y: top },
        to: ui::Spot { x: right, y: bottom },
    };
    let edge = size.get() as i32 - 1;
    match zone {
        Zone::Anywhere => Vec::new(),
        Zone::Centre | Zone::Within(_) => vec![rectangle(left, top, right, bottom)],
        // Everything above the central square, to its left, to its right, and below it.
        Zone::Beyond(_) => vec![
            rectangle(0, 0, edge, top - 1),
            rectangle(0, top, left - 1, bottom),
            rectangle(right + 1, top, edge, bottom),
            rectangle(0, bottom + 1, edge, edge),
        ],
    }
}
