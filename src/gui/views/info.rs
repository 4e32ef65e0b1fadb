//! A game in the UI's own types.

use std::time::SystemTime;

use jiff::ZonedDateTime;
use slint::{SharedString, ToSharedString};

use crate::app::play::Mode;
use crate::game::{
    Action, Board, Colour, Ending, NodeId, Outcome, Phase, Player, Point, Rule, Style,
};
use crate::gui::ui;
use crate::record::{Record, Verdict};
use crate::store::mirror;

mirror!(Colour, ui::Colour { Black, White });
mirror!(Rule, ui::Rule { Freestyle, Standard, Renju });
mirror!(Style, ui::Style { Attacking, Balanced, Defending });

/// A thumbnail shows at least this many lines.
const SMALLEST_VIEW: usize = 7;

/// Text from a file, fit for one line of the window.
pub fn one_line(text: &str) -> SharedString {
    const LONGEST: usize = 200;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect::<String>().into()
}

/// The game as it stands at its end.
pub fn game(record: &Record) -> ui::GameInfo {
    game_at(record, record.end())
}

pub fn game_at(record: &Record, node: NodeId) -> ui::GameInfo {
    let state = record.game.state_at(node);
    let (verdict, colour) = match *state.phase() {
        Phase::Playing(colour) => (ui::Verdict::Unfinished, colour),
        Phase::Over(Outcome::Win(winner, Ending::Five(_))) => (ui::Verdict::Five, winner),
        Phase::Over(Outcome::Win(winner, Ending::Resignation)) => {
            (ui::Verdict::Resignation, winner)
        }
        Phase::Over(Outcome::Draw) => (ui::Verdict::Draw, Colour::Black),
    };
    let moves = record.game.steps_to(node).filter(|step| !matches!(step.action, Action::Resign(_)));
    ui::GameInfo {
        title: one_line(&record.title),
        black: player(record, Colour::Black),
        white: player(record, Colour::White),
        rule: state.rule().into(),
        lines: state.size().get() as i32,
        moves: moves.count() as i32,
        verdict,
        colour: colour.into(),
        started: record.started.and_then(when).unwrap_or_default(),
    }
}

pub fn standing(verdict: Option<Verdict>) -> ui::Standing {
    match verdict {
        None => ui::Standing::Open,
        Some(Verdict::Win(Colour::Black)) => ui::Standing::BlackWon,
        Some(Verdict::Win(Colour::White)) => ui::Standing::WhiteWon,
        Some(Verdict::Draw) => ui::Standing::Drawn,
    }
}

fn player(record: &Record, colour: Colour) -> ui::PlayerInfo {
    let blank = ui::PlayerInfo { colour: colour.into(), ..Default::default() };
    match record.player(colour) {
        Player::Person(name) => {
            let you = name.is_empty() && Mode::of(record) == Mode::Computer;
            let kind = if you { ui::PlayerKind::You } else { ui::PlayerKind::Person };
            ui::PlayerInfo { kind, name: one_line(name), ..blank }
        }
        Player::Computer(computer) => ui::PlayerInfo {
            kind: ui::PlayerKind::Computer,
            level: computer.level.get() as i32,
            style: computer.style.into(),
            ..blank
        },
    }
}

fn when(time: SystemTime) -> Option<ui::When> {
    let (then, today) = (ZonedDateTime::try_from(time).ok()?, ZonedDateTime::now().date());
    let day = match then.date() {
        date if date == today => ui::Day::Today,
        date if today.yesterday().is_ok_and(|yesterday| date == yesterday) => ui::Day::Yesterday,
        _ => ui::Day::Earlier,
    };
    Some(ui::When {
        day,
        year: then.year().into(),
        month: then.month().into(),
        date: then.day().into(),
        time: then.strftime("%H:%M").to_shared_string(),
    })
}

/// The square part of the board that has the stones, as `Art.diagram` reads it.
pub fn thumbnail(board: &Board) -> SharedString {
    let size = board.size();
    let extent = |along: fn(Point) -> usize| {
        let places = || board.stones().map(|(point, _)| along(point));
        places().min().zip(places().max()).unwrap_or_default()
    };
    let (columns, rows) = (extent(Point::column), extent(Point::row));
    let widest = (columns.1 - columns.0).max(rows.1 - rows.0) + 1;
    let side = (widest + 2).clamp(SMALLEST_VIEW, size.get());
    let view = |(low, high): (usize, usize)| {
        let first = ((low + high + 1).saturating_sub(side) / 2).min(size.get() - side);
        first..first + side
    };
    let symbol = |column, row| match size.point(column, row).and_then(|point| board.get(point)) {
        Some(Colour::Black) => 'x',
        Some(Colour::White) => 'o',
        None => '.',
    };
    let line = |row| view(columns).map(|column| symbol(column, row)).collect::<String>();
    view(rows).rev().map(line).collect::<Vec<_>>().join("\n").into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{any_game, seeded};

    #[test]
    fn long_or_broken_text_is_cut_to_one_line() {
        assert_eq!(one_line("{} <b>\n五"), "{} <b> 五");
        assert_eq!(one_line(&"五".repeat(999)), "五".repeat(200) + "…");
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn a_thumbnail_shows_every_stone(game in any_game()) {
            let board = game.state().board();
            prop_assert_eq!(thumbnail(board).matches(['x', 'o']).count(), board.stones().count());
        }
    }
}
