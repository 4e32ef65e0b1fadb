//! What the coach points at on the board, and its reasons in the UI's own types.

use slint::{ComponentHandle, ToSharedString};

use crate::coach::{Area, FigureKind, Reason, Win, WinKind, figures};
use crate::game::{Colour, FoulKind, Point, State};
use crate::gui::ui;
use crate::gui::views::board::spot;
use crate::gui::views::sync;
use crate::store::mirror;

mirror!(FigureKind, ui::FigureKind { Four, OpenThree });
mirror!(FoulKind, ui::FoulKind { Overline, DoubleFour, DoubleThree });

/// More stones than this would bury the position.
const LONGEST_LINE: usize = 13;

/// A `true` beside a point marks it as urgent.
#[derive(Default)]
pub struct Marks {
    pub lit: Vec<(Point, bool)>,
    pub targets: Vec<(Point, bool)>,
    pub ring: Option<Point>,
    /// Moves from the position shown.
    pub line: Vec<Point>,
    pub area: Option<Area>,
}

impl Marks {
    pub fn add_threats(&mut self, state: &State) {
        let both = Colour::BOTH.map(|colour| figures(state.rule(), state.board(), colour));
        // Fours come last, and so are drawn on top.
        for figure in both.iter().flat_map(|figures| figures.iter().rev()) {
            let mark = |&point| (point, figure.kind == FigureKind::Four);
            self.lit.extend(figure.stones.iter().map(mark));
            self.targets.extend(figure.points.iter().map(mark));
        }
    }

    /// For the position after the move that `reason` is against.
    pub fn add_reason(&mut self, reason: &Reason) {
        let urgent = !matches!(reason, Reason::Missed(_));
        self.lit.extend(reason.stones().iter().map(|&stone| (stone, urgent)));
        if let Reason::Allows(win) = reason {
            self.line.clone_from(&win.line);
        }
    }

    pub fn show(&self, window: &ui::AppWindow, state: &State) {
        let (view, at) = (window.global::<ui::CoachMarks>(), |point| spot(state.size(), point));
        let glow = |&(point, urgent): &(Point, bool)| ui::Glow { at: at(point), urgent };
        let colours = [state.turn(), !state.turn()].into_iter().cycle();
        let ghosts = self.line.iter().zip(colours).zip(1..).map(|((&point, colour), number)| {
            ui::Stone { at: at(point), colour: colour.into(), number, ..Default::default() }
        });
        let top_left =
            self.area.and_then(|area| area.bottom_left.offset(0, Area::SIDE as isize - 1));
        view.set_lit(sync(view.get_lit(), self.lit.iter().map(glow)));
        view.set_targets(sync(view.get_targets(), self.targets.iter().map(glow)));
        view.set_rings(sync(view.get_rings(), self.ring.map(at)));
        view.set_ghosts(sync(view.get_ghosts(), ghosts.take(LONGEST_LINE)));
        view.set_area(sync(view.get_area(), top_left.map(at)));
        view.set_area_side(Area::SIDE as i32);
    }
}

pub fn win_kind(kind: &WinKind) -> ui::WinKind {
    match kind {
        WinKind::Five => ui::WinKind::Five,
        WinKind::OpenFour => ui::WinKind::OpenFour,
        WinKind::DoubleFour => ui::WinKind::DoubleFour,
        WinKind::FourThree => ui::WinKind::FourThree,
        WinKind::DoubleThree => ui::WinKind::DoubleThree,
        WinKind::Trap(..) => ui::WinKind::Trap,
        WinKind::Fours => ui::WinKind::Fours,
        WinKind::Threats => ui::WinKind::Threats,
    }
}

pub fn describe(reason: &Reason) -> ui::Reason {
    let plain = |kind| ui::Reason { kind, ..Default::default() };
    let win = |kind, win: &Win| {
        let (colour, first) = (win.winner.into(), win.line[0].to_shared_string());
        let mut reason = ui::Reason { colour, first, win: win_kind(&win.kind), ..plain(kind) };
        if let WinKind::Trap(block, foul) = win.kind {
            (reason.second, reason.foul) = (block.to_shared_string(), foul.into());
        }
        reason
    };
    match reason {
        Reason::Missed(missed) => win(ui::ReasonKind::Missed, missed),
        Reason::Allows(allowed) => win(ui::ReasonKind::Allows, allowed),
        Reason::Unblocked(figure) => ui::Reason {
            colour: figure.colour.into(),
            figure: figure.kind.into(),
            first: figure.ends().0.to_shared_string(),
            second: figure.ends().1.to_shared_string(),
            ..plain(ui::ReasonKind::Unblocked)
        },
        Reason::Foul(foul, _) => ui::Reason { foul: (*foul).into(), ..plain(ui::ReasonKind::Foul) },
        Reason::Preference => plain(ui::ReasonKind::Preference),
    }
}
