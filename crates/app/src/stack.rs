//! The stack of open screens. It knows their order, and nothing of what they do.

use crate::context::Context;
use crate::pending::{Owner, ScreenId};
use crate::screens::{Behaviour, Screen};

/// A screen, with the id under which it gets its tasks' replies.
pub(crate) struct OpenScreen {
    pub id: ScreenId,
    pub screen: Screen,
}

/// The screens that are open above the home screen, which is always there.
#[derive(Default)]
pub(crate) struct Stack {
    /// The last one is in front.
    screens: Vec<OpenScreen>,
    /// This count gives each screen its id.
    screens_opened: u64,
}

impl Stack {
    /// How many screens are open above the home screen.
    pub fn height(&self) -> usize {
        self.screens.len()
    }

    pub fn front(&self) -> &Screen {
        self.screens.last().map_or(&Screen::Home, |open| &open.screen)
    }

    /// The screen in front, unless that is the home screen.
    pub fn front_mut(&mut self) -> Option<&mut OpenScreen> {
        self.screens.last_mut()
    }

    /// The screen that Back leads to.
    pub fn behind(&self) -> &Screen {
        self.screens.iter().nth_back(1).map_or(&Screen::Home, |open| &open.screen)
    }

    pub fn is_front(&self, id: ScreenId) -> bool {
        self.screens.last().is_some_and(|open| open.id == id)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut OpenScreen> {
        self.screens.iter_mut()
    }

    /// An id for a screen that is about to be opened.
    pub fn new_id(&mut self) -> ScreenId {
        self.screens_opened += 1;
        ScreenId(self.screens_opened)
    }

    pub fn push(&mut self, open: OpenScreen) {
        self.screens.push(open);
    }

    /// Takes away all but the lowest `height` screens, and returns them.
    pub fn pop_to(&mut self, height: usize) -> Vec<OpenScreen> {
        self.screens.split_off(height)
    }

    /// Closes the screens behind the front one for which `should_close` holds.
    pub fn close_hidden(&mut self, should_close: fn(&Screen) -> bool) {
        let Some(front) = self.screens.pop() else { return };
        self.screens.retain(|open| !should_close(&open.screen));
        self.screens.push(front);
        // With nothing left between two views of the library, Back would seem to do nothing.
        self.screens.dedup_by(|one, other| {
            matches!(one.screen, Screen::Library) && matches!(other.screen, Screen::Library)
        });
    }
}

impl OpenScreen {
    /// Calls one of the screen's handlers, if the screen has any state of its own.
    pub fn call(
        &mut self,
        cx: &mut Context,
        handler: impl FnOnce(&mut dyn Behaviour, &mut Context),
    ) {
        if let Some(screen) = self.screen.behaviour_mut() {
            handler(screen, cx.for_owner(Owner::Screen(self.id)));
        }
    }
}
