//! Turns the book screen's buttons, keys and fields into events.

use gomoku_app::App;
use gomoku_app::cursor::Input;
use gomoku_app::screens::Screen;
use gomoku_app::screens::book::{Change, Event as BookEvent};
use gomoku_app::services::picker::Purpose;
use gomoku_app::task::MergeSource;
use gomoku_record::ExportFormat;
use gomoku_rules::{Rule, Size};
use slint::{ComponentHandle, SharedString};

use super::{WINNERS, other_books};
use crate::gui::port::Port;
use crate::gui::ui::{self, BookCommand};
use crate::gui::views::choices::{on_choice, on_index};
use crate::gui::views::export;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::BookView>();
    view.on_step(port.on_value(|by: i32| BookEvent::Step(by as isize)));
    // A move comes as its point's name. An empty name is a pass, or no point to preview.
    view.on_preview(port.on_value(|point: SharedString| {
        gomoku_app::Event::Board(Input::Hover(point.parse().ok()))
    }));
    view.on_play(
        port.on_value(|point: SharedString| BookEvent::Change(Change::Play(point.parse().ok()))),
    );
    view.on_raise_move(on_index(port, |index| BookEvent::Change(Change::RaiseMove(index))));
    view.on_set_verdict(on_choice(port, &WINNERS, |winner| {
        BookEvent::Change(Change::MarkWinner(winner))
    }));
    view.on_set_label(
        port.on_value(|text: SharedString| BookEvent::Change(Change::Label(text.into()))),
    );
    view.on_set_comment(
        port.on_value(|text: SharedString| BookEvent::Change(Change::Comment(text.into()))),
    );
    view.on_search(port.on_value(|words: SharedString| BookEvent::SearchComments(words.into())));
    view.on_show_match(on_index(port, BookEvent::ShowMatch));
    view.on_rename(port.on_value(|name: SharedString| BookEvent::Rename(name.into())));
    view.on_set_rule(on_choice(port, &Rule::ALL, |rule| BookEvent::Change(Change::SetRule(rule))));
    view.on_merge_book({
        let port = port.clone();
        move |index| port.send_with(|app| merge_other_book(app, index as usize))
    });

    let weak_window = window.as_weak();
    let port = port.clone();
    view.on_command(move |command| {
        if let Some(window) = weak_window.upgrade() {
            run(command, &window, &port);
        }
    });
}

fn run(command: BookCommand, window: &ui::AppWindow, port: &Port) {
    let change = |change| port.send(BookEvent::Change(change));
    match command {
        // Stepping back stops at the start, however far it is asked to go.
        BookCommand::First => port.send(BookEvent::Step(isize::MIN)),
        BookCommand::Back => port.send(BookEvent::Step(-1)),
        BookCommand::Forward => port.send(BookEvent::Step(1)),
        BookCommand::Undo => change(Change::Undo),
        BookCommand::Redo => change(Change::Redo),
        BookCommand::DeleteMove => change(Change::DeleteMove),

        BookCommand::Examine => change(Change::Examine),
        BookCommand::ToggleExamination => change(Change::ToggleExamination),
        BookCommand::EndExamination => change(Change::EndExamination),

        BookCommand::StudyBranch => port.send(BookEvent::StudyBranch),
        BookCommand::FindPosition => port.send(BookEvent::FindPosition),
        BookCommand::Export => {
            if let Some(format) = port.look(usual_format) {
                export::open(window, port, format);
            }
        }
        BookCommand::MergeFile => port.send(gomoku_app::Event::Pick(Purpose::MergeIntoBook)),
        BookCommand::ToggleUse => port.send(BookEvent::ToggleUse),
        BookCommand::Remove => port.send(BookEvent::Remove),
    }
}

fn merge_other_book(app: &App, index: usize) -> Option<BookEvent> {
    let other = other_books(app).nth(index)?;
    Some(BookEvent::Merge(MergeSource::Book(other.id)))
}

/// The format that an export of the open book starts with. A RenLib file holds only a 15×15 board.
fn usual_format(app: &App) -> Option<ExportFormat> {
    let Screen::Book(screen) = app.screen() else { return None };
    let fits_renlib = screen.editor.metadata().size == Size::DEFAULT;
    Some(if fits_renlib { ExportFormat::Lib } else { ExportFormat::Sgf })
}
