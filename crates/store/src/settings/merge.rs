//! Merges one window's changes to the settings with those that other windows have saved.

use super::{OnlineSeat, Settings};

/// Returns the `saved` settings, with each change that this window made in going from `old` to
/// `new`.
pub fn merge(saved: Settings, old: &Settings, new: &Settings) -> Settings {
    Settings {
        version: saved.version,
        level: pick(saved.level, &old.level, &new.level),
        style: pick(saved.style, &old.style, &new.style),
        ponders: pick(saved.ponders, &old.ponders, &new.ponders),
        colour: pick(saved.colour, &old.colour, &new.colour),
        rule: pick(saved.rule, &old.rule, &new.rule),
        size: pick(saved.size, &old.size, &new.size),
        sound: pick(saved.sound, &old.sound, &new.sound),
        motion: pick(saved.motion, &old.motion, &new.motion),
        theme: pick(saved.theme, &old.theme, &new.theme),
        move_numbers: pick(saved.move_numbers, &old.move_numbers, &new.move_numbers),
        speed: pick(saved.speed, &old.speed, &new.speed),
        show_threats: pick(saved.show_threats, &old.show_threats, &new.show_threats),
        warnings: pick(saved.warnings, &old.warnings, &new.warnings),
        hint_steps: pick(saved.hint_steps, &old.hint_steps, &new.hint_steps),
        aids_offered: pick(saved.aids_offered, &old.aids_offered, &new.aids_offered),
        opening_rule: pick(saved.opening_rule, &old.opening_rule, &new.opening_rule),
        clock: pick(saved.clock, &old.clock, &new.clock),
        engines: pick(saved.engines, &old.engines, &new.engines),
        engine_seconds: pick(saved.engine_seconds, &old.engine_seconds, &new.engine_seconds),
        engine_threads: pick(saved.engine_threads, &old.engine_threads, &new.engine_threads),
        engine_megabytes: pick(
            saved.engine_megabytes,
            &old.engine_megabytes,
            &new.engine_megabytes,
        ),
        analysis_lines: pick(saved.analysis_lines, &old.analysis_lines, &new.analysis_lines),
        language: pick(saved.language, &old.language, &new.language),
        confirm_stones: pick(saved.confirm_stones, &old.confirm_stones, &new.confirm_stones),
        name: pick(saved.name, &old.name, &new.name),
        other_names: pick(saved.other_names, &old.other_names, &new.other_names),
        book: pick(saved.book, &old.book, &new.book),
        online_seat: pick(saved.online_seat, &old.online_seat, &new.online_seat),
        online_hosts: merge_hosts(saved.online_hosts, &new.online_hosts),
        mutes_chat: pick(saved.mutes_chat, &old.mutes_chat, &new.mutes_chat),
        window: pick(saved.window, &old.window, &new.window),
    }
}

/// Returns the new value if this window has changed it, and otherwise the saved one.
fn pick<T: Clone + PartialEq>(saved: T, old: &T, new: &T) -> T {
    if new == old { saved } else { new.clone() }
}

/// Keeps the hosts of every window, since a player who loses a host's token cannot return to their
/// games there.
fn merge_hosts(saved: Vec<OnlineSeat>, new: &[OnlineSeat]) -> Vec<OnlineSeat> {
    let added: Vec<_> = new.iter().filter(|host| !saved.contains(host)).cloned().collect();
    [saved, added].concat()
}
