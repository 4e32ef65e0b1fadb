//! The panel of the book screen.
//!
//! An *entry* is what the book says of one position, and its *verdict* says who wins there. In a
//! line of moves, `None` is a pass.

mod input;
mod status;

use gomoku_app::App;
use gomoku_app::screens::Screen;
use gomoku_app::screens::book::BookScreen;
use gomoku_book::{BookMove, CommentMatch};
use gomoku_catalogue::tr;
use gomoku_library::BookMetadata;
use gomoku_rules::{Colour, Point, Rule};
pub use input::connect;
use slint::{ComponentHandle, ToSharedString};

use super::analysis::{self, StoppedSearch};
use super::choices::index_of;
use super::export::{self, ExportSubject};
use super::{files, sync};
use crate::gui::mirror::Mirror;
use crate::gui::ui;
use crate::gui::words::{self, one_line};

/// Who can be marked as the winner of a position, in the order of the buttons. `None` stands for
/// undecided.
const WINNERS: [Option<Colour>; 3] = [Some(Colour::Black), None, Some(Colour::White)];

pub fn show(window: &ui::AppWindow, screen: &BookScreen, app: &App) -> ui::Page {
    files::show(window, &screen.contents);
    export::show(window, screen.export.as_ref(), ExportSubject::Book);
    analysis::show(window, &screen.analysis, screen.board.game().state(), StoppedSearch::OnlyShown);

    let view = window.global::<ui::BookView>();
    status::show(&view, screen);
    show_menu(&view, screen.editor.metadata(), app);
    show_position(&view, screen);
    view.set_can_undo(screen.editor.can_undo());
    view.set_can_redo(screen.editor.can_redo());
    view.set_search_words(screen.comment_search.words.as_str().into());
    let matches = screen.comment_search.matches.iter().map(describe_match);
    view.set_matches(sync(view.get_matches(), matches));
    ui::Page::Book
}

fn show_menu(view: &ui::BookView, metadata: &BookMetadata, app: &App) {
    view.set_name(one_line(&metadata.name));
    view.set_rule(index_of(&Rule::ALL, metadata.rule));
    view.set_is_rule_assumed(metadata.rule_is_assumed);
    view.set_is_in_use(app.cx.settings.book == Some(metadata.id.0));
    let names = other_books(app).map(|other| words::book_name(&other.name).into());
    view.set_other_books(sync(view.get_other_books(), names));
}

fn show_position(view: &ui::BookView, screen: &BookScreen) {
    let line = screen.board.shown_line().iter().map(|&point| short_name(point).into());
    view.set_line(sync(view.get_line(), line));
    view.set_moves(sync(view.get_moves(), screen.moves().iter().map(describe_move)));

    let entry = screen.entry().cloned().unwrap_or_default();
    let verdicts = WINNERS.map(|winner| words::book_verdict(winner).into());
    view.set_verdicts(sync(view.get_verdicts(), verdicts));
    view.set_verdict(index_of(&WINNERS, entry.verdict.map(|verdict| verdict.winner)));
    view.set_label(entry.label.into());
    view.set_comment(entry.comment.into());
}

/// The user's books, without the one that is open.
fn other_books(app: &App) -> impl Iterator<Item = &BookMetadata> {
    let open_book = match app.screen() {
        Screen::Book(screen) => Some(screen.editor.metadata().id),
        _ => None,
    };
    app.library.books().iter().filter(move |book| Some(book.id) != open_book)
}

fn describe_move(next: &BookMove) -> ui::BookMove {
    let entry = next.entry;
    let name = words::point_or_pass(next.point);
    let label = one_line(&entry.label);
    let winner = entry.verdict.map(|verdict| verdict.winner);
    let verdict = if winner.is_some() { words::book_verdict(winner) } else { String::new() };
    let games =
        if entry.games > 0 { words::game_count(entry.games as usize) } else { String::new() };
    ui::BookMove {
        point: next.point.map(|point| point.to_shared_string()).unwrap_or_default(),
        description: words::dotted(&[&name, &label, &verdict]).into(),
        name: name.into(),
        label,
        comment: one_line(&entry.comment),
        is_decided: winner.is_some(),
        winner: winner.map(Mirror::mirror).unwrap_or_default(),
        statistics: words::dotted(&[&verdict, &games]).into(),
    }
}

fn describe_match(found: &CommentMatch) -> ui::CommentMatch {
    let moves = if found.line.is_empty() { tr!("Start") } else { spell_line(&found.line) };
    ui::CommentMatch { text: one_line(&found.text), moves: moves.into() }
}

/// A move in a line of moves: its point, or a dash for a pass.
fn short_name(point: Option<Point>) -> String {
    match point {
        Some(point) => point.to_string(),
        None => "–".into(),
    }
}

fn spell_line(line: &[Option<Point>]) -> String {
    let names: Vec<_> = line.iter().copied().map(short_name).collect();
    names.join(" ")
}
