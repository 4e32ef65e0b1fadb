//! The app's own file browser.

use gomoku_app::Event;
use gomoku_app::services::picker::{self, Browser};
use gomoku_app::task::DialogKind;
use gomoku_store::user_files::{self, FolderEntry};
use slint::ComponentHandle;

use super::lazy::lazy;
use super::sync;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::file_errors::{Access, disk_error};
use crate::gui::words::one_line;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::PickerView>();
    view.on_enter(port.on_value(|index| Event::Picker(picker::Event::Enter(index as usize))));
    view.on_submit(port.on_value(|text| Event::Picker(picker::Event::Submit(String::from(text)))));
    view.on_up(port.on(|| Event::Picker(picker::Event::Up)));
    view.on_agree(port.on(|| Event::Picker(picker::Event::Accept)));
    view.on_cancel(port.on(|| Event::Picker(picker::Event::Cancel)));
}

pub fn show(window: &ui::AppWindow, browser: Option<&Browser>) {
    let (shell, view) = (window.global::<ui::Shell>(), window.global::<ui::PickerView>());
    let Some(browser) = browser else {
        if view.get_over_settings() {
            view.set_over_settings(false);
            shell.set_sheet(ui::Sheet::Settings);
        } else if shell.get_sheet() == ui::Sheet::Picker {
            shell.set_sheet(ui::Sheet::None);
        }
        return;
    };
    let (want, name) = match &browser.kind {
        DialogKind::File => (ui::Want::File, ""),
        DialogKind::Files => (ui::Want::Files, ""),
        DialogKind::Folder => (ui::Want::Folder, ""),
        DialogKind::Save(name) => (ui::Want::Save, name.as_str()),
    };
    let fault = browser.fault.iter().map(|error| disk_error(error, Access::Read).into());
    let replacing = browser.replacing.as_deref().map(user_files::display_name).unwrap_or_default();
    view.set_want(want);
    view.set_suggestion(name.into());
    view.set_folder(one_line(&user_files::display_name(&browser.folder)));
    view.set_path(one_line(&browser.folder.to_string_lossy()));
    view.set_has_parent(browser.folder.parent().is_some());
    view.set_entries(lazy(view.get_entries(), &browser.entries, describe));
    view.set_fault(sync(view.get_fault(), fault));
    view.set_replacing(one_line(&replacing));
    view.set_over_settings(view.get_over_settings() || shell.get_sheet() == ui::Sheet::Settings);
    shell.set_sheet(ui::Sheet::Picker);
}

fn describe(entry: &FolderEntry) -> ui::FolderEntry {
    ui::FolderEntry {
        name: one_line(&user_files::display_name(&entry.path)),
        is_folder: entry.is_folder,
    }
}
