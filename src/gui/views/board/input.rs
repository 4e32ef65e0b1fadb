//! Turns the pointer and the keys on any board into the app's [`Input`].
//!
//! The markup gives a position as `x` and `y`, in cells from the board's top left point.

use gomoku_app::cursor::Input;
use gomoku_app::{App, Event};
use gomoku_rules::{Point, Size};
use slint::ComponentHandle;

use crate::gui::port::Port;
use crate::gui::ui;

/// How far from a point a click may land, in cells.
const REACH: f32 = 0.45;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::BoardView>();
    view.on_pointed({
        let port = port.clone();
        move |x, y| port.send_with(|app| hover(app, point_at(app, x, y)))
    });
    view.on_pointer_left(port.on_look(|app| hover(app, None)));
    view.on_pressed({
        let port = port.clone();
        move |x, y| port.send_with(|app| press(app, x, y))
    });
    view.on_nudged({
        let port = port.clone();
        move |right, up| {
            port.send(Event::Board(Input::Nudge { right: right as isize, up: up as isize }));
        }
    });
    view.on_entered(port.on(|| Event::Board(Input::Enter)));
    view.on_erased(port.on(|| Event::Board(Input::Erase)));
    view.on_typed({
        let port = port.clone();
        move |text| type_text(&port, &text)
    });
}

/// Sends `text` as typed input if it could be part of a point's name. Returns whether it was sent.
fn type_text(port: &Port, text: &str) -> bool {
    if text.is_empty() || !text.chars().all(char::is_alphanumeric) {
        return false;
    }
    for character in text.chars() {
        port.send(Event::Board(Input::Type(character)));
    }
    true
}

/// The event for the pointer being on `point`, unless the app knows that already.
fn hover(app: &App, point: Option<Point>) -> Option<Event> {
    let known = app.scene()?.cursor?.pointer;
    (point != known).then_some(Event::Board(Input::Hover(point)))
}

fn press(app: &App, x: f32, y: f32) -> Option<Event> {
    let point = point_at(app, x, y)?;
    Some(Event::Board(Input::Press(point)))
}

fn point_at(app: &App, x: f32, y: f32) -> Option<Point> {
    nearest_point(app.scene()?.game.state().size(), x, y)
}

/// The point that is within [`REACH`] of a position, if any is.
fn nearest_point(size: Size, x: f32, y: f32) -> Option<Point> {
    let column = x.round();
    let row = y.round();
    let is_within_reach = (x - column).hypot(y - row) <= REACH;
    if is_within_reach && column >= 0.0 && row >= 0.0 {
        size.point_from_top(column as usize, row as usize)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_snaps_within_reach_even_outside_the_grid() {
        // `x` and `y` are in cells from the top left point, a15, and a click reaches 0.45 of a
        // cell.
        for (x, y, name) in [(7.44, 7.0, "h8"), (-0.3, -0.3, "a15"), (14.0, 14.44, "o1")] {
            assert_eq!(nearest_point(Size::DEFAULT, x, y).unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_click_further_off_means_no_point() {
        let between_points = [(7.46, 7.0), (7.35, 7.35)];
        let off_the_board = [(-0.46, 0.0), (-1.0, 0.0), (15.0, 3.0), (3.0, 15.0)];
        let not_numbers = [(f32::NAN, 0.0), (f32::INFINITY, 0.0)];
        for (x, y) in [&between_points[..], &off_the_board, &not_numbers].concat() {
            assert_eq!(nearest_point(Size::DEFAULT, x, y), None, "{x}, {y}");
        }
    }
}
