//! Learning a tree of moves by heart: the app plays one side from it, and asks for the other.
//!
//! The drill goes through the tree line by line. A line in which the player *slips*, by playing a
//! wrong move or asking for the right one, comes back until it is played without a slip.

mod coverage;
mod tree;

use std::time::{Duration, Instant};

use coverage::{Coverage, Visit};
use gomoku_coach::position_graph::{MoveQuality, PositionGraph};
use gomoku_rules::{Action, Colour, Game, Point};
use gomoku_store::Settings;
use rand::seq::IndexedRandom;
use tree::{DrillTree, position_id};

use crate::context::Context;
use crate::cursor::{Cursor, Input};
use crate::effect::Sound;
use crate::job;
use crate::pending::{Pending, Reply};
use crate::scene::{Highlight, Marks, Scene};
use crate::screens::{Behaviour, Nav};
use crate::task::SearchTask;

const PAUSE_BEFORE_APPS_MOVE: Duration = Duration::from_millis(500);

/// What the user does on the [`DrillScreen`], other than to play a stone.
#[derive(Clone, Copy, Debug)]
pub enum DrillEvent {
    /// Starts the next line, or leaves a drill that is over.
    Next,
    /// Shows the right moves, which counts as a slip.
    Reveal,
}

/// Where the present line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrillStage {
    /// The tree is being read in the background.
    Preparing,
    PlayersTurn,
    /// The player has tried this move, which the tree does not have.
    UnknownMove(Point),
    /// The player has tried this move, which the tree has as one not to play.
    WrongMove(Point, MoveQuality),
    /// The right moves are marked on the board.
    Revealed,
    AppsTurn {
        due: Instant,
    },
    EndOfLine,
    /// The line ends, since the tree has only wrong moves for the player.
    DeadEnd,
    /// The last line has been played to its end.
    Finished,
}

impl DrillStage {
    fn awaits_move(self) -> bool {
        matches!(
            self,
            Self::PlayersTurn | Self::UnknownMove(_) | Self::WrongMove(..) | Self::Revealed
        )
    }

    pub fn ends_line(self) -> bool {
        matches!(self, Self::EndOfLine | Self::DeadEnd | Self::Finished)
    }
}

/// A drill, in one of its lines.
pub struct DrillScreen {
    /// The line on the board. It may be a mirror image of the tree's, if the player has played one.
    pub game: Game,
    /// The player's colour.
    pub colour: Colour,
    pub stage: DrillStage,
    /// How many lines have been played without a slip.
    pub lines_known: usize,
    /// Whether the player has slipped in the present line.
    pub has_slipped: bool,
    /// Where each line starts.
    start: Game,
    building_graph: Option<Pending<PositionGraph>>,
    /// There is a tree once its graph is built.
    tree: Option<DrillTree>,
    coverage: Coverage,
    cursor: Cursor,
}

impl DrillScreen {
    /// Drills the variations below the cursor of `game`. Returns `None` if there are none.
    pub(crate) fn start(game: Game, colour: Colour, cx: &mut Context) -> Option<Self> {
        let has_variations = game.tree().children(game.cursor()).next().is_some();
        if !has_variations {
            return None;
        }
        let start = game.single_line_to(game.cursor());
        let graph = cx.start(|ticket| SearchTask::BuildGraph(job::BuildGraph { game }, ticket));
        Some(Self {
            game: start.clone(),
            colour,
            stage: DrillStage::Preparing,
            lines_known: 0,
            has_slipped: false,
            start,
            building_graph: Some(graph),
            tree: None,
            coverage: Coverage::default(),
            cursor: Cursor::default(),
        })
    }

    /// Whether no line is left to ask.
    pub fn is_over(&self) -> bool {
        self.coverage.is_complete()
    }

    /// What the tree says of a wrong move, or of the end of a line. At any other time a comment
    /// might give the answer away, so this is empty.
    pub fn comment(&self) -> &str {
        let Some(tree) = &self.tree else { return "" };
        let state = self.game.state();
        match self.stage {
            DrillStage::WrongMove(point, _) => tree.comment_after(state, point),
            DrillStage::DeadEnd => {
                let wrong_moves = tree.moves(state);
                let mut comments =
                    wrong_moves.iter().map(|wrong| tree.comment_after(state, wrong.point));
                comments.find(|comment| !comment.is_empty()).unwrap_or(tree.comment_at(state))
            }
            DrillStage::EndOfLine | DrillStage::Finished => tree.comment_at(state),
            _ => "",
        }
    }

    pub(crate) fn update(&mut self, event: DrillEvent, cx: &mut Context) -> Option<Nav> {
        match event {
            DrillEvent::Next if self.is_over() => return Some(Nav::Back),
            DrillEvent::Next => self.begin_line(cx),
            DrillEvent::Reveal => {
                if self.stage.awaits_move() {
                    self.slip(DrillStage::Revealed);
                }
            }
        }
        None
    }

    fn begin_line(&mut self, cx: &Context) {
        self.game = self.start.clone();
        self.has_slipped = false;
        self.coverage.begin_line();
        self.enter_position(cx);
    }

    /// Decides what happens in the position that has just come on the board.
    fn enter_position(&mut self, cx: &Context) {
        let Some(tree) = &self.tree else { return };
        let state = self.game.state();
        let position = position_id(state);
        let asks_player = !tree.successors(position).is_empty() && !tree.moves(state).is_empty();
        self.coverage.extend_line(Visit { position, asks_player });

        self.stage = if asks_player && tree.right_moves(state).is_empty() {
            DrillStage::DeadEnd
        } else if asks_player && !self.coverage.is_learnt(position) {
            DrillStage::PlayersTurn
        } else if !asks_player && !self.coverage.open_successors(tree).is_empty() {
            DrillStage::AppsTurn { due: cx.now.instant + PAUSE_BEFORE_APPS_MOVE }
        } else {
            DrillStage::EndOfLine
        };

        if self.stage.ends_line() && !self.has_slipped {
            self.coverage.learn_line(tree);
            if self.stage == DrillStage::EndOfLine {
                self.lines_known += 1;
            }
        }
        if self.stage == DrillStage::EndOfLine && self.is_over() {
            self.stage = DrillStage::Finished;
        }
    }

    fn slip(&mut self, stage: DrillStage) {
        self.stage = stage;
        self.has_slipped = true;
    }

    fn try_move(&mut self, point: Point, cx: &mut Context) {
        let Some(tree) = &self.tree else { return };
        if let Err(error) = self.game.state().check(point) {
            self.cursor.rejection = Some(error.into());
            return;
        }
        let is_right = tree.right_moves(self.game.state()).contains(&point);
        if is_right && self.game.play(Action::Place(point)).is_ok() {
            cx.sound(Sound::Stone);
            self.enter_position(cx);
            return;
        }
        let in_tree = tree.moves(self.game.state()).into_iter().find(|found| found.point == point);
        self.slip(match in_tree {
            Some(wrong) => DrillStage::WrongMove(point, wrong.quality),
            None => DrillStage::UnknownMove(point),
        });
    }

    /// Plays one of the app's moves that lead to something still unlearnt, chosen at random.
    fn play_apps_move(&mut self, cx: &mut Context) {
        let Some(tree) = &self.tree else { return };
        let successors = self.coverage.open_successors(tree);
        let Some(&target) = successors.choose(&mut cx.rng) else { return };
        tree.step_to(&mut self.game, target);
        cx.sound(Sound::Stone);
        self.enter_position(cx);
    }
}

impl Behaviour for DrillScreen {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let state = self.game.state();
        let mut marks = if self.stage.awaits_move() {
            Marks::aiming(&self.cursor, state)
        } else {
            Marks::default()
        };
        if self.stage == DrillStage::Revealed
            && let Some(tree) = &self.tree
        {
            let right_moves = tree.right_moves(state);
            marks.targets.extend(right_moves.iter().copied().map(Highlight::calm));
            marks.ring = right_moves.first().copied();
        }
        Some(Scene { game: &self.game, cursor: Some(&self.cursor), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        if self.stage.ends_line() && matches!(input, Input::Enter) {
            return self.update(DrillEvent::Next, cx);
        }
        let moves_cursor = self.stage.awaits_move() || matches!(input, Input::Hover(_));
        if moves_cursor && let Some(point) = self.cursor.handle(input, self.game.state()) {
            self.try_move(point, cx);
        }
        None
    }

    fn on_reply(&mut self, reply: Reply, cx: &mut Context) -> Option<Nav> {
        let built = reply.complete(&mut self.building_graph)?;
        // Without its graph, the drill cannot start.
        let Ok(graph) = built else { return Some(Nav::Back) };
        self.tree = Some(DrillTree::new(graph, self.colour));
        self.begin_line(cx);
        None
    }

    fn deadline(&self, _: &Context) -> Option<Instant> {
        let DrillStage::AppsTurn { due } = self.stage else { return None };
        Some(due)
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.deadline(cx).is_some_and(|due| due <= cx.now.instant) {
            self.play_apps_move(cx);
        }
    }
}
