//! The pointer and the keys on any board, and what is said when a point is refused.

use gomoku_app::cursor::{Cursor, Input, Rejection};
use gomoku_app::{App, Event};
use gomoku_referee::RefereeError;
use gomoku_rules::{ActionError, FoulKind, OpeningError, Point, Size};
use slint::{ComponentHandle, SharedString, ToSharedString};

use crate::gui::port::Port;
use crate::gui::ui::{self, Remark};

/// How far from a point a click may land, in cells.
const REACH: f32 = 0.45;

/// The point meant by a position, given in cells from the top left point.
fn snap(size: Size, x: f32, y: f32) -> Option<Point> {
    let (column, row) = (x.round(), y.round());
    let near = (x - column).hypot(y - row) <= REACH && column >= 0.0 && row >= 0.0;
    size.point_from_top(column as usize, row as usize).filter(|_| near)
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let hover = |app: &App, x, y| {
        let scene = app.scene()?;
        let point = snap(scene.game.state().size(), x, y);
        (point != scene.cursor?.pointer).then_some(Event::Board(Input::Hover(point)))
    };
    let press = |app: &App, x, y| {
        Some(Event::Board(Input::Press(snap(app.scene()?.game.state().size(), x, y)?)))
    };
    let (board, [pointer, button, arrows, keys]) =
        (window.global::<ui::BoardView>(), [port; 4].map(Port::clone));
    board.on_pointed(move |x, y| pointer.send_with(|app| hover(app, x, y)));
    board.on_left(port.on_look(move |app| hover(app, f32::NAN, f32::NAN)));
    board.on_pressed(move |x, y| button.send_with(|app| press(app, x, y)));
    board.on_nudged(move |x, y| {
        arrows.send(Event::Board(Input::Nudge { right: x as isize, up: y as isize }))
    });
    board.on_entered(port.on(|| Event::Board(Input::Enter)));
    board.on_erased(port.on(|| Event::Board(Input::Erase)));
    board.on_typed(move |text| {
        let fits = !text.is_empty() && text.chars().all(char::is_alphanumeric);
        text.chars().filter(|_| fits).for_each(|it| keys.send(Event::Board(Input::Type(it))));
        fits
    });
}

/// With the point or the typed text that it is about.
pub fn remark(cursor: &Cursor) -> (Remark, SharedString) {
    let plain = |remark| (remark, SharedString::new());
    let (remark, point) = match (&cursor.rejection, cursor.illegal()) {
        (None, _) if cursor.typed.is_empty() => return plain(Remark::None),
        (None, _) => return (Remark::Typing, cursor.typed.as_str().into()),
        (Some(Rejection::NotAPoint(error)), _) => {
            return (Remark::NotAPoint, error.text.as_str().into());
        }
        (Some(Rejection::Paused), _) => return plain(Remark::Paused),
        (Some(Rejection::EnoughOffers), _) => return plain(Remark::EnoughOffers),
        (Some(Rejection::DrawDeclined), _) => return plain(Remark::DrawDeclined),
        (Some(Rejection::Refused(RefereeError::NotYourTurn)), _) => {
            return plain(Remark::NotYourTurn);
        }
        (_, None | Some(ActionError::GameOver)) => return plain(Remark::None),
        (_, Some(ActionError::OffBoard(point, _))) => (Remark::OffBoard, point),
        (_, Some(ActionError::Occupied(point))) => (Remark::Occupied, point),
        (_, Some(ActionError::Forbidden(point, foul))) => match foul.kind {
            FoulKind::Overline => (Remark::Overline, point),
            FoulKind::DoubleFour => (Remark::DoubleFour, point),
            FoulKind::DoubleThree => (Remark::DoubleThree, point),
        },
        (_, Some(ActionError::Opening(breach))) => match breach {
            OpeningError::NotNow => return plain(Remark::NotNow),
            OpeningError::OutOfZone(point) => (Remark::OutOfZone, point),
            OpeningError::Offered(point) => (Remark::Offered, point),
            OpeningError::Mirrors { offer: point, .. } => (Remark::Mirrors, point),
            OpeningError::NotOffered(point) => (Remark::NotOffered, point),
        },
    };
    (remark, point.to_shared_string())
}

#[test]
fn a_click_snaps_within_reach_even_outside_the_grid_and_no_further() {
    let at = |(x, y)| snap(Size::DEFAULT, x, y).map(|point| point.to_string());
    assert_eq!(
        [(7.44, 7.0), (-0.3, -0.3), (14.0, 14.44)].map(|it| at(it).unwrap()),
        ["h8", "a15", "o1"]
    );
    let strays = [(7.46, 7.0), (7.35, 7.35), (-0.46, 0.0), (-1.0, 0.0), (15.0, 3.0), (3.0, 15.0)];
    for stray in strays.into_iter().chain([(f32::NAN, 0.0), (f32::INFINITY, 0.0)]) {
        assert_eq!(at(stray), None, "{stray:?}");
    }
}
