//! The board of whichever screen shows one: its input, and its scene.

mod input;
mod overlay;

use gomoku_app::App;
use gomoku_app::cursor::Cursor;
use gomoku_app::scene::Scene;
use gomoku_rules::{
    Action, ActionError, Colour, Duty, Ending, OpeningError, Outcome, Point, Size, State, Zone,
};
pub use input::connect;
use slint::{ComponentHandle, ToSharedString};

use super::{info, sync};
use crate::gui::mirror::Mirror;
use crate::gui::ui;

fn spot(size: Size, point: Point) -> ui::Spot {
    let (x, y) = size.top_down(point);
    ui::Spot { x: x as i32, y: y as i32 }
}

fn run(size: Size, points: &[Point]) -> Option<ui::Run> {
    let (from, to) = (points.iter().min()?, points.iter().max()?);
    Some(ui::Run { from: spot(size, *from), to: spot(size, *to) })
}

/// Where the opening rule lets the next stone go, unless that is anywhere.
fn zone(state: &State) -> Option<Vec<ui::Run>> {
    let (Duty::Place(zone), size) = (state.duty()?, state.size()) else { return None };
    let square = || state.procedure().square(zone, size).map(|point| spot(size, point));
    let corners = || square().map(|spot| (spot.x, spot.y));
    let ((left, top), (right, bottom), end) =
        (corners().min()?, corners().max()?, size.get() as i32 - 1);
    let area = |(x, y), (to_x, to_y)| ui::Run {
        from: ui::Spot { x, y },
        to: ui::Spot { x: to_x, y: to_y },
    };
    match zone {
        Zone::Anywhere => None,
        Zone::Centre | Zone::Within(_) => Some(vec![area((left, top), (right, bottom))]),
        Zone::Beyond(_) => Some(vec![
            area((0, 0), (end, top - 1)),
            area((0, top), (left - 1, bottom)),
            area((right + 1, top), (end, bottom)),
            area((0, bottom + 1), (end, end)),
        ]),
    }
}

pub fn show(window: &ui::AppWindow, app: &App) {
    let Some(Scene { game, cursor, marks: drawn }) = app.scene() else { return };
    let (state, size, illegal) =
        (game.state(), game.state().size(), cursor.and_then(Cursor::illegal));
    let five = match state.outcome() {
        Some(Outcome::Win(_, Ending::Five(row))) => &row[..],
        _ => &[],
    };
    let stone = |point, colour: Colour, number| ui::Stone {
        at: spot(size, point),
        colour: colour.mirror(),
        number,
        last: false,
        winning: five.contains(&point),
    };
    let played = game.played();
    // A set-up may have moved the stones before it, so only those after it have numbers.
    let numbered = played.rsplit(|step| matches!(step.action, Action::SetUp(_))).next();
    let placed = numbered.unwrap_or_default().iter().filter_map(|step| match step.action {
        Action::Place(point) => Some((point, step.turn, step.number as i32)),
        _ => None,
    });
    let mut unnumbered = state.board().clone();
    placed.clone().for_each(|(point, ..)| unnumbered.set(point, None));
    let all = unnumbered.stones().map(|(point, colour)| (point, colour, 0)).chain(placed);
    let mut stones: Vec<_> =
        all.map(|(point, colour, number)| stone(point, colour, number)).collect();
    let last = stones.last_mut().filter(|stone| stone.number > 0).map(|stone| {
        stone.last = true;
        stone.clone()
    });

    let mark = |kind, point| ui::Mark { at: spot(size, point), kind };
    let forbidden: Vec<_> = gomoku_engine::forbidden_points(state)
        .into_iter()
        .filter(|_| !drawn.hides_fouls)
        .chain(drawn.traps.clone())
        .collect();
    let mut marks: Vec<_> =
        forbidden.iter().map(|&point| mark(ui::MarkKind::Forbidden, point)).collect();
    marks.extend(drawn.cursor.map(|point| mark(ui::MarkKind::Cursor, point)));
    let preview = drawn.preview.map(|(point, colour)| stone(point, colour, 0));
    let foul_lines = match illegal {
        Some(ActionError::Forbidden(_, foul)) => &foul.lines[..],
        _ => &[],
    };
    let foul_lines = foul_lines.iter().filter_map(|line| run(size, line));

    let number = stones.len() as i32 + 1;
    let offered = [state.procedure().offers(), &drawn.offers].concat();
    let offers = offered.iter().map(|&offer| ui::Stone {
        last: matches!(illegal, Some(&ActionError::Opening(OpeningError::Mirrors { twin, .. })) if twin == offer),
        ..stone(offer, state.turn(), number)
    });

    let focus = drawn.cursor.map(|point| {
        let holds = match state.board().get(point) {
            Some(Colour::Black) => ui::Content::Black,
            Some(Colour::White) => ui::Content::White,
            None if offered.contains(&point) => ui::Content::Offer,
            None if state.to_move().is_some() && state.check(point).is_err() => ui::Content::Barred,
            None => ui::Content::Nothing,
        };
        ui::Focus { point: point.to_shared_string(), holds }
    });

    let board = window.global::<ui::BoardView>();
    let (remark, subject) = cursor.map(input::remark).unwrap_or_default();
    overlay::show(&board, &drawn, state, &forbidden);
    board.set_remark(remark);
    board.set_subject(subject);
    board.set_focus(focus.unwrap_or_default());
    board.set_step(played.last().map(info::step).unwrap_or_default());
    board.set_zone(sync(board.get_zone(), zone(state).unwrap_or_default()));
    board.set_offers(sync(board.get_offers(), offers));
    board.set_lines(size.get() as i32);
    board.set_stars(sync(board.get_stars(), size.stars().map(|star| spot(size, star))));
    board.set_stones(sync(board.get_stones(), stones));
    board.set_last(sync(board.get_last(), last));
    board.set_preview(sync(board.get_preview(), preview));
    board.set_marks(sync(board.get_marks(), marks));
    board.set_foul_lines(sync(board.get_foul_lines(), foul_lines));
    board.set_winning_line(sync(board.get_winning_line(), run(size, five)));
}
