//! How the window's callbacks reach the app, without keeping it alive.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gomoku_app::{App, Event};

#[derive(Clone)]
pub struct Port {
    pub app: Weak<RefCell<App>>,
    pub deliver: Rc<dyn Fn(Event)>,
}

impl Port {
    pub fn send(&self, event: impl Into<Event>) {
        (self.deliver)(event.into());
    }

    pub fn look<T>(&self, look: impl FnOnce(&App) -> Option<T>) -> Option<T> {
        look(&self.app.upgrade()?.borrow())
    }

    /// Sends the event, if any, that `make` finds from a look at the app.
    pub fn send_with<E: Into<Event>>(&self, make: impl FnOnce(&App) -> Option<E>) {
        if let Some(event) = self.look(make) {
            self.send(event);
        }
    }

    /// A callback that sends one kind of event.
    pub fn on<E: Into<Event>>(&self, event: fn() -> E) -> impl Fn() + use<E> {
        let port = self.clone();
        move || port.send(event())
    }

    /// A callback that sends an event made of its argument.
    pub fn on_value<T, E: Into<Event>>(&self, event: fn(T) -> E) -> impl Fn(T) + use<T, E> {
        let port = self.clone();
        move |value| port.send(event(value))
    }

    /// A callback that sends what [`send_with`](Self::send_with) would.
    pub fn on_look<E: Into<Event>, F: Fn(&App) -> Option<E>>(
        &self,
        make: F,
    ) -> impl Fn() + use<E, F> {
        let port = self.clone();
        move || port.send_with(&make)
    }
}
