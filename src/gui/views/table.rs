//! What stands beside a board: the players, their clocks and the moves.

use std::time::{Duration, Instant};

use gomoku_catalogue::tr;
use gomoku_record::Record;
use gomoku_referee::Match;
use gomoku_rules::{Action, Colour, Opening, OpeningRule, PlayedStep, Seat};
use slint::ComponentHandle;

use super::{info, sync};
use crate::gui::ui;
use crate::gui::words::{self, GameOverview, Participant, ParticipantKind};

/// `own` is this desk's seat, where the record does not tell.
pub fn show(window: &ui::AppWindow, referee: &Match, own: Option<Seat>, now: Instant) {
    let (record, played) = (referee.record(), referee.record().game.played());
    show_players(window, record, &played, own);
    let face = |colour| {
        let left = referee.time_left(referee.state().seat(colour), now)?;
        Some(ui::ClockFace {
            shown: true,
            time: words::clock(left).into(),
            low: left <= record.clock?.low_time(),
        })
    };
    let table = window.global::<ui::TableView>();
    table.set_black_clock(face(Colour::Black).unwrap_or_default());
    table.set_white_clock(face(Colour::White).unwrap_or_default());
    let opening = Opening::of(&record.game, record.game.cursor());
    table.set_opening(opening.map(|it| words::opening(it).into()).unwrap_or_default());
    table.set_rows(sync(table.get_rows(), rows(record, &played)));
}

/// Shows how `record` stands at its cursor, which `played` led to.
pub fn show_players(
    window: &ui::AppWindow,
    record: &Record,
    played: &[PlayedStep],
    own: Option<Seat>,
) {
    let total = |colour| {
        let own = played.iter().filter(|step| step.seat == record.game.state().seat(colour));
        let total = own.filter_map(|step| step.took).reduce(Duration::saturating_add);
        total.map(words::duration).unwrap_or_default().into()
    };
    let table = window.global::<ui::TableView>();
    table.set_game(info::game(&overview(record, own)));
    table.set_steps(played.len() as i32);
    table.set_black_time(total(Colour::Black));
    table.set_white_time(total(Colour::White));
}

/// How `record` stands at its cursor. `own` is the user's seat, where the record does not tell.
pub fn overview(record: &Record, own: Option<Seat>) -> GameOverview {
    let mut overview = GameOverview::new(record, record.game.cursor());
    if let Some(seat) = own {
        overview.players[record.game.state().colour(seat)].kind = ParticipantKind::You;
    }
    overview
}

/// The list of moves: two to a row, and a row of its own for each other step.
fn rows(record: &Record, played: &[PlayedStep]) -> Vec<ui::MoveRow> {
    let mut rows = Vec::<ui::MoveRow>::new();
    let mut procedure = record.game.start().procedure().clone();
    let mut offers = Vec::new();
    for (index, step) in played.iter().enumerate() {
        let is_swap = procedure.swaps_colours(step.action);
        procedure.advance(step.action);
        if let Action::Offer(point) = step.action {
            // All the offers share one row, which is written again with each.
            if !offers.is_empty() {
                rows.pop();
            }
            offers.push(point.to_string());
        } else {
            offers.clear();
        }
        if let Some(decision) = decision(record, step, is_swap, &offers) {
            rows.push(ui::MoveRow { decision: decision.into(), ..Default::default() });
            continue;
        }
        let info = ui::MoveInfo { current: index + 1 == played.len(), ..info::step(step) };
        if step.number % 2 == 1 {
            rows.push(ui::MoveRow { left: info, ..Default::default() });
        } else if let Some(row) = rows.last_mut().filter(|row| row.decision.is_empty()) {
            row.right = info;
        } else {
            rows.push(ui::MoveRow { right: info, ..Default::default() });
        }
    }
    rows
}

/// A sentence on a step that is no move. `is_swap` says whether it swapped the colours, and
/// `offers` are the points that they have offered so far.
fn decision(
    record: &Record,
    step: &PlayedStep,
    is_swap: bool,
    offers: &[String],
) -> Option<String> {
    let state = record.game.state();
    let name = |colour| Participant::new(record, state, colour).name();
    let who = || name(state.colour(step.seat));
    Some(match step.action {
        Action::Place(_) | Action::Pass => return None,
        Action::Choose(Colour::Black) if !is_swap => tr!("{} stayed Black", who()),
        Action::Choose(Colour::White) if !is_swap => tr!("{} stayed White", who()),
        Action::Choose(Colour::Black) => tr!("{} swapped to Black", who()),
        Action::Choose(Colour::White) => tr!("{} swapped to White", who()),
        Action::Waive if state.procedure().rule() == OpeningRule::Swap2 => {
            tr!("{} chose to add two stones", who())
        }
        Action::Waive => tr!("{} stayed Black, to offer ten", who()),
        Action::Declare(count) => tr!("{} declared {}", who(), count),
        Action::Offer(_) => tr!("{} offered {}", who(), offers.join(" ")),
        Action::Resign(loser) if words::is_forfeited(record) => {
            tr!("{} left the game", name(loser))
        }
        Action::Resign(loser) => tr!("{} resigned", name(loser)),
        Action::TimeOut(loser) => tr!("{} ran out of time", name(loser)),
        Action::Agree => tr!("Draw agreed"),
        Action::SetUp(_) => words::action(step.action),
    })
}

#[test]
fn the_log_tells_a_swap_from_a_stay() {
    use gomoku_rules::testing::action;
    use gomoku_rules::{Game, Rule, Size, State};

    let mut game =
        Game::new(State::with_opening_rule(Rule::Renju, Size::DEFAULT, OpeningRule::Taraguchi10));
    for (stone, colour) in [("h8", Colour::Black), ("h9", Colour::Black), ("i9", Colour::White)] {
        game.play(action(stone)).unwrap();
        game.play(Action::Choose(colour)).unwrap();
    }
    let record = Record::study(game);
    let rows = rows(&record, &record.game.played());
    let decisions: Vec<_> =
        rows.iter().map(|row| row.decision.as_str()).filter(|text| !text.is_empty()).collect();
    assert_eq!(
        decisions,
        ["Player 2 swapped to Black", "Player 2 stayed Black", "Player 1 stayed White"]
    );
}
