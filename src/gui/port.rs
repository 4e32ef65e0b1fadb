//! How the window's callbacks send events to the app.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gomoku_app::{App, Event};

/// A callback's way to the app. The window owns the callbacks, so a port holds the app only weakly,
/// and does nothing once the app has gone.
#[derive(Clone)]
pub struct Port {
    app: Weak<RefCell<App>>,
    deliver: Rc<dyn Fn(Event)>,
}

impl Port {
    pub fn new(app: &Rc<RefCell<App>>, deliver: impl Fn(Event) + 'static) -> Self {
        Self { app: Rc::downgrade(app), deliver: Rc::new(deliver) }
    }

    pub fn send(&self, event: impl Into<Event>) {
        (self.deliver)(event.into());
    }

    /// Reads something from the app's state. Returns `None` if `read` does, or if the app has gone.
    pub fn look<T>(&self, read: impl FnOnce(&App) -> Option<T>) -> Option<T> {
        read(&self.app.upgrade()?.borrow())
    }

    /// Sends the event that `make_event` builds from the app's state, if it builds one.
    pub fn send_with<E: Into<Event>>(&self, make_event: impl FnOnce(&App) -> Option<E>) {
        if let Some(event) = self.look(make_event) {
            self.send(event);
        }
    }

    /// Makes a callback that always sends the same event.
    pub fn on<E: Into<Event>>(&self, make_event: fn() -> E) -> impl Fn() + use<E> {
        let port = self.clone();
        move || port.send(make_event())
    }

    /// Makes a callback that sends an event built from its argument.
    pub fn on_value<T, E: Into<Event>>(&self, make_event: fn(T) -> E) -> impl Fn(T) + use<T, E> {
        let port = self.clone();
        move |value| port.send(make_event(value))
    }

    /// Makes a callback that sends an event built from the app's state, if one is built.
    pub fn on_look<E: Into<Event>, F: Fn(&App) -> Option<E>>(
        &self,
        make_event: F,
    ) -> impl Fn() + use<E, F> {
        let port = self.clone();
        move || port.send_with(&make_event)
    }
}
