//! The games that were found, and the moves that they played next.

use gomoku_app::services::library::Library;
use gomoku_library::{
    GAMES_PER_PAGE, GameCounts, GameLocation, Hit, Hits, ResultKind, SortColumn, SortOrder,
};
use gomoku_rules::{Action, Colour, Opening};
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::ui;
use crate::gui::words::{self, GameOverview, GameStatus, Victory, When, one_line};

mirror! { SortColumn, ui::Column {
    Date, Black, BlackRating, White, WhiteRating, Result, Moves, Opening, Event
} }

/// Identifies a game to the UI. A row's number would change whenever the list does.
fn name(key: &GameLocation) -> SharedString {
    slint::format!("{key:?}")
}

pub fn find<'a>(library: &'a Library, named: &str) -> Option<&'a Hit> {
    library.hits.as_ref()?.games.iter().find(|hit| name(&hit.location) == named)
}

pub fn show(window: &ui::AppWindow, library: &Library) {
    let (view, none) = (window.global::<ui::LibraryView>(), Hits::default());
    let (hits, revision) =
        library.hits.as_ref().map_or((&none, 0), |hits| (hits, library.revision));
    let (SortOrder { column, is_reversed }, ticked) = (library.order, library.ticked.len() as i32);
    let is_number = matches!(
        column,
        SortColumn::Date | SortColumn::BlackRating | SortColumn::WhiteRating | SortColumn::Moves
    );
    view.set_column(column.mirror());
    view.set_rising(is_number == is_reversed);
    if (view.get_revision(), view.get_ticked()) == (revision as i32, ticked) {
        return;
    }
    view.set_revision(revision as i32);
    view.set_ticked(ticked);
    let row =
        |hit: &Hit| ui::Hit { ticked: library.ticked.contains(&hit.location), ..describe(hit) };
    view.set_games(sync(view.get_games(), hits.games.iter().map(row)));
    view.set_page(hits.page as i32);
    view.set_page_size(GAMES_PER_PAGE as i32);
    view.set_listed(hits.listed as i32);
    view.set_score(score(hits.results));
    let imported: usize = hits.collections.iter().map(|collection| collection.games).sum();
    view.set_size((hits.own_games + imported) as i32);
    view.set_unread(hits.unread as i32);
    let next = hits.next_moves.iter().map(|next| ui::NextMove {
        point: if let Action::Place(point) = next.action {
            point.to_shared_string()
        } else {
            "".into()
        },
        score: score(next.results),
    });
    view.set_next(sync(view.get_next(), next));
}

fn score(score: GameCounts) -> ui::GameCounts {
    let [black, white, draws, _] = ResultKind::ALL.map(|finish| score.get(finish) as i32);
    ui::GameCounts { games: score.games() as i32, black, white, draws }
}

/// A file's word on the result comes first.
fn describe(Hit { location: key, outline: record, book_moves: book, .. }: &Hit) -> ui::Hit {
    let finish = ResultKind::of(record);
    let mut game = GameOverview::new(record, record.end());
    let (status, result) = match finish {
        ResultKind::BlackWon => {
            (GameStatus::Won { winner: Colour::Black, by: Victory::Five }, "1–0")
        }
        ResultKind::WhiteWon => {
            (GameStatus::Won { winner: Colour::White, by: Victory::Five }, "0–1")
        }
        ResultKind::Draw => (GameStatus::Drawn, "½–½"),
        ResultKind::Unfinished => (GameStatus::Unfinished { actor: Colour::Black }, "–"),
    };
    game.status = status;
    let black = &game.players[Colour::Black];
    let white = &game.players[Colour::White];
    let started = When::started(record);
    let when = started.as_ref().map(When::date_or_time).unwrap_or_default();
    ui::Hit {
        key: name(key),
        label: game.title().into(),
        description: slint::format!("{}, {when}", game.result()),
        title: game.given_title.as_str().into(),
        nameless: !game.given_title.is_empty()
            && black.given_name.is_empty()
            && white.given_name.is_empty()
            && std::mem::discriminant(&black.kind) == std::mem::discriminant(&white.kind),
        black: black.listed_name().into(),
        black_rank: black.rank.as_str().into(),
        white: white.listed_name().into(),
        white_rank: white.rank.as_str().into(),
        result: result.into(),
        moves: game.moves as i32,
        date: started.as_ref().map(When::date).unwrap_or_default().into(),
        opening: Opening::upright(&record.game, record.end())
            .map(|it| words::opening(it.0).into())
            .unwrap_or_default(),
        book: book.unwrap_or(0) as i32,
        ticked: false,
        event: one_line(&record.details.event),
        resumable: finish == ResultKind::Unfinished
            && !record.study
            && !matches!(key, GameLocation::Imported(_)),
    }
}
