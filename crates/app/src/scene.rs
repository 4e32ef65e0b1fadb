//! What to draw on the board, whichever screen shows it.
//!
//! A *ghost* is a stone that is shown but has not been played. A point that is *lit* is
//! highlighted.

use gomoku_coach::{HintArea, MoveComparison, Reason, direct_threats};
use gomoku_rules::{Colour, Game, Mark, Point, Score, State};

use crate::cursor::Cursor;

/// More stones of the coach's line than this would bury the position.
const LONGEST_LINE: usize = 13;

pub struct Scene<'a> {
    /// The board shows the position at this game's cursor.
    pub game: &'a Game,
    /// The user's input so far. It is `None` on a board that takes no input.
    pub cursor: Option<&'a Cursor>,
    pub marks: Marks<'a>,
}

/// Everything on the board other than the position itself.
#[derive(Default)]
pub struct Marks<'a> {
    /// The point that Enter would play.
    pub cursor: Option<Point>,
    /// The stone that Enter or a click would place.
    pub preview: Option<(Point, Colour)>,
    /// Fifth moves that the user has chosen to offer, and has not confirmed yet.
    pub offers: Vec<Point>,

    /// A line of moves that has not been played, from the position shown.
    pub ghosts: Vec<Point>,
    pub rings_last_ghost: bool,
    /// Black's forbidden points, to be shown although it is White's turn.
    pub traps: Vec<Point>,
    /// Whether forbidden points go unmarked, because finding them is the exercise.
    pub hides_fouls: bool,
    /// The stones that the coach speaks of.
    pub lit: Vec<Highlight>,
    /// The points at which a threat is carried out.
    pub targets: Vec<Highlight>,
    /// The move to play.
    pub ring: Option<Point>,
    /// The area that the move to play is in.
    pub area: Option<HintArea>,

    pub labels: Vec<(Point, &'a str)>,
    pub shapes: Vec<(Point, Mark)>,
    pub branches: Vec<Branch>,

    /// The moves that an engine considers, the best first. An outside engine may give no score.
    pub candidates: Vec<(Point, Option<Score>)>,
    /// How good each move is, from 1 for the best down to 0.
    pub heat: &'a [(Point, f32)],
    pub fates: Vec<(Point, Fate)>,
}

/// A point that the coach draws attention to. Its colour has one meaning on every screen: red is
/// against the player, and teal is in their favour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub point: Point,
    /// An urgent one is red, and has a heavier mark. A calm one is teal.
    pub is_urgent: bool,
}

impl Highlight {
    pub(crate) fn calm(point: Point) -> Self {
        Self { point, is_urgent: false }
    }

    pub(crate) fn urgent(point: Point) -> Self {
        Self { point, is_urgent: true }
    }
}

/// What an analysis of the defences makes of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Holds,
    Unclear,
    Loses,
    /// The user has told the analysis to leave it out.
    LeftOut,
}

/// A move that the game's tree has in the position shown.
pub struct Branch {
    pub point: Point,
    /// Whether it is on the line being followed.
    pub is_next: bool,
    /// Whether a label, a shape or another mark is drawn on the same point.
    pub is_covered: bool,
}

impl Marks<'_> {
    /// Marks the keyboard's point, and previews a stone if `cursor` is on a legal move.
    pub(crate) fn aiming(cursor: &Cursor, state: &State) -> Self {
        let preview = cursor.target(state.size()).and_then(|point| {
            let colour = state.check(point).ok()?;
            Some((point, colour))
        });
        Self { cursor: cursor.keyboard_point(state.size()), preview, ..Self::default() }
    }

    /// Lights the fours and open threes on the board: those of `player` as calm, and the
    /// opponent's as urgent.
    pub(crate) fn add_threats(&mut self, state: &State, player: Colour) {
        // The opponent's come last, and so are drawn on top.
        for colour in [player, !player] {
            let highlight = |point| Highlight { point, is_urgent: colour != player };
            for threat in direct_threats(state.rule(), state.board(), colour) {
                self.lit.extend(threat.stones.into_iter().map(highlight));
                self.targets.extend(threat.points.into_iter().map(highlight));
            }
        }
    }

    /// Marks the stones and points that show the `reason` why a move was a mistake. Those that would
    /// give the better move away are marked only once that move `is_revealed`.
    pub(crate) fn add_reason(&mut self, reason: &Reason, state: &State, is_revealed: bool) {
        let mut against_the_move = Vec::new();
        let mut for_the_better_move = Vec::new();
        match reason {
            Reason::Missed(_) => for_the_better_move = reason.stones(),
            Reason::Differs(MoveComparison { drawback, benefit }) => {
                if let Some(drawback) = drawback {
                    against_the_move.extend(drawback.stones());
                }
                if let Some(benefit) = benefit {
                    for_the_better_move.extend(benefit.stones());
                }
            }
            _ => against_the_move = reason.stones(),
        }

        let has_stone = |point: &Point| state.board().get(*point).is_some();
        if is_revealed {
            self.lit.extend(for_the_better_move.into_iter().filter(has_stone).map(Highlight::calm));
        }
        self.lit.extend(against_the_move.into_iter().filter(has_stone).map(Highlight::urgent));
        let free_points = reason.points().into_iter().filter(|point| !has_stone(point));
        self.targets.extend(free_points.map(Highlight::urgent));
    }

    /// Shows the start of a line of moves, as numbered ghosts.
    pub(crate) fn add_line(&mut self, line: &[Point]) {
        self.ghosts.extend(line.iter().take(LONGEST_LINE));
    }
}
