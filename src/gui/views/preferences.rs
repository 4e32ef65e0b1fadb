//! Binds each setting to the property of the same name.

use std::num::NonZeroU16;
use std::time::Duration;

use gomoku_app::Event;
use gomoku_catalogue::Locale;
use gomoku_engine::Engine;
use gomoku_rules::TimeControl;
use gomoku_rules::{Level, OpeningRule, Rule, Size, Style};
use gomoku_store::{Appearance, Language, Pace, Preset, Settings, Side, with_settings};
use slint::{ComponentHandle, ModelRc, SharedString, VecModel};

use super::info::{index_of, item_at};
use crate::gui::mirror::{Mirror, mirror};
use crate::gui::port::Port;
use crate::gui::ui::{self, ClockKind};
use crate::gui::{fonts, words};

mirror!(Side, ui::Side { Black, White, Random });
mirror!(Appearance, ui::Appearance { System, Light, Dark });
mirror!(Pace, ui::Pace { Slow, Normal, Fast });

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

macro_rules! bind {
    ($($kind:ident $name:ident: $type:ty = $default:expr;)+) => {
        fn read(view: &ui::Preferences, mut settings: Settings) -> Option<Settings> {
            $(bind!($kind $name => pastey::paste!(settings.$name = Shown::read(view.[<get_ $name>]())?));)+
            Some(settings)
        }

        fn write(view: &ui::Preferences, settings: &Settings) {
            $(bind!($kind $name => pastey::paste!(view.[<set_ $name>](settings.$name.show(view.[<get_ $name>]()))));)+
        }
    };
    (shown $name:ident => $code:expr) => { $code };
    (hidden $name:ident => $code:expr) => {};
}

with_settings!(bind);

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

shown!(Side as ui::Side, Appearance as ui::Appearance, Pace as ui::Pace);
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
