//! The kinds of mistake that a player can learn to stop making, and what helps against each.

use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use crate::comparison::{Benefit, Drawback, MoveComparison, three_blocked_by_both};
use crate::judgement::Advice;
use crate::puzzle::Theme;
use crate::reason::Reason;
use crate::threat::{DirectThreat, ThreatKind};
use crate::win::WinKind;

/// A kind of mistake.
///
/// These names are in the file of a player's progress, so a change to them needs a new version of
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Habit {
    /// Leaves a four unblocked.
    Four,
    /// Leaves an open three unblocked, along a row or a column.
    Three,
    /// Leaves an open three with a gap in it unblocked, along a row or a column.
    SplitThree,
    /// Leaves a diagonal open three unblocked.
    DiagonalThree,
    /// Leaves a diagonal open three with a gap in it unblocked.
    DiagonalSplitThree,
    /// Blocks an open three in the wrong place.
    WrongEnd,
    /// Allows a double four, a four-three or a double three.
    AllowsFork,
    /// Allows a win by fours.
    AllowsFours,
    /// Allows a win by threats.
    AllowsThreats,
    /// Allows White a four that Black may not block.
    AllowsTrap,
    /// Misses a five or an open four.
    MissesQuickWin,
    /// Misses a double four, a four-three or a double three.
    MissesFork,
    /// Misses a win by fours.
    MissesFours,
    /// Misses a win by threats.
    MissesThreats,
    /// Plays a forbidden move.
    Foul,
    /// Makes fours and open threes that lead nowhere.
    SpendsThreats,
    /// Lets the opponent's twos grow.
    LeavesTwos,
    /// Lets the opponent attack first.
    GivesInitiative,
    /// Plays stones that neither build nor block.
    LooseStones,
}

/// What helps against a habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// The built-in lesson about it, for [`course::find`](crate::course::find).
    pub lesson_id: &'static str,
    /// The puzzles that practise it.
    pub theme: Theme,
}

impl Habit {
    /// The habit that a mistake shows. It is `None` if nothing but the engine's estimate speaks
    /// against the move.
    pub(crate) fn of_mistake(state: &State, played: Point, advice: &Advice) -> Option<Self> {
        let blocks_wrong_end = || three_blocked_by_both(state, played, advice.better).is_some();
        match &advice.reason {
            Reason::Foul { .. } => Some(Self::Foul),
            Reason::Unblocked(threat) => Some(Self::of_unblocked(threat)),
            Reason::Missed(win) => Some(Self::of_missed(&win.kind)),
            Reason::Allows(_) | Reason::Differs(_) | Reason::Preference if blocks_wrong_end() => {
                Some(Self::WrongEnd)
            }
            Reason::Allows(win) => Some(Self::of_allowed(&win.kind)),
            Reason::Differs(comparison) => Some(Self::of_comparison(comparison)),
            Reason::Preference => None,
        }
    }

    fn of_unblocked(threat: &DirectThreat) -> Self {
        if threat.kind == ThreatKind::Four {
            return Self::Four;
        }
        let (first, last) = threat.ends();
        let is_diagonal = first.column() != last.column() && first.row() != last.row();
        // The ends of an unbroken three are only two points apart.
        let has_gap = first.distance(last) >= threat.stones.len();
        match (is_diagonal, has_gap) {
            (false, false) => Self::Three,
            (false, true) => Self::SplitThree,
            (true, false) => Self::DiagonalThree,
            (true, true) => Self::DiagonalSplitThree,
        }
    }

    fn of_missed(win: &WinKind) -> Self {
        match win {
            WinKind::Five | WinKind::OpenFour => Self::MissesQuickWin,
            WinKind::DoubleFour | WinKind::FourThree | WinKind::DoubleThree => Self::MissesFork,
            WinKind::Fours | WinKind::Trap { .. } => Self::MissesFours,
            WinKind::Threats | WinKind::Quiet => Self::MissesThreats,
        }
    }

    fn of_allowed(win: &WinKind) -> Self {
        match win {
            WinKind::Five => Self::Four,
            WinKind::OpenFour => Self::Three,
            WinKind::DoubleFour | WinKind::FourThree | WinKind::DoubleThree => Self::AllowsFork,
            WinKind::Fours => Self::AllowsFours,
            WinKind::Trap { .. } => Self::AllowsTrap,
            WinKind::Threats | WinKind::Quiet => Self::AllowsThreats,
        }
    }

    fn of_comparison(comparison: &MoveComparison) -> Self {
        let Some(drawback) = &comparison.drawback else {
            return match comparison.benefit {
                Some(Benefit::Blocks(_) | Benefit::MakesAndBlocks { .. }) => Self::LeavesTwos,
                _ => Self::GivesInitiative,
            };
        };
        match drawback {
            Drawback::WrongEnd(_) => Self::WrongEnd,
            Drawback::WastedThreat { .. } => Self::SpendsThreats,
            Drawback::Isolated | Drawback::OnlyClosedRow(_) => Self::LooseStones,
            Drawback::AllowsFork { .. } => Self::LeavesTwos,
            Drawback::LosesInitiative { .. } | Drawback::AllowsThreat { .. } => {
                Self::GivesInitiative
            }
        }
    }

    /// The lesson and the puzzles that help against it.
    pub fn remedy(self) -> Remedy {
        let remedy = |lesson_id, theme| Remedy { lesson_id, theme };
        match self {
            Self::Four => remedy("fours", Theme::Five),
            Self::Three | Self::DiagonalThree => remedy("block-in-time", Theme::WhichEnd),
            Self::SplitThree | Self::DiagonalSplitThree => remedy("split-threes", Theme::WhichEnd),
            Self::WrongEnd => remedy("which-end", Theme::WhichEnd),
            Self::AllowsFork => remedy("stop-the-fork", Theme::OnlyDefence),
            Self::AllowsFours => remedy("stop-the-fours", Theme::OnlyDefence),
            Self::AllowsThreats => remedy("stop-the-threats", Theme::OnlyDefence),
            Self::AllowsTrap => remedy("escape-the-trap", Theme::Trap),
            Self::MissesQuickWin => remedy("threes", Theme::OpenFour),
            Self::MissesFork => remedy("four-three", Theme::FourThree),
            Self::MissesFours => remedy("win-by-fours", Theme::Fours),
            Self::MissesThreats => remedy("win-by-threats", Theme::Threats),
            Self::Foul => remedy("fouls", Theme::Trap),
            Self::SpendsThreats => remedy("save-your-threats", Theme::Quiet),
            Self::LeavesTwos => remedy("block-and-build", Theme::DoubleThree),
            Self::GivesInitiative => remedy("keep-the-initiative", Theme::Threats),
            Self::LooseStones => remedy("twos", Theme::Quiet),
        }
    }
}
