//! The app's own file browser, which is shown where the system has no file dialog.

use std::io::ErrorKind;

use gomoku_app::Event;
use gomoku_app::services::picker::{self, Browser};
use gomoku_app::task::DialogKind;
use gomoku_catalogue::tr;
use gomoku_store::IoError;
use gomoku_store::user_files::{self, FolderEntry};
use slint::ComponentHandle;

use super::lazy::lazy;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::file_errors::{Access, disk_error};
use crate::gui::words::one_line;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::PickerView>();
    view.on_enter(port.on_value(|index| Event::Picker(picker::Event::Enter(index as usize))));
    view.on_submit(port.on_value(|text| Event::Picker(picker::Event::Submit(String::from(text)))));
    view.on_up(port.on(|| Event::Picker(picker::Event::Up)));
    view.on_accept(port.on(|| Event::Picker(picker::Event::Accept)));
    view.on_cancel(port.on(|| Event::Picker(picker::Event::Cancel)));
}

/// Opens or closes the browser's sheet. If it was opened from the settings' sheet, that sheet comes
/// back when the browser closes.
pub fn show(window: &ui::AppWindow, browser: Option<&Browser>) {
    let shell = window.global::<ui::Shell>();
    let view = window.global::<ui::PickerView>();
    if let Some(browser) = browser {
        show_folder(&view, browser);
        show_question(&view, browser);
        if shell.get_sheet() == ui::Sheet::Settings {
            view.set_has_replaced_settings(true);
        }
        shell.set_sheet(ui::Sheet::Picker);
    } else if view.get_has_replaced_settings() {
        view.set_has_replaced_settings(false);
        shell.set_sheet(ui::Sheet::Settings);
    } else if shell.get_sheet() == ui::Sheet::Picker {
        shell.set_sheet(ui::Sheet::None);
    }
}

fn show_folder(view: &ui::PickerView, browser: &Browser) {
    view.set_folder(one_line(&user_files::display_name(&browser.folder)));
    view.set_path(one_line(&browser.folder.to_string_lossy()));
    view.set_has_parent(browser.folder.parent().is_some());
    view.set_entries(lazy(view.get_entries(), &browser.entries, describe));
}

fn describe(entry: &FolderEntry) -> ui::FolderEntry {
    ui::FolderEntry {
        name: one_line(&user_files::display_name(&entry.path)),
        is_folder: entry.is_folder,
    }
}

/// Shows what the user is asked for: the title, the buttons, the suggested name and any warning.
fn show_question(view: &ui::PickerView, browser: &Browser) {
    let title = match browser.kind {
        DialogKind::File | DialogKind::Files => tr!("Open a file"),
        DialogKind::Folder => tr!("Choose a folder"),
        DialogKind::Save(_) => tr!("Save as"),
    };
    let submit_label = match browser.kind {
        DialogKind::File | DialogKind::Files | DialogKind::Folder => tr!("Open"),
        DialogKind::Save(_) => tr!("Save"),
    };
    let accept_label = match browser.kind {
        DialogKind::Files => tr!("All files in this folder"),
        DialogKind::Folder => tr!("Choose this folder"),
        DialogKind::Save(_) if browser.replacing.is_some() => tr!("Replace"),
        DialogKind::File | DialogKind::Save(_) => String::new(),
    };
    let suggestion = match &browser.kind {
        DialogKind::Save(name) => name.as_str(),
        DialogKind::File | DialogKind::Files | DialogKind::Folder => "",
    };
    let wants_folder = browser.kind == DialogKind::Folder;

    view.set_title(title.into());
    view.set_submit_label(submit_label.into());
    view.set_accept_label(accept_label.into());
    view.set_is_accept_primary(wants_folder || browser.replacing.is_some());
    view.set_wants_folder(wants_folder);
    view.set_suggestion(suggestion.into());
    view.set_warning(warning(browser).unwrap_or_default().into());
}

/// What is wrong with the last path that was entered.
fn warning(browser: &Browser) -> Option<String> {
    if let Some(error) = &browser.error {
        return Some(refusal(&browser.kind, error));
    }
    let name = one_line(&user_files::display_name(browser.replacing.as_ref()?));
    Some(tr!("“{}” exists. Replace it, or choose another name.", name))
}

fn refusal(kind: &DialogKind, error: &IoError) -> String {
    match kind {
        DialogKind::Save(_) => {
            tr!("Nothing can be saved there: {}.", disk_error(error, Access::Write))
        }
        DialogKind::Folder if error.kind == ErrorKind::NotFound => {
            tr!("That cannot be opened: {}.", tr!("there is no such folder"))
        }
        DialogKind::File | DialogKind::Files | DialogKind::Folder => {
            tr!("That cannot be opened: {}.", disk_error(error, Access::Read))
        }
    }
}
