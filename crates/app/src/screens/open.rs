//! Makes the screen that a route leads to.

use gomoku_coach::course;
use gomoku_rules::State;
use gomoku_store::GameId;

use super::book::BookScreen;
use super::game::{GameScreen, LocalGame};
use super::learn::{
    DrillScreen, LearnScreen, LessonScreen, PlacementTest, PracticePlan, PracticeScreen,
    ReviewScreen,
};
use super::study::{GameEditor, Study};
use super::{Behaviour, Route, Screen};
use crate::context::Context;

impl Screen {
    /// Returns `None` if there is nothing to show, as when the game has been deleted.
    pub(crate) fn open(route: Route, cx: &mut Context) -> Option<Self> {
        let screen = match route {
            Route::Library | Route::Find(_) => Self::Library,
            // The app swaps the lobby for the game screen whenever the host has a game for it.
            Route::Online => Self::Lobby,

            Route::NewGame(mode) => game_screen(LocalGame::new(mode, cx)),
            Route::Resume(id) => resume(id, cx)?,
            Route::Rematch(record) => game_screen(LocalGame::rematch(&record, cx)),
            Route::Spar(sparring) => game_screen(LocalGame::spar(sparring, cx)?),
            Route::CoachedGame => game_screen(LocalGame::coached(cx)),

            Route::BlankStudy => study_screen(Study::new(GameEditor::blank(cx), None)),
            Route::Saved(id, position) => open_saved(id, position.as_deref(), cx)?,
            Route::Copy(record, position) => {
                study_screen(Study::new(GameEditor::copy(*record), position.as_deref()))
            }
            Route::Variation(record, moves) => {
                let mut board = Study::new(GameEditor::copy(*record), None);
                board.adopt(&moves, cx);
                study_screen(board)
            }
            Route::File(games, contents) => study_screen(Study::of_file(games, contents)?),
            Route::Replay(id, record) => {
                study_screen(Study::replay(GameEditor::saved(id, *record)))
            }
            Route::Book(to_open) => Self::Book(BookScreen::new(*to_open, cx).into()),

            Route::Learn(tab) => Self::Learn(LearnScreen::open(tab, cx).into()),
            Route::Review(record) => Self::Review(ReviewScreen::start(*record, cx).into()),
            // A newcomer's first practice is the first lesson.
            Route::Practice(PracticePlan::Today) if cx.progress.is_blank() => {
                Self::open(Route::Lesson(course::find(course::FIRST_LESSON)?), cx)?
            }
            Route::Practice(plan) => Self::Practice(PracticeScreen::start(plan, cx)?.into()),
            Route::Lesson(lesson) => Self::Lesson(LessonScreen::start(lesson).into()),
            Route::PlacementTest => Self::PlacementTest(PlacementTest::start()?.into()),
            Route::Drill(game, colour) => {
                Self::Drill(DrillScreen::start(*game, colour, cx)?.into())
            }
        };
        Some(screen)
    }
}

fn game_screen(game: LocalGame) -> Screen {
    Screen::Game(Box::new(GameScreen::local(game)))
}

fn study_screen(board: Study) -> Screen {
    Screen::Study(Box::new(board))
}

/// The screen on which to play on in a saved game.
fn resume(id: GameId, cx: &mut Context) -> Option<Screen> {
    let record = cx.recent.get(id)?.clone();
    if record.study {
        // A study opens on the study board instead, since playing on in it would delete its
        // variations.
        return open_saved(id, None, cx);
    }
    Some(game_screen(LocalGame::resume(id, record, cx)))
}

/// A game that was played opens in replay, unless a position in it is asked for.
fn open_saved(id: GameId, position: Option<&State>, cx: &Context) -> Option<Screen> {
    let record = cx.recent.get(id)?.clone();
    let is_replay = position.is_none() && !record.study;
    let editor = GameEditor::saved(id, record);
    let board = if is_replay { Study::replay(editor) } else { Study::new(editor, position) };
    Some(study_screen(board))
}
