//! Keeps the settings and the properties of the global `Preferences` in step. Each setting has a
//! property of the same name.

use std::num::NonZeroU16;
use std::time::Duration;

use gomoku_app::Event;
use gomoku_app::online::terms_of_new_game;
use gomoku_catalogue::Locale;
use gomoku_engine::Engine;
use gomoku_rules::{Level, OpeningRule, Rule, Size, Style, TimeControl};
use gomoku_store::{Appearance, ColourChoice, Language, PlaybackSpeed, Preset, Settings};
use slint::{ComponentHandle, ModelRc, VecModel};

use super::choices::{index_of, item_at};
use super::sync;
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui::{self, ClockKind};
use crate::gui::{fonts, words};

mirror!(ColourChoice, ui::Side { Black, White, Random });
mirror!(Appearance, ui::Appearance { System, Light, Dark });
mirror!(PlaybackSpeed, ui::Pace { Slow, Normal, Fast });

/// Sets what never changes.
pub fn introduce(window: &ui::AppWindow, system_locale: &str) {
    let view = window.global::<ui::Preferences>();
    let languages = Locale::all().iter().map(|locale| locale.name.into());
    view.set_languages(ModelRc::new(VecModel::from_iter(languages)));
    view.set_cores(Engine::cores() as i32);
    view.set_system_locale(system_locale.into());
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::Preferences>();
    let weak_window = window.as_weak();
    view.on_edited(port.on_look(move |app| {
        let window = weak_window.upgrade()?;
        let settings = read(&window.global(), &app.cx.settings)?;
        Some(Event::Configure(settings))
    }));
    let port = port.clone();
    view.on_apply_preset(move |index| {
        port.send_with(|app| {
            let preset = item_at(&Preset::ALL, index)?;
            Some(Event::Configure(preset.apply(&app.cx.settings)))
        });
    });
}

pub fn show(window: &ui::AppWindow, settings: &Settings) {
    let view = window.global::<ui::Preferences>();
    write(&view, settings);
    set_language(&view, settings.language.locale(&view.get_system_locale()));
    view.set_preset(Preset::of(settings).map_or(-1, |preset| index_of(&Preset::ALL, preset)));
    let preset_names = Preset::ALL.map(|preset| words::preset(preset).into());
    view.set_preset_names(sync(view.get_preset_names(), preset_names));
    view.set_terms(words::online::terms_and_clock(terms_of_new_game(settings)).into());
    view.set_strength(words::strength(settings.computer()).into());
    view.set_rule_summary(words::rule_summary(settings.rule).into());
    view.set_opening_rule_summary(words::opening_rule_summary(settings.opening_rule).into());
}

/// Makes `locale` the language of all texts, both Rust's and the markup's.
fn set_language(view: &ui::Preferences, locale: &'static Locale) {
    locale.make_current();
    let index =
        Locale::all().iter().position(|other| other.code == locale.code).unwrap_or(0) as i32;
    if view.get_locale() != index {
        view.set_locale(index);
        view.set_font(fonts::family(locale).unwrap_or_default().into());
        // This fails only under Slint's live preview, which has no translations.
        let _ = slint::select_bundled_translation(locale.code);
    }
}

/// The settings as the window has them, with those that it does not show taken from `old`. Returns
/// `None` if a value is out of range.
fn read(view: &ui::Preferences, old: &Settings) -> Option<Settings> {
    let positive = |number: i32| NonZeroU16::new(number as u16);
    let book = view.get_book();
    Some(Settings {
        level: Level::new(view.get_level() as usize).ok()?,
        style: item_at(&Style::ALL, view.get_style())?,
        ponders: view.get_ponders(),
        colour: view.get_colour().mirror(),
        // The markup has 0 for no book.
        book: (book != 0).then_some(book as u32),
        show_threats: view.get_show_threats(),
        warnings: view.get_warnings(),
        hint_steps: view.get_hint_steps(),
        aids_offered: view.get_aids_offered(),

        rule: item_at(&Rule::ALL, view.get_rule())?,
        opening_rule: item_at(&OpeningRule::ALL, view.get_opening_rule())?,
        size: Size::new(view.get_size() as usize).ok()?,
        clock: read_clock(&view.get_clock()),

        engine_seconds: positive(view.get_engine_seconds())?,
        engine_threads: positive(view.get_engine_threads())?,
        engine_megabytes: positive(view.get_engine_megabytes())?,
        analysis_lines: positive(view.get_analysis_lines())?,

        language: item_at(&Language::ALL, view.get_language())?,
        name: view.get_name().into(),
        other_names: view.get_other_names().into(),
        theme: view.get_theme().mirror(),
        sound: view.get_sound(),
        motion: view.get_motion(),
        confirm_stones: view.get_confirm_stones(),
        move_numbers: view.get_move_numbers(),
        speed: view.get_speed().mirror(),
        ..old.clone()
    })
}

/// Copies the settings into the window's properties.
fn write(view: &ui::Preferences, settings: &Settings) {
    view.set_level(settings.level.get() as i32);
    view.set_style(index_of(&Style::ALL, settings.style));
    view.set_ponders(settings.ponders);
    view.set_colour(settings.colour.mirror());
    view.set_book(settings.book.unwrap_or(0) as i32);
    view.set_show_threats(settings.show_threats);
    view.set_warnings(settings.warnings);
    view.set_hint_steps(settings.hint_steps);
    view.set_aids_offered(settings.aids_offered);

    view.set_rule(index_of(&Rule::ALL, settings.rule));
    view.set_opening_rule(index_of(&OpeningRule::ALL, settings.opening_rule));
    view.set_size(settings.size.get() as i32);
    view.set_clock(updated_clock(view.get_clock(), settings.clock));

    view.set_engine_seconds(settings.engine_seconds.get().into());
    view.set_engine_threads(settings.engine_threads.get().into());
    view.set_engine_megabytes(settings.engine_megabytes.get().into());
    view.set_analysis_lines(settings.analysis_lines.get().into());

    view.set_language(index_of(&Language::ALL, settings.language));
    view.set_name(settings.name.as_str().into());
    view.set_other_names(settings.other_names.as_str().into());
    view.set_theme(settings.theme.mirror());
    view.set_sound(settings.sound);
    view.set_motion(settings.motion);
    view.set_confirm_stones(settings.confirm_stones);
    view.set_move_numbers(settings.move_numbers);
    view.set_speed(settings.speed.mirror());
}

/// Returns the fields that are `shown`, updated to `clock`. The times of the other kind of clock
/// are kept, for when that kind is chosen again.
fn updated_clock(shown: ui::Clock, clock: Option<TimeControl>) -> ui::Clock {
    let seconds = |time: Duration| time.as_secs().try_into().unwrap_or(i32::MAX);
    match clock {
        None => ui::Clock { kind: ClockKind::None, ..shown },
        Some(TimeControl::Move(each)) => {
            ui::Clock { kind: ClockKind::Move, each: seconds(each), ..shown }
        }
        Some(TimeControl::Game { total, increment }) => ui::Clock {
            kind: ClockKind::Game,
            total: seconds(total),
            increment: seconds(increment),
            ..shown
        },
    }
}

/// The time control that the markup's fields stand for. `None` is a game with no clock.
pub fn read_clock(clock: &ui::Clock) -> Option<TimeControl> {
    let time = |seconds: i32| Duration::from_secs(seconds.unsigned_abs().into());
    match clock.kind {
        ClockKind::None => None,
        ClockKind::Move => Some(TimeControl::Move(time(clock.each))),
        ClockKind::Game => {
            Some(TimeControl::Game { total: time(clock.total), increment: time(clock.increment) })
        }
    }
}
