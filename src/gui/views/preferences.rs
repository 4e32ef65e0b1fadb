use slint::ComponentHandle;

use crate::app::Event;
use crate::game::{Computer, Level, Size};
use crate::gui::desktop::Port;
use crate::gui::ui;
use crate::store::{Aids, Appearance, Pace, Settings, Side, mirror};

mirror!(Side, ui::Side { Black, White, Random });
mirror!(Appearance, ui::Appearance { System, Light, Dark });
mirror!(Pace, ui::Pace { Slow, Normal, Fast });

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let port = port.clone();
    window.global::<ui::Preferences>().on_edited(move || {
        port.send_with(|desktop| read(&desktop.window).map(Event::Configure));
    });
}

fn read(window: &ui::AppWindow) -> Option<Settings> {
    let view = window.global::<ui::Preferences>();
    let level = Level::new(view.get_level() as usize).ok()?;
    Some(Settings {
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
