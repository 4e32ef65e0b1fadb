//! The values that several screens show, in the UI's own types: names, moves and thumbnails.

use std::ops::Range;

use gomoku_catalogue::Locale;
use gomoku_engine::Score;
use gomoku_rules::{Action, Board, Colour, OpeningRule, PlayedStep, Point, Rule, Style};
use slint::{ComponentHandle, SharedString};

use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;
use crate::gui::words;

mirror!(Colour, ui::Colour { Black, White });

/// A thumbnail shows at least this many lines.
const SMALLEST_VIEW: usize = 7;

/// Gives the markup the names of the rules, the styles and the colours.
pub fn show_rule_style_and_colour_names(window: &ui::AppWindow) {
    let view = window.global::<ui::Words>();
    let rules = Rule::ALL.map(|rule| words::rule(rule).into());
    view.set_rule_names(sync(view.get_rule_names(), rules));
    let opening_rules = OpeningRule::ALL.map(|rule| words::opening_rule(rule).into());
    view.set_opening_rule_names(sync(view.get_opening_rule_names(), opening_rules));
    let styles = Style::ALL.map(|style| words::style(style).into());
    view.set_style_names(sync(view.get_style_names(), styles));
    view.set_mixes_fonts(!Locale::current().fonts.is_empty());
    view.set_black(colour_words(Colour::Black));
    view.set_white(colour_words(Colour::White));
}

fn colour_words(colour: Colour) -> ui::ColourWords {
    ui::ColourWords { name: words::colour(colour).into(), to_move: words::to_move(colour).into() }
}

/// Describes a step of a game. One that is no move, such as a choice of colour, has the number 0.
pub fn step(step: &PlayedStep) -> ui::MoveInfo {
    let colour = match step.action {
        Action::Choose(colour)
        | Action::Resign(colour)
        | Action::TimeOut(colour)
        | Action::SetUp(colour) => colour,
        _ => step.turn,
    };
    let is_stone = matches!(step.action, Action::Place(_));
    let time = step.took.filter(|_| is_stone).map(words::duration);
    ui::MoveInfo {
        text: words::action(step.action).into(),
        colour: colour.mirror(),
        number: if step.action.is_move() { step.number as i32 } else { 0 },
        time: time.unwrap_or_default().into(),
        current: false,
    }
}

/// The chance of winning that a score stands for. Only what is proved reads as 0 or 100.
pub fn percent(score: Score) -> i32 {
    let percent = (100.0 * score.chance()).round() as i32;
    if let Score::Value(_) = score { percent.clamp(1, 99) } else { percent }
}

/// The square part of the board that has the stones, as `Art.diagram` reads it: a line of text for
/// each row, from the top.
pub fn thumbnail(board: &Board) -> SharedString {
    let size = board.size();
    let used_columns = lines_with_stones(board, Point::column);
    let used_rows = lines_with_stones(board, Point::row);
    // One empty line is left on either side of the stones.
    let side = (used_columns.len().max(used_rows.len()) + 2).clamp(SMALLEST_VIEW, size.get());
    let view_around = |used: Range<usize>| {
        let centred_start = (used.start + used.end).saturating_sub(side) / 2;
        let start = centred_start.min(size.get() - side);
        start..start + side
    };
    let columns = view_around(used_columns);
    let rows = view_around(used_rows);

    let symbol = |column, row| match size.point(column, row).and_then(|point| board.get(point)) {
        Some(Colour::Black) => 'x',
        Some(Colour::White) => 'o',
        None => '.',
    };
    let row_text = |row| columns.clone().map(|column| symbol(column, row)).collect::<String>();
    let texts: Vec<_> = rows.rev().map(row_text).collect();
    texts.join("\n").into()
}

/// The columns, or the rows, from the first that has a stone to the last.
fn lines_with_stones(board: &Board, line_of: fn(Point) -> usize) -> Range<usize> {
    let lines = || board.stones().map(|(point, _)| line_of(point));
    let first = lines().min().unwrap_or(0);
    let last = lines().max().unwrap_or(0);
    first..last + 1
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::{any_game, seeded};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn a_thumbnail_shows_every_stone(game in any_game()) {
            let board = game.state().board();
            prop_assert_eq!(thumbnail(board).matches(['x', 'o']).count(), board.stones().count());
        }
    }
}
