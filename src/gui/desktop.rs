//! Joins the window, the app and the runtime.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use gomoku_app::cursor::Input;
use gomoku_app::screens::{self, Nav};
use gomoku_app::{App, Event, Notice, Now};
use gomoku_runtime::{Runtime, System};
use gomoku_store::{Folders, OpenedStore, Settings, Store, WindowSize};
use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, LogicalSize, PlatformError, Timer, TimerMode};

use super::port::Port;
use super::{art, fonts, ui, views};

/// A window any larger would only use up the memory.
const LONGEST_SIDE: u16 = 8192;
pub const AFTER_THE_FRAME: Duration = Duration::from_millis(2);

pub struct Desktop {
    pub window: ui::AppWindow,
    /// Dropped before the app, whose end would cancel the edits that are still queued.
    pub runtime: RefCell<Runtime>,
    pub app: Rc<RefCell<App>>,
    /// What the runtime has posted.
    pub inbox: Receiver<Event>,
    alarm: Timer,
    /// Whether only the board shows the last event.
    panel_lags: Cell<bool>,
    port: Port,
}

fn is_a_move(event: &Event) -> bool {
    match event {
        Event::Board(input) => matches!(input, Input::Press(_)),
        Event::Screen(screens::Event::Study(event)) => event.is_navigation(),
        _ => false,
    }
}

impl Desktop {
    pub fn new(
        folders: Folders,
        seed: u64,
        system: Arc<dyn System>,
    ) -> Result<Rc<Self>, PlatformError> {
        // A text that is laid out before this would stay blank.
        fonts::add_fallbacks();
        let window = ui::AppWindow::new()?;
        art::connect(&window);
        views::introduce(&window, &folders, &system.locale());

        let OpenedStore { store, settings, unusable_settings: unusable } =
            Store::open(folders.clone());
        match settings.window {
            Some(WindowSize::Normal(width, height)) => {
                let side = |pixels: u16, least| f32::from(pixels.min(LONGEST_SIDE)).max(least);
                let width = side(width, window.get_least_width());
                let height = side(height, window.get_least_height());
                window.window().set_size(LogicalSize::new(width, height));
            }
            Some(WindowSize::Maximised) => window.window().set_maximized(true),
            None => {}
        }
        let (log, handle, (outbox, inbox)) =
            (folders.crash_log(), window.as_weak(), mpsc::channel());
        let post = move |event| {
            // Either fails only once the window has closed.
            let _ = outbox.send(event);
            let _ = handle.upgrade_in_event_loop(|window| window.invoke_woken());
        };
        let app = Rc::new(RefCell::new(App::new(settings, seed, Now::read())));
        let desktop = Rc::new_cyclic(|weak: &Weak<Self>| {
            let weak = weak.clone();
            let deliver = Rc::new(move |event| {
                if let Some(desktop) = weak.upgrade() {
                    desktop.send(event);
                }
            });
            let port = Port { app: Rc::downgrade(&app), deliver };
            let (runtime, (alarm, panel_lags)) =
                (Runtime::new(folders, store, system, post).into(), Default::default());
            Self { window, runtime, app, inbox, alarm, panel_lags, port }
        });

        views::connect(&desktop.window, &desktop.port);
        let weak = Rc::downgrade(&desktop);
        // Each wake-up follows one event.
        desktop
            .window
            .on_woken(desktop.port.on_look(move |_| weak.upgrade()?.inbox.try_recv().ok()));
        let crash = log.take_unreported().then_some(Notice::Crashed(log.path));
        let notices = unusable.map(Notice::Settings).into_iter().chain(crash);
        notices.for_each(|notice| desktop.send(Event::Notify(notice)));
        Ok(desktop)
    }

    /// Keeps the window's size, and the clocks of a game in play.
    pub fn close(&self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor());
        let normal = WindowSize::Normal(size.width.round() as u16, size.height.round() as u16);
        let window = Some(if window.is_maximized() { WindowSize::Maximised } else { normal });
        let settings = Settings { window, ..self.app.borrow().cx.settings.clone() };
        self.send(Event::Go(Nav::Home));
        self.send(Event::Configure(settings));
    }

    pub fn send(&self, event: Event) {
        self.send_at(event, Now::read());
    }

    pub fn send_at(&self, event: Event, now: Now) {
        // The stone gets a frame of its own, as the panel's texts are slow to shape. A tick brings those.
        let is_urgent = is_a_move(&event) && !self.panel_lags.get();
        self.panel_lags.set(is_urgent);
        let effects = self.app.borrow_mut().update(event, now);
        let app = self.app.borrow();
        views::board::show(&self.window, &app);
        if !is_urgent {
            views::show(&self.window, &app);
        }
        // Left to itself, Slint would wait a whole frame before it draws.
        self.window.window().with_winit_window(|window| window.request_redraw());

        match if is_urgent { Some(now.instant + AFTER_THE_FRAME) } else { app.deadline() } {
            Some(due) => {
                let wait = due.saturating_duration_since(now.instant);
                self.alarm.start(TimerMode::SingleShot, wait, self.port.on(|| Event::Tick));
            }
            None => self.alarm.stop(),
        }
        // Hiding the window may call back.
        drop(app);
        if !self.runtime.borrow_mut().run(effects) {
            // The event loop ends with its last window.
            drop(self.window.hide());
        }
    }
}
