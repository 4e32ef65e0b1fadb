//! Opening, pasting and dropping files, and what the open file holds.

use encoding_rs::Encoding;
use gomoku_app::screens::{Screen, study};
use gomoku_app::services::picker::Purpose;
use gomoku_app::{App, Event};
use gomoku_catalogue::tr;
use gomoku_rules::Colour;
use gomoku_store::{FileContents, FileIssue, FileIssueKind, FileOrText, GameSummary};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, SharedString};

use super::choices::on_index;
use super::lazy::lazy;
use super::sync;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::{self, file_errors, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::FilesView>();
    view.on_open(port.on(|| Event::Pick(Purpose::Open)));
    view.on_paste(port.on(|| Event::Paste));
    view.on_show_game(on_index(port, study::Event::ShowGame));
    view.on_reopen({
        let port = port.clone();
        move |encoding_name| port.send_with(|app| reopen(app, &encoding_name))
    });

    let port = port.clone();
    window.window().on_winit_window_event(move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            port.send(Event::Open(FileOrText::file(path.clone())));
        }
        EventResult::Propagate
    });
}

/// The event that reads the open file again, as text in the named encoding.
fn reopen(app: &App, encoding_name: &str) -> Option<Event> {
    let contents = match app.screen() {
        Screen::Study(study) => &study.file.contents,
        Screen::Book(book) => &book.contents,
        _ => return None,
    };
    let path = contents.path.clone()?;
    let encoding = Encoding::for_label(encoding_name.as_bytes());
    Some(Event::Open(FileOrText::File { path, encoding }))
}

/// Shows the name of the file that is being read, on any screen.
pub fn show_file_being_read(window: &ui::AppWindow, app: &App) {
    let name = match app.screen() {
        Screen::Study(study) if study.file.is_loading() => one_line(&study.file.contents.name()),
        _ => one_line(app.files.reading().unwrap_or_default()),
    };
    window.global::<ui::FilesView>().set_being_read(name);
}

pub fn show(window: &ui::AppWindow, contents: &FileContents) {
    let view = window.global::<ui::FilesView>();
    view.set_name(one_line(&contents.name()));
    view.set_encoding(contents.encoding.map_or("", Encoding::name).into());
    view.set_games(lazy(view.get_games(), &contents.games, describe_game));
    view.set_issues(sync(view.get_issues(), contents.issues.iter().map(describe_issue)));
    view.set_issue_count(contents.issue_count as i32);
    view.set_is_incomplete(contents.is_incomplete);
}

fn describe_issue(issue: &FileIssue) -> SharedString {
    let sentence = match &issue.kind {
        FileIssueKind::Warning(warning) => file_errors::warning_and_its_cost(warning),
        FileIssueKind::GameLeftOut(error) => file_errors::game_left_out(issue.game_number, error),
    };
    sentence.into()
}

fn describe_game(game: &GameSummary) -> ui::FileGame {
    let black = one_line(&game.players[Colour::Black]);
    let white = one_line(&game.players[Colour::White]);
    let title = if black.is_empty() && white.is_empty() {
        one_line(&game.title)
    } else {
        tr!("{} vs {}", black, white).into()
    };
    let result = game.result.map(words::game_result).unwrap_or_default();
    let summary = words::dotted(&[&result, &words::move_count(game.moves), &one_line(&game.date)]);
    ui::FileGame { title, summary: summary.into() }
}
