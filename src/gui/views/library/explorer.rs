//! The library's *explorer*: a board, and the list of the moves that were played next in the games
//! that reached its position. The *hits* are what the library's search has found.

use gomoku_app::cursor::Input;
use gomoku_app::services::library::{Event as LibraryEvent, ExplorerEdit, Library};
use gomoku_catalogue::tr;
use gomoku_library::{GameCounts, NextMove, ResultKind};
use gomoku_rules::{Action, Colour, Size};
use slint::{ComponentHandle, SharedString, ToSharedString};

use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::views::choices::on_index;
use crate::gui::views::sync;
use crate::gui::{ui, words};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ExplorerView>();
    view.on_preview(port.on_value(|point: SharedString| {
        gomoku_app::Event::Board(Input::Hover(point.parse().ok()))
    }));
    view.on_play(port.on_value(|point: SharedString| {
        // The row for a pass has an empty name for its point.
        let action = point.parse().map_or(Action::Pass, Action::Place);
        LibraryEvent::Explore(ExplorerEdit::Play(action))
    }));
    view.on_take_back(port.on(|| LibraryEvent::Explore(ExplorerEdit::TakeBack)));
    view.on_clear(port.on(|| LibraryEvent::Explore(ExplorerEdit::Clear)));
    view.on_resize(on_index(port, |index| {
        // The list of sizes starts at the smallest, and goes up by one line.
        let size = Size::new(Size::MIN.get() + index).unwrap_or(Size::DEFAULT);
        LibraryEvent::Explore(ExplorerEdit::Resize(size))
    }));
}

pub fn show(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::ExplorerView>();
    view.set_is_open(library.explorer.is_some());
    let Some(explorer) = &library.explorer else { return };
    let state = explorer.game.state();
    view.set_turn(state.turn().mirror());
    let sizes = (Size::MIN.get()..=Size::MAX.get()).map(|lines| slint::format!("{lines}×{lines}"));
    view.set_sizes(sync(view.get_sizes(), sizes));
    view.set_size((state.size().get() - Size::MIN.get()) as i32);
}

pub fn show_next_moves(window: &ui::AppWindow, library: &Library) {
    let view = window.global::<ui::ExplorerView>();
    let player_colour = library.filters.colour;
    let next_moves = library.hits().map_or(&[][..], |hits| &hits.next_moves);
    let rows = next_moves.iter().map(|next| describe(next, player_colour));
    view.set_next_moves(sync(view.get_next_moves(), rows));
    view.set_shows_player_score(player_colour.is_some());

    let games = library.hits().map_or(0, |hits| hits.results.games());
    view.set_games(games as i32);
    let empty_text = if library.hits().is_none() || !next_moves.is_empty() {
        String::new()
    } else if games > 0 {
        tr!("No game goes on from here.")
    } else {
        tr!("No game has this position, however the board is turned.")
    };
    view.set_empty_text(empty_text.into());
}

/// `player_colour` is the colour of the chosen player, if the list is of their games in one colour.
fn describe(next: &NextMove, player_colour: Option<Colour>) -> ui::NextMove {
    let point = match next.action {
        Action::Place(point) => Some(point),
        _ => None,
    };
    let name = words::point_or_pass(point);
    let results = next.results;
    let description = tr!(
        "{}, {}: Black won {}, {} drawn, White won {}",
        name,
        words::game_count(results.games()),
        results.get(ResultKind::BlackWon),
        results.get(ResultKind::Draw),
        results.get(ResultKind::WhiteWon)
    );
    let share = |kind| results.get(kind) as f32 / finished_games(results).max(1) as f32;
    let player_score = player_colour.and_then(|colour| score_of(colour, results));
    ui::NextMove {
        point: point.map(|point| point.to_shared_string()).unwrap_or_default(),
        name: name.into(),
        games: words::number(results.games()).into(),
        has_results: finished_games(results) > 0,
        black_wins: share(ResultKind::BlackWon),
        draws: share(ResultKind::Draw),
        white_wins: share(ResultKind::WhiteWon),
        player_score: player_score.map(words::percentage).unwrap_or_default().into(),
        description: description.into(),
    }
}

fn finished_games(results: GameCounts) -> usize {
    results.games() - results.get(ResultKind::Unfinished)
}

/// The share of the points that `colour` has scored, unless no game is finished.
fn score_of(colour: Colour, results: GameCounts) -> Option<f64> {
    let wins = results.get(match colour {
        Colour::Black => ResultKind::BlackWon,
        Colour::White => ResultKind::WhiteWon,
    });
    let points = wins as f64 + results.get(ResultKind::Draw) as f64 / 2.0;
    let games = finished_games(results);
    (games > 0).then(|| points / games as f64)
}
