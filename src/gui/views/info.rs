//! A game in the UI's own types.

use std::time::{Duration, SystemTime};

use gomoku_engine::Score;
use gomoku_library::Cover;
use gomoku_record::{Manner, Period, Record, Verdict, steers_text};
use gomoku_rules::{
    Action, Board, Colour, Ending, Move, NodeId, Opening, OpeningRule, Outcome, Player, Point,
    Rule, State, Style,
};
use gomoku_store::Locale;
use jiff::ZonedDateTime;
use slint::{ComponentHandle, SharedString, ToSharedString};

use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;

mirror!(Colour, ui::Colour { Black, White });
mirror!(Rule, ui::Rule { Freestyle, Standard, Renju, Caro, CaroExact });
mirror! { OpeningRule, ui::OpeningRule {
    Free, Pro, LongPro, Swap, Swap1, Swap2, Rif, Yamaguchi, Soosyrv8, Taraguchi10
} }
mirror!(Style, ui::Style { Attacking, Balanced, Defending });

/// A thumbnail shows at least this many lines.
const SMALLEST_VIEW: usize = 7;

/// Text from a file, fit for one line of the window.
pub fn one_line(text: &str) -> SharedString {
    const LONGEST: usize = 200;
    let shown = text.chars().take(LONGEST).map(|c| if steers_text(c) { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect::<String>().into()
}

/// The game as it stands at its end.
pub fn game(record: &Record) -> ui::GameInfo {
    game_at(record, record.end())
}

pub fn game_at(record: &Record, node: NodeId) -> ui::GameInfo {
    let state = record.game.state_at(node);
    let is_agreed = state.last_action() == Some(Action::Agree);
    let (verdict, colour) = match state.outcome() {
        None => (ui::Verdict::Unfinished, state.procedure().actor(state.turn())),
        Some(&Outcome::Win(winner, Ending::Five(_))) => (ui::Verdict::Five, winner),
        Some(&Outcome::Win(winner, Ending::Resignation)) if is_forfeited(record) => {
            (ui::Verdict::Forfeit, winner)
        }
        Some(&Outcome::Win(winner, Ending::Resignation)) => (ui::Verdict::Resignation, winner),
        Some(&Outcome::Win(winner, Ending::Time)) => (ui::Verdict::Time, winner),
        Some(Outcome::Draw) if is_agreed => (ui::Verdict::Agreed, Colour::Black),
        Some(Outcome::Draw) => (ui::Verdict::Draw, Colour::Black),
    };
    ui::GameInfo {
        title: one_line(&record.title),
        black: player(record, &state, Colour::Black),
        white: player(record, &state, Colour::White),
        rule: state.rule().mirror(),
        rule_is_assumed: record.rule_is_assumed,
        opening: state.procedure().rule().mirror(),
        lines: state.size().get() as i32,
        moves: record.game.moves_to(node).count() as i32,
        verdict,
        colour: colour.mirror(),
        started: started(record).unwrap_or_default(),
    }
}

/// Whether the resignation that ends the game stands for a player who went away.
pub fn is_forfeited(record: &Record) -> bool {
    record.manner() == Some(Manner::Forfeit)
}

/// A file's own word on the date comes first.
fn started(record: &Record) -> Option<ui::When> {
    let Some(period) = Period::within(&record.details.date) else { return when(record.started?) };
    let [year, month, date] = period.parts().map(|part| part as i32);
    Some(ui::When { day: ui::Day::Earlier, year, month, date, time: "".into() })
}

pub fn opening(window: &ui::AppWindow, opening: Opening) -> SharedString {
    let locale = &Locale::ALL[window.global::<ui::Preferences>().get_locale() as usize];
    slint::format!("{opening} {}", (locale.opening_name)(opening))
}

pub fn book(window: &ui::AppWindow, cover: &Cover) -> SharedString {
    window.global::<ui::LibraryWords>().invoke_book(one_line(&cover.name))
}

/// Only what is proved reads as 0 or 100.
pub fn percent(score: Score) -> i32 {
    let percent = (100.0 * score.chance()).round() as i32;
    if let Score::Value(_) = score { percent.clamp(1, 99) } else { percent }
}

pub fn standing(verdict: Option<Verdict>) -> ui::Standing {
    match verdict {
        None => ui::Standing::Open,
        Some(Verdict::Win(Colour::Black)) => ui::Standing::BlackWon,
        Some(Verdict::Win(Colour::White)) => ui::Standing::WhiteWon,
        Some(Verdict::Draw) => ui::Standing::Drawn,
    }
}

pub fn seconds(time: Option<Duration>) -> f32 {
    time.map_or(-1.0, |time| time.as_secs_f32())
}

pub fn step(step: &Move) -> ui::MoveInfo {
    use ui::MoveKind as Kind;
    let (kind, colour, point) = match step.action {
        Action::Place(point) => (Kind::Stone, step.turn, point.to_shared_string()),
        Action::Pass => (Kind::Pass, step.turn, "".into()),
        Action::Choose(colour) => (Kind::Choice, colour, "".into()),
        Action::Waive => (Kind::Waiver, step.turn, "".into()),
        Action::Declare(count) => (Kind::Declaration, step.turn, count.to_shared_string()),
        Action::Offer(point) => (Kind::Offer, step.turn, point.to_shared_string()),
        Action::Resign(loser) => (Kind::Resignation, loser, "".into()),
        Action::TimeOut(loser) => (Kind::TimeOut, loser, "".into()),
        Action::Agree => (Kind::Agreement, step.turn, "".into()),
        Action::SetUp(next) => (Kind::SetUp, next, "".into()),
    };
    let number = if step.action.is_move() { step.number as i32 } else { 0 };
    ui::MoveInfo {
        kind,
        colour: colour.mirror(),
        point,
        number,
        seconds: seconds(step.took),
        current: false,
    }
}

/// Whoever has `colour` in `state`.
pub fn player(record: &Record, state: &State, colour: Colour) -> ui::PlayerInfo {
    let seat = state.seat(colour);
    let number = if state.procedure().rule().has_choice() { seat as i32 + 1 } else { 0 };
    let rank = one_line(&record.details.ranks[seat as usize]);
    let blank =
        ui::PlayerInfo { colour: colour.mirror(), seat: number, rank, ..Default::default() };
    match record.seated(seat) {
        Player::Engine(name) => {
            ui::PlayerInfo { kind: ui::PlayerKind::Engine, name: one_line(name), ..blank }
        }
        Player::Person(name) => {
            // Only a game that was played here has the time at which it began.
            let you =
                record.lone_person().is_some() && (name.is_empty() || record.started.is_some());
            let kind = if you { ui::PlayerKind::You } else { ui::PlayerKind::Person };
            ui::PlayerInfo { kind, name: one_line(name), ..blank }
        }
        Player::Computer(computer) => ui::PlayerInfo {
            kind: ui::PlayerKind::Computer,
            level: computer.level.get() as i32,
            style: computer.style.mirror(),
            ..blank
        },
    }
}

pub fn when(time: SystemTime) -> Option<ui::When> {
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
    use gomoku_rules::testing::{any_game, seeded};
    use proptest::prelude::*;

    use super::*;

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
