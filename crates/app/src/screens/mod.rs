//! The screens, each with its own state and its own events.
//!
//! No screen builds another. Its handlers return a [`Nav`], and the app opens what that asks for.

pub mod analysis;
pub mod book;
pub mod export;
pub mod game;
pub mod learn;
mod open;
pub mod study;

use std::sync::Arc;
use std::time::Instant;

use book::BookScreen;
use game::{GameMode, GameScreen, LocalGame, Sparring, SparringStart};
use gomoku_coach::course::Lesson;
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, Game, State};
use gomoku_store::{FileContents, GameId, LoadedGames, Settings};
use learn::{
    DrillScreen, LearnScreen, LearnTab, LessonScreen, PlacementTest, PracticePlan, PracticeScreen,
    ReviewScreen,
};
use study::Study;

use crate::context::Context;
use crate::cursor::Input;
use crate::pending::Reply;
use crate::scene::Scene;

/// An open screen, with its state.
pub enum Screen {
    Home,
    /// Shows [`App::library`](crate::App::library), and has no state of its own.
    Library,
    /// Shows the lists or the invitation of [`App::online`](crate::App::online), and has no state
    /// of its own.
    Lobby,
    Game(Box<GameScreen>),
    Study(Box<Study>),
    Book(Box<BookScreen>),
    Review(Box<ReviewScreen>),
    Practice(Box<PracticeScreen>),
    Lesson(Box<LessonScreen>),
    PlacementTest(Box<PlacementTest>),
    Drill(Box<DrillScreen>),
    Learn(Box<LearnScreen>),
}

/// Where to go in the stack of screens.
pub enum Nav {
    /// Opens a screen above the one in front.
    Push(Route),
    /// Opens a screen in the place of the one in front.
    Replace(Route),
    /// Closes every screen, and opens one above the home screen.
    Reset(Route),
    Back,
    Home,
}

/// A screen to open, and what it opens on.
///
/// A route to the study board may name a position. If the game reaches that in any symmetry, the
/// board opens there, turned the way that the position lies.
pub enum Route {
    Library,
    /// The library, listing all games that reach the position at this game's cursor.
    Find(Box<Game>),
    /// The online game, or the lobby while there is none.
    Online,

    NewGame(GameMode),
    /// The saved game with this id, to play on in it.
    Resume(GameId),
    /// A new game between the players of this one, in each other's seats.
    Rematch(Box<Record>),
    /// A *sparring* game, which plays out a position from another screen.
    Spar(Box<Sparring>),
    /// A game against the lowest level, with all the coach's help.
    CoachedGame,

    BlankStudy,
    /// The study board, with a saved game.
    Saved(GameId, Option<Box<State>>),
    /// The study board, with a copy of a record that is not one of the saved games.
    Copy(Box<Record>, Option<Box<State>>),
    /// The study board, with these moves added at the record's cursor.
    Variation(Box<Record>, Vec<Action>),
    /// The study board, with the games of a file.
    File(LoadedGames, Arc<FileContents>),
    /// The study board, only to step through this saved game.
    Replay(GameId, Box<Record>),
    Book(Box<book::BookToOpen>),

    Learn(LearnTab),
    Review(Box<Record>),
    Practice(PracticePlan),
    Lesson(Arc<Lesson>),
    /// The short test that finds the lesson to start with.
    PlacementTest,
    /// A drill of the variations below the game's cursor, for the player who has this colour.
    Drill(Box<Game>, Colour),
}

/// What the user does on one particular screen.
#[derive(derive_more::From)]
pub enum Event {
    Study(study::Event),
    Book(book::Event),
    /// The study board and the book screen both have this panel.
    Analysis(analysis::Event),
    /// The study board and the book screen both have this sheet.
    Export(export::Event),
    Learn(learn::LearnEvent),
    Lesson(learn::LessonEvent),
    PlacementTest(learn::PlacementEvent),
    Practice(learn::PracticeEvent),
    Review(learn::ReviewEvent),
    Drill(learn::DrillEvent),
}

/// What the app asks of any screen. A screen leaves out what it has no use for.
#[expect(unused_variables, reason = "the names say what each handler is given")]
pub(crate) trait Behaviour {
    /// What the board shows, if the screen has one.
    fn scene(&self, settings: &Settings) -> Option<Scene<'_>> {
        None
    }

    /// Handles the pointer and the keys on the board.
    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        None
    }

    /// Handles Back. Returns `true` if it stepped back within the screen, which then stays open.
    fn back(&mut self) -> bool {
        false
    }

    /// Handles Escape. Returns `true` if it closed something within the screen, which then stays
    /// open.
    fn escape(&mut self, cx: &mut Context) -> bool {
        false
    }

    /// Handles a reply from a task that this screen has started.
    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        None
    }

    /// When the screen next wants [`tick`](Self::tick) to be called.
    fn deadline(&self, cx: &Context) -> Option<Instant> {
        None
    }

    /// Does what has come due. It may also be called before the [`deadline`](Self::deadline).
    fn tick(&mut self, cx: &mut Context) {}

    /// Handles a change of the settings, from `before` to those in `cx`.
    fn follow_settings(&mut self, before: &Settings, cx: &mut Context) {}

    /// The position on the board, as the start of a game that plays it out.
    fn sparring_start(&self, settings: &Settings) -> Option<SparringStart> {
        let game = self.scene(settings)?.game.clone();
        Some(SparringStart { record: Record::study(game), preparation: None })
    }

    /// Adds `moves` as a variation. Returns `false` if the screen has no tree to add them to.
    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        false
    }

    /// Makes sure that the screen's games are on the disk, before it is closed or the app ends.
    fn save(&self, cx: &mut Context) {}

    /// Tells the screen that it has come to the front, or has left it.
    fn set_shown(&mut self, is_shown: bool, cx: &mut Context) {}
}

impl Screen {
    /// The game on this screen, if it is played on this computer.
    pub fn local_game(&self) -> Option<&LocalGame> {
        match self {
            Self::Game(screen) => screen.local_game(),
            _ => None,
        }
    }

    /// Whether this is the lobby or an online game.
    pub fn is_online(&self) -> bool {
        matches!(self, Self::Lobby) || self.online_game_id().is_some()
    }

    pub(crate) fn online_game_id(&self) -> Option<&str> {
        match self {
            Self::Game(screen) => screen.online_game_id(),
            _ => None,
        }
    }

    /// The screen's own state, if it has any.
    pub(crate) fn behaviour(&self) -> Option<&dyn Behaviour> {
        match self {
            Self::Home | Self::Library | Self::Lobby => None,
            Self::Game(screen) => Some(screen.as_ref()),
            Self::Study(screen) => Some(screen.as_ref()),
            Self::Book(screen) => Some(screen.as_ref()),
            Self::Review(screen) => Some(screen.as_ref()),
            Self::Practice(screen) => Some(screen.as_ref()),
            Self::Lesson(screen) => Some(screen.as_ref()),
            Self::PlacementTest(screen) => Some(screen.as_ref()),
            Self::Drill(screen) => Some(screen.as_ref()),
            Self::Learn(screen) => Some(screen.as_ref()),
        }
    }

    pub(crate) fn behaviour_mut(&mut self) -> Option<&mut dyn Behaviour> {
        match self {
            Self::Home | Self::Library | Self::Lobby => None,
            Self::Game(screen) => Some(screen.as_mut()),
            Self::Study(screen) => Some(screen.as_mut()),
            Self::Book(screen) => Some(screen.as_mut()),
            Self::Review(screen) => Some(screen.as_mut()),
            Self::Practice(screen) => Some(screen.as_mut()),
            Self::Lesson(screen) => Some(screen.as_mut()),
            Self::PlacementTest(screen) => Some(screen.as_mut()),
            Self::Drill(screen) => Some(screen.as_mut()),
            Self::Learn(screen) => Some(screen.as_mut()),
        }
    }

    /// Passes `event` to this screen, if it is meant for it.
    pub(crate) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        match (event, self) {
            (Event::Study(event), Self::Study(screen)) => screen.update(event, cx),
            (Event::Book(event), Self::Book(screen)) => screen.update(event, cx),
            (Event::Analysis(event), Self::Study(screen)) => screen.update_analysis(event, cx),
            (Event::Analysis(event), Self::Book(screen)) => screen.update_analysis(event, cx),
            (Event::Export(event), Self::Study(screen)) => screen.update_export(event, cx),
            (Event::Export(event), Self::Book(screen)) => screen.update_export(event, cx),
            (Event::Review(event), Self::Review(screen)) => screen.update(event, cx),
            (Event::Practice(event), Self::Practice(screen)) => screen.update(event, cx),
            (Event::Lesson(event), Self::Lesson(screen)) => screen.update(event, cx),
            (Event::PlacementTest(event), Self::PlacementTest(screen)) => screen.update(event, cx),
            (Event::Drill(event), Self::Drill(screen)) => screen.update(event, cx),
            (Event::Learn(event), Self::Learn(screen)) => screen.update(event),
            // The event was meant for a screen that has been left since.
            _ => None,
        }
    }
}
