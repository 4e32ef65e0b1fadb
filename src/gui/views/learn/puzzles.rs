//! The tab of puzzles: the ways to practise, and a tile for each theme.

use gomoku_app::Event;
use gomoku_app::screens::learn::PracticePlan;
use gomoku_app::services::picker::Purpose;
use gomoku_coach::progress::Progress;
use gomoku_coach::puzzle::{Puzzle, Theme, bank};
use slint::ComponentHandle;

use super::practise;
use crate::gui::port::Port;
use crate::gui::views::sync;
use crate::gui::{ui, words};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::PuzzlesView>();
    // With no theme, the puzzles are of any theme.
    view.on_start_at_own_level(port.on(|| practise(PracticePlan::Puzzles(None))));
    view.on_start_due(port.on(|| practise(PracticePlan::Due)));
    view.on_start_timed_run(port.on(|| practise(PracticePlan::TimedRun)));
    view.on_pick_file(port.on(|| Event::Pick(Purpose::Problems)));
    view.on_start_theme(port.on_value(|index: i32| {
        let theme = puzzles_by_theme().nth(index as usize).map(|puzzles| puzzles[0].theme);
        practise(PracticePlan::Puzzles(theme))
    }));
}

pub fn show(window: &ui::AppWindow, progress: &Progress) {
    let view = window.global::<ui::PuzzlesView>();
    let solved = progress.solved();
    let tiles = puzzles_by_theme().map(|puzzles| {
        let theme = puzzles[0].theme;
        ui::ThemeInfo {
            name: words::course::theme(theme).into(),
            picture: picture(theme).into(),
            solved_count: puzzles.iter().filter(|puzzle| solved.contains(&puzzle.id)).count()
                as i32,
            puzzle_count: puzzles.len() as i32,
        }
    });
    view.set_themes(sync(view.get_themes(), tiles));
    view.set_rating(progress.settled_puzzle_rating().unwrap_or(0));
    view.set_best_run(progress.best_run as i32);
}

/// The built-in puzzles, in one group for each theme. No group is empty.
fn puzzles_by_theme() -> impl Iterator<Item = &'static [Puzzle]> {
    bank().chunk_by(|puzzle, next| puzzle.theme == next.theme)
}

/// A few stones that suggest a theme, row by row: `x` is black, and `o` white.
fn picture(theme: Theme) -> &'static str {
    match theme {
        Theme::Five => ".....\n.oo.o\nxx.xx\n..o..",
        Theme::OpenFour => "..o..\n.xxx.\n.o.o.\n.....",
        Theme::WhichEnd => "...x.\n.ooo.\n.x...\n..x..",
        Theme::DoubleFour => "...x.\n.o.x.\n.o.x.\nxxx..",
        Theme::FourThree => "...x.\n...x.\nxxx..\n.o.o.",
        Theme::DoubleThree => ".o.x.\n...x.\n.xx..\n..o..",
        Theme::Fours => "x.o..\n.x.x.\noxxx.\n..oo.",
        Theme::Threats => "..x.o\n.xo..\n.x.x.\n..o..",
        Theme::CounterFour => "...o.\n..xo.\nxxx..\n...o.",
        Theme::OnlyDefence => "...o.\nx..o.\n.oo..\n.x.x.",
        Theme::Quiet => ".x...\n..o..\n.x.x.\n..o..",
        Theme::Trap => "..x..\n.x.x.\n..x..\n.ooo.",
        // No built-in puzzle has these themes, so they have no tile.
        Theme::OwnMistake | Theme::Given => ".",
    }
}
