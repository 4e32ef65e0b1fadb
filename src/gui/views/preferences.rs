//! Binds each setting to the property of the same name.

use std::num::NonZeroU16;
use std::time::Duration;

use gomoku_app::Event;
use gomoku_catalogue::Locale;
use gomoku_engine::Engine;
use gomoku_rules::TimeControl;
use gomoku_rules::{Level, OpeningRule, Rule, Size, Style};
use gomoku_store::{Appearance, ColourChoice, Language, PlaybackSpeed, Preset, Settings};
use slint::{ComponentHandle, ModelRc, SharedString, VecModel};

use super::info::{index_of, item_at};
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui::{self, ClockKind};
use crate::gui::{fonts, words};

mirror!(ColourChoice, ui::Side { Black, White, Random });
mirror!(Appearance, ui::Appearance { System, Light, Dark });
mirror!(PlaybackSpeed, ui::Pace { Slow, Normal, Fast });

pub fn introduce(window: &ui::AppWindow, system_locale: &str) {
    let (view, names) =
        (window.global::<ui::Preferences>(), Locale::all().iter().map(|it| it.name.into()));
    view.set_languages(ModelRc::new(VecModel::from_iter(names)));
    view.set_cores(Engine::cores() as i32);
    view.set_system_locale(system_locale.into());
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let (view, weak, presets) =
        (window.global::<ui::Preferences>(), window.as_weak(), port.clone());
    view.on_edited(port.on_look(move |app| {
        read(&weak.upgrade()?.global(), app.cx.settings.clone()).map(Event::Configure)
    }));
    view.on_apply_preset(move |index| {
        presets.send_with(|app| {
            Some(Event::Configure(Preset::ALL[index as usize].apply(&app.cx.settings)))
        });
    });
}

pub fn show(window: &ui::AppWindow, settings: &Settings) {
    let view = window.global::<ui::Preferences>();
    write(&view, settings);
    view.set_preset(Preset::of(settings).map_or(-1, |preset| preset as i32));
    let locale = settings.language.locale(&view.get_system_locale());
    locale.make_current();
    let place =
        Locale::all().iter().position(|other| other.code == locale.code).unwrap_or(0) as i32;
    if view.get_locale() != place {
        view.set_locale(place);
        view.set_font(fonts::family(locale).unwrap_or_default().into());
        // It fails only under Slint's live preview, which has no translations.
        let _ = slint::select_bundled_translation(locale.code);
    }
    view.set_terms(words::terms(settings.rule, settings.size, settings.opening_rule).into());
    view.set_strength(words::strength(settings.computer()).into());
}

fn read(view: &ui::Preferences, mut settings: Settings) -> Option<Settings> {
    settings.level = Shown::read(view.get_level())?;
    settings.style = Shown::read(view.get_style())?;
    settings.ponders = Shown::read(view.get_ponders())?;
    settings.colour = Shown::read(view.get_colour())?;
    settings.rule = Shown::read(view.get_rule())?;
    settings.size = Shown::read(view.get_size())?;
    settings.sound = Shown::read(view.get_sound())?;
    settings.motion = Shown::read(view.get_motion())?;
    settings.theme = Shown::read(view.get_theme())?;
    settings.move_numbers = Shown::read(view.get_move_numbers())?;
    settings.speed = Shown::read(view.get_speed())?;
    settings.show_threats = Shown::read(view.get_show_threats())?;
    settings.warnings = Shown::read(view.get_warnings())?;
    settings.hint_steps = Shown::read(view.get_hint_steps())?;
    settings.aids_offered = Shown::read(view.get_aids_offered())?;
    settings.opening_rule = Shown::read(view.get_opening_rule())?;
    settings.clock = Shown::read(view.get_clock())?;
    settings.engine_seconds = Shown::read(view.get_engine_seconds())?;
    settings.engine_threads = Shown::read(view.get_engine_threads())?;
    settings.engine_megabytes = Shown::read(view.get_engine_megabytes())?;
    settings.analysis_lines = Shown::read(view.get_analysis_lines())?;
    settings.language = Shown::read(view.get_language())?;
    settings.confirm_stones = Shown::read(view.get_confirm_stones())?;
    settings.name = Shown::read(view.get_name())?;
    settings.other_names = Shown::read(view.get_other_names())?;
    settings.book = Shown::read(view.get_book())?;
    Some(settings)
}

fn write(view: &ui::Preferences, settings: &Settings) {
    view.set_level(settings.level.show(view.get_level()));
    view.set_style(settings.style.show(view.get_style()));
    view.set_ponders(settings.ponders.show(view.get_ponders()));
    view.set_colour(settings.colour.show(view.get_colour()));
    view.set_rule(settings.rule.show(view.get_rule()));
    view.set_size(settings.size.show(view.get_size()));
    view.set_sound(settings.sound.show(view.get_sound()));
    view.set_motion(settings.motion.show(view.get_motion()));
    view.set_theme(settings.theme.show(view.get_theme()));
    view.set_move_numbers(settings.move_numbers.show(view.get_move_numbers()));
    view.set_speed(settings.speed.show(view.get_speed()));
    view.set_show_threats(settings.show_threats.show(view.get_show_threats()));
    view.set_warnings(settings.warnings.show(view.get_warnings()));
    view.set_hint_steps(settings.hint_steps.show(view.get_hint_steps()));
    view.set_aids_offered(settings.aids_offered.show(view.get_aids_offered()));
    view.set_opening_rule(settings.opening_rule.show(view.get_opening_rule()));
    view.set_clock(settings.clock.show(view.get_clock()));
    view.set_engine_seconds(settings.engine_seconds.show(view.get_engine_seconds()));
    view.set_engine_threads(settings.engine_threads.show(view.get_engine_threads()));
    view.set_engine_megabytes(settings.engine_megabytes.show(view.get_engine_megabytes()));
    view.set_analysis_lines(settings.analysis_lines.show(view.get_analysis_lines()));
    view.set_language(settings.language.show(view.get_language()));
    view.set_confirm_stones(settings.confirm_stones.show(view.get_confirm_stones()));
    view.set_name(settings.name.show(view.get_name()));
    view.set_other_names(settings.other_names.show(view.get_other_names()));
    view.set_book(settings.book.show(view.get_book()));
}

/// The type of a setting, which Slint holds as a `Ui`.
trait Shown<Ui>: Sized {
    fn show(&self, old: Ui) -> Ui;
    fn read(value: Ui) -> Option<Self>;
}

macro_rules! shown {
    ($($type:ty as $ui:ty: $show:expr, $read:expr;)+) => {$(
        impl Shown<$ui> for $type {
            fn show(&self, old: $ui) -> $ui {
                ($show as fn(Self, $ui) -> $ui)(self.clone(), old)
            }

            fn read(value: $ui) -> Option<Self> {
                ($read as fn($ui) -> Option<Self>)(value)
            }
        }
    )+};
    ($($type:ty as $ui:ty),+) => { shown!($($type as $ui: |it, _| it.mirror(), |it| Some(it.mirror());)+); };
}

shown!(ColourChoice as ui::Side, Appearance as ui::Appearance, PlaybackSpeed as ui::Pace);
shown! {
    bool as bool: |it, _| it, Some;
    String as SharedString: |it, _| it.into(), |it| Some(it.into());
    Level as i32: |it, _| it.get() as i32, |it| Level::new(it as usize).ok();
    Size as i32: |it, _| it.get() as i32, |it| Size::new(it as usize).ok();
    NonZeroU16 as i32: |it, _| it.get().into(), |it| NonZeroU16::new(it as u16);
    Style as i32: |it, _| index_of(&Style::ALL, it), |index| item_at(&Style::ALL, index);
    Rule as i32: |it, _| index_of(&Rule::ALL, it), |index| item_at(&Rule::ALL, index);
    OpeningRule as i32: |it, _| index_of(&OpeningRule::ALL, it), |index| item_at(&OpeningRule::ALL, index);
    Language as i32: |it, _| index_of(&Language::ALL, it), |index| item_at(&Language::ALL, index);
    Option<u32> as i32: |it, _| it.unwrap_or(0) as i32, |it| Some((it != 0).then_some(it as u32));
    Option<TimeControl> as ui::Clock: show_clock, |it| Some(read_clock(&it));
}

/// The other kind of clock keeps its times, for when it is chosen again.
fn show_clock(clock: Option<TimeControl>, old: ui::Clock) -> ui::Clock {
    let int = |seconds: u64| seconds.try_into().unwrap_or(i32::MAX);
    match clock {
        None => ui::Clock { kind: ClockKind::None, ..old },
        Some(TimeControl::Move(each)) => {
            ui::Clock { kind: ClockKind::Move, each: int(each.as_secs()), ..old }
        }
        Some(TimeControl::Game { total, increment }) => ui::Clock {
            kind: ClockKind::Game,
            total: int(total.as_secs()),
            increment: int(increment.as_secs()),
            ..old
        },
    }
}

pub fn read_clock(clock: &ui::Clock) -> Option<TimeControl> {
    let [total, increment, each] =
        [clock.total, clock.increment, clock.each].map(i32::unsigned_abs);
    match clock.kind {
        ClockKind::None => None,
        ClockKind::Game => Some(TimeControl::Game {
            total: Duration::from_secs(total.into()),
            increment: Duration::from_secs(increment.into()),
        }),
        ClockKind::Move => Some(TimeControl::seconds_a_move(each.into())),
    }
}
