//! Hands each task's reply to the screen or the service that started the task.

use super::App;
use crate::notice::Notice;
use crate::pending::{Owner, Reply, ScreenId};
use crate::screens::{self, Behaviour, Nav, Screen, study};
use crate::services::files::FileOutcome;

impl App {
    /// Delivers a reply, and returns the change of screen that it calls for, if any.
    pub(super) fn deliver(&mut self, reply: Reply) -> Option<Nav> {
        let cx = self.cx.for_owner(reply.owner);
        match reply.owner {
            Owner::Screen(id) => return self.deliver_to_screen(id, reply),
            Owner::Library => return self.library.on_reply(reply, cx),
            Owner::Online => self.online.on_reply(reply, cx),
            Owner::Files => return self.deliver_to_files(reply),
            Owner::Adjudicator => self.adjudicator.on_reply(reply, cx),
            Owner::BackgroundReview => self.background_review.on_reply(reply, cx),
            Owner::BookSaves => cx.on_book_saved(reply),
            Owner::Quit => self.quitting.on_reply(reply, cx),
            Owner::Picker => {
                if let Some(picked) = self.picker.on_reply(reply, cx) {
                    self.use_paths(picked);
                }
            }
            Owner::EngineTrial => {
                if let Some(trial) = &mut self.engine_trial
                    && let Some(settings) = trial.on_reply(reply, cx)
                {
                    self.configure(settings);
                }
            }
        }
        None
    }

    /// The screen may be hidden, or be the *unattended* game, which was left while the computer was
    /// choosing its move. A reply for a screen that has been closed is dropped.
    fn deliver_to_screen(&mut self, id: ScreenId, reply: Reply) -> Option<Nav> {
        let open = self.stack.iter_mut().chain(&mut self.unattended).find(|open| open.id == id)?;
        let nav = open.screen.behaviour_mut()?.on_reply(reply, &mut self.cx);
        self.drop_stopped_game();
        // A screen that is out of sight may not lead the user anywhere.
        nav.filter(|_| self.stack.is_front(id))
    }

    fn deliver_to_files(&mut self, reply: Reply) -> Option<Nav> {
        match self.files.on_reply(reply, &mut self.cx)? {
            FileOutcome::Read(route) => return Some(self.nav_from_anywhere(route)),
            // The study board has a place of its own for this message.
            FileOutcome::Written { name } if matches!(self.screen(), Screen::Study(_)) => {
                self.update_screen(screens::Event::Study(study::Event::Exported(name)));
            }
            FileOutcome::Written { name } => self.cx.notices.show(Notice::Exported(name)),
        }
        None
    }
}
