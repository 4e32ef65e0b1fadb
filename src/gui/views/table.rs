//! What stands beside a board: the players, their clocks and the moves.

use std::time::{Duration, Instant};

use gomoku_record::Record;
use gomoku_referee::Match;
use gomoku_rules::{Action, Colour, Move, Opening, Seat};
use slint::ComponentHandle;

use super::{info, sync};
use crate::gui::ui;

/// `own` is this desk's seat, where the record does not tell.
pub fn show(window: &ui::AppWindow, referee: &Match, own: Option<Seat>, now: Instant) {
    let (record, played) = (referee.record(), referee.record().game.played());
    show_players(window, record, &played, own);
    let face = |colour| {
        let left = referee.time_left(referee.state().seat(colour), now)?;
        let seconds = left.as_millis().div_ceil(1000).try_into().unwrap_or(i32::MAX);
        Some(ui::ClockFace { shown: true, seconds, low: left <= record.clock?.low() })
    };
    let table = window.global::<ui::TableView>();
    table.set_black_clock(face(Colour::Black).unwrap_or_default());
    table.set_white_clock(face(Colour::White).unwrap_or_default());
    let opening = Opening::of(&record.game, record.game.cursor());
    table.set_opening(opening.map(|it| info::opening(window, it)).unwrap_or_default());
    table.set_rows(sync(table.get_rows(), rows(record, &played)));
}

/// Shows how `record` stands at its cursor, which `played` led to.
pub fn show_players(window: &ui::AppWindow, record: &Record, played: &[Move], own: Option<Seat>) {
    let total = |colour| {
        let own = played.iter().filter(|step| step.seat == record.game.state().seat(colour));
        info::seconds(own.filter_map(|step| step.took).reduce(Duration::saturating_add))
    };
    let table = window.global::<ui::TableView>();
    let mut game = info::game_at(record, record.game.cursor());
    match own.map(|seat| record.game.state().colour(seat)) {
        Some(Colour::Black) => game.black.kind = ui::PlayerKind::You,
        Some(Colour::White) => game.white.kind = ui::PlayerKind::You,
        None => {}
    }
    table.set_game(game);
    table.set_shown(played.len() as i32);
    table.set_black_seconds(total(Colour::Black));
    table.set_white_seconds(total(Colour::White));
}

fn rows(record: &Record, played: &[Move]) -> Vec<ui::MoveRow> {
    let (mut rows, state) = (Vec::<ui::MoveRow>::new(), record.game.state());
    let mut procedure = record.game.start().procedure().clone();
    for (index, step) in played.iter().enumerate() {
        let swapped = step.action == Action::Choose(!procedure.actor(step.turn));
        procedure.advance(step.action);
        let mut info = ui::MoveInfo { current: index + 1 == played.len(), ..info::step(step) };
        if info.kind == ui::MoveKind::Resignation && info::is_forfeited(record) {
            info.kind = ui::MoveKind::Forfeit;
        }
        let by = |colour| info::player(record, state, colour);
        match (step.action, rows.last_mut()) {
            (Action::Offer(_), Some(row)) if row.left.kind == ui::MoveKind::Offer => {
                row.left.point = slint::format!("{} {}", row.left.point, info.point);
            }
            (Action::Resign(loser) | Action::TimeOut(loser), _) => {
                rows.push(ui::MoveRow {
                    left: info,
                    wide: true,
                    by: by(loser),
                    ..Default::default()
                });
            }
            _ if !step.action.is_move() => {
                let by = by(state.colour(step.seat));
                rows.push(ui::MoveRow {
                    left: info,
                    wide: true,
                    by,
                    swapped,
                    ..Default::default()
                });
            }
            _ if step.number % 2 == 1 => {
                rows.push(ui::MoveRow { left: info, ..Default::default() })
            }
            (_, Some(row)) if !row.wide => row.right = info,
            _ => rows.push(ui::MoveRow { right: info, ..Default::default() }),
        }
    }
    rows
}

#[test]
fn the_log_tells_a_swap_from_a_stay() {
    use gomoku_rules::testing::action;
    use gomoku_rules::{Game, OpeningRule, Rule, Size, State};

    let mut game = Game::new(State::opened(Rule::Renju, Size::DEFAULT, OpeningRule::Taraguchi10));
    for (stone, colour) in [("h8", Colour::Black), ("h9", Colour::Black), ("i9", Colour::White)] {
        game.play(action(stone)).unwrap();
        game.play(Action::Choose(colour)).unwrap();
    }
    let record = Record::study(game);
    let choices = rows(&record, &record.game.played()).into_iter().filter(|row| row.wide);
    let told: Vec<_> = choices.map(|row| (row.by.seat, row.swapped)).collect();
    assert_eq!(told, [(2, true), (2, false), (1, false)]);
}
