//! The engine's analysis of the position on the study board, or in an opening book.
//!
//! While analysis is on, a *quick* search runs in whichever position is shown. The user may put one
//! of three things in its place: a [deep search](DeepAnalysis) on every core, an
//! [outside engine](OutsideAnalysis), or the search for a [forced win](ForcedWin).

mod deep;
mod forced_win;
mod marks;
mod outside;
mod position;
mod searches;

use std::collections::HashMap;

pub use deep::DeepAnalysis;
pub use forced_win::ForcedWin;
use gomoku_rules::{Game, Line, NodeId, Point, SearchGoal, State};
use gomoku_store::GameId;
pub use outside::OutsideAnalysis;
pub use position::{Mode, PositionAnalysis};

use crate::context::Context;
use crate::engine_process::EngineProcess;

/// What the user does in the analysis panel.
#[derive(Debug)]
pub enum Event {
    /// Switches the analysis on or off.
    Toggle,
    ToggleHeatMap,
    /// The pointer is over the line with this index, or over none.
    HoverLine(Option<usize>),
    /// Plays the first move of the line with this index.
    PlayLine(usize),
    /// Looks for a forced win, or puts that search and its result away.
    ToggleForcedWin,
    /// Shows this many moves of the forced win.
    ShowForcedWin(usize),
    /// Adds the forced win to the game or the book.
    KeepForcedWin,
    /// Turns to a deep search with this goal, or from that search back to the quick one.
    ChooseDeepSearch(SearchGoal),
    /// Stops the deep search, or starts it again.
    ToggleDeepSearch,
    /// Switches whether an outside engine thinks until it is stopped.
    ToggleEndless,
    /// Switches whether a click on the board leaves a point out of the search.
    ToggleLeavingOut,
}

/// Moves from the analysis that the user wants on the board. The screen plays them in its own way.
pub(super) enum ChosenMoves {
    Move(Point),
    ForcedWin(Vec<Point>),
}

/// The game that a screen wants analysed, at its cursor.
#[derive(Clone, Copy)]
pub(crate) struct AnalysedGame<'a> {
    /// Two games with the same id and the same start have the same position at each node.
    pub id: GameId,
    pub game: &'a Game,
    /// The line that is being followed, from its first step through the cursor to its end.
    pub line: &'a [NodeId],
}

impl AnalysedGame<'_> {
    fn line_end(&self) -> NodeId {
        self.line.last().copied().unwrap_or(NodeId::ROOT)
    }
}

/// The analysis panel's switches, and all that the engine has found so far.
#[derive(Default)]
pub struct Analysis {
    is_on: bool,
    /// Whether the board is to show how good each move is. This is kept while analysis is off.
    wants_heat_map: bool,
    /// Whether an outside engine is to think until it is stopped.
    is_endless: bool,
    /// How many lines the settings ask for.
    lines_wanted: usize,
    /// The index of the line whose row in the panel is under the pointer.
    hovered_line: Option<usize>,
    /// The outside engine that analyses in the built-in one's place.
    outside_engine: Option<EngineProcess>,
    graph: Option<ChanceGraph>,
    /// What has been found in the position shown. Setting this to `None` makes the next
    /// [`follow`](Self::follow) start afresh.
    position: Option<PositionAnalysis>,
}

/// Black's chances of winning, in those positions of one game that have been analysed.
struct ChanceGraph {
    game: GameId,
    start: State,
    chances: HashMap<NodeId, f32>,
}

impl Analysis {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn shows_heat_map(&self) -> bool {
        self.is_on && self.wants_heat_map
    }

    /// Whether an outside engine is to think until it is stopped.
    pub fn is_endless(&self) -> bool {
        self.is_endless
    }

    /// What has been found in the position shown.
    pub fn position(&self) -> Option<&PositionAnalysis> {
        self.position.as_ref()
    }

    pub fn forced_win(&self) -> Option<&ForcedWin> {
        match &self.position()?.mode {
            Mode::ForcedWin(forced_win) => Some(forced_win),
            _ => None,
        }
    }

    pub fn deep(&self) -> Option<&DeepAnalysis> {
        self.position()?.deep()
    }

    pub fn outside(&self) -> Option<&OutsideAnalysis> {
        match &self.position()?.mode {
            Mode::Outside(outside) => Some(outside),
            _ => None,
        }
    }

    /// Whether the built-in engine is analysing a position in which someone is to move.
    pub fn can_search_deeply(&self) -> bool {
        let has_move = self.position().is_some_and(|position| position.state.to_move().is_some());
        self.is_on && has_move && self.outside_engine.is_none() && self.forced_win().is_none()
    }

    /// Whether a click on the board leaves a point out of the search, instead of playing it.
    pub fn is_leaving_out(&self) -> bool {
        self.position().is_some_and(|position| position.is_leaving_out)
    }

    /// The lines to show, the best first.
    pub fn lines(&self) -> &[Line] {
        let lines = self.position().map(PositionAnalysis::lines).unwrap_or_default();
        &lines[..lines.len().min(self.lines_wanted)]
    }

    /// Black's chance of winning at `node`, from 0 to 1, if that position has been analysed.
    pub fn black_chance(&self, node: NodeId) -> Option<f32> {
        self.graph.as_ref()?.chances.get(&node).copied()
    }

    /// The first move of the line with this index, or the move of an outside engine that gives no
    /// line.
    fn suggested_move(&self, index: usize) -> Option<Point> {
        match self.lines().get(index) {
            Some(line) => line.moves.first().copied(),
            None => self.outside()?.chosen_point(),
        }
    }

    /// The event with which Escape closes what is open in the panel, if anything is.
    pub(super) fn event_for_escape(&self) -> Option<Event> {
        if self.forced_win().is_some() {
            Some(Event::ToggleForcedWin)
        } else if self.is_leaving_out() {
            Some(Event::ToggleLeavingOut)
        } else {
            None
        }
    }

    /// Returns the moves that the event asks to have played, if any. Afterwards the caller must
    /// call [`follow`](Self::follow), unless the event was a hover.
    pub(super) fn update(
        &mut self,
        event: Event,
        analysed: AnalysedGame,
        cx: &mut Context,
    ) -> Option<ChosenMoves> {
        match event {
            Event::Toggle => {
                self.is_on = !self.is_on;
                self.position = None;
            }
            Event::ToggleHeatMap => {
                self.wants_heat_map = !self.shows_heat_map();
                self.is_on = true;
                self.position = None;
            }
            Event::HoverLine(index) => self.hovered_line = index,
            Event::PlayLine(index) => return self.suggested_move(index).map(ChosenMoves::Move),
            Event::ToggleForcedWin => self.toggle_forced_win(analysed, cx),
            Event::ShowForcedWin(count) => {
                if let Some(Mode::ForcedWin(forced_win)) = self.mode_mut() {
                    forced_win.show_moves(count);
                }
            }
            Event::KeepForcedWin => {
                if let Some(ForcedWin::Found { moves, .. }) = self.forced_win() {
                    return Some(ChosenMoves::ForcedWin(moves.clone()));
                }
            }
            Event::ChooseDeepSearch(goal) => {
                let is_chosen_again = self.deep().is_some_and(|deep| deep.goal() == goal);
                let new_goal = if is_chosen_again { None } else { Some(goal) };
                self.restart_built_in_search(new_goal, analysed, cx);
            }
            Event::ToggleDeepSearch => {
                if let Some(PositionAnalysis { mode: Mode::Deep(deep), state, .. }) =
                    self.position_if_built_in_searches()
                {
                    deep.toggle(state, cx);
                }
            }
            Event::ToggleEndless => {
                self.is_endless = !self.is_endless;
                self.continue_outside_search(cx);
            }
            Event::ToggleLeavingOut => {
                if let Some(position) = self.position_if_built_in_searches() {
                    position.is_leaving_out = !position.is_leaving_out;
                }
            }
        }
        None
    }

    /// Leaves a legal move out of the search, or takes it in again.
    pub(super) fn toggle_left_out(
        &mut self,
        point: Point,
        analysed: AnalysedGame,
        cx: &mut Context,
    ) {
        let Some(position) = self.position_if_built_in_searches() else { return };
        if position.state.check(point).is_ok() {
            position.toggle_left_out(point);
            let goal = position.deep().map(DeepAnalysis::goal);
            self.restart_built_in_search(goal, analysed, cx);
        }
    }

    /// Drops a deep search, since the note that its findings are kept in may have changed.
    pub(super) fn forget_deep_search(&mut self) {
        if self.deep().is_some() {
            self.position = None;
        }
    }

    fn mode_mut(&mut self) -> Option<&mut Mode> {
        self.position.as_mut().map(|position| &mut position.mode)
    }

    /// The analysis of the position shown, if [`can_search_deeply`](Self::can_search_deeply).
    fn position_if_built_in_searches(&mut self) -> Option<&mut PositionAnalysis> {
        if self.can_search_deeply() { self.position.as_mut() } else { None }
    }
}
