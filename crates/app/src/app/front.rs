//! Passes events to the screen in front, through the handlers of its [`Behaviour`].

use super::App;
use crate::context::Context;
use crate::pending::Owner;
use crate::screens::{self, Behaviour, Nav, Screen};
use crate::stack::OpenScreen;

impl App {
    /// The handlers of the screen in front. The library's screen has no state of its own, so it
    /// uses those of the library service.
    pub(super) fn front_behaviour(&self) -> Option<&dyn Behaviour> {
        match self.screen() {
            Screen::Library => Some(&self.library),
            screen => screen.behaviour(),
        }
    }

    /// The handlers of the screen in front, together with the context to call them with.
    pub(super) fn front_behaviour_mut(&mut self) -> Option<(&mut dyn Behaviour, &mut Context)> {
        let OpenScreen { id, screen } = self.stack.front_mut()?;
        match screen {
            Screen::Library => Some((&mut self.library, self.cx.for_owner(Owner::Library))),
            screen => Some((screen.behaviour_mut()?, self.cx.for_owner(Owner::Screen(*id)))),
        }
    }

    pub(super) fn update_screen(&mut self, event: screens::Event) -> Option<Nav> {
        let OpenScreen { id, screen } = self.stack.front_mut()?;
        screen.update(event, self.cx.for_owner(Owner::Screen(*id)))
    }

    /// Closes what is open within the screen. If nothing is, it asks to go back.
    pub(super) fn escape(&mut self) -> Option<Nav> {
        let has_closed_something =
            self.front_behaviour_mut().is_some_and(|(screen, cx)| screen.escape(cx));
        if has_closed_something { None } else { Some(Nav::Back) }
    }
}
