//! The chat of an online game.

use gomoku_app::online::{Event, OnlineTable};
use gomoku_store::Settings;
use slint::{ComponentHandle, SharedString};

use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::views::sync;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ChatView>();
    view.on_say(port.on_value(|text: SharedString| Event::Say(text.into())));
    view.on_toggle_mute(port.on(|| Event::ToggleMute));
}

pub fn show(window: &ui::AppWindow, table: OnlineTable, settings: &Settings) {
    let view = window.global::<ui::ChatView>();
    let is_muted = settings.mutes_chat;
    view.set_lines(sync(view.get_lines(), if is_muted { Vec::new() } else { lines(table) }));
    view.set_is_muted(is_muted);
    view.set_can_write(table.game.seat().is_some() && !is_muted);
    // A line that could not be sent goes back into the field. A new serial number tells the markup
    // so.
    let returned = &table.session.returned_chat;
    view.set_returned_line(returned.text.as_str().into());
    view.set_returned_serial(returned.serial.into());
}

/// The lines that the host has passed on, and then the user's own lines that are still being sent.
fn lines(table: OnlineTable) -> Vec<ui::ChatLine> {
    let colour_of = |seat| table.game.referee.state().colour(seat).mirror();
    let mut lines = Vec::new();
    for line in &table.game.chat {
        let text = line.text.as_str().into();
        lines.push(ui::ChatLine { colour: colour_of(line.seat), text, is_being_sent: false });
    }
    if let Some(seat) = table.game.seat() {
        for text in table.chat_being_sent() {
            lines.push(ui::ChatLine {
                colour: colour_of(seat),
                text: text.into(),
                is_being_sent: true,
            });
        }
    }
    lines
}
