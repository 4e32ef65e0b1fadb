//! The library's table of hits, with its headings and the counts under it.
//!
//! A *hit* is a game, or an opening book, that the library's search has found. Its *outline* is the
//! record that its row is made from.

use std::mem::discriminant;

use gomoku_app::services::library::{Event, Library};
use gomoku_catalogue::tr;
use gomoku_library::{
    GAMES_PER_PAGE, GameLocation, Hit, Hits, ResultKind, Scope, SortColumn, SortOrder,
};
use gomoku_record::Record;
use gomoku_rules::{Colour, Opening};
use slint::{ComponentHandle, Model, ModelRc, SharedString};

use crate::gui::port::Port;
use crate::gui::ui::{self, EmptyList};
use crate::gui::views::choices::{index_of, on_choice};
use crate::gui::views::{hit_key, sync};
use crate::gui::words::{self, GameOverview, GameStatus, Victory, When, one_line};

/// The columns, from the left. `ui/library/table.slint` has their widths in the same order.
const COLUMNS: [SortColumn; 9] = [
    SortColumn::Black,
    SortColumn::BlackRating,
    SortColumn::White,
    SortColumn::WhiteRating,
    SortColumn::Result,
    SortColumn::Moves,
    SortColumn::Opening,
    SortColumn::Event,
    SortColumn::Date,
];

pub fn connect(window: &ui::AppWindow, port: &Port) {
    window.global::<ui::LibraryView>().on_sort(on_choice(port, &COLUMNS, Event::Sort));
}

pub fn show_headings_and_counts(view: &ui::LibraryView, library: &Library) {
    let headings = COLUMNS.map(|column| words::library::heading(column).into());
    view.set_headings(sync(view.get_headings(), headings));
    view.set_sorted_column(index_of(&COLUMNS, library.order.column));
    view.set_is_ascending(is_ascending(library.order));
    view.set_can_remove_collection(matches!(library.filters.scope, Scope::Collection(_)));

    let no_hits = Hits::default();
    let hits = library.hits().unwrap_or(&no_hits);
    let has_games =
        hits.own_games > 0 || hits.collections.iter().any(|collection| collection.games > 0);
    view.set_has_games(has_games);
    view.set_empty_list(if library.hits().is_none() || !hits.games.is_empty() {
        EmptyList::No
    } else if has_games {
        EmptyList::NothingFits
    } else {
        EmptyList::LibraryIsEmpty
    });
    view.set_count_text(count(hits).into());
    view.set_page(hits.page as i32);
    view.set_has_pages(hits.listed > GAMES_PER_PAGE);
    view.set_has_next_page((hits.page + 1) * GAMES_PER_PAGE < hits.listed);

    let ticked = library.ticked.len();
    let ticked_text =
        if ticked > 0 { tr!("{} selected", words::number(ticked)) } else { String::new() };
    view.set_ticked_text(ticked_text.into());
    view.set_has_selection(ticked > 0 || hits.listed > 0);
}

/// Until it is reversed, a column of numbers has the highest first, and a column of texts starts at
/// A.
fn is_ascending(order: SortOrder) -> bool {
    let has_numbers = matches!(
        order.column,
        SortColumn::Date | SortColumn::BlackRating | SortColumn::WhiteRating | SortColumn::Moves
    );
    if has_numbers { order.is_reversed } else { !order.is_reversed }
}

/// Says how many hits there are, or which of them this page has.
fn count(hits: &Hits) -> String {
    let range_or_total = if hits.listed > GAMES_PER_PAGE {
        let before = hits.page * GAMES_PER_PAGE;
        let last = (before + GAMES_PER_PAGE).min(hits.listed);
        tr!(
            "{}–{} of {}",
            words::number(before + 1),
            words::number(last),
            words::number(hits.listed)
        )
    } else {
        words::game_count(hits.results.games())
    };
    // `unread` counts the user's files that are not indexed yet.
    if hits.unread == 0 {
        return range_or_total;
    }
    words::dotted(&[&range_or_total, &tr!("reading {} more…", words::number(hits.unread))])
}

pub fn show_rows(view: &ui::LibraryView, library: &Library) {
    let old_rows = view.get_hits();
    let hits = library.hits().map_or(&[][..], |hits| &hits.games);
    let describe = |(index, hit): (usize, &Hit)| {
        // The old row's model of cells is filled again, so that Slint need not make new elements.
        let old_cells = old_rows.row_data(index).map(|row| row.cells).unwrap_or_default();
        // Only a book's hit has `book_moves`, its number of moves.
        let row = match hit.book_moves {
            Some(moves) => describe_book(hit, moves as usize),
            None => describe_game(hit, old_cells),
        };
        ui::Hit { key: hit_key::of(hit), is_ticked: library.ticked.contains(&hit.location), ..row }
    };
    let rows: Vec<_> = hits.iter().enumerate().map(describe).collect();
    view.set_hits(sync(old_rows, rows));
}

fn describe_book(hit: &Hit, moves: usize) -> ui::Hit {
    let kind = tr!("Opening book");
    let size = tr!("{} move" | "{} moves" % moves, words::number(moves));
    ui::Hit {
        label: overview(&hit.outline).title().into(),
        book_name: words::book_name(&hit.outline.title).into(),
        book_size: words::dotted(&[&kind, &size]).into(),
        description: kind.into(),
        ..ui::Hit::default()
    }
}

fn describe_game(hit: &Hit, old_cells: ModelRc<SharedString>) -> ui::Hit {
    let record = &hit.outline;
    let overview = overview(record);
    let started = When::started(record);
    let when = started.as_ref().map(When::date_or_time).unwrap_or_default();
    let is_own = !matches!(hit.location, GameLocation::Imported(_));
    let can_resume = is_own && !record.study && ResultKind::of(record) == ResultKind::Unfinished;
    let cells = COLUMNS.map(|column| match column {
        // This cell stays empty, since the button that resumes the game stands in it.
        SortColumn::Result if can_resume => SharedString::new(),
        _ => cell(column, record, &overview, started.as_ref()).into(),
    });
    ui::Hit {
        label: overview.title().into(),
        description: slint::format!("{}, {when}", overview.result()),
        cells: sync(old_cells, cells),
        is_title_only: is_title_only(&overview),
        can_resume,
        ..ui::Hit::default()
    }
}

/// The game at its end. The result is the one that the record states, whatever the board shows.
fn overview(record: &Record) -> GameOverview {
    // The list says neither how a game was won nor who is to move, so any value does for those.
    let won_by = |winner| GameStatus::Won { winner, by: Victory::Five };
    let status = match ResultKind::of(record) {
        ResultKind::BlackWon => won_by(Colour::Black),
        ResultKind::WhiteWon => won_by(Colour::White),
        ResultKind::Draw => GameStatus::Drawn,
        ResultKind::Unfinished => GameStatus::Unfinished { actor: Colour::Black },
    };
    GameOverview { status, ..GameOverview::new(record, record.end()) }
}

/// Whether the game has a title, and nothing that tells its players apart, as a study often has.
fn is_title_only(game: &GameOverview) -> bool {
    let black = &game.players[Colour::Black];
    let white = &game.players[Colour::White];
    let has_names = !black.given_name.is_empty() || !white.given_name.is_empty();
    let are_of_one_kind = discriminant(&black.kind) == discriminant(&white.kind);
    !game.given_title.is_empty() && !has_names && are_of_one_kind
}

fn cell(
    column: SortColumn,
    record: &Record,
    game: &GameOverview,
    started: Option<&When>,
) -> String {
    match column {
        SortColumn::Black if is_title_only(game) => game.given_title.clone(),
        SortColumn::Black => game.players[Colour::Black].listed_name(),
        SortColumn::White => game.players[Colour::White].listed_name(),
        SortColumn::BlackRating => game.players[Colour::Black].rank.clone(),
        SortColumn::WhiteRating => game.players[Colour::White].rank.clone(),
        SortColumn::Result => score(ResultKind::of(record)).into(),
        SortColumn::Moves => game.moves.to_string(),
        SortColumn::Opening => match Opening::upright(&record.game, record.end()) {
            Some((opening, _)) => words::opening(opening),
            None => String::new(),
        },
        SortColumn::Event if is_title_only(game) => one_line(&record.details.event).into(),
        SortColumn::Event => words::dotted(&[&game.given_title, &one_line(&record.details.event)]),
        SortColumn::Date => started.map(When::date).unwrap_or_default(),
    }
}

fn score(result: ResultKind) -> &'static str {
    match result {
        ResultKind::BlackWon => "1–0",
        ResultKind::WhiteWon => "0–1",
        ResultKind::Draw => "½–½",
        ResultKind::Unfinished => "–",
    }
}
