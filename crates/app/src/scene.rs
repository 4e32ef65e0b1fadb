//! What to draw on the board, whichever screen shows it.

use gomoku_coach::{HintArea, MoveComparison, Reason, ThreatKind, direct_threats};
use gomoku_engine::Score;
use gomoku_rules::{Colour, Game, Mark, Point, State};

use super::cursor::Cursor;

/// More stones of the coach's line than this would bury the position.
const LONGEST_LINE: usize = 13;

pub struct Scene<'a> {
    /// Shown at its cursor.
    pub game: &'a Game,
    /// `None` on a board that takes no input.
    pub cursor: Option<&'a Cursor>,
    pub marks: Marks<'a>,
}

#[derive(Default)]
pub struct Marks<'a> {
    /// The point that Enter would play, and the stone that it or a click would place.
    pub cursor: Option<Point>,
    pub preview: Option<(Point, Colour)>,
    /// Fifth moves that are not confirmed yet.
    pub offers: Vec<Point>,
    /// Moves that have not been played, from the position shown.
    pub ghosts: Vec<Point>,
    pub rings_last_ghost: bool,
    /// Black's forbidden points, to be shown although it is White's turn.
    pub traps: Vec<Point>,
    /// Finding them is the task.
    pub hides_fouls: bool,
    /// Stones that matter, and points at which a threat is carried out. Each is `true` if urgent.
    pub lit: Vec<(Point, bool)>,
    pub targets: Vec<(Point, bool)>,
    /// The move to play, or the area that it is in.
    pub ring: Option<Point>,
    pub area: Option<HintArea>,
    pub labels: Vec<(Point, &'a str)>,
    pub shapes: Vec<(Point, Mark)>,
    pub branches: Vec<Branch>,
    /// The best first. An outside engine's may have no score.
    pub candidates: Vec<(Point, Option<Score>)>,
    /// From 1 for the best move down to 0.
    pub heat: &'a [(Point, f32)],
    pub fates: Vec<(Point, Fate)>,
}

/// What an analysis makes of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Holds,
    Unclear,
    Loses,
    LeftOut,
}

/// A move that the game's tree has in the position shown.
pub struct Branch {
    pub point: Point,
    /// Whether it is on the line being followed.
    pub is_next: bool,
    pub is_covered: bool,
}

impl Marks<'_> {
    /// With the cursor, and a preview where the cursor is at a legal move.
    pub(super) fn aiming(cursor: &Cursor, state: &State) -> Self {
        let preview = cursor.target(state.size()).and_then(|at| Some((at, state.check(at).ok()?)));
        Self { cursor: cursor.keyboard_point(state.size()), preview, ..Self::default() }
    }

    pub(super) fn add_threats(&mut self, state: &State) {
        let both = Colour::BOTH.map(|colour| direct_threats(state.rule(), state.board(), colour));
        // Fours come last, and so are drawn on top.
        for threat in both.iter().flat_map(|threats| threats.iter().rev()) {
            let mark = |&point| (point, threat.kind == ThreatKind::Four);
            self.lit.extend(threat.stones.iter().map(mark));
            self.targets.extend(threat.points.iter().map(mark));
        }
    }

    /// Lights what `reason` speaks of in `state`. What the better move does is kept back until that
    /// is `revealed`.
    pub(super) fn add_reason(&mut self, reason: &Reason, state: &State, revealed: bool) {
        let (against, instead) = match reason {
            Reason::Missed(_) => (Vec::new(), reason.stones()),
            Reason::Differs(MoveComparison { drawback, benefit }) => (
                drawback.iter().flat_map(|it| it.stones()).collect(),
                benefit.iter().flat_map(|it| it.stones()).collect(),
            ),
            _ => (reason.stones(), Vec::new()),
        };
        let instead = instead.into_iter().filter(|_| revealed).map(|stone| (stone, false));
        let stones = instead.chain(against.into_iter().map(|stone| (stone, true)));
        self.lit.extend(stones.filter(|stone| state.board().get(stone.0).is_some()));
    }

    pub(super) fn add_line(&mut self, line: &[Point]) {
        self.ghosts.extend(line.iter().take(LONGEST_LINE));
    }
}
