//! The sheet that exports the game on the study board, or a book.

use encoding_rs::Encoding;
use gomoku_app::App;
use gomoku_app::screens::export::{Event as ExportEvent, Export, ExportState};
use gomoku_app::screens::{Screen, book};
use gomoku_catalogue::tr;
use gomoku_record::ExportFormat;
use slint::{ComponentHandle, SharedString};

use super::choices::{index_of, item_at, on_choice};
use super::sync;
use crate::gui::port::Port;
use crate::gui::{ui, words};

/// The formats, in the order in which they are offered.
const FORMATS: [ExportFormat; 11] = [
    ExportFormat::Sgf,
    ExportFormat::Ron,
    ExportFormat::Lib,
    ExportFormat::Pos,
    ExportFormat::Psq,
    ExportFormat::Contest,
    ExportFormat::Moves,
    ExportFormat::Html,
    ExportFormat::Gif,
    ExportFormat::Png,
    ExportFormat::Svg,
];

/// This many of the first formats hold a tree of variations, as a book needs.
const TREE_FORMAT_COUNT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum ExportSubject {
    Game,
    Book,
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ExportView>();
    view.on_choose_format(on_choice(port, &FORMATS, ExportEvent::Prepare));
    view.on_choose_encoding(port.on_value(|name: SharedString| {
        book::Event::ExportInEncoding(Encoding::for_label(name.as_bytes()))
    }));
    view.on_save_as(port.on_look(|app| {
        let purpose = current_export(app)?.save_purpose()?;
        Some(gomoku_app::Event::Pick(purpose))
    }));
}

fn current_export(app: &App) -> Option<&Export> {
    match app.screen() {
        Screen::Study(study) => study.export.as_ref(),
        Screen::Book(book) => book.export.as_ref(),
        _ => None,
    }
}

/// The format that the sheet showed last.
pub fn last_format(window: &ui::AppWindow) -> ExportFormat {
    item_at(&FORMATS, window.global::<ui::ExportView>().get_format()).unwrap_or(FORMATS[0])
}

/// Opens the sheet, with `format` chosen.
pub fn open(window: &ui::AppWindow, port: &Port, format: ExportFormat) {
    port.send(ExportEvent::Prepare(format));
    window.global::<ui::Shell>().set_sheet(ui::Sheet::Export);
}

pub fn show(window: &ui::AppWindow, export: Option<&Export>, subject: ExportSubject) {
    let Some(export) = export else {
        // Another file may have been dropped or pasted while the sheet was open. That ends the
        // export, so the sheet has to close.
        let shell = window.global::<ui::Shell>();
        if shell.get_sheet() == ui::Sheet::Export {
            shell.set_sheet(ui::Sheet::None);
        }
        return;
    };
    let view = window.global::<ui::ExportView>();
    let formats = match subject {
        ExportSubject::Game => &FORMATS[..],
        ExportSubject::Book => &FORMATS[..TREE_FORMAT_COUNT],
    };
    view.set_formats(sync(view.get_formats(), formats.iter().copied().map(describe_format)));
    view.set_format(index_of(&FORMATS, export.format));
    view.set_has_encoding(subject == ExportSubject::Book && export.format == ExportFormat::Lib);
    view.set_encoding(export.encoding.map_or("", Encoding::name).into());

    view.set_is_ready(matches!(export.state, ExportState::Ready { .. }));
    view.set_summary(summary(&export.state, subject).into());
    let losses = match &export.state {
        ExportState::Ready { losses, .. } => {
            losses.iter().map(|&loss| words::export::loss(loss).into()).collect()
        }
        ExportState::Preparing(_) | ExportState::Failed(_) => Vec::new(),
    };
    view.set_losses(sync(view.get_losses(), losses));
}

fn describe_format(format: ExportFormat) -> ui::FormatOption {
    ui::FormatOption {
        name: words::export::format_name(format).into(),
        detail: words::export::format_detail(format).into(),
    }
}

fn summary(state: &ExportState, subject: ExportSubject) -> String {
    match state {
        ExportState::Preparing(_) => String::new(),
        ExportState::Failed(error) => words::export::write_error(error),
        ExportState::Ready { losses, .. } if losses.is_empty() => match subject {
            ExportSubject::Game => tr!("This format holds all of this game."),
            ExportSubject::Book => tr!("This format holds every line and note of the book."),
        },
        ExportState::Ready { .. } => tr!("This format cannot hold:"),
    }
}
