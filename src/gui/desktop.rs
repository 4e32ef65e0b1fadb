//! Joins the window, the app and the runtime.
//!
//! Every event takes one path, through [`Desktop::send`]: the app handles it, the views show the
//! new state, and the runtime carries out the effects.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use gomoku_app::cursor::Input;
use gomoku_app::screens::{self, Nav};
use gomoku_app::{App, Event, Notice, Now};
use gomoku_runtime::{Runtime, System};
use gomoku_store::{Folders, OpenedStore, Settings, Store, WindowSize};
use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, LogicalSize, PlatformError, Timer, TimerMode};

use super::port::Port;
use super::{art, fonts, ui, views};

/// A stored size of the window is cut to this. Any larger would only use up the memory.
const LONGEST_SIDE: u16 = 8192;
/// A timer that is set this far ahead fires after the frame that is about to be drawn.
pub const AFTER_THE_FRAME: Duration = Duration::from_millis(2);

/// The running app, with its window and its threads.
pub struct Desktop {
    pub window: ui::AppWindow,
    /// This field stands before `app` so that it is dropped first. Dropping the app would cancel
    /// the edits that the runtime still has queued.
    pub runtime: RefCell<Runtime>,
    pub app: Rc<RefCell<App>>,
    /// The events that the runtime's threads have posted.
    pub inbox: Receiver<Event>,
    /// Sends the app its next [`Event::Tick`].
    tick_timer: Timer,
    /// Whether the board shows the last event, and the rest of the window does not yet.
    is_panel_behind: Cell<bool>,
    /// What the window's callbacks send their events through.
    port: Port,
}

impl Desktop {
    /// Opens the user's files and makes the window. `seed` decides all that the app does at random.
    pub fn new(
        folders: Folders,
        seed: u64,
        system: Arc<dyn System>,
    ) -> Result<Rc<Self>, PlatformError> {
        // This comes first, since a text that is laid out without its font stays blank.
        fonts::add_fallbacks();
        let window = ui::AppWindow::new()?;
        art::connect(&window);
        views::introduce(&window, &folders, &system.locale());

        let OpenedStore { store, settings, unusable_settings } = Store::open(folders.clone());
        if let Some(size) = settings.window {
            restore_size(&window, size);
        }
        let crash_log = folders.crash_log();
        let (to_inbox, inbox) = mpsc::channel();
        let runtime = Runtime::new(folders, store, system, post_and_wake(to_inbox, &window));
        let app = Rc::new(RefCell::new(App::new(settings, seed, Now::read())));
        let desktop = Rc::new_cyclic(|desktop| Self {
            port: Self::port_to(desktop.clone(), &app),
            window,
            runtime: RefCell::new(runtime),
            app,
            inbox,
            tick_timer: Timer::default(),
            is_panel_behind: Cell::new(false),
        });
        desktop.connect();

        if let Some(unusable) = unusable_settings {
            desktop.send(Event::Notify(Notice::Settings(unusable)));
        }
        if crash_log.take_unreported() {
            desktop.send(Event::Notify(Notice::Crashed(crash_log.path)));
        }
        Ok(desktop)
    }

    fn port_to(desktop: Weak<Self>, app: &Rc<RefCell<App>>) -> Port {
        Port::new(app, move |event| {
            if let Some(desktop) = desktop.upgrade() {
                desktop.send(event);
            }
        })
    }

    fn connect(self: &Rc<Self>) {
        views::connect(&self.window, &self.port);
        let desktop = Rc::downgrade(self);
        // The window is woken once for each event that is posted, so one event is taken here.
        self.window.on_woken(move || {
            if let Some(desktop) = desktop.upgrade()
                && let Ok(event) = desktop.inbox.try_recv()
            {
                desktop.send(event);
            }
        });
    }

    /// Saves the window's size, and leaves the screen so that a game in play saves its clocks.
    pub fn close(&self) {
        let size = current_size(self.window.window());
        let settings = Settings { window: Some(size), ..self.app.borrow().cx.settings.clone() };
        self.send(Event::Go(Nav::Home));
        self.send(Event::Configure(settings));
    }

    pub fn send(&self, event: Event) {
        self.send_at(event, Now::read());
    }

    /// Handles `event` as if it came at `now`, which lets a test skip time.
    pub fn send_at(&self, event: Event, now: Now) {
        // The panel's texts are slow to shape, so a move gets a frame in which only the board
        // changes. The tick after that frame brings the panel up to date.
        let is_board_only = is_a_move(&event) && !self.is_panel_behind.get();
        self.is_panel_behind.set(is_board_only);

        let effects = self.app.borrow_mut().update(event, now);
        views::board::show(&self.window, &self.app.borrow());
        if is_board_only {
            self.schedule_tick(Some(now.instant + AFTER_THE_FRAME), now);
        } else {
            views::show(&self.window, &self.app.borrow());
            self.schedule_tick(self.app.borrow().deadline(), now);
        }
        // Left to itself, Slint would wait a whole frame before it draws.
        self.window.window().with_winit_window(|window| window.request_redraw());

        let keeps_running = self.runtime.borrow_mut().run(effects);
        if !keeps_running {
            // The event loop ends with its last window. If hiding fails, the user can only try
            // again.
            let _ = self.window.hide();
        }
    }

    fn schedule_tick(&self, due: Option<Instant>, now: Now) {
        match due {
            Some(due) => {
                let wait = due.saturating_duration_since(now.instant);
                self.tick_timer.start(TimerMode::SingleShot, wait, self.port.on(|| Event::Tick));
            }
            None => self.tick_timer.stop(),
        }
    }
}

/// Makes the function with which any thread posts an event to the window's thread.
fn post_and_wake(
    inbox: Sender<Event>,
    window: &ui::AppWindow,
) -> impl Fn(Event) + Send + Sync + use<> {
    let window = window.as_weak();
    move |event| {
        // Either of these fails only once the window has closed.
        let _ = inbox.send(event);
        let _ = window.upgrade_in_event_loop(|window| window.invoke_woken());
    }
}

/// Whether `event` places a stone, or steps through a game.
fn is_a_move(event: &Event) -> bool {
    match event {
        Event::Board(input) => matches!(input, Input::Press(_)),
        Event::Screen(screens::Event::Study(event)) => event.is_navigation(),
        _ => false,
    }
}

fn restore_size(window: &ui::AppWindow, size: WindowSize) {
    match size {
        WindowSize::Maximised => window.window().set_maximized(true),
        WindowSize::Normal(width, height) => {
            let width = f32::from(width.min(LONGEST_SIDE)).max(window.get_least_width());
            let height = f32::from(height.min(LONGEST_SIDE)).max(window.get_least_height());
            window.window().set_size(LogicalSize::new(width, height));
        }
    }
}

fn current_size(window: &slint::Window) -> WindowSize {
    if window.is_maximized() {
        return WindowSize::Maximised;
    }
    let size = window.size().to_logical(window.scale_factor());
    WindowSize::Normal(size.width.round() as u16, size.height.round() as u16)
}
