//! The board: clicks to points, and a position to stones and marks.

use slint::{ComponentHandle, ToSharedString};

use super::{info, library, sync};
use crate::app::play::{self, Aim, Play, Refusal};
use crate::app::{Event, Screen, learn, study};
use crate::engine;
use crate::game::{
    Action, Breach, Colour, Duty, Ending, Game, Illegal, Outcome, Point, Size, State, Zone,
};
use crate::gui::desktop::{Desktop, Port};
use crate::gui::ui;

/// How far from a point a click may land, in cells.
const REACH: f32 = 0.45;

/// The point meant by a position, given in cells from the top left point.
fn snap(size: Size, x: f32, y: f32) -> Option<Point> {
    let (column, row) = (x.round(), y.round());
    let near = (x - column).hypot(y - row) <= REACH && column >= 0.0 && row >= 0.0;
    size.point_from_top(column as usize, row as usize).filter(|_| near)
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let board = window.global::<ui::BoardView>();
    let (pointer, button, edge) = (port.clone(), port.clone(), port.clone());
    board.on_pointed(move |x, y| pointer.send_with(|desktop| pointed(desktop, x, y)));
    board.on_left(move || edge.send_with(|desktop| pointed(desktop, f32::NAN, f32::NAN)));
    board.on_pressed(move |x, y| button.send_with(|desktop| pressed(desktop, x, y)));
}

fn pointed(desktop: &Desktop, x: f32, y: f32) -> Option<Event> {
    let moved =
        |state: &State, aim: &Aim| Some(snap(state.size(), x, y)).filter(|&to| to != aim.pointer());
    let app = desktop.app.borrow();
    match app.screen() {
        Screen::Play(it) => Some(Event::Play(play::Event::Point(moved(it.state(), it.aim())?))),
        Screen::Study(it) => Some(Event::Study(study::Event::Point(moved(it.state(), it.aim())?))),
        Screen::Library => library::pointed(app.library(), |size| snap(size, x, y)),
        Screen::Learn(it) => {
            Some(Event::Learn(learn::Event::Point(moved(it.game()?.state(), it.aim())?)))
        }
        _ => None,
    }
}

fn pressed(desktop: &Desktop, x: f32, y: f32) -> Option<Event> {
    let point = |state: &State| snap(state.size(), x, y);
    let app = desktop.app.borrow();
    match app.screen() {
        Screen::Play(it) => Some(Event::Play(play::Event::Press(point(it.state())?))),
        Screen::Study(it) => Some(Event::Study(study::Event::Press(point(it.state())?))),
        Screen::Library => library::pressed(app.library(), |size| snap(size, x, y)),
        Screen::Learn(it) => Some(Event::Learn(learn::Event::Press(point(it.game()?.state())?))),
        _ => None,
    }
}

pub fn spot(size: Size, point: Point) -> ui::Spot {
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

/// What a screen shows of the point that the user means.
#[derive(Default)]
pub struct Pointing<'a> {
    pub cursor: Option<Point>,
    pub preview: Option<(Point, Colour)>,
    pub refusal: Option<&'a Refusal>,
    /// Black's forbidden points, to be shown although it is White's turn.
    pub traps: Vec<Point>,
}

pub fn show(window: &ui::AppWindow, play: &Play) {
    let state = play.state();
    let pointing = state.to_move().map(|_| {
        let target = play.aim().target(state.size()).filter(|&point| state.check(point).is_ok());
        Pointing {
            cursor: play.aim().keyed(state.size()),
            preview: target.zip(play.person_to_move()),
            refusal: play.refusal(),
            traps: Vec::new(),
        }
    });
    show_with(window, &play.record().game, pointing.unwrap_or_default());
}

/// Shows `game` at its cursor.
pub fn show_with(window: &ui::AppWindow, game: &Game, pointing: Pointing) {
    let (state, size) = (game.state(), game.state().size());
    let five = match state.outcome() {
        Some(Outcome::Win(_, Ending::Five(row))) => &row[..],
        _ => &[],
    };
    let stone = |point, colour: Colour, number| ui::Stone {
        at: spot(size, point),
        colour: colour.into(),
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
    let forbidden = engine::forbidden_points(state).into_iter().chain(pointing.traps);
    let mut marks: Vec<_> = forbidden.map(|point| mark(ui::MarkKind::Forbidden, point)).collect();
    marks.extend(pointing.cursor.map(|point| mark(ui::MarkKind::Cursor, point)));
    let preview = pointing.preview.map(|(point, colour)| stone(point, colour, 0));
    let foul_lines = match pointing.refusal {
        Some(Refusal::Illegal(Illegal::Forbidden(_, foul))) => &foul.lines[..],
        _ => &[],
    };
    let foul_lines = foul_lines.iter().filter_map(|line| run(size, line));

    let number = stones.len() as i32 + 1;
    let offers = state.procedure().offers().iter().map(|&offer| ui::Stone {
        last: matches!(pointing.refusal, Some(&Refusal::Illegal(Illegal::Opening(Breach::Mirrors(_, twin)))) if twin == offer),
        ..stone(offer, state.turn(), number)
    });

    let focus = pointing.cursor.map(|point| {
        let holds = match state.board().get(point) {
            Some(Colour::Black) => ui::Content::Black,
            Some(Colour::White) => ui::Content::White,
            None if state.procedure().offers().contains(&point) => ui::Content::Offer,
            None if state.to_move().is_some() && state.check(point).is_err() => ui::Content::Barred,
            None => ui::Content::Nothing,
        };
        ui::Focus { point: point.to_shared_string(), holds }
    });

    let board = window.global::<ui::BoardView>();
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

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32, y: f32) -> Option<String> {
        snap(Size::DEFAULT, x, y).map(|point| point.to_string())
    }

    #[test]
    fn a_click_snaps_within_reach_even_outside_the_grid() {
        assert_eq!(at(7.44, 7.0).unwrap(), "h8");
        assert_eq!(at(-0.3, -0.3).unwrap(), "a15");
        assert_eq!(at(14.0, 14.44).unwrap(), "o1");
    }

    #[test]
    fn a_click_further_off_means_no_point() {
        let strays =
            [(7.46, 7.0), (7.35, 7.35), (-0.46, 0.0), (-1.0, 0.0), (15.0, 3.0), (3.0, 15.0)];
        for (x, y) in strays.into_iter().chain([(f32::NAN, 0.0), (f32::INFINITY, 0.0)]) {
            assert_eq!(at(x, y), None, "{x}, {y}");
        }
    }
}
