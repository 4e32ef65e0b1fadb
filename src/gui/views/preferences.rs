use std::time::Duration;

use slint::ComponentHandle;

use crate::app::Event;
use crate::game::{Computer, Level, OpeningRule, Size, TimeControl};
use crate::gui::desktop::Port;
use crate::gui::language;
use crate::gui::ui::{self, ClockKind};
use crate::store::{Aids, Appearance, Language, Pace, Preset, Settings, Side, mirror};

mirror!(Side, ui::Side { Black, White, Random });
mirror!(Appearance, ui::Appearance { System, Light, Dark });
mirror!(Language, ui::Language { System, English, Chinese });
mirror!(Pace, ui::Pace { Slow, Normal, Fast });

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let (view, edits, presets) = (window.global::<ui::Preferences>(), port.clone(), port.clone());
    view.on_edited(move || {
        edits.send_with(|it| read(&it.window, it.app.borrow().settings()).map(Event::Configure));
    });
    view.on_apply_preset(move |index| {
        let preset = Preset::ALL[index as usize];
        presets.send_with(|it| Some(Event::Configure(preset.apply(it.app.borrow().settings()))));
    });
}

fn duration(seconds: i32) -> Duration {
    Duration::from_secs(seconds.unsigned_abs().into())
}

fn seconds(time: Duration) -> i32 {
    time.as_secs().try_into().unwrap_or(i32::MAX)
}

fn read(window: &ui::AppWindow, old: &Settings) -> Option<Settings> {
    let view = window.global::<ui::Preferences>();
    let level = Level::new(view.get_level() as usize).ok()?;
    let mut engines = old.engines.clone();
    engines.move_time = duration(view.get_engine_seconds());
    Some(Settings {
        engines,
        language: view.get_language().into(),
        confirm: view.get_confirm(),
        window: old.window,
        opening: *OpeningRule::ALL.get(view.get_opening() as usize)?,
        clock: match view.get_clock() {
            ClockKind::None => None,
            ClockKind::Game => Some(TimeControl::Game {
                total: duration(view.get_game_seconds()),
                increment: duration(view.get_increment()),
            }),
            ClockKind::Move => Some(TimeControl::Move(duration(view.get_move_seconds()))),
        },
        computer: Computer { level, style: view.get_style().into() },
        side: view.get_side().into(),
        rule: view.get_rule().into(),
        size: Size::new(view.get_lines() as usize).ok()?,
        sound: view.get_sound(),
        motion: view.get_motion(),
        appearance: view.get_appearance().into(),
        numbers: view.get_numbers(),
        pace: view.get_pace().into(),
        aids: Aids {
            threats: view.get_threats(),
            warnings: view.get_warnings(),
            hint_steps: view.get_hint_steps(),
            offered: view.get_aids_offered(),
        },
    })
}

pub fn show(window: &ui::AppWindow, settings: &Settings) {
    let view = window.global::<ui::Preferences>();
    view.set_level(settings.computer.level.get() as i32);
    view.set_style(settings.computer.style.into());
    view.set_side(settings.side.into());
    view.set_rule(settings.rule.into());
    view.set_lines(settings.size.get() as i32);
    view.set_opening(settings.opening as i32);
    view.set_preset(Preset::of(settings).map_or(-1, |preset| preset as i32));
    view.set_engine_seconds(seconds(settings.engines.move_time));
    view.set_clock(match settings.clock {
        None => ClockKind::None,
        Some(TimeControl::Game { total, increment }) => {
            view.set_game_seconds(seconds(total));
            view.set_increment(seconds(increment));
            ClockKind::Game
        }
        Some(TimeControl::Move(time)) => {
            view.set_move_seconds(seconds(time));
            ClockKind::Move
        }
    });
    let is_chinese = language::is_chinese(settings.language);
    if view.get_chinese() != is_chinese {
        view.set_chinese(is_chinese);
        language::select(settings.language);
    }
    view.set_language(settings.language.into());
    view.set_confirm(settings.confirm);
    view.set_sound(settings.sound);
    view.set_motion(settings.motion);
    view.set_appearance(settings.appearance.into());
    view.set_numbers(settings.numbers);
    view.set_pace(settings.pace.into());
    view.set_threats(settings.aids.threats);
    view.set_warnings(settings.aids.warnings);
    view.set_hint_steps(settings.aids.hint_steps);
    view.set_aids_offered(settings.aids.offered);
}
