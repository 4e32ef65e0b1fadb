//! Opening, pasting and exporting, and what the open file holds.

use encoding_rs::Encoding;
use gomoku_app::screens::Screen;
use gomoku_app::screens::study::{self, Export, Study};
use gomoku_app::services::picker::Purpose;
use gomoku_app::{App, Event};
use gomoku_record::{ExportFormat, Loss, WriteError};
use gomoku_rules::Colour;
use gomoku_store::{FileContents, FileIssueKind, FileOrText, GameSummary};
use slint::winit_030::winit::event::WindowEvent;
use slint::winit_030::{EventResult, WinitWindowAccessor};
use slint::{ComponentHandle, ToSharedString};

use super::info;
use super::lazy::lazy;
use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui::{self, ExportState};
use crate::gui::words::file_errors;
use crate::gui::words::one_line;

mirror!(ExportFormat, ui::Target { Ron, Sgf, Psq, Lib, Pos, Contest, Moves, Png, Svg, Gif, Html });
mirror! { Loss, ui::Loss {
    OtherGames, Variations, End, Passes, SetUp, Removals, Comments, Labels, Marks, Properties, Findings,
    Players, Ranks, Profiles, Result, Rule, Title, Date, Details, Opening, Times, Characters, CodePage, Lettering, Oversize
} }

fn study(app: &App) -> Option<&Study> {
    if let Screen::Study(study) = app.screen() { Some(study) } else { None }
}

fn export(app: &App) -> Option<&Export> {
    match app.screen() {
        Screen::Book(book) => book.export.as_ref(),
        _ => study(app)?.export.as_ref(),
    }
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::FilesView>();
    view.on_open(port.on(|| Event::Pick(Purpose::Open)));
    view.on_paste(port.on(|| Event::Paste));
    view.on_show_game(port.on_value(|index: i32| study::Event::ShowGame(index.max(0) as usize)));
    view.on_prepare(port.on_value(|it: ui::Target| study::Event::Prepare(it.mirror())));
    view.on_save_as(port.on_look(|app| export(app)?.purpose().map(Event::Pick)));
    let (list, drops) = (port.clone(), port.clone());
    view.on_reopen(move |label| {
        let reopen = |path| {
            Event::Open(FileOrText::File { path, encoding: Encoding::for_label(label.as_bytes()) })
        };
        list.send_with(|app| match app.screen() {
            Screen::Book(book) => book.contents.path.clone().map(reopen),
            _ => study(app)?.contents.path.clone().map(reopen),
        });
    });
    window.window().on_winit_window_event(move |_, event| {
        if let WindowEvent::DroppedFile(path) = event {
            drops.send(Event::Open(FileOrText::file(path.clone())));
        }
        EventResult::Propagate
    });
}

pub fn show_reading(window: &ui::AppWindow, app: &App) {
    let fetched = study(app).filter(|it| it.fetching.is_some()).map(|it| it.contents.name());
    let name = fetched.or_else(|| app.files.reading().map(String::from)).unwrap_or_default();
    window.global::<ui::FilesView>().set_reading(one_line(&name));
}

pub fn show(window: &ui::AppWindow, study: &Study) {
    show_contents(window, &study.contents);
    window.global::<ui::FilesView>().set_current(study.current as i32);
    show_export(window, study.export.as_ref());
}

pub fn show_contents(window: &ui::AppWindow, contents: &FileContents) {
    let view = window.global::<ui::FilesView>();
    let flaws = contents.issues.iter().map(|issue| match &issue.kind {
        FileIssueKind::Warning(warning) => file_errors::warning_and_its_cost(warning).into(),
        FileIssueKind::GameLeftOut(error) => {
            file_errors::game_left_out(issue.game_number, error).into()
        }
    });
    view.set_name(one_line(&contents.name()));
    view.set_encoding(contents.encoding.map_or("", Encoding::name).into());
    view.set_games(lazy(view.get_games(), &contents.games, summarise));
    view.set_flaws(sync(view.get_flaws(), flaws));
    view.set_flaw_count(contents.issue_count as i32);
    view.set_incomplete(contents.is_incomplete);
}

pub fn show_export(window: &ui::AppWindow, export: Option<&Export>) {
    let (view, shell) = (window.global::<ui::FilesView>(), window.global::<ui::Shell>());
    let Some(export) = export else {
        // Another file may be dropped or pasted under the sheet.
        if shell.get_sheet() == ui::Sheet::Export {
            shell.set_sheet(ui::Sheet::None);
        }
        return;
    };
    view.set_export_encoding(export.encoding.map_or("", Encoding::name).into());
    let (state, losses) = match &export.made {
        None => (ExportState::Preparing, None),
        Some(Ok((_, losses))) => (ExportState::Ready, Some(losses)),
        Some(Err(WriteError::Size(_))) => (ExportState::WrongSize, None),
        Some(Err(WriteError::TooLarge)) => (ExportState::TooLarge, None),
        Some(Err(WriteError::SetUp)) => (ExportState::NoSetUp, None),
        Some(Err(WriteError::Io(error))) => {
            view.set_export_fault(error.to_shared_string());
            (ExportState::Failed, None)
        }
    };
    view.set_target(export.target.mirror());
    view.set_export_state(state);
    view.set_losses(sync(
        view.get_losses(),
        losses.into_iter().flatten().map(|&loss| loss.mirror()),
    ));
}

fn summarise(game: &GameSummary) -> ui::GameSummary {
    ui::GameSummary {
        title: one_line(&game.title),
        black: one_line(&game.players[Colour::Black]),
        white: one_line(&game.players[Colour::White]),
        date: one_line(&game.date),
        moves: game.moves as i32,
        result: info::standing(game.verdict),
    }
}
