//! The screens, and the stack that leads from one to the next. No screen knows another.

pub mod book;
pub mod learn;
pub mod library;
pub mod online;
pub mod play;
pub mod study;

use std::sync::Arc;
use std::time::Instant;

use book::OpenBook;
use gomoku_coach::course::{self, Lesson};
use gomoku_library::Cover;
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, Game, State};
use gomoku_store::opened::{Contents, Games};
use gomoku_store::{GameId, Settings};
use learn::{Drill, Hub, LessonScreen, Placement, Plan, Practice, Reviewing, Tab};
use library::Library;
use online::Online;
use play::{Bout, Mode, Play, Standpoint, Terms};
use study::{Document, Study};

use super::aim::Input;
use super::context::Context;
use super::notice::Notice;
use super::pending::Reply;
use super::scene::Scene;
use super::task::Edit;

pub enum Screen {
    Home,
    /// The state of each of these two is in [`Screens`].
    Library,
    Online,
    Play(Box<Play>),
    Study(Box<Study>),
    Book(Box<OpenBook>),
    Review(Box<Reviewing>),
    Practice(Box<Practice>),
    Lesson(Box<LessonScreen>),
    Placement(Box<Placement>),
    Drill(Box<Drill>),
    Learn(Box<Hub>),
}

/// A screen to open, and what it opens on.
pub enum Route {
    Learn(Tab),
    Library,
    /// The library, with all games that reach the position at this game's cursor.
    Find(Box<Game>),
    Online,
    NewGame(Mode),
    Resume(GameId),
    /// A new game between the players of this one, in the other seats.
    Rematch(Box<Record>),
    Spar(Box<Bout>),
    /// The study board, with these moves added at the record's cursor.
    Variation(Box<Record>, Vec<Action>),
    /// With the file that it was opened from, and what is to be merged into it.
    Book(Box<book::Opening>),
    BlankStudy,
    /// The study board, with a saved game or a copy of any record. It opens at the position, and turned
    /// as that lies, if the game has it in any symmetry.
    Saved(GameId, Option<Box<State>>),
    Copy(Box<Record>, Option<Box<State>>),
    Replay(GameId, Box<Record>),
    File(Games, Arc<Contents>),
    Review(Box<Record>),
    Practice(Plan),
    Lesson(Arc<Lesson>),
    Placement,
    /// From the game's cursor, for the player who has this colour.
    Drill(Box<Game>, Colour),
    /// Against the lowest level, with all the coach's help.
    CoachedGame,
}

pub enum Nav {
    Push(Route),
    /// In the place of the screen in front.
    Replace(Route),
    /// Straight above the home screen.
    Reset(Route),
    Back,
    /// Back to the screen whose position was played out, which takes these moves as a variation.
    Adopt(Box<Record>, Vec<Action>),
    /// Back, and the book that was open is deleted.
    RemoveBook(Cover),
    Home,
    /// Stays here, but closes what is behind and may hold this game: it would save over a change.
    Release(GameId),
}

macro_rules! events {
    ($($screen:ident($type:ty)),+) => {
        /// What only one screen understands.
        pub enum Event { $($screen($type)),+ }

        $(impl From<$type> for super::Event {
            fn from(event: $type) -> Self {
                Self::Screen(Event::$screen(event))
            }
        })+
    };
}

events!(
    Play(play::Event),
    Study(study::Event),
    Book(book::Event),
    Learn(learn::Event),
    Library(library::Event),
    Online(online::Event)
);

/// What any screen can be asked. A screen leaves out what it has no use for.
#[allow(unused_variables)]
trait Behaviour {
    fn scene(&self, settings: &Settings) -> Option<Scene<'_>> {
        None
    }
    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        None
    }
    /// Each steps back within the screen, and says whether it could.
    fn back(&mut self) -> bool {
        false
    }
    fn escape(&mut self, cx: &mut Context) -> bool {
        false
    }
    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        None
    }
    fn deadline(&self, cx: &Context) -> Option<Instant> {
        None
    }
    fn tick(&mut self, cx: &mut Context) {}
    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {}
    /// What is played out from here.
    fn standpoint(&self, settings: &Settings) -> Option<Standpoint> {
        Some(Standpoint { record: Record::study(self.scene(settings)?.game.clone()), guide: None })
    }
    /// Says whether the screen has a tree, and has added these moves to it.
    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        false
    }
    /// Makes sure that the screen's games are on the disk.
    fn keep(&self, cx: &mut Context) {}
    /// The screen has come to the front, or has left it.
    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {}
}

/// The [`Behaviour`] of a screen, if it has any. With `mut` after it, as a mutable borrow.
macro_rules! behaviour {
    ($screen:expr, $screens:expr $(, $mut:tt)?) => {
        match $screen {
            Screen::Home => None,
            Screen::Library => Some(&$($mut)? $screens.library as &$($mut)? dyn Behaviour),
            Screen::Online => Some(&$($mut)? $screens.online as _),
            Screen::Play(it) => Some(&$($mut)? **it as _),
            Screen::Study(it) => Some(&$($mut)? **it as _),
            Screen::Book(it) => Some(&$($mut)? **it as _),
            Screen::Review(it) => Some(&$($mut)? **it as _),
            Screen::Practice(it) => Some(&$($mut)? **it as _),
            Screen::Lesson(it) => Some(&$($mut)? **it as _),
            Screen::Placement(it) => Some(&$($mut)? **it as _),
            Screen::Drill(it) => Some(&$($mut)? **it as _),
            Screen::Learn(it) => Some(&$($mut)? **it as _),
        }
    };
}

#[derive(Default)]
pub struct Screens {
    /// Above the home screen.
    stack: Vec<Screen>,
    /// It outlives its screen, so that a search is still there after a look at a game, and an import
    /// goes on meanwhile.
    pub library: Library,
    /// It outlives its screen too, since an online game cannot be paused.
    pub online: Online,
    /// A match whose screen was left, for as long as it has to go on.
    away: Option<Box<Play>>,
}

impl Screens {
    pub fn front(&self) -> &Screen {
        self.stack.last().unwrap_or(&Screen::Home)
    }

    /// What Back leads to.
    pub fn behind(&self) -> &Screen {
        self.stack.iter().nth_back(1).unwrap_or(&Screen::Home)
    }

    pub fn standpoint(&self, settings: &Settings) -> Option<Standpoint> {
        behaviour!(self.front(), self)?.standpoint(settings)
    }

    pub(super) fn spar(&self, terms: Terms, settings: &Settings) -> Option<Nav> {
        let from = self.standpoint(settings)?;
        Some(Nav::Push(Route::Spar(Bout { from, terms }.into())))
    }

    /// Whether nobody is playing, and no screen has slow work of its own.
    pub(super) fn are_at_leisure(&self) -> bool {
        let is_busy = match self.front() {
            Screen::Play(play) => play.state().outcome().is_none(),
            Screen::Study(_) | Screen::Book(_) | Screen::Review(_) | Screen::Library => true,
            _ => false,
        };
        !is_busy && self.away.is_none() && !self.online.is_playing()
    }

    pub(super) fn scene(&self, settings: &Settings) -> Option<Scene<'_>> {
        behaviour!(self.front(), self)?.scene(settings)
    }

    pub(super) fn deadline(&self, cx: &Context) -> Option<Instant> {
        let front = behaviour!(self.front(), self).and_then(|it| it.deadline(cx));
        let away = self.away.as_ref().and_then(|it| it.deadline(cx));
        [front, away, self.online.deadline(cx)].into_iter().flatten().min()
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match (event, self.stack.last_mut().unwrap_or(&mut Screen::Home)) {
            (Event::Play(event), Screen::Play(it)) => it.update(event, cx),
            (Event::Study(event), Screen::Study(it)) => it.update(event, cx),
            (Event::Book(event), Screen::Book(it)) => it.update(event, cx),
            (Event::Study(event), Screen::Book(it)) => it.update(book::Event::of_study(event)?, cx),
            (Event::Learn(event), Screen::Review(it)) => it.update(event, cx),
            (Event::Learn(event), Screen::Practice(it)) => it.update(event, cx),
            (Event::Learn(event), Screen::Lesson(it)) => it.update(event, cx),
            (Event::Learn(event), Screen::Placement(it)) => it.update(event, cx),
            (Event::Learn(event), Screen::Drill(it)) => it.update(event, cx),
            (Event::Learn(event), Screen::Learn(it)) => it.update(event),
            (Event::Library(event), _) => self.library.update(event, cx),
            (Event::Online(event), _) => self.online.update(event, cx),
            // Meant for a screen that has been left.
            _ => None,
        }
    }

    pub(super) fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        self.front_mut()?.input(input, cx)
    }

    pub(super) fn escape(&mut self, cx: &mut Context) -> Option<Nav> {
        (!self.front_mut().is_some_and(|it| it.escape(cx))).then_some(Nav::Back)
    }

    pub(super) fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        self.tend_away(cx, |play, cx| drop(play.hear(reply, cx)));
        self.online.hear(reply, cx);
        self.library.hear(reply, cx).or_else(|| self.local_front_mut()?.hear(reply, cx))
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.tend_away(cx, Play::tick);
        self.online.tick(cx);
        self.local_front_mut().into_iter().for_each(|it| it.tick(cx));
    }

    pub(super) fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {
        self.online.follow_settings(before, cx);
        self.local_front_mut().into_iter().for_each(|it| it.follow_settings(before, cx));
    }

    pub(super) fn keep(&self, cx: &mut Context) {
        self.away.iter().for_each(|play| play.keep(cx));
        self.stack.iter().filter_map(|it| behaviour!(it, self)).for_each(|it| it.keep(cx));
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        if let Some(Screen::Play(play)) = self.stack.last_mut() {
            play.pause(cx);
        }
    }

    /// For what any screen can open, such as a file. Only a list is worth going back to.
    pub(super) fn open_anywhere(&self, route: Route) -> Nav {
        if matches!(self.front(), Screen::Library | Screen::Learn(_)) {
            Nav::Push(route)
        } else {
            Nav::Reset(route)
        }
    }

    /// Says whether another screen has come to the front.
    pub(super) fn go(&mut self, nav: Nav, cx: &mut Context) -> bool {
        let below = self.stack.len().saturating_sub(1);
        let (kept, route) = match nav {
            Nav::Push(route) => (self.stack.len(), Some(route)),
            Nav::Replace(route) => (below, Some(route)),
            Nav::Reset(route) => (0, Some(route)),
            Nav::Back if self.stack.is_empty() => return false,
            Nav::Back if self.front_mut().is_some_and(|it| it.back()) => return false,
            Nav::Back => (below, None),
            Nav::Adopt(record, moves) => {
                self.go(Nav::Back, cx);
                if !self.front_mut().is_some_and(|it| it.adopt(&moves, cx)) {
                    self.go(Nav::Push(Route::Variation(record, moves)), cx);
                }
                return true;
            }
            Nav::RemoveBook(cover) => {
                self.library.edit(Edit::RemoveBook(cover), cx);
                (below, None)
            }
            Nav::Home => (0, None),
            Nav::Release(id) => {
                self.away.take_if(|play| play.id == id);
                self.close_hidden_studies();
                return false;
            }
        };
        match route {
            Some(Route::Online) if matches!(self.front(), Screen::Online) => return false,
            Some(Route::Online) | None => {}
            Some(_) if self.online.is_playing() => {
                cx.notices.show(Notice::SeatedOnline);
                return false;
            }
            Some(_) => {}
        }
        // Only one study board waits behind the library, and none that may hold the game opened.
        let is_crowded = matches!(route, Some(Route::Find(_) | Route::Saved(..)));
        let Ok(next) = route.map(|route| self.open(route, cx).ok_or(())).transpose() else {
            return false;
        };
        self.front_mut().into_iter().for_each(|it| it.set_shown(false, cx));
        self.library.is_stepping = false;
        for left in self.stack.split_off(kept) {
            behaviour!(&left, self).into_iter().for_each(|it| it.keep(cx));
            if let Screen::Play(play) = left {
                self.away = Some(play);
            }
        }
        if is_crowded {
            self.close_hidden_studies();
        }
        // The engine has one game to think about.
        self.away
            .take_if(|play| !play.goes_on_unattended() || matches!(next, Some(Screen::Play(_))));
        // A hidden screen of a book would not show the edits made in the new one.
        if matches!(next, Some(Screen::Book(_))) {
            self.close_hidden(|screen| matches!(screen, Screen::Book(_)));
        }
        self.stack.extend(next);
        self.front_mut().into_iter().for_each(|it| it.set_shown(true, cx));
        true
    }

    /// `None` if there is nothing to show.
    fn open(&mut self, route: Route, cx: &mut Context) -> Option<Screen> {
        let play = |play: Play| Screen::Play(play.into());
        let study = |document, at: Option<Box<State>>| {
            Screen::Study(Study::new(document, at.as_deref()).into())
        };
        Some(match route {
            Route::Learn(tab) => Screen::Learn(Hub::open(tab, cx).into()),
            Route::Library => Screen::Library,
            Route::Online => Screen::Online,
            Route::Find(game) => {
                self.library.find(&game);
                Screen::Library
            }
            Route::NewGame(mode) => play(Play::start(mode, cx)),
            Route::Resume(id) => match self.away.take_if(|play| play.id == id) {
                Some(going_on) => Screen::Play(going_on),
                // Playing on in a study would cut off its variations.
                None if cx.recent.get(id)?.study => self.open(Route::Saved(id, None), cx)?,
                None => play(Play::resume(id, cx.recent.get(id)?.clone(), cx)),
            },
            Route::Rematch(old) => play(Play::rematch(&old, cx)),
            Route::Spar(bout) => play(Play::spar(*bout, cx)?),
            Route::Variation(record, moves) => {
                let mut study = Study::new(Document::copy(*record), None);
                study.adopt(&moves, cx);
                Screen::Study(study.into())
            }
            Route::Book(opening) => Screen::Book(OpenBook::new(*opening, cx).into()),
            Route::BlankStudy => study(Document::blank(cx), None),
            Route::Saved(id, None) if !cx.recent.get(id)?.study => {
                self.open(Route::Replay(id, cx.recent.get(id)?.clone().into()), cx)?
            }
            Route::Saved(id, at) => study(Document::saved(id, cx.recent.get(id)?.clone()), at),
            Route::Copy(record, at) => study(Document::copy(*record), at),
            Route::Replay(id, record) => {
                Screen::Study(Study::replay(Document::saved(id, *record)).into())
            }
            Route::File(games, contents) => Screen::Study(Study::of_file(games, contents)?.into()),
            Route::Review(record) => Screen::Review(Reviewing::start(*record, cx).into()),
            Route::Practice(Plan::Today) if cx.progress.is_blank() => {
                self.open(Route::Lesson(course::find(course::FIRST_LESSON)?), cx)?
            }
            Route::Practice(plan) => Screen::Practice(Practice::start(plan, cx)?.into()),
            Route::Lesson(lesson) => Screen::Lesson(LessonScreen::at(lesson, 0, cx).into()),
            Route::Placement => Screen::Placement(Placement::start()?.into()),
            Route::Drill(game, colour) => Screen::Drill(Drill::start(*game, colour, cx)?.into()),
            Route::CoachedGame => play(Play::coached(cx)),
        })
    }

    fn front_mut(&mut self) -> Option<&mut dyn Behaviour> {
        behaviour!(self.stack.last_mut()?, self, mut)
    }

    /// The screen in front, unless it is the online one, which is tended wherever it is.
    fn local_front_mut(&mut self) -> Option<&mut dyn Behaviour> {
        if matches!(self.front(), Screen::Online) { None } else { self.front_mut() }
    }

    /// Every edit in them is saved already.
    fn close_hidden_studies(&mut self) {
        self.close_hidden(|screen| matches!(screen, Screen::Study(_)));
    }

    fn close_hidden(&mut self, is_closed: fn(&Screen) -> bool) {
        let front = self.stack.pop();
        self.stack.retain(|screen| !is_closed(screen));
        self.stack.extend(front);
        self.stack
            .dedup_by(|one, other| matches!((one, other), (Screen::Library, Screen::Library)));
    }

    fn tend_away(&mut self, cx: &mut Context, tend: impl FnOnce(&mut Play, &mut Context)) {
        if let Some(play) = &mut self.away {
            tend(play, cx);
        }
        self.away.take_if(|play| !play.goes_on_unattended());
    }
}
