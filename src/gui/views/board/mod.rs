//! The board of whichever screen shows one. It draws that screen's [`Scene`], and reports input.

mod input;
mod overlay;
mod position;

use gomoku_app::App;
use gomoku_app::cursor::Cursor;
use gomoku_app::scene::Scene;
use gomoku_rules::{ActionError, Point, Size};
pub use input::connect;
use slint::ComponentHandle;

use super::info;
use crate::gui::ui;
use crate::gui::words::{self, PointContent};

pub fn show(window: &ui::AppWindow, app: &App) {
    let Some(scene) = app.scene() else { return };
    let view = window.global::<ui::BoardView>();
    let forbidden = forbidden_points(&scene);
    position::show(&view, &scene, &forbidden);
    overlay::show(&view, &scene.marks, scene.game.state(), &forbidden);
    show_remark(&view, scene.cursor);
    view.set_cursor_description(describe_cursor(&scene).unwrap_or_default().into());
    view.set_last_step(scene.game.played().last().map(info::step).unwrap_or_default());
}

/// Where `point` lies in the markup's grid.
fn spot(size: Size, point: Point) -> ui::Spot {
    let (x, y) = size.top_down(point);
    ui::Spot { x: x as i32, y: y as i32 }
}

/// The points that are crossed out as forbidden to Black.
fn forbidden_points(scene: &Scene) -> Vec<Point> {
    let mut points = Vec::new();
    if !scene.marks.hides_fouls {
        points = gomoku_engine::forbidden_points(scene.game.state());
    }
    // *Traps* are Black's forbidden points that are to be shown although it is White's turn.
    points.extend(&scene.marks.traps);
    points
}

/// Shows the sentence on the point that is being typed, or on why the last one was refused.
fn show_remark(view: &ui::BoardView, cursor: Option<&Cursor>) {
    let remark = cursor.and_then(words::cursor_remark);
    let kind = match cursor {
        Some(cursor) if remark.is_some() => remark_kind(cursor),
        _ => ui::RemarkKind::None,
    };
    view.set_remark(remark.unwrap_or_default().into());
    view.set_remark_kind(kind);
}

fn remark_kind(cursor: &Cursor) -> ui::RemarkKind {
    if matches!(cursor.illegal(), Some(ActionError::Forbidden(..))) {
        ui::RemarkKind::Foul
    } else if cursor.rejection.is_some() {
        ui::RemarkKind::Refusal
    } else {
        ui::RemarkKind::Typing
    }
}

/// What a screen reader says of the point that the keys have reached.
fn describe_cursor(scene: &Scene) -> Option<String> {
    let point = scene.marks.cursor?;
    let state = scene.game.state();
    let is_offered =
        state.procedure().offers().contains(&point) || scene.marks.offers.contains(&point);
    let content = match state.board().get(point) {
        Some(colour) => PointContent::Stone(colour),
        None if is_offered => PointContent::Offer,
        None if state.to_move().is_some() && state.check(point).is_err() => {
            PointContent::NotAllowed
        }
        None => PointContent::Empty,
    };
    Some(words::point_content(point, content))
}
