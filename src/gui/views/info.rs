//! The values that several screens show, in the UI's own types: games, players and moves.

use gomoku_engine::Score;
use gomoku_record::GameResult;
use gomoku_rules::{Action, Board, Colour, OpeningRule, PlayedStep, Point, Rule, Style};
use slint::{ComponentHandle, SharedString};

use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;
use crate::gui::words::{self, GameOverview, GameStatus, Participant, ParticipantKind, Victory};

mirror!(Colour, ui::Colour { Black, White });

/// A thumbnail shows at least this many lines.
const SMALLEST_VIEW: usize = 7;

/// Gives the markup the names of the rules, the styles and the colours.
pub fn show_names(window: &ui::AppWindow) {
    let view = window.global::<ui::Words>();
    let rules = Rule::ALL.map(|rule| words::rule(rule).into());
    view.set_rule_names(sync(view.get_rule_names(), rules));
    let opening_rules = OpeningRule::ALL.map(|rule| words::opening_rule(rule).into());
    view.set_opening_rule_names(sync(view.get_opening_rule_names(), opening_rules));
    let styles = Style::ALL.map(|style| words::style(style).into());
    view.set_style_names(sync(view.get_style_names(), styles));
    view.set_black(colour_words(Colour::Black));
    view.set_white(colour_words(Colour::White));
}

fn colour_words(colour: Colour) -> ui::ColourWords {
    ui::ColourWords { name: words::colour(colour).into(), to_move: words::to_move(colour).into() }
}

/// The item at an index that the markup gives, such as that of a choice in a list.
pub fn item_at<T: Copy>(items: &[T], index: i32) -> Option<T> {
    items.get(usize::try_from(index).ok()?).copied()
}

/// The index of `item` for the markup, which takes -1 for none.
pub fn index_of<T: PartialEq>(items: &[T], item: T) -> i32 {
    items.iter().position(|other| *other == item).map_or(-1, |index| index as i32)
}

pub fn game(overview: &GameOverview) -> ui::GameInfo {
    let colour = match overview.status {
        GameStatus::Unfinished { actor } => actor,
        GameStatus::Won { winner, .. } => winner,
        GameStatus::Drawn | GameStatus::DrawAgreed | GameStatus::Aborted => Colour::Black,
    };
    ui::GameInfo {
        black: player(&overview.players[Colour::Black]),
        white: player(&overview.players[Colour::White]),
        terms: overview.terms().into(),
        opening_rule: words::opening_rule(overview.opening_rule).into(),
        has_free_opening: overview.opening_rule == OpeningRule::Free,
        moves: overview.moves as i32,
        verdict: verdict(overview.status),
        colour: colour.mirror(),
        is_lost_by_user: overview.is_lost_by_user(),
        result: overview.result().into(),
        ending: overview.ending().into(),
    }
}

fn verdict(status: GameStatus) -> ui::Verdict {
    match status {
        GameStatus::Unfinished { .. } => ui::Verdict::Unfinished,
        GameStatus::Won { by: Victory::Five, .. } => ui::Verdict::Five,
        GameStatus::Won { by: Victory::Resignation, .. } => ui::Verdict::Resignation,
        GameStatus::Won { by: Victory::Forfeit, .. } => ui::Verdict::Forfeit,
        GameStatus::Won { by: Victory::Time, .. } => ui::Verdict::Time,
        GameStatus::Drawn => ui::Verdict::Draw,
        GameStatus::DrawAgreed => ui::Verdict::Agreed,
        GameStatus::Aborted => ui::Verdict::Aborted,
    }
}

pub fn player(player: &Participant) -> ui::PlayerInfo {
    let person = ui::PlayerInfo {
        kind: ui::PlayerKind::Person,
        colour: player.colour.mirror(),
        name: player.name().into(),
        rank: player.rank.as_str().into(),
        strength: SharedString::new(),
    };
    match player.kind {
        ParticipantKind::Person => person,
        ParticipantKind::You => ui::PlayerInfo { kind: ui::PlayerKind::You, ..person },
        ParticipantKind::OutsideEngine => ui::PlayerInfo { kind: ui::PlayerKind::Engine, ..person },
        ParticipantKind::Computer(computer) => ui::PlayerInfo {
            kind: ui::PlayerKind::Computer,
            rank: words::level(computer.level).into(),
            strength: words::strength(computer).into(),
            ..person
        },
    }
}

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

/// Only what is proved reads as 0 or 100.
pub fn percent(score: Score) -> i32 {
    let percent = (100.0 * score.chance()).round() as i32;
    if let Score::Value(_) = score { percent.clamp(1, 99) } else { percent }
}

pub fn standing(verdict: Option<GameResult>) -> ui::Standing {
    match verdict {
        None => ui::Standing::Open,
        Some(GameResult::Win(Colour::Black)) => ui::Standing::BlackWon,
        Some(GameResult::Win(Colour::White)) => ui::Standing::WhiteWon,
        Some(GameResult::Draw) => ui::Standing::Drawn,
    }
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

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn a_thumbnail_shows_every_stone(game in any_game()) {
            let board = game.state().board();
            prop_assert_eq!(thumbnail(board).matches(['x', 'o']).count(), board.stones().count());
        }
    }
}
