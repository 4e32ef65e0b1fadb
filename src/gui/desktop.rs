//! Joins the window, the app and its workers.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use slint::winit_030::WinitWindowAccessor;
use slint::{ComponentHandle, LogicalSize, PlatformError, SharedString, Timer, TimerMode};

use super::sound::Speaker;
use super::system::System;
use super::{art, language, ui, views};
use crate::app::library::Librarian;
use crate::app::tutor::Inquiry;
use crate::app::{Analyst, App, Disk, Effect, Event, Notice, Now, Post, Searcher, play, study};
use crate::store::{Folders, Settings, Store, WindowSize};

/// A window any larger would only use up the memory.
const LONGEST_SIDE: u16 = 8192;
const AFTER_THE_FRAME: Duration = Duration::from_millis(2);

pub struct Desktop {
    pub window: ui::AppWindow,
    pub app: RefCell<App>,
    /// What the workers have posted.
    pub inbox: Receiver<Event>,
    searcher: Searcher,
    analyst: Analyst,
    disk: Disk,
    librarian: Librarian,
    coach: Box<dyn Fn(Inquiry)>,
    speaker: Speaker,
    system: System,
    post: Post,
    alarm: Timer,
    /// Whether only the board shows the last event.
    panel_lags: Cell<bool>,
    port: Port,
}

/// How the window's callbacks reach the app, without keeping it alive.
#[derive(Clone)]
pub struct Port(Weak<Desktop>);

impl Port {
    pub fn send(&self, event: Event) {
        self.send_with(|_| Some(event));
    }

    /// Sends the event, if any, that `make` finds from a look at the window and the app.
    pub fn send_with(&self, make: impl FnOnce(&Desktop) -> Option<Event>) {
        if let Some(desktop) = self.0.upgrade()
            && let Some(event) = make(&desktop)
        {
            desktop.send(event);
        }
    }

    /// A callback that sends one kind of event.
    pub fn on(&self, event: fn() -> Event) -> impl Fn() + use<> {
        let port = self.clone();
        move || port.send(event())
    }

    /// A callback that sends each character of a text that could be part of a point, and says whether it could.
    pub fn on_typing(&self, event: fn(char) -> Event) -> impl Fn(SharedString) -> bool + use<> {
        let port = self.clone();
        move |text| {
            let fits = !text.is_empty() && text.chars().all(char::is_alphanumeric);
            text.chars().filter(|_| fits).for_each(|character| port.send(event(character)));
            fits
        }
    }

    /// A callback that sends an event made of its argument.
    pub fn on_value<T>(&self, event: fn(T) -> Event) -> impl Fn(T) + use<T> {
        let port = self.clone();
        move |value| port.send(event(value))
    }
}

fn is_a_move(event: &Event) -> bool {
    use study::Event::{Choose, Press, Seek, Sidestep};
    matches!(
        event,
        Event::Play(play::Event::Press(_))
            | Event::Study(Press(_) | Seek(_) | Sidestep(_) | Choose { .. })
    )
}

impl Desktop {
    pub fn new(folders: Folders, seed: u64, speaker: Speaker) -> Result<Rc<Self>, PlatformError> {
        // A text that is laid out before this would stay blank.
        language::add_chinese_font();
        let window = ui::AppWindow::new()?;
        art::connect(&window);
        views::introduce(&window, &folders);

        let (store, settings, trouble) = Store::open(folders.clone());
        language::select(settings.language);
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
        let (reviews, log) = (folders.reviews(), folders.crash_log());
        let (outbox, inbox) = mpsc::channel();
        let handle = window.as_weak();
        let post = move |event| {
            // Either fails only once the window has closed.
            let _ = outbox.send(event);
            let _ = handle.upgrade_in_event_loop(|window| window.invoke_woken());
        };
        let desktop = Rc::new_cyclic(|weak| Self {
            window,
            app: RefCell::new(App::new(settings, seed, Now::read())),
            inbox,
            searcher: Searcher::spawn(post.clone()),
            analyst: Analyst::spawn(post.clone()),
            system: System::new(Arc::new(post.clone())),
            post: Arc::new(post.clone()),
            librarian: Librarian::spawn(folders, Arc::new(post.clone())),
            disk: Disk::spawn(store, post.clone()),
            coach: Box::new(move |inquiry| inquiry.start(reviews.clone(), post.clone())),
            speaker,
            alarm: Timer::default(),
            panel_lags: Cell::default(),
            port: Port(weak.clone()),
        });

        views::connect(&desktop.window, &desktop.port);
        let port = desktop.port.clone();
        // Each wake-up follows one event.
        desktop.window.on_woken(move || port.send_with(|desktop| desktop.inbox.try_recv().ok()));
        if let Some(trouble) = trouble {
            desktop.send(Event::Notify(Notice::Settings(trouble)));
        }
        if log.take_news() {
            desktop.send(Event::Notify(Notice::Crashed(log.0)));
        }
        Ok(desktop)
    }

    /// Keeps the window's size, and the clocks of a game in play.
    pub fn close(&self) {
        let window = self.window.window();
        let size = window.size().to_logical(window.scale_factor());
        let normal = WindowSize::Normal(size.width.round() as u16, size.height.round() as u16);
        let window = Some(if window.is_maximized() { WindowSize::Maximised } else { normal });
        let settings = Settings { window, ..self.app.borrow().settings().clone() };
        self.send(Event::ShowHome);
        self.send(Event::Configure(settings));
    }

    pub fn send(&self, event: Event) {
        self.send_at(event, Now::read());
    }

    pub fn send_at(&self, event: Event, now: Now) {
        let is_real = self.window.window().has_winit_window();
        // The stone gets a frame of its own, as the panel's texts are slow to shape. A tick brings those.
        let is_urgent = is_real && is_a_move(&event) && !self.panel_lags.get();
        self.panel_lags.set(is_urgent);
        let effects = self.app.borrow_mut().update(event, now);
        let app = self.app.borrow();
        if is_urgent {
            views::show_board(&self.window, &app)
        } else {
            views::show(&self.window, &app)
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
        for effect in effects {
            match effect {
                Effect::Search(job) => self.searcher.ask(job),
                Effect::Analyse(job) => self.analyst.ask(job),
                Effect::Coach(inquiry) => (self.coach)(*inquiry),
                Effect::Host(host) => {
                    let post = self.post.clone();
                    thread::spawn(move || host.serve(&*post));
                }
                Effect::Disk(request) => self.disk.ask(request),
                Effect::Library(job) => self.librarian.ask(job),
                Effect::Sound(sound) => self.speaker.play(sound),
                Effect::Errand(errand) => {
                    let post = self.post.clone();
                    thread::spawn(move || post(errand()));
                }
                Effect::System(favour) => self.system.ask(favour, is_real),
                // The event loop ends with its last window.
                Effect::Quit => drop(self.window.hide()),
            }
        }
    }
}
